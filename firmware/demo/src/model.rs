//! A baked model on the turntable.

use core::convert::Infallible;

use serigraph::{DrawSlot, Error};
use serigraph_display::Stage;
use serigraph_stage::Turntable;

mod baked {
    include!(env!("SERIGRAPH_MODEL"));
}

pub const EXTRA_WORDS: usize = 0;

pub fn show(
    mut stage: impl Stage,
    _: &mut [u32],
    _: impl FnMut() -> u32,
) -> Result<Infallible, Error> {
    let mut slots = [DrawSlot::EMPTY; baked::DRAWS];
    loop {
        for frame in 0..Turntable::FRAMES {
            Turntable::show(&baked::MODEL, frame, &mut slots, &mut stage)?;
        }
    }
}
