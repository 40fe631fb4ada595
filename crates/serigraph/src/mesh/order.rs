//! Takes sorted clusters from far to near, by the baker's binary space partitioning tree.
//!
//! Each run of clusters is found afresh from the root, so the walk needs no stack.

use core::ops::Range;

use serigraph_format::Split;

/// The eye on a mesh's grid, as x, y, z over w / 2^15, each of at most 13 bits. `eye − point`
/// leads towards the viewer, for either kind of camera.
pub(crate) type Eye = [i32; 4];

/// The clusters of a range that have yet to be taken.
pub(crate) struct FarToNear<'a> {
    splits: &'a [Split],
    eye: Eye,
    all: Range<u32>,
    taken: u32,
}

impl<'a> FarToNear<'a> {
    #[inline]
    pub fn new(splits: &'a [Split], all: Range<u32>, eye: Eye) -> Self {
        Self {
            splits,
            eye,
            all,
            taken: 0,
        }
    }

    /// How many clusters are left.
    #[inline]
    pub fn remaining(&self) -> usize {
        self.all.len() - self.taken as usize
    }

    /// The next leaf, or the largest subtree around it that `is_whole` accepts. It is never empty.
    #[inline(never)]
    pub fn next(&mut self, is_whole: &dyn Fn(&Range<u32>) -> bool) -> Option<Range<u32>> {
        if self.remaining() == 0 {
            return None;
        }
        let (mut node, mut run, mut skipped) = (self.splits.first(), self.all.clone(), self.taken);
        while let Some(split) = node.filter(|_| !is_whole(&run)) {
            let middle = split.middle.max(run.start).min(run.end);
            let mut far = (split.behind, run.start..middle);
            let mut near = (split.in_front, middle..run.end);
            let ([a, b, c], [x, y, z, w]) = (split.normal.map(i32::from), self.eye);
            if a * x + b * y + c * z < i32::from(split.offset) * w {
                (far, near) = (near, far);
            }
            let child;
            (child, run) = match skipped.checked_sub(far.1.len() as u32) {
                Some(rest) => {
                    skipped = rest;
                    near
                }
                None => far,
            };
            // A model opens only if children come after their parents, so the walk ends.
            node = child.of(self.splits);
        }
        run.start += skipped;
        self.taken += run.len() as u32;
        Some(run)
    }
}

#[cfg(test)]
mod tests {
    use std::vec::Vec;

    use serigraph_format::Index;

    use super::*;

    /// Clusters 0 and 1 are left of x = 0. Of the others, 2 is below y = 0 and 3 and 4 are above.
    fn runs(all: Range<u32>, eye: [i32; 2]) -> Vec<Range<u32>> {
        let split = |normal, middle, in_front| Split {
            normal,
            offset: 0,
            middle,
            behind: Index::NONE,
            in_front: Index::new(in_front),
        };
        let splits = [split([1, 0, 0], 2, Some(1)), split([0, 1, 0], 3, None)];
        let mut order = FarToNear::new(&splits, all, [eye[0], eye[1], 0, 1]);
        core::iter::from_fn(|| order.next(&|_| false)).collect()
    }

    #[test]
    fn the_side_that_the_eye_is_on_comes_last() {
        assert_eq!(runs(0..5, [9, 9]), [0..2, 2..3, 3..5]);
        assert_eq!(runs(0..5, [9, -9]), [0..2, 3..5, 2..3]);
        assert_eq!(runs(0..5, [-9, -9]), [3..5, 2..3, 0..2]);
        assert_eq!(runs(1..4, [-9, 9]), [2..3, 3..4, 1..2]);
    }
}
