//! Lays out the window: the panel enlarged by a whole number, with lines of text below.

use std::convert::Infallible;

use embedded_graphics::mono_font::{MonoFont, MonoTextStyle, iso_8859_1::FONT_6X13};
use embedded_graphics::pixelcolor::Rgb888;
use embedded_graphics::prelude::*;
use embedded_graphics::primitives::Rectangle;
use embedded_graphics::text::{Baseline, Text};
use image::RgbImage;

use super::viewer::KEYS;
use crate::options::Panel;

const FONT: &MonoFont<'_> = &FONT_6X13;
const MARGIN: u32 = 6;
const TEXT_LINES: u32 = 3;
const FOOTER: u32 = TEXT_LINES * FONT.character_size.height + 2 * MARGIN;
/// At first the panel is enlarged until its longer side is at most this many pixels.
const INITIAL_SIDE: u32 = 720;
const BACKGROUND: Rgb888 = Rgb888::new(24, 24, 24);

pub fn initial_size(panel: Size) -> Size {
    let scale = (INITIAL_SIDE / panel.width.max(panel.height)).max(1);
    let enlarged = (panel * scale).component_min(Size::new(1920, 1080));
    Size::new(enlarged.width.max(492), enlarged.height + FOOTER)
}

/// A window's pixels, as 0RGB.
pub struct Canvas<'a> {
    pub size: Size,
    pub pixels: &'a mut [u32],
}

impl Canvas<'_> {
    /// An error message replaces the list of keys.
    pub fn compose(
        &mut self,
        picture: &RgbImage,
        panel: Panel,
        status: &str,
        problem: Option<&str>,
    ) {
        self.pixels.fill(BACKGROUND.into_storage());
        let available = self.size.saturating_sub(Size::new(0, FOOTER));
        self.enlarge(picture, panel, available);

        let columns =
            (self.size.width.saturating_sub(2 * MARGIN) / FONT.character_size.width).max(1);
        let (details, color) = match problem {
            Some(problem) => {
                // The cause comes last, and matters more than the start of the path.
                let letters = Vec::from_iter(problem.chars());
                let end = &letters[letters.len().saturating_sub(2 * columns as usize)..];
                (
                    end.chunks(columns as usize)
                        .map(String::from_iter)
                        .collect(),
                    Rgb888::new(255, 110, 100),
                )
            }
            None => (KEYS.map(String::from).to_vec(), Rgb888::new(150, 150, 150)),
        };
        let lines = [(status, Rgb888::WHITE)]
            .into_iter()
            .chain(details.iter().map(|line| (&line[..], color)));
        for (index, (line, color)) in (0..).zip(lines) {
            let at = Point::zero()
                + Size::new(
                    MARGIN,
                    available.height + MARGIN + index * FONT.character_size.height,
                );
            let Ok(_) =
                Text::with_baseline(line, at, MonoTextStyle::new(FONT, color), Baseline::Top)
                    .draw(self);
        }
    }

    fn enlarge(&mut self, picture: &RgbImage, panel: Panel, available: Size) {
        let scale = (available.width / panel.size.width)
            .min(available.height / panel.size.height)
            .max(1);
        let corner = Point::zero() + available.saturating_sub(panel.size * scale) / 2;
        let mut area = self.clipped(&Rectangle::new(Point::zero(), available));
        for (x, y, &image::Rgb([r, g, b])) in picture.enumerate_pixels() {
            let from_center = |at: u32, side: u32| (2 * at + 1).abs_diff(side).pow(2);
            let Size { width, height } = panel.size;
            if !panel.round || from_center(x, width) + from_center(y, height) <= width.pow(2) {
                let square =
                    Rectangle::new(corner + Size::new(x, y) * scale, Size::new_equal(scale));
                let Ok(()) = area.fill_solid(&square, Rgb888::new(r, g, b));
            }
        }
    }
}

impl OriginDimensions for Canvas<'_> {
    fn size(&self) -> Size {
        self.size
    }
}

impl DrawTarget for Canvas<'_> {
    type Color = Rgb888;
    type Error = Infallible;

    fn draw_iter<I: IntoIterator<Item = Pixel<Rgb888>>>(
        &mut self,
        pixels: I,
    ) -> Result<(), Infallible> {
        let area = self.bounding_box();
        for Pixel(at, color) in pixels.into_iter().filter(|pixel| area.contains(pixel.0)) {
            self.pixels[at.y as usize * self.size.width as usize + at.x as usize] =
                color.into_storage();
        }
        Ok(())
    }
}
