//! One pass over one band: what a mesh's own triangles and the other primitives both need of it.

use serigraph_raster::internal::{Batch, Canvas, Layout, Pipeline};

use super::program::Stages;
use super::projector::Displace;
use super::{Geometry, Job};
use crate::mesh::Grid;
use crate::setting::Setting;
use crate::{DrawInfo, Fx, Target, Vertex};

pub(super) struct Painting<'a, 'c, T: Target> {
    pub setting: &'a Setting,
    pub job: &'a Job<'a, T>,
    pub stages: &'a mut dyn Stages<T>,
    pub layout: Layout,
    pub reach: Fx,
    pub canvas: &'a mut Canvas<'c, T>,
    pub touched: &'a mut [i32; 2],
    pub pipeline: &'a mut Pipeline<T>,
}

impl<T: Target> Painting<'_, '_, T> {
    /// The uniforms wait until something is missing from the cache.
    #[inline]
    pub fn bind(&mut self) {
        self.stages.bind(&DrawInfo {
            view: &self.setting.view,
            grid: match self.job.draw.geometry {
                Geometry::Mesh(mesh) => &mesh.attributes.grid,
                Geometry::ClipSpace(..) => &Grid::POINT,
            },
            lighting: &self.setting.lighting,
            transform: &self.job.draw.transform,
        });
    }

    /// Runs `work` with the shader's `displace`, if it has any reach.
    #[inline(always)]
    pub fn displacing<R>(&self, work: impl FnOnce(Displace<'_>) -> R) -> R {
        let displace = |vertex: Vertex<'_>| self.stages.displace(vertex);
        work((self.reach != Fx::ZERO).then_some(&displace))
    }

    #[inline(never)]
    pub fn fill(&mut self, batch: &Batch<'_>) {
        if !batch.rows.within(self.canvas.rows).is_empty() {
            let ([left, right], [first, end]) = (*self.touched, batch.columns);
            *self.touched = [left.min(first), right.max(end)];
            self.stages
                .fill(self.canvas, self.pipeline, batch, self.job.collector);
        }
    }
}
