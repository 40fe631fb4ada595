//! Perspective-correct lanes, with one division for up to 64 pixels.
//!
//! A span is cut into segments, and the lanes are divided out at their ends. In between they
//! follow a parabola, in straight steps of [`GROUP`] pixels. A straight line between divisions
//! 16 pixels apart would cost more and put texel edges on several times as many wrong pixels.

use super::{Plane, large::Basis};
use crate::arith::{Reciprocal, mul_high, mul_high16, mul_wide};
use crate::lanes::{GAIN, Lanes, each_lane};
use crate::machine::opaque;

/// Pixels between changes of slope.
pub(crate) const GROUP: usize = 4;
const LONGEST: usize = 64;

/// Lanes along a run of pixels.
#[derive(Clone, Copy)]
pub(crate) struct Curve<L> {
    /// The values at the first pixel.
    pub value: L,
    /// What each pixel adds to them.
    pub step: L,
    /// What each whole group adds to the step.
    pub bend: L,
}

/// A triangle's lanes, as ratios of planes.
pub(crate) struct Perspective<L> {
    /// 1/w, scaled to below 2^30 at the nearest corner.
    nearness: Plane<[i32; 1]>,
    /// Each lane's difference from `base`, scaled to below 1, times the nearness.
    weighted: Plane<L>,
    /// The lanes at the nearest corner, where precision matters most.
    base: L,
    /// Undoes the scaling of the differences.
    shift: u32,
}

/// Differences are scaled as if they had at least this many bits.
const LEAST_BITS: u32 = 28 - GAIN;

impl<L: Lanes> Perspective<L> {
    #[inline(always)]
    pub fn new(basis: &Basis, w: [i32; 3], lanes: &[L; 3]) -> Self {
        let nearness = nearness(w);
        let base = match w[0] <= w[1] && w[0] <= w[2] {
            true => lanes[0],
            false => lanes[if w[1] <= w[2] { 1 } else { 2 }],
        };
        let differences = lanes.map(|lanes| lanes.plus(base.times(-1)));
        let mut largest = 1 << (LEAST_BITS - 1);
        for corner in &differences {
            for lane in 0..L::COUNT {
                largest |= corner.get(lane).unsigned_abs();
            }
        }
        let zeros = Reciprocal::normalize(largest).1.max(2);
        let weighted = Plane::from_fn(|lane| {
            let [a, b, c] = &differences;
            weighted_plane(
                basis,
                &nearness,
                [a.get(lane), b.get(lane), c.get(lane)],
                zeros - 2,
            )
        });
        Self {
            nearness: basis.plane(nearness, 0),
            weighted,
            base: base.times(1 << GAIN),
            shift: 32 - zeros - LEAST_BITS,
        }
    }

    /// Calls `draw` with the first column, length and curve of each segment of a span.
    #[inline(always)]
    pub fn span(&self, y: i32, left: i32, end: i32, mut draw: impl FnMut(i32, usize, &Curve<L>)) {
        let mut x = left;
        let mut nearness = self.nearness.at(x, y);
        let mut weighted = self.weighted.at(x, y);
        let mut from = self.divide(nearness, weighted);
        loop {
            let longest = longest_segment(nearness[0], self.nearness.right[0]);
            // The last segment ends on the last pixel: beyond it, w need not be positive.
            let remaining = (end - x - 1) as usize;
            let steps = remaining.min(longest);
            nearness = nearness.plus(self.nearness.right.times(steps as i32));
            weighted = weighted.plus(self.weighted.right.times(steps as i32));
            let to = self.divide(nearness, weighted);
            let is_last = steps == remaining;
            draw(x, steps + usize::from(is_last), &from.curve_to(&to, steps));
            if is_last {
                return;
            }
            (x, from) = (x + steps as i32, to);
        }
    }

    /// The lanes at a point in the triangle, `offset` eighths from a pixel's centre. `fine` is
    /// the same triangle on a basis in eighths.
    #[inline(always)]
    pub fn beside(&self, [x, y]: [i32; 2], fine: &Self, [right, down]: [i32; 2]) -> L {
        let nearness = self
            .nearness
            .at(x, y)
            .plus(fine.nearness.change(right, down));
        let weighted = self
            .weighted
            .at(x, y)
            .plus(fine.weighted.change(right, down));
        self.divide(nearness, weighted).value
    }

    #[inline(always)]
    fn divide(&self, [nearness]: [i32; 1], weighted: L) -> Knot<L> {
        let (divisor, zeros) = Reciprocal::normalize_large(nearness as u32);
        let reciprocal = Reciprocal::precise(divisor);
        let value = L::from_fn(
            #[inline(always)]
            |lane| {
                let ratio = mul_high(
                    weighted.get(lane).wrapping_shl(zeros.wrapping_sub(2)),
                    reciprocal,
                );
                self.base
                    .get(lane)
                    .wrapping_add(ratio.wrapping_shl(self.shift))
            },
        );
        let change = self.nearness.right[0].wrapping_shl(zeros) >> 12;
        Knot {
            value,
            growth: change.wrapping_mul(reciprocal >> 16) >> 15,
        }
    }
}

/// 1/w at each corner, in a common scale: the product of the other two.
#[inline(never)]
fn nearness([a, b, c]: [i32; 3]) -> [i32; 3] {
    let products = [mul_wide(b, c), mul_wide(a, c), mul_wide(a, b)];
    let zeros = (products[0] | products[1] | products[2]).leading_zeros();
    let mut scaled = [0; 3];
    for (scaled, product) in scaled.iter_mut().zip(products) {
        let top = ((product as u64).wrapping_shl(zeros) >> 34) as i32;
        // A little is taken off, so that a plane's rounding cannot carry it to 2^30.
        *scaled = opaque(top - (top >> 8));
    }
    scaled
}

#[inline(never)]
fn weighted_plane(
    basis: &Basis,
    nearness: &[i32; 3],
    mut differences: [i32; 3],
    shift: u32,
) -> Plane<[i32; 1]> {
    for (value, &nearness) in differences.iter_mut().zip(nearness) {
        *value = (mul_wide(value.wrapping_shl(shift), nearness) >> 30) as i32;
    }
    basis.plane(differences, 0)
}

/// Where 1/w grows by a share k to a pixel, a parabola over n pixels strays by k²n³/21 pixels.
/// These lengths keep that under 1/64.
#[inline(always)]
fn longest_segment(nearness: i32, change: i32) -> usize {
    let (nearness, change) = (nearness as u32, change.unsigned_abs());
    match () {
        () if change <= nearness >> 10 => LONGEST,
        () if change <= (nearness >> 10) * 3 => 32,
        () if change <= nearness >> 7 => 16,
        () if change <= nearness >> 6 => 8,
        () => GROUP,
    }
}

/// The end of a segment.
#[derive(Clone, Copy)]
struct Knot<L> {
    value: L,
    /// The share by which 1/w grows to a pixel, in 2^-19. Only meaningful below 2^-5.
    growth: i32,
}

/// What a segment of some number of steps needs in place of divisions by that number.
#[derive(Clone, Copy)]
struct Steps {
    /// 2^shift / steps, as a fraction of 2^16.
    inverse: i16,
    shift: u8,
    /// How many sixteenths of `slope × growth` the first group's step exceeds the mean slope by,
    /// so that the groups follow the parabola and the last step lands on the segment's end.
    lead: i16,
}

static STEPS: [Steps; LONGEST + 1] = {
    let mut table = [Steps {
        inverse: 0,
        shift: 0,
        lead: 0,
    }; LONGEST + 1];
    let mut n = 1;
    while n <= LONGEST as i32 {
        let (shift, odd) = ((2 * n - 1).ilog2(), n % GROUP as i32);
        table[n as usize] = Steps {
            inverse: (((1 << (14 + shift)) + n / 2) / n) as i16,
            shift: shift as u8,
            lead: (16 * (n - 4) + (16 * odd * (4 - odd) + n / 2) / n) as i16,
        };
        n += 1;
    }
    table
};

impl<L: Lanes> Knot<L> {
    #[inline(always)]
    fn curve_to(&self, end: &Self, steps: usize) -> Curve<L> {
        let Steps {
            inverse,
            shift,
            lead,
        } = STEPS[steps.min(LONGEST)];
        let growth = self.growth.wrapping_add(end.growth) as i16;
        let mut curve = Curve {
            value: self.value,
            step: L::ZERO,
            bend: L::ZERO,
        };
        each_lane!(L, lane => {
            let rise = end.value.get(lane).wrapping_sub(self.value.get(lane));
            let slope = (mul_high16(rise, inverse) << 2).wrapping_shr(shift.into());
            // Slope times growth, in sixteenths.
            let curl = mul_high16(slope, growth);
            let excess = (curl >> 4).wrapping_mul(lead.into()) >> 4;
            curve.step.set(lane, slope.wrapping_add(excess));
            curve.bend.set(lane, -(curl >> 1));
        });
        curve
    }
}
