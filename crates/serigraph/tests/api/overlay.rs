//! embedded-graphics drawing into bands, and bands onto a display.

use embedded_graphics::mock_display::MockDisplay;
use embedded_graphics::mono_font::MonoTextStyle;
use embedded_graphics::mono_font::ascii::FONT_6X10;
use embedded_graphics::pixelcolor::BinaryColor;
use embedded_graphics::prelude::*;
use embedded_graphics::primitives::{Circle, PrimitiveStyle, Rectangle};
use embedded_graphics::text::Text;
use serigraph::prelude::*;
use serigraph::{PreparedFrame, Transform};

use crate::support::Screen;
use crate::support::picture::{Banding, Picture};
use crate::support::shapes::Shape;

const SIZE: Size = Size::new(40, 30);
const CIRCLE: Circle = Circle::new(Point::new(12, 9), 25);

/// Where the frame's one object lands.
const SQUARE: Rectangle = Rectangle::new(Point::new(10, 5), Size::new(20, 20));

/// Hands `test` a black frame with a blue square that is drawn where the stencil is 0.
fn with_square(test: impl FnOnce(&PreparedFrame<'_, Screen>)) {
    const BLUE: Pass<Screen> =
        Pass::new(&Unlit::new(Rgba::BLUE)).stencil(Stencil::DEFAULT.compare(Compare::Equal));
    let square = Shape::square();
    let mesh = square.mesh();
    let mut slots = [DrawSlot::EMPTY];
    let mut frame = Frame::new(
        SIZE,
        &Camera::orthographic(fx(3.0), fx(-1.0), fx(1.0)),
        &mut slots,
    )
    .unwrap();
    frame.submit(&mesh, &BLUE, Transform::IDENTITY).unwrap();
    test(&frame.prepare());
}

/// Checks what `paint` makes of each band, at several heights, against plain 2D drawing.
fn assert_paints(
    paint: impl Fn(&mut Band<'_, '_, Screen>),
    expected: impl FnOnce(&mut MockDisplay<Rgb565>),
) {
    let mut display = MockDisplay::new();
    display.set_allow_overdraw(true);
    display.set_allow_out_of_bounds_drawing(true);
    display.clear(Rgb565::BLACK).unwrap();
    expected(&mut display);
    with_square(|frame| {
        for rows in [1, 7, 30] {
            for (x, y, pixel) in Picture::draw_with(
                frame,
                &Banding {
                    rows,
                    ..Banding::USUAL
                },
                &paint,
            )
            .iter()
            {
                let expected = display.get_pixel(Point::new(x as i32, y as i32));
                assert_eq!(
                    Some(pixel.color.to_rgb565()),
                    expected,
                    "at ({x}, {y}) in bands of {rows}"
                );
            }
        }
    });
}

/// Shapes and text that cross band edges and every side of the frame.
fn decorate(target: &mut impl DrawTarget<Color = Rgb565, Error = core::convert::Infallible>) {
    let Ok(()) = target.fill_solid(
        &Rectangle::new(Point::new(-5, -5), Size::new(20, 17)),
        Rgb565::GREEN,
    );
    let Ok(()) = Circle::new(Point::new(20, 9), 25)
        .into_styled(PrimitiveStyle::with_stroke(Rgb565::RED, 3))
        .draw(target);
    let Ok(_) = Text::new(
        "Serigraph",
        Point::new(-3, 16),
        MonoTextStyle::new(&FONT_6X10, Rgb565::WHITE),
    )
    .draw(target);
}

#[test]
fn shapes_and_text_go_over_the_picture() {
    assert_paints(
        |band| {
            band.draw_objects().unwrap();
            decorate(band);
        },
        |display| {
            display.fill_solid(&SQUARE, Rgb565::BLUE).unwrap();
            decorate(display);
        },
    );
}

#[test]
fn a_backdrop_goes_under_the_picture() {
    assert_paints(
        |band| {
            decorate(band);
            band.draw_objects().unwrap();
        },
        |display| {
            decorate(display);
            display.fill_solid(&SQUARE, Rgb565::BLUE).unwrap();
        },
    );
}

#[test]
fn a_shape_in_the_stencil_masks_the_picture() {
    assert_paints(
        |band| {
            let mut stencil = band.stencil().unwrap();
            CIRCLE
                .into_styled(PrimitiveStyle::with_fill(BinaryColor::On))
                .draw(&mut stencil.writer(Stencil::reference(1).pass(StencilOp::Replace)))
                .unwrap();
            band.draw_objects().unwrap();
        },
        |display| {
            let outside = SQUARE.points().filter(|&point| !CIRCLE.contains(point));
            display
                .draw_iter(outside.map(|point| Pixel(point, Rgb565::BLUE)))
                .unwrap();
        },
    );
}

/// The mock display fails on a pixel that is sent twice.
#[test]
fn render_sends_each_pixel_once() {
    with_square(|frame| {
        let (mut color, mut depth, mut stencil) =
            ([0; 40 * 7], [Depth16::FAR; 40 * 7], [0; 40 * 7]);
        let mut display = MockDisplay::new();
        let mut painter = frame.painter(Scratch::new().depth(&mut depth).stencil(&mut stencil));
        painter.render(&mut color, &mut display).unwrap();

        let whole = Rectangle::new(Point::zero(), SIZE);
        assert_eq!(display.affected_area(), whole);
        for point in whole.points() {
            let expected = if SQUARE.contains(point) {
                Rgb565::BLUE
            } else {
                Rgb565::BLACK
            };
            assert_eq!(display.get_pixel(point), Some(expected), "at {point:?}");
        }
    });
}
