//! The blend unit alone: `cargo run -p blend-example`.
//!
//! Blends one colour over another with each preset, then draws two translucent circles.

use std::convert::Infallible;

use embedded_graphics::framebuffer::{Framebuffer, buffer_size};
use embedded_graphics::image::GetPixel;
use embedded_graphics::pixelcolor::raw::BigEndian;
use embedded_graphics::prelude::*;
use embedded_graphics::primitives::{Circle, PrimitiveStyle};
use serigraph_blend::{Blend, BlendExt, Rgb565, Rgba};

const PRESETS: [(&str, Blend); 6] = [
    ("alpha", Blend::ALPHA),
    ("additive", Blend::ADDITIVE),
    ("additive without alpha", Blend::ADDITIVE_WITHOUT_ALPHA),
    ("soft additive", Blend::SOFT_ADDITIVE),
    ("multiply", Blend::MULTIPLY),
    ("double multiply", Blend::DOUBLE_MULTIPLY),
];

fn main() -> Result<(), Infallible> {
    let (src, dst) = (Rgba::new(240, 120, 40, 178), Rgba::rgb(100, 150, 200));
    println!(
        "{src:?} over {dst:?}\n\n  {:24}{:18}RGB565, widened",
        "", "RGBA"
    );
    for (name, blend) in PRESETS {
        let text = |color: Rgba| format!("{:3} {:3} {:3}", color.r(), color.g(), color.b());
        let wide = blend.apply(src.into(), dst);
        let narrow = blend.apply(src.into(), dst.to_rgb565());
        println!("  {name:24}{:18}{}", text(wide), text(narrow.into()));
    }

    let mut screen =
        Framebuffer::<Rgb565, _, BigEndian, 16, 10, { buffer_size::<Rgb565>(16, 10) }>::new();
    for left in [0, 6] {
        Circle::new(Point::new(left, 0), 10)
            .into_styled(PrimitiveStyle::with_fill(Rgb565::RED))
            .draw(&mut screen.blended(Blend::ALPHA).opacity(128))?;
    }
    println!("\nThe red channel (0 to 31) after two half-transparent circles:\n");
    for y in 0..10 {
        let row = (0..16).filter_map(|x| screen.pixel(Point::new(x, y)));
        println!(
            "{}",
            row.map(|color| format!("{:3}", color.r()))
                .collect::<String>()
        );
    }
    Ok(())
}
