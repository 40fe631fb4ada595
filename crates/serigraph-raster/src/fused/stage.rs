//! What the fused loops ask of a shader.

use serigraph_blend::Source;
use serigraph_core::invariant;

use crate::merge::pipeline::Signature;
use crate::shade::fragment::Fragment;
use crate::shade::stage::{Bound, FragmentStage, LanesOf};
use crate::target::Target;

/// The most lanes in a fused shader's varying.
pub(super) const MAX_FUSED_LANES: usize = 4;

impl Signature {
    /// Whether the fused loops can serve it: it discards nothing, and has a few lanes of fractions.
    pub const fn can_fuse(&self) -> bool {
        !self.may_discard && self.layout.full_range == 0 && self.layout.lanes() <= MAX_FUSED_LANES
    }
}

/// A shader that needs no uniforms at a pixel, and whose signature [can fuse](Signature::can_fuse).
pub trait FusedStage: FragmentStage<Uniforms = ()> {}

impl<F: FragmentStage<Uniforms = ()>> FusedStage for F {}

#[inline(always)]
pub(super) fn bind<F: FusedStage>(shader: &F::Shader) -> Bound<'_, F> {
    let uniforms = &();
    Bound { shader, uniforms }
}

/// Shades one pixel.
#[inline(always)]
pub(super) fn shade<T: Target, F: FusedStage>(
    shader: &F::Shader,
    lanes: LanesOf<F>,
    at: Fragment,
) -> Source<T::Color> {
    invariant!(
        bind::<F>(shader).pixel::<T>(lanes, at, None),
        Source::TRANSPARENT
    )
}
