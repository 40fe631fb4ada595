//! Fills in a trace while its frame is drawn.

use core::ops::Range;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::vec::Vec;

use serigraph_raster::internal::{Event, SAMPLES, Stored};

use super::{Contents, FragmentRecord, MAX_FRAGMENTS, Step, StepKind, Trace};
use crate::samples::resolve;
use crate::{Color, DepthValue, PixelFormat, Target};

/// Why recording stopped early.
#[derive(Clone, Copy)]
pub(super) enum Abort {
    TooManyFragments,
    /// A queue did not fit in the sorting pool all at once, so its fragments would come twice.
    PoolFull,
}

pub(super) struct Log {
    pub trace: Trace,
    pub abort: Option<Abort>,
    /// The current step's kind, as far as it is known.
    pub kind: StepKind,
    /// For each pass, whether a sorter has collected it.
    pub is_collected: Vec<bool>,
    width: usize,
    /// Each pixel after the last step.
    snapshot: Vec<Option<Contents>>,
}

/// One thread draws a trace, but the materials that hold the log must be `Sync`.
pub(super) struct SharedLog(pub Mutex<Log>);

impl SharedLog {
    pub fn get(&self) -> MutexGuard<'_, Log> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Log {
    pub fn new(trace: Trace, width: usize, height: usize) -> Self {
        Self {
            is_collected: std::vec![false; trace.passes.len()],
            trace,
            abort: None,
            kind: StepKind::Start,
            width,
            snapshot: std::vec![None; width * height],
        }
    }

    pub fn fragment<T: Target>(&mut self, pass: usize, event: &Event<T>) {
        if self.trace.fragments.len() == MAX_FRAGMENTS {
            self.abort = Some(Abort::TooManyFragments);
            return;
        }
        if let Some(record) = self.trace.passes.get_mut(pass) {
            record.counts[event.fate as usize] += 1;
        }
        let [x, y] = event.pixel.map(|along| along as usize);
        self.trace.fragments.push(FragmentRecord {
            pass: pass as u32,
            pixel: (y * self.width + x) as u32,
            sample: event.sample as u8,
            face: event.face,
            fate: event.fate,
            source: (event.source)
                .map(|source| source.color().to_rgba().with_alpha(source.alpha())),
            depth: event.depth.to_u32(),
            before: contents::<T>(event.before),
            after: contents::<T>(event.after),
        });
    }

    /// Ends a step that changed nothing outside `rows`. Each buffer is the whole frame's, with an
    /// element for each pixel or each sample, or is empty.
    pub fn end_step<T: Target>(
        &mut self,
        passes: Range<usize>,
        rows: Range<usize>,
        (color, depth, stencil): (&[T::Storage], &[T::Depth], &[u8]),
    ) {
        let count = self.snapshot.len();
        let pixels = self.snapshot.iter_mut().enumerate();
        let mut changes = Vec::new();
        for (pixel, snapshot) in pixels
            .take(rows.end * self.width)
            .skip(rows.start * self.width)
        {
            let color = match color.len() > count {
                true => color
                    .as_chunks::<SAMPLES>()
                    .0
                    .get(pixel)
                    .map(resolve::<T::Pixel>),
                false => color.get(pixel).copied(),
            };
            let Some(color) = color else { break };
            let first_sample = |length: usize| {
                if length > count {
                    pixel * SAMPLES
                } else {
                    pixel
                }
            };
            let now = contents::<T>(Stored {
                color,
                depth: *depth
                    .get(first_sample(depth.len()))
                    .unwrap_or(&T::Depth::FAR),
                stencil: *stencil.get(first_sample(stencil.len())).unwrap_or(&0),
            });
            if snapshot.replace(now) != Some(now) {
                changes.push((pixel as u32, now));
            }
        }
        if self.kind != StepKind::Overlay || !changes.is_empty() {
            self.trace.steps.push(Step {
                kind: self.kind,
                passes,
                changes,
            });
        }
    }
}

fn contents<T: Target>(stored: Stored<T::Storage, T::Depth>) -> Contents {
    Contents {
        color: T::Pixel::load(stored.color).to_rgba(),
        depth: stored.depth.to_u32(),
        stencil: stored.stencil,
    }
}
