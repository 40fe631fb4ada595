//! Draws a whole framebuffer, on one thread or several.

use std::num::NonZeroUsize;
use std::sync::{Mutex, PoisonError};
use std::vec::Vec;
use std::{fmt, io, vec};

use embedded_graphics_core::geometry::Size;
use rayon::{ThreadPool, ThreadPoolBuilder};

use super::any_frame::AnyFrame;
use super::bands::{Bands, DrawBand};
use super::debug_view::{DebugView, Sort};
use super::scheduler::{PixelRows, Scheduler};
use crate::{Band, Error, Format, Order, PreparedFrame, Scratch, Target};

/// Tall enough that few triangles are set up twice, and short enough to stay in the CPU's cache
/// and to share out evenly.
const BAND_ROWS: u32 = 32;
const CACHE_WORDS: usize = 1 << 16;
/// The depth, stencil and samples of a pixel take at most 28 bytes in an RGB565 target.
const MOST_PIXEL_BYTES: usize = 28;
/// Half of it becomes the pool, which then holds 70,000 triangles that cross one row.
const SORTING_WORDS: usize = 1 << 22;

/// Threads and their memory, kept from frame to frame. The bytes are the same for any number.
pub struct Workers<T: Target = Format> {
    /// The caller's thread is the first worker, so one worker needs no pool.
    threads: Option<ThreadPool>,
    memory: Vec<Vec<u32>>,
    band_rows: u32,
    order: Order<T>,
    pool_words: usize,
}

impl<T: Target> Workers<T> {
    /// Workers on this many threads, the caller's among them.
    pub fn new(threads: NonZeroUsize) -> io::Result<Self> {
        let others = NonZeroUsize::new(threads.get() - 1)
            .map(|others| ThreadPoolBuilder::new().num_threads(others.get()).build());
        Ok(Self {
            threads: others.transpose().map_err(io::Error::other)?,
            memory: vec![Vec::new(); threads.get()],
            band_rows: BAND_ROWS,
            order: Order::BY_OBJECT,
            pool_words: 0,
        })
    }

    /// Sets the most rows in a band. A frame that fits in one is drawn as one, on one thread, so a
    /// shader may then [read back](crate::Readback) any of its rows.
    pub fn band_rows(self, band_rows: NonZeroUsize) -> Self {
        let band_rows = band_rows.get().try_into().unwrap_or(u32::MAX);
        Self { band_rows, ..self }
    }

    /// Sorts transparent surfaces by triangle or by pixel, with a pool of `words` for each thread.
    /// See [`Scratch::sort`].
    pub fn sort(self, order: Order<T>, words: usize) -> Self {
        Self {
            order,
            pool_words: words,
            ..self
        }
    }

    /// Draws `frame` into `framebuffer`, which has an element for each pixel.
    pub fn draw(
        &mut self,
        frame: &PreparedFrame<'_, T>,
        framebuffer: &mut [T::Storage],
    ) -> Result<(), Error> {
        self.draw_with(frame, framebuffer, |band| band.draw_objects())
    }

    /// Clears each band and hands it to `paint`, which calls [`Band::draw_objects`] and may draw
    /// in 2D before and after.
    pub fn draw_with(
        &mut self,
        frame: &PreparedFrame<'_, T>,
        framebuffer: &mut [T::Storage],
        paint: impl Fn(&mut Band<'_, '_, T>) -> Result<(), Error> + Sync,
    ) -> Result<(), Error> {
        let (band, order, pool_words) = (self.band(frame.size()), self.order, self.pool_words);
        let words = pool_words + scratch_words(band, Scratch::<T>::PIXEL_BYTES.iter().sum());
        self.run(frame.size(), framebuffer, words, &|memory, next_band| {
            let (pool, memory) = memory.split_at_mut(pool_words);
            let (scratch, rows) = Scratch::divide(memory, band);
            let mut painter = frame.painter(scratch.sort(order, pool));
            while let Some(band) = next_band(rows) {
                paint(&mut painter.clear(band.top, band.pixels)?)?;
            }
            Ok(())
        })
    }

    /// Draws a frame of any RGB565 target, as a [`Presenter`](super::Presenter) must. A `view`
    /// replaces its colours, and a `sort` its own order.
    pub fn draw_any(
        &mut self,
        frame: &dyn AnyFrame,
        framebuffer: &mut [u16],
        view: Option<DebugView>,
        sort: Option<Sort>,
    ) -> Result<(), Error> {
        let band = self.band(frame.size());
        let words = scratch_words(band, MOST_PIXEL_BYTES) + sort.map_or(0, |_| SORTING_WORDS);
        self.run(frame.size(), framebuffer, words, &|memory, next_band| {
            let mut bands = ThreadBands {
                next_band,
                capacity: band.height,
                view,
                sort,
            };
            frame.paint(memory, &mut bands)
        })
    }

    fn band(&self, frame: Size) -> Size {
        Size::new(frame.width, self.band_rows.min(frame.height))
    }

    /// Calls `work` on each thread, with `words` of memory and a source of bands.
    fn run<'f, S: Send>(
        &mut self,
        size: Size,
        framebuffer: &'f mut [S],
        words: usize,
        work: &(impl Fn(&mut [u32], NextBand<'_, 'f, S>) -> Result<(), Error> + Sync),
    ) -> Result<(), Error> {
        if framebuffer.len() as u64 != u64::from(size.width) * u64::from(size.height) {
            return Err(Error::FramebufferSize);
        }
        let count = match self.band_rows >= size.height {
            true => 1,
            false => self.memory.len(),
        };
        let cores = Vec::from_iter((0..count).map(|_| PixelRows::default()));
        let scheduler = Mutex::new(Scheduler::new(
            PixelRows::new(size.width, framebuffer),
            cores,
        ));
        let work = |(core, (memory, result)): (usize, (&mut Vec<u32>, &mut Result<(), Error>))| {
            if memory.len() != words {
                *memory = vec![0; words];
            }
            *result = work(memory, &|most_rows| {
                let mut scheduler = scheduler.lock().unwrap_or_else(PoisonError::into_inner);
                scheduler.next_band(core, most_rows)
            });
        };

        let mut results = vec![Ok(()); count];
        let mut jobs = self.memory.iter_mut().zip(&mut results).enumerate();
        match &self.threads {
            None => jobs.for_each(work),
            Some(threads) => threads.in_place_scope(|scope| {
                let own = jobs.next();
                for job in jobs {
                    scope.spawn(|_| work(job));
                }
                own.into_iter().for_each(work);
            }),
        }
        results.into_iter().collect()
    }
}

impl<T: Target> fmt::Debug for Workers<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Workers")
            .field("threads", &self.memory.len())
            .field("band_rows", &self.band_rows)
            .finish_non_exhaustive()
    }
}

/// Enough that [`Scratch::divide`] finds room for the whole band beside the cache.
fn scratch_words(band: Size, pixel_bytes: usize) -> usize {
    let buffers = (band.width as usize * band.height as usize * pixel_bytes).div_ceil(4);
    buffers + CACHE_WORDS.max(buffers.div_ceil(3))
}

/// Gives a thread its next band, of at most this many rows.
type NextBand<'a, 'f, S> = &'a dyn Fn(u32) -> Option<PixelRows<'f, S>>;

struct ThreadBands<'a, 'f> {
    next_band: NextBand<'a, 'f, u16>,
    capacity: u32,
    view: Option<DebugView>,
    sort: Option<Sort>,
}

impl Bands for ThreadBands<'_, '_> {
    fn capacity(&self) -> u32 {
        self.capacity
    }

    fn for_each(&mut self, most_rows: u32, draw: DrawBand<'_>) -> Result<(), Error> {
        while let Some(band) = (self.next_band)(most_rows.min(self.capacity)) {
            draw(band.top, band.pixels)?;
        }
        Ok(())
    }

    fn debug_view(&self) -> Option<DebugView> {
        self.view
    }

    fn sort(&self) -> Option<Sort> {
        self.sort
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Camera, DrawSlot, Frame, fx};

    #[test]
    fn a_frame_that_fits_in_one_band_is_not_shared_out() {
        let (size, mut slots) = (Size::new(8, 100), [DrawSlot::EMPTY; 1]);
        let camera = Camera::orthographic(fx(1.0), fx(0.0), fx(1.0));
        let frame: Frame<'_, '_> = Frame::new(size, &camera, &mut slots).unwrap();
        let (threads, bands) = (NonZeroUsize::new(3).unwrap(), Mutex::new(Vec::new()));
        let mut workers = Workers::new(threads).unwrap().band_rows(NonZeroUsize::MAX);
        let drawn = workers.draw_with(&frame.prepare(), &mut [0; 800], |band| {
            bands
                .lock()
                .unwrap()
                .push((band.rows().start, band.rows().end));
            Ok(())
        });
        assert_eq!(drawn, Ok(()));
        assert_eq!(bands.into_inner().unwrap(), [(0, 100)]);
    }
}
