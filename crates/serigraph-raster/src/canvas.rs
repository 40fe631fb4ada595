//! The rows of a frame that are being drawn, and their memory.

use core::ops::Range;

use crate::target::Target;
use crate::viewport::first_pixel;

/// The rows from `top` up to but not including `end`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rows {
    /// The first row.
    pub top: i32,
    /// The row after the last.
    pub end: i32,
}

impl Rows {
    /// The rows that have a sample from `top` to `bottom`. Those and the samples' `reach` from the
    /// centres of pixels are in sub-pixels.
    #[inline(always)]
    pub(crate) fn between(top: i32, bottom: i32, reach: i32) -> Self {
        Self {
            top: first_pixel(top.wrapping_sub(reach)),
            end: first_pixel(bottom.wrapping_add(reach)),
        }
    }

    /// The rows in both; there may be none.
    #[inline(always)]
    pub fn within(self, other: Self) -> Self {
        Self {
            top: self.top.max(other.top),
            end: self.end.min(other.end),
        }
    }

    /// Whether there are no rows.
    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.top >= self.end
    }
}

/// A band's buffers. Those that the target has have `T::SAMPLES` adjacent elements for each
/// pixel of the rows.
pub struct Canvas<'a, T: Target> {
    /// Colours, row by row.
    pub color: &'a mut [T::Storage],
    /// Depths, or nothing.
    pub depth: &'a mut [T::Depth],
    /// Stencil values, or nothing.
    pub stencil: &'a mut [u8],
    /// Pixels in a row.
    pub width: usize,
    /// Which rows of the frame these are.
    pub rows: Rows,
}

/// The same part of each buffer that the target has. The others are empty.
pub(crate) struct Span<'a, T: Target> {
    pub color: &'a mut [T::Storage],
    pub depth: &'a mut [T::Depth],
    pub stencil: &'a mut [u8],
}

impl<T: Target> Canvas<'_, T> {
    /// Every pixel, with the lengths made provably equal so that one bounds check serves all.
    #[inline(always)]
    pub(crate) fn pixels(&mut self) -> Option<Span<'_, T>> {
        let all = 0..self.color.len();
        Span::cut(self.color, self.depth, self.stencil, all)
    }
}

impl<'a, T: Target> Span<'a, T> {
    #[inline(always)]
    fn cut(
        color: &'a mut [T::Storage],
        depth: &'a mut [T::Depth],
        stencil: &'a mut [u8],
        range: Range<usize>,
    ) -> Option<Self> {
        Some(Self {
            color: color.get_mut(range.clone())?,
            depth: match T::HAS_DEPTH {
                true => depth.get_mut(range.clone())?,
                false => &mut [],
            },
            stencil: match T::HAS_STENCIL {
                true => stencil.get_mut(range)?,
                false => &mut [],
            },
        })
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.color.len()
    }

    #[inline(always)]
    pub fn part(&mut self, range: Range<usize>) -> Option<Span<'_, T>> {
        Span::cut(self.color, self.depth, self.stencil, range)
    }

    /// Splits off the first `count` pixels, if there are so many.
    #[inline(always)]
    pub fn take(&mut self, count: usize) -> Option<Self> {
        if count > self.len() {
            return None;
        }
        Some(Self {
            color: self.color.split_off_mut(..count)?,
            depth: match T::HAS_DEPTH {
                true => self.depth.split_off_mut(..count)?,
                false => &mut [],
            },
            stencil: match T::HAS_STENCIL {
                true => self.stencil.split_off_mut(..count)?,
                false => &mut [],
            },
        })
    }
}
