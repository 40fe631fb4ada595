//! Angles, and their sines without floating point.

use core::ops::{Add, Mul, Neg, Sub};

use super::fx::{Fx, ratio};
use super::integer::saturate;

/// An angle, in 2^-32 of a turn. Arithmetic wraps round the circle, so an animation such as
/// `STEP * frame` runs for ever.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Angle(u32);

const TURN: f64 = 4_294_967_296.0;

/// The angles whose tangents are 1, 1/2, 1/4 and so on.
const ARCTANGENTS: [i32; 24] = {
    let (mut table, mut shift) = ([1 << 29; 24], 1);
    while shift < table.len() {
        let tangent = 1.0 / (1 << shift) as f64;
        let (mut radians, mut power, mut term) = (0.0, tangent, 1);
        while term < 40 {
            radians += power / term as f64;
            (power, term) = (-power * tangent * tangent, term + 2);
        }
        table[shift] = (radians / core::f64::consts::TAU * TURN + 0.5) as i32;
        shift += 1;
    }
    table
};

impl Angle {
    /// No turn.
    pub const ZERO: Self = Self(0);
    /// 90 degrees.
    pub const QUARTER_TURN: Self = Self(1 << 30);
    /// 180 degrees.
    pub const HALF_TURN: Self = Self(1 << 31);

    /// From degrees. In a `const` it needs no floating point at run time.
    pub const fn from_degrees(degrees: f32) -> Self {
        Self((degrees as f64 / 360.0 * TURN) as i64 as u32)
    }

    /// From radians. In a `const` it needs no floating point at run time.
    pub const fn from_radians(radians: f32) -> Self {
        Self((radians as f64 / core::f64::consts::TAU * TURN) as i64 as u32)
    }

    /// From a number of turns.
    pub const fn from_turns(turns: Fx) -> Self {
        Self((turns.to_bits() as u32) << 16)
    }

    /// `numerator / denominator` of a turn; no turn if the denominator is 0.
    pub const fn from_ratio(numerator: u32, denominator: u32) -> Self {
        match ((numerator as u64) << 32).checked_div(denominator as u64) {
            Some(bits) => Self(bits as u32),
            None => Self::ZERO,
        }
    }

    /// From radians, in integers.
    pub(super) const fn of_radians(radians: Fx) -> Self {
        const PER_STEP: i64 = (TURN * 65536.0 / core::f64::consts::TAU + 0.5) as i64;
        // Whole turns fall off the top of the product.
        Self(((radians.to_bits() as i64).wrapping_mul(PER_STEP) >> 32) as u32)
    }

    /// The angle from +x to the point (`x`, `y`), good to 2^-21 radians; no turn for the origin.
    ///
    /// This is CORDIC, which needs no product and no division.
    pub(super) fn of_point(x: i32, y: i32) -> Self {
        let (across, up) = (x.unsigned_abs(), y.unsigned_abs());
        let mut angle = 0;
        if up != 0 {
            // The larger gets 29 bits, which leaves room for the rotations to lengthen it.
            let zeros = (across | up).leading_zeros();
            let [mut x, mut y] = [across, up].map(|side| (side << zeros >> 3) as i32);
            for (shift, &step) in ARCTANGENTS.iter().enumerate() {
                (x, y, angle) = match y < 0 {
                    true => (x - (y >> shift), y + (x >> shift), angle - step),
                    false => (x + (y >> shift), y - (x >> shift), angle + step),
                };
            }
        }
        let angle = Self(angle.clamp(0, 1 << 30) as u32);
        let angle = if x < 0 {
            Self::HALF_TURN - angle
        } else {
            angle
        };
        if y < 0 { -angle } else { angle }
    }

    /// In radians, above −π and up to π.
    pub const fn to_radians(self) -> Fx {
        const PER_TURN: i64 = (core::f64::consts::TAU * (1 << 28) as f64) as i64;
        let signed = -(self.0.wrapping_neg() as i32 as i64);
        Fx::from_bits(((signed * PER_TURN + (1 << 43)) >> 44) as i32)
    }

    /// The angle from +x to the point (`x`, `y`), counter-clockwise. It needs floating point;
    /// [`Vec2::angle`](crate::Vec2::angle) does not.
    pub fn atan2(y: f32, x: f32) -> Self {
        Self::from_radians(libm::atan2f(y, x))
    }

    /// From 2^-32 of a turn.
    pub const fn from_bits(bits: u32) -> Self {
        Self(bits)
    }

    /// In 2^-32 of a turn.
    pub const fn to_bits(self) -> u32 {
        self.0
    }

    /// The sine, to the nearest step but for rare ties.
    pub const fn sin(self) -> Fx {
        Fx::from_bits(((self.precise_sin() + (1 << 13)) >> 14) as i32)
    }

    /// The cosine.
    pub const fn cos(self) -> Fx {
        Self(self.0.wrapping_add(Self::QUARTER_TURN.0)).sin()
    }

    /// The tangent, which saturates near a quarter turn.
    pub const fn tan(self) -> Fx {
        let cos = Self(self.0.wrapping_add(Self::QUARTER_TURN.0)).precise_sin();
        ratio(self.precise_sin(), cos)
    }

    /// The sine with 30 fractional bits, good to 2^-23.
    const fn precise_sin(self) -> i64 {
        /// The Taylor series of sin(πx/2), highest power first.
        const SERIES: [i64; 6] = [
            -3864,
            172_272,
            -5_026_995,
            85_569_306,
            -693_598_668,
            1_686_629_713,
        ];
        let signed = self.0 as i32;
        // Beyond a quarter turn either way, the sine is that of the supplement.
        let x = match signed.unsigned_abs() > 1 << 30 {
            true => i32::MIN.wrapping_sub(signed),
            false => signed,
        } as i64;
        let square = (x * x) >> 30;
        let (mut sum, mut term) = (0, 0);
        while term < SERIES.len() {
            sum = ((sum * square) >> 30) + SERIES[term];
            term += 1;
        }
        (sum * x) >> 30
    }

    /// The cotangent of half the angle; not above 0 unless that is within a quarter turn.
    pub(crate) const fn cot_of_half(self) -> Fx {
        let sin = Self(self.0 / 2).precise_sin();
        let cos = Self(self.0 / 2 + Self::QUARTER_TURN.0).precise_sin();
        match ((cos << 16) + sin / 2).checked_div(sin) {
            Some(bits) => Fx::from_bits(saturate(bits)),
            None => Fx::ZERO,
        }
    }
}

impl Add for Angle {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0.wrapping_add(other.0))
    }
}

impl Sub for Angle {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0.wrapping_sub(other.0))
    }
}

impl Neg for Angle {
    type Output = Self;

    fn neg(self) -> Self {
        Self(self.0.wrapping_neg())
    }
}

impl Mul<u32> for Angle {
    type Output = Self;

    fn mul(self, times: u32) -> Self {
        Self(self.0.wrapping_mul(times))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sines_and_cosines_match_floating_point() {
        for bits in (0..=u32::MAX).step_by(1 << 20) {
            let radians = f64::from(bits) / TURN * core::f64::consts::TAU;
            let angle = Angle(bits);
            for (ours, exact) in [(angle.sin(), radians.sin()), (angle.cos(), radians.cos())] {
                assert!((ours.to_num::<f64>() - exact).abs() < 0.51 / 65536.0);
            }
        }
    }

    #[test]
    fn a_40_degree_lens_has_its_focal_length() {
        assert_eq!(
            Angle::from_degrees(40.0).cot_of_half(),
            crate::fx(2.747_477_4)
        );
    }
}
