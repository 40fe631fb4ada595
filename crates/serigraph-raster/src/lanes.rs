//! A fixed number of lanes, in a type that the compiler can keep in registers.

use serigraph_core::machine::pin;

/// Repeats a statement for each index below a constant count. The first four are written out, so
/// that they need no loop at any optimisation level.
macro_rules! unrolled {
    ($count:expr, $index:ident => $body:expr) => {
        unrolled!(@ $count, $index, $body, 0 1 2 3);
        for $index in 4..const { $count.saturating_sub(4) + 4 } {
            $body
        }
    };
    (@ $count:expr, $index:ident, $body:expr, $($number:literal)*) => {$(
        if const { $number < $count } {
            let $index: usize = $number;
            $body
        }
    )*};
}
pub(crate) use unrolled;

/// Runs the body for each lane of `$lanes`, with its index and a mutable reference to it.
macro_rules! each_lane {
    ($lanes:expr, |$index:pat_param, $lane:pat_param| $body:expr) => {
        $lanes.for_each(
            #[inline(always)]
            |$index, $lane: &mut i32| $body,
        )
    };
}
pub(crate) use each_lane;

/// One lane, an array of them, or a pair of these.
pub trait Lanes: Copy {
    const COUNT: usize;
    const ZERO: Self;

    /// Visits the lanes in order. `first` is the index of the first.
    fn each(&mut self, first: usize, visit: &mut impl FnMut(usize, &mut i32));

    /// Changes each lane by the same lane of `other`.
    fn update(&mut self, other: &Self, change: impl Fn(i32, i32) -> i32 + Copy);

    #[inline(always)]
    fn for_each(&mut self, mut visit: impl FnMut(usize, &mut i32)) {
        self.each(0, &mut visit);
    }

    /// With a constant index, this is one read.
    #[inline(always)]
    fn get(mut self, index: usize) -> i32 {
        let mut found = 0;
        each_lane!(self, |at, lane| if at == index {
            found = *lane;
        });
        found
    }

    /// With a constant index, this is one write.
    #[inline(always)]
    fn set(&mut self, index: usize, value: i32) {
        each_lane!(self, |at, lane| if at == index {
            *lane = value;
        });
    }

    #[inline(always)]
    fn from_fn(mut value: impl FnMut(usize) -> i32) -> Self {
        let mut lanes = Self::ZERO;
        each_lane!(lanes, |index, lane| *lane = value(index));
        lanes
    }

    #[inline(always)]
    fn zip(mut self, other: Self, combine: impl Fn(i32, i32) -> i32 + Copy) -> Self {
        self.update(&other, combine);
        self
    }

    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        self.zip(other, i32::wrapping_add)
    }

    /// [`plus`](Self::plus), for a running sum in a loop.
    #[inline(always)]
    fn stepped(self, step: Self) -> Self {
        self.zip(step, |lane, step| pin(lane.wrapping_add(step)))
    }

    #[inline(always)]
    fn times(self, factor: i32) -> Self {
        self.zip(self, |lane, _| lane.wrapping_mul(factor))
    }
}

impl Lanes for i32 {
    const COUNT: usize = 1;
    const ZERO: Self = 0;

    #[inline(always)]
    fn each(&mut self, first: usize, visit: &mut impl FnMut(usize, &mut i32)) {
        visit(first, self);
    }

    #[inline(always)]
    fn update(&mut self, other: &Self, change: impl Fn(i32, i32) -> i32 + Copy) {
        *self = change(*self, *other);
    }
}

impl<const N: usize> Lanes for [i32; N] {
    const COUNT: usize = N;
    const ZERO: Self = [0; N];

    #[inline(always)]
    fn each(&mut self, first: usize, visit: &mut impl FnMut(usize, &mut i32)) {
        let lanes = self.as_mut_slice();
        unrolled!(N, index => visit(first + index, &mut lanes[index]));
    }

    #[inline(always)]
    fn update(&mut self, other: &Self, change: impl Fn(i32, i32) -> i32 + Copy) {
        let (lanes, other) = (self.as_mut_slice(), other.as_slice());
        unrolled!(N, index => lanes[index] = change(lanes[index], other[index]));
    }
}

impl<A: Lanes, B: Lanes> Lanes for (A, B) {
    const COUNT: usize = A::COUNT + B::COUNT;
    const ZERO: Self = (A::ZERO, B::ZERO);

    #[inline(always)]
    fn each(&mut self, first: usize, visit: &mut impl FnMut(usize, &mut i32)) {
        self.0.each(first, visit);
        self.1.each(first + A::COUNT, visit);
    }

    #[inline(always)]
    fn update(&mut self, other: &Self, change: impl Fn(i32, i32) -> i32 + Copy) {
        self.0.update(&other.0, change);
        self.1.update(&other.1, change);
    }
}
