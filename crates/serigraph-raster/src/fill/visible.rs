//! Runs the depth test along a row, apart from shading.
//!
//! Long spans are mostly all visible or all hidden. Finding the visible stretches first gives two
//! short loops that fit a Cortex-M0+'s registers, where one long loop does not, and this one
//! serves every shader.

use serigraph_depth::DepthValue;

use super::kernel::Nearer;
use crate::machine::{hide_address, opaque, rolled};
use crate::setup::depth_of;

/// Given stored depths, and the first fragment's depth and its step, counts the fragments that pass
/// before one fails.
pub(super) type CountVisible<D> = fn(&mut [D], i32, i32) -> usize;

/// A [`CountVisible`] for `ZWrite On`, which stores the depths of those it counts.
pub(super) fn writing<D: DepthValue, const OR_EQUAL: bool>(
    stored: &mut [D],
    mut z: i32,
    z_step: i32,
) -> usize {
    let nearer = Nearer { or_equal: OR_EQUAL };
    count_while(
        stored,
        #[inline(always)]
        |stored| {
            let passes = nearer.passes(z, *stored);
            if passes {
                *stored = depth_of(z);
                z = opaque(z.wrapping_add(z_step));
            }
            passes
        },
    )
}

/// A [`CountVisible`] for `ZWrite Off` that may stop early: glass mostly lies well in front, and
/// then its farther end can stand for every fragment.
#[inline(never)]
pub(super) fn reading<D: DepthValue>(stored: &mut [D], z: i32, z_step: i32) -> usize {
    let last = z.wrapping_add(z_step.wrapping_mul(stored.len().wrapping_sub(1) as i32));
    let farthest = (z as u32).max(last as u32) as i32;
    count_while(stored, |stored| {
        Nearer { or_equal: false }.passes(farthest, *stored)
    })
}

/// Counts the fragments that pass before one fails, or the reverse. It stores nothing.
#[inline(never)]
pub(super) fn count_alike<D: DepthValue>(
    stored: &[D],
    [mut z, z_step]: [i32; 2],
    nearer: Nearer,
    passing: bool,
) -> usize {
    let differs = |stored: &D| {
        let passes = nearer.passes(z, *stored);
        z = opaque(z.wrapping_add(z_step));
        passes != passing
    };
    stored.iter().position(differs).unwrap_or(stored.len())
}

#[inline(always)]
fn count_while<D>(elements: &mut [D], mut holds: impl FnMut(&mut D) -> bool) -> usize {
    let (total, mut rest) = (elements.len(), elements);
    while rest.len() >= 8 {
        let (block, after) = hide_address(rest).split_at_mut(8);
        macro_rules! each {
            ($($index:literal)*) => {$(
                if !holds(&mut block[$index]) {
                    return total - after.len() - (8 - $index);
                }
            )*};
        }
        each!(0 1 2 3 4 5 6 7);
        rest = after;
    }
    while let [first, after @ ..] = rest {
        rolled();
        if !holds(first) {
            return total - after.len() - 1;
        }
        rest = hide_address(after);
    }
    total
}
