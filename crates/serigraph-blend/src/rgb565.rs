//! The presets on raw RGB565, without widening to 8 bits a channel.
//!
//! Every result is the nearest RGB565 colour to the real one, except that [`alpha`] first rounds
//! alpha to 33 levels.

use serigraph_core::machine::hide;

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
const fn round(scaled: u32) -> u32 {
    (scaled + (1 << (SHIFT - 1))) >> SHIFT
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
pub(crate) fn alpha(src: u16, alpha: u8, dst: u16) -> u16 {
    let (lanes, halves) = (hide(LANES), hide(0x0200_8010));
    let spread = |color: u16| (u32::from(color) * 0x1_0001) & lanes;
    let (src, dst) = (spread(src), spread(dst));
    let weight = (u32::from(alpha) + 4) >> 3;
    // Lanes borrow from each other in the difference, but each is whole again in the sum.
    let sum = src
        .wrapping_sub(dst)
        .wrapping_mul(weight)
        .wrapping_add((dst << 5).wrapping_add(halves));
    let result = (sum >> 5) & lanes;
    (result | result >> 16) as u16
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
pub(crate) fn soft_additive(src: u16, dst: u16) -> u16 {
    dst + multiply(src, !dst)
}

/// `DstColor Zero`, with two multiplies for the three channels.
#[inline(always)]
pub(crate) fn multiply(src: u16, dst: u16) -> u16 {
    let (src, dst) = (src as u32, dst as u32);
    // Red × red lands in the top ten bits and blue × blue in the bottom ten; the rest is dropped.
    let outer = (((src & 0xF81F) * (dst & 0xF81F)) & hide(0xFFC0_03FF)) + hide(0x0400_0010);
    let green = (src & 0x07E0) * (dst & 0x07E0) + 0x8000;
    // With half added, `(x + (x >> n)) >> n` divides by 2ⁿ − 1 and rounds, as in `mul8`.
    let (outer, green) = (outer + (outer >> 5), green + (green >> 6));
    (((outer >> 27) << 11) + ((green >> 16) << 5) + ((outer >> 5) & 31)) as u16
}

/// `DstColor SrcColor`
#[inline(always)]
pub(crate) fn double_multiply(src: u16, dst: u16) -> u16 {
    let (src, dst) = (split(src), split(dst));
    let r = round(src[0] * dst[0] * (2 * OVER_31)).min(31);
    let g = round(src[1] * dst[1] * (2 * OVER_63)).min(63);
    let b = round(src[2] * dst[2] * (2 * OVER_31)).min(31);
    ((r << 11) + (g << 5) + b) as u16
}
