//! The waterfall's shader.

use serigraph::prelude::*;

use crate::art;

/// Scrolls foam down a ribbon, and fades it out by the red of the vertex colour.
pub struct Falling {
    scroll: Fx,
}

impl Falling {
    pub const fn new(scroll: Fx) -> Self {
        Self { scroll }
    }
}

impl Shader for Falling {
    type Uniforms = ();
    type Varying = (Uv, Level);
    type Output = Rgba;

    fn uniforms(&self, _: &DrawInfo<'_>) {}

    fn vertex(&self, (): &(), vertex: Vertex<'_>) -> Self::Varying {
        let Uv { u, v } = vertex.uv();
        (
            Uv::new(u, v * 2 - self.scroll),
            Level::new(vertex.color().r()),
        )
    }

    #[inline(always)]
    fn fragment(&self, (uv, opacity): Self::Varying, _: Fragment) -> Rgba {
        art::foam::TEXTURE.sample(uv).with_alpha(opacity.get())
    }
}
