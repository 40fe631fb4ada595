//! Joins a batch to a shader.

use super::context::Context;
use crate::interpolate::lane::Lane;
use crate::interpolate::run::Run;
use crate::shade::run_shader::RunShader;
use crate::target::Target;

/// A shader's fused loops for large triangles, on the pass's route.
pub(crate) trait FusedSpans<T: Target> {
    /// Shades pixels that have passed the tests, straight into the band.
    fn paint(&self, run: &Run<'_>, colors: &mut [T::Storage]);

    /// Draws the whole of a triangle that is set up. Returns `false` if it has no loop for that.
    #[cfg(feature = "simd")]
    fn draw(&self, filler: &mut Filler<'_, '_, T>, edges: &crate::walk::large::LargeEdges) -> bool;
}

/// Fills triangles. Its methods are in the files beside this one.
#[repr(C)]
pub(crate) struct Filler<'f, 'a, T: Target> {
    pub run: Run<'f>,
    pub context: &'f mut Context<'a, T>,
    pub shader: &'f dyn RunShader<T>,
    pub fused: Option<&'f dyn FusedSpans<T>>,
}

impl<'f, 'a, T: Target> Filler<'f, 'a, T> {
    /// `lanes` has one for each of the shader's.
    #[inline(always)]
    pub fn new(
        context: &'f mut Context<'a, T>,
        lanes: &'f mut [Lane],
        shader: &'f dyn RunShader<T>,
        fused: Option<&'f dyn FusedSpans<T>>,
    ) -> Self {
        debug_assert_eq!(lanes.len(), context.pipeline.layout.lanes());
        Self {
            run: Run::new(lanes, context.depth_map),
            context,
            shader,
            fused,
        }
    }
}
