//! Reads a folder of benchmark scenes and judges frames against its reference pictures.
//!
//! The README beside this crate describes the folder. Nothing here depends on the renderer.

pub mod picture;

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde::Deserialize;
use serde_json::{Map, Value};

/// The project's own folder of workloads.
pub const BUILT_IN: &str = env!("CARGO_MANIFEST_DIR");

/// The environment variable that has the scenes built from another folder.
pub const FOLDER_VARIABLE: &str = "SERIGRAPH_SCENES";

/// A model matrix, as rows.
pub type Matrix = [[f64; 4]; 4];

/// A folder's `workloads.json`, with the variants of the scenes that it has.
#[derive(Debug, Deserialize)]
pub struct Workloads {
    /// The folder, as an absolute path.
    #[serde(skip)]
    pub folder: PathBuf,
    /// How many frames each scene has.
    pub frames: usize,
    /// The background.
    pub clear_color_rgb888: [u8; 3],
    /// The camera of every scene.
    pub camera: Camera,
    /// The light of every lit scene.
    pub light: Light,
    /// The scenes in file order, then the variants.
    #[serde(skip)]
    pub scenes: Vec<Scene>,
    workloads: Map<String, Value>,
}

/// A perspective camera.
#[derive(Debug, Deserialize)]
pub struct Camera {
    /// Where it stands.
    pub eye: [f64; 3],
    /// What it looks at.
    pub target: [f64; 3],
    /// The direction that is up in the picture.
    pub up: [f64; 3],
    /// The vertical field of view.
    pub fovy_degrees: f64,
    /// Distance to the near plane.
    pub near: f64,
    /// Distance to the far plane.
    pub far: f64,
}

/// A white directional light.
#[derive(Debug, Deserialize)]
pub struct Light {
    /// Unit vector towards the light, in world space.
    pub to_light: [f64; 3],
    /// Brightness of a surface that faces away.
    pub ambient: f64,
    /// Brightness added to a surface that faces the light.
    pub diffuse: f64,
}

/// One mesh in one material, drawn once or many times.
#[derive(Debug, Deserialize)]
pub struct Scene {
    /// Its key in the file.
    #[serde(skip)]
    pub name: String,
    /// The scene whose reference pictures it must match.
    #[serde(skip)]
    pub looks_like: String,
    /// An OBJ file in the folder.
    pub mesh: PathBuf,
    /// An image in the folder.
    pub texture: Option<PathBuf>,
    /// Whether the light shades it.
    pub lit: bool,
    /// Red, green and blue, from 0 to 1.
    pub color: [f64; 3],
    /// A comparison, in any letter case.
    pub depth_test: String,
    /// Whether it writes depth.
    pub depth_write: bool,
    /// How it blends, unless it is opaque.
    pub blend: Option<Blend>,
    /// Its stencil state, if the target has a stencil buffer.
    pub stencil: Option<Stencil>,
    /// Whether the target has four samples to a pixel.
    #[serde(default)]
    pub msaa: bool,
    /// Whether a shader from outside the library stands in for the built-in one.
    #[serde(default)]
    pub custom_shader: bool,
    /// Whether its quads are submitted out of order.
    #[serde(default)]
    pub shuffled: bool,
    /// `triangle` or `pixel`, unless it is sorted by object.
    pub order: Option<String>,
    model_matrices: Vec<Matrix>,
    #[serde(default = "one_at_the_origin")]
    positions: Vec<[f64; 3]>,
}

fn one_at_the_origin() -> Vec<[f64; 3]> {
    vec![[0.0; 3]]
}

/// Additive blending with ShaderLab's factors.
#[derive(Debug, Deserialize)]
pub struct Blend {
    /// The source factor.
    pub src: String,
    /// The destination factor.
    pub dst: String,
    /// The source's alpha, from 0 to 1.
    pub alpha: f64,
}

/// Stencil state in ShaderLab's words.
#[derive(Debug, Deserialize)]
pub struct Stencil {
    /// The reference value.
    #[serde(rename = "ref")]
    pub reference: u8,
    /// The comparison.
    pub comp: String,
    /// The operation on fragments that pass both tests.
    pub pass: String,
}

/// An entry of `variants.json`: another scene with some keys replaced.
#[derive(Deserialize)]
struct Variant {
    from: String,
    same_picture: bool,
    with: Map<String, Value>,
}

impl Workloads {
    /// Reads `workloads.json` in `folder`.
    pub fn load(folder: &Path) -> Result<Self> {
        let file = folder.join("workloads.json");
        Self::read(folder, &file).with_context(|| format!("cannot read {}", file.display()))
    }

    fn read(folder: &Path, file: &Path) -> Result<Self> {
        let text = fs::read_to_string(file)?;
        let mut this: Self = serde_json::from_str(text.trim_start_matches('\u{feff}'))?;
        this.folder = std::path::absolute(folder)?;
        ensure!(this.frames > 0, "it has no frames");
        ensure!(!this.workloads.is_empty(), "it has no scenes");

        for (name, keys) in &this.workloads {
            this.scenes.push(Scene::new(name, name, keys)?);
        }
        let variants: Map<_, _> = serde_json::from_str(include_str!("../variants.json"))?;
        for (name, variant) in variants {
            let variant = Variant::deserialize(variant)?;
            if let Some(Value::Object(base)) = this.workloads.get(&variant.from)
                && !this.workloads.contains_key(&name)
            {
                let keys = base.clone().into_iter().chain(variant.with).collect();
                let looks_like = if variant.same_picture {
                    &variant.from
                } else {
                    &name
                };
                this.scenes.push(Scene::new(&name, looks_like, &keys)?);
            }
        }
        Ok(this)
    }

    /// The scene called `name`.
    pub fn scene(&self, name: &str) -> Result<&Scene> {
        self.scenes
            .iter()
            .find(|scene| scene.name == name)
            .with_context(|| {
                let names: Vec<_> = self
                    .scenes
                    .iter()
                    .map(|scene| scene.name.as_str())
                    .collect();
                format!("no scene `{name}`; there are {}", names.join(", "))
            })
    }
}

impl Scene {
    fn new(name: &str, looks_like: &str, keys: &Value) -> Result<Self> {
        let scene = Self::deserialize(keys).with_context(|| format!("in scene `{name}`"))?;
        ensure!(
            !scene.model_matrices.is_empty(),
            "scene `{name}` has no model matrices"
        );
        Ok(Self {
            name: name.into(),
            looks_like: looks_like.into(),
            ..scene
        })
    }

    /// How many times a frame draws the mesh.
    pub fn objects(&self) -> usize {
        self.positions.len()
    }

    /// The model matrix of each object in `frame`.
    pub fn poses(&self, frame: usize) -> impl Iterator<Item = Matrix> {
        let matrices = self.model_matrices.iter().cycle().skip(frame);
        matrices
            .zip(&self.positions)
            .map(|(&(mut matrix), position)| {
                for (row, shift) in matrix.iter_mut().zip(position) {
                    row[3] += shift;
                }
                matrix
            })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn variants_follow_the_scenes_that_a_folder_has() {
        let text = include_str!("../workloads.json").replace("\"layers\"", "\"panes\"");
        let folder = tempfile::tempdir().unwrap();
        fs::write(
            folder.path().join("workloads.json"),
            format!("\u{feff}{text}"),
        )
        .unwrap();
        let workloads = Workloads::load(folder.path()).unwrap();

        let stencilled = workloads.scene("torus-stencil").unwrap();
        assert_eq!(stencilled.looks_like, "torus");
        assert_eq!(stencilled.stencil.as_ref().unwrap().pass, "Replace");
        assert!(workloads.scene("torus").unwrap().stencil.is_none());
        assert!(workloads.scene("layers-general").is_err());
    }

    #[test]
    fn half_of_the_crowd_is_wholly_off_a_square_screen() {
        let workloads = Workloads::load(BUILT_IN.as_ref()).unwrap();
        let (sin, cos) = (workloads.camera.fovy_degrees / 2.0).to_radians().sin_cos();
        let radius = 0.065 * 3f64.sqrt();
        // How far each centre lies outside the nearest side of the frustum.
        let outside: Vec<_> = (workloads.scene("crowd").unwrap().poses(0))
            .map(|m| m[0][3].abs().max(m[1][3].abs()) * cos - (3.0 - m[2][3]) * sin)
            .collect();
        assert_eq!(outside.iter().filter(|&&d| d > radius).count(), 100);
        assert_eq!(outside.iter().filter(|&&d| d < 0.0).count(), 100);
    }
}
