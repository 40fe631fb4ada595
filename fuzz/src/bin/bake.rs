//! Any model file is refused in one line, or bakes into a blob that opens and draws.
//!
//! An input is a byte of options and then a file. After a NUL, an OBJ file has its MTL file.

#![no_main]

use std::fs;
use std::sync::LazyLock;

use serigraph::asset::Model;
use serigraph_bake::{Baker, TextureFormat};
use tempfile::TempDir;

static FOLDER: LazyLock<TempDir> = LazyLock::new(|| {
    let folder = TempDir::new().unwrap();
    let texture = include_bytes!("../../../benches/workloads/texture.png");
    fs::write(folder.path().join("t.png"), texture).unwrap();
    folder
});

const OPTIONS: [fn(Baker) -> Baker; 8] = [
    Baker::unit_sphere,
    Baker::outline_normals,
    Baker::tangents,
    Baker::adjacency,
    Baker::keep_order,
    Baker::mipmaps,
    |baker| baker.max_triangles(3),
    |baker| baker.texture_format(TextureFormat::Palette4),
];

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let [options, file @ ..] = bytes else { return };
    let chosen = (0..)
        .zip(OPTIONS)
        .filter(|(bit, _)| options >> bit & 1 != 0);
    let baker = chosen.fold(Baker::new().max_texture(8), |baker, (_, option)| {
        option(baker)
    });

    let mut pieces = file.splitn(2, |&byte| byte == 0);
    let (name, model) = match file {
        [b'{', ..] => ("m.gltf", file),
        [b'g', b'l', b'T', b'F', ..] => ("m.glb", file),
        [b'p', b'l', b'y', ..] => ("m.ply", file),
        [b's', b'o', b'l', b'i', b'd', ..] => ("m.stl", file),
        _ => ("m.obj", pieces.next().unwrap_or_default()),
    };
    let path = FOLDER.path().join(name);
    fs::write(&path, model).unwrap();
    fs::write(
        path.with_extension("mtl"),
        pieces.next().unwrap_or_default(),
    )
    .unwrap();
    match baker.bake(path) {
        Ok(baked) => serigraph_fuzz::draw_model(&Model::open(baked.words()).unwrap()),
        Err(error) => assert_eq!(error.to_string().lines().count(), 1),
    }
});
