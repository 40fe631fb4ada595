//! Blends a queue's fragments in depth order at each pixel.
//!
//! For each window, every object is shaded and tested into a pool, and then the pool is blended.
//! Collecting leaves the buffers as they were, so a window that does not fit can be tried again at
//! a smaller size. The queue's depth and stencil writes are made at the end.

use core::cell::{Cell, RefCell};
use core::ops::Range;

use bytemuck::{Pod, TransparentWrapper};
use serigraph_core::Coverage;
use serigraph_raster::internal::{Batch, Canvas, Collector, Layout, Loops, Untested};
use serigraph_sort::{FragmentPool, Pacer, PoolFull};

use super::stage::{Group, cover, each_pass};
use super::tag;
use crate::draw::cache::UNCACHED;
use crate::draw::{Draw, Job, Site, serial};
use crate::setting::Setting;
use crate::{Blend, ColorMask, Error, Face, PixelFormat, Source, State, StencilOp, Target};

pub(super) fn draw<T: Target>(
    site: &mut Site<'_, '_, T>,
    group: &Group<'_, T>,
    words: &mut [u32],
    pacer: &mut Pacer,
) -> Result<(), Error> {
    let band = site.canvas.rows;
    let (mut any_writes, mut any_isolated) = (false, false);
    for (_, draw) in group.within(band) {
        let habits = Habits::of(draw);
        any_writes |= habits.writes;
        any_isolated |= habits.is_isolated && habits.has_color;
    }
    let area = (group.rows(band), site.canvas.width);
    cover(site, area, words.len(), pacer, &mut |site, columns| {
        draw_window(site, columns, group, words, any_isolated)
    })?;
    if any_writes {
        write_depth_and_stencil(site, group);
    }
    Ok(())
}

/// What an object's passes do to the buffers.
#[derive(Default)]
struct Habits {
    passes: u32,
    has_color: bool,
    /// Whether any writes depth or stencil.
    writes: bool,
    /// Whether it may read such writes itself. They are then made, and undone before the next object.
    is_isolated: bool,
}

impl Habits {
    #[inline(never)]
    fn of<T: Target>(draw: &Draw<'_, T>) -> Self {
        let mut habits = Self::default();
        each_pass(draw, &mut |number, pass| {
            habits.passes = number.saturating_add(1);
            habits.has_color |= pass.state.get_blend().writes::<T::Color>();
            habits.is_isolated |= habits.writes || writes_stencil::<T>(&pass.state);
            habits.writes |= writes::<T>(&pass.state);
        });
        habits
    }
}

fn writes<T: Target>(state: &State) -> bool {
    T::HAS_DEPTH && state.get_depth().get_z_write() || writes_stencil::<T>(state)
}

fn writes_stencil<T: Target>(state: &State) -> bool {
    let stencil = state.get_stencil();
    let operations = |face| {
        [
            stencil.get_pass(face),
            stencil.get_fail(face),
            stencil.get_z_fail(face),
        ]
    };
    T::HAS_STENCIL
        && stencil.get_write_mask() != 0
        && [Face::Front, Face::Back].map(operations) != [[StencilOp::Keep; 3]; 2]
}

/// Returns how many words it used.
fn draw_window<T: Target>(
    site: &mut Site<'_, '_, T>,
    columns: Range<usize>,
    group: &Group<'_, T>,
    mut words: &mut [u32],
    any_isolated: bool,
) -> Result<usize, PoolFull> {
    let (capacity, canvas) = (words.len(), &mut site.canvas);
    let end = canvas.color.len() - (canvas.width - columns.end);
    let pixels = if any_isolated {
        columns.start..end
    } else {
        0..0
    };
    let depth = Saved::of(canvas.depth, &pixels, &mut words)?;
    let stencil = Saved::of(canvas.stencil, &pixels, &mut words)?;
    let saved_words = capacity - words.len();

    let collector = Fragments {
        pool: RefCell::new(FragmentPool::new(words)),
        top: canvas.rows.top,
        width: canvas.width,
        columns,
        tag: Cell::new(0),
        result: Cell::new(Ok(())),
    };
    // Only the general path gives up its runs.
    let setting = Setting {
        loops: Loops::General,
        ..*site.setting
    };
    let mut general = Site {
        setting: &setting,
        canvas: Canvas {
            color: canvas.color,
            depth: canvas.depth,
            stencil: canvas.stencil,
            width: canvas.width,
            rows: canvas.rows,
        },
        workshop: site.workshop,
        touched: site.touched,
    };
    for (index, draw) in group.within(general.canvas.rows) {
        let habits = Habits::of(draw);
        if !habits.has_color {
            continue;
        }
        each_pass(draw, &mut |number, pass| {
            let is_last = number >= habits.passes.saturating_sub(1);
            let state = if is_last {
                pass.state.z_write(false)
            } else {
                pass.state
            };
            collector.tag.set(tag::pack(number, state.get_blend()));
            let job = Job {
                collector: Some(&collector),
                ..Job::new(draw, &state, serial(index, number))
            };
            pass.program.draw(&mut general, &job);
        });
        if habits.is_isolated {
            depth.restore(general.canvas.depth);
            stencil.restore(general.canvas.stencil);
        }
        collector.result.get()?;
    }
    site.touched = general.touched;

    let mut pool = collector.pool.into_inner();
    let used = saved_words + pool.used();
    blend::<T>(&mut pool, site.canvas.color);
    Ok(used)
}

fn blend<T: Target>(pool: &mut FragmentPool<'_>, color: &mut [T::Storage]) {
    let mut known = None;
    pool.drain(|first, tag, fragments| {
        let sources = Source::wrap_slice(fragments);
        let stored = color.get_mut(first as usize..).unwrap_or_default();
        match tag::is_alpha(tag) {
            true => fade::<T>(sources, stored),
            false => _ = blend_tagged::<T>(tag, &mut known, sources, stored),
        }
    });
}

/// The usual blend state, with no mask to look at.
#[inline(never)]
fn fade<T: Target>(sources: &[Source<T::Color>], stored: &mut [T::Storage]) {
    for (&source, stored) in sources.iter().zip(stored) {
        *stored = T::Pixel::store(Blend::ALPHA.apply(source, T::Pixel::load(*stored)));
    }
}

/// `known` is the last tag that was unpacked.
#[inline(never)]
fn blend_tagged<T: Target>(
    tag: u32,
    known: &mut Option<(u32, Blend)>,
    mut sources: &[Source<T::Color>],
    mut stored: &mut [T::Storage],
) -> Option<()> {
    let blend = match *known {
        Some((last, blend)) if last == tag => blend,
        _ => known.insert((tag, tag::unpack(tag)?)).1,
    };
    while let count @ 1.. = sources.len().min(Coverage::RUN) {
        let (sources, stored) = (sources.split_off(..count)?, stored.split_off_mut(..count)?);
        blend.apply_run::<T::Pixel>(sources, stored, Coverage::first(count));
    }
    Some(())
}

/// Draws the queue in object order, without colour.
fn write_depth_and_stencil<T: Target>(site: &mut Site<'_, '_, T>, group: &Group<'_, T>) {
    for (_, draw) in group.within(site.canvas.rows) {
        each_pass(draw, &mut |_, pass| {
            if writes::<T>(&pass.state) {
                let state = pass.state.blend(Blend::OFF.color_mask(ColorMask::NONE));
                pass.program.draw(site, &Job::new(draw, &state, UNCACHED));
            }
        });
    }
}

/// A copy of part of a buffer, in words taken from the pool.
struct Saved<'a, E> {
    start: usize,
    values: &'a [E],
}

impl<'a, E: Pod> Saved<'a, E> {
    /// A buffer that the target lacks takes no words.
    fn of(
        buffer: &[E],
        pixels: &Range<usize>,
        words: &mut &'a mut [u32],
    ) -> Result<Self, PoolFull> {
        let original = buffer.get(pixels.clone()).unwrap_or(&[]);
        let values = (words.split_off_mut(..size_of_val(original).div_ceil(4)))
            .and_then(|words| bytemuck::try_cast_slice_mut(words).ok())
            .and_then(|room: &mut [E]| room.get_mut(..original.len()))
            .ok_or(PoolFull)?;
        values.copy_from_slice(original);
        Ok(Self {
            start: pixels.start,
            values,
        })
    }

    fn restore(&self, buffer: &mut [E]) -> Option<()> {
        let part = buffer.get_mut(self.start..)?.get_mut(..self.values.len())?;
        part.copy_from_slice(self.values);
        Some(())
    }
}

/// Takes the fragments of one window.
struct Fragments<'a> {
    pool: RefCell<FragmentPool<'a>>,
    top: i32,
    width: usize,
    columns: Range<usize>,
    /// The current pass's.
    tag: Cell<u32>,
    result: Cell<Result<(), PoolFull>>,
}

impl<T: Target> Collector<T> for Fragments<'_> {
    fn batch(&self, batch: &Batch<'_>, _: Layout) -> bool {
        let [left, end] = batch.columns.map(|column| column as usize);
        self.result.get().is_ok() && left < self.columns.end && end > self.columns.start
    }

    fn run(&self, run: Untested<'_, '_, T>) {
        if let (Ok(()), Ok(mut pool)) = (self.result.get(), self.pool.try_borrow_mut()) {
            let row_start = (run.row() - self.top) as usize * self.width;
            let result = run.collect(&self.columns, &mut pool, row_start, self.tag.get());
            self.result.set(result);
        }
    }
}
