//! What every importer produces: triangles in the model's space, grouped by material.

use std::collections::{BTreeMap, HashSet};
use std::path::{Path, PathBuf};

use glam::{DVec3, Vec2, Vec3};
pub(crate) use serigraph_format::Wrap;

use crate::error::Result;
use crate::rig::Rig;
use crate::sources::{Sources, stem};

pub(crate) const WHITE: [u8; 4] = [255; 4];

#[derive(Default)]
pub(crate) struct Scene {
    pub surfaces: BTreeMap<SurfaceKey, Surface>,
    /// In the order of their first use.
    pub materials: Vec<Material>,
    pub images: Vec<ImageFile>,
    pub rig: Rig,
}

impl Scene {
    pub fn triangle_count(&self) -> usize {
        self.surfaces
            .values()
            .map(|surface| surface.triangles.len())
            .sum()
    }

    pub fn triangles(&self) -> impl Iterator<Item = &Triangle> + Clone {
        self.surfaces
            .values()
            .flat_map(|surface| &surface.triangles)
    }

    pub fn vertices(&self) -> impl Iterator<Item = &Vertex> + Clone {
        self.triangles().flat_map(|triangle| &triangle.corners)
    }

    pub fn vertices_mut(&mut self) -> impl Iterator<Item = &mut Vertex> {
        let triangles = self
            .surfaces
            .values_mut()
            .flat_map(|surface| &mut surface.triangles);
        triangles.flat_map(|triangle| &mut triangle.corners)
    }

    /// The index of the image at `path`, which is read on its first use.
    pub fn image_at(&mut self, path: &Path, sources: &mut Sources) -> Result<usize> {
        if let Some(known) = self.images.iter().position(|image| image.path == path) {
            return Ok(known);
        }
        let bytes = sources.read(path)?;
        self.images.push(ImageFile::new(stem(path), path, bytes));
        Ok(self.images.len() - 1)
    }
}

/// Triangles that share a material and move together become one part.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct SurfaceKey {
    pub material: usize,
    pub joint: Option<usize>,
}

#[derive(Default)]
pub(crate) struct Surface {
    pub triangles: Vec<Triangle>,
    pub has_uvs: bool,
    pub has_colors: bool,
    nodes: Vec<String>,
}

impl Surface {
    /// Records that some of its triangles come from this glTF node or OBJ object.
    pub fn add_node(&mut self, name: &str) {
        if self.nodes.last().is_none_or(|last| last != name) {
            self.nodes.push(name.to_owned());
        }
    }

    /// In file order, with no repeats.
    pub fn nodes(&self) -> Vec<String> {
        let mut seen = HashSet::new();
        let distinct = self.nodes.iter().filter(|name| seen.insert(*name));
        distinct.cloned().collect()
    }
}

/// Counter-clockwise seen from the front.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Triangle {
    pub corners: [Vertex; 3],
    pub smoothing: Smoothing,
}

/// How a triangle gets the normals that its file does not give.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Smoothing {
    Flat,
    /// Smooth with neighbours within the crease angle.
    Creased,
    /// Smooth with neighbours of the same OBJ smoothing group.
    Group(u32),
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Vertex {
    /// Double precision, since a small model may lie far from the origin.
    pub position: DVec3,
    /// Unit length, or zero where the file has none.
    pub normal: Vec3,
    /// v = 0 is the image's top row.
    pub uv: Vec2,
    /// sRGB, with straight alpha.
    pub color: [u8; 4],
}

#[derive(Clone, Debug)]
pub(crate) struct Material {
    pub name: String,
    /// sRGB, with straight alpha.
    pub color: [u8; 4],
    pub texture: Option<TextureUse>,
    pub alpha: Alpha,
    pub double_sided: bool,
    pub lit: bool,
}

impl Material {
    /// Opaque, lit and white.
    pub fn named(name: impl Into<String>) -> Self {
        Self {
            name: name.into(),
            color: WHITE,
            texture: None,
            alpha: Alpha::Opaque,
            double_sided: false,
            lit: true,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Alpha {
    Opaque,
    /// Fragments with less alpha than this are cut out.
    Mask(u8),
    Blend,
    /// One of the others, once the texture's alpha has been seen.
    FromTexture,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct TextureUse {
    /// The image that gives colour; white without one.
    pub color: Option<usize>,
    /// The image that gives alpha; opaque without one.
    pub alpha: Option<AlphaSource>,
    pub wrap: [Wrap; 2],
}

impl TextureUse {
    /// An image with its own alpha, repeating.
    pub fn whole(image: usize) -> Self {
        Self {
            color: Some(image),
            alpha: Some(AlphaSource::Own),
            wrap: [Wrap::Repeat; 2],
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum AlphaSource {
    /// The alpha channel of the colour image.
    Own,
    /// MTL's `map_d`: this image's alpha if it varies, or else its brightness.
    Mask(usize),
}

/// An image that has yet to be decoded.
pub(crate) struct ImageFile {
    pub name: String,
    /// The file to blame; the model's own for an embedded image.
    pub path: PathBuf,
    pub bytes: Vec<u8>,
    /// Whether the file has an alpha channel or a clear colour. Set for a model's own textures.
    pub has_alpha: bool,
}

impl ImageFile {
    pub fn new(name: String, path: &Path, bytes: Vec<u8>) -> Self {
        Self {
            name,
            path: path.to_owned(),
            bytes,
            has_alpha: false,
        }
    }
}

/// 0 to 1 as the nearest of 0 to 255.
pub(crate) fn unit_to_byte(value: f64) -> u8 {
    (value * 255.0).round() as u8
}
