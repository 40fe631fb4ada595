//! Which materials are opaque, cut out or blended.

use glam::Vec3;
use image::{Rgb, RgbImage};
use serde_json::{Value, json};
use serigraph_bake::{Baked, Baker};

use crate::decode::Decoded;
use crate::files::{Folder, Gltf};
use crate::scene::{assert_near, pane, seen, share};

const RED: [u8; 3] = [255, 0, 0];
const GREEN: [u8; 3] = [0, 255, 0];
const OPAQUE: u32 = 0;
const BLEND: u32 = 2;

/// A card in `material` before a red wall.
fn card(material: Value) -> Gltf {
    let wall = json!({"pbrMetallicRoughness": {"baseColorFactor": [1, 0, 0, 1]}});
    let mut gltf = Gltf::with_materials(json!([material, wall]));
    gltf.card(1.0, 0);
    gltf.node(&pane(Vec3::ZERO, Vec3::X, Vec3::Y), 1);
    gltf
}

fn textured_card(mode: &str) -> Gltf {
    let mut gltf = card(
        json!({"alphaMode": mode, "pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}),
    );
    gltf.textures(1, json!({}));
    gltf
}

/// The same as an OBJ file, or the card alone.
fn obj_card(folder: &Folder, statements: &str, has_wall: bool) -> Baked {
    folder.put(
        "m.mtl",
        format!("newmtl wall\nKd 1 0 0\nnewmtl card\n{statements}"),
    );
    let square =
        |z| format!("v -1 -1 {z}\nv 1 -1 {z}\nv 1 1 {z}\nv -1 1 {z}\nf -4/1 -3/2 -2/3 -1/4\n");
    let mut obj = format!(
        "mtllib m.mtl\nvt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\nusemtl card\n{}",
        square(1)
    );
    if has_wall {
        obj += &format!("usemtl wall\n{}", square(0));
    }
    folder.bake("m.obj", obj)
}

fn mode(baked: &Baked) -> u32 {
    Decoded::new(baked).materials()[0].3
}

#[test]
fn blend_is_opaque_unless_some_alpha_that_shows_is_below_one() {
    let folder = Folder::new();
    let mut plain = card(json!({"alphaMode": "BLEND"}));
    assert_eq!(mode(&plain.bake_in(&folder)), OPAQUE);
    plain.node_attribute(0, "COLOR_0", &[[1.0, 1.0, 1.0, 0.9]; 6]);
    assert_eq!(mode(&plain.bake_in(&folder)), BLEND);

    folder.png("0.png", 8, 8, |x, _| {
        [0, 255, 0, if x < 4 { 255 } else { 99 }]
    });
    let mut atlas = textured_card("BLEND");
    assert_eq!(mode(&atlas.bake_in(&folder)), BLEND);
    let left = [[0.0, 1.0], [0.5, 1.0], [0.5, 0.0]];
    atlas.node_attribute(0, "TEXCOORD_0", &[left, left].concat());
    let baked = atlas.bake_in(&folder);
    assert_eq!(
        (mode(&baked), Decoded::new(&baked).textures()[0][0]),
        (OPAQUE, 0)
    );
}

#[test]
fn transmission_is_glass() {
    let folder = Folder::new();
    let glass = |own: Value| card(json!({"extensions": {"KHR_materials_transmission": own}}));
    let through = |gltf: &Gltf| seen(&gltf.bake_in(&folder), 2);
    assert_near(
        through(&glass(json!({"transmissionFactor": 1})))[0],
        [255, 64, 64],
    );
    assert_eq!(through(&glass(json!({})))[0], [255; 3]);

    folder.png("0.png", 2, 1, |x, _| [255 * x as u8, 99, 99, 255]);
    let mut framed = glass(json!({"transmissionFactor": 1, "transmissionTexture": {"index": 0}}));
    framed.textures(1, json!({}));
    assert_eq!(through(&framed)[0], [255; 3]);
    assert_near(through(&framed)[1], [255, 64, 64]);
}

#[test]
fn an_obj_takes_alpha_from_the_right_channel() {
    let folder = Folder::new();
    folder.png("holed.png", 2, 1, |x, _| [0, 255, 0, 255 * x as u8]);
    folder.png("unused.png", 2, 1, |_, _| [0, 255, 0, 0]);
    folder.png("solid.png", 2, 1, |x, _| [0, 255 * x as u8, 0, 255]);
    for (name, pixels) in [("grey.png", [[0; 3], [255; 3]]), ("two.png", [RED, GREEN])] {
        let image = RgbImage::from_fn(2, 1, |x, _| Rgb(pixels[x as usize]));
        image.save(folder.0.path().join(name)).unwrap();
    }
    for (statements, expected) in [
        ("map_Kd holed.png", [RED, GREEN]),
        ("map_Kd unused.png", [GREEN, GREEN]),
        ("Kd 0 1 0\nmap_d holed.png", [RED, GREEN]),
        ("Kd 0 1 0\nmap_d solid.png", [GREEN, GREEN]),
        ("Kd 0 1 0\nmap_d grey.png", [RED, GREEN]),
        ("map_Kd grey.png\nmap_d grey.png", [[0; 3], [255; 3]]),
        ("Kd 0 1 0\nmap_d -imfchan r two.png", [GREEN, RED]),
        ("Kd 0 1 0\nmap_d -imfchan g solid.png", [RED, GREEN]),
        ("Kd 0 1 0\nmap_d -mm 1 -1 grey.png", [GREEN, RED]),
        ("map_Kd -mm 1 -1 grey.png", [[255; 3], [0; 3]]),
    ] {
        let baked = obj_card(&folder, statements, true);
        assert_eq!(seen(&baked, 2)[..2], expected, "{statements}");
    }
}

#[test]
fn a_cut_out_keeps_its_coverage_as_it_shrinks() {
    type Pattern = fn(u32, u32) -> bool;
    let patterns: [Pattern; 4] = [
        |x, _| x % 32 < 2,
        |x, y| x % 4 == 0 && y % 2 == 0,
        |x, y| x % 8 > 1 || y % 8 > 3,
        |x, y| x < 100 || (x + y) % 40 < 3,
    ];
    for (number, pattern) in patterns.into_iter().enumerate() {
        let folder = Folder::new();
        folder.png("0.png", 256, 256, |x, y| {
            [0, 255, 0, 255 * u8::from(pattern(x, y))]
        });
        let exact = (0..1 << 16).filter(|i| pattern(i % 256, i / 256)).count() as f32 / 65536.0;
        let mut gltf = textured_card("MASK");
        let small = Baker::new().max_texture(32);
        for (cutoff, sampler, baker) in [
            (0.5, json!({}), small.clone()),
            (0.9, json!({"magFilter": 9728}), small),
            (0.1, json!({}), Baker::new().mipmaps()),
        ] {
            gltf.json["materials"][0]["alphaCutoff"] = cutoff.into();
            gltf.textures(1, sampler);
            let baked = baker.bake(folder.put("m.glb", gltf.glb())).unwrap();
            let drawn = share(&seen(&baked, 32), GREEN);
            assert!(
                (drawn / exact - 1.0).abs() < 0.1,
                "{number} at {cutoff}: {drawn} for {exact}"
            );
        }
    }
}

#[test]
fn a_cutoff_above_one_draws_nothing() {
    for (cutoff, expected) in [(1.0, [255; 3]), (1.01, RED)] {
        let gltf = card(json!({"alphaMode": "MASK", "alphaCutoff": cutoff}));
        assert_eq!(seen(&gltf.bake_in(&Folder::new()), 1), [expected]);
    }
}

#[test]
fn a_model_is_never_wholly_invisible() {
    let folder = Folder::new();
    folder.png("0.png", 2, 1, |_, _| [0, 255, 0, 0]);
    folder.png("holed.png", 2, 1, |x, _| [0, 255, 0, 255 * x as u8]);
    for (statements, left) in [
        ("Kd 0 1 0\nTr 1", GREEN),
        ("Kd 0 1 0\nd 0", GREEN),
        ("map_Kd 0.png\nmap_d 0.png", GREEN),
        ("map_Kd holed.png\nd 0", [0; 3]),
    ] {
        let alone = obj_card(&folder, statements, false);
        assert_eq!(seen(&alone, 2)[..2], [left, GREEN], "{statements}");
        assert!(
            alone
                .notices()
                .iter()
                .any(|notice| notice.contains("invisible"))
        );
        assert_eq!(seen(&obj_card(&folder, statements, true), 2), [RED; 4]);
    }
    for mode in ["BLEND", "MASK"] {
        let mut gltf = textured_card(mode);
        gltf.json["scenes"][0]["nodes"] = json!([0]);
        assert_eq!(seen(&gltf.bake_in(&folder), 1), [GREEN]);
    }
}
