//! Wavefront MTL, the materials of an OBJ file.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use glam::{Affine2, Vec2};

use super::faults::Faults;
use super::images;
use super::statements::{each_statement, first_word, number, numbers};
use crate::color;
use crate::error::Result;
use crate::scene::{
    Alpha, AlphaSource, Channel, Emission, Levels, Material, Scene, TextureUse, Wrap, unit_to_byte,
};
use crate::search::Purpose;
use crate::sources::{ALLOW_FOLDER, Sources};
use crate::text::text;

/// The materials of every MTL file that an OBJ names, each with the file that defines it.
#[derive(Default)]
pub(super) struct Library {
    materials: HashMap<String, (Definition, PathBuf)>,
    /// A missing file has been reported, which explains every missing material.
    incomplete: bool,
}

impl Library {
    /// Follows an `mtllib` statement, which holds one name with spaces or several without.
    pub fn load(&mut self, obj: &Path, names: &str, sources: &mut Sources) -> Result<()> {
        let several = names
            .split_whitespace()
            .all(|name| name.to_lowercase().ends_with(".mtl"));
        let names = if several {
            names.split_whitespace().collect()
        } else {
            vec![names.trim_matches('"')]
        };
        for name in names {
            let Some(path) = sources.find(obj, name, Purpose::Data) else {
                sources.notice(format!(
                    "the material library `{name}` is missing; its materials are white; {ALLOW_FOLDER}"
                ));
                self.incomplete = true;
                continue;
            };
            // A library that is named many times is read once.
            if sources.files.contains(&path) {
                continue;
            }
            for material in read(&path, sources).map_err(|error| error.in_file(&path))? {
                self.materials
                    .entry(material.name.clone())
                    .or_insert((material, path.clone()));
            }
        }
        Ok(())
    }

    /// Whether `name` is undefined, with no missing file to explain it.
    pub fn lacks(&self, name: &str) -> bool {
        !self.incomplete && !self.materials.contains_key(name)
    }

    /// The material that `usemtl name` selects. Its images are added to `scene`.
    pub fn material(
        &self,
        name: Option<&str>,
        scene: &mut Scene,
        sources: &mut Sources,
    ) -> Result<Material> {
        let mut material = Material::named(name.unwrap_or("default"));
        let Some((mtl, path)) = name.and_then(|name| self.materials.get(name)) else {
            return Ok(material);
        };
        let mut image = |map: &Option<String>| {
            let Some(Map { file, .. }) = map.as_deref().map(Map::parse) else {
                return Ok(None);
            };
            images::named(path, file, scene, sources)
        };
        let (base, mask) = (image(&mtl.diffuse_map)?, image(&mtl.opacity_map)?);
        let glow = image(&mtl.emission_map)?;
        let textured = |color, map: &Option<String>| TextureUse {
            color,
            levels: (map.as_deref()).map_or(Levels::UNCHANGED, |map| Map::parse(map).levels),
            alpha: None,
            wrap: [mtl.main_map().map_or(Wrap::Repeat, |map| map.wrap); 2],
            sampling: None,
        };
        let alpha = match mask.zip(mtl.opacity_map.as_deref().map(Map::parse)) {
            Some((image, map)) => Some(AlphaSource::Map {
                image,
                channel: map.channel,
                levels: map.levels,
            }),
            None => base.map(|_| AlphaSource::OwnUnlessClear),
        };
        material.texture = alpha.map(|_| TextureUse {
            alpha,
            ..textured(base, &mtl.diffuse_map)
        });

        // A colour multiplies its map, but Maya writes black where a map stands in for it.
        let factor = |given: Option<[f64; 3]>, map: Option<usize>, default: f64| match given {
            None | Some([0.0, 0.0, 0.0]) if map.is_some() => [255; 3],
            given => given.unwrap_or([default; 3]).map(unit_to_byte),
        };
        let [r, g, b] = factor(mtl.diffuse, base, 1.0);
        let emission = factor(mtl.emission, glow, 0.0);
        // Without its map, the whole surface would glow.
        if emission != [0; 3] && glow.is_some() == mtl.emission_map.is_some() {
            material.emission = Some(Emission {
                factor: emission.map(color::decode),
                texture: glow.map(|_| textured(glow, &mtl.emission_map)),
            });
        }
        // Programs disagree on which way `Tr` runs, so `d` wins where a file has both.
        let opacity = mtl.opacity.or(mtl.clearness.map(|tr| 1.0 - tr));
        let opacity = unit_to_byte(opacity.unwrap_or(1.0));
        if opacity == 0 {
            sources.notice(format!(
                "the material `{}` is fully clear (`d 0` or `Tr 1`)",
                mtl.name
            ));
        }
        material.color = [r, g, b, opacity];
        material.alpha = match opacity {
            255 => Alpha::FromTexture,
            _ => Alpha::Blend,
        };
        material.lit = !mtl.is_unlit;
        Ok(material)
    }

    /// From the file's texture coordinates to ours, whose v runs down the image.
    pub fn uv_transform(&self, name: Option<&str>) -> Affine2 {
        let map = name.and_then(|name| self.materials.get(name)?.0.main_map());
        let (scale, offset) = map.map_or((Vec2::ONE, Vec2::ZERO), |map| (map.scale, map.offset));
        let mut transform = Affine2::from_scale(Vec2::new(scale.x, -scale.y));
        transform.translation = Vec2::new(offset.x, 1.0 - offset.y);
        transform
    }
}

/// The statements of one material. Each map is the text of its arguments.
#[derive(Default)]
struct Definition {
    name: String,
    diffuse: Option<[f64; 3]>,
    emission: Option<[f64; 3]>,
    opacity: Option<f64>,
    clearness: Option<f64>,
    is_unlit: bool,
    diffuse_map: Option<String>,
    opacity_map: Option<String>,
    emission_map: Option<String>,
}

impl Definition {
    /// The map whose offset, scale and wrapping serve for all, since a vertex has one coordinate.
    fn main_map(&self) -> Option<Map<'_>> {
        let maps = [&self.diffuse_map, &self.opacity_map, &self.emission_map];
        maps.into_iter().find_map(Option::as_deref).map(Map::parse)
    }

    /// An error says what is wrong with a statement, which then has no effect.
    fn statement(
        &mut self,
        keyword: &str,
        arguments: &str,
        sources: &mut Sources,
    ) -> std::result::Result<(), String> {
        let words: Vec<&str> = arguments.split_whitespace().collect();
        let map = || Some(arguments.to_owned()).filter(|map| !map.is_empty());
        let share = |words: &[&str]| numbers(keyword, words).map(|[share]| Some(share));
        let rgb = |words: &[&str]| match *words {
            [grey] => numbers(keyword, &[grey; 3]),
            _ => numbers(keyword, words),
        };
        match (keyword, &words[..]) {
            ("kd" | "ke", ["spectral" | "xyz", ..]) => sources.ignore("spectral and XYZ colours"),
            ("kd", words) => self.diffuse = Some(rgb(words)?),
            ("ke", words) => {
                self.emission = rgb(words).ok();
                if self.emission.is_none() {
                    sources.ignore("`Ke` statements that give no colour");
                }
            }
            ("d", ["-halo", words @ ..] | words) => self.opacity = share(words)?,
            ("tr", words) => self.clearness = share(words)?,
            ("illum", model) => self.is_unlit = model == ["0"],
            ("map_kd", _) => self.diffuse_map = map(),
            ("map_d", _) => self.opacity_map = map(),
            ("map_ke", _) => self.emission_map = map(),
            ("ks", values) if values.iter().all(|value| number(value) == Some(0.0)) => {}
            ("ks", _) => sources.ignore("specular colours"),
            // These only tune lighting that Lambert shading does not have.
            ("ka" | "ns" | "ni" | "tf" | "sharpness", _) => {}
            _ => sources.ignore(format!("`{keyword:.20}` statements")),
        }
        Ok(())
    }
}

fn read(path: &Path, sources: &mut Sources) -> Result<Vec<Definition>> {
    let bytes = sources.read(path)?;
    let mut definitions: Vec<Definition> = Vec::new();
    let mut faults = Faults::default();
    each_statement(&text(&bytes), |statement| {
        let (keyword, arguments) = (statement.keyword, statement.arguments);
        if keyword == "newmtl" {
            definitions.push(Definition {
                name: arguments.to_owned(),
                ..Definition::default()
            });
        } else if let Some(definition) = definitions.last_mut()
            && let Err(cause) = definition.statement(keyword, arguments, sources)
        {
            faults.note(Some(statement.line), cause);
        }
        Ok(())
    })?;
    faults.tell(path, sources);
    Ok(definitions)
}

/// The arguments of a `map_` statement: options, then a file name that may hold spaces.
#[derive(Debug, PartialEq)]
struct Map<'a> {
    file: &'a str,
    offset: Vec2,
    scale: Vec2,
    wrap: Wrap,
    /// `-imfchan`, which only a map of one number has.
    channel: Option<Channel>,
    /// `-mm`.
    levels: Levels,
}

impl<'a> Map<'a> {
    fn parse(mut rest: &'a str) -> Self {
        let mut map = Self {
            file: "",
            offset: Vec2::ZERO,
            scale: Vec2::ONE,
            wrap: Wrap::Repeat,
            channel: None,
            levels: Levels::UNCHANGED,
        };
        loop {
            let (option, after) = first_word(rest);
            rest = match option {
                "-o" => read_numbers(after, map.offset.as_mut()),
                "-s" => read_numbers(after, map.scale.as_mut()),
                "-mm" => {
                    let mut values = [0.0, 1.0];
                    let after = read_numbers(after, &mut values);
                    [map.levels.base, map.levels.gain] = values;
                    after
                }
                "-t" | "-bm" | "-boost" | "-texres" => read_numbers(after, &mut [0.0; 2]),
                "-clamp" | "-blendu" | "-blendv" | "-cc" | "-imfchan" | "-type" | "-colorspace" => {
                    let (value, after) = first_word(after);
                    match (option, &*value.to_ascii_lowercase()) {
                        ("-clamp", "on") => map.wrap = Wrap::Clamp,
                        ("-imfchan", "r") => map.channel = Some(Channel::Red),
                        ("-imfchan", "g") => map.channel = Some(Channel::Green),
                        ("-imfchan", "b") => map.channel = Some(Channel::Blue),
                        ("-imfchan", "m" | "a") => map.channel = Some(Channel::Alpha),
                        ("-imfchan", "l") => map.channel = Some(Channel::Brightness),
                        _ => {}
                    }
                    after
                }
                _ => {
                    return Self {
                        file: rest.trim_matches('"'),
                        ..map
                    };
                }
            };
        }
    }
}

/// Reads up to three numbers, of which `values` takes the first two, and returns the rest.
fn read_numbers<'a>(mut text: &'a str, values: &mut [f32; 2]) -> &'a str {
    for value in values.iter_mut().chain([&mut 0.0]) {
        let (word, rest) = first_word(text);
        let Some(number) = number(word)
            .map(|number| number as f32)
            .filter(|number| number.is_finite())
        else {
            break;
        };
        (*value, text) = (number, rest);
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn options_come_off_the_front_of_a_file_name() {
        let map = Map::parse(
            "-s 2 3 1 -o 0.5 -bm 1 -mm 0.25 2 -imfchan g -clamp on maps\\old  brick.png",
        );
        let (offset, scale) = (Vec2::new(0.5, 0.0), Vec2::new(2.0, 3.0));
        assert_eq!(
            map,
            Map {
                file: "maps\\old  brick.png",
                offset,
                scale,
                wrap: Wrap::Clamp,
                channel: Some(Channel::Green),
                levels: Levels {
                    base: 0.25,
                    gain: 2.0
                },
            }
        );
    }
}
