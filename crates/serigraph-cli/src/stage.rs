//! Draws whole frames in memory, on threads.

use std::num::{NonZeroU8, NonZeroU32};
use std::thread;

use anyhow::Result;
use image::RgbImage;
use serigraph::prelude::Size;
use serigraph::{Error, Rgb565, Target};
use serigraph_stage::{Bands, DrawBand, Picture, Probe, Sort, Stage, Strip};

use crate::buffer::Buffer;
use crate::orbit::Orbit;
use crate::subject::Subject;

const CACHE_WORDS: usize = 1 << 16;
/// Half of it becomes the pool, which then holds 70,000 triangles that cross one row.
const SORTING_WORDS: usize = 1 << 22;
/// Enough for the depth and stencil of any target.
const WORDS_PER_PIXEL: usize = 8;

/// A target that a stage can show.
pub trait Screen: Target<Pixel = Rgb565, Color = Rgb565, Storage = u16> {}

impl<T: Target<Pixel = Rgb565, Color = Rgb565, Storage = u16>> Screen for T {}

/// How the work is shared out. The picture is the same for any values.
#[derive(Clone, Copy, clap::Args)]
#[command(next_help_heading = "Work (no effect on the picture)")]
pub struct Work {
    /// Draw this many rows at a time.
    #[arg(long, value_name = "N", default_value = "32")]
    band_rows: NonZeroU32,
    /// Draw on this many threads, up to 255 [default: one for each core]
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroU8>,
}

/// Everything that decides one picture of a subject.
#[derive(Clone, Copy)]
pub struct Shot {
    pub size: Size,
    pub frame: u32,
    pub orbit: Orbit,
    pub buffer: Buffer,
    pub sort: Option<Sort>,
}

impl Shot {
    pub fn take(self, subject: &Subject, work: Work) -> Result<RgbImage> {
        let values = vec![0; self.size.width as usize * self.size.height as usize];
        let mut stage = Desktop {
            size: self.size,
            values,
            probe: self.buffer.probe(),
            sort: self.sort,
            work,
        };
        subject.show(
            &self.orbit.apply(subject.view(self.frame)),
            self.frame,
            &mut stage,
        )?;
        Ok(self.buffer.picture(self.size, &stage.values))
    }
}

struct Desktop {
    size: Size,
    values: Vec<u16>,
    probe: Option<Probe>,
    sort: Option<Sort>,
    work: Work,
}

impl Stage for Desktop {
    fn size(&self) -> Size {
        self.size
    }

    fn show(&mut self, picture: &dyn Picture) -> Result<(), Error> {
        let (Size { width, height }, probe, sort) = (self.size, self.probe, self.sort);
        let rows = self.work.band_rows.get().min(height);
        let cores = || thread::available_parallelism().map_or(1, usize::from);
        let threads = self
            .work
            .threads
            .map_or_else(cores, |threads| threads.get().into());

        // Taking bands in turn gives each thread a like share of the busy rows.
        let mut shares: Vec<Share<'_>> = Vec::new();
        for (index, pixels) in self.values.chunks_mut((width * rows) as usize).enumerate() {
            if index < threads {
                shares.push(Share {
                    strips: Vec::new(),
                    rows,
                    probe,
                    sort,
                });
            }
            shares[index % threads]
                .strips
                .push(Strip::new(width, index as u32 * rows, pixels));
        }
        let words = WORDS_PER_PIXEL * (width * rows) as usize
            + CACHE_WORDS
            + sort.map_or(0, |_| SORTING_WORDS);
        thread::scope(|scope| {
            let start =
                |mut share| scope.spawn(move || picture.paint(&mut vec![0; words], &mut share));
            let painters = Vec::from_iter(shares.into_iter().map(start));
            painters.into_iter().try_for_each(|painter| {
                painter
                    .join()
                    .unwrap_or_else(|panic| std::panic::resume_unwind(panic))
            })
        })
    }
}

/// One thread's bands.
struct Share<'a> {
    strips: Vec<Strip<'a>>,
    rows: u32,
    probe: Option<Probe>,
    sort: Option<Sort>,
}

impl Bands for Share<'_> {
    fn capacity(&self) -> u32 {
        self.rows
    }

    fn probe(&self) -> Option<Probe> {
        self.probe
    }

    fn sort(&self) -> Option<Sort> {
        self.sort
    }

    fn for_each(&mut self, most_rows: u32, draw: DrawBand<'_>) -> Result<(), Error> {
        self.strips
            .iter_mut()
            .try_for_each(|strip| strip.for_each(most_rows, draw))
    }
}
