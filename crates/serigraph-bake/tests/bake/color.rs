//! Factors, emission, filters and exact colours.

use glam::Vec3;
use serde_json::{Value, json};
use serigraph_bake::{Baker, Filter};

use crate::decode::Decoded;
use crate::files::{Folder, Gltf, TRIANGLE};
use crate::scene::{assert_near, pane, seen, share};

const NEAREST: u32 = 9728;
const LINEAR: u32 = 9729;
const PRIMARIES: [[u8; 3]; 3] = [[255, 0, 0], [0, 255, 0], [0, 0, 255]];

fn textured() -> Value {
    json!({"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}})
}

fn card(material: Value, textures: usize, sampler: Value) -> Gltf {
    let mut gltf = Gltf::with_materials(json!([material]));
    gltf.card(0.0, 0);
    gltf.textures(textures, sampler);
    gltf
}

fn opaque([r, g, b]: [u8; 3]) -> [u8; 4] {
    [r, g, b, 255]
}

#[test]
fn pixel_art_keeps_its_colours_at_any_size() {
    for (side, block, sampler) in [
        (6, 1, json!({})),
        (24, 1, json!({"magFilter": NEAREST})),
        (90, 1, json!({})),
        (90, 1, json!({"minFilter": NEAREST})),
        (300, 1, json!({"magFilter": NEAREST})),
        (300, 5, json!({})),
    ] {
        let folder = Folder::new();
        let pixel = |x, y| opaque(PRIMARIES[((x / block + y / block) % 3) as usize]);
        folder.png("0.png", side, side, pixel);
        let path = folder.put("m.glb", card(textured(), 1, sampler).glb());
        let picture = seen(&Baker::new().max_texture(64).bake(path).unwrap(), 64);
        assert!(
            picture.iter().all(|pixel| PRIMARIES.contains(pixel)),
            "{side}"
        );
        assert!(
            PRIMARIES.iter().all(|&color| share(&picture, color) > 0.25),
            "{side}"
        );
    }
}

#[test]
fn thin_lines_are_averaged_and_not_dropped() {
    let folder = Folder::new();
    folder.png("0.png", 256, 256, |x, _| {
        opaque([255 * u8::from(x % 8 == 0); 3])
    });
    let path = folder.put("m.glb", card(textured(), 1, json!({})).glb());
    assert_near(
        seen(&Baker::new().max_texture(32).bake(path).unwrap(), 1)[0],
        [32; 3],
    );
}

#[test]
fn a_palette_with_more_colours_than_texels_gives_each_face_its_own() {
    for (width, sampler) in [
        (1000, json!({})),
        (1024, json!({"magFilter": LINEAR})),
        (5, json!({})),
    ] {
        let folder = Folder::new();
        folder.png("0.png", width, 1, |x, _| opaque(PRIMARIES[x as usize % 3]));
        let mut gltf = Gltf::with_materials(json!([textured()]));
        gltf.textures(1, sampler);
        for stripe in [0.0, 1.0, 2.0] {
            let center = Vec3::X * (stripe - 1.0) / 1.5;
            let node = gltf.node(&pane(center, Vec3::X / 3.0, Vec3::Y), 0);
            gltf.node_attribute(
                node,
                "TEXCOORD_0",
                &[[(stripe + 0.5) / width as f32, 0.5]; 6],
            );
        }
        assert_eq!(seen(&gltf.bake_in(&folder), 3)[..3], PRIMARIES, "{width}");
    }
}

#[test]
fn a_sampler_chooses_the_filter_unless_the_baker_does() {
    let folder = Folder::new();
    folder.png("0.png", 2, 1, |x, _| opaque([255 * x as u8; 3]));
    for (sampler, baker, second) in [
        (
            json!({"magFilter": LINEAR, "minFilter": NEAREST}),
            Baker::new(),
            64,
        ),
        (json!({"minFilter": 9987}), Baker::new(), 64),
        (
            json!({"magFilter": NEAREST, "minFilter": LINEAR}),
            Baker::new(),
            0,
        ),
        (
            json!({"magFilter": LINEAR}),
            Baker::new().filter(Filter::Nearest),
            0,
        ),
    ] {
        let path = folder.put("m.glb", card(textured(), 1, sampler).glb());
        assert_near(seen(&baker.bake(path).unwrap(), 4)[1], [second; 3]);
    }
    // Filtering one colour would only cost time.
    folder.png("0.png", 4, 4, |_, _| [9; 4]);
    let baked = card(textured(), 1, json!({"magFilter": LINEAR})).bake_in(&folder);
    assert_eq!(Decoded::new(&baked).records::<11>(b"TEXR")[0][6], 0);
}

#[test]
fn a_factor_multiplies_texels_in_linear_light() {
    let folder = Folder::new();
    folder.png("0.png", 1, 1, |_, _| [64, 128, 255, 255]);
    let mut material = textured();
    material["pbrMetallicRoughness"]["baseColorFactor"] = json!([0.05, 0.25, 0.5, 1]);
    let path = folder.put("m.glb", card(material, 1, json!({})).glb());
    let baked = Baker::new()
        .texture_format(serigraph_bake::TextureFormat::Rgba)
        .bake(path)
        .unwrap();
    // 0.0513 × 0.05, 0.2159 × 0.25 and 1 × 0.5. In sRGB the first would be 16.
    assert_eq!(seen(&baked, 1), [[8, 66, 188]]);
    assert_eq!(Decoded::new(&baked).materials()[0].0, [255; 4]);
}

#[test]
fn many_tints_of_a_large_image_share_it() {
    let folder = Folder::new();
    folder.png("0.png", 16, 16, |x, y| [16 * x as u8, 16 * y as u8, 0, 255]);
    for (tints, copies) in [(4, 4), (5, 1)] {
        let tinted = |i| json!({"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}, "baseColorFactor": [0.1 * f64::from(i), 1, 1, 1]}});
        let mut gltf = Gltf::with_materials((0..tints).map(tinted).collect());
        gltf.textures(1, json!({}));
        (0..tints).for_each(|material| _ = gltf.card(0.0, material as usize));
        let baked = Baker::new()
            .max_texture(16)
            .bake(folder.put("m.glb", gltf.glb()));
        assert_eq!(Decoded::new(&baked.unwrap()).textures().len(), copies);
    }
}

#[test]
fn emission_adds_to_the_lit_colour_and_vertex_colours_leave_it_alone() {
    let folder = Folder::new();
    folder.png("0.png", 1, 1, |_, _| [255, 255, 0, 255]);
    folder.png("1.png", 1, 1, |_, _| [255, 0, 255, 0]);
    // Linear 0.2 is sRGB 124, and 0.4 is 170.
    for (base, base_map, emission_map, expected) in [
        (0.2, false, false, [170, 170, 124]),
        (0.2, true, false, [170, 170, 124]),
        (0.2, false, true, [170, 124, 124]),
        (0.2, true, true, [170, 124, 124]),
        (0.0, false, false, [124, 124, 124]),
        (0.0, true, true, [124, 0, 124]),
    ] {
        let mut material = json!({
            "pbrMetallicRoughness": {"baseColorFactor": [base, base, base, 1]},
            "emissiveFactor": [0.1, 0.1, 0.1],
            "extensions": {"KHR_materials_emissive_strength": {"emissiveStrength": 2}},
        });
        if base_map {
            material["pbrMetallicRoughness"]["baseColorTexture"] = json!({"index": 0});
        }
        if emission_map {
            material["emissiveTexture"] = json!({"index": 1});
        }
        let mut gltf = card(material, 2, json!({}));
        gltf.node_attribute(0, "COLOR_0", &[[1.0, 1.0, 0.0]; 6]);
        assert_near(seen(&gltf.bake_in(&folder), 1)[0], expected);
        // With its normals turned from the light, only the emission shows.
        gltf.node_attribute(0, "NORMAL", &[[0.0, 0.0, -1.0]; 6]);
        let green = if emission_map { 0 } else { 124 };
        assert_near(seen(&gltf.bake_in(&folder), 1)[0], [124, green, 124]);
    }
}

#[test]
fn alpha_comes_from_the_base_colour_and_never_from_emission() {
    let folder = Folder::new();
    folder.png("0.png", 2, 1, |x, _| [0, 0, 0, 255 * x as u8]);
    folder.png("1.png", 2, 1, |x, _| [0, 255, 0, 255 - 255 * x as u8]);
    let material = json!({
        "alphaMode": "MASK", "emissiveFactor": [1, 1, 1], "emissiveTexture": {"index": 1},
        "pbrMetallicRoughness": {"baseColorFactor": [0, 0, 0, 1]},
    });
    let mut gltf = card(material, 2, json!({}));
    assert_eq!(seen(&gltf.bake_in(&folder), 2)[..2], [PRIMARIES[1]; 2]);
    gltf.json["materials"][0]["pbrMetallicRoughness"]["baseColorTexture"] = json!({"index": 0});
    assert_eq!(seen(&gltf.bake_in(&folder), 2)[..2], [[0; 3], PRIMARIES[1]]);
}

#[test]
fn an_obj_glows_by_its_colour_or_its_map() {
    let folder = Folder::new();
    folder.png("glow.png", 1, 1, |_, _| [0, 0, 255, 255]);
    for (statements, expected) in [
        ("Ke 0 1 0", [255, 255, 0]),
        ("Ke 0 0 0\nmap_Ke glow.png", [255, 0, 255]),
        ("Ke 1 1 1\nmap_Ke gone.png", [255, 0, 0]),
    ] {
        folder.put("m.mtl", format!("newmtl a\nKd 1 0 0\n{statements}"));
        let baked = folder.bake(
            "m.obj",
            format!("mtllib m.mtl\nusemtl a\n{TRIANGLE}f 1/1 2/2 3/3"),
        );
        assert_eq!(seen(&baked, 8)[3 * 8 + 4], expected);
    }
}
