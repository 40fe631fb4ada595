//! Splits polygons, concave ones included, into triangles.

use glam::DVec3;

use crate::error::{Error, Result};
use crate::limits;
use crate::scene::{Smoothing, Surface, Triangle, Vertex};

/// Refuses a polygon that would take too long to split.
pub(super) fn check_corners(count: usize) -> Result<()> {
    Error::check_limit(count, limits::POLYGON_CORNERS, "corners in one face")
}

pub(super) fn add_polygon(surface: &mut Surface, corners: &[Vertex], smoothing: Smoothing) {
    let positions = Vec::from_iter(corners.iter().map(|corner| corner.position));
    let triangle = |picks: [usize; 3]| Triangle {
        corners: picks.map(|i| corners[i]),
        smoothing,
    };
    surface
        .triangles
        .extend(triangulate(&positions).into_iter().map(triangle));
}

/// Indices into `corners`, wound as the polygon is.
fn triangulate(corners: &[DVec3]) -> Vec<[usize; 3]> {
    let count = corners.len();
    let fan = || (2..count).map(|i| [0, i - 1, i]).collect();
    if count <= 3 || !corners.iter().all(|corner| corner.is_finite()) {
        return fan();
    }
    let local = |i: usize| corners[i % count] - corners[0];
    let area: DVec3 = (0..count).map(|i| local(i).cross(local(i + 1))).sum();
    let turn = |[a, b, c]: [usize; 3]| (local(b) - local(a)).cross(local(c) - local(a)).dot(area);
    // The fan is what other programs draw for a convex polygon that is not quite flat.
    let convex = (0..count).all(|i| turn([i, i + 1, i + 2]) > 0.0);
    let Some(normal) = area.try_normalize().filter(|_| !convex) else {
        return fan();
    };

    let (right, up) = normal.any_orthonormal_pair();
    let flat = (0..count).map(|i| [local(i).dot(right), local(i).dot(up)]);
    let mut indices: Vec<usize> = Vec::new();
    earcut::Earcut::new().earcut(flat, &[], &mut indices);
    let wound = |&[a, b, c]: &[usize; 3]| {
        if turn([a, b, c]) < 0.0 {
            [a, c, b]
        } else {
            [a, b, c]
        }
    };
    indices.as_chunks().0.iter().map(wound).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_concave_polygon_keeps_its_area_and_winding_from_any_first_corner() {
        let outline = [[0, 0], [3, 0], [3, 1], [1, 1], [1, 3], [0, 3]];
        for (first, facing) in (0..6).flat_map(|first| [(first, 1.0), (first, -1.0)]) {
            let mut corners = outline.map(|[y, z]| DVec3::new(7.0, y as f64 * facing, z as f64));
            corners.rotate_left(first);
            let areas = triangulate(&corners).into_iter().map(|triangle| {
                let [a, b, c] = triangle.map(|i| corners[i]);
                (b - a).cross(c - a).x * facing / 2.0
            });
            assert!(areas.clone().all(|area| area >= 0.0));
            assert_eq!(areas.sum::<f64>(), 5.0);
        }
    }
}
