//! Logarithms and powers: a table of 32 entries, then a short series. Nothing divides.

use core::f64::consts::{LN_2, LOG2_E};

use super::fx::Fx;
use super::integer::saturate;

/// Fractional bits of the mantissas, logarithms and exponents in this module.
const BITS: u32 = 30;
const ONE: i32 = 1 << BITS;
/// The bits below a table's index.
const SEGMENT_BITS: u32 = BITS - 5;

const fn fixed(value: f64) -> i32 {
    (value * ONE as f64 + 0.5) as i32
}

#[inline]
fn times(a: i32, b: i32) -> i32 {
    ((i64::from(a) * i64::from(b) + (1 << (BITS - 1))) >> BITS) as i32
}

/// The reciprocal and the base-2 logarithm of `1 + i / 32`.
static LOGARITHMS: [(i32, i32); 33] = {
    let (mut table, mut i) = ([(0, 0); 33], 0);
    while i < table.len() {
        // ln x = 2 (z + z³/3 + ...), where z = (x − 1) / (x + 1).
        let z = i as f64 / (64 + i) as f64;
        let (mut sum, mut power, mut term) = (0.0, z, 1);
        while term < 30 {
            sum += power / term as f64;
            (power, term) = (power * z * z, term + 2);
        }
        table[i] = (fixed(32.0 / (32 + i) as f64), fixed(2.0 * sum * LOG2_E));
        i += 1;
    }
    table
};

/// `2^(i / 32)`.
static POWERS: [i32; 32] = {
    let (mut table, mut i) = ([0; 32], 0);
    while i < table.len() {
        let (mut sum, mut term) = (1.0, 20);
        while term > 0 {
            (sum, term) = (1.0 + sum * i as f64 / 32.0 * LN_2 / term as f64, term - 1);
        }
        table[i] = fixed(sum);
        i += 1;
    }
    table
};

/// The base-2 logarithm of `steps / 65536`, which is above 0, good to 2^-28.
fn precise_log2(steps: u32) -> i64 {
    let zeros = steps.leading_zeros() & 31;
    let mantissa = (steps << zeros >> 1) as i32;
    let nearest = (((mantissa - ONE) >> (SEGMENT_BITS - 1)) + 1) >> 1;
    let (reciprocal, logarithm) = LOGARITHMS[(nearest as usize).min(32)];
    // The mantissa is the table's number times 1 + r, and r is within ±1/64.
    let r = times(mantissa, reciprocal) - ONE;
    let mut sum = -const { fixed(LOG2_E / 4.0) };
    for coefficient in const { [fixed(LOG2_E / 3.0), -fixed(LOG2_E / 2.0), fixed(LOG2_E)] } {
        sum = times(sum, r) + coefficient;
    }
    ((15 - i64::from(zeros)) << BITS) + i64::from(logarithm + times(sum, r))
}

/// 2 to the power `exponent`, good to one part in 2^28 before it is rounded.
fn precise_exp2(exponent: i64) -> Fx {
    let (whole, fraction) = (exponent >> BITS, exponent as i32 & (ONE - 1));
    let t = times(fraction & ((1 << SEGMENT_BITS) - 1), const { fixed(LN_2) });
    let mut sum = ONE / 24;
    for coefficient in [ONE / 6, ONE / 2, ONE] {
        sum = times(sum, t) + coefficient;
    }
    let power = POWERS[(fraction >> SEGMENT_BITS) as usize & 31];
    let mantissa = power as u32 + times(power, times(sum, t)) as u32;
    match whole {
        15.. => Fx::MAX,
        14 => Fx::from_bits(saturate(mantissa.into())),
        -17..14 => Fx::from_bits((((mantissa >> (13 - whole)) + 1) >> 1) as i32),
        _ => Fx::ZERO,
    }
}

pub(super) fn exp2(x: Fx) -> Fx {
    precise_exp2(i64::from(x.to_bits()) << (BITS - 16))
}

pub(super) fn exp(x: Fx) -> Fx {
    // The result is 0 or saturated well within ±16, which leaves the product room for 42 bits.
    const FACTOR: i64 = (LOG2_E * (1u64 << 42) as f64) as i64;
    let x = x.to_bits().clamp(-16 << 16, 16 << 16);
    precise_exp2((i64::from(x) * FACTOR) >> (42 + 16 - BITS))
}

pub(super) fn log2(x: Fx) -> Fx {
    scaled_log2(x, 1 << 24)
}

pub(super) fn log(x: Fx) -> Fx {
    scaled_log2(x, (LN_2 * (1 << 24) as f64 + 0.5) as i32)
}

/// The base-2 logarithm times `factor`, which has 24 fractional bits.
fn scaled_log2(x: Fx, factor: i32) -> Fx {
    if !x.is_positive() {
        return Fx::MIN;
    }
    let product = precise_log2(x.to_bits() as u32) * i64::from(factor);
    Fx::from_bits((((product >> (BITS + 24 - 17)) + 1) >> 1) as i32)
}

pub(super) fn pow(base: Fx, exponent: Fx) -> Fx {
    let (base, exponent) = (base.to_bits(), exponent.to_bits());
    match (base.signum(), exponent.signum()) {
        (_, 0) => return Fx::ONE,
        (0, 1) => return Fx::ZERO,
        (0, _) => return Fx::MAX,
        (-1, _) if exponent & 0xffff != 0 => return Fx::ZERO,
        _ => {}
    }
    let product = precise_log2(base.unsigned_abs()).saturating_mul(exponent.into());
    let magnitude = precise_exp2(product >> 16);
    match base < 0 && exponent & 1 << 16 != 0 {
        true => magnitude.saturating_neg(),
        false => magnitude,
    }
}
