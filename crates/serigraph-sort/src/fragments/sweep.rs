//! Sweeps along the pixels, keeping the runs that cover the current one in order from far to near.
//!
//! The order changes only where a run starts or ends, or where two neighbours cross, so the sweep
//! jumps from one such pixel to the next. Blending is put off until a run ends or the order
//! changes, which keeps the pieces long.

use core::cmp::Ordering;

use serigraph_core::invariant;

use super::{Record, record, record_mut};
use crate::list::{END, link};

/// Takes a first pixel, a tag and fragments.
type Blend<'a> = &'a mut dyn FnMut(u32, u32, &[u32]);

/// No run reaches this pixel.
const NEVER: u32 = u32::MAX;

struct Sweep<'a> {
    words: &'a mut [u32],
    pixel: u32,
    /// The list of the runs that cover the pixel.
    farthest: u32,
    /// The first pixel at which one of them has ended.
    ending: u32,
    /// They are in order at every pixel before this one.
    crossing: u32,
}

/// Blends every run of the list `waiting`, which is sorted by first pixel.
pub(super) fn sweep(words: &mut [u32], mut waiting: u32, blend: Blend<'_>) {
    let mut sweep = Sweep {
        words,
        pixel: 0,
        farthest: END,
        ending: NEVER,
        crossing: NEVER,
    };
    loop {
        let (start, next) =
            record(sweep.words, waiting).map_or((NEVER, END), |r| (r.start, r.next));
        sweep.pixel = start.min(sweep.ending).min(sweep.crossing);
        if sweep.pixel == NEVER {
            return;
        } else if sweep.pixel == sweep.ending {
            sweep.retire(blend);
        } else if sweep.pixel == sweep.crossing {
            sweep.reorder(blend);
        } else {
            sweep.insert(waiting);
            waiting = next;
        }
    }
}

impl Sweep<'_> {
    /// Puts a run that covers the pixel in its place.
    #[inline(never)]
    fn insert(&mut self, index: u32) {
        let new = invariant!(record(self.words, index));
        let (depth, end) = (new.depth(self.pixel), new.end);
        let (mut behind, mut ahead) = (END, self.farthest);
        while let Some(other) = record(self.words, ahead)
            && match other.depth(self.pixel).cmp(&depth) {
                Ordering::Equal => !invariant!(self.wins_tie(index, ahead)),
                order => order.is_gt(),
            }
        {
            (behind, ahead) = (ahead, other.next);
        }
        link(self.words, &mut self.farthest, behind, index);
        link(self.words, &mut self.farthest, index, ahead);
        self.ending = self.ending.min(end);
        self.watch(behind, index);
        self.watch(index, ahead);
    }

    /// Blends and removes the runs that end here.
    #[inline(never)]
    fn retire(&mut self, blend: Blend<'_>) {
        let (mut index, mut nearest) = (self.farthest, END);
        self.ending = NEVER;
        while let Some(run) = record(self.words, index) {
            match run.end == self.pixel {
                true => nearest = index,
                false => self.ending = self.ending.min(run.end),
            }
            index = run.next;
        }
        // Whatever is behind one of them must be blended before it.
        let (mut behind, mut index) = (END, self.farthest);
        while let Some(&Record { next, end, .. }) = record(self.words, index) {
            self.catch_up(index, blend);
            if end == self.pixel {
                link(self.words, &mut self.farthest, behind, next);
                self.watch(behind, next);
            } else {
                behind = index;
            }
            if index == nearest {
                break;
            }
            index = next;
        }
    }

    /// Blends all that the old order holds for, and finds the order at this pixel.
    #[inline(never)]
    fn reorder(&mut self, blend: Blend<'_>) {
        // Taken from near to far, most runs find their place at the head of the list.
        let mut nearest = END;
        while let Some(&Record { next, .. }) = record(self.words, self.farthest) {
            self.catch_up(self.farthest, blend);
            link(self.words, &mut 0, self.farthest, nearest);
            (nearest, self.farthest) = (self.farthest, next);
        }
        self.crossing = NEVER;
        while let Some(&Record { next, .. }) = record(self.words, nearest) {
            self.insert(nearest);
            nearest = next;
        }
    }

    /// Blends a run's fragments before the pixel.
    #[inline(always)]
    fn catch_up(&mut self, index: u32, blend: Blend<'_>) {
        let run = invariant!(record_mut(self.words, index));
        let (start, end, tag) = (
            core::mem::replace(&mut run.start, self.pixel),
            run.end,
            run.tag,
        );
        if start < self.pixel {
            let fragments = place(index, end, start)..place(index, end, self.pixel);
            blend(start, tag, invariant!(self.words.get(fragments)));
        }
    }

    /// Notes where two runs that have become neighbours may leave their order.
    #[inline(never)]
    fn watch(&mut self, behind: u32, ahead: u32) {
        // The farthest run has none behind it, and the nearest none ahead.
        let (Some(a), Some(b)) = (record(self.words, behind), record(self.words, ahead)) else {
            return;
        };
        let is_clear = |pixel| {
            let (first, second) = (a.depth(pixel), b.depth(pixel));
            first > second || first == second && a.tag < b.tag
        };
        let end = a.end.min(b.end);
        if end == self.pixel {
            return;
        }
        let (mut clear, mut crossing) = (self.pixel, end - 1);
        if !is_clear(clear) {
            let holds =
                a.depth(clear) == b.depth(clear) && invariant!(self.wins_tie(behind, ahead));
            crossing = clear + u32::from(holds);
        } else if is_clear(crossing) {
            return;
        }
        // Depths are linear, so the order is clear up to some pixel and not after it.
        while crossing - clear > 1 {
            let middle = clear + (crossing - clear) / 2;
            match is_clear(middle) {
                true => clear = middle,
                false => crossing = middle,
            }
        }
        self.crossing = self.crossing.min(crossing);
    }

    /// Whether a run may be blended before another that has the same depth at the pixel.
    #[cold]
    fn wins_tie(&self, first: u32, second: u32) -> Option<bool> {
        let rank = |index| {
            let run = record(self.words, index)?;
            Some((run.tag, *self.words.get(place(index, run.end, self.pixel))?))
        };
        Some(rank(first)? <= rank(second)?)
    }
}

/// Where the fragment for `pixel` is, of the run at `index` that ends at `end`.
#[inline(always)]
fn place(index: u32, end: u32, pixel: u32) -> usize {
    index.wrapping_sub(end).wrapping_add(pixel) as usize
}
