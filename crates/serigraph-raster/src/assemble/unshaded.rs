//! Vertices that have their places in a batch, and wait for their values.

use serigraph_core::invariant;
use serigraph_core::machine::fence;

use super::corners::ALL_CORNERS;
use crate::batch::{large_head, small_head};
use crate::lanes::Lanes;
use crate::shade::varying::{Varying, store_lanes};
use crate::viewport::Corner;

/// Some of a batch's vertices. Shading them together keeps a shader's uniforms in registers.
pub struct Unshaded<'a> {
    /// For each vertex, its corner, plus [`ALL_CORNERS`] if it is a large triangle's.
    pub(super) tags: &'a [u8],
    pub(super) words: &'a mut [u32],
    pub(super) corners: &'a [Corner; ALL_CORNERS],
    pub(super) lanes: usize,
}

impl Unshaded<'_> {
    #[inline(always)]
    pub(super) fn tag(corner: usize, large: bool) -> u8 {
        (corner + usize::from(large) * ALL_CORNERS) as u8
    }

    /// Gives each vertex the varying of its corner.
    #[inline(always)]
    pub fn shade<V: Varying>(mut self, varying: impl Fn(usize) -> V) {
        while let Some((corner, lanes)) = self.next(V::Lanes::COUNT) {
            store_lanes(varying(corner), lanes);
        }
    }

    /// Has `write` fill in the lanes of each vertex, given its corner.
    #[inline(never)]
    pub fn shade_with(mut self, write: &mut dyn FnMut(usize, &mut [u32])) {
        while let Some((corner, lanes)) = self.next(self.lanes) {
            write(corner, lanes);
        }
    }

    /// Writes the head of the next vertex, and returns its corner and its lanes.
    #[inline(always)]
    fn next(&mut self, lanes: usize) -> Option<(usize, &mut [u32])> {
        let words = core::mem::take(&mut self.words);
        let tag = usize::from(*self.tags.split_off_first()?);
        let rest = match self.corners.get(tag) {
            Some(corner) => {
                let (head, rest) = invariant!(words.split_first_chunk_mut(), None);
                *head = small_head(corner);
                rest
            }
            None => {
                core::hint::cold_path();
                let (head, rest) = invariant!(words.split_first_chunk_mut(), None);
                *head = large_head(&self.corners[tag % ALL_CORNERS]);
                rest
            }
        };
        fence();
        let (lanes, rest) = invariant!(rest.split_at_mut_checked(lanes), None);
        self.words = rest;
        Some((tag % ALL_CORNERS, lanes))
    }
}
