//! The word that a stored fragment carries in place of its pass.
//!
//! It holds the whole blend state, not an index into a table, so that it is the same however the
//! objects were submitted and can settle ties.

use crate::{Blend, BlendOp, ColorMask, Factor};

const CHANNELS: [ColorMask; 4] = [ColorMask::R, ColorMask::G, ColorMask::B, ColorMask::A];
/// Two factors of 4 bits and an operation of 3.
const EQUATION_BITS: u32 = 11;
const BLEND_BITS: u32 = 4 + 2 * EQUATION_BITS;

/// The pass's number, up to 63, above its blend state.
#[inline(always)]
pub(super) fn pack(pass: u32, blend: Blend) -> u32 {
    let mut tag = pass.min(u32::MAX >> BLEND_BITS);
    for channel in CHANNELS {
        tag = tag << 1 | u32::from(blend.get_color_mask().contains(channel));
    }
    for equation in [blend.get_color(), blend.get_alpha()] {
        let factors = (equation.src() as u32) << 4 | equation.dst() as u32;
        tag = tag << EQUATION_BITS | factors << 3 | equation.op() as u32;
    }
    tag
}

/// Whether a tag's blend state is [`Blend::ALPHA`].
#[inline(always)]
pub(super) fn is_alpha(tag: u32) -> bool {
    (tag ^ pack(0, Blend::ALPHA)) << (u32::BITS - BLEND_BITS) == 0
}

/// The blend state in a tag.
#[inline(never)]
pub(super) fn unpack(tag: u32) -> Option<Blend> {
    let factor = |shift: u32| Factor::ALL.get((tag >> shift & 15) as usize).copied();
    let op = |shift: u32| BlendOp::ALL.get((tag >> shift & 7) as usize).copied();
    let mut mask = ColorMask::NONE;
    for (channel, shift) in CHANNELS.into_iter().zip((0..BLEND_BITS).rev()) {
        if tag >> shift & 1 != 0 {
            mask = mask | channel;
        }
    }
    let color = Blend::new(factor(EQUATION_BITS + 7)?, factor(EQUATION_BITS + 3)?);
    let both = color.op(op(EQUATION_BITS)?).alpha(factor(7)?, factor(3)?);
    Some(both.alpha_op(op(0)?).color_mask(mask))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_part_of_a_blend_comes_back_and_the_pass_outranks_it() {
        let masks = CHANNELS
            .into_iter()
            .chain([ColorMask::NONE, ColorMask::RGBA]);
        for (mask, op) in masks.flat_map(|mask| BlendOp::ALL.map(|op| (mask, op))) {
            for (a, b) in Factor::ALL
                .into_iter()
                .flat_map(|a| Factor::ALL.map(|b| (a, b)))
            {
                let color = Blend::new(a, b).op(op).color_mask(mask);
                let alpha = Blend::ALPHA.alpha(a, b).alpha_op(op);
                for blend in [color, alpha] {
                    assert_eq!(unpack(pack(u32::MAX, blend)), Some(blend));
                    assert!(pack(62, blend) < pack(63, Blend::OFF.color_mask(ColorMask::NONE)));
                }
            }
        }
    }
}
