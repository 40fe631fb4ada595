//! One shader that can stand for any part of a model.

use serigraph::asset::{Image, Model, Part, add_in_linear_light};
use serigraph::prelude::*;

/// A part's colour times its texture.
#[derive(Clone, Copy)]
pub struct BaseColor<'a> {
    color: Rgba,
    image: Option<Image<'a>>,
    /// An opaque material's texture may hold anything there.
    has_alpha: bool,
}

impl Paint for BaseColor<'_> {
    type Varying = Uv;
    type Color = Rgba;

    fn vertex(&self, vertex: Vertex<'_>) -> Uv {
        vertex.uv()
    }

    #[inline(never)]
    fn color(&self, uv: Uv) -> Rgba {
        let texel = self.image.map_or(Rgba::WHITE, |image| image.color(uv));
        self.color.tinted(if self.has_alpha {
            texel
        } else {
            texel.with_alpha(255)
        })
    }
}

#[derive(Clone, Copy)]
pub struct Surface<'a> {
    base: BaseColor<'a>,
    /// A colour, and the texture that multiplies it.
    emission: Option<(Rgba, Option<Image<'a>>)>,
    is_lit: bool,
    cutoff: u8,
    keeps_alpha: bool,
}

impl<'a> Surface<'a> {
    /// Lit, and cut out as the part's own material is.
    pub fn of(model: &Model<'a>, part: &Part<'a>) -> Self {
        let blends = part.state().get_blend() != Blend::OFF;
        let cutoff = part.state().get_cutoff();
        Self {
            base: BaseColor {
                color: part.color(),
                image: part.texture_index().and_then(|index| model.image(index)),
                has_alpha: blends || cutoff > 0,
            },
            emission: model.emission(part),
            is_lit: true,
            cutoff,
            keeps_alpha: blends,
        }
    }

    pub fn paint(self) -> BaseColor<'a> {
        self.base
    }

    pub fn unlit(mut self) -> Self {
        self.is_lit = false;
        self
    }

    pub fn tinted(mut self, tint: Rgba) -> Self {
        self.base.color = self.base.color.tinted(tint);
        self.emission = self.emission.map(|(own, image)| (own.tinted(tint), image));
        self
    }

    /// Outputs the texture's alpha, whatever the part's material made of it.
    pub fn with_texture_alpha(mut self) -> Self {
        (self.base.has_alpha, self.cutoff, self.keeps_alpha) = (true, 0, true);
        self
    }
}

impl Shader for Surface<'_> {
    type Uniforms = ObjectLighting;
    /// The light is that on the front, then on the back.
    type Varying = (Uv, Rgba, Level, Level);
    type Output = Option<Rgba>;

    fn uniforms(&self, draw: &DrawInfo<'_>) -> ObjectLighting {
        draw.lighting()
    }

    fn vertex(&self, light: &ObjectLighting, vertex: Vertex<'_>) -> Self::Varying {
        let [front, back] =
            [vertex.normal(), Normal::new(-vertex.normal().to_vec3())].map(|normal| {
                if self.is_lit {
                    light.level(normal)
                } else {
                    Level::FULL
                }
            });
        (vertex.uv(), vertex.color(), front, back)
    }

    // A copy in every loop of every target would slow the build.
    #[inline(never)]
    fn fragment(&self, (uv, color, front, back): Self::Varying, at: Fragment) -> Option<Rgba> {
        let level = if at.face() == Face::Front {
            front
        } else {
            back
        };
        let mut color = self.base.color(uv).tinted(color).dimmed(level);
        if let Some((emission, image)) = &self.emission {
            let texel = image.map_or(Rgba::WHITE, |image| image.color(uv));
            color = add_in_linear_light(color, emission.tinted(texel));
        }
        let alpha = if self.keeps_alpha { color.a() } else { 255 };
        (color.a() >= self.cutoff).then(|| color.with_alpha(alpha))
    }
}
