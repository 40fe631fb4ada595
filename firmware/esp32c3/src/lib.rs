//! Serigraph on the ESP32-C3, with SPI by DMA. Link as `build.rs` does.

#![no_std]

mod link;
mod pin;
mod stack;

pub use esp_hal as hal;
use hal::clock::CpuClock;
use hal::delay::Delay;
use serigraph_boards::Board;
use serigraph_display::{Display, Memory, NoSecondCore, Pixels, Screen};
use static_cell::ConstStaticCell;

pub use link::SpiLink;

esp_bootloader_esp_idf::esp_app_desc!();

/// Starts the clocks and the panel.
///
/// It uses the panel's pins, SPI2, DMA channel 0 and the debug assistant, which guards the stack.
/// Take any other peripheral with its `steal`.
///
/// # Panics
///
/// If it is called twice, or if `board` names a pin or an SPI clock that the chip lacks.
pub fn start(board: &Board) -> Screen<SpiLink, NoSecondCore> {
    static MEMORY: ConstStaticCell<Memory<1>> = ConstStaticCell::new(Memory::NEW);
    static SPARE: ConstStaticCell<Pixels> = ConstStaticCell::new(Pixels::NEW);

    let chip = hal::init(hal::Config::default().with_cpu_clock(CpuClock::max()));
    stack::guard(chip.ASSIST_DEBUG);
    let link = SpiLink::new(board, chip.SPI2, chip.DMA_CH0, SPARE.take().buffer());
    let reset = board.pins.reset.map(pin::output);
    let display = Display::start(&board.panel, link, reset, &mut Delay::new());
    Screen::new(display, MEMORY.take(), None)
}
