//! The stencil unit alone: `cargo run -p stencil-example`.
//!
//! Marks two circles with a bit each, then fills a display through their intersection, union and
//! difference.

use std::error::Error;

use embedded_graphics::mock_display::MockDisplay;
use embedded_graphics::pixelcolor::BinaryColor;
use embedded_graphics::prelude::*;
use embedded_graphics::primitives::{Circle, PrimitiveStyle};
use serigraph_stencil::{Compare, Stencil, StencilBuffer, StencilExt, StencilOp};

const SIZE: Size = Size::new(16, 10);
const A: u8 = 0b01;
const B: u8 = 0b10;

fn main() -> Result<(), Box<dyn Error>> {
    let mut memory = [0; (SIZE.width * SIZE.height) as usize];
    let mut stencil = StencilBuffer::new(SIZE, &mut memory)?;
    for (bit, left) in [(A, 0), (B, 6)] {
        let mark = Stencil::reference(bit)
            .write_mask(bit)
            .pass(StencilOp::Replace);
        Circle::new(Point::new(left, 0), 10)
            .into_styled(PrimitiveStyle::with_fill(BinaryColor::On))
            .draw(&mut stencil.writer(mark))?;
    }

    for (name, reference, compare) in [
        ("A and B", A | B, Compare::Equal),
        ("A or B", 0, Compare::NotEqual),
        ("A without B", A, Compare::Equal),
    ] {
        let mut display = MockDisplay::new();
        let test = Stencil::reference(reference).compare(compare);
        display
            .stenciled(&mut stencil, test)
            .clear(BinaryColor::On)?;

        println!("{name}: Stencil {{ Ref {reference} Comp {compare:?} }}");
        for y in 0..SIZE.height as i32 {
            let cell = |x| display.get_pixel(Point::new(x, y)).map_or(". ", |_| "##");
            println!("  {}", (0..SIZE.width as i32).map(cell).collect::<String>());
        }
    }
    Ok(())
}
