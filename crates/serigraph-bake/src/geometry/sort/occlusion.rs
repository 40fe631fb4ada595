//! Finds one order of faces that suits every view, if there is one.
//!
//! With back faces culled, one face can hide another only if it is in front of the other's plane
//! and the other is behind its own. That relation is a directed graph, which is sorted
//! topologically. Each edge has a weight, the share of views in which it matters, and a cycle is
//! broken where that costs least.

use std::f64::consts::PI;

use glam::DVec3;

use super::face::Face;

/// A face with no more than this weight on faces that are not yet placed may be placed.
const NEGLIGIBLE: f32 = 1e-4;
/// Free faces are taken from around one until about a cluster is full.
const PATCH: usize = 48;

/// How much of a set is drawn in the wrong order, in a mean view.
#[derive(Clone, Copy)]
pub(super) struct Error {
    pub faces: f64,
    pub area: f64,
}

impl Error {
    pub const ANY: Self = Self {
        faces: f64::INFINITY,
        area: f64::INFINITY,
    };
}

/// A face's measures.
struct Outline {
    corners: [DVec3; 3],
    centroid: DVec3,
    normal: DVec3,
    area: f64,
    radius: f64,
}

impl Outline {
    fn of(face: &Face) -> Self {
        let (corners, centroid) = (face.triangle.positions(), face.centroid());
        let distances = corners.map(|corner| corner.distance(centroid));
        Self {
            corners,
            centroid,
            normal: face.triangle.area_vector().normalize_or_zero(),
            area: face.area(),
            radius: distances.into_iter().fold(0.0, f64::max),
        }
    }

    /// The mean heights of `other`'s corners in front of this plane, and behind it.
    fn heights(&self, other: &Self, thickness: f64) -> [f64; 2] {
        let mut means = [0.0; 2];
        for corner in &other.corners {
            let height = self.normal.dot(*corner - self.centroid);
            if height.abs() > thickness {
                means[usize::from(height < 0.0)] += height.abs() / 3.0;
            }
        }
        means
    }

    /// Whether, seen along the normal, one of its edges has all of `other` outside it.
    fn excludes(&self, other: &Self) -> bool {
        let [a, b, c] = self.corners;
        [(a, b), (b, c), (c, a)].into_iter().any(|(from, to)| {
            let inwards = self.normal.cross(to - from);
            (other.corners.iter()).all(|&corner| inwards.dot(corner - from) <= 1e-3 * self.area)
        })
    }

    /// For each side of this face and each side of `later`, front first: the share of the smaller
    /// that this one hides, and that `later` hides, in a mean view. It is a rough form factor.
    fn occlusion(&self, later: &Self) -> [[[f32; 2]; 2]; 2] {
        let distance = self.centroid.distance(later.centroid);
        let reach = self.radius + later.radius;
        let of_later = self.heights(later, 1e-4 * reach);
        let of_self = later.heights(self, 1e-4 * reach);
        // The line between the centroids of two close layers says nothing of how they are seen.
        let is_stacked = distance < reach && !self.excludes(later) && !later.excludes(self);
        let cosine = |height: f64| match height > 0.0 {
            true if is_stacked => 1.0,
            true => (height / distance).min(1.0),
            false => 0.0,
        };
        let share = self.area.max(later.area) / (PI * distance * distance + self.area + later.area);
        let is_decal = is_stacked && (of_later == [0.0; 2] || of_self == [0.0; 2]);
        let is_parallel = self.normal.dot(later.normal) > 0.0;
        let weights = |own: usize, its: usize| match is_decal {
            true if (own == its) == is_parallel => [0.0, share as f32],
            true => [0.0; 2],
            false => [
                (share * cosine(of_later[1 - own]) * cosine(of_self[its])) as f32,
                (share * cosine(of_later[own]) * cosine(of_self[1 - its])) as f32,
            ],
        };
        [
            [weights(0, 0), weights(0, 1)],
            [weights(1, 0), weights(1, 1)],
        ]
    }
}

/// Every side of `faces` from first drawn to last, unless that errs by more than `allowed`.
///
/// Where there is a choice it keeps to one part, which saves draws, and then to one neighbourhood,
/// which makes good clusters.
pub(super) fn order(faces: &[Face], mut allowed: Error) -> Option<Vec<Face>> {
    let outlines = Vec::from_iter(faces.iter().map(Outline::of));
    // Side `2 × face` is a front, and the next is its back.
    let sides_of = |face: usize| 2 * face..=2 * face + usize::from(faces[face].is_two_sided);
    let count = 2 * faces.len();
    // Row `far` has the weight by which each side hides it.
    let mut hidden_by = vec![0f32; count * count];
    // The weight by which each side hides those that are not yet placed.
    let mut hides = vec![0f32; count];
    for later in 0..faces.len() {
        for earlier in 0..later {
            let weights = outlines[earlier].occlusion(&outlines[later]);
            for a in sides_of(earlier) {
                for b in sides_of(later) {
                    let [by_a, by_b] = weights[a % 2][b % 2];
                    (hidden_by[b * count + a], hidden_by[a * count + b]) = (by_a, by_b);
                    hides[a] += by_a;
                    hides[b] += by_b;
                }
            }
        }
    }

    let normal = |side: usize| outlines[side / 2].normal * [1.0, -1.0][side % 2];
    let mut waiting = Vec::from_iter((0..faces.len()).flat_map(sides_of));
    let mut ordered: Vec<Face> = Vec::with_capacity(waiting.len());
    let mut remoteness = vec![0.0; count];
    while !waiting.is_empty() {
        let part = ordered.last().map(|face| face.part);
        let (mut next, mut least) = (0, (f32::INFINITY, true, 0.0));
        for (at, &side) in waiting.iter().enumerate() {
            let is_other_part = part != Some(faces[side / 2].part);
            let cost = (hides[side].max(NEGLIGIBLE), is_other_part, remoteness[side]);
            if cost < least {
                (next, least) = (at, cost);
            }
        }
        let side = waiting.remove(next);
        let (outline, wrong) = (&outlines[side / 2], f64::from(hides[side]).max(0.0));
        allowed.faces -= wrong;
        allowed.area -= wrong.min(1.0) * outline.area;
        if allowed.faces < 0.0 || allowed.area < 0.0 {
            return None;
        }
        let starts_patch = ordered.len().is_multiple_of(PATCH);
        for &other in &waiting {
            hides[other] -= hidden_by[side * count + other];
            if starts_patch {
                let distance = outline.centroid.distance(outlines[other / 2].centroid);
                let bend = 1.0 - normal(side).dot(normal(other));
                remoteness[other] = (distance + outline.radius) * (1.0 + 2.0 * bend);
            }
        }
        ordered.push(faces[side / 2].side(side % 2 == 1));
    }
    Some(ordered)
}
