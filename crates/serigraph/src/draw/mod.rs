//! Draws one pass of one object into one band.

mod cache;
mod chunk;
mod order;
mod painting;
mod pass;
mod primitive;
mod program;
mod projector;

use core::ops::Range;

pub(crate) use cache::Cache;
pub use order::Order;
pub(crate) use order::Sorter;
pub(crate) use primitive::UNBOUNDED;
pub use primitive::{Extrusion, Flat, Lines, Points};
pub(crate) use program::Program;
pub(crate) use projector::Projector;
use serigraph_raster::internal::{
    Assembler, Batch, Canvas, Collector, GeneralPath, Pipeline, Rows,
};
use serigraph_sort::Iter;

use crate::geometry::ClipMatrix;
use crate::setting::Setting;
use crate::{ClipVertex, Error, Material, Mesh, State, Target, Transform};

/// An object waiting in a frame.
pub struct Draw<'a, T: Target> {
    pub(crate) geometry: Geometry<'a>,
    /// The clusters or listed triangles to draw.
    pub(crate) range: Range<u32>,
    pub(crate) material: &'a dyn Material<T>,
    /// See `Material::passes_of`.
    pub(crate) variant: u16,
    pub(crate) transform: Transform,
    pub(crate) matrix: ClipMatrix,
    /// No pass reaches outside these.
    pub(crate) rows: Rows,
    /// What a frame debugger calls it.
    #[cfg(feature = "std")]
    pub(crate) name: Option<&'a str>,
}

/// So that `vec![DrawSlot::EMPTY; count]` works.
impl<T: Target> Clone for Draw<'_, T> {
    fn clone(&self) -> Self {
        Self {
            range: self.range.clone(),
            ..*self
        }
    }
}

#[derive(Clone, Copy)]
pub(crate) enum Geometry<'a> {
    Mesh(&'a Mesh<'a>),
    ClipSpace(&'a [ClipVertex], &'a [[u16; 3]]),
}

/// The memory that one core carries from band to band.
pub(crate) struct Workshop<'a, T: Target> {
    /// Carved from the caller's cache, if that is large enough.
    pub assembler: Option<&'a mut Assembler>,
    pub projector: Projector,
    pub cache: Cache<'a>,
    pub sorter: Sorter<'a, T>,
    pub pipeline: Pipeline<T>,
}

/// Where the passes of a band go.
pub(crate) struct Site<'a, 'm, T: Target> {
    pub setting: &'a Setting,
    pub canvas: Canvas<'a, T>,
    pub workshop: &'a mut Workshop<'m, T>,
    /// The first column that may have been drawn in, and the one after the last.
    pub touched: [i32; 2],
}

/// One pass of one object.
pub(crate) struct Job<'a, T: Target> {
    pub draw: &'a Draw<'a, T>,
    pub state: &'a State,
    pub path: Option<GeneralPath<T>>,
    /// Rises from pass to pass through the frame, and is the same in every band.
    pub serial: u32,
    /// Takes the pass's triangles or fragments, to sort them.
    pub collector: Option<&'a dyn Collector<T>>,
    /// Sorted triangles of the pass, to draw in place of its geometry.
    pub batch: Option<&'a Batch<'a>>,
}

impl<'a, T: Target> Job<'a, T> {
    /// A job that can serve any state and any loops.
    fn new(draw: &'a Draw<'a, T>, state: &'a State, serial: u32) -> Self {
        Self::on_path(draw, state, Some(GeneralPath::NEW), serial)
    }

    fn on_path(
        draw: &'a Draw<'a, T>,
        state: &'a State,
        path: Option<GeneralPath<T>>,
        serial: u32,
    ) -> Self {
        Self {
            draw,
            state,
            path,
            serial,
            collector: None,
            batch: None,
        }
    }
}

/// For pass `number` of the frame's object `index`.
#[inline(always)]
fn serial(index: usize, number: u32) -> u32 {
    /// Passes beyond this many in a material share serial numbers, and are not cached.
    const PASS_BITS: u32 = 8;
    match number >> PASS_BITS == 0 && index >> (32 - PASS_BITS) == 0 {
        true => (index as u32) << PASS_BITS | number,
        false => cache::UNCACHED,
    }
}

impl<T: Target> Site<'_, '_, T> {
    /// Runs every pass of the draws that reach the band.
    pub fn draw_all<'d>(&mut self, draws: Iter<'d, Draw<'d, T>>) -> Result<(), Error> {
        self.workshop.cache.begin_band(self.canvas.rows);
        if let Some(draw_sorted) = self.workshop.sorter.hook() {
            return draw_sorted(self, draws);
        }
        for (index, draw) in draws.enumerate() {
            if !draw.rows.within(self.canvas.rows).is_empty() {
                self.draw_object(index, draw);
            }
        }
        self.workshop.cache.end_band();
        Ok(())
    }

    #[inline(always)]
    fn draw_object(&mut self, index: usize, draw: &Draw<'_, T>) {
        let mut number = 0u32;
        draw.material.passes_of(draw.variant, &mut |pass| {
            let job = Job::on_path(draw, &pass.state, pass.path, serial(index, number));
            pass.program.draw(self, &job);
            number = number.saturating_add(1);
        });
    }
}
