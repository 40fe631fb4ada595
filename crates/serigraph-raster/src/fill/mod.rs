//! Fills triangles: walks their rows, and runs the shader and the units on each span.
//!
//! State is decided once for a pass. The common states have a [`kernel`], a fused loop made of
//! the units' per-pixel functions; every other state takes the [`general`] path.

mod brush;
mod collect;
mod general;
mod kernel;
mod large;
mod paint;
mod pipeline;
mod run;
mod samples;
mod small;
#[cfg(feature = "trace")]
pub(crate) mod trace;
#[cfg(feature = "simd")]
mod vector;
mod visible;

use bytemuck::TransparentWrapper;

use self::brush::{Brush, Shading};
pub use self::collect::{Collector, Untested};
pub use self::general::GeneralPath;
use self::pipeline::Route;
pub use self::pipeline::{Loops, Pipeline};
use crate::batch::Batch;
use crate::canvas::{Canvas, Rows, Span};
use crate::setup::record::Entry;
use crate::{Fragment, Shaded, Target, Varying};

/// A fragment shader. The shader is an argument of its own, not a field of `self`, so that the
/// compiler knows that drawing cannot change it and keeps its fields in registers.
pub trait FragmentStage {
    /// The shader and its parameters.
    type Shader;
    /// Its input.
    type Varying: Varying;
    /// Its result.
    type Output: Shaded;

    /// Shades one pixel.
    fn fragment(shader: &Self::Shader, varying: Self::Varying, at: Fragment) -> Self::Output;
}

type LanesOf<F> = <<F as FragmentStage>::Varying as Varying>::Lanes;

/// What filling a triangle needs, apart from the shader.
struct Filler<'a, T: Target> {
    pixels: Span<'a, T>,
    width: usize,
    rows: Rows,
    pipeline: &'a mut Pipeline<T>,
    collector: Option<&'a dyn Collector<T>>,
    batch: &'a Batch<'a>,
    /// Those of the batch's records whose triangles are still to come.
    records: &'a [Entry],
    /// How many pixels of the next run have passed the depth test already.
    passed: usize,
}

impl<T: Target> Filler<'_, T> {
    /// Where frame row `y` starts in the buffers.
    #[inline(always)]
    fn row_start(&self, y: i32) -> usize {
        (y.wrapping_sub(self.rows.top) as usize).wrapping_mul(self.width)
    }

    /// Where a fragment is in the buffers.
    #[inline(always)]
    fn index(&self, at: Fragment) -> usize {
        self.row_start(at.y).wrapping_add(at.x as usize)
    }
}

/// Draws the part of `batch` that lies in the canvas's rows.
#[inline(never)]
pub fn draw_batch<T: Target, F: FragmentStage>(
    canvas: &mut Canvas<'_, T>,
    pipeline: &mut Pipeline<T>,
    shader: &F::Shader,
    batch: &Batch<'_>,
    collector: Option<&dyn Collector<T>>,
) {
    if collector.is_some_and(|collector| !collector.batch(batch, pipeline.layout)) {
        return;
    }
    let (width, rows) = (canvas.width, canvas.rows);
    let Some(pixels) = canvas.pixels() else {
        return;
    };
    let mut filler = Filler {
        pixels,
        width,
        rows,
        pipeline,
        collector,
        batch,
        records: bytemuck::must_cast_slice(batch.records).as_chunks().0,
        passed: 0,
    };
    if T::SAMPLES > 1 {
        return samples::fill::<T, F>(&mut filler, shader);
    }
    let brush: &dyn Brush<T, LanesOf<F>> = match filler.pipeline.route {
        Route::Faded => Shading::<_, F, true>::wrap_ref(shader),
        _ => Shading::<_, F, false>::wrap_ref(shader),
    };
    // A shader that can discard is shaded and tested a pixel at a time.
    if F::Output::MAY_DISCARD {
        filler.pipeline.count_visible = None;
    }
    small::fill::<T, F>(&mut filler, shader, brush);
}
