//! 32-bit operations. The operands of a sum or a comparison have the same binary point.

/// The sum.
#[inline]
pub const fn add(a: i32, b: i32) -> i32 {
    a.wrapping_add(b)
}

/// The difference.
#[inline]
pub const fn sub(a: i32, b: i32) -> i32 {
    a.wrapping_sub(b)
}

/// A product that fits 32 bits. Its point is the sum of the operands'.
#[inline]
pub const fn mul(a: i32, b: i32) -> i32 {
    a.wrapping_mul(b)
}

/// The 64-bit product divided by `2^down`, rounded to nearest.
#[inline]
pub const fn mul_long(a: i32, b: i32, down: i32) -> i32 {
    crate::wide::shift(a as i64 * b as i64, down) as i32
}

/// `a / 2^down`, rounded to nearest. A negative `down` multiplies.
#[inline]
pub const fn shift(a: i32, down: i32) -> i32 {
    match down {
        -31..=0 => a << -down,
        1..=31 => (a >> down) + (a >> (down - 1) & 1),
        _ => 0,
    }
}

/// The lesser.
#[inline]
pub const fn min(a: i32, b: i32) -> i32 {
    if a < b { a } else { b }
}

/// The greater.
#[inline]
pub const fn max(a: i32, b: i32) -> i32 {
    if a < b { b } else { a }
}

/// The magnitude.
#[inline]
pub const fn abs(a: i32) -> i32 {
    a.wrapping_abs()
}

/// The whole number at or below `a`, with no fraction bits. `point` is from 0 to 30.
#[inline]
pub const fn floor(a: i32, point: i32) -> i32 {
    a.wrapping_shr(point as u32)
}

/// `a − floor(a)`, with the same point, which is from 0 to 30.
#[inline]
pub const fn fract(a: i32, point: i32) -> i32 {
    a & !(-1i32).wrapping_shl(point as u32)
}

/// Byte `index` of a packed colour, from 0 to exactly 1, with 16 fraction bits.
#[inline]
pub const fn channel(color: i32, index: u8) -> i32 {
    let byte = color.wrapping_shr(index as u32 * 8) & 0xff;
    byte * 257 + (byte >> 7)
}

/// The nearest 255th to a number with 16 fraction bits, held between 0 and 1.
#[inline]
pub const fn to_byte(a: i32) -> u8 {
    ((max(0, min(a, 1 << 16)) * 255 + (1 << 15)) >> 16) as u8
}
