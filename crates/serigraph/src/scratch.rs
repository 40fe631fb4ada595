//! The memory that one core draws in.

use embedded_graphics_core::geometry::Size;
use serigraph_raster::internal::MAX_SIDE;

use crate::draw::order::sorter::Sorter;
use crate::{Format, Order, Target};

/// The memory that a [`Painter`](crate::Painter) needs besides colour. A band has as many rows as its shortest
/// buffer holds. The depth, stencil and sample buffers need [`Target::SAMPLES`] elements for each
/// pixel.
#[must_use]
pub struct Scratch<'a, T: Target = Format> {
    pub(crate) depth: &'a mut [T::Depth],
    pub(crate) stencil: &'a mut [u8],
    pub(crate) samples: &'a mut [T::Storage],
    pub(crate) cache: &'a mut [u32],
    pub(crate) sorter: Sorter<'a, T>,
}

impl<'a, T: Target> Scratch<'a, T> {
    /// The bytes of depth, stencil and samples for one pixel.
    pub(crate) const PIXEL_BYTES: [usize; 3] = [
        T::HAS_DEPTH as usize * T::SAMPLES * size_of::<T::Depth>(),
        T::HAS_STENCIL as usize * T::SAMPLES,
        (T::SAMPLES > 1) as usize * T::SAMPLES * size_of::<T::Storage>(),
    ];

    /// No memory, which is enough for a target with neither depth nor stencil.
    pub const fn new() -> Self {
        Self {
            depth: &mut [],
            stencil: &mut [],
            samples: &mut [],
            cache: &mut [],
            sorter: Sorter::new(Order::BY_OBJECT, &mut []),
        }
    }

    /// Cuts one buffer into depth, stencil, samples and cache, for bands of up to `band` pixels.
    /// Also returns the rows that fit. The cache keeps a quarter of the words or more.
    ///
    /// If not even one row fits, the painter reports which buffer is too small.
    pub fn divide(mut words: &'a mut [u32], band: Size) -> (Self, u32) {
        let [depth, stencil, samples] =
            Self::PIXEL_BYTES.map(|bytes| bytes * band.width.min(MAX_SIDE) as usize);
        let rows = (3 * words.len() / (depth + stencil + samples).max(1))
            .min(band.height as usize)
            .max(1);
        let mut take = |row_bytes: usize| {
            (words.split_off_mut(..(row_bytes * rows).div_ceil(4))).unwrap_or_default()
        };
        let scratch = Self::new()
            .depth(bytemuck::cast_slice_mut(take(depth)))
            .stencil(bytemuck::cast_slice_mut(take(stencil)))
            .samples(bytemuck::cast_slice_mut(take(samples)));
        (scratch.cache(words), rows as u32)
    }

    /// Gives it a depth buffer.
    pub const fn depth(mut self, depth: &'a mut [T::Depth]) -> Self {
        self.depth = depth;
        self
    }

    /// Gives it a stencil buffer.
    pub const fn stencil(mut self, stencil: &'a mut [u8]) -> Self {
        self.stencil = stencil;
        self
    }

    /// Gives it a buffer for the colours of samples, which only a multisampled target needs.
    pub const fn samples(mut self, samples: &'a mut [T::Storage]) -> Self {
        self.samples = samples;
        self
    }

    /// Gives it memory for vertices. The first 660 words are working space, which is otherwise
    /// taken from the stack; the rest keeps transformed vertices from one band to the next. Any
    /// amount gives the same picture, and 3,000 words save most repeated work on a small display.
    pub const fn cache(mut self, words: &'a mut [u32]) -> Self {
        self.cache = words;
        self
    }

    /// Sorts transparent surfaces by triangle or by pixel, in `pool`. A smaller pool means fewer
    /// pixels at a time and the same picture, down to the least that the [`Order`] states.
    pub const fn sort(mut self, order: Order<T>, pool: &'a mut [u32]) -> Self {
        self.sorter = Sorter::new(order, pool);
        self
    }
}

impl<T: Target> Default for Scratch<'_, T> {
    fn default() -> Self {
        Self::new()
    }
}
