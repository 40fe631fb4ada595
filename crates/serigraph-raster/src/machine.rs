//! Two things that safe Rust cannot ask of a 32-bit Arm core. This is the only unsafe code in
//! Serigraph; `docs/performance.md` has what each gains. On other CPUs both are plain Rust, and
//! the emulated benchmarks check that the frames are the same.

#![allow(unsafe_code)]

/// Returns `value`, which the optimiser can then no longer reason about. It costs no instruction.
///
/// Left alone, LLVM unrolls loops that run two or three times, and rewrites running sums as
/// tables of multiples that a core with few registers must keep on the stack.
#[inline(always)]
pub fn opaque(value: i32) -> i32 {
    #[cfg(target_arch = "arm")]
    {
        let mut value = value;
        // SAFETY: the template is only a comment.
        unsafe {
            core::arch::asm!("/* {0} */", inout(reg) value, options(pure, nomem, nostack, preserves_flags));
        }
        value
    }
    #[cfg(not(target_arch = "arm"))]
    value
}

/// `words.fill(value)`, storing four words to an instruction where the compiler stores one.
#[inline(never)]
pub fn fill_words(words: &mut [u32], value: u32) {
    #[cfg(target_arch = "arm")]
    let words = {
        let (blocks, rest) = words.as_chunks_mut::<48>();
        for block in blocks {
            // SAFETY: twelve stores of four words write exactly the 48 aligned words of `block`,
            // which is borrowed exclusively. Only the pointer's register changes.
            unsafe {
                core::arch::asm!(
                    ".rept 12",
                    "stmia r0!, {{r1, r2, r3, r4}}",
                    ".endr",
                    inout("r0") block.as_mut_ptr() => _,
                    in("r1") value,
                    in("r2") value,
                    in("r3") value,
                    in("r4") value,
                    options(nostack, preserves_flags),
                );
            }
        }
        rest
    };
    for word in words {
        *word = opaque(value as i32) as u32;
    }
}
