//! Draws a run: pixels of one row whose lanes follow one curve.

use serigraph_core::{Coverage, Face};

use super::kernel::{Kernel, LastPass, Nearer, Plain, Stenciled};
use super::{Filler, FragmentStage, LanesOf, Pipeline, Route, Untested};
use crate::canvas::Span;
use crate::lanes::Lanes;
use crate::machine::opaque;
use crate::setup::perspective::{Curve, GROUP};
use crate::{Fragment, Shaded, Target, Varying};

/// The next pixel of a run.
#[derive(Clone, Copy)]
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
        self.curve.step = self.curve.step.plus(self.curve.bend);
    }

    /// The cursor `count` pixels on from the start of a group.
    #[inline(always)]
    pub fn ahead(&self, count: i32) -> Self {
        let (groups, odd) = (count / GROUP as i32, count % GROUP as i32);
        let bends = groups * (groups - 1) / 2 * GROUP as i32 + groups * odd;
        let Curve { value, step, bend } = self.curve;
        let mut cursor = *self;
        cursor.at.x = self.at.x.wrapping_add(count);
        cursor.at.z = self.at.z.wrapping_add(self.z_step.wrapping_mul(count));
        cursor.curve.value = value.plus(step.times(count)).plus(bend.times(bends));
        cursor.curve.step = step.plus(bend.times(groups));
        cursor
    }

    #[inline(always)]
    fn shade<F: FragmentStage<Varying: Varying<Lanes = L>>>(
        &self,
        shader: &F::Shader,
    ) -> F::Output {
        F::fragment(shader, Varying::from_lanes(self.curve.value), self.at)
    }
}

/// Draws so many pixels from a cursor.
pub(super) type Draw<T, F> =
    fn(&mut Filler<'_, T>, &<F as FragmentStage>::Shader, &Cursor<LanesOf<F>>, usize);

/// The loop for a pass's route.
#[inline(always)]
pub(super) fn choose<T: Target, F: FragmentStage>(pipeline: &Pipeline<T>) -> Draw<T, F> {
    match (pipeline.route, pipeline.or_equal) {
        #[cfg(feature = "simd")]
        (Route::Opaque, _) if pipeline.vectors.is_some() => super::vector::run::<T, F, false>,
        #[cfg(feature = "simd")]
        (Route::Faded, _) if pipeline.vectors.is_some() => super::vector::run::<T, F, true>,
        (Route::Opaque, false) => plain::<T, F, false, false>,
        (Route::Opaque, true) => plain::<T, F, false, true>,
        (Route::Faded, false) => plain::<T, F, true, false>,
        (Route::Faded, true) => plain::<T, F, true, true>,
        (Route::Stenciled, _) if T::HAS_STENCIL => {
            |filler, shader, cursor, count| _ = stenciled::<T, F>(filler, shader, cursor, count)
        }
        _ => |filler, shader, cursor, count| _ = general::<T, F>(filler, shader, cursor, count),
    }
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

/// Draws every pixel of a span no longer than a group, or whose curve is straight.
#[inline(always)]
pub(super) fn pixels<T: Target, F: FragmentStage>(
    span: &mut Span<'_, T>,
    shader: &F::Shader,
    cursor: &mut Cursor<LanesOf<F>>,
    kernel: impl Kernel,
) {
    for index in 0..span.len() {
        pixel::<T, F>(span, index, shader, cursor, kernel);
    }
}

#[inline(never)]
pub(super) fn plain<T: Target, F: FragmentStage, const FADED: bool, const OR_EQUAL: bool>(
    filler: &mut Filler<'_, T>,
    shader: &F::Shader,
    cursor: &Cursor<LanesOf<F>>,
    count: usize,
) {
    let kernel = Plain::<FADED>(Nearer { or_equal: OR_EQUAL });
    let start = filler.index(cursor.at);
    let Some(rest) = filler.pixels.part(start..start.wrapping_add(count)) else {
        return;
    };
    let (mut rest, mut cursor) = (rest.hidden(), *cursor);
    while let Some(mut group) = rest.take(GROUP) {
        const _: () = assert!(GROUP == 4);
        pixel::<T, F>(&mut group, 0, shader, &mut cursor, kernel);
        pixel::<T, F>(&mut group, 1, shader, &mut cursor, kernel);
        pixel::<T, F>(&mut group, 2, shader, &mut cursor, kernel);
        pixel::<T, F>(&mut group, 3, shader, &mut cursor, kernel);
        cursor.next_group();
        rest = rest.hidden();
    }
    pixels::<T, F>(&mut rest, shader, &mut cursor, kernel);
}

#[inline(always)]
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
    let (mut span, mut cursor) = (
        filler.pixels.part(start..start.wrapping_add(count))?,
        *cursor,
    );
    for index in 0..span.len() {
        pixel::<T, F>(&mut span, index, shader, &mut cursor, kernel);
        if index % GROUP == GROUP - 1 {
            cursor.next_group();
        }
    }
    Some(())
}

#[inline(always)]
fn general<T: Target, F: FragmentStage>(
    filler: &mut Filler<'_, T>,
    shader: &F::Shader,
    cursor: &Cursor<LanesOf<F>>,
    count: usize,
) -> Option<()> {
    let (start, pipeline, collector) = (
        filler.index(cursor.at),
        &mut *filler.pipeline,
        filler.collector,
    );
    let (mut rest, mut cursor) = (
        filler.pixels.part(start..start.wrapping_add(count))?,
        *cursor,
    );
    if let Some(collector) = collector {
        collector.run(Untested {
            span: &mut rest,
            at: cursor.at,
            z_step: cursor.z_step,
            may_discard: F::Output::MAY_DISCARD,
            shade: &mut |sources| {
                let kept = shade::<T, F>(shader, &cursor, sources);
                cursor = cursor.ahead(Coverage::RUN as i32);
                kept
            },
            pipeline,
        });
        return Some(());
    }
    let stencil = &pipeline.stencil[usize::from(cursor.at.face == Face::Back)];
    let general = &mut pipeline.general;
    // A fragment that is cut out must not reach the stencil, so it is shaded before the tests.
    let shades_first = F::Output::MAY_DISCARD || general.cutoff > 0;
    loop {
        let count = rest.len().min(Coverage::RUN);
        let mut part = rest.take(count)?;
        let mut alive = Coverage::first(count);
        if shades_first {
            alive &= shade::<T, F>(shader, &cursor, general.sources.get_mut(..count)?);
            alive &= general.above_cutoff(count);
        }
        let passed = general.test(&mut part, [cursor.at.z, cursor.z_step], stencil, alive);
        if general.writes_color && !passed.is_empty() {
            if !shades_first {
                shade::<T, F>(shader, &cursor, general.sources.get_mut(..count)?);
            }
            general.blend(part.color, passed);
        }
        if rest.len() == 0 {
            return Some(());
        }
        cursor = cursor.ahead(Coverage::RUN as i32);
    }
}

/// Shades up to 32 pixels. Returns a mask without those that were discarded.
#[inline(never)]
fn shade<T: Target, F: FragmentStage>(
    shader: &F::Shader,
    cursor: &Cursor<LanesOf<F>>,
    sources: &mut [serigraph_blend::Source<T::Color>],
) -> Coverage {
    let (mut cursor, mut discarded, mut bit) = (*cursor, 0, 1u32);
    macro_rules! pixels {
        ($($slot:expr),*) => {{$(
            match cursor.shade::<F>(shader).source() {
                Some(source) => *$slot = source,
                None => discarded |= bit,
            }
            bit <<= 1;
            cursor.next_pixel();
        )*}};
    }
    let (groups, rest) = sources.as_chunks_mut::<GROUP>();
    for [a, b, c, d] in groups {
        pixels!(a, b, c, d);
        cursor.next_group();
    }
    for slot in rest {
        pixels!(slot);
    }
    Coverage::from_bits(!discarded)
}
