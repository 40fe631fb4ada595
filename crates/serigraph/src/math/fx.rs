//! The fixed-point number.

use super::integer::saturate;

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

/// The whole product, with 32 fractional bits.
pub(super) const fn product(a: Fx, b: Fx) -> i64 {
    a.to_bits() as i64 * b.to_bits() as i64
}

/// Rounds a sum of products to the nearest.
pub(super) const fn narrow(sum: i64) -> Fx {
    Fx::from_bits(saturate(sum.saturating_add(1 << 15) >> 16))
}
