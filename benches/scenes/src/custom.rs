//! Shaders written outside the library, which show what being a user's shader costs.

use serigraph::prelude::*;

/// A plain colour under the frame's light, worked out at each vertex.
pub struct Gouraud(Ramp);

impl Gouraud {
    /// A shader for a surface of this colour.
    pub const fn new(color: Rgba) -> Self {
        Self(Ramp::new(color))
    }
}

impl Shader for Gouraud {
    type Uniforms = ObjectLighting;
    type Varying = Level;
    type Output = Rgb565;
    const FUSED: bool = true;

    fn uniforms(&self, draw: &DrawInfo<'_>) -> ObjectLighting {
        draw.lighting()
    }

    #[inline]
    fn vertex(&self, light: &ObjectLighting, vertex: Vertex<'_>) -> Level {
        light.level(vertex.normal())
    }

    #[inline(always)]
    fn fragment(&self, level: Level, _: Fragment) -> Rgb565 {
        self.0.at(level)
    }
}

/// Any paint, lit or not, for a folder whose `torus` is not plain and lit.
pub struct Painted<P, const LIT: bool>(pub P);

impl<P: Paint, const LIT: bool> Shader for Painted<P, LIT> {
    type Uniforms = ObjectLighting;
    type Varying = (P::Varying, Level);
    type Output = P::Color;

    fn uniforms(&self, draw: &DrawInfo<'_>) -> ObjectLighting {
        draw.lighting()
    }

    #[inline]
    fn vertex(&self, light: &ObjectLighting, vertex: Vertex<'_>) -> Self::Varying {
        (self.0.vertex(vertex), light.level(vertex.normal()))
    }

    #[inline(always)]
    fn fragment(&self, (varying, level): Self::Varying, _: Fragment) -> P::Color {
        if LIT {
            self.0.lit(varying, level)
        } else {
            self.0.color(varying)
        }
    }
}
