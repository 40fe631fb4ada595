//! Meshes compressed by the reference encoders.
//!
//! Each fixture is a square from (0, 0) to (2, 2). At (x, y) its texture coordinate is half that,
//! and its colour is (x / 2, y / 2, 1). `square-ext.glb` came from `gltfpack -cc -kv -vpf -vtf` 1.3,
//! `square-khr.glb` from `gltfpack -cz -kv -vtf`, and `square.drc` from Draco 1.5.7.

use glam::Vec3;
use serde_json::json;
use serigraph_bake::{Baker, ErrorKind};

use crate::decode::{Decoded, area};
use crate::files::{Folder, Gltf, decode, refusal};

const EXT: &[u8] = include_bytes!("../fixtures/square-ext.glb");
const KHR: &[u8] = include_bytes!("../fixtures/square-khr.glb");
const DRACO: &[u8] = include_bytes!("../fixtures/square.drc");

fn assert_is_the_square(baked: &Decoded) {
    let areas = Vec::from_iter(baked.triangles().iter().map(area));
    assert_eq!(areas.len(), 2);
    assert!(
        areas
            .iter()
            .all(|area| area.abs_diff_eq(Vec3::Z * 2.0, 0.01)),
        "{areas:?}"
    );
    for corner in baked.vertices() {
        let half = corner.position.truncate() / 2.0;
        let color = Vec3::from_slice(&corner.color.map(f32::from)) / 255.0;
        assert!(corner.uv.abs_diff_eq(half, 0.01), "{corner:?}");
        assert!(corner.normal.abs_diff_eq(Vec3::Z, 0.01), "{corner:?}");
        // One step of linear light above black is 5% in sRGB.
        assert!(color.abs_diff_eq(half.extend(1.0), 0.06), "{corner:?}");
    }
}

fn draco(stream: &[u8]) -> Gltf {
    let mut gltf = Gltf::triangle();
    gltf.json["extensionsRequired"] = json!(["KHR_draco_mesh_compression"]);
    gltf.json["accessors"] = json!([
        {"componentType": 5126, "count": 4, "type": "VEC3"},
        {"componentType": 5126, "count": 4, "type": "VEC2"},
        {"componentType": 5121, "count": 4, "type": "VEC3", "normalized": true},
        {"componentType": 5123, "count": 6, "type": "SCALAR"},
    ]);
    let attributes = json!({"POSITION": 0, "TEXCOORD_0": 1, "COLOR_0": 2});
    let stream = json!({"bufferView": gltf.view(stream), "attributes": attributes});
    *gltf.primitive() = json!({
        "attributes": attributes, "indices": 3, "extensions": {"KHR_draco_mesh_compression": stream},
    });
    gltf
}

#[test]
fn meshopt_is_decoded() {
    assert_is_the_square(&decode("m.glb", EXT));
    assert_is_the_square(&decode("m.glb", KHR));
}

#[test]
fn draco_is_decoded() {
    assert_is_the_square(&draco(DRACO).decode());
}

#[test]
fn a_stream_that_is_cut_short_is_refused() {
    let refused = draco(&DRACO[..DRACO.len() / 2]).refusal();
    assert!(
        refused.starts_with("m.glb: the Draco data of mesh 0 is damaged"),
        "{refused}"
    );

    let mut gltf = Gltf::triangle();
    gltf.json["bufferViews"][0]["extensions"] = json!({"EXT_meshopt_compression":
        {"buffer": 0, "byteLength": 36, "byteStride": 12, "count": 3, "mode": "ATTRIBUTES"}});
    let refused = refusal("m.glb", gltf.glb());
    assert!(
        refused.starts_with("m.glb: the meshopt data of buffer view 0 is damaged"),
        "{refused}"
    );
}

#[test]
fn a_huge_count_is_refused_before_decoding() {
    let mut claims = [draco(DRACO), Gltf::triangle(), Gltf::triangle()];
    claims[0].json["accessors"][3]["count"] = 3_000_000_000u64.into();
    claims[1].json["bufferViews"][0]["extensions"] = json!({"EXT_meshopt_compression":
        {"buffer": 0, "byteLength": 36, "byteStride": 12, "count": u32::MAX, "mode": "ATTRIBUTES"}});
    claims[2].json["accessors"][0] =
        json!({"componentType": 5126, "count": 300_000, "type": "VEC3"});
    for gltf in claims {
        let error = Baker::new()
            .bake(Folder::new().put("m.glb", gltf.glb()))
            .unwrap_err();
        assert_eq!(error.kind(), ErrorKind::TooLarge, "{error}");
    }
}
