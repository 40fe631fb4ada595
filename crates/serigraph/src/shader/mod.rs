//! Shaders: the trait, and those that are built in.

mod builtin;
mod fog;
mod lit;
mod paint;
mod shade;
mod space;

use embedded_graphics_core::geometry::Size;

pub use builtin::{Faded, Lambert, Unlit};
pub use fog::{Fog, Fogged};
pub use lit::{Glossy, Lit};
pub use paint::{Paint, Ramp, VertexColor};
pub use shade::Shade;

use crate::geometry::View;
use crate::mesh::Grid;
use crate::{
    Camera, Fragment, Fx, Lighting, ObjectLighting, Shaded, Transform, Varying, Vec3, Vertex,
};

/// A vertex and a fragment shader. Its parameters are its fields.
///
/// The pipeline projects positions itself, so every pass over a mesh meets the same depths, and
/// [`vertex`](Self::vertex) runs only for triangles that survive culling. Any method may be
/// called many times for the same input, and must give the same answer.
///
/// ```
/// use serigraph::prelude::*;
///
/// /// Two tones, with a hard edge between them.
/// struct Toon {
///     lit: Rgb565,
///     dark: Rgb565,
/// }
///
/// impl Shader for Toon {
///     type Uniforms = ObjectLighting;
///     type Varying = Level;
///     type Output = Rgb565;
///
///     fn uniforms(&self, draw: &DrawInfo) -> ObjectLighting {
///         draw.lighting()
///     }
///
///     fn vertex(&self, light: &ObjectLighting, vertex: Vertex) -> Level {
///         light.level(vertex.normal())
///     }
///
///     #[inline(always)]
///     fn fragment(&self, level: Level, _: Fragment) -> Rgb565 {
///         if level.get() > 128 { self.lit } else { self.dark }
///     }
/// }
/// ```
pub trait Shader: Sync {
    /// What the vertex shader needs to know of a draw, such as the light in the object's space.
    type Uniforms;
    /// What is interpolated from vertices to pixels.
    type Varying: Varying;
    /// A pixel's colour. An `Option` lets the shader discard.
    type Output: Shaded;

    /// Works out the uniforms, ahead of a draw's vertices.
    fn uniforms(&self, draw: &DrawInfo<'_>) -> Self::Uniforms;

    /// Shades a vertex.
    fn vertex(&self, uniforms: &Self::Uniforms, vertex: Vertex<'_>) -> Self::Varying;

    /// Shades a pixel. Mark it `#[inline(always)]`: a call would cost more than most shaders.
    fn fragment(&self, varying: Self::Varying, at: Fragment) -> Self::Output;

    /// The farthest that [`displace`](Self::displace) moves a vertex along any axis, in the
    /// object's units. Positions are held to it. At 0, `displace` is not called.
    fn reach(&self) -> Fx {
        Fx::ZERO
    }

    /// Where a vertex goes, in the object's space.
    fn displace(&self, _uniforms: &Self::Uniforms, vertex: Vertex<'_>) -> Vec3 {
        vertex.position()
    }
}

/// What a shader may know of the object that it is drawing.
#[derive(Clone, Copy, Debug)]
pub struct DrawInfo<'a> {
    pub(crate) view: &'a View,
    pub(crate) grid: &'a Grid,
    pub(crate) lighting: &'a Lighting,
    pub(crate) transform: &'a Transform,
}

impl DrawInfo<'_> {
    /// The frame's camera.
    pub fn camera(&self) -> &Camera {
        &self.view.camera
    }

    /// The frame's width and height.
    pub fn size(&self) -> Size {
        Size::new(
            self.view.viewport.width as u32,
            self.view.viewport.height as u32,
        )
    }

    /// Where the object is.
    pub fn transform(&self) -> &Transform {
        self.transform
    }

    /// The frame's lights, made ready for this object's vertices.
    pub fn lighting(&self) -> ObjectLighting {
        self.lighting.for_object(self.transform, self.grid)
    }
}
