//! Shaders for coloured lights.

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

/// Shows a [`Paint`] under some [`Lights`], which are worked out at each vertex.
///
/// ```
/// use serigraph::{Light, Lights, Lit, prelude::*};
///
/// const LAMP: Light = Light::point(Vec3::Y, Rgba::rgb(255, 180, 90), fx(4.0));
/// const NIGHT: Lights = Lights::new(Rgba::rgb(10, 10, 40), &[LAMP]);
/// const PLASTER: Pass = Pass::new(&Lit::new(Rgba::WHITE, NIGHT));
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Lit<'a, P> {
    paint: P,
    lights: Lights<'a>,
}

impl<'a, P: Paint> Lit<'a, P> {
    /// A shader for `paint`.
    pub const fn new(paint: P, lights: Lights<'a>) -> Self {
        Self { paint, lights }
    }
}

impl<P: Paint> Shader for Lit<'_, P> {
    type Uniforms = VertexMap;
    type Varying = (P::Varying, Channels);
    type Output = P::Color;

    fn uniforms(&self, draw: &DrawInfo<'_>) -> VertexMap {
        draw.to_world()
    }

    fn vertex(&self, world: &VertexMap, vertex: Vertex<'_>) -> Self::Varying {
        let light = self
            .lights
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
    /// A shader for `paint`, with white highlights of shininess 16.
    pub const fn new(paint: P, lights: Lights<'a>) -> Self {
        Self {
            matt: Lit::new(paint, lights),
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
    type Uniforms = (VertexMap, Vec3);
    type Varying = ((P::Varying, Channels), Channels);
    type Output = P::Color;

    fn uniforms(&self, draw: &DrawInfo<'_>) -> Self::Uniforms {
        (draw.to_world(), draw.camera().eye)
    }

    fn vertex(&self, (world, eye): &Self::Uniforms, vertex: Vertex<'_>) -> Self::Varying {
        let Lit { paint, lights } = &self.matt;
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
