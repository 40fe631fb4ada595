//! QEMU's MPS2 boards: start-up, the instruction counter and the way out to the host.

use core::arch::asm;
use core::panic::PanicInfo;

/// Reset, NMI and HardFault, to which every other fault escalates.
#[unsafe(link_section = ".vectors")]
#[used]
static VECTORS: [extern "C" fn() -> !; 3] = [reset, fault, fault];

#[unsafe(no_mangle)]
extern "C" fn reset() -> ! {
    #[cfg(target_abi = "eabihf")]
    // SAFETY: CPACR is a register of the CPU. These bits switch the FPU on.
    unsafe {
        (0xe000_ed88 as *mut u32).write_volatile(0xf << 20);
        asm!("dsb", "isb");
    }
    exit(crate::main().map_or(Exit::Failed, |()| Exit::Finished))
}

extern "C" fn fault() -> ! {
    exit(Exit::Failed)
}

#[panic_handler]
fn panic(_: &PanicInfo) -> ! {
    exit(Exit::Failed)
}

/// Timer 0, which under `-icount shift=0` counts down once per 40 instructions.
pub struct Stopwatch(());

impl Stopwatch {
    const CONTROL: *mut u32 = 0x4000_0000 as _;
    const VALUE: *mut u32 = 0x4000_0004 as _;
    const RELOAD: *mut u32 = 0x4000_0008 as _;
    const INSTRUCTIONS_PER_TICK: u32 = 40;

    pub fn start() -> Self {
        // SAFETY: these are the timer's registers.
        unsafe {
            Self::RELOAD.write_volatile(u32::MAX);
            Self::CONTROL.write_volatile(1);
            Self::VALUE.write_volatile(u32::MAX);
        }
        Self(())
    }

    pub fn instructions(self) -> u32 {
        // SAFETY: as above.
        let ticks = u32::MAX - unsafe { Self::VALUE.read_volatile() };
        ticks.saturating_mul(Self::INSTRUCTIONS_PER_TICK)
    }
}

/// The file `output.bin` on the host.
pub struct Output(usize);

impl Output {
    pub fn create() -> Self {
        const WRITE_BINARY: usize = 5;
        let name = c"output.bin";
        let block = [name.as_ptr() as usize, WRITE_BINARY, name.count_bytes()];
        Self(semihost(Call::Open, block.as_ptr() as usize))
    }

    /// The host does the copying, so this costs about as much as starting a DMA transfer.
    pub fn write<T>(&self, items: &[T]) {
        let block = [self.0, items.as_ptr() as usize, size_of_val(items)];
        semihost(Call::Write, block.as_ptr() as usize);
    }
}

#[derive(Clone, Copy)]
enum Exit {
    Finished = 0x2_0026,
    Failed = 0x2_0023,
}

fn exit(reason: Exit) -> ! {
    loop {
        semihost(Call::Exit, reason as usize);
    }
}

/// Operations of Arm's semihosting interface.
enum Call {
    Open = 0x01,
    Write = 0x05,
    Exit = 0x18,
}

fn semihost(call: Call, argument: usize) -> usize {
    let mut result = call as usize;
    // SAFETY: the host only reads memory for these calls.
    unsafe { asm!("bkpt 0xab", inout("r0") result, in("r1") argument, options(nostack, readonly)) };
    result
}
