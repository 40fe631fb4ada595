//! Stencil values addressed by pixel.

use embedded_graphics_core::geometry::{Dimensions, Point, Size};
use embedded_graphics_core::primitives::Rectangle;
use serigraph_core::{BufferTooSmall, Plane};

use crate::FaceStencil;

/// A stencil value for each pixel of a screen, or of a band of one.
#[derive(Debug)]
pub struct StencilBuffer<'a>(Plane<'a, u8>);

impl<'a> StencilBuffer<'a> {
    /// A buffer on the start of `memory`, which keeps its contents until [`clear`](Self::clear).
    ///
    /// # Errors
    ///
    /// [`BufferTooSmall`] if `memory` has fewer bytes than `size` has pixels.
    pub fn new(size: Size, memory: &'a mut [u8]) -> Result<Self, BufferTooSmall> {
        Plane::new(size, memory).map(Self)
    }

    /// Moves the top left corner from (0, 0), so that a band is addressed in screen coordinates.
    #[must_use]
    pub const fn at(self, top_left: Point) -> Self {
        Self(self.0.at(top_left))
    }

    /// Sets every pixel, usually to 0.
    pub fn clear(&mut self, value: u8) {
        self.0.as_mut_slice().fill(value);
    }

    /// The value of a pixel, if it is in the buffer.
    #[inline]
    pub fn get(&self, point: Point) -> Option<u8> {
        self.0.get(point).copied()
    }

    /// Tests a fragment that has no depth, and applies `Pass` or `Fail`. Outside the buffer it fails.
    #[inline]
    pub fn test_and_update(&mut self, face: &FaceStencil, point: Point) -> bool {
        self.0.get_mut(point).is_some_and(|stored| {
            let passes = face.passes(*stored);
            *stored = if passes {
                face.on_pass(*stored)
            } else {
                face.on_fail(*stored)
            };
            passes
        })
    }

    /// The row at `y`, for [`FaceStencil::test_run`] and [`FaceStencil::update_run`].
    #[inline]
    pub fn row_mut(&mut self, y: i32) -> Option<&mut [u8]> {
        self.0.row_mut(y)
    }

    /// Every value, row after row from the top.
    pub const fn as_slice(&self) -> &[u8] {
        self.0.as_slice()
    }
}

impl Dimensions for StencilBuffer<'_> {
    fn bounding_box(&self) -> Rectangle {
        self.0.area()
    }
}
