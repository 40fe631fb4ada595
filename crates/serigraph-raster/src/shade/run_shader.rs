//! All that the rasterizer knows of a shader.

use serigraph_blend::Source;
use serigraph_core::{Coverage, invariant};

use crate::interpolate::run::Run;
use crate::target::Target;

/// A fragment shader with its uniforms.
pub trait RunShader<T: Target> {
    /// Shades as many pixels of `run` as `colors` holds. Returns a mask without those of the first
    /// 32 that it discards; a shader that can discard is never given more.
    fn shade(&self, run: &Run<'_>, colors: &mut [Source<T::Color>]) -> Coverage;
}

impl<T: Target> dyn RunShader<T> + '_ {
    /// Shades pixels of the run's segment from column `x` on, and returns those that are kept.
    #[inline(never)]
    pub(crate) fn shade_from(
        &self,
        run: &mut Run<'_>,
        x: i32,
        colors: &mut [Source<T::Color>],
    ) -> Coverage {
        let count = run.seek(x, colors.len());
        let (head, tail) = invariant!(colors.split_at_mut_checked(count), Coverage::NONE);
        let kept = self.shade(run, head);
        if tail.is_empty() {
            return kept;
        }
        run.seek(x + count as i32, 0);
        let later = self.shade(run, tail).to_bits().wrapping_shl(count as u32);
        kept & Coverage::first(count) | Coverage::from_bits(later)
    }

    /// Shades only the `wanted` ones of those pixels, and returns those of them that are kept.
    #[inline(always)]
    pub(crate) fn shade_some(
        &self,
        run: &mut Run<'_>,
        x: i32,
        colors: &mut [Source<T::Color>],
        wanted: Coverage,
    ) -> Coverage {
        match wanted.is_all_of(colors.len()) {
            true => wanted & self.shade_from(run, x, colors),
            false => self.shade_scattered(run, x, colors, wanted),
        }
    }

    #[inline(never)]
    fn shade_scattered(
        &self,
        run: &mut Run<'_>,
        x: i32,
        colors: &mut [Source<T::Color>],
        wanted: Coverage,
    ) -> Coverage {
        let (mut rest, mut kept) = (wanted, 0);
        while let Some(pixels) = rest.take_adjacent() {
            let (first, count) = (pixels.start, pixels.len());
            let colors = invariant!(colors.get_mut(pixels), Coverage::NONE);
            let part = self.shade_from(run, x + first as i32, colors) & Coverage::first(count);
            kept |= part.to_bits().wrapping_shl(first as u32);
        }
        Coverage::from_bits(kept)
    }
}
