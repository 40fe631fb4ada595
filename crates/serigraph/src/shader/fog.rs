//! Fog.

use crate::{DrawInfo, Fragment, Fx, Level, Rgba, Ruler, Shade, Shader, Vec3, Vertex};

/// Fog that thickens evenly between two distances in front of the camera.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fog {
    color: Rgba,
    start: Fx,
    /// 256ths of the way to the fog's colour, for each unit of distance.
    density: Fx,
}

impl Fog {
    /// Things nearer than `start` are clear, and those beyond `end` are all `color`. The two are
    /// taken to be at least 1/16 apart.
    pub const fn linear(color: Rgba, start: Fx, end: Fx) -> Self {
        let depth = end.saturating_sub(start).to_bits();
        let depth = if depth < 1 << 12 { 1 << 12 } else { depth };
        let density = Fx::from_bits(((1 << 40) / depth as u64) as i32);
        Self {
            color,
            start,
            density,
        }
    }
}

/// Another shader, seen through [`Fog`]. Its alpha stays.
///
/// ```
/// use serigraph::{Fog, Fogged, prelude::*};
///
/// const MIST: Fog = Fog::linear(Rgba::rgb(200, 210, 220), fx(5.0), fx(30.0));
/// const GRASS: Pass = Pass::new(&Fogged::new(Lambert::new(Rgba::GREEN), MIST));
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Fogged<S> {
    shader: S,
    fog: Fog,
}

impl<S: Shader<Output: Shade>> Fogged<S> {
    /// Puts `shader` in `fog`.
    pub const fn new(shader: S, fog: Fog) -> Self {
        Self { shader, fog }
    }
}

impl<S: Shader<Output: Shade>> Shader for Fogged<S> {
    type Uniforms = (S::Uniforms, Ruler);
    // The share is clamped at each pixel, so one triangle may run from clear air into full fog.
    type Varying = (S::Varying, Fx);
    type Output = S::Output;

    fn uniforms(&self, draw: &DrawInfo<'_>) -> Self::Uniforms {
        let (eye, ahead) = (draw.camera().eye, -draw.camera().axes[2]);
        let ruler = draw.ruler(eye + ahead * self.fog.start, ahead * self.fog.density);
        (self.shader.uniforms(draw), ruler)
    }

    #[inline(always)]
    fn vertex(&self, (own, ruler): &Self::Uniforms, vertex: Vertex<'_>) -> Self::Varying {
        // Half of a varying's range, so that differences across a triangle cannot wrap.
        const LIMIT: i32 = 63 << 16;
        let share = (ruler.at(vertex).to_bits() >> 8).clamp(-LIMIT, LIMIT);
        (self.shader.vertex(own, vertex), Fx::from_bits(share))
    }

    #[inline(always)]
    fn fragment(&self, (own, share): Self::Varying, at: Fragment) -> S::Output {
        let fog = S::Output::narrowed(self.fog.color);
        let share = Level::new((share.to_bits() >> 8).clamp(0, 255) as u8);
        self.shader.fragment(own, at).lerp(fog, share)
    }

    fn reach(&self) -> Fx {
        self.shader.reach()
    }

    fn displace(&self, (own, _): &Self::Uniforms, vertex: Vertex<'_>) -> Vec3 {
        self.shader.displace(own, vertex)
    }
}
