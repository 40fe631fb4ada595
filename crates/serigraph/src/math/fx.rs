//! The fixed-point number.

use super::integer::saturate;

/// Serigraph's number: −32768 to 32768, in steps of 1/65536.
///
/// It is the `fixed` crate's type, whose operators overflow and divide by zero as integers do.
/// [`Scalar`](crate::math::Scalar) is the same number with operators that saturate.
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

/// The nearest number to the product.
#[inline]
pub(super) const fn multiply(a: Fx, b: Fx) -> Fx {
    narrow(product(a, b))
}

/// The nearest number to the quotient. Dividing by zero saturates, and 0 / 0 is 0.
#[inline]
pub(super) const fn divide(a: Fx, b: Fx) -> Fx {
    ratio(a.to_bits() as i64, b.to_bits() as i64)
}

/// [`divide`] for integers of up to 47 bits that share a scale.
pub(super) const fn ratio(a: i64, b: i64) -> Fx {
    let (dividend, divisor) = (a.unsigned_abs() << 16, b.unsigned_abs());
    let magnitude = match (dividend + divisor / 2).checked_div(divisor) {
        Some(quotient) => quotient as i64,
        None if a == 0 => 0,
        None => i64::MAX,
    };
    Fx::from_bits(saturate(if a ^ b < 0 { -magnitude } else { magnitude }))
}

/// What is left of `a` after taking whole `b`s, with the sign of `a`; 0 if `b` is 0.
#[inline]
pub(super) const fn remainder(a: Fx, b: Fx) -> Fx {
    match a.to_bits().checked_rem(b.to_bits()) {
        Some(bits) => Fx::from_bits(bits),
        None => Fx::ZERO,
    }
}
