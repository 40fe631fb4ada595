//! How much of a board's memory a firmware takes.

use std::fmt;

use anyhow::Result;
use object::read::elf::{ElfFile32, ProgramHeader};
use object::{LittleEndian, Object, ObjectSection, elf};
use serigraph_boards::{Board, Chip};

use super::esp;

/// Bytes used.
pub struct Usage {
    board: Board,
    pub flash: u64,
    /// All but the first core's stack, which has whatever is left.
    pub ram: u64,
    /// Code that an RP chip runs from flash, for lack of RAM.
    spilled_code: u64,
}

impl Usage {
    pub fn of(board: &Board, elf: &[u8]) -> Result<Self> {
        let file = ElfFile32::<LittleEndian>::parse(elf)?;
        let section = |name| {
            file.section_by_name(name)
                .map(|it| (it.address(), it.size()))
        };
        let (stack, _) = section(".stack").unwrap_or_default();
        let (_, text) = section(".text").unwrap_or_default();
        let loaded = (file.elf_program_headers().iter())
            .filter(|segment| segment.p_type(LittleEndian) == elf::PT_LOAD)
            .map(|segment| u64::from(segment.p_filesz(LittleEndian)))
            .sum();
        let (flash, ram_start, spilled_code) = match board.chip {
            Chip::Rp2040 | Chip::Rp2350 => (loaded, 0x2000_0000, text),
            // Code starts on a page of the flash cache, which wastes up to 64 KiB.
            Chip::Esp32c3 => (esp::APPLICATION as u64 + loaded + 0x1_0000, 0x3fc8_0000, 0),
        };
        Ok(Self {
            board: *board,
            flash,
            ram: stack.saturating_sub(ram_start),
            spilled_code,
        })
    }
}

impl fmt::Display for Usage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "flash {} of {} KiB, RAM {} of {} KiB",
            self.flash.div_ceil(1024),
            self.board.flash_bytes / 1024,
            self.ram.div_ceil(1024),
            self.board.chip.ram_bytes() / 1024,
        )?;
        if self.spilled_code > 0 {
            write!(
                f,
                "; {} KiB of code stays in flash",
                self.spilled_code.div_ceil(1024)
            )?;
        }
        Ok(())
    }
}
