//! Draws a mesh's own triangles: takes each chunk from the cache, or assembles it, and has it
//! filled. A firmware holds this once, whatever its shaders.

use bytemuck::Zeroable;
use serigraph_core::invariant;
use serigraph_raster::Target;
use serigraph_raster::internal::{Assembler, Batch, ClipPosition, Corner, Unshaded, VertexStage};

use super::cache::{Cache, Key};
use super::chunk::{Chunk, Chunks};
use super::context::{BandContext, DrawCall, GeometryMemory};
use super::instance::Geometry;
use super::pass::PassContext;
use super::projector::{Projector, Vertices};
use super::stages::{ShaderInfo, Stages};

#[inline(never)]
pub(super) fn draw<T: Target>(
    band: &mut BandContext<'_, '_, T>,
    call: &DrawCall<'_, T>,
    mut shader: ShaderInfo,
    stages: &mut dyn Stages<T>,
) {
    // The caller chose where these vertices land, so perspective is never left out between them.
    if let Geometry::ClipSpace(..) = call.instance.geometry {
        shader.signature.layout = shader.signature.layout.strict();
    }
    let (viewport, rows) = (band.shared.view.viewport, band.canvas.rows);
    let (mut pass, memory) = PassContext::begin(band, call, shader, stages);
    if let Some(batch) = call.batch {
        return pass.fill(batch);
    }
    let GeometryMemory {
        assembler,
        cache,
        projector,
    } = memory;
    let mut chunks = Chunks::new(call.instance, viewport, rows, shader.placement.moves());
    while let Some((number, chunk)) = chunks.next() {
        let key = Key {
            pass: call.serial,
            chunk: number,
        };
        let found = cache.find(key);
        if let Some(batch) = &found
            && !batch.is_summary()
        {
            pass.fill(batch);
            cache.leave(key);
            continue;
        }
        let is_summarized = found.is_some();
        pass.prepare(projector, chunks.culls);
        if !is_summarized && projector.hides(chunk) {
            cache.finish(key);
            continue;
        }
        let miss = Miss {
            chunk,
            key,
            projector,
            clusters: chunks.clusters,
            is_summarized,
        };
        match assembler {
            Some(assembler) => pass.assemble(&miss, assembler, cache),
            None => pass.assemble_on_stack(&miss, cache),
        }
    }
}

/// A chunk whose batch is not in the cache.
struct Miss<'a> {
    chunk: Chunk<'a>,
    key: Key,
    projector: &'a Projector,
    /// How many clusters its draw has.
    clusters: usize,
    /// Whether the cache has summaries of its triangles.
    is_summarized: bool,
}

/// What later bands get of a chunk.
#[derive(Clone, Copy, PartialEq)]
enum Plan {
    Batch,
    Summaries,
    Forget,
}

impl Miss<'_> {
    /// A batch would take at most `words`, and about a quarter of that is usually culled.
    #[inline(always)]
    fn plan(&self, cache: &Cache<'_>, words: usize, triangles: usize, can_summarize: bool) -> Plan {
        // About an eighth of a mesh spans a band's edge. If that does not fit, batches would crowd out summaries.
        let is_dense = can_summarize && self.clusters.saturating_mul(words) / 8 > cache.capacity();
        if !is_dense && cache.has_room(self.key, words * 3 / 4) {
            Plan::Batch
        } else if can_summarize && cache.has_room(self.key, triangles) {
            Plan::Summaries
        } else {
            Plan::Forget
        }
    }
}

impl<T: Target> PassContext<'_, '_, T> {
    /// Stores a batch for later bands, with the planes of its large triangles if room is plentiful.
    #[inline(never)]
    fn keep_and_fill(&mut self, key: Key, batch: &Batch<'_>, cache: &mut Cache<'_>) {
        let (band, layout) = (self.canvas.rows, self.shader.signature.layout);
        let is_tall = batch.rows.end - cache.next_top() > 2 * (band.end - band.top);
        let words = match T::SAMPLES == 1 && is_tall {
            true => batch.record_words(layout),
            false => 0,
        };
        let is_plentiful = words > 0 && cache.has_room(key, 3 * words + batch.vertices.len());
        let Some(records) = cache.insert(key, batch, if is_plentiful { words } else { 0 }) else {
            return self.fill(batch);
        };
        if is_plentiful {
            batch.write_records::<T>(self.shared.view.viewport, layout, records);
        }
        self.fill(&Batch { records, ..*batch });
        cache.leave(key);
    }

    /// Out of line, so that only a painter without memory of its own pays for the stack.
    #[inline(never)]
    fn assemble_on_stack(&mut self, miss: &Miss<'_>, cache: &mut Cache<'_>) {
        self.assemble(miss, &mut Assembler::zeroed(), cache);
    }

    #[inline(never)]
    fn assemble(&mut self, miss: &Miss<'_>, assembler: &mut Assembler, cache: &mut Cache<'_>) {
        let &Miss {
            chunk,
            key,
            projector,
            ..
        } = miss;
        self.bind();
        let (mut state, band) = (self.assembly_state(), self.canvas.rows);
        let lasts = self.call.instance.rows.end > cache.next_top();
        let mut stage = ChunkVertices {
            pass: self,
            chunk,
            projector,
            overflowed: false,
        };

        if !miss.is_summarized {
            let triangles = chunk.triangles();
            let compact = stage.vertices().project_all(chunk, assembler.corners());
            let words = Batch::small_words(state.layout, chunk.corner_count(), triangles.len());
            let plan = match lasts {
                true => miss.plan(cache, words, triangles.len(), compact),
                false => Plan::Forget,
            };
            if plan != Plan::Forget {
                state.rows.end = state.viewport.height;
            }
            let mut is_summarized = false;
            if plan == Plan::Summaries {
                let summaries = assembler.summarize::<T>(triangles, &state);
                if summaries.is_some_and(|summaries| summaries.triangles.is_empty()) {
                    return cache.finish(key);
                }
                is_summarized =
                    summaries.is_some_and(|summaries| cache.insert(key, &summaries, 0).is_some());
                state.rows = band;
            }
            if !is_summarized {
                let batch = assembler.assemble::<T>(triangles, compact, &state, &mut stage);
                return match plan == Plan::Batch && !stage.overflowed {
                    true => self.keep_and_fill(key, &batch, cache),
                    false => self.fill(&batch),
                };
            }
        }
        let summaries = invariant!(cache.find(key));
        assembler.recall(&summaries, !miss.is_summarized, &state, &mut stage);
        cache.leave(key);
    }
}

/// A chunk's vertices, as the assembler asks for them.
struct ChunkVertices<'a, 'p, 'c, T: Target> {
    pass: &'a mut PassContext<'p, 'c, T>,
    chunk: Chunk<'a>,
    projector: &'a Projector,
    overflowed: bool,
}

impl<T: Target> ChunkVertices<'_, '_, '_, T> {
    #[inline(always)]
    fn vertices(&self) -> Vertices<'_> {
        self.pass.vertices(self.projector)
    }
}

impl<T: Target> VertexStage for ChunkVertices<'_, '_, '_, T> {
    fn shade(&mut self, unshaded: Unshaded<'_>) {
        match (self.pass.call.instance.geometry, self.chunk) {
            (Geometry::Mesh(mesh), Chunk::Cluster(..))
                if !self.pass.shader.placement.displaces() =>
            {
                (self.pass.stages).shade_cluster(&mesh.attributes, self.chunk.vertex(0), unshaded);
            }
            _ => unshaded.shade_with(&mut |corner, lanes| {
                self.vertices()
                    .shade(self.chunk.vertex(corner), None, lanes);
            }),
        }
    }

    fn unprojected(&mut self, corner: usize, lanes: &mut [u32]) -> ClipPosition {
        let (vertices, index) = (self.vertices(), self.chunk.vertex(corner));
        vertices.shade(index, None, lanes);
        vertices.clip_position(index)
    }

    fn project(&mut self, corners: &mut [Corner], wanted: &[u8]) {
        self.vertices().project(self.chunk, corners, Some(wanted));
    }

    fn overflow(&mut self, batch: Batch<'_>) {
        self.overflowed = true;
        self.pass.fill(&batch);
    }
}
