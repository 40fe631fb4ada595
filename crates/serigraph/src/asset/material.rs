//! The materials that a model's file gave it.
//!
//! Three quick shaders serve the common cases, and one general shader the rest. They are linked
//! only into a program that submits a model.

use serigraph_format::{self as format, AlphaMode, Material as Record};

use super::image::{Image, TextureRecord};
use crate::texture::TexelScale;
use crate::{
    Blend, Cull, DrawInfo, Fragment, Fx, Level, Material, Normal, ObjectLighting, Paint, Pass,
    Queue, Rgb565, Rgba, Shade, Shader, Source, State, Target, Uv, Vertex,
};

const fn alpha_mode(record: &Record) -> AlphaMode {
    match AlphaMode::from_code(record.alpha_mode) {
        Some(mode) => mode,
        None => AlphaMode::Opaque,
    }
}

pub(super) const fn queue(record: &Record) -> Queue {
    match alpha_mode(record) {
        AlphaMode::Opaque => Queue::GEOMETRY,
        AlphaMode::Mask => Queue::ALPHA_TEST,
        AlphaMode::Blend => Queue::TRANSPARENT,
    }
}

pub(super) const fn state(record: &Record) -> State {
    let state = State::DEFAULT.cull(if record.has(Record::DOUBLE_SIDED) {
        Cull::Off
    } else {
        Cull::Back
    });
    match alpha_mode(record) {
        AlphaMode::Opaque => state,
        AlphaMode::Mask => state.cutoff(record.cutoff as u8),
        AlphaMode::Blend => state.z_write(false).blend(Blend::ALPHA),
    }
}

/// A back face is lit by its reversed normal, which takes a pass of its own.
fn sides(record: &Record) -> &'static [(Light, Cull)] {
    const FRONT: (Light, Cull) = (Light::Front, Cull::Back);
    const BACK: (Light, Cull) = (Light::Back, Cull::Front);
    match (record.has(Record::LIT), record.has(Record::DOUBLE_SIDED)) {
        (false, false) => &[(Light::Off, Cull::Back)],
        (false, true) => &[(Light::Off, Cull::Off)],
        (true, false) => &[FRONT],
        (true, true) if alpha_mode(record) == AlphaMode::Blend => &[BACK, FRONT],
        (true, true) => &[FRONT, BACK],
    }
}

/// All of a model's materials, told apart by a draw's variant.
#[derive(Clone, Copy, Debug)]
pub(super) struct Materials<'a> {
    pub records: &'a [Record],
    pub textures: &'a [format::Texture],
    pub texel_data: &'a [u32],
}

impl<T: Target> Material<T> for Materials<'_> {
    fn passes(&self, run: &mut dyn FnMut(Pass<'_, T>)) {
        self.passes_of(0, run);
    }

    fn passes_of(&self, variant: u16, run: &mut dyn FnMut(Pass<'_, T>)) {
        let Some(record) = self.records.get(usize::from(variant)) else {
            return;
        };
        let (color, vertex_colors) = (
            Rgba::from_bits(record.color),
            record.has(Record::VERTEX_COLORS),
        );
        let texture = record.texture.of(self.textures).map(TextureRecord);
        let plain = texture.and_then(|texture| texture.plain(self.texel_data));
        for &(light, cull) in sides(record) {
            let mut run = |pass: Pass<'_, T>| run(pass.state(state(record).cull(cull)));
            // The quick shaders work in RGB565, which leaves nothing to dither.
            if !T::DITHERS && texture.is_none() && !vertex_colors {
                let solid = Solid(color.to_rgb565(), color.a());
                run(Pass::new(&Quick(solid, light)));
            } else if texture.is_none() {
                run(Pass::new(&Tinted(color, light)));
            } else if !T::DITHERS
                && let Some(plain) = plain.filter(|_| color == Rgba::WHITE && !vertex_colors)
            {
                run(Pass::new(&Quick(plain, light)));
            } else if let Some(image) = texture.and_then(|texture| texture.image(self.texel_data)) {
                run(Pass::new(&General {
                    tint: Tinted(color, light),
                    image,
                    texel_density: Fx::from_bits(record.texel_density),
                }));
            }
        }
    }
}

#[derive(Clone, Copy)]
enum Light {
    Off,
    Front,
    Back,
}

impl Light {
    #[inline(always)]
    fn level(self, lighting: &ObjectLighting, vertex: Vertex<'_>) -> Level {
        lighting.level_at(
            vertex,
            match self {
                Self::Off => return Level::FULL,
                Self::Front => vertex.normal(),
                Self::Back => {
                    let [x, y, z] = vertex.normal().to_bits();
                    bytemuck::must_cast::<_, Normal>([
                        x.saturating_neg(),
                        y.saturating_neg(),
                        z.saturating_neg(),
                        0,
                    ])
                }
            },
        )
    }
}

/// One colour and its alpha.
struct Solid(Rgb565, u8);

impl Paint for Solid {
    type Varying = ();
    type Color = Source<Rgb565>;

    #[inline(always)]
    fn vertex(&self, _: Vertex<'_>) {}

    #[inline(always)]
    fn color(&self, (): ()) -> Self::Color {
        Source::new(self.0, self.1)
    }
}

/// A paint in RGB565 under a level of light.
struct Quick<P>(P, Light);

impl<P: Paint> Shader for Quick<P> {
    type Uniforms = ObjectLighting;
    type Varying = (P::Varying, Level);
    const FUSED: bool = true;
    type Output = P::Color;

    fn uniforms(&self, draw: &DrawInfo<'_>) -> ObjectLighting {
        draw.lighting()
    }

    #[inline(always)]
    fn vertex(&self, lighting: &ObjectLighting, vertex: Vertex<'_>) -> Self::Varying {
        (self.0.vertex(vertex), self.1.level(lighting, vertex))
    }

    #[inline(always)]
    fn fragment(&self, (varying, level): Self::Varying, _: Fragment) -> P::Color {
        self.0.lit(varying, level)
    }
}

/// The vertex colour, the material's colour and the light, multiplied at each vertex.
struct Tinted(Rgba, Light);

impl Shader for Tinted {
    type Uniforms = ObjectLighting;
    type Varying = Rgba;
    type Output = Rgba;

    fn uniforms(&self, draw: &DrawInfo<'_>) -> ObjectLighting {
        draw.lighting()
    }

    #[inline(never)]
    fn vertex(&self, lighting: &ObjectLighting, vertex: Vertex<'_>) -> Rgba {
        vertex
            .color()
            .tinted(self.0)
            .dimmed(self.1.level(lighting, vertex))
    }

    #[inline(always)]
    fn fragment(&self, color: Rgba, _: Fragment) -> Rgba {
        color
    }
}

/// Any texture, times all that [`Tinted`] gives.
struct General<'a> {
    tint: Tinted,
    image: Image<'a>,
    texel_density: Fx,
}

impl Shader for General<'_> {
    type Uniforms = (ObjectLighting, Option<TexelScale>);
    type Varying = (Uv, Fx, Rgba);
    type Output = Rgba;

    fn uniforms(&self, draw: &DrawInfo<'_>) -> Self::Uniforms {
        (
            draw.lighting(),
            self.image
                .has_mipmaps()
                .then(|| TexelScale::new(draw, self.texel_density)),
        )
    }

    fn vertex(&self, (lighting, scale): &Self::Uniforms, vertex: Vertex<'_>) -> Self::Varying {
        let root = scale
            .as_ref()
            .map_or(Fx::ZERO, |scale| scale.root_at(vertex));
        (vertex.uv(), root, self.tint.vertex(lighting, vertex))
    }

    #[inline(never)]
    fn fragment(&self, (uv, root, tint): Self::Varying, _: Fragment) -> Rgba {
        let level = if self.image.has_mipmaps() {
            TexelScale::level(root)
        } else {
            0
        };
        self.image.sample_level(uv, level).tinted(tint)
    }
}
