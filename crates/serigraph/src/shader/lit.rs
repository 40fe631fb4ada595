//! Shaders for coloured lights.

use crate::light::LightArray;
use crate::{
    DrawInfo, Fragment, Level, Lights, Paint, Rgba, Shade, Shader, Vec3, Vertex, VertexMap,
};

/// Red, green and blue. They are one number fewer to interpolate than an `Rgba`.
type Channels = (Level, Level, Level);

fn channels(color: Rgba) -> Channels {
    (
        Level::new(color.r()),
        Level::new(color.g()),
        Level::new(color.b()),
    )
}

#[inline(always)]
fn color<C: Shade>((r, g, b): Channels) -> C {
    C::narrowed(Rgba::rgb(r.get(), g.get(), b.get()))
}

/// Shows a [`Paint`] under coloured lights, which are worked out at each vertex.
///
/// ```
/// use serigraph::{Light, Lights, Lit, prelude::*};
///
/// const LAMP: Light = Light::point(Vec3::Y, Rgba::rgb(255, 180, 90), fx(4.0));
/// const NIGHT: Lights = Lights::new(Rgba::rgb(10, 10, 40), &[LAMP]);
/// const PLASTER: Pass = Pass::new(&Lit::new(Rgba::WHITE, NIGHT));
/// // Or under whatever lights the frame has.
/// const STONE: Pass = Pass::new(&Lit::by_frame(Rgba::GRAY));
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Lit<'a, P> {
    paint: P,
    /// `None` for the frame's.
    lights: Option<Lights<'a>>,
}

impl<'a, P: Paint> Lit<'a, P> {
    /// A shader for `paint` under the frame's lights.
    pub const fn by_frame(paint: P) -> Self {
        Self {
            paint,
            lights: None,
        }
    }

    /// A shader for `paint` under any number of `lights`, in place of the frame's.
    pub const fn new(paint: P, lights: Lights<'a>) -> Self {
        Self {
            paint,
            lights: Some(lights),
        }
    }

    fn lights<'s>(&'s self, frame: &'s LightArray) -> Lights<'s> {
        self.lights.unwrap_or_else(|| frame.lights())
    }
}

impl<P: Paint> Shader for Lit<'_, P> {
    type Uniforms = (VertexMap, LightArray);
    type Varying = (P::Varying, Channels);
    type Output = P::Color;

    fn uniforms(&self, draw: &DrawInfo<'_>) -> Self::Uniforms {
        (draw.to_world(), draw.shared.lighting.to_array())
    }

    fn vertex(&self, (world, frame): &Self::Uniforms, vertex: Vertex<'_>) -> Self::Varying {
        let light = self
            .lights(frame)
            .diffuse(world.position(vertex), world.normal(vertex.normal()));
        (self.paint.vertex(vertex), channels(light))
    }

    #[inline(always)]
    fn fragment(&self, (varying, light): Self::Varying, _: Fragment) -> P::Color {
        self.paint.color(varying).modulated(color(light))
    }
}

/// [`Lit`], with highlights added. They are worked out at each vertex too, so tight ones need a
/// fine mesh.
///
/// ```
/// use serigraph::{Glossy, Light, Lights, prelude::*};
///
/// const SUN: Lights = Lights::new(Rgba::BLACK, &[Light::directional(Vec3::Y, Rgba::WHITE)]);
/// const LACQUER: Pass = Pass::new(&Glossy::new(Rgba::RED, SUN).shininess(32));
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Glossy<'a, P> {
    matt: Lit<'a, P>,
    specular: Rgba,
    shininess: u8,
}

impl<'a, P: Paint> Glossy<'a, P> {
    /// A shader for `paint` under the frame's lights, with white highlights of shininess 16.
    pub const fn by_frame(paint: P) -> Self {
        Self::over(Lit::by_frame(paint))
    }

    /// The same under any number of `lights`, in place of the frame's.
    pub const fn new(paint: P, lights: Lights<'a>) -> Self {
        Self::over(Lit::new(paint, lights))
    }

    const fn over(matt: Lit<'a, P>) -> Self {
        Self {
            matt,
            specular: Rgba::WHITE,
            shininess: 16,
        }
    }

    /// Sets the colour that multiplies the highlights.
    pub const fn specular(mut self, color: Rgba) -> Self {
        self.specular = color;
        self
    }

    /// Sets how tight the highlights are: see [`Lights::specular`].
    pub const fn shininess(mut self, exponent: u8) -> Self {
        self.shininess = exponent;
        self
    }
}

impl<P: Paint> Shader for Glossy<'_, P> {
    type Uniforms = ((VertexMap, LightArray), Vec3);
    type Varying = ((P::Varying, Channels), Channels);
    type Output = P::Color;

    fn uniforms(&self, draw: &DrawInfo<'_>) -> Self::Uniforms {
        (self.matt.uniforms(draw), draw.camera().eye)
    }

    fn vertex(&self, ((world, frame), eye): &Self::Uniforms, vertex: Vertex<'_>) -> Self::Varying {
        let (paint, lights) = (&self.matt.paint, self.matt.lights(frame));
        let (position, normal) = (world.position(vertex), world.normal(vertex.normal()));
        let highlight = lights.specular(position, normal, *eye, self.shininess);
        let matt = (
            paint.vertex(vertex),
            channels(lights.diffuse(position, normal)),
        );
        (matt, channels(highlight.modulated(self.specular)))
    }

    #[inline(always)]
    fn fragment(&self, (matt, highlight): Self::Varying, at: Fragment) -> P::Color {
        self.matt.fragment(matt, at).plus(color(highlight))
    }
}
