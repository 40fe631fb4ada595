//! Finds the vertices that the grid is too coarse for. They keep their fraction of a step.

use std::collections::HashSet;
use std::ops::Range;

use glam::DVec3;

use super::connectivity::Components;
use super::grid::Grid;
use super::position_key;
use crate::scene::Triangle;

/// In steps. Rounding would move the corners of a smaller component by over 0.4% of its size.
const SMALL_COMPONENT: f64 = 128.0;
/// In steps. Rounding would change such an edge by an eighth or more. One that is shorter still is
/// taken for a repeated corner with the exporter's own rounding error.
const SHORT_EDGE: Range<f64> = 1.0 / 256.0..8.0;

/// A set of positions, so that all the vertices at one are treated alike and nothing cracks.
pub(crate) struct Details(HashSet<[u64; 3]>);

impl Details {
    pub fn find<'a>(triangles: impl Iterator<Item = &'a Triangle> + Clone, grid: &Grid) -> Self {
        let (components, step) = (Components::new(triangles.clone()), grid.step());
        let mut positions = HashSet::new();
        for (triangle, size) in triangles.zip(components.sizes()) {
            let corners = triangle.positions();
            for (from, to) in [(0, 1), (1, 2), (2, 0)].map(|(i, j)| (corners[i], corners[j])) {
                if size < SMALL_COMPONENT * step || SHORT_EDGE.contains(&(from.distance(to) / step))
                {
                    positions.extend([from, to].map(position_key));
                }
            }
        }
        Self(positions)
    }

    pub fn contains(&self, position: DVec3) -> bool {
        !self.0.is_empty() && self.0.contains(&position_key(position))
    }
}
