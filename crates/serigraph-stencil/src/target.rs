//! The stencil in embedded-graphics drawing. A 2D pixel is a front face and has no depth test.

use core::convert::Infallible;
use core::ops::Range;

use embedded_graphics_core::pixelcolor::BinaryColor;
use embedded_graphics_core::prelude::*;
use embedded_graphics_core::primitives::Rectangle;

use crate::{Face, FaceStencil, Stencil, StencilBuffer};

/// A `DrawTarget` that changes only a stencil buffer, from [`StencilBuffer::writer`].
///
/// An `On` pixel is a fragment: it is tested, and gets `Pass` or `Fail`. An `Off` pixel is cut out and
/// changes nothing, so text and 1-bit images make masks of their own shape.
#[derive(Debug)]
pub struct StencilWriter<'a, 'memory> {
    buffer: &'a mut StencilBuffer<'memory>,
    face: FaceStencil,
}

impl<'a> StencilBuffer<'a> {
    /// A `DrawTarget` whose shapes change the stencil as `state` says, and nothing else.
    pub const fn writer(&mut self, state: Stencil) -> StencilWriter<'_, 'a> {
        StencilWriter {
            buffer: self,
            face: state.for_face(Face::Front),
        }
    }
}

impl StencilWriter<'_, '_> {
    fn passes(&mut self, point: Point) -> bool {
        self.buffer.test_and_update(&self.face, point)
    }

    /// The columns and rows of `area` that are in the buffer. `Rectangle::intersection` can overflow.
    fn clip(&self, area: &Rectangle) -> (Range<i32>, Range<i32>) {
        let overlap = |a: Range<i32>, b: Range<i32>| a.start.max(b.start)..a.end.min(b.end);
        let range = |start: i32, len: u32| start..start.saturating_add_unsigned(len);
        let columns = |area: &Rectangle| range(area.top_left.x, area.size.width);
        let rows = |area: &Rectangle| range(area.top_left.y, area.size.height);
        let bounds = self.bounding_box();
        (
            overlap(columns(area), columns(&bounds)),
            overlap(rows(area), rows(&bounds)),
        )
    }
}

impl Dimensions for StencilWriter<'_, '_> {
    fn bounding_box(&self) -> Rectangle {
        self.buffer.bounding_box()
    }
}

impl DrawTarget for StencilWriter<'_, '_> {
    type Color = BinaryColor;
    type Error = Infallible;

    fn draw_iter<I: IntoIterator<Item = Pixel<BinaryColor>>>(
        &mut self,
        pixels: I,
    ) -> Result<(), Infallible> {
        for Pixel(point, color) in pixels {
            if color.is_on() {
                self.passes(point);
            }
        }
        Ok(())
    }

    fn fill_solid(&mut self, area: &Rectangle, color: BinaryColor) -> Result<(), Infallible> {
        let (columns, rows) = self.clip(area);
        self.draw_iter(
            rows.flat_map(|y| columns.clone().map(move |x| Pixel(Point::new(x, y), color))),
        )
    }
}

/// Adds [`stenciled`](Self::stenciled) to every `DrawTarget`.
pub trait StencilExt: DrawTarget + Sized {
    /// A `DrawTarget` that passes on only the pixels that pass `state`'s test, and applies `Pass` and
    /// `Fail` to `buffer`. Pixels outside the buffer are not drawn.
    fn stenciled<'a, 'memory>(
        &'a mut self,
        buffer: &'a mut StencilBuffer<'memory>,
        state: Stencil,
    ) -> Stenciled<'a, 'memory, Self> {
        Stenciled {
            target: self,
            stencil: buffer.writer(state),
        }
    }
}

impl<T: DrawTarget> StencilExt for T {}

/// A `DrawTarget` behind a stencil test, from [`StencilExt::stenciled`]. Its errors are the target's.
#[derive(Debug)]
pub struct Stenciled<'a, 'memory, T> {
    target: &'a mut T,
    stencil: StencilWriter<'a, 'memory>,
}

impl<T: DrawTarget> Dimensions for Stenciled<'_, '_, T> {
    fn bounding_box(&self) -> Rectangle {
        self.target.bounding_box()
    }
}

impl<T: DrawTarget> DrawTarget for Stenciled<'_, '_, T> {
    type Color = T::Color;
    type Error = T::Error;

    fn draw_iter<I: IntoIterator<Item = Pixel<T::Color>>>(
        &mut self,
        pixels: I,
    ) -> Result<(), T::Error> {
        self.target.draw_iter(
            pixels
                .into_iter()
                .filter(|pixel| self.stencil.passes(pixel.0)),
        )
    }

    /// Fills each stretch of passing pixels in one call: an SPI display pays for each call's address.
    fn fill_solid(&mut self, area: &Rectangle, color: T::Color) -> Result<(), T::Error> {
        let (columns, rows) = self.stencil.clip(area);
        for y in rows {
            let mut untested = columns.clone();
            let mut passes = |x| self.stencil.passes(Point::new(x, y));
            while let Some(start) = untested.find(|&x| passes(x)) {
                let end = untested.find(|&x| !passes(x)).unwrap_or(columns.end);
                let stretch =
                    Rectangle::new(Point::new(start, y), Size::new(end.abs_diff(start), 1));
                self.target.fill_solid(&stretch, color)?;
            }
        }
        Ok(())
    }
}
