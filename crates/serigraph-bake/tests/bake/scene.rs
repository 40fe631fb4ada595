//! glTF scenes of several nodes, and pictures of baked models.

use std::f32::consts::TAU;

use glam::Vec3;
use serde_json::{Value, json};
use serigraph::asset::Model;
use serigraph::prelude::{Camera, Rgba, Transform};
use serigraph_bake::Baked;

use crate::drawing::{FLAT, draw};
use crate::files::{Folder, Gltf};

pub type Triangles = Vec<[Vec3; 3]>;

/// A parallelogram that faces along `right × up`.
pub fn pane(center: Vec3, right: Vec3, up: Vec3) -> Triangles {
    let [a, b, c, d] = [-right - up, right - up, right + up, up - right].map(|to| center + to);
    vec![[a, b, c], [a, c, d]]
}

pub fn cuboid(center: Vec3, half: Vec3) -> Triangles {
    let [x, y, z] = Vec3::AXES.map(|axis| axis * half);
    let opposite =
        |(out, right, up)| [pane(center + out, right, up), pane(center - out, up, right)];
    [(x, y, z), (y, z, x), (z, x, y)]
        .map(opposite)
        .concat()
        .concat()
}

/// A closed surface, from its point at two angles.
pub fn lathe(around: u32, across: u32, point: impl Fn(f32, f32) -> Vec3) -> Triangles {
    let turn = |step: u32, of: u32| (step % of) as f32 / of as f32 * TAU;
    let cells = (0..around).flat_map(|i| (0..across).map(move |j| (i, j)));
    let quad = |(i, j)| {
        let [a, b, c, d] = [(0, 0), (1, 0), (1, 1), (0, 1)]
            .map(|(di, dj)| point(turn(i + di, around), turn(j + dj, across)));
        [[a, b, c], [a, c, d]]
    };
    cells.flat_map(quad).collect()
}

pub fn ring(center: Vec3, radius: f32, around: u32) -> Triangles {
    lathe(around, around / 2, |a, b| {
        let out = Vec3::new(a.cos(), a.sin(), 0.0);
        center + radius * (out * (0.7 + 0.3 * b.cos()) + Vec3::Z * 0.3 * b.sin())
    })
}

impl Gltf {
    /// No nodes, and these materials.
    pub fn with_materials(materials: Value) -> Self {
        let mut gltf = Self::triangle();
        for list in ["nodes", "meshes"] {
            gltf.json[list] = json!([]);
        }
        gltf.json["scenes"] = json!([{"nodes": []}]);
        gltf.json["materials"] = materials;
        gltf
    }

    /// Adds a node with a mesh of its own, and returns the number of both.
    pub fn node(&mut self, triangles: &[[Vec3; 3]], material: usize) -> usize {
        let positions = Vec::from_iter(triangles.as_flattened().iter().map(Vec3::to_array));
        let primitive =
            json!({"attributes": {"POSITION": self.floats(&positions)}, "material": material});
        let index = self.json["nodes"].as_array().unwrap().len();
        for (list, item) in [
            ("/meshes", json!({"primitives": [primitive]})),
            ("/nodes", json!({"mesh": index})),
            ("/scenes/0/nodes", json!(index)),
        ] {
            let list = self.json.pointer_mut(list).unwrap();
            list.as_array_mut().unwrap().push(item);
        }
        index
    }

    pub fn node_attribute<const N: usize>(&mut self, node: usize, name: &str, values: &[[f32; N]]) {
        self.json["meshes"][node]["primitives"][0]["attributes"][name] = self.floats(values).into();
    }

    /// Adds a square that fills [`FLAT`] at a depth, and shows its textures once.
    pub fn card(&mut self, z: f32, material: usize) -> usize {
        let square = pane(Vec3::Z * z, Vec3::X, Vec3::Y);
        let node = self.node(&square, material);
        let uv = |at: &Vec3| [0.5 + at.x / 2.0, 0.5 - at.y / 2.0];
        let uvs = Vec::from_iter(square.as_flattened().iter().map(uv));
        self.node_attribute(node, "TEXCOORD_0", &uvs);
        node
    }

    /// Texture `i` is the file `i.png`, with this sampler.
    pub fn textures(&mut self, count: usize, sampler: Value) {
        self.json["samplers"] = json!([sampler]);
        self.json["images"] = (0..count)
            .map(|i| json!({"uri": format!("{i}.png")}))
            .collect();
        self.json["textures"] = (0..count)
            .map(|i| json!({"source": i, "sampler": 0}))
            .collect();
    }

    pub fn bake_in(&self, folder: &Folder) -> Baked {
        folder.bake("m.glb", self.glb())
    }
}

pub fn seen_from(camera: &Camera, baked: &Baked, side: usize) -> Vec<[u8; 3]> {
    let model = Model::open(baked.words()).unwrap();
    colors(&draw(side, camera, |frame| {
        frame.submit_model(&model, Transform::IDENTITY).unwrap();
    }))
}

/// The model at rest, through [`FLAT`].
pub fn seen(baked: &Baked, side: usize) -> Vec<[u8; 3]> {
    seen_from(&FLAT, baked, side)
}

pub fn colors(picture: &[Rgba]) -> Vec<[u8; 3]> {
    Vec::from_iter(
        picture
            .iter()
            .map(|pixel| [pixel.r(), pixel.g(), pixel.b()]),
    )
}

/// Within the rounding of RGB565.
#[track_caller]
pub fn assert_near(found: [u8; 3], expected: [u8; 3]) {
    let is_near = (0..3).all(|channel| found[channel].abs_diff(expected[channel]) <= 5);
    assert!(is_near, "{found:?} for {expected:?}");
}

/// The share of the pixels that have this colour.
pub fn share(picture: &[[u8; 3]], color: [u8; 3]) -> f32 {
    picture.iter().filter(|&&pixel| pixel == color).count() as f32 / picture.len() as f32
}
