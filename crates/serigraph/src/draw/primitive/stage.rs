//! A pass's shader and mesh, as pieces see them, with the target's type erased.

use core::slice;

use serigraph_raster::internal::{Assembler, Batch, ClipPosition, Corner, Layout, Rules};

use super::Pieces;
use crate::draw::cache::UNCACHED;
use crate::draw::chunk::Chunk;
use crate::draw::painting::Painting;
use crate::draw::program::{Bound, Stages};
use crate::draw::projector::{Displace, Projector};
use crate::draw::{Geometry, Job, Site, Workshop};
use crate::mesh::{Attributes, Positions};
use crate::{Fx, Normal, Shader, Target, Vec3, Vertex};

/// A shader and the mesh that it runs on. Indices are those of the mesh's vertices.
pub(super) trait Stage {
    /// Places a chunk's corners just as an ordinary pass would; `None` if it is out of sight.
    fn project(&mut self, chunk: Chunk<'_>, corners: &mut [Corner]) -> Option<()>;

    fn clip_position(&mut self, index: usize) -> Option<ClipPosition>;

    /// In the object's space, after any displacement.
    fn position(&mut self, index: usize) -> Vec3;

    /// Runs the vertex shader, with another normal if one is given.
    fn shade(&mut self, index: usize, normal: Option<Normal>, lanes: &mut [u32]);

    fn draw(&mut self, batch: &Batch<'_>);
}

/// Sets a pass up, and lets `draw` make its pieces.
pub(super) fn run<T: Target, S: Shader>(
    shader: &S,
    site: &mut Site<'_, '_, T>,
    job: &Job<'_, T>,
    draw: &mut dyn FnMut(&mut Pieces<'_, '_>),
) {
    let stages = &mut Bound {
        shader,
        uniforms: None,
    };
    run_erased(
        site,
        job,
        Layout::of::<S::Varying>(),
        shader.reach(),
        stages,
        draw,
    );
}

#[inline(never)]
fn run_erased<T: Target>(
    site: &mut Site<'_, '_, T>,
    job: &Job<'_, T>,
    layout: Layout,
    reach: Fx,
    stages: &mut dyn Stages<T>,
    draw: &mut dyn FnMut(&mut Pieces<'_, '_>),
) {
    let (setting, rows) = (site.setting, site.canvas.rows);
    let viewport = setting.view.viewport;
    let Workshop {
        assembler,
        projector,
        cache,
        pipeline,
        ..
    } = &mut *site.workshop;
    pipeline.begin(job.state, job.path, layout, setting.loops);
    if job.serial == UNCACHED {
        projector.forget();
    }
    let painting = Painting {
        setting,
        job,
        stages,
        layout,
        reach,
        canvas: &mut site.canvas,
        touched: &mut site.touched,
        pipeline,
    };
    let stage = &mut Shading {
        painting,
        projector,
    };
    if let Some(batch) = job.batch {
        return stage.draw(batch);
    }
    draw(&mut Pieces {
        stage,
        assembler: assembler.as_deref_mut(),
        assemble: Assembler::assemble::<T>,
        lasts: job.draw.rows.end > cache.next_top(),
        cache,
        rules: Rules {
            viewport,
            rows,
            layout,
            cull: job.state.get_cull(),
            mirrored: job.draw.matrix.mirrored,
            z_clip: job.state.get_z_clip(),
        },
        serial: job.serial,
    });
}

struct Shading<'a, 'c, T: Target> {
    painting: Painting<'a, 'c, T>,
    projector: &'a mut Projector,
}

impl<T: Target> Shading<'_, '_, T> {
    fn with_projector<R>(&mut self, then: impl FnOnce(&Projector, Displace<'_>) -> R) -> R {
        let Painting {
            job,
            setting,
            reach,
            ..
        } = self.painting;
        self.painting.bind();
        (self.projector).prepare(job, &setting.view, reach, reach == Fx::ZERO);
        self.painting
            .displacing(|displace| then(self.projector, displace))
    }
}

impl<T: Target> Stage for Shading<'_, '_, T> {
    fn project(&mut self, chunk: Chunk<'_>, corners: &mut [Corner]) -> Option<()> {
        let geometry = self.painting.job.draw.geometry;
        self.with_projector(|projector, displace| match projector.hides(chunk) {
            true => None,
            false => projector.project(geometry, chunk, displace, corners, None),
        })
    }

    fn clip_position(&mut self, index: usize) -> Option<ClipPosition> {
        let geometry = self.painting.job.draw.geometry;
        self.with_projector(|projector, displace| {
            projector.clip_position(geometry, index, displace)
        })
    }

    fn position(&mut self, index: usize) -> Vec3 {
        let attributes = &starting_at(self.painting.job.draw.geometry, index);
        let vertex = Vertex {
            attributes,
            index: 0,
        };
        self.with_projector(|_, displace| displace.map_or(vertex.position(), |moved| moved(vertex)))
    }

    fn shade(&mut self, index: usize, normal: Option<Normal>, lanes: &mut [u32]) {
        let mut attributes = starting_at(self.painting.job.draw.geometry, index);
        if normal.is_some() {
            attributes.normals = normal.as_slice();
        }
        self.painting.bind();
        self.painting.stages.shade(
            Vertex {
                attributes: &attributes,
                index: 0,
            },
            lanes,
        );
    }

    fn draw(&mut self, batch: &Batch<'_>) {
        self.painting.fill(batch);
    }
}

/// Attributes whose first vertex is the one at `index`.
#[inline(never)]
fn starting_at(geometry: Geometry<'_>, index: usize) -> Attributes<'_> {
    fn from<E>(all: &[E], index: usize) -> &[E] {
        all.get(index..).unwrap_or(&[])
    }
    match geometry {
        Geometry::Mesh(mesh) => Attributes {
            grid: mesh.attributes.grid,
            positions: match mesh.attributes.positions {
                Positions::OnGrid(points) => Positions::OnGrid(from(points, index)),
                Positions::Free(positions) => Positions::Free(from(positions, index)),
            },
            normals: from(mesh.attributes.normals, index),
            uvs: from(mesh.attributes.uvs, index),
            colors: from(mesh.attributes.colors, index),
        },
        Geometry::ClipSpace(vertices, _) => {
            vertices
                .get(index)
                .map_or(Attributes::NONE, |vertex| Attributes {
                    uvs: slice::from_ref(&vertex.uv),
                    colors: slice::from_ref(&vertex.color),
                    ..Attributes::NONE
                })
        }
    }
}
