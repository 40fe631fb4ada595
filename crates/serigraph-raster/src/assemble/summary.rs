//! A triangle without its vertices: a fifth of the memory of a batch.
//!
//! When a dense mesh's batches do not fit the cache, its summaries do. A later band then projects and
//! shades only the vertices of its own triangles, and need not cull or sort them again.

use super::corners::{ALL_CORNERS, CORNER_BITS};
use crate::batch::Triangle;
use crate::canvas::Rows;
use serigraph_core::machine::hide;

/// From the lowest bit: three corners from top to bottom, the flags of a [`Triangle`], the row
/// after its last, and its first row. Rows are counted from a base, and stop at [`FAR`].
#[derive(Clone, Copy)]
pub(super) struct Summary(pub u32);

const FAR: i32 = 63;
const FLAGS: u32 = Triangle::BACK | Triangle::LARGE;
const _: () = assert!(FLAGS == 0b11 << 20 && CORNER_BITS == 6);

impl Summary {
    #[inline(always)]
    pub fn new(keys: [i32; 3], flags: u32, first: i32, end: i32) -> Self {
        let corner = |key: i32| (key as usize % ALL_CORNERS) as u32;
        let corners =
            corner(keys[0]) | corner(keys[1]) << CORNER_BITS | corner(keys[2]) << (2 * CORNER_BITS);
        let rows = first.clamp(0, FAR) << 26 | end.clamp(0, FAR) << 20;
        Self(corners | flags >> 2 | rows as u32)
    }

    /// A test that passes the summaries that reach `rows`, and perhaps others beyond [`FAR`].
    #[inline(always)]
    pub fn reaching(rows: Rows) -> impl Fn(&Self) -> bool {
        let with_ones = |row: i32| hide((row as u32) << 26 | u32::MAX >> 6);
        let (above, last) = (rows.top.clamp(0, FAR - 1), (rows.end - 1).clamp(0, FAR));
        let (above, last) = (with_ones(above), with_ones(last));
        move |summary| summary.0 <= last && summary.0 << 6 > above
    }

    /// Numbers whose low bits are the corners.
    #[inline(always)]
    pub fn keys(self) -> [i32; 3] {
        let word = self.0 as i32;
        [word, word >> CORNER_BITS, word >> (2 * CORNER_BITS)]
    }

    #[inline(always)]
    pub fn flags(self) -> u32 {
        self.0 << 2 & FLAGS
    }
}
