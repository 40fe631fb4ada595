//! glTF materials, reduced to a colour, a texture and render state.

use std::collections::HashMap;

use glam::{Affine2, Vec2};
use gltf::material::AlphaMode;
use gltf::texture::{Info, WrappingMode};

use super::document::File;
use crate::error::Result;
use crate::scene::{Alpha, AlphaSource, Material, Scene, TextureUse, Wrap, unit_to_byte};
use crate::sources::Sources;

/// How a primitive's texture coordinates reach its material's texture.
#[derive(Clone, Copy, Default)]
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
        material.double_sided = source.double_sided();
        material.lit = !source.unlit();

        let pbr = source.pbr_metallic_roughness();
        let (mut factor, mut info) = match source.pbr_specular_glossiness() {
            Some(older) => (older.diffuse_factor(), older.diffuse_texture()),
            None => (pbr.base_color_factor(), pbr.base_color_texture()),
        };
        let emission = source.emissive_factor();
        if emission != [0.0; 3] && factor[..3] == [0.0; 3] {
            // Black that glows is how a shadeless material is written without the extension.
            factor[..3].copy_from_slice(&emission);
            (info, material.lit) = (source.emissive_texture(), false);
        } else if emission != [0.0; 3] {
            sources.ignore("emission");
        }
        let maps = [
            (source.normal_texture().is_some(), "normal maps"),
            (source.occlusion_texture().is_some(), "occlusion maps"),
            (
                pbr.metallic_roughness_texture().is_some(),
                "metallic-roughness maps",
            ),
        ];
        maps.iter()
            .filter(|(used, _)| *used)
            .for_each(|(_, map)| sources.ignore(*map));

        material.color = to_srgb(factor.map(f64::from));
        material.alpha = match source.alpha_mode() {
            AlphaMode::Opaque => Alpha::Opaque,
            AlphaMode::Mask => {
                Alpha::Mask((source.alpha_cutoff().unwrap_or(0.5) * 255.0).ceil() as u8)
            }
            AlphaMode::Blend => Alpha::Blend,
        };
        let opaque = material.alpha == Alpha::Opaque;
        if opaque {
            material.color[3] = 255;
        }
        if let Some(texture) = info.as_ref().map(Info::texture)
            && let Some(image) = texture.source()
            && let Some(image) = self.image(&image, file, scene, sources)?
        {
            let sampler = texture.sampler();
            material.texture = Some(TextureUse {
                color: Some(image),
                alpha: (!opaque).then_some(AlphaSource::Own),
                wrap: [sampler.wrap_s(), sampler.wrap_t()].map(wrap),
            });
        }
        let added = (
            scene.materials.len(),
            info.as_ref().map(uv_mapping).unwrap_or_default(),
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
    let encode = |c: f64| {
        if c <= 0.003_130_8 {
            12.92 * c
        } else {
            1.055 * libm::pow(c, 1.0 / 2.4) - 0.055
        }
    };
    [encode(r), encode(g), encode(b), a].map(unit_to_byte)
}
