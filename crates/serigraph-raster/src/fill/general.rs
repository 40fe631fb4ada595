//! The path that serves every state: each unit in turn, over up to 32 pixels and a mask.
//!
//! Nothing here depends on the shader, so a firmware holds it once.

use serigraph_blend::{Blend, Source};
use serigraph_core::{Coverage, Face};
use serigraph_depth::{Bias, DepthState, DepthValue, Offset};
use serigraph_stencil::FaceStencil;

use super::visible::reading;
use super::{Route, Untested};
use crate::canvas::Span;
use crate::lanes::GAIN;
use crate::machine::rolled;
use crate::setup::depth_of;
use crate::setup::large::Basis;
use crate::{State, Target};

/// The code that only some states need. A firmware whose passes all have fused routes holds none.
pub struct GeneralPath<T: Target> {
    pub(super) run: fn(Untested<'_, '_, T>),
    /// Given a triangle's positions and depths.
    pub(super) bias: fn(&Offset, &[[i32; 2]; 3], &[i32; 3]) -> Bias,
}

impl<T: Target> GeneralPath<T> {
    /// The path.
    pub const NEW: Self = Self {
        run: run::<T>,
        bias: |offset, positions, depths| {
            offset.bias::<T::Depth>(Basis::new(*positions, [0, 0]).steepest(*depths, GAIN))
        },
    };

    /// The path, unless flash is scarce and `state` can do without it.
    #[inline]
    pub const fn for_state(state: &State) -> Option<Self> {
        match Route::of::<T>(state) {
            Route::Opaque | Route::Stenciled | Route::Faded if cfg!(target_os = "none") => None,
            _ => Some(Self::NEW),
        }
    }
}

impl<T: Target> Clone for GeneralPath<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T: Target> Copy for GeneralPath<T> {}

fn run<T: Target>(run: Untested<'_, '_, T>) {
    let (rest, shader, z_step) = (run.span, run.shader, run.z_step);
    let stencil = &run.pipeline.stencil[usize::from(run.at.face == Face::Back)];
    let general = &mut run.pipeline.general;
    // A fragment that is cut out must not reach the stencil, so it is shaded before the tests.
    let shades_first = run.may_discard || general.cutoff > 0;
    let (mut first, mut z) = (0, run.at.z);
    while let count @ 1.. = rest.len().min(Coverage::RUN)
        && let Some(mut part) = rest.take(count)
    {
        let mut alive = Coverage::first(count);
        if shades_first {
            alive &= shader.shade(first, &mut general.sources[..count]);
            alive &= general.above_cutoff(count);
        }
        let passed = general.test(&mut part, [z, z_step], stencil, alive);
        if general.writes_color && !passed.is_empty() {
            if !shades_first {
                shader.shade(first, &mut general.sources[..count]);
            }
            general.blend(part.color, passed);
        }
        first += Coverage::RUN;
        z = z.wrapping_add(z_step.wrapping_mul(Coverage::RUN as i32));
    }
}

pub(super) struct General<T: Target> {
    pub depth: DepthState,
    /// The current triangle's `Offset`.
    pub bias: Bias,
    pub cutoff: u8,
    pub writes_color: bool,
    stenciled: bool,
    /// Whether a fragment that is nearer than what is stored passes, and writes no depth.
    only_tests_nearer: bool,
    blend: Blend,
    depths: [T::Depth; Coverage::RUN],
    /// The shader's results.
    pub sources: [Source<T::Color>; Coverage::RUN],
}

impl<T: Target> General<T> {
    #[inline(always)]
    pub fn new() -> Self {
        Self {
            depth: DepthState::DEFAULT,
            bias: Bias::NONE,
            cutoff: 0,
            writes_color: true,
            stenciled: false,
            only_tests_nearer: false,
            blend: Blend::OFF,
            depths: [T::Depth::NEAR; Coverage::RUN],
            sources: [Source::TRANSPARENT; Coverage::RUN],
        }
    }

    #[inline(always)]
    pub fn begin(&mut self, state: &State) {
        let (depth, blend) = (state.get_depth(), state.get_blend());
        (self.depth, self.bias, self.blend) = (depth, Bias::NONE, blend);
        self.cutoff = state.get_cutoff();
        self.writes_color = blend.writes::<T::Color>();
        self.stenciled = state.get_stencil().has_effect();
        self.only_tests_nearer =
            !depth.get_z_write() && depth.get_offset().is_none() && depth.get_z_test().passes(0, 1);
    }

    /// The shaded pixels whose alpha reaches the cutoff.
    #[inline(never)]
    pub fn above_cutoff(&self, count: usize) -> Coverage {
        let sources = self.sources.get(..count).unwrap_or(&[]);
        Coverage::from_flags(sources.iter().map(|source| source.alpha() >= self.cutoff))
    }

    /// Tests the `alive` pixels and updates stencil and depth. Returns those that passed.
    #[inline(never)]
    pub fn test(
        &mut self,
        span: &mut Span<'_, T>,
        [mut z, z_step]: [i32; 2],
        stencil: &FaceStencil,
        alive: Coverage,
    ) -> Coverage {
        if self.only_tests_nearer
            && alive.is_all_of(span.len())
            && reading(span.depth, z, z_step) == span.depth.len()
        {
            return self.test_stencil(span, stencil, alive);
        }
        let next_z = move || {
            let next = z.wrapping_add(z_step);
            core::mem::replace(&mut z, next)
        };
        self.test_depths(span, next_z, stencil, alive)
    }

    /// The stencil's share of [`test`](Self::test), where every pixel passes the depth test.
    #[inline(always)]
    fn test_stencil(
        &self,
        span: &mut Span<'_, T>,
        stencil: &FaceStencil,
        alive: Coverage,
    ) -> Coverage {
        if !(T::HAS_STENCIL && self.stenciled) {
            return alive;
        }
        let passed = alive & stencil.test_run(span.stencil);
        stencil.update_run(span.stencil, passed, alive.without(passed), Coverage::NONE);
        passed
    }

    /// [`test`](Self::test), for depths that need not lie on a line.
    #[inline(always)]
    pub fn test_depths(
        &mut self,
        span: &mut Span<'_, T>,
        mut next_z: impl FnMut() -> i32,
        stencil: &FaceStencil,
        alive: Coverage,
    ) -> Coverage {
        let stenciled = T::HAS_STENCIL && self.stenciled;
        let let_through = match stenciled {
            true => alive & stencil.test_run(span.stencil),
            false => alive,
        };
        let mut passed = let_through;
        if T::HAS_DEPTH
            && !passed.is_empty()
            && let Some(depths) = self.depths.get_mut(..span.len())
        {
            for depth in depths.iter_mut() {
                *depth = depth_of(next_z());
                rolled();
            }
            if !self.depth.get_offset().is_none() {
                for depth in depths.iter_mut() {
                    *depth = T::Depth::from_depth32(self.bias.apply(depth.to_depth32()));
                    rolled();
                }
            }
            passed &= self.depth.test_run(depths, span.depth);
            self.depth.write_run(depths, span.depth, passed);
        }
        if stenciled {
            let (failed, z_failed) = (alive.without(let_through), let_through.without(passed));
            stencil.update_run(span.stencil, passed, failed, z_failed);
        }
        passed
    }

    #[inline(never)]
    pub fn blend(&self, color: &mut [T::Storage], passed: Coverage) {
        self.blend
            .apply_run::<T::Pixel>(&self.sources, color, passed);
    }
}
