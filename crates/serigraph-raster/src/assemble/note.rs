//! A triangle without its vertices: a fifth of the memory of a batch.
//!
//! When a dense mesh's batches do not fit the cache, its notes do. A later band then projects and
//! shades only the vertices of its own triangles, and need not cull or sort them again.

use super::output::{ALL_CORNERS, CORNER_BITS};
use crate::batch::Triangle;
use crate::canvas::Rows;

/// From the lowest bit: three corners from top to bottom, two bits of a row count, the flags of a
/// [`Triangle`], the rest of the count, and the first row's distance from a base.
#[derive(Clone, Copy)]
pub(super) struct Note(pub u32);

const FLAGS: u32 = Triangle::BACK | Triangle::LARGE;
const _: () = assert!(FLAGS == 0b11 << 20 && CORNER_BITS == 6);

impl Note {
    /// `None` if the rows, which are counted from the base, do not fit.
    #[inline(always)]
    pub fn new(keys: [i32; 3], flags: u32, first: i32, end: i32) -> Option<Self> {
        let corner = |key: i32| (key as usize % ALL_CORNERS) as u32;
        let corners =
            corner(keys[0]) | corner(keys[1]) << CORNER_BITS | corner(keys[2]) << (2 * CORNER_BITS);
        let (first, count) = (first as u32, (end - first) as u32);
        let rows = first << 25 | count >> 2 << 22 | (count & 3) << 18;
        (first >> 7 | count >> 5 == 0).then_some(Self(corners | flags | rows))
    }

    /// Whether it reaches `rows`, which are counted from the base.
    #[inline(always)]
    pub fn touches(self, rows: Rows) -> bool {
        let first = (self.0 >> 25) as i32;
        first < rows.end && first + ((self.0 >> 22 & 7) << 2 | self.0 >> 18 & 3) as i32 > rows.top
    }

    /// Numbers whose low bits are the corners.
    #[inline(always)]
    pub fn keys(self) -> [i32; 3] {
        let word = self.0 as i32;
        [word, word >> CORNER_BITS, word >> (2 * CORNER_BITS)]
    }

    #[inline(always)]
    pub fn flags(self) -> u32 {
        self.0 & FLAGS
    }
}
