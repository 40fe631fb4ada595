//! Draws a whole framebuffer, on one thread or several.

use std::num::NonZeroUsize;
use std::sync::{Mutex, PoisonError};
use std::vec::Vec;
use std::{io, vec};

use bytemuck::Zeroable;
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::{Band, DepthValue, Error, Format, Order, PreparedFrame, Scratch, Target};

/// Tall enough that few triangles are set up twice, and short enough to stay in the CPU's cache
/// and to share out evenly.
const BAND_ROWS: NonZeroUsize = NonZeroUsize::new(32).unwrap();
const CACHE_WORDS: usize = 1 << 16;

/// One thread's buffers.
struct Memory<T: Target> {
    depth: Vec<T::Depth>,
    stencil: Vec<u8>,
    samples: Vec<T::Storage>,
    cache: Vec<u32>,
    pool: Vec<u32>,
}

/// Threads and their memory, kept from frame to frame. The bytes are the same for any number.
pub struct Workers<T: Target = Format> {
    /// The caller's thread is the first worker, so one worker needs no pool.
    pool: Option<ThreadPool>,
    memory: Vec<Memory<T>>,
    band_rows: NonZeroUsize,
    order: Order<T>,
}

impl<T: Target> Workers<T> {
    /// Workers on this many threads, the caller's among them.
    pub fn new(threads: NonZeroUsize) -> io::Result<Self> {
        let pool = match threads.get() - 1 {
            0 => None,
            others => Some(
                ThreadPoolBuilder::new()
                    .num_threads(others)
                    .build()
                    .map_err(io::Error::other)?,
            ),
        };
        let memory = |_| Memory {
            depth: Vec::new(),
            stencil: Vec::new(),
            samples: Vec::new(),
            cache: vec![0; CACHE_WORDS],
            pool: Vec::new(),
        };
        Ok(Self {
            pool,
            memory: (0..threads.get()).map(memory).collect(),
            band_rows: BAND_ROWS,
            order: Order::BY_OBJECT,
        })
    }

    /// Sets the height of a band.
    pub fn band_rows(self, band_rows: NonZeroUsize) -> Self {
        Self { band_rows, ..self }
    }

    /// Sorts transparent surfaces by triangle or by pixel, with a pool of `words` for each thread.
    /// See [`Scratch::sort`].
    pub fn sort(mut self, order: Order<T>, words: usize) -> Self {
        for memory in &mut self.memory {
            memory.pool = vec![0; words];
        }
        Self { order, ..self }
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
        let (width, height) = (frame.size().width as usize, frame.size().height as usize);
        if framebuffer.len() != width * height {
            return Err(Error::FramebufferSize);
        }
        let rows = self.band_rows.get().min(height);
        let bands = Mutex::new(framebuffer.chunks_mut(width * rows).enumerate());
        let next_band = || bands.lock().unwrap_or_else(PoisonError::into_inner).next();
        let order = self.order;
        let work = |memory: &mut Memory<T>| {
            let length = width * rows * T::SAMPLES;
            memory
                .samples
                .resize(usize::from(T::SAMPLES > 1) * length, Zeroable::zeroed());
            memory
                .depth
                .resize(usize::from(T::HAS_DEPTH) * length, T::Depth::FAR);
            memory
                .stencil
                .resize(usize::from(T::HAS_STENCIL) * length, 0);
            let scratch = Scratch::new()
                .depth(&mut memory.depth)
                .stencil(&mut memory.stencil)
                .sort(order, &mut memory.pool)
                .samples(&mut memory.samples);
            let mut painter = frame.painter(scratch.cache(&mut memory.cache));
            while let Some((index, color)) = next_band() {
                paint(&mut painter.clear((index * rows) as u32, color)?)?;
            }
            Ok(())
        };

        let mut results = vec![Ok(()); self.memory.len()];
        let mut shares = self.memory.iter_mut().zip(&mut results);
        let own = shares.next();
        let work_here = || {
            own.into_iter()
                .for_each(|(memory, result)| *result = work(memory))
        };
        match &self.pool {
            None => work_here(),
            Some(pool) => pool.in_place_scope(|scope| {
                for (memory, result) in shares {
                    scope.spawn(|_| *result = work(memory));
                }
                work_here();
            }),
        }
        results.into_iter().collect()
    }
}
