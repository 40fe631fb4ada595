//! Fills triangles: walks their rows, and runs the shader and the units on each span.
//!
//! State is decided once for a pass. The common states have a [`kernel`], a fused loop made of
//! the units' per-pixel functions; every other state takes the [`general`] path.

mod collect;
mod general;
mod kernel;
mod large;
mod run;
mod samples;
mod small;
#[cfg(feature = "simd")]
mod vector;

use serigraph_blend::Blend;
use serigraph_core::{Compare, Face};
use serigraph_stencil::FaceStencil;

pub use self::collect::{Collector, Untested};
use self::general::General;
use crate::batch::Batch;
use crate::canvas::{Canvas, Rows, Span};
use crate::lanes::Layout;
use crate::setup::sheet::Sheet;
use crate::viewport::Viewport;
use crate::{Fragment, Shaded, State, Target, Varying};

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

/// The loop that serves a state.
#[derive(Clone, Copy, PartialEq)]
enum Route {
    Opaque,
    Stenciled,
    Faded,
    General,
    /// The general path, with alpha turned into samples.
    AlphaToMask,
}

/// Which loops a pass may use. All give the same bytes, and tests choose in order to check that.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Loops {
    /// The general path alone.
    General,
    /// The fused loops too, a pixel at a time.
    Scalar,
    /// Vector code too, where the build and the CPU have it.
    Fastest,
}

/// A pass's state, reduced to what the loops need.
#[repr(C)]
pub struct Pipeline<T: Target> {
    route: Route,
    /// Whether the pass has an `Offset`.
    biased: bool,
    /// `LEqual` rather than `Less`, on a fused route.
    or_equal: bool,
    /// Near the start, where Thumb's short offsets reach it.
    sheet: Sheet,
    viewport: Viewport,
    layout: Layout,
    /// For front faces, then back faces.
    stencil: [FaceStencil; 2],
    general: General<T>,
    #[cfg(feature = "simd")]
    vectors: Option<vector::Vectors>,
}

impl<T: Target> Pipeline<T> {
    /// Chooses the loop for `state`.
    #[inline]
    pub fn new(state: &State, viewport: Viewport, layout: Layout, loops: Loops) -> Self {
        let stencil = state.get_stencil();
        Self {
            sheet: Sheet::default(),
            biased: !state.get_depth().get_offset().is_none(),
            route: if T::SAMPLES > 1 && state.get_alpha_to_mask() {
                Route::AlphaToMask
            } else if loops != Loops::General {
                route::<T>(state)
            } else {
                Route::General
            },
            or_equal: state.get_depth().get_z_test() == Compare::LEqual,
            viewport,
            layout,
            stencil: match T::HAS_STENCIL {
                true => [Face::Front, Face::Back].map(|face| stencil.for_face(face)),
                false => Default::default(),
            },
            general: General::new(state),
            #[cfg(feature = "simd")]
            vectors: vector::Vectors::detect().filter(|_| loops == Loops::Fastest),
        }
    }

    #[inline(always)]
    fn nearer(&self) -> kernel::Nearer {
        kernel::Nearer {
            or_equal: self.or_equal,
        }
    }

    #[inline(always)]
    fn stencil(&self, face: Face) -> &FaceStencil {
        &self.stencil[usize::from(face == Face::Back)]
    }
}

fn route<T: Target>(state: &State) -> Route {
    let (depth, blend) = (state.get_depth(), state.get_blend());
    let tests_nearer = matches!(depth.get_z_test(), Compare::Less | Compare::LEqual)
        && depth.get_offset().is_none();
    if state.get_cutoff() > 0 || T::HAS_DEPTH && !tests_nearer {
        return Route::General;
    }
    let z_write_is = |on: bool| !T::HAS_DEPTH || depth.get_z_write() == on;
    let stenciled = T::HAS_STENCIL && state.get_stencil().has_effect();
    match stenciled {
        false if blend == Blend::OFF && z_write_is(true) => Route::Opaque,
        true if blend == Blend::OFF && z_write_is(true) => Route::Stenciled,
        false if blend == Blend::ALPHA && z_write_is(false) => Route::Faded,
        _ => Route::General,
    }
}

/// What filling a triangle needs, apart from the shader.
struct Filler<'a, T: Target> {
    pixels: Span<'a, T>,
    width: usize,
    rows: Rows,
    pipeline: &'a mut Pipeline<T>,
    collector: Option<&'a dyn Collector<T>>,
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
    };
    if T::SAMPLES > 1 {
        return samples::fill::<T, F>(&mut filler, shader, batch);
    }
    let draw_sheet = small::choose::<T, F>(filler.pipeline);
    for &word in batch.triangles {
        let triangle = crate::batch::Triangle(word);
        if triangle.is_large() {
            large::fill::<T, F>(&mut filler, shader, batch.vertices, triangle);
        } else if small::touches(batch.vertices, triangle, rows) == Some(true)
            && small::set_up::<T, LanesOf<F>>(&mut filler, batch.vertices, triangle).is_some()
        {
            draw_sheet(&mut filler, shader, triangle.face());
        }
    }
}
