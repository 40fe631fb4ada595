//! Repeatable randomness.

use glam::{FloatExt, IVec3, Vec3};

/// From 0 to 1, and unrelated for different seeds.
pub fn random(seed: u32) -> f32 {
    let mut bits = seed.wrapping_add(1);
    for _ in 0..3 {
        bits = (bits ^ bits >> 15).wrapping_mul(0x9e37_79b1);
    }
    (bits >> 8) as f32 / (1 << 24) as f32
}

/// From −1 to 1, and the same wherever `point` recurs.
pub fn jitter(point: Vec3, salt: u32) -> f32 {
    2.0 * at_cell((point * 50.0).round().as_ivec3() + IVec3::X * 977 * salt as i32) - 1.0
}

/// Three octaves of smooth noise, from 0 to 1.
pub fn clouds(point: Vec3) -> f32 {
    (4.0 * smooth(point) + 2.0 * smooth(point * 2.1 + 7.0) + smooth(point * 4.3 + 19.0)) / 7.0
}

fn smooth(point: Vec3) -> f32 {
    let (cell, t) = (point.floor().as_ivec3(), point.fract_gl());
    let t = t * t * (3.0 - 2.0 * t);
    let corner = |x, y, z| at_cell(cell + IVec3::new(x, y, z));
    let edge = |y, z| corner(0, y, z).lerp(corner(1, y, z), t.x);
    let face = |z| edge(0, z).lerp(edge(1, z), t.y);
    face(0).lerp(face(1), t.z)
}

fn at_cell(cell: IVec3) -> f32 {
    random((cell.x + 1009 * cell.y + 1_000_003 * cell.z) as u32)
}
