//! One lane of the triangle that is being filled.

use serigraph_core::machine::{hide_address, rolled, shift_right};

use crate::layout::GAIN;
use crate::setup::plane::{Plane, Slopes};
use crate::setup::record::{Entry, split_entry};

/// Pixels between changes of a lane's step.
pub(crate) const GROUP: usize = 4;

/// A lane's plane, and where it stands along a span. Its values have 24 fractional bits, less its
/// scale, and wrap.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct Lane {
    /// At the run's first pixel.
    pub(crate) value: i32,
    /// What each pixel adds to the value.
    pub(crate) step: i32,
    /// What each whole [`GROUP`] adds to the step.
    pub(crate) bend: i32,
    /// Takes a value to 16 fractional bits. It is down to -2 for the largest numbers.
    pub(crate) shift: i32,
    /// With perspective, the plane and the base are those of a record's [`Entry`].
    pub(crate) plane: Plane,
    pub(crate) base: i32,
    /// With perspective, the plane's value and the lane's at the end of the current segment.
    pub(crate) weighted: i32,
    pub(crate) end_value: i32,
    /// The plane's, on a multisampled target.
    pub(crate) slopes: Slopes,
}

impl Lane {
    /// A lane that waits for a triangle.
    pub const ZERO: Self = Self {
        value: 0,
        step: 0,
        bend: 0,
        shift: 0,
        plane: Plane::ZERO,
        base: 0,
        weighted: 0,
        end_value: 0,
        slopes: Slopes::ZERO,
    };

    /// `scale` is how often the corners' values were halved.
    #[inline(always)]
    pub(crate) fn set_plane(&mut self, plane: Plane, scale: u32) {
        (self.plane, self.step, self.bend) = (plane, plane.right, 0);
        self.shift = GAIN as i32 - scale as i32;
    }

    #[inline(never)]
    pub(crate) fn set_entry(&mut self, entry: &Entry) {
        let (plane, word) = split_entry(entry);
        self.set_plane(plane, word as u32 & 0xff);
        self.base = word & !0xff;
    }

    /// One of a full-range lane's values, with 16 fractional bits. It saturates.
    #[inline(always)]
    pub(crate) fn unscaled(&self, value: i32) -> i32 {
        if self.shift >= 0 {
            return shift_right(value, self.shift as u32);
        }
        core::hint::cold_path();
        let up = self.shift.unsigned_abs() & 3;
        value.min(i32::MAX >> up).max(i32::MIN >> up) << up
    }
}

/// Changes each lane, with one pointer where the compiler would keep a base and an offset.
#[inline(always)]
pub(crate) fn visit(mut lanes: &mut [Lane], mut change: impl FnMut(&mut Lane)) {
    while let [lane, rest @ ..] = lanes {
        rolled();
        change(lane);
        lanes = hide_address(rest);
    }
}
