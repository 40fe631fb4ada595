//! Puts a chunk's vertices on the screen. None of it is compiled once for each shader.

use serigraph_core::machine::rolled;
use serigraph_raster::internal::{ALL_CORNERS, ClipPosition, Corner, MAX_CORNERS, Viewport};

use super::chunk::Chunk;
use super::{Geometry, Job};
use crate::geometry::{ClipMatrix, ClusterCuller, DepthMap, NarrowMatrix, View};
use crate::mesh::{Grid, Positions};
use crate::{Fx, Target, Vec3, Vertex};

/// A shader's `displace`, if it has any reach.
pub(super) type Displace<'a> = Option<&'a dyn Fn(Vertex<'_>) -> Vec3>;

/// What a pass needs in order to place vertices. It is worked out when a band first meets a chunk
/// that is not in the cache, and kept until another pass does, so that draw slots stay small.
pub(crate) struct Projector {
    /// The pass that the rest is for.
    serial: Option<u32>,
    viewport: Viewport,
    grid: Grid,
    matrix: ClipMatrix,
    depth_map: DepthMap,
    narrow: Option<NarrowMatrix>,
    culler: Option<ClusterCuller>,
}

impl Projector {
    #[inline(always)]
    pub fn new(viewport: Viewport) -> Self {
        let (grid, matrix) = (Grid::POINT, ClipMatrix::default());
        Self {
            serial: None,
            viewport,
            grid,
            matrix,
            depth_map: DepthMap::IDENTITY,
            narrow: None,
            culler: None,
        }
    }

    pub(super) fn forget(&mut self) {
        self.serial = None;
    }

    #[inline(never)]
    pub(super) fn prepare<T: Target>(
        &mut self,
        job: &Job<'_, T>,
        view: &View,
        reach: Fx,
        culls: bool,
    ) {
        if self.serial.replace(job.serial) == Some(job.serial) {
            return;
        }
        (self.matrix, self.narrow, self.culler) = (job.draw.matrix, None, None);
        self.depth_map = view.depth_map;
        if let Geometry::Mesh(mesh) = job.draw.geometry {
            self.grid = mesh.attributes.grid;
            if reach != Fx::ZERO {
                self.grid = self.grid.grown(reach);
                self.matrix = ClipMatrix::new(view, &job.draw.transform, &self.grid);
                self.matrix.mirrored = job.draw.matrix.mirrored;
            }
            let extent = self.matrix.extent();
            // A 32-bit depth buffer is there for precision that the narrow matrix lacks.
            if size_of::<T::Depth>() == 2 {
                self.narrow = NarrowMatrix::new(&self.matrix, &extent, self.viewport);
            }
            if culls {
                self.culler = Some(ClusterCuller::new(&self.matrix, &extent, job.state));
            }
        }
    }

    pub fn mirrored(&self) -> bool {
        self.matrix.mirrored
    }

    /// See `Assembler::assemble`.
    pub fn compact(&self) -> bool {
        self.narrow.as_ref().is_some_and(|narrow| narrow.compact)
    }

    pub(super) fn hides(&self, chunk: Chunk<'_>) -> bool {
        match (&self.culler, chunk) {
            (Some(culler), Chunk::Cluster(cluster, _)) => culler.hides(cluster),
            _ => false,
        }
    }

    /// Fills the `wanted` ones of `corners`, or else all. Returns `None` if the chunk reaches past
    /// the end of its mesh.
    #[inline(never)]
    pub(super) fn project(
        &self,
        geometry: Geometry<'_>,
        chunk: Chunk<'_>,
        displace: Displace<'_>,
        corners: &mut [Corner],
        wanted: Option<&[u8]>,
    ) -> Option<()> {
        let corners = corners.get_mut(..chunk.corner_count().min(MAX_CORNERS))?;
        if let (Some(narrow), None, Geometry::Mesh(mesh), Chunk::Cluster(cluster, _)) =
            (&self.narrow, displace, geometry, chunk)
            && let Positions::OnGrid(points) = mesh.attributes.positions
        {
            let points = (points.get(cluster.first_vertex as usize..)?).get(..corners.len())?;
            let Some(wanted) = wanted else {
                for (point, corner) in points.iter().zip(corners) {
                    rolled();
                    narrow.project(point, corner);
                }
                return Some(());
            };
            for &index in wanted {
                rolled();
                let index = usize::from(index) % ALL_CORNERS;
                narrow.project(points.get(index)?, corners.get_mut(index)?);
            }
            return Some(());
        }
        for (index, corner) in corners.iter_mut().enumerate() {
            rolled();
            let index = chunk.vertex(index);
            match &self.narrow {
                Some(narrow) => narrow.project(&self.point(geometry, index, displace)?, corner),
                None => {
                    *corner = (self.viewport).corner(self.clip_position(geometry, index, displace)?)
                }
            }
        }
        Some(())
    }

    #[inline(never)]
    pub(super) fn clip_position(
        &self,
        geometry: Geometry<'_>,
        index: usize,
        displace: Displace<'_>,
    ) -> Option<ClipPosition> {
        match geometry {
            Geometry::Mesh(_) => Some(self.matrix.apply(self.point(geometry, index, displace)?)),
            Geometry::ClipSpace(vertices, _) => {
                let position = vertices.get(index)?.position.map(Fx::to_bits);
                Some(self.depth_map.clip_position(position))
            }
        }
    }

    /// Where a mesh's vertex is on the pass's grid.
    #[inline(never)]
    fn point(
        &self,
        geometry: Geometry<'_>,
        index: usize,
        displace: Displace<'_>,
    ) -> Option<[i16; 3]> {
        let Geometry::Mesh(mesh) = geometry else {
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
