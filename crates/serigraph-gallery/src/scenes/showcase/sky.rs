//! What is drawn in 2D: the sky behind the island, and the title before it.

use embedded_graphics::geometry::{OriginDimensions, Point};
use embedded_graphics::primitives::Rectangle;
use serigraph::prelude::*;
use serigraph::{PixelFormat, Source};

use crate::art;
use crate::motion::{byte, percent, swing};
use crate::page::{self, Page};

const DUSK: &[(i32, Rgba)] = &[
    (0, Rgba::rgb(14, 14, 52)),
    (62, Rgba::rgb(48, 32, 108)),
    (120, Rgba::rgb(142, 58, 138)),
    (168, Rgba::rgb(244, 116, 116)),
    (204, Rgba::rgb(255, 180, 124)),
    (240, Rgba::rgb(255, 216, 156)),
];

const STARLIGHT: Rgb565 = Rgba::rgb(255, 244, 224).to_rgb565();
const INK: Rgb565 = Rgba::rgb(52, 28, 92).to_rgb565();

pub fn draw(band: &mut Band<'_, '_>, time: Angle) {
    page::gradient(band, DUSK);
    draw_stars(band, time);
    draw_moon(band);
}

/// One to every other row of the layout, fainter towards the horizon.
fn draw_stars(band: &mut Band<'_, '_>, time: Angle) {
    let (page, width, area) = (Page::of(band), band.size().width, band.area());
    let (size, rows) = (Size::new_equal(page.length(1).max(1) as u32), area.rows());
    for row in (page.row(rows.start) - 2..=page.row(rows.end).min(110)).filter(|row| row % 2 == 0) {
        let seed = (row as u32).wrapping_mul(0x9e37_79b9);
        let random = (seed ^ seed >> 13).wrapping_mul(0x85eb_ca6b);
        let corner = Point::new(
            (((random >> 16) * width) >> 16) as i32,
            page.point(0, row).y,
        );
        let twinkle = swing(
            time * 6 + Angle::from_bits(random << 12),
            percent(25),
            Fx::ONE,
        );
        let alpha = byte(twinkle * (120 - row.max(20)) / 100);
        tint(band, Rectangle::new(corner, size), STARLIGHT, |_| alpha);
    }
}

/// A disc less a disc, with soft edges.
fn draw_moon(band: &mut Band<'_, '_>) {
    let page = Page::of(band);
    let (center, bite, radius) = (
        page.point(158, 22),
        page.point(154, 20),
        page.length(8).max(1),
    );
    let inside = |center: Point, point: Point| {
        let Point { x, y } = point - center;
        (128 + 128 * (radius * radius - x * x - y * y) / radius).clamp(0, 255)
    };
    let area = Rectangle::with_center(center, Size::new_equal(2 * radius as u32 + 3));
    tint(band, area, STARLIGHT, |point| {
        (inside(center, point) - inside(bite, point)).max(0) as u8
    });
}

pub fn draw_title(band: &mut Band<'_, '_>) {
    let page = Page::of(band);
    let [width, height] = [128, 16].map(|length| page.length(length).max(1));
    let area = Rectangle::new(page.point(56, 202), Size::new(width as u32, height as u32));
    let (sampler, half_step) = (
        art::title::TEXTURE.sampler().bilinear(),
        [width, height].map(|side| (1 << 23) / side),
    );
    tint(band, area, INK, |point| {
        let Point { x, y } = point - area.top_left;
        let along =
            |pixel: i32, axis: usize| Fx::from_bits(((2 * pixel + 1) * half_step[axis]) >> 8);
        sampler.sample(Uv::new(along(x, 0), along(y, 1))).a()
    });
}

/// Blends `color` over the part of `area` that is in the band.
fn tint(band: &mut Band<'_, '_>, area: Rectangle, color: Rgb565, alpha: impl Fn(Point) -> u8) {
    let area = area.intersection(&band.area());
    for (y, row) in page::rows(band).filter(|(y, _)| area.rows().contains(y)) {
        for (x, stored) in area
            .columns()
            .zip(row.iter_mut().skip(area.top_left.x as usize))
        {
            let source = Source::new(color, alpha(Point::new(x, y)));
            *stored = Rgb565::store(Blend::ALPHA.apply(source, Rgb565::load(*stored)));
        }
    }
}
