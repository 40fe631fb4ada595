//! Runs firmware images against a model of the board's panel.
//!
//! The processor cores, clocks and SIO come from `rp2040-emu` and `rp2350-emu`. Their SPI, DMA and
//! timer cannot run the HAL, so those are modelled here. Flash reads cost no more than RAM reads
//! and the SPI leaves no gap between words: cycle counts repeat exactly and suit comparisons, but
//! they are not frame rates.

mod dma;
mod machine;
mod panel;
mod riscv;
mod rp2040;
mod rp2350;
mod spi;
mod system;
mod uf2;

use anyhow::{Result, bail};
use serigraph_boards::{Board, Chip};

use machine::Machine;

/// What the panel showed when the firmware marked the end of a frame, and what the frame took.
pub struct Frame {
    /// RGB565, row by row as the viewer sees them. On a round panel the corners hold whatever is
    /// in the controller's memory.
    pub pixels: Vec<u16>,
    /// The work since the previous mark or, for the first frame, since power-on.
    pub cost: Cost,
}

/// What a frame took.
#[derive(Clone, Copy, Debug, Default)]
pub struct Cost {
    /// Cycles of the system clock.
    pub cycles: u64,
    /// Bytes sent to the panel, commands included.
    pub bytes: u64,
    /// Instructions fetched from flash rather than RAM.
    pub flash_fetches: u64,
    /// How deep each core's stack went, in bytes.
    pub stack_bytes: [u32; 2],
}

/// A board that has been switched on.
pub trait Emulator {
    /// Runs until the firmware marks the end of a frame by sending the panel a NOP command.
    ///
    /// Fails if a core faults, if the panel is misused or dark, or if no frame comes.
    fn next_frame(&mut self) -> Result<Frame>;
}

/// Switches on an RP board whose flash holds this UF2 image.
pub fn boot_uf2(board: &Board, image: &[u8]) -> Result<Box<dyn Emulator>> {
    Ok(match board.chip {
        Chip::Rp2040 => Box::new(Machine::<rp2040::Rp2040>::boot(board, image)?),
        Chip::Rp2350 => Box::new(Machine::<rp2350::Rp2350>::boot(board, image)?),
        Chip::Esp32c3 => bail!("there is no emulator for the whole ESP32-C3"),
    })
}

/// Starts the program of `firmware/riscv`, as an RP2350 UF2, in front of `board`'s panel.
pub fn boot_riscv(board: &Board, image: &[u8]) -> Result<Box<dyn Emulator>> {
    Ok(Box::new(riscv::Riscv::boot(board, image)?))
}
