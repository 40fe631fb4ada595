//! The part of drawing that is compiled for each shader, behind one dynamic call.

use core::marker::PhantomData;
use core::slice;

use embedded_graphics_core::geometry::Size;
use serigraph_raster::internal::{
    Batch, Canvas, Client, ClipPosition, Collector, FragmentStage, Layout, Pipeline, Rules,
    draw_batch, store_lanes,
};

use super::cache::Key;
use super::chunk::{Chunk, Chunks};
use super::projector::{Displace, Projector};
use super::{Geometry, Job, Site, Workshop};
use crate::mesh::{Attributes, Grid};
use crate::{DrawInfo, Fragment, Fx, Shader, Target, Vertex};

/// A [`Shader`] with its types erased.
pub(crate) trait Program<T: Target>: Sync {
    fn reach(&self) -> Fx;

    fn draw(&self, site: &mut Site<'_, '_, T>, job: &Job<'_, T>);
}

impl<T: Target, S: Shader> Program<T> for S {
    fn reach(&self) -> Fx {
        Shader::reach(self)
    }

    fn draw(&self, site: &mut Site<'_, '_, T>, job: &Job<'_, T>) {
        let (setting, rows, reach) = (site.setting, site.canvas.rows, Shader::reach(self));
        let (viewport, geometry) = (setting.view.viewport, job.draw.geometry);
        let layout = match geometry {
            Geometry::Mesh(_) => Layout::of::<S::Varying>(),
            // Their owner chose where these vertices land, so they get no liberties.
            Geometry::ClipSpace(..) => Layout::of::<S::Varying>().strict(),
        };
        let mut output = Output {
            shader: self,
            canvas: &mut site.canvas,
            touched: &mut site.touched,
            pipeline: &mut Pipeline::new(job.state, viewport, layout, setting.loops),
            collector: job.collector,
        };
        if let Some(batch) = job.batch {
            return output.draw(batch);
        }
        let Workshop {
            assembler, cache, ..
        } = &mut *site.workshop;
        let next_top = cache.next_top();
        let mut chunks = Chunks::new(job.draw, viewport, rows, reach != Fx::ZERO);
        let (culls, mut prepared) = (chunks.culls, None);

        for (number, chunk) in &mut chunks {
            let key = Key {
                pass: job.serial,
                chunk: number,
            };
            if let Some(batch) = cache.find(key) {
                output.draw(&batch);
                cache.release_if_done(next_top);
                continue;
            }
            let (projector, uniforms) = &*prepared.get_or_insert_with(|| {
                let info = DrawInfo {
                    view: &setting.view,
                    grid: match geometry {
                        Geometry::Mesh(mesh) => &mesh.attributes.grid,
                        Geometry::ClipSpace(..) => &Grid::POINT,
                    },
                    lighting: &setting.lighting,
                    transform: &job.draw.transform,
                    size: Size::new(viewport.width as u32, viewport.height as u32),
                };
                (
                    Projector::new(job, &setting.view, reach, culls),
                    self.uniforms(&info),
                )
            });
            let displace = |vertex: Vertex<'_>| self.displace(uniforms, vertex);
            let displace: Displace<'_> = if reach == Fx::ZERO {
                None
            } else {
                Some(&displace)
            };
            if projector.hides(chunk) {
                cache.insert(key, &Batch::EMPTY, next_top);
                continue;
            }
            let (Some(()), Some(triangles)) = (
                projector.project(chunk, displace, assembler.corners()),
                chunk.triangles(),
            ) else {
                continue;
            };
            let rules = Rules {
                viewport,
                top: rows.top,
                layout,
                cull: job.state.get_cull(),
                mirrored: projector.mirrored(),
                z_clip: job.state.get_z_clip(),
            };
            let mut client = Vertices {
                shader: self,
                uniforms,
                geometry,
                chunk,
                projector,
                displace,
                output: &mut output,
                overflowed: false,
            };
            let batch =
                assembler.assemble::<T>(triangles, projector.compact(), &rules, &mut client);
            if !client.overflowed && job.draw.rows.end > next_top {
                cache.insert(key, &batch, next_top);
            }
            output.draw(&batch);
        }
    }
}

struct Stage<S>(PhantomData<S>);

impl<S: Shader> FragmentStage for Stage<S> {
    type Shader = S;
    type Varying = S::Varying;
    type Output = S::Output;

    #[inline(always)]
    fn fragment(shader: &S, varying: S::Varying, at: Fragment) -> S::Output {
        shader.fragment(varying, at)
    }
}

/// Where a pass's batches go.
struct Output<'a, 'c, T: Target, S> {
    shader: &'a S,
    canvas: &'a mut Canvas<'c, T>,
    touched: &'a mut [i32; 2],
    pipeline: &'a mut Pipeline<T>,
    collector: Option<&'a dyn Collector<T>>,
}

impl<T: Target, S: Shader> Output<'_, '_, T, S> {
    #[inline(never)]
    fn draw(&mut self, batch: &Batch<'_>) {
        if !batch.rows.within(self.canvas.rows).is_empty() {
            let ([left, right], [first, end]) = (*self.touched, batch.columns);
            *self.touched = [left.min(first), right.max(end)];
            draw_batch::<T, Stage<S>>(
                self.canvas,
                self.pipeline,
                self.shader,
                batch,
                self.collector,
            );
        }
    }
}

/// A chunk's vertices, as the assembler asks for them.
struct Vertices<'a, 'o, 'c, T: Target, S: Shader> {
    shader: &'a S,
    uniforms: &'a S::Uniforms,
    geometry: Geometry<'a>,
    chunk: Chunk<'a>,
    projector: &'a Projector<'a>,
    displace: Displace<'a>,
    output: &'a mut Output<'o, 'c, T, S>,
    overflowed: bool,
}

impl<T: Target, S: Shader> Vertices<'_, '_, '_, T, S> {
    #[inline(always)]
    fn shade_vertex(&self, attributes: &Attributes<'_>, index: usize, lanes: &mut [u32]) {
        store_lanes(
            self.shader
                .vertex(self.uniforms, Vertex { attributes, index }),
            lanes,
        );
    }

    #[inline(never)]
    fn shade_clip_vertex(&self, vertex: &crate::ClipVertex, lanes: &mut [u32]) {
        let attributes = Attributes {
            uvs: slice::from_ref(&vertex.uv),
            colors: slice::from_ref(&vertex.color),
            ..Attributes::NONE
        };
        self.shade_vertex(&attributes, 0, lanes);
    }
}

impl<T: Target, S: Shader> Client for Vertices<'_, '_, '_, T, S> {
    fn shade(&mut self, corner: usize, lanes: &mut [u32]) {
        let index = self.chunk.vertex(corner);
        match self.geometry {
            Geometry::Mesh(mesh) => self.shade_vertex(&mesh.attributes, index, lanes),
            Geometry::ClipSpace(vertices, _) => {
                if let Some(vertex) = vertices.get(index) {
                    self.shade_clip_vertex(vertex, lanes);
                }
            }
        }
    }

    fn clip_position(&mut self, corner: usize) -> ClipPosition {
        self.projector
            .clip_position(self.chunk.vertex(corner), self.displace)
            .unwrap_or_default()
    }

    fn overflow(&mut self, batch: Batch<'_>) {
        self.overflowed = true;
        self.output.draw(&batch);
    }
}
