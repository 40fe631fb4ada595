//! Which triangles are joined by the positions of their corners.

use std::collections::HashMap;

use glam::DVec3;

use super::{position_key, weld};
use crate::scene::Triangle;

/// The connected components of some triangles. Seams in materials, normals or texture coordinates
/// do not divide a component.
pub(crate) struct Components {
    /// Each triangle's corners, numbered by position.
    corners: Vec<[u32; 3]>,
    /// The component of each triangle, counted from 0.
    of_triangle: Vec<u32>,
    /// The longest side of each component's bounding box.
    sizes: Vec<f64>,
}

impl Components {
    pub fn new<'a>(triangles: impl Iterator<Item = &'a Triangle> + Clone) -> Self {
        let positions = triangles.clone().flat_map(Triangle::positions);
        let (numbers, firsts) = weld(positions.map(position_key));
        let corners = numbers.as_chunks::<3>().0.to_vec();

        // Union-find, with path halving.
        let mut parents = Vec::from_iter(0..firsts.len() as u32);
        let root = |parents: &mut [u32], mut point: u32| {
            while parents[point as usize] != point {
                parents[point as usize] = parents[parents[point as usize] as usize];
                point = parents[point as usize];
            }
            point
        };
        for triangle in &corners {
            let roots = triangle.map(|point| root(&mut parents, point));
            for joined in roots {
                parents[joined as usize] = roots[0].min(roots[1]).min(roots[2]);
            }
        }
        let (of_triangle, firsts) = weld(corners.iter().map(|&[a, ..]| root(&mut parents, a)));

        let mut boxes = vec![(DVec3::INFINITY, DVec3::NEG_INFINITY); firsts.len()];
        for (triangle, &component) in triangles.zip(&of_triangle) {
            let ([a, b, c], (low, high)) = (triangle.positions(), &mut boxes[component as usize]);
            (*low, *high) = (low.min(a).min(b).min(c), high.max(a).max(b).max(c));
        }
        let sizes = boxes.iter().map(|&(low, high)| (high - low).max_element());
        Self {
            corners,
            of_triangle,
            sizes: sizes.collect(),
        }
    }

    /// For each triangle, the longest side of its component's bounding box.
    pub fn sizes(&self) -> impl Iterator<Item = f64> {
        (self.of_triangle.iter()).map(|&component| self.sizes[component as usize])
    }

    /// For each triangle, whether its component is closed: every edge is run along equally often
    /// in each direction. A hole or a reversed face leaves it open.
    pub fn closed(&self) -> Vec<bool> {
        let mut edges: HashMap<[u32; 2], (i32, u32)> = HashMap::new();
        for (&[a, b, c], &component) in self.corners.iter().zip(&self.of_triangle) {
            for (from, to) in [(a, b), (b, c), (c, a)] {
                let edge = edges.entry([from.min(to), from.max(to)]);
                edge.or_insert((0, component)).0 += from.cmp(&to) as i32;
            }
        }
        let mut is_closed = vec![true; self.sizes.len()];
        for (balance, component) in edges.into_values() {
            is_closed[component as usize] &= balance == 0;
        }
        Vec::from_iter((self.of_triangle.iter()).map(|&component| is_closed[component as usize]))
    }
}
