//! 64-bit operations. The operands of a sum or a comparison have the same binary point.

/// The largest magnitude. It also stands for infinity.
pub const MAX: i64 = i64::MAX;

const fn saturate(value: i128) -> i64 {
    if value > MAX as i128 {
        MAX
    } else if value < -MAX as i128 {
        -MAX
    } else {
        value as i64
    }
}

/// `value / 2^down`, rounded to nearest.
#[inline]
const fn rescale(value: i128, down: i32) -> i64 {
    match down {
        128.. => 0,
        1.. => saturate((value >> down) + (value >> (down - 1) & 1)),
        -63.. => saturate((saturate(value) as i128) << -down),
        _ => value.signum() as i64 * MAX,
    }
}

/// `a / 2^down`, rounded to nearest. A negative `down` multiplies.
#[inline]
pub const fn shift(a: i64, down: i32) -> i64 {
    match down {
        1..=63 => (a >> down) + (a >> (down - 1) & 1),
        _ => rescale(a as i128, down),
    }
}

/// As [`shift`], into 32 bits. It saturates at ±`i32::MAX`.
#[inline]
pub const fn to_narrow(a: i64, down: i32) -> i32 {
    max(-i32::MAX as i64, min(shift(a, down), i32::MAX as i64)) as i32
}

/// The low 32 bits of `a / 2^down`, rounded down: what a periodic function needs of it.
#[inline]
pub const fn wrap(a: i64, down: i32) -> i32 {
    match down {
        64.. => (a >> 63) as i32,
        0.. => (a >> down) as i32,
        -31.. => (a as i32) << -down,
        _ => 0,
    }
}

/// The sum.
#[inline]
pub const fn add(a: i64, b: i64) -> i64 {
    max(a.saturating_add(b), -MAX)
}

/// The difference.
#[inline]
pub const fn sub(a: i64, b: i64) -> i64 {
    max(a.saturating_sub(b), -MAX)
}

/// The product divided by `2^down`, rounded to nearest.
#[inline]
pub const fn mul(a: i64, b: i64, down: i32) -> i64 {
    rescale(a as i128 * b as i128, down)
}

/// The quotient times `2^up`. One that the result can hold is exact. 0 / 0 is 0, and anything else
/// over 0 saturates.
pub const fn div(a: i64, b: i64, up: i32) -> i64 {
    if a == 0 || b == 0 {
        return a.signum() * MAX;
    }
    let spare = a.unsigned_abs().leading_zeros() as i32 + 62;
    rescale(((a as i128) << spare) / b as i128, spare.saturating_sub(up))
}

/// The remainder, with the sign of `a`; 0 if `b` is 0.
#[inline]
pub const fn rem(a: i64, b: i64) -> i64 {
    match a.checked_rem(b) {
        Some(remainder) => remainder,
        None => 0,
    }
}

/// The lesser.
#[inline]
pub const fn min(a: i64, b: i64) -> i64 {
    if a < b { a } else { b }
}

/// The greater.
#[inline]
pub const fn max(a: i64, b: i64) -> i64 {
    if a < b { b } else { a }
}

/// The magnitude.
#[inline]
pub const fn abs(a: i64) -> i64 {
    a.saturating_abs()
}

/// The whole number at or below `a`, with no fraction bits. `point` is from 0 to 62.
#[inline]
pub const fn floor(a: i64, point: i32) -> i64 {
    a.wrapping_shr(point as u32)
}

/// `a − floor(a)`, with the same point, which is from 0 to 62.
#[inline]
pub const fn fract(a: i64, point: i32) -> i64 {
    a & !(-1i64).wrapping_shl(point as u32)
}
