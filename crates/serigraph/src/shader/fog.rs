//! Fog.

use serigraph_core::Rgba;
use serigraph_raster::{Fragment, Level};

use super::draw_info::DrawInfo;
use super::interface::Shader;
use super::shade::Shade;
use crate::math::{Fx, Vec3, Vec4};
use crate::mesh::Vertex;
use crate::vertex_map::Ruler;

/// Fog that thickens evenly between two distances in front of the camera.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fog {
    color: Rgba,
    start: Fx,
    /// From the start to the end, in steps of `Fx`.
    depth: i32,
    /// Leaves `depth` 15 bits at most.
    shift: u32,
    /// 2^31 over what is left of it.
    density: u32,
}

impl Fog {
    /// Things nearer than `start` are clear, and those beyond `end` are all `color`.
    pub const fn linear(color: Rgba, start: Fx, end: Fx) -> Self {
        let depth = end.saturating_sub(start).to_bits();
        let depth = if depth < 1 { 1 } else { depth };
        let shift = depth.ilog2().saturating_sub(14);
        Self {
            color,
            start,
            depth,
            shift,
            density: (u32::MAX >> 1) / (depth >> shift) as u32,
        }
    }

    /// The share of fog at this distance past its start.
    #[inline(always)]
    fn share(&self, past_start: Fx) -> Level {
        let within = past_start.to_bits().min(self.depth).max(0) as u32;
        Level::new((within.wrapping_shr(self.shift).wrapping_mul(self.density) >> 23) as u8)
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
    // The distance is interpolated, since the share of fog is not linear across a triangle.
    type Varying = (S::Varying, Fx);
    type Output = S::Output;
    const PROJECTS: bool = S::PROJECTS;

    fn uniforms(&self, draw: &DrawInfo<'_>) -> Self::Uniforms {
        (self.shader.uniforms(draw), draw.eye_distance())
    }

    #[inline(always)]
    fn vertex(&self, (own, ruler): &Self::Uniforms, vertex: Vertex<'_>) -> Self::Varying {
        let past_start = ruler.at(vertex).saturating_sub(self.fog.start);
        (self.shader.vertex(own, vertex), past_start)
    }

    #[inline(always)]
    fn fragment_with(
        &self,
        (uniforms, _): &Self::Uniforms,
        (varying, past_start): Self::Varying,
        at: Fragment,
    ) -> S::Output {
        let clear = self.shader.fragment_with(uniforms, varying, at);
        clear.lerp(
            S::Output::narrowed(self.fog.color),
            self.fog.share(past_start),
        )
    }

    fn reach(&self) -> Fx {
        self.shader.reach()
    }

    fn displace(&self, (own, _): &Self::Uniforms, vertex: Vertex<'_>) -> Vec3 {
        self.shader.displace(own, vertex)
    }

    fn project(&self, (own, _): &Self::Uniforms, vertex: Vertex<'_>) -> Vec4 {
        self.shader.project(own, vertex)
    }
}
