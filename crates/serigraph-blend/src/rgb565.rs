//! The presets on raw RGB565, without widening to 8 bits a channel.
//!
//! Every result is the nearest RGB565 colour to the real one, except that [`alpha`] first rounds
//! alpha to 33 levels.

/// The channels of a spread colour: green in the top half, with room above each for a product with 32.
const LANES: u32 = 0x07E0_F81F;

/// Reciprocals have this many fraction bits, enough to round every product of two channels exactly.
const SHIFT: u32 = 20;
const OVER_31: u32 = (1 << SHIFT) / 31;
const OVER_63: u32 = (1 << SHIFT) / 63;
const OVER_255: u32 = (1 << SHIFT) / 255;

#[inline(always)]
const fn spread(color: u16) -> u32 {
    (color as u32 * 0x1_0001) & LANES
}

#[inline(always)]
const fn gather(lanes: u32) -> u16 {
    let lanes = lanes & LANES;
    (lanes + (lanes >> 16)) as u16
}

#[inline(always)]
const fn split(color: u16) -> [u32; 3] {
    let color = color as u32;
    [color >> 11, (color >> 5) & 63, color & 31]
}

#[inline(always)]
const fn join([r, g, b]: [u32; 3]) -> u16 {
    ((r << 11) + (g << 5) + b) as u16
}

#[inline(always)]
const fn round(scaled: u32) -> u32 {
    (scaled + (1 << (SHIFT - 1))) >> SHIFT
}

/// `times × a × b` for each channel, not clamped.
#[inline(always)]
const fn products(a: u16, b: u16, times: u32) -> [u32; 3] {
    let (a, b) = (split(a), split(b));
    [
        round(a[0] * b[0] * (times * OVER_31)),
        round(a[1] * b[1] * (times * OVER_63)),
        round(a[2] * b[2] * (times * OVER_31)),
    ]
}

/// Adds two spread colours, clamping each channel.
#[inline(always)]
const fn saturating_add(a: u32, b: u32) -> u16 {
    let sum = a + b;
    let carries = sum & 0x0801_0020;
    // Each carry becomes the five bits below it; green has a sixth.
    gather(sum | (carries - (carries >> 5)) | (carries >> 6))
}

/// `SrcAlpha OneMinusSrcAlpha`, with one multiply for all three channels.
#[inline(always)]
pub(crate) const fn alpha(src: u16, alpha: u8, dst: u16) -> u16 {
    const HALVES: u32 = 0x0200_8010;
    let (src, dst) = (spread(src), spread(dst));
    let weight = (alpha as u32 + 4) >> 3;
    // Lanes borrow from each other in the difference, but each is whole again in the sum.
    let sum = src
        .wrapping_sub(dst)
        .wrapping_mul(weight)
        .wrapping_add((dst << 5) + HALVES);
    gather(sum >> 5)
}

/// `SrcAlpha One`
#[inline(always)]
pub(crate) const fn additive(src: u16, alpha: u8, dst: u16) -> u16 {
    let [r, g, b] = split(src);
    let weight = alpha as u32 * OVER_255;
    let scaled = (round(g * weight) << 21) + (round(r * weight) << 11) + round(b * weight);
    saturating_add(scaled, spread(dst))
}

/// `One One`
#[inline(always)]
pub(crate) const fn sum(src: u16, dst: u16) -> u16 {
    saturating_add(spread(src), spread(dst))
}

/// `OneMinusDstColor One`. No channel can overflow, so they are added as one number.
#[inline(always)]
pub(crate) const fn soft_additive(src: u16, dst: u16) -> u16 {
    dst + multiply(src, !dst)
}

/// `DstColor Zero`
#[inline(always)]
pub(crate) const fn multiply(src: u16, dst: u16) -> u16 {
    join(products(src, dst, 1))
}

/// `DstColor SrcColor`
#[inline(always)]
pub(crate) fn double_multiply(src: u16, dst: u16) -> u16 {
    let [r, g, b] = products(src, dst, 2);
    join([r.min(31), g.min(63), b.min(31)])
}
