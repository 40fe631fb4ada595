//! Passes that draw something other than a mesh's own triangles.
//!
//! Each is a [`Program`](super::Program) of its own, so none is linked unless it is named. They
//! cut their work into numbered pieces, which make triangles for the common assembler and are
//! cached from band to band as a mesh's chunks are.

mod extrusion;
mod flat;
mod lines;
mod points;
mod stage;

use bytemuck::Zeroable;
pub use extrusion::Extrusion;
pub use flat::Flat;
pub use lines::Lines;
pub use points::Points;
use serigraph_raster::internal::{
    Assembler, Batch, Client, ClipPosition, Corner, MAX_CORNERS, Rows, Rules, Unshaded,
};

use self::stage::Stage;
use super::cache::{Cache, Key};
use super::chunk::Chunks;
use super::{Draw, Geometry};
use crate::{Cull, Fx, Target};

/// The reach of a pass whose pixels are not bounded by its mesh.
pub(crate) const UNBOUNDED: Fx = Fx::MAX;

const MAX_TRIANGLES: usize = 64;
/// Pieces in a chunk are counted in this many bits of their number.
const PIECE_BITS: u32 = 6;

/// A few primitives. Each corner that it makes has a tag, by which it is asked about later.
trait Piece {
    fn build(&self, builder: &mut Builder<'_, '_>);

    fn shade(&self, tag: u32, stage: &mut dyn Stage, lanes: &mut [u32]);

    /// Needed only of a piece whose corners may need clipping.
    fn clip_position(&self, _tag: u32, _stage: &mut dyn Stage) -> Option<ClipPosition> {
        None
    }
}

/// `Assembler::assemble`, for the pass's target.
type Assemble =
    for<'a> fn(&'a mut Assembler, &[[u8; 3]], bool, &Rules, &mut dyn Client) -> Batch<'a>;

/// Draws the pieces of one pass in one band. Their numbers rise.
struct Pieces<'a, 'm> {
    stage: &'a mut dyn Stage,
    assembler: Option<&'a mut Assembler>,
    assemble: Assemble,
    cache: &'a mut Cache<'m>,
    /// Their rows are the band's.
    rules: Rules,
    serial: u32,
    /// Whether a later band may need what this one assembles.
    lasts: bool,
}

impl Pieces<'_, '_> {
    /// For primitives that have no back.
    fn face_the_front(&mut self) {
        (self.rules.cull, self.rules.mirrored) = (Cull::Off, false);
    }

    /// The chunks that may come within `margin` rows of the band, each with the number of its
    /// first piece.
    fn chunks<'d, T: Target>(
        &self,
        draw: &Draw<'d, T>,
        margin: i32,
        displaced: bool,
    ) -> impl Iterator<Item = (u32, super::chunk::Chunk<'d>)> + use<'d, T> {
        let rows = Rows {
            top: self.rules.rows.top - margin,
            end: self.rules.rows.end + margin,
        };
        Chunks::new(draw, self.rules.viewport, rows, displaced)
            .map(|(number, chunk)| (number << PIECE_BITS, chunk))
    }

    fn draw(&mut self, number: u32, piece: &dyn Piece) {
        if !self.replay(number) {
            self.assemble(number, piece);
        }
    }

    /// Draws a piece from the cache, if it is there.
    #[inline(never)]
    fn replay(&mut self, number: u32) -> bool {
        let key = self.key(number);
        let Some(batch) = self.cache.find(key) else {
            return false;
        };
        self.stage.draw(&batch);
        self.cache.leave(key);
        true
    }

    /// Makes and draws a piece that [`replay`](Self::replay) has just missed.
    fn assemble(&mut self, number: u32, piece: &dyn Piece) {
        match self.assembler.take() {
            Some(assembler) => {
                self.assemble_in(assembler, number, piece);
                self.assembler = Some(assembler);
            }
            None => self.assemble_on_stack(number, piece),
        }
    }

    /// Out of line, so that only a painter without memory of its own pays for the stack.
    #[inline(never)]
    fn assemble_on_stack(&mut self, number: u32, piece: &dyn Piece) {
        self.assemble_in(&mut Assembler::zeroed(), number, piece);
    }

    #[inline(never)]
    fn assemble_in(&mut self, assembler: &mut Assembler, number: u32, piece: &dyn Piece) {
        let (key, mut rules) = (self.key(number), self.rules);
        let likely_words = rules.layout.small_words(MAX_CORNERS / 2, MAX_CORNERS / 4);
        let keeps = self.lasts && self.cache.has_room(key, likely_words);
        if keeps {
            rules.rows.end = rules.viewport.height;
        }
        let mut builder = Builder {
            assembler,
            assemble: self.assemble,
            rules: &rules,
            vertices: Vertices {
                piece,
                stage: self.stage,
                tags: [0; MAX_CORNERS],
                overflowed: false,
            },
            corner_count: 0,
            triangles: heapless::Vec::new(),
        };
        piece.build(&mut builder);
        let vertices = &mut builder.vertices;
        let batch = (self.assemble)(
            builder.assembler,
            &builder.triangles,
            false,
            &rules,
            vertices,
        );
        if keeps && !vertices.overflowed && self.cache.insert(key, &batch, 0).is_some() {
            self.cache.leave(key);
        }
        vertices.stage.draw(&batch);
    }

    fn key(&self, chunk: u32) -> Key {
        let pass = self.serial;
        Key { pass, chunk }
    }
}

/// Collects a piece's corners and triangles.
struct Builder<'a, 's> {
    assembler: &'a mut Assembler,
    assemble: Assemble,
    rules: &'a Rules,
    vertices: Vertices<'a, 's>,
    corner_count: usize,
    triangles: heapless::Vec<[u8; 3], MAX_TRIANGLES>,
}

impl Builder<'_, '_> {
    fn stage(&mut self) -> &mut dyn Stage {
        self.vertices.stage
    }

    /// Makes room, if need be by drawing what is there, after which earlier corners are gone.
    fn reserve(&mut self, corners: usize, triangles: usize) {
        if self.corner_count + corners > MAX_CORNERS
            || self.triangles.len() + triangles > MAX_TRIANGLES
        {
            let batch = (self.assemble)(
                self.assembler,
                &self.triangles,
                false,
                self.rules,
                &mut self.vertices,
            );
            self.vertices.overflow(batch);
            self.triangles.clear();
            self.corner_count = 0;
        }
    }

    fn corner(&mut self, tag: u32, corner: Corner) -> u8 {
        let index = self.corner_count % MAX_CORNERS;
        self.vertices.tags[index] = tag;
        if let Some(slot) = self.assembler.corners().get_mut(index) {
            *slot = corner;
        }
        self.corner_count = index + 1;
        index as u8
    }

    /// The corner with this tag, which is added at its clip position if it is new.
    fn shared_corner(&mut self, tag: u32) -> Option<u8> {
        let mut known = self.vertices.tags.iter().take(self.corner_count);
        if let Some(index) = known.position(|&other| other == tag) {
            return Some(index as u8);
        }
        let position = self
            .vertices
            .piece
            .clip_position(tag, self.vertices.stage)?;
        Some(self.corner(tag, self.rules.viewport.corner(position)))
    }

    fn triangle(&mut self, corners: [u8; 3]) {
        // `reserve` has made room.
        let _ = self.triangles.push(corners);
    }

    /// Adds the quad from one corner to another, reaching `side` to the left of them and as far
    /// to the right.
    fn ribbon(&mut self, ends: [(u32, Corner); 2], side: [i32; 2]) {
        self.reserve(4, 2);
        let mut corners = [0; 4];
        for (pair, (tag, end)) in corners.as_chunks_mut::<2>().0.iter_mut().zip(ends) {
            *pair = [1, -1].map(|sign| self.corner(tag, moved(end, side, sign)));
        }
        let [a, b, c, d] = corners;
        self.triangle([a, b, d]);
        self.triangle([a, d, c]);
    }
}

fn moved(corner: Corner, [x, y]: [i32; 2], sign: i32) -> Corner {
    Corner {
        x: corner.x + sign * x,
        y: corner.y + sign * y,
        ..corner
    }
}

/// A piece's corners, as the assembler asks for them.
struct Vertices<'a, 's> {
    piece: &'a dyn Piece,
    stage: &'a mut (dyn Stage + 's),
    tags: [u32; MAX_CORNERS],
    overflowed: bool,
}

impl Client for Vertices<'_, '_> {
    fn shade(&mut self, vertices: Unshaded<'_>) {
        vertices.shade_with(&mut |corner, lanes| {
            self.piece
                .shade(self.tags[corner % MAX_CORNERS], self.stage, lanes);
        });
    }

    fn unprojected(&mut self, corner: usize, lanes: &mut [u32]) -> ClipPosition {
        let tag = self.tags[corner % MAX_CORNERS];
        self.piece.shade(tag, self.stage, lanes);
        self.piece
            .clip_position(tag, self.stage)
            .unwrap_or_default()
    }

    fn overflow(&mut self, batch: Batch<'_>) {
        self.overflowed = true;
        self.stage.draw(&batch);
    }
}

fn vertex_count(geometry: Geometry<'_>) -> usize {
    match geometry {
        Geometry::Mesh(mesh) => mesh.vertex_count(),
        Geometry::ClipSpace(vertices, _) => vertices.len(),
    }
}
