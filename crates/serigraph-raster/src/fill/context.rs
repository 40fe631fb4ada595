//! A batch and the band that it is drawn in.

use serigraph_core::invariant;

use crate::batch::{Batch, Triangle, large_corner};
use crate::canvas::{Rows, Span};
use crate::depth_map::DepthMap;
use crate::merge::collector::Collector;
use crate::merge::pipeline::Pipeline;
use crate::setup::record::{Entry, record_length};
use crate::target::{Target, sample_reach};

/// What filling a batch needs, apart from the shader.
pub(crate) struct Context<'a, T: Target> {
    pub pixels: Span<'a, T>,
    pub width: usize,
    pub rows: Rows,
    pub pipeline: &'a mut Pipeline<T>,
    pub depth_map: &'a DepthMap,
    pub collector: Option<&'a dyn Collector<T>>,
    pub batch: &'a Batch<'a>,
    /// Those of the batch's records whose triangles are still to come.
    pub records: &'a [Entry],
}

/// A large triangle that reaches the band.
pub(crate) struct LargeTriangle<'a> {
    pub triangle: Triangle,
    /// From top to bottom.
    pub corners: [[i32; 2]; 3],
    /// The band's rows that it reaches.
    pub rows: Rows,
    /// Its planes, if the batch keeps them.
    pub record: Option<&'a [Entry]>,
}

impl<'a, T: Target> Context<'a, T> {
    /// Where a pixel of the frame is in the band.
    #[inline(always)]
    pub fn index(&self, x: i32, y: i32) -> usize {
        let row = y.wrapping_sub(self.rows.top) as usize;
        row.wrapping_mul(self.width).wrapping_add(x as usize)
    }

    /// Moves past the batch's next large triangle, and returns it if it reaches the band.
    #[inline(never)]
    pub fn next_large(&mut self, triangle: Triangle) -> Option<LargeTriangle<'a>> {
        let record = (self.records).split_off(..record_length(self.pipeline.layout));
        let position = |offset: usize| {
            let head = self
                .batch
                .vertices
                .get(offset..)
                .and_then(<[_]>::first_chunk);
            let corner = large_corner(invariant!(head, [0; 2]));
            [corner.x, corner.y]
        };
        let [top, middle, bottom] = triangle.vertices();
        let (top, bottom) = (position(top), position(bottom));
        let rows = Rows::between(top[1], bottom[1], sample_reach::<T>()).within(self.rows);
        (!rows.is_empty()).then(|| LargeTriangle {
            triangle,
            corners: [top, position(middle), bottom],
            rows,
            record,
        })
    }
}
