//! One face's state reduced to arithmetic, so that no pixel pays for a `match`.

use serigraph_core::{Compare, Coverage, Face};

use crate::{Stencil, StencilOp};

/// The stencil test and operations of one face, from [`Stencil::for_face`].
///
/// Each takes a few instructions whatever the state, and fewer when the state is a constant.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct FaceStencil {
    test: Test,
    pass: Update,
    fail: Update,
    z_fail: Update,
}

impl Stencil {
    /// One face's state in the form that tests and updates pixels. Make it once for many pixels.
    #[inline]
    pub const fn for_face(self, face: Face) -> FaceStencil {
        FaceStencil::new(self, face)
    }
}

impl FaceStencil {
    #[inline]
    const fn new(stencil: Stencil, face: Face) -> Self {
        let (reference, write_mask) = (stencil.get_reference(), stencil.get_write_mask());
        Self {
            test: Test::new(
                stencil.get_compare(face),
                reference,
                stencil.get_read_mask(),
            ),
            pass: Update::new(stencil.get_pass(face), reference, write_mask),
            fail: Update::new(stencil.get_fail(face), reference, write_mask),
            z_fail: Update::new(stencil.get_z_fail(face), reference, write_mask),
        }
    }

    /// Whether a fragment passes the stencil test.
    #[inline(always)]
    pub const fn passes(&self, stored: u8) -> bool {
        self.test.passes(stored)
    }

    /// The value to store after the stencil and depth tests have passed.
    #[inline(always)]
    pub const fn on_pass(&self, stored: u8) -> u8 {
        self.pass.apply(stored)
    }

    /// The value to store after the stencil test has failed.
    #[inline(always)]
    pub const fn on_fail(&self, stored: u8) -> u8 {
        self.fail.apply(stored)
    }

    /// The value to store after the stencil test has passed and the depth test has failed.
    #[inline(always)]
    pub const fn on_z_fail(&self, stored: u8) -> u8 {
        self.z_fail.apply(stored)
    }

    /// The pixels of a run for which [`passes`](Self::passes) holds.
    #[inline]
    pub fn test_run(&self, stored: &[u8]) -> Coverage {
        match self.test.count {
            0 => Coverage::NONE,
            Test::EVERY_VALUE => Coverage::first(stored.len()),
            _ => Coverage::from_flags(stored.iter().map(|&value| self.passes(value))),
        }
    }

    /// Applies `Pass`, `Fail` and `ZFail` to their pixels of a run. The three sets should not overlap.
    #[inline]
    pub fn update_run(
        &self,
        stored: &mut [u8],
        passed: Coverage,
        failed: Coverage,
        z_failed: Coverage,
    ) {
        self.pass.apply_run(stored, passed);
        self.fail.apply_run(stored, failed);
        self.z_fail.apply_run(stored, z_failed);
    }
}

impl Default for FaceStencil {
    fn default() -> Self {
        Stencil::DEFAULT.for_face(Face::Front)
    }
}

/// Every comparison with a fixed `Ref` accepts one range of values, which may wrap round.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Test {
    read_mask: u8,
    first: u8,
    count: u16,
}

impl Test {
    const EVERY_VALUE: u16 = 256;

    #[inline]
    const fn new(compare: Compare, reference: u8, read_mask: u8) -> Self {
        let reference = reference & read_mask;
        let (next, below) = (reference.wrapping_add(1), reference as u16);
        let (first, count) = match compare {
            Compare::Never => (0, 0),
            Compare::Less => (next, 255 - below),
            Compare::Equal => (reference, 1),
            Compare::LEqual => (reference, 256 - below),
            Compare::Greater => (0, below),
            Compare::NotEqual => (next, 255),
            Compare::GEqual => (0, below + 1),
            Compare::Always => (0, Self::EVERY_VALUE),
        };
        Self {
            read_mask,
            first,
            count,
        }
    }

    #[inline(always)]
    const fn passes(&self, stored: u8) -> bool {
        ((stored & self.read_mask).wrapping_sub(self.first) as u16) < self.count
    }
}

/// Every operation, write mask included, is `(stored & keep) ^ flip ^ (stepped & take)`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Update {
    keep: u8,
    flip: u8,
    take: u8,
    /// Added, wrapping, to give `stepped`.
    step: u8,
    /// The stored value at which a saturating operation stops stepping.
    stop: u16,
}

impl Update {
    /// A `stop` that no stored value reaches.
    const WRAP: u16 = 256;

    #[inline]
    const fn new(op: StencilOp, reference: u8, write_mask: u8) -> Self {
        match op {
            StencilOp::Keep => Self::bitwise(0xFF, 0),
            StencilOp::Zero => Self::bitwise(!write_mask, 0),
            StencilOp::Replace => Self::bitwise(!write_mask, reference & write_mask),
            StencilOp::Invert => Self::bitwise(0xFF, write_mask),
            StencilOp::IncrSat => Self::counting(1, 255, write_mask),
            StencilOp::DecrSat => Self::counting(-1, 0, write_mask),
            StencilOp::IncrWrap => Self::counting(1, Self::WRAP, write_mask),
            StencilOp::DecrWrap => Self::counting(-1, Self::WRAP, write_mask),
        }
    }

    const fn bitwise(keep: u8, flip: u8) -> Self {
        Self {
            keep,
            flip,
            take: 0,
            step: 0,
            stop: Self::WRAP,
        }
    }

    const fn counting(step: i8, stop: u16, write_mask: u8) -> Self {
        Self {
            keep: !write_mask,
            flip: 0,
            take: write_mask,
            step: step as u8,
            stop,
        }
    }

    #[inline(always)]
    const fn apply(&self, stored: u8) -> u8 {
        let stepped = if stored as u16 == self.stop {
            stored
        } else {
            stored.wrapping_add(self.step)
        };
        self.apply_bitwise(stored) ^ (stepped & self.take)
    }

    /// All of [`apply`](Self::apply) when `take` is zero.
    #[inline(always)]
    const fn apply_bitwise(&self, stored: u8) -> u8 {
        (stored & self.keep) ^ self.flip
    }

    #[inline(always)]
    fn apply_run(&self, stored: &mut [u8], coverage: Coverage) {
        let keeps = self.keep == 0xFF && self.flip == 0;
        if !keeps && !coverage.is_empty() {
            self.write_run(stored, coverage);
        }
    }

    // Out of line, so that `Pass`, `Fail` and `ZFail` share one copy of the loops.
    #[inline(never)]
    fn write_run(&self, stored: &mut [u8], coverage: Coverage) {
        if !coverage.is_all_of(stored.len()) {
            return coverage.for_each(stored, |value| *value = self.apply(*value));
        }
        // Neighbours nearly always hold the same value, so each result serves a stretch.
        let (mut old, mut new) = (0, self.apply(0));
        let mut rest = stored;
        while let [value, after @ ..] = core::mem::take(&mut rest) {
            if *value != old {
                (old, new) = (*value, self.apply(*value));
            }
            (*value, rest) = (new, after);
            while rest.first_chunk() == Some(&[old; 4]) {
                let (four, after) = core::mem::take(&mut rest).split_at_mut(4);
                four.copy_from_slice(&[new; 4]);
                rest = after;
                serigraph_core::machine::rolled();
            }
        }
    }
}
