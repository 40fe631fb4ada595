//! Dithering, with and without multisampling.

use serigraph::PixelFormat;
use serigraph::prelude::*;

use crate::scene::{SIDE, draw, vertex};

/// Blue rises by 1/255 in every four columns, which is half a step of RGB565 in sixteen.
fn gradient<T: Target<Storage = u16>>(rows: usize) -> Vec<u16> {
    let vertices = [([0, 0], 64), ([0, 4096], 64), ([4096, 0], 96)]
        .map(|(at, blue)| vertex(at, Fx::ZERO, 1).color(Rgba::rgb(0, 255, blue)));
    let shader = Faded::new(Unlit::new(VertexColor), 255);
    draw::<T>(&[(vertices, Pass::new(&shader))], rows, |_| ()).color
}

/// The farthest that the mean blue of a 4x4 tile is from the truth, in 255ths.
fn worst_error(pixels: &[u16]) -> f32 {
    let blue = |index: usize| f32::from(Rgba::from(Rgb565::load(pixels[index])).b());
    let error = |tile: usize| {
        let (left, top) = (tile * 4 % SIDE, tile * 4 / SIDE * 4);
        let sum: f32 = (0..16)
            .map(|i| blue((top + i / 4) * SIDE + left + i % 4))
            .sum();
        (sum / 16.0 - (64.0 + (left as f32 + 2.0) / 4.0)).abs()
    };
    (0..SIDE * SIDE / 16).map(error).fold(0.0, f32::max)
}

#[test]
fn a_gradient_loses_its_bands_and_the_pattern_is_fixed_to_the_screen() {
    type Smooth = Format<Rgb565, Depth16, Stencil8, Msaa4>;
    let dithered = gradient::<Dithered>(SIDE);
    assert!(worst_error(&gradient::<Format>(SIDE)) > 3.0);
    assert!(worst_error(&dithered) <= 1.0);
    for rows in [1, 3, 7] {
        assert_eq!(gradient::<Dithered>(rows), dithered);
        assert_eq!(gradient::<Dithered<Smooth>>(rows), dithered);
    }
}
