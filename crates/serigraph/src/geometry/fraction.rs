//! Places the vertices of small details, which lie between the points of their mesh's grid.

use serigraph_raster::internal::ClipPosition;

use super::matrix::{ClipMatrix, evaluate};

impl ClipMatrix {
    /// [`apply`](Self::apply) for a point that lies `fraction` 65,536ths of a step further.
    #[inline(never)]
    pub fn apply_exactly(&self, point: [i16; 3], fraction: [i16; 3]) -> ClipPosition {
        let mut position = self.apply(point);
        for (coordinate, &[x, y, z, _]) in position.iter_mut().zip(&self.rows) {
            *coordinate = coordinate.wrapping_add(evaluate(&[x, y, z, 1 << 15], fraction) >> 16);
        }
        position
    }
}
