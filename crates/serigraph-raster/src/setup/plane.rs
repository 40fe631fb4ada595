//! Values that are linear on the screen.

use crate::lanes::Lanes;

/// All arithmetic wraps: a sliver's slope may overflow, and still gives the right value at the
/// pixels inside it.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub(crate) struct Plane<L = i32> {
    /// The values at pixel (0, 0).
    pub origin: L,
    /// Their change for a pixel to the right.
    pub right: L,
    /// Their change for a pixel down.
    pub down: L,
}

impl<L: Lanes> Plane<L> {
    pub const ZERO: Self = Self {
        origin: L::ZERO,
        right: L::ZERO,
        down: L::ZERO,
    };

    #[inline(always)]
    pub fn at(&self, x: i32, y: i32) -> L {
        self.origin
            .plus(self.down.times(y))
            .plus(self.right.times(x))
    }

    #[inline(always)]
    pub fn slopes(&self) -> Slopes<L> {
        Slopes {
            right: self.right,
            down: self.down,
        }
    }

    /// From a plane whose coordinates are eighths of a pixel.
    #[inline(always)]
    pub fn from_eighths(eighths: Self) -> Self {
        Self {
            origin: eighths.origin,
            right: eighths.right.times(8),
            down: eighths.down.times(8),
        }
    }
}

/// How values change for an eighth of a pixel. A plane's slopes cannot be divided to give this,
/// since a sliver's have wrapped.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Slopes<L = i32> {
    pub right: L,
    pub down: L,
}

impl<L: Lanes> Slopes<L> {
    pub const ZERO: Self = Self {
        right: L::ZERO,
        down: L::ZERO,
    };

    /// The change from a pixel's centre to a point so many eighths right and down.
    #[inline(always)]
    pub fn to(&self, [right, down]: [i8; 2]) -> L {
        (self.right.times(right.into())).plus(self.down.times(down.into()))
    }
}
