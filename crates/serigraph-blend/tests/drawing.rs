//! Blending with embedded-graphics.

use embedded_graphics::framebuffer::Framebuffer;
use embedded_graphics::image::GetPixel;
use embedded_graphics::pixelcolor::raw::LittleEndian;
use embedded_graphics::prelude::*;
use embedded_graphics::primitives::Rectangle;
use serigraph_blend::{Blend, BlendExt, Rgb565, Rgba};

type Strip<C> = Framebuffer<C, <C as PixelColor>::Raw, LittleEndian, 3, 1, 12>;

fn pixels<T: GetPixel>(strip: &T) -> [T::Color; 3] {
    [0, 1, 2].map(|x| strip.pixel(Point::new(x, 0)).unwrap())
}

#[test]
fn layers_blend_in_order_and_are_clipped() {
    let mut strip = Strip::<Rgba>::new();
    strip.clear(Rgba::BLACK).unwrap();
    let mut glass = strip.blended(Blend::ALPHA).opacity(128);
    assert_eq!(glass.bounding_box().size, Size::new(3, 1));
    glass
        .fill_solid(
            &Rectangle::new(Point::new(-5, -1), Size::new(7, 3)),
            Rgba::RED,
        )
        .unwrap();
    glass
        .fill_solid(
            &Rectangle::new(Point::new(1, 0), Size::new(7, 3)),
            Rgba::BLUE,
        )
        .unwrap();
    assert_eq!(
        pixels(&strip).map(|c| [c.r(), c.g(), c.b()]),
        [[128, 0, 0], [64, 0, 128], [0, 0, 128]]
    );
}

#[test]
fn a_pixel_drawn_twice_in_one_call_is_blended_twice() {
    let mut strip = Strip::<Rgb565>::new();
    let spark = Pixel(Point::new(1, 0), Rgb565::new(1, 2, 3));
    strip
        .blended(Blend::ADDITIVE)
        .draw_iter([spark, spark])
        .unwrap();
    assert_eq!(
        pixels(&strip),
        [Rgb565::BLACK, Rgb565::new(2, 4, 6), Rgb565::BLACK]
    );
}

#[test]
fn rgba_sprites_keep_their_alpha_on_rgb565() {
    let mut strip = Strip::<Rgb565>::new();
    let (area, sprite) = (
        strip.bounding_box(),
        [0, 128, 255].map(|alpha| Rgba::GREEN.with_alpha(alpha)),
    );
    strip
        .blended(Blend::ALPHA)
        .opacity(128)
        .rgba()
        .fill_contiguous(&area, sprite)
        .unwrap();
    assert_eq!(pixels(&strip).map(|c| c.g()), [0, 16, 32]);
}
