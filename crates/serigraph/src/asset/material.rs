//! The materials that a model's file gave it.
//!
//! Each takes the quickest shader that can draw it. The shaders are linked only into a program that
//! draws a model in its own materials.

use serigraph_format::{self as format, AlphaMode, Emission, Filter, Index, Material as Record};

use super::image::{Image, TextureRecord};
use super::shaders::{Emissive, Filtered, General, Light, Map, Quick, Solid, Tiled, Tinted};
use crate::{Blend, Cull, Fx, Material, Pass, Queue, Rgb565, Rgba, State, Target};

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
fn sides(record: &Record, is_front_only: bool) -> &'static [(Light, Cull)] {
    const FRONT: (Light, Cull) = (Light::Front, Cull::Back);
    const BACK: (Light, Cull) = (Light::Back, Cull::Front);
    let is_two_sided = record.has(Record::DOUBLE_SIDED) && !is_front_only;
    match (record.has(Record::LIT), is_two_sided) {
        (false, false) => &[(Light::Off, Cull::Back)],
        (false, true) => &[(Light::Off, Cull::Off)],
        (true, false) => &[FRONT],
        (true, true) if alpha_mode(record) == AlphaMode::Blend => &[BACK, FRONT],
        (true, true) => &[FRONT, BACK],
    }
}

/// All of a model's materials. A draw's variant is the number of one, or that plus the number of
/// materials to draw only its front faces.
#[derive(Clone, Copy, Debug)]
pub(super) struct Materials<'a> {
    pub records: &'a [Record],
    /// One for each record, or none.
    pub emissions: &'a [Emission],
    pub textures: &'a [format::Texture],
    pub texel_data: &'a [u32],
}

impl<'a> Materials<'a> {
    /// A model opens only if its variants fit.
    pub fn variant(&self, material: usize, is_front_only: bool) -> u16 {
        (material + usize::from(is_front_only) * self.records.len()) as u16
    }

    pub const fn image(&self, texture: Index) -> Option<Image<'a>> {
        match texture.of(self.textures) {
            Some(record) => TextureRecord(record).image(self.texel_data),
            None => None,
        }
    }

    /// The colour and texture of the light that a material gives off, if it gives any.
    pub fn emission(&self, material: usize) -> Option<(Rgba, Option<Image<'a>>)> {
        let own = self.emissions.get(material).filter(|own| own.color != 0)?;
        Some((Rgba::from_bits(own.color), self.image(own.texture)))
    }

    /// Calls `run` with the shader for one side of a material.
    fn shader<T: Target>(
        &self,
        index: usize,
        record: &Record,
        light: Light,
        run: &mut dyn FnMut(Pass<'_, T>),
    ) {
        let color = Rgba::from_bits(record.color);
        let tint = Tinted(color, light);
        let map = || {
            self.image(record.texture).map(|image| Map {
                image,
                texel_density: Fx::from_bits(record.texel_density),
            })
        };
        if let Some((emission, emission_image)) = self.emission(index) {
            return run(Pass::new(&Emissive {
                tint,
                map: map(),
                emission,
                emission_image,
            }));
        }
        // The quick shaders work in RGB565, which leaves nothing to dither.
        let is_quick = !T::DITHERS && !record.has(Record::VERTEX_COLORS);
        let Some(texture) = record.texture.of(self.textures).map(TextureRecord) else {
            return match is_quick {
                true => run(Pass::new(&Quick::<_, true>(
                    Solid(color.to_rgb565(), color.a()),
                    light,
                ))),
                false => run(Pass::new(&tint)),
            };
        };
        if is_quick && color == Rgba::WHITE {
            if let Some(plain) = texture.plain(self.texel_data) {
                return run(Pass::new(&Quick::<_, true>(plain, light)));
            }
            // Filtering in RGB565 would show as bands on a target with more bits.
            if size_of::<T::Storage>() == 2
                && (texture.0.filter, texture.0.levels) == (Filter::Bilinear as u32, 1)
                && let Some(texels) = texture.typed::<Rgb565>(self.texel_data)
                && let Some(sampler) = texture.sampler(texels)
            {
                return match texture.0.wrap {
                    [0, 0] => run(Pass::new(&Quick::<_, true>(Filtered(texels), light))),
                    _ => run(Pass::new(&Quick::<_, false>(sampler.bilinear(), light))),
                };
            }
        }
        let is_tiled = (texture.0.wrap, texture.0.levels) == ([0, 0], 1);
        match map() {
            Some(map) if is_quick && color == Rgba::WHITE && is_tiled => {
                run(Pass::new(&Quick::<_, false>(Tiled(map.image), light)));
            }
            Some(map) => run(Pass::new(&General(tint, map))),
            None => debug_assert!(false, "a model opens only if its textures are sound"),
        }
    }
}

impl<T: Target> Material<T> for Materials<'_> {
    fn passes(&self, run: &mut dyn FnMut(Pass<'_, T>)) {
        self.passes_of(0, run);
    }

    fn passes_of(&self, variant: u16, run: &mut dyn FnMut(Pass<'_, T>)) {
        let (index, is_front_only) = match usize::from(variant).checked_sub(self.records.len()) {
            Some(index) => (index, true),
            None => (variant.into(), false),
        };
        let Some(record) = self.records.get(index) else {
            return debug_assert!(false, "a model opens only if its parts have materials");
        };
        for &(light, cull) in sides(record, is_front_only) {
            let state = state(record).cull(cull);
            self.shader(index, record, light, &mut |pass| run(pass.state(state)));
        }
    }
}
