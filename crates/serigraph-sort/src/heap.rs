//! Heapsort on the keys of slots.
//!
//! It takes `n log n` steps at worst and no memory, and is a small fraction of the code of
//! `sort_unstable`. No two keys are equal, so the order is stable although heapsort is not.

use crate::{Distance, Queue, Slot};

/// An item's sort key, which moves while the item stays in its slot. The fields compare in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Key {
    pub(crate) queue: Queue,
    /// The distance, reversed in transparent queues.
    rank: i64,
    /// The slot that holds the item, which is also the order it was pushed in.
    pub(crate) slot: usize,
}

impl Key {
    pub(crate) const fn new(queue: Queue, distance: Distance, slot: usize) -> Self {
        let rank = if queue.is_transparent() {
            !distance.0
        } else {
            distance.0
        };
        Self { queue, rank, slot }
    }

    pub(crate) const fn distance(self) -> Distance {
        // Reversing is its own inverse.
        Distance(Self::new(self.queue, Distance(self.rank), 0).rank)
    }
}

/// Puts the keys in rising order, leaving the items where they are.
pub(crate) fn sort<T>(mut heap: &mut [Slot<T>]) {
    for root in (0..heap.len() / 2).rev() {
        sift_down(heap, root);
    }
    while let [greatest, .., last] = heap {
        core::mem::swap(&mut greatest.key, &mut last.key);
        let Some((_, rest)) = heap.split_last_mut() else {
            return;
        };
        heap = rest;
        sift_down(heap, 0);
    }
}

/// Sinks the key at `parent` until no child's is greater.
#[inline(never)]
fn sift_down<T>(heap: &mut [Slot<T>], mut parent: usize) {
    loop {
        let left = 2 * parent + 1;
        let child = match heap.get(left..) {
            Some([first, second, ..]) => left + usize::from(first.key < second.key),
            _ => left,
        };
        match heap.get_disjoint_mut([parent, child]) {
            Ok([above, below]) if above.key < below.key => {
                core::mem::swap(&mut above.key, &mut below.key)
            }
            _ => return,
        }
        parent = child;
    }
}
