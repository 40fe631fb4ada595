//! Grows clusters over the surface, one triangle at a time.
//!
//! Each cluster starts in the tightest corner that earlier ones have left, so that few scraps
//! are walled in. Neighbours are found by position, so hard edges and texture seams do not stop
//! a cluster, though they cost it vertices. Each step looks at a bounded number of triangles.

use std::collections::VecDeque;

use glam::Vec3;

use super::{MOST_TRIANGLES, MOST_VERTICES, Patch, morton, to_vec3};
use crate::geometry::{Places, weld};

// What a neighbour costs, where lying one full cluster's radius from the centre costs 1. Chosen
// by a sweep over smooth and hard-edged models; the optimum is broad.
const NEW_VERTEX_COST: f32 = 0.12;
/// For facing at a right angle to the cluster.
const BEND_COST: f32 = 1.5;
/// For each free triangle around its corners, which makes a cluster fill nooks first.
const OPENNESS_COST: f32 = 0.02;
/// Taken off for each corner whose last free triangle it is.
const CLOSING_GAIN: f32 = 0.15;

/// The most neighbours taken from one vertex; the hub of a fan may have thousands.
const MOST_AROUND: usize = 24;

struct Face {
    centroid: Vec3,
    normal: Vec3,
    area: f32,
    vertices: [u32; 3],
    /// Vertices, numbered by position alone.
    points: [u32; 3],
}

struct Grower {
    faces: Vec<Face>,
    corners_at: Places,
    /// For each point, how many of its corners have been passed over for good.
    passed: Vec<u32>,
    /// For each point, its triangles that are in no cluster yet.
    free_around: Vec<u32>,
    taken: Vec<bool>,
    /// The last cluster to use each vertex, and to have each triangle as a neighbour.
    vertex_mark: Vec<u32>,
    neighbour_mark: Vec<u32>,
}

pub(super) fn patches(positions: &[[i16; 3]], triangles: &[[u32; 3]]) -> Vec<Patch> {
    let mut grower = Grower::new(positions, triangles);
    let mut islands: Vec<u32> = (0..triangles.len() as u32).collect();
    islands.sort_by_cached_key(|&triangle| morton(grower.faces[triangle as usize].centroid));

    let mut patches = Vec::new();
    for start in islands {
        let mut shores = VecDeque::from([vec![start]]);
        while let Some(shore) = shores.front() {
            let free = shore
                .iter()
                .copied()
                .filter(|&triangle| !grower.taken[triangle as usize]);
            let Some(seed) = free.min_by_key(|&triangle| grower.openness(triangle)) else {
                shores.pop_front();
                continue;
            };
            let (patch, shore) = grower.grow(seed, patches.len() as u32);
            patches.push(patch);
            shores.push_back(shore);
        }
    }
    patches
}

impl Grower {
    fn new(positions: &[[i16; 3]], triangles: &[[u32; 3]]) -> Self {
        let (point_of, firsts) = weld(positions.iter());
        let face = |&vertices: &[u32; 3]| {
            let [a, b, c] = vertices.map(|vertex| to_vec3(positions[vertex as usize]));
            let cross = (b - a).cross(c - a);
            Face {
                centroid: (a + b + c) / 3.0,
                normal: cross.normalize_or_zero(),
                area: cross.length() / 2.0,
                vertices,
                points: vertices.map(|vertex| point_of[vertex as usize]),
            }
        };
        let faces: Vec<Face> = triangles.iter().map(face).collect();
        let corners: Vec<u32> = faces.iter().flat_map(|face| face.points).collect();
        let corners_at = Places::new(&corners, firsts.len());
        Self {
            passed: vec![0; firsts.len()],
            free_around: (0..firsts.len() as u32)
                .map(|point| corners_at.of(point).len() as u32)
                .collect(),
            taken: vec![false; faces.len()],
            vertex_mark: vec![u32::MAX; positions.len()],
            neighbour_mark: vec![u32::MAX; faces.len()],
            faces,
            corners_at,
        }
    }

    /// Small for a triangle that is nearly walled in.
    fn openness(&self, triangle: u32) -> u32 {
        let [a, b, c] = self.faces[triangle as usize].points;
        self.free_around[a as usize] + self.free_around[b as usize] + self.free_around[c as usize]
    }

    /// Returns the patch and the free triangles that touch it.
    fn grow(&mut self, seed: u32, mark: u32) -> (Patch, Vec<u32>) {
        let mut patch = Patch::default();
        let mut neighbours = Vec::new();
        self.take(seed, &mut patch, &mut neighbours, mark);
        while let Some(best) = self.best_neighbour(&patch, &neighbours, mark) {
            self.take(
                neighbours.swap_remove(best),
                &mut patch,
                &mut neighbours,
                mark,
            );
        }
        (patch, neighbours)
    }

    fn best_neighbour(&self, patch: &Patch, neighbours: &[u32], mark: u32) -> Option<usize> {
        if patch.triangles.len() == MOST_TRIANGLES {
            return None;
        }
        let count = patch.triangles.len() as f32;
        let (center, axis) = (patch.center(), patch.normal_sum.normalize_or_zero());
        let full_radius = (patch.area / count * MOST_TRIANGLES as f32 / std::f32::consts::PI)
            .sqrt()
            .max(1.0);
        let room = MOST_VERTICES - patch.vertices.len();

        let mut best = (None, f32::INFINITY);
        for (at, &triangle) in neighbours.iter().enumerate() {
            let face = &self.faces[triangle as usize];
            let (mut new_vertices, mut closed) = (0, 0);
            for corner in 0..3 {
                new_vertices +=
                    usize::from(self.vertex_mark[face.vertices[corner] as usize] != mark);
                closed += u8::from(self.free_around[face.points[corner] as usize] == 1);
            }
            if new_vertices > room {
                continue;
            }
            let cost = NEW_VERTEX_COST * new_vertices as f32
                + face.centroid.distance(center) / full_radius
                + BEND_COST * (1.0 - face.normal.dot(axis))
                + OPENNESS_COST * self.openness(triangle).min(18) as f32
                - CLOSING_GAIN * f32::from(closed);
            if cost < best.1 {
                best = (Some(at), cost);
            }
        }
        best.0
    }

    fn take(&mut self, triangle: u32, patch: &mut Patch, neighbours: &mut Vec<u32>, mark: u32) {
        let face = &self.faces[triangle as usize];
        self.taken[triangle as usize] = true;
        patch.triangles.push(triangle);
        patch.centroid_sum += face.centroid;
        patch.normal_sum += face.normal;
        patch.area += face.area;
        for (vertex, point) in face.vertices.into_iter().zip(face.points) {
            self.free_around[point as usize] -= 1;
            if std::mem::replace(&mut self.vertex_mark[vertex as usize], mark) == mark {
                continue;
            }
            patch.vertices.push(vertex);
            let passed = &mut self.passed[point as usize];
            let around = &self.corners_at.of(point)[*passed as usize..];
            let gone = around
                .iter()
                .take_while(|&&corner| self.taken[corner as usize / 3])
                .count();
            *passed += gone as u32;
            for other in around[gone..]
                .iter()
                .take(MOST_AROUND)
                .map(|corner| corner / 3)
            {
                let known =
                    std::mem::replace(&mut self.neighbour_mark[other as usize], mark) == mark;
                if !known && !self.taken[other as usize] {
                    neighbours.push(other);
                }
            }
        }
    }
}
