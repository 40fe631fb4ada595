//! Takes each chunk of a pass from the cache, or assembles it, and has it filled. A firmware
//! holds this once, whatever its shaders.

use core::slice;

use bytemuck::Zeroable;
use serigraph_raster::internal::{
    Assembler, Batch, Client, ClipPosition, Corner, Layout, Rules, Unshaded,
};

use super::cache::{Cache, Key, UNCACHED};
use super::chunk::{Chunk, Chunks};
use super::painting::Painting;
use super::program::Stages;
use super::projector::{Displace, Projector};
use super::{Geometry, Job, Site, Workshop};
use crate::mesh::Attributes;
use crate::{Fx, Target, Vertex};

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
    let Workshop {
        assembler,
        projector,
        cache,
        pipeline,
        ..
    } = &mut *site.workshop;
    pipeline.begin(job.state, job.path, layout, setting.loops);
    let mut painting = Painting {
        setting,
        job,
        stages,
        layout,
        reach,
        canvas: &mut site.canvas,
        touched: &mut site.touched,
        pipeline,
    };
    if let Some(batch) = job.batch {
        return painting.fill(batch);
    }
    if job.serial == UNCACHED {
        projector.forget();
    }
    let mut chunks = Chunks::new(job.draw, viewport, rows, reach != Fx::ZERO);
    while let Some((number, chunk)) = chunks.next() {
        let key = Key {
            pass: job.serial,
            chunk: number,
        };
        let found = cache.find(key);
        if let Some(batch) = &found
            && !batch.is_notes()
        {
            painting.fill(batch);
            cache.leave(key);
            continue;
        }
        let is_noted = found.is_some();
        projector.prepare(job, &setting.view, reach, chunks.culls);
        if !is_noted && projector.hides(chunk) {
            cache.finish(key);
        } else {
            let work = Work {
                chunk,
                key,
                projector,
                clusters: chunks.clusters,
                is_noted,
            };
            match assembler {
                Some(assembler) => _ = painting.assemble(&work, assembler, cache),
                None => painting.assemble_on_stack(&work, cache),
            }
        }
    }
}

/// A chunk whose batch is not in the cache.
struct Work<'a> {
    chunk: Chunk<'a>,
    key: Key,
    projector: &'a Projector,
    /// How many clusters its draw has.
    clusters: usize,
    /// Whether the cache has notes of its triangles.
    is_noted: bool,
}

/// What later bands get of a chunk.
#[derive(Clone, Copy, PartialEq)]
enum Plan {
    Batch,
    Notes,
    Forget,
}

impl Work<'_> {
    /// A batch would take at most `words`, and about a quarter of that is usually culled.
    #[inline(always)]
    fn plan(&self, cache: &Cache<'_>, words: usize, triangles: usize) -> Plan {
        let can_note = self.projector.compact();
        // Some tenth of a mesh waits at a time. If that is too much, batches would crowd out notes.
        let is_dense = can_note && self.clusters.saturating_mul(words) / 8 > cache.capacity();
        if !is_dense && cache.has_room(self.key, words * 3 / 4) {
            Plan::Batch
        } else if can_note && cache.has_room(self.key, triangles) {
            Plan::Notes
        } else {
            Plan::Forget
        }
    }
}

impl<T: Target> Painting<'_, '_, T> {
    /// Stores a batch for later bands, with the planes of its large triangles if room is plentiful.
    #[inline(never)]
    fn keep_and_fill(&mut self, key: Key, batch: &Batch<'_>, cache: &mut Cache<'_>) {
        let is_tall =
            batch.rows.end - cache.next_top() > 2 * (self.canvas.rows.end - self.canvas.rows.top);
        let words = match T::SAMPLES == 1 && is_tall {
            true => batch.record_words(self.layout),
            false => 0,
        };
        let is_plentiful = words > 0 && cache.has_room(key, 3 * words + batch.vertices.len());
        let Some(records) = cache.insert(key, batch, if is_plentiful { words } else { 0 }) else {
            return self.fill(batch);
        };
        if is_plentiful {
            batch.record(self.setting.view.viewport, self.layout, records);
        }
        self.fill(&Batch { records, ..*batch });
        cache.leave(key);
    }

    /// Out of line, so that only a painter without memory of its own pays for the stack.
    #[inline(never)]
    fn assemble_on_stack(&mut self, work: &Work<'_>, cache: &mut Cache<'_>) {
        self.assemble(work, &mut Assembler::zeroed(), cache);
    }

    #[inline(never)]
    fn assemble(
        &mut self,
        work: &Work<'_>,
        assembler: &mut Assembler,
        cache: &mut Cache<'_>,
    ) -> Option<()> {
        let &Work {
            chunk,
            key,
            projector,
            ..
        } = work;
        let (job, viewport, band) = (self.job, self.setting.view.viewport, self.canvas.rows);
        self.bind();
        let mut rules = Rules {
            viewport,
            rows: band,
            layout: self.layout,
            cull: job.state.get_cull(),
            mirrored: projector.mirrored(),
            z_clip: job.state.get_z_clip(),
        };
        let mut client = Vertices {
            painting: self,
            chunk,
            projector,
            overflowed: false,
        };

        if !work.is_noted {
            let triangles = chunk.triangles()?;
            client.project_corners(assembler.corners(), None)?;
            let words = rules
                .layout
                .small_words(chunk.corner_count(), triangles.len());
            let plan = match job.draw.rows.end > cache.next_top() {
                true => work.plan(cache, words, triangles.len()),
                false => Plan::Forget,
            };
            if plan != Plan::Forget {
                rules.rows.end = viewport.height;
            }
            let mut is_noted = false;
            if plan == Plan::Notes {
                let notes = assembler.note::<T>(triangles, &rules);
                if notes.is_some_and(|notes| notes.triangles.is_empty()) {
                    cache.finish(key);
                    return None;
                }
                is_noted = notes
                    .and_then(|notes| cache.insert(key, &notes, 0).map(drop))
                    .is_some();
                rules.rows = band;
            }
            if !is_noted {
                let batch =
                    assembler.assemble::<T>(triangles, projector.compact(), &rules, &mut client);
                match plan == Plan::Batch && !client.overflowed {
                    true => self.keep_and_fill(key, &batch, cache),
                    false => self.fill(&batch),
                }
                return Some(());
            }
        }
        assembler.recall(&cache.find(key)?, !work.is_noted, &rules, &mut client);
        cache.leave(key);
        Some(())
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
    fn project_corners(&self, corners: &mut [Corner], wanted: Option<&[u8]>) -> Option<()> {
        let geometry = self.painting.job.draw.geometry;
        self.painting.displacing(|displace| {
            self.projector
                .project(geometry, self.chunk, displace, corners, wanted)
        })
    }

    #[inline(never)]
    fn shade_corner(&self, corner: usize, lanes: &mut [u32]) -> Option<()> {
        let (index, stages) = (self.chunk.vertex(corner), &*self.painting.stages);
        match self.painting.job.draw.geometry {
            Geometry::Mesh(mesh) => stages.shade(
                Vertex {
                    attributes: &mesh.attributes,
                    index,
                },
                lanes,
            ),
            Geometry::ClipSpace(vertices, _) => {
                let vertex = vertices.get(index)?;
                let attributes = &Attributes {
                    uvs: slice::from_ref(&vertex.uv),
                    colors: slice::from_ref(&vertex.color),
                    ..Attributes::NONE
                };
                stages.shade(
                    Vertex {
                        attributes,
                        index: 0,
                    },
                    lanes,
                );
            }
        }
        Some(())
    }
}

impl<T: Target> Client for Vertices<'_, '_, '_, T> {
    fn shade(&mut self, vertices: Unshaded<'_>) {
        match (self.painting.job.draw.geometry, self.chunk) {
            (Geometry::Mesh(mesh), Chunk::Cluster(..)) => {
                self.painting.stages.shade_cluster(
                    &mesh.attributes,
                    self.chunk.vertex(0),
                    vertices,
                );
            }
            _ => vertices.shade_with(&mut |corner, lanes| _ = self.shade_corner(corner, lanes)),
        }
    }

    fn unprojected(&mut self, corner: usize, lanes: &mut [u32]) -> ClipPosition {
        self.shade_corner(corner, lanes);
        let (geometry, index) = (self.painting.job.draw.geometry, self.chunk.vertex(corner));
        let position =
            |displace: Displace<'_>| self.projector.clip_position(geometry, index, displace);
        self.painting.displacing(position).unwrap_or_default()
    }

    fn project(&mut self, corners: &mut [Corner], wanted: &[u8]) {
        self.project_corners(corners, Some(wanted));
    }

    fn overflow(&mut self, batch: Batch<'_>) {
        self.overflowed = true;
        self.painting.fill(&batch);
    }
}
