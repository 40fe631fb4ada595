//! Puts a chunk's vertices on the screen. None of it is compiled once for each shader.

use serigraph_raster::internal::{ClipPosition, Corner, MAX_CORNERS, Viewport};

use super::chunk::Chunk;
use super::{Geometry, Job};
use crate::geometry::{ClipMatrix, ClusterCuller, NarrowMatrix, View};
use crate::mesh::{Grid, Positions};
use crate::{Fx, Target, Vec3, Vertex};

/// A shader's `displace`, if it has any reach.
pub(super) type Displace<'a> = Option<&'a dyn Fn(Vertex<'_>) -> Vec3>;

/// What a pass needs in order to place vertices. It is made when a band first meets a chunk that
/// is not in the cache, so that draw slots stay small.
pub(super) struct Projector<'a> {
    geometry: Geometry<'a>,
    viewport: Viewport,
    grid: Grid,
    matrix: ClipMatrix,
    narrow: Option<NarrowMatrix>,
    culler: Option<ClusterCuller>,
}

impl<'a> Projector<'a> {
    #[inline(always)]
    pub fn new<T: Target>(job: &Job<'a, T>, view: &View, reach: Fx, culls: bool) -> Self {
        let (geometry, viewport) = (job.draw.geometry, view.viewport);
        let (mut grid, mut matrix, mut narrow) = (Grid::POINT, job.draw.matrix, None);
        if let Geometry::Mesh(mesh) = geometry {
            grid = mesh.attributes.grid;
            if reach != Fx::ZERO {
                grid = grid.grown(reach);
                matrix = ClipMatrix::new(view, &job.draw.transform, &grid);
            }
            // A 32-bit depth buffer is there for precision that the narrow matrix lacks.
            if size_of::<T::Depth>() == 2 {
                narrow = NarrowMatrix::new(&matrix, viewport);
            }
        }
        let culler = culls.then(|| ClusterCuller::new(&matrix, job.state));
        Self {
            geometry,
            viewport,
            grid,
            matrix,
            narrow,
            culler,
        }
    }

    pub fn mirrored(&self) -> bool {
        self.matrix.mirrored
    }

    /// See `Assembler::assemble`.
    pub fn compact(&self) -> bool {
        self.narrow.as_ref().is_some_and(|narrow| narrow.compact)
    }

    pub fn hides(&self, chunk: Chunk<'_>) -> bool {
        match (&self.culler, chunk) {
            (Some(culler), Chunk::Cluster(cluster, _)) => culler.hides(cluster),
            _ => false,
        }
    }

    /// Fills `corners`. Returns `None` if the chunk reaches past the end of its mesh.
    #[inline(never)]
    pub fn project(
        &self,
        chunk: Chunk<'_>,
        displace: Displace<'_>,
        corners: &mut [Corner],
    ) -> Option<()> {
        let corners = corners.get_mut(..chunk.corner_count().min(MAX_CORNERS))?;
        match (&self.narrow, self.geometry, chunk) {
            (Some(narrow), Geometry::Mesh(mesh), Chunk::Cluster(cluster, _))
                if displace.is_none() =>
            {
                let Positions::OnGrid(points) = mesh.attributes.positions else {
                    return None;
                };
                narrow.project(
                    points
                        .get(cluster.first_vertex as usize..)?
                        .get(..corners.len())?,
                    corners,
                );
            }
            (Some(narrow), ..) => {
                for (index, corner) in corners.chunks_mut(1).enumerate() {
                    narrow.project(&[self.point(chunk.vertex(index), displace)?], corner);
                }
            }
            (None, ..) => {
                for (index, corner) in corners.iter_mut().enumerate() {
                    *corner = self
                        .viewport
                        .corner(self.clip_position(chunk.vertex(index), displace)?);
                }
            }
        }
        Some(())
    }

    #[inline(never)]
    pub fn clip_position(&self, index: usize, displace: Displace<'_>) -> Option<ClipPosition> {
        match self.geometry {
            Geometry::Mesh(_) => Some(self.matrix.apply(self.point(index, displace)?)),
            Geometry::ClipSpace(vertices, _) => {
                Some(vertices.get(index)?.position.map(Fx::to_bits))
            }
        }
    }

    /// Where a mesh's vertex is on the pass's grid.
    #[inline(never)]
    fn point(&self, index: usize, displace: Displace<'_>) -> Option<[i16; 3]> {
        let Geometry::Mesh(mesh) = self.geometry else {
            return None;
        };
        let attributes = &mesh.attributes;
        let position = match (displace, attributes.positions) {
            (Some(displace), _) => displace(Vertex { attributes, index }),
            (None, Positions::OnGrid(points)) => return points.get(index).copied(),
            (None, Positions::Free(positions)) => *positions.get(index)?,
        };
        Some(self.grid.nearest(position))
    }
}
