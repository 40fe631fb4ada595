//! Triangle set-up: edges, and the planes that give depth and lanes at each pixel.
//!
//! There are two forms. [`small`] works in 32 bits on triangles up to 31 pixels across, which
//! are nearly all of a real model's. [`large`] takes any triangle in the guard band. Both
//! find coverage exactly, so they meet without cracks.

pub(crate) mod edges;
pub(crate) mod large;
pub(crate) mod perspective;
pub(crate) mod record;
pub(crate) mod sheet;
pub(crate) mod small;

use serigraph_depth::{Depth32, DepthValue};

use crate::lanes::{GAIN, Lanes, Layout, each_lane};
use crate::machine::pin;
use crate::viewport::{Corner, DEPTH_BIAS, PIXEL, Viewport};

/// Values that are linear on the screen. All arithmetic wraps: a sliver's slope may overflow,
/// and still gives the right value at the pixels inside it.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub(crate) struct Plane<L> {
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
    pub fn from_fn(mut plane: impl FnMut(usize) -> Plane<[i32; 1]>) -> Self {
        let mut planes = Self::ZERO;
        each_lane!(L, lane => planes.set(lane, plane(lane)));
        planes
    }

    #[inline(always)]
    pub fn set(&mut self, lane: usize, plane: Plane<[i32; 1]>) {
        self.origin.set(lane, plane.origin[0]);
        self.right.set(lane, plane.right[0]);
        self.down.set(lane, plane.down[0]);
    }

    /// See [`Lanes::risen`].
    #[inline(always)]
    pub fn risen(self) -> Self {
        Self {
            origin: self.origin.risen(),
            right: self.right.risen(),
            down: self.down.risen(),
        }
    }

    /// [`risen`](Self::risen), for one lane of `M`.
    #[inline(always)]
    pub fn risen_as<M: Lanes>(self, lane: usize) -> Self {
        let factor = 1 << M::rise(lane);
        Self {
            origin: self.origin.times(factor),
            right: self.right.times(factor),
            down: self.down.times(factor),
        }
    }

    #[inline(always)]
    pub fn at(&self, x: i32, y: i32) -> L {
        self.origin
            .plus(self.down.times(y))
            .plus(self.right.times(x))
    }

    /// What the values gain over so many steps right and down.
    #[inline(always)]
    pub fn change(&self, right: i32, down: i32) -> L {
        self.right.times(right).plus(self.down.times(down))
    }
}

/// The value of a depth plane, which is 16.16 steps of `Depth16`, in a buffer's format.
#[inline(always)]
pub(crate) fn depth_of<D: DepthValue>(z: i32) -> D {
    let z = z as u32;
    D::from_depth32(Depth32::from_bits(match size_of::<D>() {
        // The bias makes dropping the fraction round to nearest.
        2 => z,
        _ => {
            let z = z.saturating_sub((DEPTH_BIAS as u32) << GAIN);
            z.saturating_add(z >> 16)
        }
    }))
}

/// A triangle's bounding box, in sub-pixels.
#[derive(Clone, Copy)]
pub(crate) struct Bounds {
    pub left: i32,
    pub right: i32,
    pub top: i32,
    pub bottom: i32,
}

impl Bounds {
    /// Corners run from top to bottom.
    #[inline(always)]
    pub fn of([a, b, c]: [&Corner; 3]) -> Self {
        let (left, right) = extremes(a.x, b.x, c.x);
        Self {
            left,
            right,
            top: a.y,
            bottom: c.y,
        }
    }

    #[inline(always)]
    pub fn extent(self) -> u32 {
        let width = self.right.wrapping_sub(self.left) as u32;
        width.max(self.bottom.wrapping_sub(self.top) as u32)
    }

    /// Whether [`small`] can take the triangle: short edges, coordinates that fit 16 bits with
    /// a pixel to spare, and no span that needs cutting at the frame's sides.
    #[inline(always)]
    pub fn is_small(self, viewport: Viewport) -> bool {
        self.is_small_within(Self::small_limit(viewport))
    }

    /// The farthest right that a small triangle reaches.
    #[inline(always)]
    pub fn small_limit(viewport: Viewport) -> i32 {
        (viewport.width * PIXEL).min((1 << 16) - 2 * PIXEL)
    }

    #[inline(always)]
    pub fn is_small_within(self, limit: i32) -> bool {
        self.extent() < small::EXTENT
            && self.right <= limit
            && (self.left | self.top | self.bottom.wrapping_add(PIXEL)) >> 16 == 0
    }

    /// Whether lanes may be interpolated without perspective. That moves a value by at most a
    /// quarter of the triangle's extent, times the share by which w varies.
    #[inline(always)]
    pub fn is_affine(self, [a, b, c]: [&Corner; 3], layout: Layout) -> bool {
        let w = extremes(a.w, b.w, c.w);
        match self.extent() {
            extent @ ..small::EXTENT => {
                layout.lanes == 0 || AffineLimit::new(w.0, w.1, layout.slip).allows(extent)
            }
            extent => {
                let spread = w.1.wrapping_sub(w.0) as u32;
                layout.lanes == 0
                    || spread == 0
                    || spread >> 10 < allowance(w.0, layout.slip) / extent
            }
        }
    }
}

/// The most that the spread of w times the extent may be, over 2^10 so as to fit 32 bits.
#[inline(always)]
fn allowance(nearest: i32, slip: u32) -> u32 {
    (nearest as u32 >> 8).wrapping_mul(slip)
}

/// [`Bounds::is_affine`] for a small triangle.
#[derive(Clone, Copy)]
pub(crate) struct AffineLimit {
    spread: u32,
    allowance: u32,
}

impl AffineLimit {
    /// Takes its least and greatest w.
    #[inline(always)]
    pub fn new(nearest: i32, farthest: i32, slip: u32) -> Self {
        let spread = (farthest.wrapping_sub(nearest) as u32).wrapping_add(1023) >> 10;
        Self {
            spread: pin(spread as i32) as u32,
            allowance: pin(allowance(nearest, slip) as i32) as u32,
        }
    }

    #[inline(always)]
    pub fn allows(self, extent: u32) -> bool {
        self.spread.wrapping_mul(extent) <= self.allowance
    }
}

#[inline(always)]
pub(crate) fn extremes(a: i32, b: i32, c: i32) -> (i32, i32) {
    let (mut low, mut high) = (a, b);
    if low > high {
        // A branch is shorter than conditional moves, which the pins rule out.
        (low, high) = (pin(b), a);
    }
    if c < low {
        low = pin(c);
    } else if c > high {
        high = pin(c);
    }
    (low, high)
}
