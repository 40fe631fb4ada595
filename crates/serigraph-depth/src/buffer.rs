//! Depths addressed by pixel.

use embedded_graphics_core::geometry::{Dimensions, Point, Size};
use embedded_graphics_core::primitives::Rectangle;
use serigraph_core::{BufferTooSmall, Plane};

use crate::{DepthState, DepthValue};

/// A depth for each pixel of a screen, or of a band of one.
#[derive(Debug)]
pub struct DepthBuffer<'a, D>(Plane<'a, D>);

impl<'a, D: DepthValue> DepthBuffer<'a, D> {
    /// A buffer on the start of `memory`, which keeps its contents until [`clear`](Self::clear).
    ///
    /// # Errors
    ///
    /// [`BufferTooSmall`] if `memory` has fewer elements than `size` has pixels.
    pub fn new(size: Size, memory: &'a mut [D]) -> Result<Self, BufferTooSmall> {
        Plane::new(size, memory).map(Self)
    }

    /// Moves the top left corner from (0, 0), so that a band is addressed in screen coordinates.
    #[must_use]
    pub const fn at(self, top_left: Point) -> Self {
        Self(self.0.at(top_left))
    }

    /// Sets every pixel, usually to `FAR`.
    pub fn clear(&mut self, depth: D) {
        self.0.as_mut_slice().fill(depth);
    }

    /// The depth of a pixel, if it is in the buffer.
    #[inline]
    pub fn get(&self, point: Point) -> Option<D> {
        self.0.get(point).copied()
    }

    /// Tests a fragment and, if it passes, writes it as `state` says. Outside the buffer it fails.
    #[inline]
    pub fn test_and_write(&mut self, state: DepthState, point: Point, depth: D) -> bool {
        let passed = self
            .0
            .get_mut(point)
            .filter(|stored| state.passes(depth, **stored));
        passed.map(|stored| state.write(depth, stored)).is_some()
    }

    /// The row at `y`, for [`DepthState::test_run`] and [`DepthState::write_run`].
    #[inline]
    pub fn row_mut(&mut self, y: i32) -> Option<&mut [D]> {
        self.0.row_mut(y)
    }

    /// Every depth, row after row from the top.
    pub const fn as_slice(&self) -> &[D] {
        self.0.as_slice()
    }
}

impl<D> Dimensions for DepthBuffer<'_, D> {
    fn bounding_box(&self) -> Rectangle {
        self.0.area()
    }
}
