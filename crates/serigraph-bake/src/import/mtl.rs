//! Wavefront MTL, the materials of an OBJ file.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use glam::{Affine2, Vec2};

use super::statements::{Screened, check_numbers, each_statement, first_word};
use crate::error::{Error, Result};
use crate::scene::{Alpha, AlphaSource, Material, Scene, TextureUse, Wrap, unit_to_byte};
use crate::sources::{Sources, text};

/// The materials of every MTL file that an OBJ names, each with the file that defines it.
#[derive(Default)]
pub(super) struct Library {
    materials: HashMap<String, (tobj::Material, PathBuf)>,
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
            let Some(path) = sources.find(obj, name) else {
                sources.notice(format!(
                    "the material library `{name}` is missing; its materials are white"
                ));
                self.incomplete = true;
                continue;
            };
            for material in read(&path, sources).map_err(|error| error.in_file(&path))? {
                self.materials
                    .entry(material.name.clone())
                    .or_insert((material, path.clone()));
            }
        }
        Ok(())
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
            if let Some(name) = name.filter(|_| !self.incomplete) {
                sources.notice(format!("no material library defines `{name}`; it is white"));
            }
            return Ok(material);
        };
        let mut image = |map: &Option<String>| {
            let Some(Map { file, .. }) = map.as_deref().map(Map::parse) else {
                return Ok(None);
            };
            let Some(found) = sources.find(path, file) else {
                sources.notice(format!(
                    "the texture `{file}` is missing; `{}` is drawn without it",
                    mtl.name
                ));
                return Ok(None);
            };
            scene.image_at(&found, sources).map(Some)
        };
        let color = image(&mtl.diffuse_texture)?;
        let alpha = image(&mtl.dissolve_texture)?.map(AlphaSource::Mask);
        if color.is_some() || alpha.is_some() {
            let wrap = main_map(mtl).map_or(Wrap::Repeat, |map| map.wrap);
            material.texture = Some(TextureUse {
                color,
                alpha,
                wrap: [wrap; 2],
            });
        }

        // `Kd` multiplies the texture, but Maya writes black where a texture stands in for it.
        let diffuse = mtl
            .diffuse
            .filter(|&diffuse| color.is_none() || diffuse != [0.0; 3]);
        let [r, g, b] = diffuse.unwrap_or([1.0; 3]).map(unit_to_byte);
        // Programs disagree on which way `Tr` runs, so `d` wins where a file has both.
        let clearness = mtl
            .unknown_param
            .get("Tr")
            .and_then(|value| value.parse::<f64>().ok());
        let opacity = unit_to_byte(mtl.dissolve.or(clearness.map(|tr| 1.0 - tr)).unwrap_or(1.0));
        if opacity == 0 {
            sources.notice(format!(
                "the material `{}` is fully clear (`d 0` or `Tr 1`)",
                mtl.name
            ));
        }
        material.color = [r, g, b, opacity];
        material.alpha = match (opacity, alpha) {
            (255, None) => Alpha::Opaque,
            (255, Some(_)) => Alpha::FromTexture,
            _ => Alpha::Blend,
        };
        material.lit = mtl.illumination_model != Some(0);
        Ok(material)
    }

    /// From the file's texture coordinates to ours, whose v runs down the image.
    pub fn uv_transform(&self, name: Option<&str>) -> Affine2 {
        let map = name.and_then(|name| main_map(&self.materials.get(name)?.0));
        let (scale, offset) = map.map_or((Vec2::ONE, Vec2::ZERO), |map| (map.scale, map.offset));
        let mut transform = Affine2::from_scale(Vec2::new(scale.x, -scale.y));
        transform.translation = Vec2::new(offset.x, 1.0 - offset.y);
        transform
    }
}

fn main_map(material: &tobj::Material) -> Option<Map<'_>> {
    material
        .diffuse_texture
        .as_deref()
        .or(material.dissolve_texture.as_deref())
        .map(Map::parse)
}

fn read(path: &Path, sources: &mut Sources) -> Result<Vec<tobj::Material>> {
    let bytes = sources.read(path)?;
    let mut screened = Screened::default();
    each_statement(&text(&bytes), |keyword, arguments| {
        let words: Vec<&str> = arguments.split_whitespace().collect();
        let is_zero = |word: &&str| word.parse() == Ok(0.0);
        match (keyword, &words[..]) {
            ("kd", ["spectral" | "xyz", ..]) => {}
            ("d", ["-halo", numbers @ ..]) | ("kd" | "d" | "tr", numbers) => {
                check_numbers(numbers)?
            }
            _ => {}
        }
        match (keyword, &words[..]) {
            ("illum", ["0"]) | ("newmtl", [_, ..]) => {
                screened.push(format_args!("{keyword} {arguments}"))
            }
            ("kd", ["spectral" | "xyz", ..]) => sources.ignore("spectral and XYZ colours"),
            ("kd", [grey]) => screened.push(format_args!("Kd {grey} {grey} {grey}")),
            ("kd", [r, g, b, ..]) => screened.push(format_args!("Kd {r} {g} {b}")),
            ("kd", _) => return Err(Error::malformed("`Kd` needs 1 or 3 numbers")),
            ("d", [.., opacity]) => screened.push(format_args!("d {opacity}")),
            ("tr", [clearness, ..]) => {
                screened.push(format_args!("Tr {clearness}"));
            }
            ("d" | "tr", _) => {
                return Err(Error::malformed("`d` and `Tr` need a number from 0 to 1"));
            }
            ("map_kd", [_, ..]) => screened.push(format_args!("map_Kd {arguments}")),
            ("map_d", [_, ..]) => screened.push(format_args!("map_d {arguments}")),
            ("newmtl", []) => return Err(Error::malformed("`newmtl` needs a name")),
            ("ks" | "ke", values) if values.iter().all(is_zero) => {}
            ("ks", _) => sources.ignore("specular colours"),
            ("ke", _) => sources.ignore("emission"),
            // These only tune lighting that Lambert shading does not have.
            ("ka" | "ns" | "ni" | "tf" | "sharpness" | "map_kd" | "map_d" | "illum", _) => {}
            _ => sources.ignore(format!("`{keyword:.20}` statements")),
        }
        Ok(())
    })?;
    Ok(tobj::load_mtl_buf(&mut screened.bytes())
        .map_err(Error::malformed)?
        .0)
}

/// The arguments of a `map_` statement: options, then a file name that may hold spaces.
#[derive(Debug, PartialEq)]
struct Map<'a> {
    file: &'a str,
    offset: Vec2,
    scale: Vec2,
    wrap: Wrap,
}

impl<'a> Map<'a> {
    fn parse(mut rest: &'a str) -> Self {
        let mut map = Self {
            file: "",
            offset: Vec2::ZERO,
            scale: Vec2::ONE,
            wrap: Wrap::Repeat,
        };
        loop {
            let (option, after) = first_word(rest);
            rest = match option {
                "-o" => read_numbers(after, map.offset.as_mut()),
                "-s" => read_numbers(after, map.scale.as_mut()),
                "-t" | "-mm" | "-bm" | "-boost" | "-texres" => read_numbers(after, &mut [0.0; 2]),
                "-clamp" | "-blendu" | "-blendv" | "-cc" | "-imfchan" | "-type" | "-colorspace" => {
                    let (value, after) = first_word(after);
                    if (option, value) == ("-clamp", "on") {
                        map.wrap = Wrap::Clamp;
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
        let Ok(number) = word.parse() else { break };
        (*value, text) = (number, rest);
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn options_come_off_the_front_of_a_file_name() {
        let map = Map::parse("-s 2 3 1 -o 0.5 -bm 1 -clamp on maps\\old  brick.png");
        let (offset, scale) = (Vec2::new(0.5, 0.0), Vec2::new(2.0, 3.0));
        assert_eq!(
            map,
            Map {
                file: "maps\\old  brick.png",
                offset,
                scale,
                wrap: Wrap::Clamp
            }
        );
    }
}
