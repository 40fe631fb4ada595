//! What Serigraph's ready-made firmware shows: the gallery, one scene or a model.
//!
//! `serigraph build` passes its options in `SERIGRAPH_*` variables. They are read at compile
//! time, so a firmware holds only what it shows.

#![no_std]
#![forbid(unsafe_code)]

#[cfg(model)]
mod model;
#[cfg(not(model))]
mod scenes;

#[cfg(model)]
use model as contents;
#[cfg(not(model))]
use scenes as contents;
use serigraph_boards::{BOARDS, Board};
use serigraph_display::{Link, Screen, SecondCore};

/// The board that the firmware is for.
pub const BOARD: Board = {
    let board = match option_env!("SERIGRAPH_BOARD") {
        Some(name) => serigraph_boards::find(name).expect("SERIGRAPH_BOARD names a board"),
        None => &BOARDS[0],
    };
    match number(option_env!("SERIGRAPH_SPI_MHZ")) {
        Some(megahertz) => Board {
            spi_hz: megahertz * 1_000_000,
            ..*board
        },
        None => *board,
    }
};

/// How many words of memory [`run`] needs for the scenes.
pub const EXTRA_WORDS: usize = contents::EXTRA_WORDS;

/// Shows frames for ever. `microseconds` reads a clock, which may wrap round.
pub fn run(
    mut screen: Screen<impl Link, impl SecondCore>,
    extra: &mut [u32; EXTRA_WORDS],
    microseconds: impl FnMut() -> u32,
) -> ! {
    if option_env!("SERIGRAPH_ONE_CORE").is_some() {
        screen.release_second_core();
    }
    let Err(_) = contents::show(screen, extra, microseconds);
    panic!("a frame could not be drawn");
}

const fn number(text: Option<&str>) -> Option<u32> {
    let Some(text) = text else { return None };
    let Ok(number) = u32::from_str_radix(text, 10) else {
        panic!("not a number")
    };
    Some(number)
}
