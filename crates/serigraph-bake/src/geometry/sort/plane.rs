//! Chooses the plane that divides a set of faces.

use glam::DVec3;

use super::face::Face;
use crate::geometry::bounding_sphere;

/// A plane is judged on an even sample of at most this many faces.
const SAMPLE: usize = 2048;
/// Besides the axes, the normals of this many of the largest faces are tried.
const FACE_NORMALS: usize = 5;
/// What a face that crosses the plane costs, where one more on the fuller side costs 1.
const CROSSING_COST: usize = 4;
/// In the plane of a face with this share of the area, a crossing costs at most 1. Faces that pass
/// through each other can be put in order by no other plane.
const LARGE_FACE: f64 = 1.0 / 16.0;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Plane {
    /// Of unit length, or zero.
    pub normal: DVec3,
    /// A point of the plane that is near its faces.
    pub point: DVec3,
    /// Heights below this are rounding error.
    pub(super) thickness: f64,
}

impl Plane {
    /// The side behind it is always drawn first.
    pub(super) const NONE: Self = Self {
        normal: DVec3::ZERO,
        point: DVec3::ZERO,
        thickness: 0.0,
    };

    /// One that divides `faces` evenly and crosses few of them, if any has some on each side.
    pub(super) fn dividing(faces: &[Face]) -> Option<Self> {
        let mut sample = Vec::from_iter(faces.iter().step_by(faces.len().div_ceil(SAMPLE).max(1)));
        let points = sample.iter().flat_map(|face| face.triangle.positions());
        let (center, radius) = bounding_sphere(points);
        let thickness = 1e-5 * radius;
        // Positive numbers sort as their bits do.
        sample.sort_by_cached_key(|face| !face.area().to_bits());
        let largest = sample.iter().take(FACE_NORMALS);
        let large_area = LARGE_FACE * sample.iter().map(|face| face.area()).sum::<f64>();
        let normal = |face: &&Face| face.triangle.area_vector().normalize_or_zero();
        let at = |normal: DVec3, offset: f64| Self {
            normal,
            point: center + normal * (offset - normal.dot(center)),
            thickness,
        };
        let normals = DVec3::AXES.into_iter().chain(largest.clone().map(normal));
        let free = normals.filter_map(|normal| {
            let (cost, offset) = best_offset(&sample, normal, thickness)?;
            Some((cost, at(normal, offset)))
        });
        let of_faces = largest
            .filter(|face| face.area() >= large_area)
            .filter_map(|face| {
                let plane = at(normal(face), normal(face).dot(face.centroid()));
                Some((plane.fuller_side(&sample)?, plane))
            });
        Some(free.chain(of_faces).min_by_key(|candidate| candidate.0)?.1)
    }

    /// How many faces reach the side that more of them reach, if some reach each.
    fn fuller_side(&self, faces: &[&Face]) -> Option<usize> {
        let reaching = |sign: f64| {
            let reaches = |point| sign * self.height(point) > 0.0;
            let own = faces
                .iter()
                .filter(|face| face.triangle.positions().into_iter().any(reaches));
            own.count()
        };
        let (behind, in_front) = (reaching(-1.0), reaching(1.0));
        (behind.min(in_front) > 0).then_some(behind.max(in_front))
    }

    /// Positive in front, and exactly 0 within the plane's thickness.
    pub(super) fn height(&self, point: DVec3) -> f64 {
        let height = self.normal.dot(point - self.point);
        if height.abs() > self.thickness {
            height
        } else {
            0.0
        }
    }
}

/// The cost and offset of the best plane with this normal. Faces in the plane count as behind it.
fn best_offset(faces: &[&Face], normal: DVec3, thickness: f64) -> Option<(usize, f64)> {
    let (mut lows, mut highs) = (Vec::new(), Vec::new());
    for face in faces {
        let [a, b, c] = face.triangle.positions().map(|point| normal.dot(point));
        let high = a.max(b).max(c);
        lows.push(a.min(b).min(c).min(high - 2.0 * thickness));
        highs.push(high);
    }
    lows.sort_unstable_by(f64::total_cmp);
    highs.sort_unstable_by(f64::total_cmp);

    let (mut behind, mut begun) = (0, 0);
    let mut best: Option<(usize, f64)> = None;
    for &offset in &highs {
        behind += highs[behind..].partition_point(|&high| high <= offset + thickness);
        begun += lows[begun..].partition_point(|&low| low < offset - thickness);
        let (in_front, crossing) = (faces.len() - begun, begun.saturating_sub(behind));
        let cost = behind.max(in_front) + CROSSING_COST * crossing;
        if behind < faces.len() && best.is_none_or(|best| cost < best.0) {
            // The middle of a gap also clears the faces that were not sampled.
            let next = lows.get(begun).filter(|_| crossing == 0);
            best = Some((cost, offset.midpoint(*next.unwrap_or(&offset))));
        }
    }
    best
}
