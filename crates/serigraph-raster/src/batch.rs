//! Triangles that are culled, clipped and shaded, packed into words that any band can draw.
//!
//! A vertex is a few words followed by its lanes. Small triangles use `[y << 16 | x, z]`, and
//! large ones `[x, y, z, w]`. A triangle is one word: see [`Triangle`].

use serigraph_core::Face;

use crate::canvas::Rows;
use crate::layout::Layout;
use crate::viewport::Corner;

pub(crate) const SMALL_HEAD: usize = 2;
pub(crate) const LARGE_HEAD: usize = 4;

/// The word offsets of three vertices from top to bottom, 10 bits each, and two flags.
#[derive(Clone, Copy)]
pub(crate) struct Triangle(pub u32);

impl Triangle {
    pub const BACK: u32 = 1 << 20;
    pub const LARGE: u32 = 1 << 21;
    /// The most words of vertices that offsets can reach.
    pub const REACH: usize = 1 << 10;

    #[inline(always)]
    pub fn new([top, middle, bottom]: [u32; 3], flags: u32) -> Self {
        Self(top << 22 | flags | middle << 10 | bottom)
    }

    #[inline(always)]
    pub fn vertices(self) -> [usize; 3] {
        let offset = |shift: u32| (self.0 >> shift) as usize % Self::REACH;
        [offset(22), offset(10), offset(0)]
    }

    #[inline(always)]
    pub fn is_large(self) -> bool {
        self.0 & Self::LARGE != 0
    }

    #[inline(always)]
    pub fn face(self) -> Face {
        match self.0 & Self::BACK {
            0 => Face::Front,
            _ => Face::Back,
        }
    }
}

#[inline(always)]
pub(crate) fn small_head(corner: &Corner) -> [u32; SMALL_HEAD] {
    [(corner.y << 16 | corner.x) as u32, corner.z as u32]
}

/// The x and y in the first word of a small triangle's vertex.
#[inline(always)]
pub(crate) fn small_position(word: u32) -> [i32; 2] {
    [(word & 0xffff) as i32, (word >> 16) as i32]
}

#[inline(always)]
pub(crate) fn large_head(corner: &Corner) -> [u32; LARGE_HEAD] {
    [
        corner.x as u32,
        corner.y as u32,
        corner.z as u32,
        corner.w as u32,
    ]
}

#[inline(always)]
pub(crate) fn large_corner(&[x, y, z, w]: &[u32; LARGE_HEAD]) -> Corner {
    let (x, y, z, w) = (x as i32, y as i32, z as i32, w as i32);
    Corner { x, y, z, w }
}

/// Triangles ready to draw, in order.
#[derive(Clone, Copy, Debug)]
pub struct Batch<'a> {
    /// One word each.
    pub triangles: &'a [u32],
    /// The words that the triangles point into.
    pub vertices: &'a [u32],
    /// The planes of its large triangles, or nothing: see [`write_records`](Self::write_records).
    pub records: &'a [u32],
    /// Every pixel of the batch is in these rows.
    pub rows: Rows,
    /// The first column with a pixel, and the one after the last.
    pub columns: [i32; 2],
}

impl Batch<'_> {
    /// Whether it holds summaries of triangles in place of triangles and vertices.
    #[inline]
    pub fn is_summary(&self) -> bool {
        self.vertices.is_empty() && !self.triangles.is_empty()
    }

    /// How many words a batch of small triangles takes.
    #[inline]
    pub const fn small_words(layout: Layout, vertices: usize, triangles: usize) -> usize {
        vertices * (SMALL_HEAD + layout.lanes()) + triangles
    }

    /// No triangles.
    pub const EMPTY: Self = Self {
        triangles: &[],
        vertices: &[],
        records: &[],
        rows: Rows { top: 0, end: 0 },
        columns: [0; 2],
    };
}
