//! Model files for the tests to bake.

use std::f32::consts::TAU;
use std::fmt::Write;
use std::path::PathBuf;

use serde_json::{Value, json};
use serigraph_bake::{Baked, Baker};

use crate::decode::Decoded;

pub const TRIANGLE: &str = "v 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nvt 1 0\nvt 0 1\n";
pub const CUBE: &str = "v -1 -1 -1\nv 1 -1 -1\nv 1 1 -1\nv -1 1 -1\nv -1 -1 1\nv 1 -1 1\nv 1 1 1\nv -1 1 1\n\
    f 4 3 2 1\nf 5 6 7 8\nf 1 2 6 5\nf 2 3 7 6\nf 3 4 8 7\nf 4 1 5 8\n";

pub struct Folder(pub tempfile::TempDir);

impl Folder {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn put(&self, name: &str, bytes: impl AsRef<[u8]>) -> PathBuf {
        let path = self.0.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(&path, bytes).unwrap();
        path
    }

    pub fn png(
        &self,
        name: &str,
        width: u32,
        height: u32,
        pixel: impl Fn(u32, u32) -> [u8; 4],
    ) -> PathBuf {
        let path = self.put(name, []);
        image::RgbaImage::from_fn(width, height, |x, y| pixel(x, y).into())
            .save(&path)
            .unwrap();
        path
    }

    /// Writes the OBJ file `name`, a triangle whose material names `texture`.
    pub fn textured(&self, name: &str, texture: &str) -> PathBuf {
        let model = self.put(
            name,
            format!("mtllib m.mtl\nusemtl a\n{TRIANGLE}f 1/1 2/2 3/3"),
        );
        std::fs::write(
            model.with_file_name("m.mtl"),
            format!("newmtl a\nmap_Kd {texture}"),
        )
        .unwrap();
        model
    }

    pub fn bake(&self, name: &str, bytes: impl AsRef<[u8]>) -> Baked {
        Baker::new().bake(self.put(name, bytes)).unwrap()
    }
}

pub fn decode(name: &str, bytes: impl AsRef<[u8]>) -> Decoded {
    Decoded::new(&Folder::new().bake(name, bytes))
}

/// The message of the error that the file gives, from its name on.
pub fn refusal(name: &str, bytes: impl AsRef<[u8]>) -> String {
    let folder = Folder::new();
    let message = Baker::new()
        .bake(folder.put(name, bytes))
        .unwrap_err()
        .to_string();
    message[folder.0.path().as_os_str().len() + 1..].to_owned()
}

/// An OBJ torus of radii 2 and 1, with a texture seam each way round.
pub fn torus(around: u32, across: u32) -> String {
    let mut text = String::new();
    for (i, j) in (0..=around).flat_map(|i| (0..=across).map(move |j| (i, j))) {
        let turn = |step: u32, of: u32| ((step % of) as f32 / of as f32 * TAU).sin_cos();
        let ((sin_i, cos_i), (sin_j, cos_j)) = (turn(i, around), turn(j, across));
        let (u, v) = (i as f32 / around as f32, j as f32 / across as f32);
        writeln!(
            text,
            "v {} {} {sin_j}\nvt {u} {v}",
            (2.0 + cos_j) * cos_i,
            (2.0 + cos_j) * sin_i
        )
        .unwrap();
    }
    for (i, j) in (0..around).flat_map(|i| (0..across).map(move |j| (i, j))) {
        let [a, b, c, d] =
            [(0, 0), (1, 0), (1, 1), (0, 1)].map(|(di, dj)| (i + di) * (across + 1) + j + dj + 1);
        writeln!(text, "f {a}/{a} {b}/{b} {c}/{c} {d}/{d}").unwrap();
    }
    text
}

/// A glTF document that starts as one node with one triangle, whose positions are accessor 0.
pub struct Gltf {
    pub json: Value,
    pub buffer: Vec<u8>,
}

impl Gltf {
    pub fn triangle() -> Self {
        let json = json!({
            "asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}],
            "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}], "accessors": [], "bufferViews": [],
        });
        let mut gltf = Self {
            json,
            buffer: Vec::new(),
        };
        gltf.floats(&[[0.0, 0.0, 0.0], [1.0, 0.0, 0.0], [0.0, 1.0, 0.0]]);
        gltf
    }

    pub fn primitive(&mut self) -> &mut Value {
        &mut self.json["meshes"][0]["primitives"][0]
    }

    fn append(&mut self, list: &str, item: Value) -> usize {
        let list = self.json[list].as_array_mut().unwrap();
        list.push(item);
        list.len() - 1
    }

    pub fn view(&mut self, bytes: &[u8]) -> usize {
        let view = json!({"buffer": 0, "byteOffset": self.buffer.len(), "byteLength": bytes.len()});
        self.buffer.extend(bytes);
        self.buffer.resize(self.buffer.len().next_multiple_of(4), 0);
        self.append("bufferViews", view)
    }

    pub fn accessor(&mut self, accessor: Value) -> usize {
        self.append("accessors", accessor)
    }

    pub fn floats<const N: usize>(&mut self, elements: &[[f32; N]]) -> usize {
        let view = self.view(&Vec::from_iter(
            elements
                .as_flattened()
                .iter()
                .flat_map(|value| value.to_le_bytes()),
        ));
        let kind = *["SCALAR", "VEC2", "VEC3", "VEC4"]
            .get(N - 1)
            .unwrap_or(&"MAT4");
        self.accessor(json!({"bufferView": view, "componentType": 5126, "count": elements.len(), "type": kind}))
    }

    pub fn attribute<const N: usize>(&mut self, name: &str, elements: &[[f32; N]]) {
        self.primitive()["attributes"][name] = self.floats(elements).into();
    }

    pub fn glb(&self) -> Vec<u8> {
        let mut json = self.json.clone();
        json["buffers"] = json!([{"byteLength": self.buffer.len()}]);
        let mut text = json.to_string().into_bytes();
        text.resize(text.len().next_multiple_of(4), b' ');
        let word = |value: usize| (value as u32).to_le_bytes();
        let (total, binary) = (
            word(28 + text.len() + self.buffer.len()),
            word(self.buffer.len()),
        );
        [
            &b"glTF"[..],
            &word(2),
            &total,
            &word(text.len()),
            b"JSON",
            &text,
            &binary,
            b"BIN\0",
            &self.buffer,
        ]
        .concat()
    }

    pub fn decode(&self) -> Decoded {
        decode("m.glb", self.glb())
    }

    pub fn refusal(&self) -> String {
        refusal("m.glb", self.glb())
    }
}
