//! Writes flat-shaded quads as a glTF file, for the built-in models.

use std::array;
use std::fs;
use std::path::Path;

use anyhow::Result;
use image::RgbaImage;
use serde_json::{Value, json};

pub type Point = [f32; 3];

/// A rectangle of a texture, as its left, top, right and bottom, where the whole is 0 to 1.
pub type Region = [f32; 4];

/// The triangles of one material.
pub struct Part {
    material: Value,
    texture: Option<RgbaImage>,
    positions: Vec<Point>,
    uvs: Vec<[f32; 2]>,
}

impl Part {
    /// The colour is linear, as glTF has it.
    pub fn plain([r, g, b]: [f32; 3]) -> Self {
        Self {
            material: json!({"pbrMetallicRoughness": {
                "baseColorFactor": [r, g, b, 1], "metallicFactor": 0,
            }}),
            texture: None,
            positions: Vec::new(),
            uvs: Vec::new(),
        }
    }

    pub fn textured(texture: RgbaImage) -> Self {
        Self {
            texture: Some(texture),
            ..Self::plain([1.0; 3])
        }
    }

    pub fn double_sided(mut self) -> Self {
        self.material["doubleSided"] = true.into();
        self
    }

    pub fn cut_out(mut self) -> Self {
        self.material["alphaMode"] = "MASK".into();
        self
    }

    /// The corners go anticlockwise from the bottom left. Two that coincide make it a triangle.
    pub fn quad(&mut self, corners: [Point; 4], [left, top, right, bottom]: Region) {
        let uvs = [[left, bottom], [right, bottom], [right, top], [left, top]];
        for triangle in [[0, 1, 2], [0, 2, 3]] {
            let [a, b, c] = triangle.map(|corner| corners[corner]);
            if a != b && b != c && c != a {
                self.positions.extend([a, b, c]);
                self.uvs.extend(triangle.map(|corner| uvs[corner]));
            }
        }
    }
}

/// Writes `path`, with its buffer and textures beside it. There are no normals, which in glTF
/// means flat shading.
pub fn write(path: &Path, parts: Vec<Part>) -> Result<()> {
    const FLOAT: u32 = 5126;
    let [mut primitives, mut materials, mut accessors] = <[Vec<Value>; 3]>::default();
    let (mut images, mut textures, mut buffer) = (Vec::new(), Vec::new(), Vec::new());
    let mut views = Vec::new();
    let mut add_accessor = |numbers: &[f32], mut accessor: Value| {
        views.push(
            json!({"buffer": 0, "byteOffset": buffer.len(), "byteLength": size_of_val(numbers)}),
        );
        buffer.extend(numbers.iter().flat_map(|number| number.to_le_bytes()));
        accessor["bufferView"] = accessors.len().into();
        accessor["componentType"] = FLOAT.into();
        accessors.push(accessor);
        accessors.len() - 1
    };

    for (index, mut part) in parts.into_iter().enumerate() {
        let count = part.positions.len();
        let [min, max]: [[_; 3]; 2] = [f32::min, f32::max].map(|pick| {
            array::from_fn(|axis| part.positions.iter().map(|point| point[axis]).reduce(pick))
        });
        let accessor = json!({"type": "VEC3", "count": count, "min": min, "max": max});
        let mut attributes =
            json!({"POSITION": add_accessor(part.positions.as_flattened(), accessor)});
        if let Some(texture) = &part.texture {
            let accessor = json!({"type": "VEC2", "count": count});
            attributes["TEXCOORD_0"] = add_accessor(part.uvs.as_flattened(), accessor).into();
            part.material["pbrMetallicRoughness"]["baseColorTexture"] =
                json!({"index": textures.len()});
            let name = format!("texture{index}.png");
            texture.save(path.with_file_name(&name))?;
            textures.push(json!({"source": images.len()}));
            images.push(json!({"uri": name}));
        }
        primitives.push(json!({"attributes": attributes, "material": index}));
        materials.push(part.material);
    }

    let mut document = json!({
        "asset": {"version": "2.0"},
        "scene": 0,
        "scenes": [{"nodes": [0]}],
        "nodes": [{"mesh": 0}],
        "meshes": [{"primitives": primitives}],
        "materials": materials,
        "accessors": accessors,
        "bufferViews": views,
        "buffers": [{"uri": "buffer.bin", "byteLength": buffer.len()}],
    });
    // glTF allows no empty array.
    if !textures.is_empty() {
        (document["textures"], document["images"]) = (textures.into(), images.into());
    }
    fs::write(path.with_file_name("buffer.bin"), buffer)?;
    Ok(fs::write(path, document.to_string())?)
}
