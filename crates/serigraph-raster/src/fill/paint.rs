//! Shades a stretch of pixels, with no test in the way.

use super::kernel::Plain;
use super::run::Cursor;
use super::{FragmentStage, LanesOf};
use crate::machine::{hide_address, rolled};
use crate::setup::perspective::GROUP;
use crate::{Shaded, Target, Varying};

/// Paints every pixel. It blends by alpha if `FADED`.
#[inline(always)]
pub(super) fn stretch<T: Target, F: FragmentStage, const FADED: bool>(
    colors: &mut [T::Storage],
    shader: &F::Shader,
    cursor: &Cursor<LanesOf<F>>,
) {
    each_pixel::<F, _>(
        colors,
        shader,
        cursor,
        #[inline(always)]
        |stored, shaded| {
            if let Some(source) = shaded.source() {
                *stored = Plain::<FADED>::merge::<T>(source, *stored);
            }
        },
    );
}

/// Shades a pixel for each slot, from a cursor at the start of a group.
#[inline(always)]
pub(super) fn each_pixel<F: FragmentStage, Slot>(
    mut slots: &mut [Slot],
    shader: &F::Shader,
    cursor: &Cursor<LanesOf<F>>,
    mut put: impl FnMut(&mut Slot, F::Output),
) {
    let mut cursor = *cursor;
    macro_rules! pixels {
        ($($slot:expr),*) => {{$(
            let varying = F::Varying::from_lanes(cursor.curve.value);
            put($slot, F::fragment(shader, varying, cursor.at));
            cursor.next_pixel();
        )*}};
    }
    while slots.len() >= GROUP {
        let (group, rest) = hide_address(slots).split_at_mut(GROUP);
        const _: () = assert!(GROUP == 4);
        pixels!(&mut group[0], &mut group[1], &mut group[2], &mut group[3]);
        cursor.next_group();
        slots = rest;
    }
    for slot in slots {
        rolled();
        pixels!(slot);
    }
}
