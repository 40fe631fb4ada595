//! The textures.

use glam::{Vec2, Vec3, vec2};
use image::{Rgba, RgbaImage};

use crate::noise::{clouds, random};
use crate::solid::{around, cos, rgb, sin};

/// Calls `texel` for the colour and alpha at the centre of each texel, with both axes from 0 to 1.
pub fn paint(width: u32, height: u32, texel: impl Fn(Vec2) -> (Vec3, f32)) -> RgbaImage {
    RgbaImage::from_fn(width, height, |x, y| {
        let (color, alpha) =
            texel((vec2(x as f32, y as f32) + 0.5) / vec2(width as f32, height as f32));
        Rgba(
            color
                .extend(alpha)
                .to_array()
                .map(|channel| (255.0 * channel).round() as u8),
        )
    })
}

/// Where a texel lies on a sphere, so that a pattern has no seam and no pinched poles.
fn on_sphere(at: Vec2) -> Vec3 {
    around(at.x, sin(at.y / 2.0), cos(at.y / 2.0))
}

/// A soft round spot.
pub fn glow() -> RgbaImage {
    paint(32, 32, |at| {
        let inside = (1.0 - (2.0 * at - 1.0).length_squared()).max(0.0);
        (Vec3::ONE, inside * inside * inside)
    })
}

/// Six petals with a hole in the middle, and clear corners.
pub fn flower() -> RgbaImage {
    paint(64, 64, |at| {
        let at = 2.0 * at - 1.0;
        let petals = cos(3.0 * libm::atan2f(at.y, at.x) / std::f32::consts::TAU).abs();
        let inside = (0.58 + 0.38 * petals.sqrt() - at.length()).min(at.length() - 0.18);
        (Vec3::ONE, 0.5 + 24.0 * inside)
    })
}

/// A feathered leaf with its stalk at the bottom. Alpha falls away from the ribs, so that a
/// higher cutoff leaves less of it.
pub fn frond() -> RgbaImage {
    paint(64, 128, |at| {
        let (across, along) = ((2.0 * at.x - 1.0).abs(), 1.0 - at.y);
        let width = 0.98 * sin((along - 0.08).max(0.0) / 1.84).max(0.0).sqrt();
        let rib = 0.5 + 0.5 * cos(9.0 * (along - 0.14 * across));
        let reach = across / width.max(0.01);
        let blade = (0.3 + 0.7 * rib - 0.45 * reach * reach).min(4.0 * (1.0 - reach));
        let stalk = (1.6 - 18.0 * across).min(30.0 * (0.98 - along));
        let color = rgb(0x1e_9c5c).lerp(rgb(0xa8_f070), 0.45 * rib + 0.45 * along);
        (color, blade.max(stalk))
    })
}

/// Noise on a sphere's map, evened out so that each value is as common as any other.
pub fn noise() -> RgbaImage {
    let value = |at| clouds(3.0 * on_sphere(at) + 40.0);
    let centers = (0..128 * 64).map(|index| vec2((index % 128) as f32, (index / 128) as f32) + 0.5);
    let mut sorted: Vec<_> = centers.map(|at| value(at / vec2(128.0, 64.0))).collect();
    sorted.sort_by(f32::total_cmp);
    paint(128, 64, |at| {
        let own = value(at);
        let share = sorted.partition_point(|&other| other < own) as f32 / sorted.len() as f32;
        // Noise of 0 would show even when the amount is 0.
        (Vec3::splat(share.max(1.0 / 255.0)), 1.0)
    })
}

pub fn planet() -> RgbaImage {
    paint(128, 64, |at| {
        let point = on_sphere(at);
        let height = clouds(1.9 * point + 11.0);
        let color = match height {
            _ if point.y.abs() + 0.3 * height > 1.06 => 0xf0_f6ff,
            ..0.42 => 0x1c_62c8,
            ..0.52 => 0x2c_92e4,
            ..0.55 => 0xf0_dc9c,
            ..0.65 => 0x5c_c468,
            _ => 0x2c_9458,
        };
        (rgb(color), 1.0)
    })
}

pub fn bricks() -> RgbaImage {
    paint(64, 64, |at| {
        let course = (8.0 * at.y).floor();
        let along = 4.0 * at.x + course / 2.0;
        let color = match along.fract() < 0.07 || (8.0 * at.y).fract() < 0.13 {
            true => rgb(0x70_5068),
            false => {
                rgb(0xc0_6460).lerp(rgb(0xe0_8c6c), random(along as u32 % 4 + 4 * course as u32))
            }
        };
        (color, 1.0)
    })
}

/// Diagonal stripes that tile.
pub fn stripes() -> RgbaImage {
    paint(16, 16, |at| {
        let share = (0.5 + 2.0 * sin(at.x + at.y)).clamp(0.0, 1.0);
        (rgb(0xff_9c28).lerp(rgb(0xff_f0a0), share), 1.0)
    })
}

/// Water with streaks that run down it.
pub fn foam() -> RgbaImage {
    paint(8, 32, |at| {
        let streak = (2.0 * at.y + random((8.0 * at.x) as u32)).fract();
        (
            rgb(0x50_c8f0).lerp(rgb(0xf0_ffff), streak * streak * streak),
            1.0,
        )
    })
}
