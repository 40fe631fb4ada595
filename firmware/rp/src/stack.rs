//! Makes a stack overflow fault before it touches data, on either core.
//!
//! From its lowest address, RAM holds core 1's stack, core 0's stack and then the data.
//!
//! The RP2350's cores have a stack limit register, which `cortex-m-rt` sets on core 0 and the HAL
//! on core 1. The RP2040's have only an MPU each. Rust emits no stack probes for them, so a large
//! frame would step over a small guard region. Each core is therefore denied all that lies below
//! its own stack.

use crate::hal::multicore::StackAllocation;

unsafe extern "C" {
    static mut _core1_stack_end: usize;
    static mut _core1_stack_start: usize;
}

/// # Safety
///
/// It may be called only once.
pub unsafe fn of_second_core() -> StackAllocation {
    // SAFETY: the linker script reserves this memory, and the caller is its only user.
    unsafe {
        StackAllocation::from_raw_parts(&raw mut _core1_stack_end, &raw mut _core1_stack_start)
    }
}

/// On core 0: guards its stack.
pub fn guard_first_core() {
    #[cfg(feature = "rp2040")]
    {
        let (low, high) = (&raw const _core1_stack_end, &raw const _core1_stack_start);
        mpu::deny(2, low as u32..high as u32);
        mpu::enable();
    }
}

/// On core 1: guards its stack.
pub fn guard_second_core() {
    #[cfg(feature = "rp2040")]
    mpu::enable();
}

/// On core 0: lets it write to core 1's stack, until it is guarded again.
pub fn remove_guard() {
    #[cfg(feature = "rp2040")]
    mpu::disable();
}

#[cfg(feature = "rp2040")]
mod mpu {
    use core::ops::Range;

    use cortex_m::peripheral::MPU;

    /// Nothing is mapped here. With it denied, the fault does not rely on the bus's decoding.
    const BELOW_RAM: Range<u32> = 0x1f00_0000..0x2000_0000;

    /// Enforces the regions that are set, and denies the addresses below RAM.
    pub fn enable() {
        const ENABLE: u32 = 1;
        const ALSO_IN_HARD_FAULT: u32 = 1 << 1;
        const ALLOW_THE_REST: u32 = 1 << 2;

        // The HAL uses region 0 on core 1.
        deny(1, BELOW_RAM);
        set_control(ENABLE | ALSO_IN_HARD_FAULT | ALLOW_THE_REST);
    }

    pub fn disable() {
        set_control(0);
    }

    /// `range` is whole eighths of a power of two, and starts on a multiple of that power.
    pub fn deny(region: u32, range: Range<u32>) {
        const SELECT_REGION: u32 = 1 << 4;
        const ENABLE: u32 = 1;
        const NEVER_EXECUTE: u32 = 1 << 28;

        let bytes = range.end - range.start;
        let size_bits = bytes.next_power_of_two().ilog2();
        let disabled_eighths = 0xff << (bytes >> (size_bits - 3)) & 0xff;
        // SAFETY: a region can only make accesses fault. Access bits of zero allow nothing.
        unsafe {
            let mpu = &*MPU::PTR;
            mpu.rbar.write(range.start | SELECT_REGION | region);
            (mpu.rasr).write(NEVER_EXECUTE | disabled_eighths << 8 | (size_bits - 1) << 1 | ENABLE);
        }
    }

    fn set_control(bits: u32) {
        // SAFETY: as in `deny`.
        unsafe { (*MPU::PTR).ctrl.write(bits) };
        cortex_m::asm::dsb();
        cortex_m::asm::isb();
    }
}
