//! Overflows a stack on purpose, for `cargo xtask check-boards stack`.
//!
//! It does so on core 1 if `SERIGRAPH_SECOND_CORE` is set at compile time, and otherwise on core 0.

#![no_std]
#![no_main]

use core::hint::black_box;
use core::mem::MaybeUninit;

use serigraph_display::SecondCore;
use serigraph_rp::hal;

#[hal::entry]
fn main() -> ! {
    // The RP2350 board has the same wiring.
    let (mut screen, _) = serigraph_rp::start(&serigraph_boards::RP2040_LCD_1_28);
    let mut second_core = screen.release_second_core().unwrap();
    if option_env!("SERIGRAPH_SECOND_CORE").is_some() {
        second_core.join(&mut || (), &mut || recurse(100));
    } else {
        second_core.join(&mut || recurse(100), &mut || ());
    }
    panic!("the overflow did not fault");
}

/// Touches only the ends of each large frame, and so steps over any small guard.
#[inline(never)]
fn recurse(depth: u32) {
    let mut frame = [const { MaybeUninit::<u8>::uninit() }; 5000];
    frame[0].write(1);
    black_box(&mut frame);
    if depth > 0 {
        recurse(depth - 1);
    }
    black_box(&mut frame);
}

#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    cortex_m::asm::udf()
}
