//! Perspective-correct lanes, with one division for up to 64 pixels.
//!
//! A span is cut into segments, and the lanes are divided out at their ends. In between they
//! follow a parabola, in straight steps of [`GROUP`] pixels. A straight line between divisions
//! 16 pixels apart would cost more and put texel edges on several times as many wrong pixels.

use core::mem::replace;

use super::Plane;
use super::large::Basis;
use super::record::{Entry, Vertices, entry};
use crate::arith::{Reciprocal, mul_high, mul_high16, mul_wide};
use crate::lanes::{GAIN, Lanes, each_lane};
use crate::machine::{fence, opaque, reread, rolled};

/// Pixels between changes of slope.
pub(crate) const GROUP: usize = 4;
/// Steps in the longest segment.
pub(crate) const LONGEST: usize = 64;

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

impl<L: Lanes> Curve<L> {
    pub const ZERO: Self = Self {
        value: L::ZERO,
        step: L::ZERO,
        bend: L::ZERO,
    };
}

/// A triangle's lanes, as ratios of planes.
#[derive(Clone, Copy)]
pub(crate) struct Perspective<L> {
    /// 1/w, scaled to below 2^30 at the nearest corner.
    pub(super) nearness: Plane<[i32; 1]>,
    /// Each lane's difference from `base`, scaled to below 1, times the nearness.
    pub(super) weighted: Plane<L>,
    /// The lanes at the nearest corner, where precision matters most.
    pub(super) base: L,
    /// Undoes the scaling of the differences.
    pub(super) shift: u32,
}

/// Differences are scaled as if they had at least this many bits.
const LEAST_BITS: u32 = 28 - GAIN;

/// Writes the fields of a [`Perspective`]: first the nearness with the shift, then each weighted
/// lane with its base.
#[inline(always)]
pub(super) fn write(
    basis: &Basis,
    vertices: &Vertices<'_>,
    first: &mut Entry,
    lanes: &mut [Entry],
) {
    let [a, b, c] = &vertices.corners;
    let nearness = nearness([a.w, b.w, c.w]);
    let nearest = match a.w <= b.w && a.w <= c.w {
        true => 0,
        false => 1 + usize::from(b.w > c.w),
    };
    let mut largest = 1 << (LEAST_BITS - 1);
    for (lane, values) in lanes.iter_mut().zip(vertices.values()) {
        let base = values[nearest];
        for (difference, value) in lane.iter_mut().zip(values) {
            rolled();
            *difference = value.wrapping_sub(base);
            largest |= difference.unsigned_abs();
        }
        lane[3] = base << GAIN;
    }
    let zeros = Reciprocal::normalize(largest).1.max(2);
    for lane in lanes.iter_mut().take(vertices.lanes[0].len()) {
        let [mut weighted @ .., base] = *lane;
        for (value, nearness) in weighted.iter_mut().zip(nearness) {
            rolled();
            *value = (mul_wide(value.wrapping_shl(zeros - 2), nearness) >> 30) as i32;
        }
        *lane = entry(basis.plane(weighted, 0), base);
    }
    *first = entry(basis.plane(nearness, 0), (32 - zeros - LEAST_BITS) as i32);
}

/// A walk along a span, at the end of a segment.
#[derive(Clone, Copy)]
pub(crate) struct Knot<L> {
    nearness: i32,
    weighted: L,
    value: L,
    /// The share by which 1/w grows to a pixel, in 2^-19. Only meaningful below 2^-5.
    growth: i32,
}

impl<L: Lanes> Knot<L> {
    pub const ZERO: Self = Self {
        nearness: 0,
        weighted: L::ZERO,
        value: L::ZERO,
        growth: 0,
    };
}

impl<L: Lanes> Perspective<L> {
    /// Puts `knot` on the first pixel of a span.
    #[cfg_attr(feature = "simd", inline(always))]
    #[cfg_attr(not(feature = "simd"), inline(never))]
    pub fn start(&self, x: i32, y: i32, knot: &mut Knot<L>) {
        ([knot.nearness], knot.weighted) = (self.nearness.at(x, y), self.weighted.at(x, y));
        let divisor = self.divisor(knot.nearness);
        knot.growth = divisor.growth;
        each_lane!(L, lane => knot.value.set(lane, self.divide(lane, &knot.weighted, divisor)));
    }

    /// Moves `knot` over the next segment of a span that has `remaining` pixels, at least one.
    /// Sets `curve` to that segment's, and returns its length.
    #[cfg_attr(feature = "simd", inline(always))]
    #[cfg_attr(not(feature = "simd"), inline(never))]
    pub fn advance(&self, knot: &mut Knot<L>, curve: &mut Curve<L>, remaining: usize) -> usize {
        let [change] = self.nearness.right;
        let longest = longest_segment(knot, change);
        // The last segment ends on the last pixel: beyond it, w need not be positive.
        let (steps, length) = match remaining - 1 {
            steps if steps <= longest => (steps, remaining),
            steps if steps <= 2 * longest => {
                [(steps / 2).next_multiple_of(GROUP).min(longest); 2].into()
            }
            _ => (longest, longest),
        };
        knot.nearness = knot
            .nearness
            .wrapping_add(change.wrapping_mul(steps as i32));
        let divisor = self.divisor(knot.nearness);
        let growth = replace(&mut knot.growth, divisor.growth).wrapping_add(divisor.growth) as i16;
        let by_steps = &STEPS[steps.min(LONGEST)];
        each_lane!(L, lane => {
            let (this, by_steps) = (reread(self), reread(by_steps));
            let gain = this.weighted.right.get(lane).wrapping_mul(steps as i32);
            knot.weighted.set(lane, knot.weighted.get(lane).wrapping_add(gain));
            let (from, to) = (knot.value.get(lane), this.divide(lane, &knot.weighted, divisor));
            knot.value.set(lane, to);
            curve.value.set(lane, from << L::rise(lane));
            let [step, bend] = by_steps.step_and_bend(to.wrapping_sub(from), growth);
            curve.step.set(lane, step << L::rise(lane));
            curve.bend.set(lane, bend << L::rise(lane));
            fence();
        });
        length
    }

    /// The lanes at a point in the triangle, `offset` eighths from a pixel's centre. `fine` is
    /// the same triangle on a basis in eighths.
    #[inline(always)]
    pub fn beside(&self, [x, y]: [i32; 2], fine: &Self, [right, down]: [i32; 2]) -> L {
        let [nearness] = (self.nearness.at(x, y)).plus(fine.nearness.change(right, down));
        let weighted = (self.weighted.at(x, y)).plus(fine.weighted.change(right, down));
        let divisor = self.divisor(nearness);
        L::from_fn(|lane| self.divide(lane, &weighted, divisor)).risen()
    }

    #[inline(always)]
    fn divisor(&self, nearness: i32) -> Divisor {
        let (normal, zeros) = Reciprocal::normalize_large((nearness as u32) << 2);
        let reciprocal = Reciprocal::precise(normal);
        let change = self.nearness.right[0].wrapping_shl(zeros) >> 10;
        Divisor {
            reciprocal,
            zeros,
            growth: change.wrapping_mul(reciprocal >> 16) >> 15,
        }
    }

    #[inline(always)]
    fn divide(&self, lane: usize, weighted: &L, by: Divisor) -> i32 {
        let ratio = mul_high(weighted.get(lane).wrapping_shl(by.zeros), by.reciprocal);
        (self.base.get(lane)).wrapping_add(ratio.wrapping_shl(self.shift))
    }
}

/// A nearness, ready to divide by.
#[derive(Clone, Copy)]
struct Divisor {
    reciprocal: i32,
    /// How far it was shifted left, less 2.
    zeros: u32,
    /// As in a [`Knot`].
    growth: i32,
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

/// Where 1/w grows by a share k to a pixel, a parabola over n pixels strays by k²n³/21 pixels.
/// The length returned keeps that under 1/64, and is a whole number of groups. A straight step of
/// n pixels strays by kn²/4, so from k = 1/80 a segment is less than a group, to stay under 1/16.
#[inline(always)]
fn longest_segment<L>(knot: &Knot<L>, change: i32) -> usize {
    /// By k, in steps of 2^-11. It goes on past 1/64, which a rounded k can reach.
    static LENGTHS: [u8; 64] = {
        let mut table = [0; 64];
        let (mut k, mut length) = (1, LONGEST);
        while k <= table.len() {
            while 64 * k * k * length.pow(3) > 21 << 22 {
                length -= GROUP;
            }
            table[k - 1] = if k <= 25 { length as u8 } else { 2 };
            k += 1;
        }
        table
    };
    match change.unsigned_abs() < knot.nearness as u32 >> 6 {
        true => LENGTHS[(knot.growth.unsigned_abs() >> 8) as usize % LENGTHS.len()].into(),
        false if change.unsigned_abs() < knot.nearness as u32 >> 5 => 2,
        false => 1,
    }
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

impl Steps {
    /// For a lane that gains `rise` over the segment. `growth` is the sum of that at its ends.
    #[inline(always)]
    fn step_and_bend(&self, rise: i32, growth: i16) -> [i32; 2] {
        let slope = (mul_high16(rise, self.inverse) << 2).wrapping_shr(self.shift.into());
        // Slope times growth, in eighths.
        let curl = mul_high16(slope, growth) >> 1;
        let excess = curl.wrapping_mul(self.lead.into()) >> 7;
        [slope.wrapping_add(excess), -curl]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn segments_never_lengthen_as_perspective_steepens() {
        for nearness in [1 << 20, 3 << 22, 0x2345_6789, (1 << 30) - (1 << 22)] {
            for sign in [1, -1] {
                let longest = |change: i32| {
                    let plane = |right| Plane {
                        origin: [nearness],
                        right: [right],
                        down: [0],
                    };
                    let perspective = Perspective {
                        nearness: plane(sign * change),
                        weighted: plane(0),
                        base: [0],
                        shift: 0,
                    };
                    let mut knot = Knot::ZERO;
                    perspective.start(0, 0, &mut knot);
                    longest_segment(&knot, sign * change)
                };
                // Every step of the table, and every value about the two thresholds.
                let coarse = (0..nearness >> 4).step_by(nearness as usize >> 14);
                let fine = [6, 5].map(|shift| (nearness >> shift) - 2000..(nearness >> shift) + 9);
                for change in coarse.chain(fine.into_iter().flatten()) {
                    assert!(longest(change + 1) <= longest(change), "{change}");
                    assert!(
                        change < nearness / 64 - 2 || longest(change) <= 2,
                        "{change}"
                    );
                }
                assert_eq!(longest(0), LONGEST);
            }
        }
    }
}
