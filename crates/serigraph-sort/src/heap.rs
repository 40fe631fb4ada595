//! Heapsort on the keys of slots.
//!
//! It takes `n log n` steps at worst and no memory, and is a small fraction of the code of
//! `sort_unstable`. No two keys are equal, so the order is stable although heapsort is not.

use crate::Slot;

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
