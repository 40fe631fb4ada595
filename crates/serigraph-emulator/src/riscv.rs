//! A bare RISC-V core in front of a panel, standing in for the ESP32-C3.
//!
//! The core is the RP2350's Hazard3, which runs RV32IMC code. There is no SPI: the program calls
//! a function at a made-up address with each command and its bytes.

use anyhow::{Result, bail, ensure};
use rp2350_emu::{Bus, Hazard3};
use serigraph_boards::Board;

use crate::fault::StackOverflow;
use crate::frame::{Cost, Emulator, Frame, TIMEOUT_CYCLES};
use crate::panel::{Panel, Wires};
use crate::system::{FLASH, RAM};
use crate::uf2;

/// `fn(command: u8, bytes: *const u8, count: usize)`. `firmware/riscv` has the same number.
const SEND: u32 = 0x100;
const RETURN_ADDRESS: u8 = 1;
const STACK_POINTER: u8 = 2;
const ARGUMENTS: [u8; 3] = [10, 11, 12];

pub struct Riscv {
    bus: Bus,
    core: Hazard3,
    panel: Panel,
    /// The highest stack pointer so far, or zero until the program has set one.
    stack_top: u32,
}

impl Riscv {
    pub fn boot(board: &Board, image: &[u8]) -> Result<Self> {
        let mut bus = Bus::new();
        bus.load_flash(&uf2::write_to_flash(
            image,
            uf2::RP2350_FAMILY,
            board.flash_bytes,
        )?);
        let mut core = Hazard3::new(0);
        core.set_pc(FLASH);
        core.set_mtvec(0);
        Ok(Self {
            bus,
            core,
            panel: Panel::new(board),
            stack_top: 0,
        })
    }

    /// Fails, as the ESP32-C3's stack pointer monitor does, once the stack passes its limit. Here
    /// that is the start of RAM.
    fn stack_depth(&mut self, pc: u32) -> Result<u32> {
        let sp = self.core.gpr(STACK_POINTER);
        self.stack_top = self.stack_top.max(sp);
        let depth = self.stack_top - sp;
        ensure!(
            sp >= RAM || depth == 0,
            StackOverflow { core: 0, pc, depth }
        );
        Ok(depth)
    }

    fn send(&mut self) -> Result<()> {
        let [command, address, count] = ARGUMENTS.map(|register| self.core.gpr(register));
        let wires = Wires {
            selected: true,
            data: false,
            in_reset: false,
            lit: true,
        };
        self.panel.set_wires(wires);
        self.panel.receive(command as u8)?;
        self.panel.set_wires(Wires {
            data: true,
            ..wires
        });
        for offset in 0..count {
            self.panel.receive(self.bus.read8(address + offset, 0))?;
        }
        self.core.set_pc(self.core.gpr(RETURN_ADDRESS));
        Ok(())
    }
}

impl Emulator for Riscv {
    fn next_frame(&mut self) -> Result<Frame> {
        let start = self.core.cycles();
        let mut deepest = 0;
        while self.core.cycles() - start < TIMEOUT_CYCLES {
            let pc = self.core.pc();
            if pc != SEND {
                self.core.step(&mut self.bus);
                // Nothing runs from RAM, so there is no decoded code to forget.
                self.bus.pending_cache_invalidations.clear();
                ensure!(
                    self.core.pc() != 0,
                    "a panic or trap (cause {}) at {pc:#010x}",
                    self.core.mcause()
                );
                deepest = deepest.max(self.stack_depth(pc)?);
                continue;
            }
            self.send()?;
            if let Some(pixels) = self.panel.finished.take() {
                let cost = Cost {
                    cycles: self.core.cycles() - start,
                    bytes: std::mem::take(&mut self.panel.bytes),
                    stack_bytes: [deepest, 0],
                    ..Cost::default()
                };
                return Ok(Frame { pixels, cost });
            }
        }
        bail!("no frame ended in {TIMEOUT_CYCLES} cycles")
    }
}
