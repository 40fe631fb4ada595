//! A varying as the rasterizer sees it: a few integers, interpolated independently.
//!
//! A lane has 16 fractional bits at a vertex. At a pixel it has [`GAIN`] more, and wraps.

use crate::Varying;
use crate::machine::pin;

/// Fractional bits that interpolation adds to a lane, or to a vertex's 24-bit depth.
pub(crate) const GAIN: u32 = 8;

/// Repeats a statement for each lane of `$lanes`. Written out, each lane gets a register at any
/// optimisation level.
macro_rules! each_lane {
    ($lanes:ty, $lane:ident => $body:expr) => {
        each_lane!(@ $lanes, $lane, $body, 0 1 2 3);
        for $lane in 4..const { <$lanes as $crate::lanes::Lanes>::COUNT.saturating_sub(4) + 4 } {
            $body
        }
    };
    (@ $lanes:ty, $lane:ident, $body:expr, $($number:literal)*) => {$(
        if const { $number < <$lanes as $crate::lanes::Lanes>::COUNT } {
            let $lane: usize = $number;
            $body
        }
    )*};
}
pub(crate) use each_lane;

/// A fixed number of lanes.
pub trait Lanes: Copy {
    const COUNT: usize;
    const ZERO: Self;

    fn get(&self, lane: usize) -> i32;

    fn set(&mut self, lane: usize, value: i32);

    /// How many bits a lane is shifted left on its way to a pixel, besides [`GAIN`].
    #[inline(always)]
    fn rise(_lane: usize) -> u32 {
        0
    }

    /// The lanes as pixels get them.
    #[inline(always)]
    fn risen(mut self) -> Self {
        each_lane!(Self, lane => self.set(lane, self.get(lane) << Self::rise(lane)));
        self
    }

    #[inline(always)]
    fn from_fn(mut value: impl FnMut(usize) -> i32) -> Self {
        let mut lanes = Self::ZERO;
        each_lane!(Self, lane => lanes.set(lane, value(lane)));
        lanes
    }

    #[inline(always)]
    fn plus(mut self, other: Self) -> Self {
        each_lane!(Self, lane => self.set(lane, self.get(lane).wrapping_add(other.get(lane))));
        self
    }

    /// [`plus`](Self::plus), for a running sum in a loop.
    #[inline(always)]
    fn stepped(mut self, step: Self) -> Self {
        each_lane!(Self, lane => self.set(lane, pin(self.get(lane).wrapping_add(step.get(lane)))));
        self
    }

    #[inline(always)]
    fn times(mut self, factor: i32) -> Self {
        each_lane!(Self, lane => self.set(lane, self.get(lane).wrapping_mul(factor)));
        self
    }
}

impl<const N: usize> Lanes for [i32; N] {
    const COUNT: usize = N;
    const ZERO: Self = [0; N];

    #[inline(always)]
    fn get(&self, lane: usize) -> i32 {
        self.as_slice().get(lane).copied().unwrap_or(0)
    }

    #[inline(always)]
    fn set(&mut self, lane: usize, value: i32) {
        if let Some(slot) = self.get_mut(lane) {
            *slot = value;
        }
    }
}

/// Lanes whose whole part is dropped, so that 1 is 2^32 at a pixel. One shift then finds a texel or
/// a byte, with no mask to keep in a register.
#[derive(Clone, Copy)]
pub struct Raised<const N: usize>(pub [i32; N]);

impl<const N: usize> Lanes for Raised<N> {
    const COUNT: usize = N;
    const ZERO: Self = Self([0; N]);

    #[inline(always)]
    fn get(&self, lane: usize) -> i32 {
        Lanes::get(&self.0, lane)
    }

    #[inline(always)]
    fn set(&mut self, lane: usize, value: i32) {
        self.0.set(lane, value);
    }

    #[inline(always)]
    fn rise(_lane: usize) -> u32 {
        16 - GAIN
    }
}

impl<A: Lanes, B: Lanes> Lanes for (A, B) {
    const COUNT: usize = A::COUNT + B::COUNT;
    const ZERO: Self = (A::ZERO, B::ZERO);

    #[inline(always)]
    fn get(&self, lane: usize) -> i32 {
        match lane.checked_sub(A::COUNT) {
            None => self.0.get(lane),
            Some(lane) => self.1.get(lane),
        }
    }

    #[inline(always)]
    fn set(&mut self, lane: usize, value: i32) {
        match lane.checked_sub(A::COUNT) {
            None => self.0.set(lane, value),
            Some(lane) => self.1.set(lane, value),
        }
    }

    #[inline(always)]
    fn rise(lane: usize) -> u32 {
        match lane.checked_sub(A::COUNT) {
            None => A::rise(lane),
            Some(lane) => B::rise(lane),
        }
    }
}

/// The most lanes in a varying.
pub(crate) const MAX_LANES: usize = 16;

/// What code that is shared by all shaders must know of a varying.
#[derive(Clone, Copy, Debug)]
pub struct Layout {
    pub(crate) lanes: usize,
    pub(crate) slip: u32,
}

impl Layout {
    /// The layout of `V`.
    pub const fn of<V: Varying>() -> Self {
        const {
            assert!(
                V::Lanes::COUNT <= MAX_LANES,
                "a varying holds at most 16 numbers"
            );
        }
        Self {
            lanes: V::Lanes::COUNT,
            slip: V::SLIP,
        }
    }

    /// The size of a batch of small triangles.
    pub const fn small_words(self, vertices: usize, triangles: usize) -> usize {
        vertices * (crate::batch::SMALL_HEAD + self.lanes) + triangles
    }

    /// The same layout, never interpolated affinely unless that is exact.
    pub const fn strict(self) -> Self {
        Self { slip: 0, ..self }
    }
}

/// Writes a vertex's lanes to `words`.
#[inline(always)]
pub fn store_lanes<V: Varying>(varying: V, words: &mut [u32]) {
    let lanes = varying.to_lanes();
    if let Some(words) = words.get_mut(..V::Lanes::COUNT) {
        each_lane!(V::Lanes, lane => words[lane] = lanes.get(lane) as u32);
    }
}
