//! The ESP32-C3's drawing code on a bare RISC-V core.
//!
//! There is no emulator of the whole chip. This program has the firmware's instruction set,
//! scenes, bands, byte order and panel commands, and hands the emulator what SPI would send.

#![no_std]
#![no_main]

use mipidsi::NoResetPin;
use riscv as _;
use serigraph_demo::{BOARD, EXTRA_WORDS};
use serigraph_display::{Buffer, Display, Link, Memory, NoSecondCore, Pixels, Screen};
use static_cell::ConstStaticCell;

/// Where the emulator answers a call.
const SEND: usize = 0x100;

core::arch::global_asm!(
    ".section .start, \"ax\"",
    ".global _start",
    "_start:",
    // `la` takes two steps, and the emulator follows every value of `sp`.
    "la a0, _stack_start",
    "mv sp, a0",
    "la a0, __sdata",
    "la a1, __sidata",
    "la a2, __edata",
    "sub a2, a2, a0",
    "call memcpy",
    "la a0, __sbss",
    "li a1, 0",
    "la a2, __ebss",
    "sub a2, a2, a0",
    "call memset",
    "tail {main}",
    main = sym main,
);

extern "C" fn main() -> ! {
    static MEMORY: ConstStaticCell<Memory<1>> = ConstStaticCell::new(Memory::NEW);
    static EXTRA: ConstStaticCell<[u32; EXTRA_WORDS]> = ConstStaticCell::new([0; EXTRA_WORDS]);
    static SPARE: ConstStaticCell<Pixels> = ConstStaticCell::new(Pixels::NEW);

    let link = EmulatorLink {
        spare: SPARE.take().buffer(),
    };
    let display = Display::start(&BOARD.panel, link, None::<NoResetPin>, &mut NoDelay);
    // There is no clock, so the counter stays blank.
    serigraph_demo::run(
        Screen::<_, NoSecondCore>::new(display, MEMORY.take(), None),
        EXTRA.take(),
        || 0,
    )
}

struct EmulatorLink {
    spare: Buffer,
}

impl Link for EmulatorLink {
    const BIG_ENDIAN: bool = true;

    fn is_idle(&mut self) -> bool {
        true
    }

    fn command(&mut self, code: u8, arguments: &[u8]) {
        // SAFETY: the emulator serves this address as a function of this type.
        let send: extern "C" fn(u8, *const u8, usize) = unsafe { core::mem::transmute(SEND) };
        send(code, arguments.as_ptr(), arguments.len());
    }

    fn start_pixels(&mut self, buffer: Buffer, count: usize) -> Buffer {
        const RAMWR: u8 = 0x2c;
        self.command(RAMWR, bytemuck::cast_slice(&buffer[..count]));
        core::mem::replace(&mut self.spare, buffer)
    }

    fn light_up(&mut self) {}
}

struct NoDelay;

impl embedded_hal::delay::DelayNs for NoDelay {
    fn delay_ns(&mut self, _: u32) {}
}

/// Traps, which stops the emulator.
#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    // SAFETY: the instruction only traps.
    unsafe { core::arch::asm!("unimp", options(noreturn)) }
}
