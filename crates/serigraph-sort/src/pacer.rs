//! Chooses how much of a picture to sort at once.

use core::ops::Range;

use crate::PoolFull;

/// Covers a picture in pieces whose fragments or triangles fit in a pool.
///
/// A piece is whole rows, or part of one row. One that does not fit is tried again at half the
/// size, and each is sized from how full the last left the pool, so few attempts are wasted. Keep a
/// pacer from one band to the next.
///
/// ```
/// use serigraph_sort::{Pacer, PoolFull};
///
/// // Four rows of ten pixels, where a pixel takes 7 words of 200.
/// let mut done = Vec::new();
/// Pacer::new().cover(10, 4, 200, |pixels| {
///     let used = 7 * pixels.len();
///     if used > 200 {
///         return Err(PoolFull);
///     }
///     done.push(pixels);
///     Ok(used)
/// })?;
/// assert_eq!(done, [0..20, 20..40]);
/// # Ok::<(), PoolFull>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Pacer {
    /// The most pixels to try next.
    pixels: usize,
}

impl Pacer {
    /// A pacer that first tries everything at once.
    pub const fn new() -> Self {
        Self { pixels: usize::MAX }
    }

    /// Calls `attempt` with ranges of the indices of `rows` rows of `width` pixels, in order, until
    /// each pixel has been in one that succeeded. It returns how many of the pool's `capacity` words
    /// it used, or [`PoolFull`] having changed nothing.
    ///
    /// # Errors
    ///
    /// [`PoolFull`] if a single pixel does not fit. The pixels before it are done.
    pub fn cover(
        &mut self,
        width: usize,
        rows: usize,
        capacity: usize,
        mut attempt: impl FnMut(Range<usize>) -> Result<usize, PoolFull>,
    ) -> Result<(), PoolFull> {
        let (mut start, end, width) = (0, width.saturating_mul(rows), width.max(1));
        while start < end {
            let length = match start % width {
                0 if self.pixels >= width => (self.pixels / width * width).min(end - start),
                column => self.pixels.min(width - column),
            };
            match attempt(start..start + length) {
                Ok(used) => {
                    start += length;
                    // A little room is left for the next piece to be denser than this one.
                    let fits = (capacity - capacity / 8) / used.div_ceil(length).max(1);
                    self.pixels = fits.min(self.pixels.saturating_mul(2)).max(1);
                }
                Err(PoolFull) if length == 1 => return Err(PoolFull),
                Err(PoolFull) => self.pixels = length / 2,
            }
        }
        Ok(())
    }
}

impl Default for Pacer {
    fn default() -> Self {
        Self::new()
    }
}
