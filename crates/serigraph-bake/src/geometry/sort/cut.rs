//! Cuts faces along planes, without leaving a corner of one on the edge of another.
//!
//! Such a T-junction would show as pinholes. So a cut is recorded as a point on an edge, and every
//! face with that edge is divided there.

use std::collections::HashMap;

use glam::DVec3;

use super::face::Face;
use super::plane::Plane;
use crate::geometry::position_key;

pub(super) struct Cuts {
    /// The point at which each edge is divided. Its halves may be divided again.
    points: HashMap<[[u64; 3]; 2], DVec3>,
    /// The most points. Each adds about two triangles.
    budget: usize,
}

impl Cuts {
    pub fn new(budget: usize) -> Self {
        Self {
            points: HashMap::new(),
            budget,
        }
    }

    /// The faces behind `plane` and those in front, in order. One that is not cut goes by its
    /// centroid, and one in the plane goes behind.
    pub fn divide(&mut self, faces: Vec<Face>, plane: &Plane) -> [Vec<Face>; 2] {
        let mut sides = [Vec::new(), Vec::new()];
        let mut pending = faces;
        pending.reverse();
        while let Some(face) = pending.pop() {
            let corners = face.triangle.positions();
            let heights @ [a, b, c] = corners.map(|corner| plane.height(corner));
            let reach = a.max(b).max(c).min(-a.min(b).min(c));
            let crossing = (0..3).find(|&edge| heights[edge] * heights[(edge + 1) % 3] < 0.0);
            match crossing {
                Some(edge) if reach > face.overhang && self.points.len() < self.budget => {
                    let next = (edge + 1) % 3;
                    let share = heights[edge] / (heights[edge] - heights[next]);
                    let on_plane = corners[edge].lerp(corners[next], share);
                    let point = *self.points.entry(key(&face, edge)).or_insert(on_plane);
                    pending.extend(halves(face, edge, point));
                }
                _ => sides[usize::from(a + b + c > 0.0)].push(face),
            }
        }
        sides
    }

    /// A face, divided at every recorded point on its edges.
    pub fn pieces(&self, face: Face) -> Vec<Face> {
        let (mut pending, mut pieces) = (vec![face], Vec::new());
        while let Some(face) = pending.pop() {
            let recorded = |edge| Some((edge, *self.points.get(&key(&face, edge))?));
            match (0..3).find_map(recorded) {
                Some((edge, point)) => pending.extend(halves(face, edge, point)),
                None => pieces.push(face),
            }
        }
        pieces
    }
}

/// Names the edge from a corner to the next, whichever way it runs.
fn key(face: &Face, edge: usize) -> [[u64; 3]; 2] {
    let corners = face.triangle.positions();
    let [from, to] = [corners[edge], corners[(edge + 1) % 3]].map(position_key);
    [from.min(to), from.max(to)]
}

/// Divides a face from `point`, on an edge, to the opposite corner.
fn halves(face: Face, edge: usize, point: DVec3) -> [Face; 2] {
    let ends = [edge, (edge + 1) % 3];
    let [from, to] = ends.map(|corner| face.triangle.corners[corner]);
    let share = from.position.distance(point) / from.position.distance(to.position);
    let mut middle = from.lerp(&to, share);
    middle.position = point;
    ends.map(|replaced| {
        let mut half = face;
        half.triangle.corners[replaced] = middle;
        half
    })
}
