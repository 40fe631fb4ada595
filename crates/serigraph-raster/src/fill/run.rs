//! Draws a run: pixels of one row whose lanes follow one curve.

use serigraph_blend::Source;
use serigraph_core::{Color, Coverage, Face};

use super::brush::Brush;
use super::collect::RunShader;
use super::kernel::{Kernel, LastPass, Plain, Stenciled};
use super::visible::count_alike;
use super::{Filler, FragmentStage, LanesOf, Route, Untested, paint};
use crate::canvas::Span;
use crate::lanes::Lanes;
use crate::machine::opaque;
use crate::setup::perspective::{Curve, GROUP};
use crate::{Fragment, Shaded, Target, Varying};

/// The next pixel of a run.
#[derive(Clone, Copy)]
#[repr(C)]
pub(super) struct Cursor<L> {
    pub at: Fragment,
    pub z_step: i32,
    pub curve: Curve<L>,
}

impl<L: Lanes> Cursor<L> {
    /// A cursor on a straight line of depth and lanes.
    #[inline(always)]
    pub fn straight(
        [x, y]: [i32; 2],
        face: Face,
        value: ([i32; 1], L),
        step: ([i32; 1], L),
    ) -> Self {
        Self {
            at: Fragment {
                x,
                y,
                z: value.0[0],
                face,
            },
            z_step: step.0[0],
            curve: Curve {
                value: value.1,
                step: step.1,
                bend: L::ZERO,
            },
        }
    }

    #[inline(always)]
    pub fn next_pixel(&mut self) {
        self.at.x = self.at.x.wrapping_add(1);
        self.at.z = opaque(self.at.z.wrapping_add(self.z_step));
        self.curve.value = self.curve.value.stepped(self.curve.step);
    }

    #[inline(always)]
    pub fn next_group(&mut self) {
        self.curve.step = self.curve.step.stepped(self.curve.bend);
    }

    /// The cursor `count` pixels on from the start of a group.
    #[inline(never)]
    pub fn ahead_out_of_line(&self, count: usize) -> Self {
        self.ahead(count as i32)
    }

    /// The same, for loops that keep it in registers.
    #[inline(always)]
    pub fn ahead(&self, count: i32) -> Self {
        let (groups, odd) = (count / GROUP as i32, count % GROUP as i32);
        let bends = groups * (groups - 1) / 2 * GROUP as i32 + groups * odd;
        let Curve { value, step, bend } = self.curve;
        let mut cursor = *self;
        cursor.at.advance(count as usize, self.z_step);
        cursor.curve.value = value.plus(step.times(count)).plus(bend.times(bends));
        cursor.curve.step = step.plus(bend.times(groups));
        cursor
    }

    #[inline(always)]
    pub fn shade<F: FragmentStage<Varying: Varying<Lanes = L>>>(
        &self,
        shader: &F::Shader,
    ) -> F::Output {
        F::fragment(shader, Varying::from_lanes(self.curve.value), self.at)
    }
}

/// Tests and draws `count` pixels. `FADED` says whether the route is the faded one.
#[inline(always)]
pub(super) fn draw<T: Target, F: FragmentStage, const FADED: bool>(
    filler: &mut Filler<'_, T>,
    (shader, brush): (&F::Shader, &dyn Brush<T, LanesOf<F>>),
    cursor: &Cursor<LanesOf<F>>,
    count: usize,
) {
    let route = filler.pipeline.route;
    if FADED || route == Route::Opaque {
        #[cfg(feature = "simd")]
        if super::vector::run::<T, F, FADED>(filler, shader, cursor, count).is_some() {
            return;
        }
        match F::Output::MAY_DISCARD {
            false => stretches(filler, brush, cursor, count),
            true => discarding::<T, F, FADED>(filler, shader, cursor, count),
        }
    } else if T::HAS_STENCIL && route == Route::Stenciled {
        stenciled::<T, F>(filler, shader, cursor, count)
    } else {
        general::<T, F>(filler, shader, cursor, count)
    };
}

#[inline(always)]
fn pixel<T: Target, F: FragmentStage>(
    span: &mut Span<'_, T>,
    index: usize,
    shader: &F::Shader,
    cursor: &mut Cursor<LanesOf<F>>,
    kernel: impl Kernel,
) {
    kernel.pixel(
        span,
        index,
        cursor.at.z,
        #[inline(always)]
        || cursor.shade::<F>(shader),
    );
    cursor.next_pixel();
}

#[inline(never)]
fn discarding<T: Target, F: FragmentStage, const FADED: bool>(
    filler: &mut Filler<'_, T>,
    shader: &F::Shader,
    cursor: &Cursor<LanesOf<F>>,
    count: usize,
) -> Option<()> {
    let (start, nearer) = (filler.index(cursor.at), filler.pipeline.nearer());
    let span = filler.pixels.part(start..start.wrapping_add(count))?;
    one_by_one::<T, F>(span, shader, *cursor, Plain::<FADED>(nearer));
    Some(())
}

/// Paints each visible stretch of a run, whose first `filler.passed` pixels are tested already.
#[inline(never)]
fn stretches<T: Target, L: Lanes>(
    filler: &mut Filler<'_, T>,
    brush: &dyn Brush<T, L>,
    cursor: &Cursor<L>,
    count: usize,
) -> Option<()> {
    let (count_visible, nearer) = (filler.pipeline.visibility, filler.pipeline.nearer());
    let (start, is_faded) = (
        filler.index(cursor.at),
        filler.pipeline.route == Route::Faded,
    );
    let mut end = core::mem::take(&mut filler.passed);
    let span = filler.pixels.part(start..start.wrapping_add(count))?;
    let (z_step, mut x) = (cursor.z_step, 0);
    let z = |x: usize| cursor.at.z.wrapping_add(z_step.wrapping_mul(x as i32));
    loop {
        end = match T::HAS_DEPTH {
            true => end + count_visible(span.depth.get_mut(end..)?, z(end), z_step),
            false => count,
        };
        if is_faded && end < count {
            end += count_alike(span.depth.get(end..)?, [z(end), z_step], nearer, true);
        }
        while x < end {
            // The step changes where a group ends, so a stretch that starts inside one is cut there.
            let stop = match x % GROUP {
                0 => end,
                _ => end.min(x.next_multiple_of(GROUP)),
            };
            let colors = span.color.get_mut(x..stop)?;
            match x {
                0 => brush.paint(colors, cursor),
                _ => brush.paint(colors, &cursor.ahead_out_of_line(x)),
            }
            x = stop;
        }
        (end < count).then_some(())?;
        end += count_alike(span.depth.get(end..)?, [z(end), z_step], nearer, false);
        x = end;
        (end < count).then_some(())?;
    }
}

#[inline(never)]
fn stenciled<T: Target, F: FragmentStage>(
    filler: &mut Filler<'_, T>,
    shader: &F::Shader,
    cursor: &Cursor<LanesOf<F>>,
    count: usize,
) -> Option<()> {
    let (start, last) = (filler.index(cursor.at), LastPass::none());
    let kernel = Stenciled(
        filler.pipeline.nearer(),
        filler.pipeline.stencil(cursor.at.face),
        &last,
    );
    let span = filler.pixels.part(start..start.wrapping_add(count))?;
    one_by_one::<T, F>(span, shader, *cursor, kernel);
    Some(())
}

#[inline(always)]
fn one_by_one<T: Target, F: FragmentStage>(
    mut span: Span<'_, T>,
    shader: &F::Shader,
    mut cursor: Cursor<LanesOf<F>>,
    kernel: impl Kernel,
) {
    for index in 0..span.len() {
        pixel::<T, F>(&mut span, index, shader, &mut cursor, kernel);
        if index % GROUP == GROUP - 1 {
            cursor.next_group();
        }
    }
}

#[inline(always)]
fn general<T: Target, F: FragmentStage>(
    filler: &mut Filler<'_, T>,
    shader: &F::Shader,
    cursor: &Cursor<LanesOf<F>>,
    count: usize,
) -> Option<()> {
    let start = filler.index(cursor.at);
    let run = Untested {
        span: &mut filler.pixels.part(start..start.wrapping_add(count))?,
        at: cursor.at,
        z_step: cursor.z_step,
        may_discard: F::Output::MAY_DISCARD,
        shader: &Sources::<F>(shader, cursor),
        pipeline: filler.pipeline,
    };
    match filler.collector {
        Some(collector) => collector.run(run),
        None => (run.pipeline.path?.run)(run),
    }
    Some(())
}

struct Sources<'a, F: FragmentStage>(&'a F::Shader, &'a Cursor<LanesOf<F>>);

impl<C: Color, F: FragmentStage> RunShader<C> for Sources<'_, F> {
    fn shade(&self, first: usize, sources: &mut [Source<C>]) -> Coverage {
        match first {
            0 => shade::<C, F>(self.0, self.1, sources),
            _ => shade::<C, F>(self.0, &self.1.ahead_out_of_line(first), sources),
        }
    }
}

#[inline(never)]
fn shade<C: Color, F: FragmentStage>(
    shader: &F::Shader,
    cursor: &Cursor<LanesOf<F>>,
    sources: &mut [Source<C>],
) -> Coverage {
    let (mut discarded, mut bit) = (0, 1u32);
    paint::each_pixel::<F, _>(
        sources,
        shader,
        cursor,
        #[inline(always)]
        |slot, shaded| {
            match shaded.source() {
                Some(source) => *slot = source,
                None => discarded |= bit,
            }
            bit <<= 1;
        },
    );
    Coverage::from_bits(!discarded)
}
