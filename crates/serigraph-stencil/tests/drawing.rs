//! The stencil with embedded-graphics. `MockDisplay` fails a test that draws a pixel twice.

use embedded_graphics::mock_display::MockDisplay;
use embedded_graphics::pixelcolor::BinaryColor::{self, Off, On};
use embedded_graphics::prelude::*;
use embedded_graphics::primitives::Rectangle;
use serigraph_stencil::{Compare, Stencil, StencilBuffer, StencilExt, StencilOp};

const COUNT: Stencil = Stencil::DEFAULT.pass(StencilOp::IncrSat);
const WHERE_ONE: Stencil = Stencil::reference(1).compare(Compare::Equal);

fn rectangle(x: i32, y: i32, width: u32, height: u32) -> Rectangle {
    Rectangle::new(Point::new(x, y), Size::new(width, height))
}

#[test]
fn two_bits_make_set_operations() {
    let mut memory = [0; 15];
    let mut stencil = StencilBuffer::new(Size::new(5, 3), &mut memory).unwrap();
    for (bit, shape) in [(1, rectangle(0, 0, 3, 2)), (2, rectangle(2, 1, 3, 2))] {
        let mark = Stencil::reference(bit)
            .write_mask(bit)
            .pass(StencilOp::Replace);
        stencil.writer(mark).fill_solid(&shape, On).unwrap();
    }
    let mut shows = |reference, compare, picture: [&str; 3]| {
        let state = Stencil::reference(reference).compare(compare);
        let (mut filled, mut plotted) = (MockDisplay::new(), MockDisplay::new());
        filled.stenciled(&mut stencil, state).clear(On).unwrap();
        filled.assert_pattern(&picture);
        let pixels = rectangle(-1, -1, 9, 9)
            .points()
            .map(|point| Pixel(point, On));
        plotted
            .stenciled(&mut stencil, state)
            .draw_iter(pixels)
            .unwrap();
        plotted.assert_pattern(&picture);
    };
    shows(3, Compare::Equal, ["     ", "  #  ", "     "]);
    shows(0, Compare::NotEqual, ["###  ", "#####", "  ###"]);
    shows(1, Compare::Equal, ["###  ", "##   ", "     "]);
}

#[test]
fn off_pixels_are_cut_out() {
    let mut memory = [9; 3];
    let mut stencil = StencilBuffer::new(Size::new(3, 1), &mut memory).unwrap();
    stencil.clear(4);
    stencil
        .writer(COUNT)
        .fill_contiguous(&rectangle(0, 0, 3, 1), [On, Off, On])
        .unwrap();
    stencil.writer(COUNT).clear(Off).unwrap();
    assert_eq!(stencil.as_slice(), [5, 4, 5]);
}

#[test]
fn a_band_is_drawn_in_screen_coordinates_and_clips_any_rectangle() {
    let mut memory = [0; 6];
    let mut band = StencilBuffer::new(Size::new(3, 2), &mut memory)
        .unwrap()
        .at(Point::new(0, 16));
    assert_eq!(band.writer(COUNT).bounding_box(), rectangle(0, 16, 3, 2));
    for area in [
        rectangle(i32::MIN, i32::MIN, u32::MAX, u32::MAX),
        rectangle(2, 17, u32::MAX, 9),
        rectangle(0, 0, 9, 16),
    ] {
        band.writer(COUNT).fill_solid(&area, On).unwrap();
    }
    assert_eq!(band.row_mut(16).unwrap(), [1, 1, 1]);
    assert_eq!(band.row_mut(17).unwrap(), [1, 1, 2]);
    assert_eq!(
        [17, 18].map(|y| band.get(Point::new(2, y))),
        [Some(2), None]
    );
}

/// Records its fills, and fails once it has two.
struct Fills(Vec<Rectangle>);

impl OriginDimensions for Fills {
    fn size(&self) -> Size {
        Size::new(6, 2)
    }
}

impl DrawTarget for Fills {
    type Color = BinaryColor;
    type Error = &'static str;

    fn draw_iter<I>(&mut self, _: I) -> Result<(), Self::Error> {
        Err("single pixels")
    }

    fn fill_solid(&mut self, area: &Rectangle, _: BinaryColor) -> Result<(), Self::Error> {
        if self.0.len() == 2 {
            return Err("bus fault");
        }
        self.0.push(*area);
        Ok(())
    }
}

#[test]
fn fills_go_out_in_stretches_update_each_pixel_once_and_return_errors() {
    let mut memory = [1, 1, 7, 1, 1, 1];
    let mut stencil = StencilBuffer::new(Size::new(6, 1), &mut memory).unwrap();
    let mut display = Fills(Vec::new());
    let state = WHERE_ONE.pass(StencilOp::IncrSat).fail(StencilOp::DecrSat);
    display.stenciled(&mut stencil, state).clear(On).unwrap();
    assert_eq!(display.0, [rectangle(0, 0, 2, 1), rectangle(3, 0, 3, 1)]);
    assert_eq!(stencil.as_slice(), [2, 2, 6, 2, 2, 2]);
    assert_eq!(
        display.stenciled(&mut stencil, COUNT).clear(On),
        Err("bus fault")
    );
}
