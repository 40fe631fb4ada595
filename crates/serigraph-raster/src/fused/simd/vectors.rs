//! The CPU's vector instructions.

use fearless_simd::{Level, i32x8, prelude::*};

use crate::canvas::Span;
use crate::interpolate::lane::GROUP;
use crate::merge::pipeline::Pipeline;
use crate::merge::route::Loops;
use crate::target::Target;

/// Pixels in a vector.
pub(super) const BLOCK: usize = 8;
const _: () = assert!(BLOCK == 2 * GROUP);

// One instruction set for each architecture, since every shader's loops are compiled for it.
core::cfg_select! {
    any(target_arch = "x86", target_arch = "x86_64") => {
        pub(super) type Instructions = fearless_simd::Avx2;
        const FIND: fn(Level) -> Option<Instructions> = Level::as_avx2;
    }
    target_arch = "aarch64" => {
        pub(super) type Instructions = fearless_simd::Neon;
        const FIND: fn(Level) -> Option<Instructions> = Level::as_neon;
    }
    all(target_arch = "wasm32", target_feature = "simd128") => {
        pub(super) type Instructions = fearless_simd::WasmSimd128;
        const FIND: fn(Level) -> Option<Instructions> = Level::as_wasm_simd128;
    }
    _ => {
        pub(super) type Instructions = fearless_simd::Fallback;
        const FIND: fn(Level) -> Option<Instructions> = |_| None;
    }
}

/// Proof that the CPU has the instructions.
#[derive(Clone, Copy)]
pub(super) struct Vectors(pub Instructions);

/// Eight pixels' worth of one lane.
pub(super) type Vector = i32x8<Instructions>;

impl Vectors {
    /// `None` if the CPU lacks them, or the pass has no vector loops.
    #[inline]
    pub fn for_pass<T: Target>(pipeline: &Pipeline<T>) -> Option<Self> {
        let is_served = pipeline.loops == Loops::Fastest && pipeline.route.is_plain();
        FIND(Level::new()).map(Self).filter(|_| is_served)
    }

    /// Lets whatever is inlined into `work` use the instructions.
    #[inline(always)]
    pub fn enable<R>(self, work: impl FnOnce() -> R) -> R {
        self.0.vectorize(work)
    }

    #[inline(always)]
    pub fn splat(self, value: i32) -> Vector {
        i32x8::splat(self.0, value)
    }

    #[inline(always)]
    pub fn offsets(self) -> Vector {
        i32x8::from_slice(self.0, &[0, 1, 2, 3, 4, 5, 6, 7])
    }
}

/// The whole blocks that hold `count` pixels. The last writes back what it read of the pixels
/// after them, so at the very end of a band there is no room, and a scalar loop must draw the span.
#[inline(always)]
pub(super) fn blocks<'a, T: Target>(
    pixels: &'a mut Span<'_, T>,
    start: usize,
    count: usize,
) -> Option<Span<'a, T>> {
    pixels.part(start..start.wrapping_add(count.next_multiple_of(BLOCK)))
}
