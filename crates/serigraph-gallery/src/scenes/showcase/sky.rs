//! What is drawn in 2D: the sky behind the island, and the title in front of it.

use embedded_graphics::geometry::{OriginDimensions, Point};
use embedded_graphics::primitives::Rectangle;
use serigraph::prelude::*;
use serigraph::{PixelFormat, Source};

use crate::art;
use crate::layout::{self, Layout};
use crate::motion::{oscillate, percent, unorm8};

const DUSK: &[(i32, Rgba)] = &[
    (0, Rgba::rgb(14, 14, 52)),
    (62, Rgba::rgb(48, 32, 108)),
    (120, Rgba::rgb(142, 58, 138)),
    (168, Rgba::rgb(244, 116, 116)),
    (204, Rgba::rgb(255, 180, 124)),
    (240, Rgba::rgb(255, 216, 156)),
];

const STARLIGHT: Rgb565 = Rgba::rgb(255, 244, 224).to_rgb565();
const TITLE_COLOR: Rgb565 = Rgba::rgb(52, 28, 92).to_rgb565();

pub fn draw(band: &mut Band<'_, '_>, time: Angle) {
    layout::gradient(band, DUSK);
    draw_stars(band, time);
    draw_moon(band);
}

/// Draws a star in every other row of the layout, fainter towards the horizon. Row 0 has none,
/// because the hash maps 0 to 0, which would put its star at the picture's edge.
fn draw_stars(band: &mut Band<'_, '_>, time: Angle) {
    let (layout, width, area) = (Layout::of(band), band.size().width, band.area());
    let (size, rows) = (Size::new_equal(layout.length(1).max(1) as u32), area.rows());
    let layout_rows = layout.row(rows.start) - 2..=layout.row(rows.end).min(110);
    for row in layout_rows.filter(|&row| row % 2 == 0 && row != 0) {
        let seed = (row as u32).wrapping_mul(0x9e37_79b9);
        let random = (seed ^ seed >> 13).wrapping_mul(0x85eb_ca6b);
        let corner = Point::new(
            (((random >> 16) * width) >> 16) as i32,
            layout.point(0, row).y,
        );
        let twinkle = oscillate(
            time * 6 + Angle::from_bits(random << 12),
            percent(25),
            Fx::ONE,
        );
        let alpha = unorm8(twinkle * (120 - row.max(20)) / 100);
        tint(band, Rectangle::new(corner, size), STARLIGHT, |_| alpha);
    }
}

/// Draws a crescent, as one soft-edged disc subtracted from another.
fn draw_moon(band: &mut Band<'_, '_>) {
    let layout = Layout::of(band);
    let (center, shadow, radius) = (
        layout.point(158, 22),
        layout.point(154, 20),
        layout.length(8).max(1),
    );
    let inside = |center: Point, point: Point| {
        let Point { x, y } = point - center;
        (128 + 128 * (radius * radius - x * x - y * y) / radius).clamp(0, 255)
    };
    let area = Rectangle::with_center(center, Size::new_equal(2 * radius as u32 + 3));
    tint(band, area, STARLIGHT, |point| {
        (inside(center, point) - inside(shadow, point)).max(0) as u8
    });
}

pub fn draw_title(band: &mut Band<'_, '_>) {
    let layout = Layout::of(band);
    let [width, height] = [128, 16].map(|length| layout.length(length).max(1));
    let area = Rectangle::new(
        layout.point(56, 202),
        Size::new(width as u32, height as u32),
    );
    let (sampler, half_step) = (
        art::title::TEXTURE.sampler().bilinear(),
        [width, height].map(|side| (1 << 23) / side),
    );
    tint(band, area, TITLE_COLOR, |point| {
        let Point { x, y } = point - area.top_left;
        let along =
            |pixel: i32, axis: usize| Fx::from_bits(((2 * pixel + 1) * half_step[axis]) >> 8);
        sampler.sample(Uv::new(along(x, 0), along(y, 1))).a()
    });
}

/// Blends `color` over the part of `area` that is in the band.
fn tint(band: &mut Band<'_, '_>, area: Rectangle, color: Rgb565, alpha: impl Fn(Point) -> u8) {
    let area = area.intersection(&band.area());
    for (y, row) in layout::rows(band).filter(|(y, _)| area.rows().contains(y)) {
        for (x, stored) in area
            .columns()
            .zip(row.iter_mut().skip(area.top_left.x as usize))
        {
            let source = Source::new(color, alpha(Point::new(x, y)));
            *stored = Rgb565::store(Blend::ALPHA.apply(source, Rgb565::load(*stored)));
        }
    }
}
