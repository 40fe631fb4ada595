//! The sphere and normal cone by which the renderer skips a cluster.
//!
//! Both are measured after rounding, from the integers that the renderer will see.

use glam::DVec3;

use crate::geometry::bounding_box;

/// Steps towards the smallest enclosing sphere; the radius ends within a few percent of it.
const STEPS: u32 = 48;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Bounds {
    /// In grid steps, as is the radius.
    pub center: [i16; 3],
    pub radius: u16,
    /// The middle of the face normals; 127 is one.
    pub axis: [i8; 3],
    /// The sine of the cone's half angle, in 255ths and rounded up; 255 never culls.
    pub spread: u8,
}

impl Bounds {
    /// `points` are in steps of the grid.
    pub fn of(points: &[DVec3], triangles: &[[u8; 3]]) -> Self {
        let center = enclosing_center(points).round();
        let radius = farthest(points, center).1.sqrt().ceil();

        let normal = |triangle: &[u8; 3]| {
            let [a, b, c] = triangle.map(|index| points[usize::from(index)]);
            (b - a).cross(c - a).try_normalize()
        };
        let normals: Vec<DVec3> = triangles.iter().filter_map(normal).collect();
        let axis = (enclosing_center(&normals).normalize_or(DVec3::Z) * 127.0).round();
        let cosine = normals
            .iter()
            .map(|normal| normal.dot(axis.normalize()))
            .fold(1.0, f64::min);

        let sine = if cosine > 0.0 {
            (1.0 - cosine * cosine).sqrt()
        } else {
            1.0
        };
        Self {
            center: center.to_array().map(|steps| steps as i16),
            radius: radius as u16,
            axis: axis.to_array().map(|component| component as i8),
            spread: (sine * 255.0).ceil() as u8,
        }
    }
}

/// Bădoiu and Clarkson's iteration: ever shorter steps towards the farthest point.
fn enclosing_center(points: &[DVec3]) -> DVec3 {
    let (mut center, _) = bounding_box(points.iter().copied());
    let mut best = (center, f64::INFINITY);
    for step in 0..STEPS {
        let (point, distance) = farthest(points, center);
        if distance < best.1 {
            best = (center, distance);
        }
        center += (point - center) / f64::from(step + 6);
    }
    best.0
}

/// The point farthest from `centre`, and the square of its distance.
fn farthest(points: &[DVec3], center: DVec3) -> (DVec3, f64) {
    let mut best = (center, 0.0);
    for &point in points {
        let distance = point.distance_squared(center);
        if distance > best.1 {
            best = (point, distance);
        }
    }
    best
}
