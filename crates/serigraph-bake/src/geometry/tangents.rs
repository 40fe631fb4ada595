//! Tangents from texture coordinates, packed into the spare byte of each normal as
//! `serigraph::Normal::with_tangent` packs them.

use std::collections::HashMap;

use glam::{DVec2, DVec3};

use super::vertex::PackedVertex;

const MIRRORED: u8 = 0x80;
/// Places along each side of the diamond that a tangent points at.
const SIDE: f64 = 32.0;

/// `corners` has three for each triangle. Equal corners share a tangent, unless the texture is
/// mirrored between them.
pub(super) fn add(corners: &mut [PackedVertex]) {
    let mut sums: HashMap<_, DVec3> = HashMap::new();
    let mut keys = Vec::with_capacity(corners.len());
    for triangle in corners.as_chunks::<3>().0 {
        let [a, b, c] = triangle.map(|corner| corner.point());
        let [p, q, r] = triangle.map(|corner| DVec2::from(corner.uv.map(f64::from)));
        // With v downwards, a texture that is not mirrored has a negative area.
        let area = (q - p).perp_dot(r - p);
        let tangent = ((b - a) * (r - p).y - (c - a) * (q - p).y) * area.signum();
        for &corner in triangle {
            let key = (corner, area > 0.0);
            *sums.entry(key).or_default() += tangent.normalize_or_zero();
            keys.push(key);
        }
    }
    for (corner, key) in corners.iter_mut().zip(keys) {
        let code = place(corner.normal, sums[&key]) | if key.1 { MIRRORED } else { 0 };
        corner.normal[3] = code as i8;
    }
}

/// Which of 128 places the tangent points at, seen along the axis that the normal is nearest to.
fn place([x, y, z, _]: [i8; 4], tangent: DVec3) -> u8 {
    let normal = DVec3::new(x.into(), y.into(), z.into());
    let (upright, size) = (normal.cross(tangent).cross(normal), normal.abs());
    let (a, b) = if size.z >= size.x && size.z >= size.y {
        (upright.x, upright.y)
    } else if size.y >= size.x {
        (upright.z, upright.x)
    } else {
        (upright.y, upright.z)
    };
    let steps = (SIDE * (1.0 - a / (a.abs() + b.abs()))).round() as u8;
    (if b < 0.0 { steps.wrapping_neg() } else { steps }) & !MIRRORED
}
