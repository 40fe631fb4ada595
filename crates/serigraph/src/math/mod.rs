//! Fixed-point angles, vectors and transforms. They saturate instead of overflowing.

mod angle;
mod inverse;
mod transform;
mod unit;
mod vector;

use serigraph_core::machine::rolled;

pub use angle::Angle;
pub use transform::Transform;
pub(crate) use transform::rescale;
pub(crate) use unit::{UNIT_BITS, dot, unit};
pub use vector::Vec3;

/// Serigraph's number: −32768 to 32768, in steps of 1/65536.
pub type Fx = fixed::types::I16F16;

/// The nearest [`Fx`]. Infinities saturate and NaN is 0.
///
/// In a `const` it costs nothing; at run time it needs floating point.
pub const fn fx(value: f32) -> Fx {
    let scaled = value as f64 * 65536.0;
    Fx::from_bits(
        (if scaled < 0.0 {
            scaled - 0.5
        } else {
            scaled + 0.5
        }) as i32,
    )
}

pub(crate) const fn saturate(value: i64) -> i32 {
    if value as i32 as i64 == value {
        value as i32
    } else {
        (value >> 63) as i32 ^ i32::MAX
    }
}

/// The whole product, with 32 fractional bits.
const fn product(a: Fx, b: Fx) -> i64 {
    a.to_bits() as i64 * b.to_bits() as i64
}

/// Rounds a sum of products to the nearest.
const fn narrow(sum: i64) -> Fx {
    Fx::from_bits(saturate(sum.saturating_add(1 << 15) >> 16))
}

/// Bits that the largest magnitude needs.
#[inline(never)]
pub(crate) fn bit_length(values: &[i64]) -> i32 {
    let mut all = 0;
    for value in values {
        rolled();
        all |= value.unsigned_abs();
    }
    (u64::BITS - all.leading_zeros()) as i32
}

/// `value / 2^bits`, rounded down, which the caller knows to fit.
#[inline(never)]
pub(crate) fn shift_down(value: i64, bits: i32) -> i32 {
    // In halves, since a Cortex-M0+ calls a routine to shift 64 bits.
    let (high, low) = ((value >> 32) as i32, value as i32);
    match bits {
        ..=0 => low.wrapping_shl(bits.unsigned_abs()),
        1..32 => (low as u32 >> bits) as i32 | high << (32 - bits),
        32.. => high >> (bits - 32).min(31),
    }
}

/// Scales `values` by a power of two, so that the largest has `bits` bits.
#[inline]
pub(crate) fn to_bits<const N: usize>(values: &[i64; N], bits: i32) -> [i32; N] {
    let mut scaled = [0; N];
    scale_into(values, bit_length(values) - bits, &mut scaled);
    scaled
}

/// [`shift_down`] on each value.
#[inline(never)]
pub(crate) fn scale_into(values: &[i64], bits: i32, scaled: &mut [i32]) {
    for (scaled, &value) in scaled.iter_mut().zip(values) {
        rolled();
        *scaled = shift_down(value, bits);
    }
}
