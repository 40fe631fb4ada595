//! Takes each chunk of a pass from the cache, or assembles it, and has it filled. A firmware
//! holds this once, whatever its shaders.

use core::slice;

use bytemuck::Zeroable;
use embedded_graphics_core::geometry::Size;
use serigraph_raster::internal::{
    Assembler, Batch, Canvas, Client, ClipPosition, Layout, Pipeline, Rows, Rules, Unshaded,
};

use super::cache::{Cache, Key, UNCACHED};
use super::chunk::{Chunk, Chunks};
use super::program::Stages;
use super::projector::{Displace, Projector};
use super::{Geometry, Job, Site, Workshop};
use crate::frame::Setting;
use crate::mesh::{Attributes, Grid};
use crate::{DrawInfo, Fx, Target, Vertex};

/// One pass over one band.
struct Painting<'a, 'c, T: Target> {
    setting: &'a Setting,
    job: &'a Job<'a, T>,
    stages: &'a mut dyn Stages<T>,
    layout: Layout,
    reach: Fx,
    canvas: &'a mut Canvas<'c, T>,
    touched: &'a mut [i32; 2],
    pipeline: &'a mut Pipeline<T>,
}

#[inline(never)]
pub(super) fn draw<T: Target>(
    site: &mut Site<'_, '_, T>,
    job: &Job<'_, T>,
    layout: Layout,
    reach: Fx,
    stages: &mut dyn Stages<T>,
) {
    let (setting, rows) = (site.setting, site.canvas.rows);
    let viewport = setting.view.viewport;
    let layout = match job.draw.geometry {
        Geometry::Mesh(_) => layout,
        // Their owner chose where these vertices land, so they get no liberties.
        Geometry::ClipSpace(..) => layout.strict(),
    };
    let mut painting = Painting {
        setting,
        job,
        stages,
        layout,
        reach,
        canvas: &mut site.canvas,
        touched: &mut site.touched,
        pipeline: &mut Pipeline::new(job.state, viewport, layout, setting.loops),
    };
    if let Some(batch) = job.batch {
        return painting.fill(batch);
    }
    let Workshop { assembler, projector, cache, .. } = &mut *site.workshop;
    if job.serial == UNCACHED {
        projector.forget();
    }
    let mut chunks = Chunks::new(job.draw, viewport, rows, reach != Fx::ZERO);
    while let Some((number, chunk)) = chunks.next() {
        let key = Key { pass: job.serial, chunk: number };
        if let Some(batch) = cache.find(key) {
            painting.fill(&batch);
            cache.release_if_done(cache.next_top());
            continue;
        }
        projector.prepare(job, &setting.view, reach, chunks.culls);
        if projector.hides(chunk) {
            cache.insert(key, &Batch::EMPTY, cache.next_top());
        } else if let Some(assembler) = assembler {
            painting.assemble(chunk, key, projector, assembler, cache);
        } else {
            painting.assemble_on_stack(chunk, key, projector, cache);
        }
    }
}

impl<T: Target> Painting<'_, '_, T> {
    #[inline(never)]
    fn fill(&mut self, batch: &Batch<'_>) {
        if !batch.rows.within(self.canvas.rows).is_empty() {
            let ([left, right], [first, end]) = (*self.touched, batch.columns);
            *self.touched = [left.min(first), right.max(end)];
            self.stages.fill(self.canvas, self.pipeline, batch, self.job.collector);
        }
    }

    /// Out of line, so that only a painter without memory of its own pays for the stack.
    #[inline(never)]
    fn assemble_on_stack(&mut self, chunk: Chunk<'_>, key: Key, projector: &Projector, cache: &mut Cache<'_>) {
        self.assemble(chunk, key, projector, &mut Assembler::zeroed(), cache);
    }

    #[inline(never)]
    fn assemble(
        &mut self,
        chunk: Chunk<'_>,
        key: Key,
        projector: &Projector,
        assembler: &mut Assembler,
        cache: &mut Cache<'_>,
    ) -> Option<()> {
        let (job, viewport, band) = (self.job, self.setting.view.viewport, self.canvas.rows);
        self.stages.bind(&DrawInfo {
            view: &self.setting.view,
            grid: match job.draw.geometry {
                Geometry::Mesh(mesh) => &mesh.attributes.grid,
                Geometry::ClipSpace(..) => &Grid::POINT,
            },
            lighting: &self.setting.lighting,
            transform: &job.draw.transform,
            size: Size::new(viewport.width as u32, viewport.height as u32),
        });
        let triangles = chunk.triangles()?;
        self.displacing(&mut |displace| {
            projector.project(job.draw.geometry, chunk, displace, assembler.corners())
        })?;

        // Where the batch is unlikely to be kept, only this band's triangles are worth assembling.
        let likely_words = self.layout.small_words(chunk.corner_count(), triangles.len()) / 2;
        let keeps = job.draw.rows.end > cache.next_top() && cache.has_room(key, likely_words);
        let rules = Rules {
            viewport,
            rows: Rows { top: band.top, end: if keeps { viewport.height } else { band.end } },
            layout: self.layout,
            cull: job.state.get_cull(),
            mirrored: projector.mirrored(),
            z_clip: job.state.get_z_clip(),
        };
        let mut client = Vertices { painting: self, chunk, projector, overflowed: false };
        let batch = assembler.assemble::<T>(triangles, projector.compact(), &rules, &mut client);
        if keeps && !client.overflowed {
            cache.insert(key, &batch, cache.next_top());
        }
        self.fill(&batch);
        Some(())
    }

    /// Runs `work` with the shader's `displace`, if it has any reach.
    #[inline(always)]
    fn displacing<R>(&self, work: &mut impl FnMut(Displace<'_>) -> R) -> R {
        let displace = |vertex: Vertex<'_>| self.stages.displace(vertex);
        work(if self.reach == Fx::ZERO { None } else { Some(&displace) })
    }
}

/// A chunk's vertices, as the assembler asks for them.
struct Vertices<'a, 'p, 'c, T: Target> {
    painting: &'a mut Painting<'p, 'c, T>,
    chunk: Chunk<'a>,
    projector: &'a Projector,
    overflowed: bool,
}

impl<T: Target> Vertices<'_, '_, '_, T> {
    #[inline(never)]
    fn shade_corner(&self, corner: usize, lanes: &mut [u32]) -> Option<()> {
        let (index, stages) = (self.chunk.vertex(corner), &*self.painting.stages);
        match self.painting.job.draw.geometry {
            Geometry::Mesh(mesh) => stages.shade(Vertex { attributes: &mesh.attributes, index }, lanes),
            Geometry::ClipSpace(vertices, _) => {
                let vertex = vertices.get(index)?;
                let attributes = &Attributes {
                    uvs: slice::from_ref(&vertex.uv),
                    colors: slice::from_ref(&vertex.color),
                    ..Attributes::NONE
                };
                stages.shade(Vertex { attributes, index: 0 }, lanes);
            }
        }
        Some(())
    }
}

impl<T: Target> Client for Vertices<'_, '_, '_, T> {
    fn shade(&mut self, vertices: Unshaded<'_>) {
        match (self.painting.job.draw.geometry, self.chunk) {
            (Geometry::Mesh(mesh), Chunk::Cluster(..)) => {
                self.painting.stages.shade_cluster(&mesh.attributes, self.chunk.vertex(0), vertices);
            }
            _ => vertices.shade_with(&mut |corner, lanes| _ = self.shade_corner(corner, lanes)),
        }
    }

    fn unprojected(&mut self, corner: usize, lanes: &mut [u32]) -> ClipPosition {
        self.shade_corner(corner, lanes);
        let (geometry, index) = (self.painting.job.draw.geometry, self.chunk.vertex(corner));
        let position = &mut |displace: Displace<'_>| self.projector.clip_position(geometry, index, displace);
        self.painting.displacing(position).unwrap_or_default()
    }

    fn overflow(&mut self, batch: Batch<'_>) {
        self.overflowed = true;
        self.painting.fill(&batch);
    }
}
