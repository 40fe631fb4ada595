//! Takes triangles out of their batches and puts them together in another order.

use serigraph_core::invariant;

use crate::batch::{Batch, LARGE_HEAD, SMALL_HEAD, Triangle, large_corner, small_position};
use crate::canvas::Rows;
use crate::layout::{Layout, MAX_LANES};
use crate::target::{Target, sample_reach};

/// A triangle with its vertices. Stored, it is a word of flags and then the three vertices.
pub struct StoredTriangle<'a> {
    flags: u32,
    /// From top to bottom.
    vertices: [&'a [u32]; 3],
    /// The sum of the corners' depths, which is three times the depth at the centre.
    pub depth: u32,
}

impl<'a> StoredTriangle<'a> {
    /// The triangle `word` of `batch`, if it reaches a sample in `rows`.
    #[inline]
    pub fn of<T: Target>(batch: &Batch<'a>, word: u32, layout: Layout, rows: Rows) -> Option<Self> {
        let triangle = Triangle(word);
        let vertex = |offset: usize| {
            let words = batch.vertices.get(offset..)?;
            let (y, z, head) = if triangle.is_large() {
                let corner = large_corner(words.first_chunk()?);
                (corner.y, corner.z as u32, LARGE_HEAD)
            } else {
                let &[position, z] = words.first_chunk::<SMALL_HEAD>()?;
                (small_position(position)[1], z, SMALL_HEAD)
            };
            Some((y, z, words.get(..head + layout.lanes())?))
        };
        let [top, middle, bottom] = triangle.vertices();
        let (top, bottom) = (
            invariant!(vertex(top), None),
            invariant!(vertex(bottom), None),
        );
        let reached = Rows::between(top.0, bottom.0, sample_reach::<T>());
        if reached.within(rows).is_empty() {
            return None;
        }
        let middle = invariant!(vertex(middle), None);
        Some(Self {
            flags: word & (Triangle::BACK | Triangle::LARGE),
            vertices: [top.2, middle.2, bottom.2],
            depth: top.1.wrapping_add(middle.1).wrapping_add(bottom.1),
        })
    }

    /// How many words it takes when stored.
    #[inline]
    pub fn words(&self) -> usize {
        1 + 3 * self.vertices[0].len()
    }

    /// Fills [`words`](Self::words) words.
    #[inline]
    pub fn store(&self, mut words: &mut [u32]) {
        *invariant!(words.split_off_first_mut()) = self.flags;
        for vertex in self.vertices {
            invariant!(words.split_off_mut(..vertex.len())).copy_from_slice(vertex);
        }
    }
}

const TRIANGLES: usize = 12;
const VERTEX_WORDS: usize = 108;
const _: () = assert!(VERTEX_WORDS >= 3 * (LARGE_HEAD + MAX_LANES));

/// A few stored triangles of one pass, made into a batch again.
pub struct BatchBuilder {
    triangles: [u32; TRIANGLES],
    vertices: [u32; VERTEX_WORDS],
    triangle_count: usize,
    word_count: usize,
}

impl BatchBuilder {
    /// No triangles.
    pub const EMPTY: Self = Self {
        triangles: [0; TRIANGLES],
        vertices: [0; VERTEX_WORDS],
        triangle_count: 0,
        word_count: 0,
    };

    /// Adds a stored triangle, and returns whether there was room. There always is for one.
    pub fn push(&mut self, stored: &[u32]) -> bool {
        let (&flags, vertices) = invariant!(stored.split_first(), false);
        let (Some(slot), Some(room)) = (
            self.triangles.get_mut(self.triangle_count),
            (self.vertices).get_mut(self.word_count..self.word_count + vertices.len()),
        ) else {
            return false;
        };
        room.copy_from_slice(vertices);
        // Divides by 3, for multiples of it below 2^15.
        let stride = (vertices.len() as u32 * 21846) >> 16;
        let first = self.word_count as u32;
        *slot = Triangle::new([first, first + stride, first + 2 * stride], flags).0;
        self.triangle_count += 1;
        self.word_count += vertices.len();
        true
    }

    /// The triangles pushed since the last call, to be drawn in `rows`. The batch claims no columns.
    pub fn take(&mut self, rows: Rows) -> Batch<'_> {
        let count = core::mem::take(&mut self.triangle_count);
        self.word_count = 0;
        Batch {
            triangles: invariant!(self.triangles.get(..count), Batch::EMPTY),
            vertices: &self.vertices,
            records: &[],
            rows,
            columns: [i32::MAX, 0],
        }
    }
}
