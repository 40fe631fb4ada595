//! Gathers what a material gives its programs: numbers, textures and keywords.

use std::collections::BTreeSet;

use serigraph_shaderlab::{Material, Property};

use crate::draw::Images;
use crate::eval::{Binding, Environment};
use crate::input::Bounds;

/// The Universal pipeline's copy of the colours, which is taken when the depth texture is.
pub(crate) const OPAQUE_TEXTURE: &str = "_CameraOpaqueTexture";

/// The environment and the keywords that are on, or why a setting cannot be read.
pub(crate) fn gather(
    material: &Material,
    images: &Images,
    bounds: Bounds,
) -> Result<(Environment, BTreeSet<String>), String> {
    let mut environment = Environment {
        bounds,
        ..Environment::default()
    };
    let Environment {
        numbers, textures, ..
    } = &mut environment;
    for (name, property) in material.properties() {
        match property {
            Property::Number(number) => _ = numbers.insert(name.into(), vec![(*number).into()]),
            Property::Color(parts) | Property::Vector(parts) => {
                _ = numbers.insert(name.into(), parts.map(f64::from).into())
            }
            Property::Texture(default) => {
                textures.insert(name.into(), Binding::of_default(default));
                numbers.insert(format!("{name}_TexelSize"), vec![1.0; 4]);
            }
            _ => {}
        }
    }
    for (name, image) in images {
        if numbers.contains_key(name) {
            return Err(format!(
                "cannot set `{name}` to an image: it is not a texture"
            ));
        }
        let [width, height] =
            [image.size().width, image.size().height].map(|side| f64::from(side.max(1)));
        textures.insert(name.clone(), Binding::Image(name.clone()));
        numbers.insert(
            format!("{name}_TexelSize"),
            vec![1.0 / width, 1.0 / height, width, height],
        );
    }
    let grabs = material
        .passes()
        .iter()
        .flat_map(|pass| pass.grabs())
        .map(|name| (name.clone(), Binding::Grab(name.clone())));
    for (name, binding) in grabs.chain([
        (OPAQUE_TEXTURE.into(), Binding::Grab(OPAQUE_TEXTURE.into())),
        ("_CameraDepthTexture".into(), Binding::Depth),
    ]) {
        numbers.remove(&format!("{name}_TexelSize"));
        textures.insert(name, binding);
    }

    let mut keywords: BTreeSet<_> = material.keywords().iter().cloned().collect();
    for (name, text) in material.other_settings() {
        let refuse = |reason| format!("cannot set `{name}` to `{text}`: {reason}");
        if textures.contains_key(name) {
            return Err(refuse("it is a texture, and takes an image file"));
        }
        let parts = match &*text.to_ascii_lowercase() {
            "on" | "true" => vec![1.0],
            "off" | "false" => vec![0.0],
            _ => parse_numbers(text).ok_or_else(|| {
                refuse("it takes numbers with commas between them, or `on` or `off`")
            })?,
        };
        match parts[..] {
            [0.0] => _ = keywords.remove(name),
            _ => _ = keywords.insert(name.clone()),
        }
        numbers.insert(name.clone(), parts);
    }
    Ok((environment, keywords))
}

fn parse_numbers(text: &str) -> Option<Vec<f64>> {
    let number = |part: &str| {
        part.trim()
            .parse::<f32>()
            .ok()
            .filter(|number| number.is_finite())
            .map(f64::from)
    };
    text.trim_matches(['(', ')'])
        .split(',')
        .map(number)
        .collect()
}
