//! Renders a scene, and finds pixels by their place in the world and by their colour.

use std::ops::Range;

use glam::{Mat4, Vec3};
use serigraph::Rgba;
use serigraph::prelude::Size;
use serigraph_gallery::{Framebuffer, Scene, find};

pub const SIDE: i32 = 240;
/// What each pixel starts as: pure magenta, which no scene draws.
pub const UNWRITTEN: u16 = 0xf81f;

pub type Color = [i32; 3];
pub type Pixel = (i32, i32);

/// The working memory starts as noise, since a scene may assume nothing about it.
pub fn render(scene: &Scene, frame: u32, size: Size, scratch_words: usize) -> Vec<u16> {
    let noise = 0x9e37_79b9_u32.wrapping_mul(scratch_words as u32);
    let mut pixels = vec![UNWRITTEN; (size.width * size.height) as usize];
    let (mut scratch, mut extra) = (vec![noise; scratch_words], vec![noise; scene.extra_words]);
    let mut presenter = Framebuffer::new(size, &mut pixels, &mut scratch).unwrap();
    scene
        .show(frame, &mut extra, &mut presenter)
        .expect(scene.name);
    pixels
}

/// The pixels of a rectangle.
pub fn area(columns: Range<i32>, rows: Range<i32>) -> impl Iterator<Item = Pixel> + Clone {
    rows.flat_map(move |y| columns.clone().map(move |x| (x, y)))
}

/// The left and right halves of a side-by-side scene, without its labels.
pub fn halves() -> [impl Iterator<Item = Pixel> + Clone; 2] {
    [area(0..120, 55..180), area(120..SIDE, 55..180)]
}

pub fn distance(a: Pixel, b: Pixel) -> f32 {
    ((a.0 - b.0) as f32).hypot((a.1 - b.1) as f32)
}

/// A colour's name, whatever its shading.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hue {
    Backdrop,
    Red,
    Yellow,
    Green,
    Cyan,
    Blue,
    White,
    Other,
}

/// One frame of a scene, 240 pixels square.
pub struct Picture {
    pixels: Vec<u16>,
    world_to_clip: Mat4,
}

impl Picture {
    pub fn of(name: &str, frame: u32) -> Self {
        let scene = find(name).unwrap();
        let view = scene.view_at(frame);
        let float = |v: serigraph::Vec3| Vec3::from([v.x, v.y, v.z].map(|c| c.to_num::<f32>()));
        let turns = view.field_of_view.to_bits() as f32 / 2f32.powi(32);
        Self {
            pixels: render(scene, frame, Size::new_equal(SIDE as u32), 100_000),
            world_to_clip: Mat4::perspective_rh(turns * std::f32::consts::TAU, 1.0, 1.0, 100.0)
                * Mat4::look_at_rh(float(view.eye), float(view.target), Vec3::Y),
        }
    }

    /// The pixel that shows a point of the world.
    pub fn project(&self, x: f32, y: f32, z: f32) -> Pixel {
        let point = self.world_to_clip.project_point3(Vec3::new(x, y, z));
        let along = |ndc: f32| ((ndc + 1.0) * SIDE as f32 / 2.0).floor() as i32;
        (along(point.x), along(-point.y))
    }

    #[track_caller]
    pub fn color(&self, (x, y): Pixel) -> Color {
        assert!(
            (0..SIDE).contains(&x) && (0..SIDE).contains(&y),
            "({x}, {y}) is out of view"
        );
        let color = Rgba::from_rgb565_bits(self.pixels[(y * SIDE + x) as usize]);
        [color.r(), color.g(), color.b()].map(i32::from)
    }

    /// The backdrop repeats every two columns, and no object reaches the first two.
    pub fn backdrop(&self, (x, y): Pixel) -> Color {
        self.color((x % 2, y))
    }

    pub fn hue(&self, pixel: Pixel) -> Hue {
        match self.color(pixel) {
            color if color == self.backdrop(pixel) => Hue::Backdrop,
            [r, g, b] if r.min(g).min(b) > 150 && r.max(g).max(b) - r.min(g).min(b) < 40 => {
                Hue::White
            }
            [r, g, b] if r > b + 60 && g > b + 60 && r + 20 > g && 10 * g > 6 * r => Hue::Yellow,
            [r, g, b] if g > r + 40 && g > 150 && (b - g).abs() < 30 => Hue::Cyan,
            [r, g, b] if r > g + 40 && r > b + 20 => Hue::Red,
            [r, g, b] if g > r && g > b => Hue::Green,
            [r, g, b] if b > r + 40 && b > g && b > 120 => Hue::Blue,
            _ => Hue::Other,
        }
    }

    pub fn count_hue(&self, pixels: impl Iterator<Item = Pixel>, hue: Hue) -> usize {
        pixels.filter(|&pixel| self.hue(pixel) == hue).count()
    }

    pub fn count(
        &self,
        pixels: impl Iterator<Item = Pixel>,
        is_wanted: impl Fn(Color) -> bool,
    ) -> usize {
        pixels.filter(|&pixel| is_wanted(self.color(pixel))).count()
    }

    /// Allows one and a half steps of a 5-bit channel: source, destination and result are each rounded.
    #[track_caller]
    pub fn assert_color(&self, pixel: Pixel, expected: Color) {
        let found = self.color(pixel);
        let is_near = (0..3).all(|channel| (found[channel] - expected[channel]).abs() <= 12);
        assert!(is_near, "{pixel:?} is {found:?}, not {expected:?}");
    }
}
