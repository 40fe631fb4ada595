//! glTF materials, reduced to colour, emission and render state.

use std::collections::HashMap;

use glam::{Affine2, Vec2};
use gltf::material::AlphaMode;
use gltf::texture::{Info, MagFilter, MinFilter, Sampler, WrappingMode};

use super::document::File;
use crate::color;
use crate::error::Result;
use crate::scene::{
    Alpha, AlphaSource, Channel, Emission, Levels, Material, Sampling, Scene, Sides, TextureUse,
    Wrap, unit_to_byte,
};
use crate::sources::Sources;

/// How a primitive's texture coordinates reach its material's texture.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct UvMapping {
    pub set: u32,
    pub transform: Affine2,
}

/// Adds materials and images to the scene as they are first used.
#[derive(Default)]
pub(super) struct Materials {
    materials: HashMap<Option<usize>, (usize, UvMapping)>,
    images: HashMap<usize, Option<usize>>,
}

impl Materials {
    /// The material's index in `scene`.
    pub fn get(
        &mut self,
        source: &gltf::Material<'_>,
        file: &File<'_>,
        scene: &mut Scene,
        sources: &mut Sources,
    ) -> Result<(usize, UvMapping)> {
        if let Some(&known) = self.materials.get(&source.index()) {
            return Ok(known);
        }
        let numbered = source
            .index()
            .map_or("default".into(), |index| format!("material {index}"));
        let mut material = Material::named(source.name().map_or(numbered, str::to_owned));
        material.sides = if source.double_sided() {
            Sides::Both
        } else {
            Sides::Front
        };
        material.lit = !source.unlit();
        list_ignored_maps(source, sources);

        let pbr = source.pbr_metallic_roughness();
        let (factor, info) = match source.pbr_specular_glossiness() {
            Some(older) => (older.diffuse_factor(), older.diffuse_texture()),
            None => (pbr.base_color_factor(), pbr.base_color_texture()),
        };
        material.color = to_srgb(factor.map(f64::from));
        material.alpha = match (source.alpha_mode(), source.alpha_cutoff().unwrap_or(0.5)) {
            (AlphaMode::Opaque, _) => Alpha::Opaque,
            (AlphaMode::Mask, cutoff) if cutoff > 1.0 => {
                // No alpha passes, which a cutoff of one byte cannot say.
                material.color[3] = 0;
                Alpha::Mask(255)
            }
            (AlphaMode::Mask, cutoff) => Alpha::Mask((cutoff * 255.0).ceil() as u8),
            (AlphaMode::Blend, _) => Alpha::Blend,
        };
        let opaque = material.alpha == Alpha::Opaque;
        if opaque {
            material.color[3] = 255;
        }

        let is_black = factor[..3] == [0.0; 3];
        let emission = (source.emissive_factor())
            .map(|channel| f64::from(channel * source.emissive_strength().unwrap_or(1.0)));
        // The unlit extension ignores emission, but with a black base nothing else would show.
        let glows = emission.iter().any(|&channel| channel > 0.0) && (material.lit || is_black);

        // A vertex has one texture coordinate, so the first texture decides for the others.
        let mut mapping = None;
        let mut texture = |info: &Info<'_>, role: &str| -> Result<Option<TextureUse>> {
            let own = uv_mapping(info);
            if mapping.is_some_and(|first| first != own) {
                sources.ignore(format!("{role} maps with texture coordinates of their own"));
                return Ok(None);
            }
            let image =
                (info.texture().source()).map(|image| self.image(&image, file, scene, sources));
            let image = image.transpose()?.flatten();
            mapping = mapping.or(image.map(|_| own));
            Ok(image.map(|image| sampled(image, &info.texture().sampler())))
        };
        if let Some(info) = info.as_ref().filter(|_| !(is_black && opaque && glows)) {
            material.texture = texture(info, "colour")?.map(|base| TextureUse {
                alpha: (!opaque).then_some(AlphaSource::Own),
                ..base
            });
        }
        if glows {
            material.emission = match source.emissive_texture() {
                // Without its map, the whole surface would glow.
                Some(map) => texture(&map, "emission")?.map(Some),
                None => Some(None),
            }
            .map(|texture| Emission {
                factor: emission,
                texture,
            });
        }
        if let Some(glass) = source.transmission().filter(|_| material.lit) {
            let map = glass.transmission_texture().filter(|_| opaque);
            let map = map.map(|map| texture(&map, "transmission")).transpose()?;
            make_glass(&mut material, glass.transmission_factor(), map.flatten());
        }
        let added = (
            scene.materials.len(),
            (mapping.or(info.as_ref().map(uv_mapping))).unwrap_or_default(),
        );
        scene.materials.push(material);
        self.materials.insert(source.index(), added);
        Ok(added)
    }

    fn image(
        &mut self,
        image: &gltf::Image<'_>,
        file: &File<'_>,
        scene: &mut Scene,
        sources: &mut Sources,
    ) -> Result<Option<usize>> {
        let index = image.index();
        if let Some(&known) = self.images.get(&index) {
            return Ok(known);
        }
        let added = file.add_image(index, scene, sources)?;
        self.images.insert(index, added);
        Ok(added)
    }
}

fn list_ignored_maps(source: &gltf::Material<'_>, sources: &mut Sources) {
    let metal = source.pbr_metallic_roughness().metallic_roughness_texture();
    for (is_used, map) in [
        (source.normal_texture().is_some(), "normal maps"),
        (source.occlusion_texture().is_some(), "occlusion maps"),
        (metal.is_some(), "metallic-roughness maps"),
    ] {
        if is_used {
            sources.ignore(map);
        }
    }
}

/// Turns transmission into blending. The red of `map` multiplies it.
///
/// Real glass shows by its reflections, which are not drawn, so clear glass keeps a quarter of its
/// opacity. Coloured glass keeps more, since it stops more light.
fn make_glass(material: &mut Material, transmission: f32, map: Option<TextureUse>) {
    let [r, g, b, opacity] = material.color.map(|level| f32::from(level) / 255.0);
    let clearness = transmission.clamp(0.0, 1.0) * 0.75 * (3.0 + r + g + b) / 6.0;
    if !clearness.is_normal() {
        return;
    }
    material.alpha = Alpha::Blend;
    let Some((map, image)) = map.and_then(|map| Some((map, map.color?))) else {
        material.color[3] = unit_to_byte((opacity * (1.0 - clearness)).into());
        return;
    };
    let white = TextureUse { color: None, ..map };
    material.texture.get_or_insert(white).alpha = Some(AlphaSource::Map {
        image,
        channel: Some(Channel::Red),
        levels: Levels {
            base: 1.0,
            gain: -clearness,
        },
    });
}

/// An image without its alpha. One filter serves at every distance, so `minFilter` counts only
/// where `magFilter` is left out.
fn sampled(image: usize, sampler: &Sampler<'_>) -> TextureUse {
    use MinFilter::{Nearest, NearestMipmapLinear, NearestMipmapNearest};
    let sampling = match (sampler.mag_filter(), sampler.min_filter()) {
        (None, None) => None,
        (Some(MagFilter::Nearest), _)
        | (None, Some(Nearest | NearestMipmapNearest | NearestMipmapLinear)) => {
            Some(Sampling::Nearest)
        }
        _ => Some(Sampling::Linear),
    };
    TextureUse {
        alpha: None,
        wrap: [sampler.wrap_s(), sampler.wrap_t()].map(wrap),
        sampling,
        ..TextureUse::whole(image)
    }
}

fn wrap(mode: WrappingMode) -> Wrap {
    match mode {
        WrappingMode::Repeat => Wrap::Repeat,
        WrappingMode::ClampToEdge => Wrap::Clamp,
        WrappingMode::MirroredRepeat => Wrap::Mirror,
    }
}

fn uv_mapping(info: &Info<'_>) -> UvMapping {
    let Some(given) = info.texture_transform() else {
        return UvMapping {
            set: info.tex_coord(),
            transform: Affine2::IDENTITY,
        };
    };
    let (scale, offset) = (Vec2::from(given.scale()), Vec2::from(given.offset()));
    UvMapping {
        set: given.tex_coord().unwrap_or(info.tex_coord()),
        // The angle is counter-clockwise on the image, where v runs down.
        transform: Affine2::from_scale_angle_translation(scale, -given.rotation(), offset),
    }
}

/// glTF's factors and vertex colours are linear, while textures and panels are sRGB.
pub(super) fn to_srgb([r, g, b, a]: [f64; 4]) -> [u8; 4] {
    let [r, g, b] = [r, g, b].map(color::encode);
    [r, g, b, unit_to_byte(a)]
}
