//! 2D drawing under and over a scene.
//!
//! Layouts are for a round panel 240 pixels across. On any other, that square is scaled to fit
//! and centred, as the camera's picture is.

use core::fmt::{self, Write};
use core::ops::Range;

use embedded_graphics::mono_font::{MonoFont, MonoTextStyle, ascii};
use embedded_graphics::prelude::*;
use embedded_graphics::primitives::Rectangle;
use embedded_graphics::text::{Baseline, Text};
use serigraph::prelude::*;
use serigraph::{PixelFormat, Source};

const DESIGN_SIDE: i32 = 240;

/// A target that the 2D drawing supports.
pub trait Rgb565Target: Target<Pixel = Rgb565, Color = Rgb565, Storage = u16> {}

impl<T: Target<Pixel = Rgb565, Color = Rgb565, Storage = u16>> Rgb565Target for T {}

/// Maps the 240-pixel square of a layout to one frame's pixels.
#[derive(Clone, Copy)]
pub struct Layout {
    corner: Point,
    side: i32,
}

impl Layout {
    pub fn new(size: Size) -> Self {
        let side = size.width.min(size.height);
        Self {
            corner: Point::zero() + (size - Size::new_equal(side)) / 2,
            side: side as i32,
        }
    }

    pub fn of(band: &Band<'_, '_, impl Rgb565Target>) -> Self {
        Self::new(band.size())
    }

    /// A length of the layout, in pixels.
    pub fn length(self, length: i32) -> i32 {
        length * self.side / DESIGN_SIDE
    }

    /// A point of the layout, in pixels.
    pub fn point(self, x: i32, y: i32) -> Point {
        self.corner + Point::new(self.length(x), self.length(y))
    }

    /// The layout's row at a row of pixels.
    pub fn row(self, y: i32) -> i32 {
        (y - self.corner.y) * DESIGN_SIDE / self.side
    }

    /// The largest font that fits the layout, and the whole number to magnify it by.
    fn font(self) -> (&'static MonoFont<'static>, u32) {
        match self.side {
            ..200 => (&ascii::FONT_4X6, 1),
            200..DESIGN_SIDE => (&ascii::FONT_5X8, 1),
            side => (&ascii::FONT_6X10, (side / DESIGN_SIDE) as u32),
        }
    }
}

/// Each row of a band, with its number.
pub fn rows<'b>(
    band: &'b mut Band<'_, '_, impl Rgb565Target>,
) -> impl Iterator<Item = (i32, &'b mut [u16])> {
    let (Range { start, .. }, width) = (band.rows(), band.size().width as usize);
    (start as i32..).zip(band.pixels_mut().chunks_exact_mut(width))
}

/// Fills a band from colours at rising rows of the layout, dithered to hide banding.
pub fn gradient(band: &mut Band<'_, '_, impl Rgb565Target>, stops: &[(i32, Rgba)]) {
    let layout = Layout::of(band);
    for (y, row) in rows(band) {
        let color = color_at(stops, layout.row(y));
        let thresholds = if y % 2 == 0 { [1, 5] } else { [7, 3] };
        let pair = thresholds.map(|threshold: u8| {
            let steps = |channel: u8, bits: u8| {
                channel.saturating_add(threshold >> (bits - 5)) >> (8 - bits)
            };
            Rgb565::store(Rgb565::new(
                steps(color.r(), 5),
                steps(color.g(), 6),
                steps(color.b(), 5),
            ))
        });
        let (pairs, odd) = row.as_chunks_mut();
        pairs.fill(pair);
        odd.fill(pair[0]);
    }
}

fn color_at(stops: &[(i32, Rgba)], row: i32) -> Rgba {
    let mut color = stops.first().map_or(Rgba::BLACK, |stop| stop.1);
    for &[(top, upper), (bottom, lower)] in stops.array_windows() {
        if row > top {
            let share = (255 * (row - top) / (bottom - top)).min(255) as u8;
            color = Blend::ALPHA.apply(Source::new(lower, share), upper);
        }
    }
    color
}

/// A line of text, centred on a point of the layout.
pub struct Label {
    center: (i16, i16),
    text: heapless::String<31, u8>,
}

impl Label {
    const TEXT_COLOR: Rgb565 = Rgba::rgb(236, 240, 255).to_rgb565();
    const BACKGROUND: Rgb565 = Rgba::rgb(12, 14, 32).to_rgb565();

    /// A label holds up to 31 characters.
    pub fn new(x: i16, y: i16, text: impl fmt::Display) -> Self {
        let mut label = Self {
            center: (x, y),
            text: heapless::String::new(),
        };
        let written = write!(label.text, "{text}");
        debug_assert!(written.is_ok());
        label
    }

    /// A label at the top, where a round panel has room for 22 characters.
    pub fn header(text: impl fmt::Display) -> Self {
        Self::new(120, 27, text)
    }

    /// A label at the bottom, with the same room.
    pub fn footer(text: impl fmt::Display) -> Self {
        Self::new(120, 213, text)
    }

    pub fn draw(&self, band: &mut Band<'_, '_, impl Rgb565Target>) {
        let layout = Layout::of(band);
        let ((font, scale), (x, y), margin) = (layout.font(), self.center, Size::new(6, 2));
        let size = font
            .character_size
            .component_mul(Size::new(self.text.len() as u32, 1));
        let bounds =
            Rectangle::with_center(layout.point(x.into(), y.into()), (size + margin) * scale);
        // Below half size, even the smallest font would cover the picture.
        if layout.side < DESIGN_SIDE / 2 || bounds.intersection(&band.area()).is_zero_sized() {
            return;
        }
        let Ok(()) = band.fill_solid(&bounds, Self::BACKGROUND);

        let style = MonoTextStyle::new(font, Self::TEXT_COLOR);
        let text =
            Text::with_baseline(&self.text, Point::zero() + margin / 2, style, Baseline::Top);
        let Ok(_) = text.draw(&mut Magnified {
            band,
            corner: bounds.top_left,
            scale,
        });
    }
}

/// Draws each pixel as a square.
struct Magnified<'d, 'b, 'a, T: Rgb565Target> {
    band: &'d mut Band<'b, 'a, T>,
    corner: Point,
    scale: u32,
}

impl<T: Rgb565Target> OriginDimensions for Magnified<'_, '_, '_, T> {
    fn size(&self) -> Size {
        self.band.size()
    }
}

impl<T: Rgb565Target> DrawTarget for Magnified<'_, '_, '_, T> {
    type Color = Rgb565;
    type Error = core::convert::Infallible;

    fn draw_iter<I: IntoIterator<Item = Pixel<Rgb565>>>(
        &mut self,
        pixels: I,
    ) -> Result<(), Self::Error> {
        pixels.into_iter().try_for_each(|Pixel(at, color)| {
            let square = Rectangle::new(
                self.corner + at * self.scale as i32,
                Size::new_equal(self.scale),
            );
            self.band
                .draw_iter(square.points().map(|point| Pixel(point, color)))
        })
    }
}
