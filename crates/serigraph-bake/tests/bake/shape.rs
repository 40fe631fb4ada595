//! Small details, scales at rest, open surfaces and the error of simplifying.

use std::fmt::Write;
use std::time::Duration;

use glam::Vec3;
use serde_json::json;
use serigraph::asset::Model;
use serigraph::prelude::{Angle, Camera, Pass, Rgba, Transform, Unlit, fx};
use serigraph_bake::{Baked, Baker};

use crate::animation::animate;
use crate::drawing::{FLAT, draw};
use crate::files::{Folder, Gltf};
use crate::scene::{Triangles, colors, cuboid, pane, ring, seen, seen_from, share};

fn obj(triangles: &[[Vec3; 3]]) -> String {
    let mut text = String::new();
    for corners in triangles {
        (corners.iter()).for_each(|at| writeln!(text, "v {} {} {}", at.x, at.y, at.z).unwrap());
        text += "f -3 -2 -1\n";
    }
    text
}

fn bake(triangles: &[[Vec3; 3]]) -> Baked {
    Folder::new().bake("m.obj", obj(triangles))
}

/// Two pictures of one shape may differ at a few pixels of its edges.
#[track_caller]
fn assert_alike(found: &[[u8; 3]], expected: &[[u8; 3]]) {
    let covered = expected.iter().filter(|&&pixel| pixel != [0; 3]).count();
    let wrong = (found.iter().zip(expected)).filter(|(a, b)| a[0].abs_diff(b[0]) > 16);
    let wrong = wrong.count();
    assert!(
        covered > 100 && wrong * 25 < covered,
        "{wrong} of {covered} pixels differ"
    );
}

#[test]
fn details_keep_their_shape_beside_a_vast_ground() {
    let at = Vec3::new(300.0, 1.0, -200.0);
    let details = [
        cuboid(at + Vec3::X * 0.05, Vec3::new(0.01, 0.9, 0.01)),
        cuboid(at - Vec3::Y * 0.06, Vec3::new(3.0, 0.005, 0.02)),
        ring(at, 0.04, 12),
    ]
    .concat();
    let ground = pane(Vec3::ZERO, Vec3::X * 1000.0, Vec3::Z * -1000.0);
    let (alone, level) = (bake(&details), bake(&[&details[..], &ground].concat()));
    assert_eq!(level.triangles(), details.len() + 2);
    let [eye, target] = [at + Vec3::new(0.02, -0.03, 0.3), at + Vec3::Y * 0.06]
        .map(|point| serigraph::Vec3::from_f32(point.x, point.y, point.z));
    let camera = Camera::perspective(Angle::from_degrees(60.0), fx(0.1), fx(1.0)).look_at(
        eye,
        target,
        serigraph::Vec3::Y,
    );
    assert_alike(
        &seen_from(&camera, &level, 96),
        &seen_from(&camera, &alone, 96),
    );
    assert_eq!(
        bake(&ring(Vec3::ZERO, 1.0, 48)).words()[1],
        1,
        "the version"
    );
}

/// A ring beside a plate. A clip takes the ring from its scale at rest to full size.
fn growing_ring(scale: [f32; 3]) -> Gltf {
    let mut gltf = Gltf::with_materials(json!([{}]));
    gltf.node(&pane(Vec3::X * -0.8, Vec3::X * 0.1, Vec3::Y * 0.9), 0);
    let node = gltf.node(&ring(Vec3::ZERO, 0.6, 16), 0);
    gltf.json["nodes"][node]["scale"] = json!(scale);
    gltf.json["nodes"][node]["translation"] = json!([0.3, 0.1, 0]);
    gltf.json["nodes"][node]["rotation"] = json!([0.28, 0, 0, 0.96]);
    animate(
        &mut gltf,
        node,
        "scale",
        "LINEAR",
        &[0.0, 1.0],
        &[scale, [1.0; 3]],
    );
    gltf
}

fn posed(baked: &Baked, clip: usize, seconds: u64) -> Vec<[u8; 3]> {
    let model = Model::open(baked.words()).unwrap();
    let pose = model.clip(clip).unwrap().at(Duration::from_secs(seconds));
    colors(&draw(64, &FLAT, |frame| {
        frame
            .submit_posed(&model, &pose, Transform::IDENTITY)
            .unwrap();
    }))
}

#[test]
fn a_part_has_its_shape_at_rest_and_in_a_clip_whatever_its_scale() {
    let folder = Folder::new();
    let still = |scale| {
        let path = folder.put("m.glb", growing_ring(scale).glb());
        Baker::new().without_clips().bake(path).unwrap()
    };
    let full = seen(&still([1.0; 3]), 64);
    for scale in [
        [0.0; 3],
        [1e-5; 3],
        [0.1; 3],
        [1.0, 1.0, 0.0],
        [1.0, 0.001, 1.0],
    ] {
        let (baked, resting) = (
            growing_ring(scale).bake_in(&folder),
            seen(&still(scale), 64),
        );
        assert_alike(&seen(&baked, 64), &resting);
        assert_alike(&posed(&baked, 0, 1), &full);
        assert_eq!(baked.triangles(), 2 + 256);
    }
}

#[test]
fn a_part_at_scale_zero_stays_hidden() {
    let folder = Folder::new();
    let mut gltf = growing_ring([0.0; 3]);
    let mut idle = gltf.json["animations"][0].clone();
    idle["channels"][0]["target"] = json!({"node": 0, "path": "translation"});
    gltf.json["animations"].as_array_mut().unwrap().push(idle);
    let baked = gltf.bake_in(&folder);
    let plate = seen(&baked, 64);
    assert_eq!(share(&plate, [255; 3]) + share(&plate, [0; 3]), 1.0);
    assert_eq!(posed(&baked, 1, 0), plate);

    let mesh = Model::open(baked.words()).unwrap().mesh();
    let white = Pass::new(&const { Unlit::new(Rgba::WHITE) });
    let own = draw(64, &FLAT, |frame| {
        frame.submit(&mesh, &white, Transform::IDENTITY).unwrap()
    });
    assert_eq!(colors(&own), plate);

    // So does one that a clip moves under a fixed node of scale 0.
    let mut gltf = growing_ring([1.0; 3]);
    let hider = json!({"scale": [0, 0, 0], "children": [1]});
    gltf.json["nodes"].as_array_mut().unwrap().push(hider);
    gltf.json["scenes"][0]["nodes"] = json!([0, 2]);
    assert_eq!(seen(&gltf.bake_in(&folder), 64), plate);
}

#[test]
fn open_surfaces_show_their_backs_and_closed_ones_do_not() {
    let reversed = |own: Triangles| Vec::from_iter(own.into_iter().map(|[a, b, c]| [a, c, b]));
    // The near plane cuts off the front of this box, so only its inside faces the eye.
    let closed = cuboid(Vec3::new(-0.5, 0.0, 3.0), Vec3::new(0.5, 1.0, 1.5));
    let open = reversed(pane(Vec3::X * 0.5, Vec3::X * 0.5, Vec3::Y));
    let mut flawed = closed.clone();
    flawed[0].reverse();
    let (dark, white) = ([0; 3], [255; 3]);
    for (triangles, expected) in [
        (closed.clone(), [dark, dark]),
        (open.clone(), [dark, white]),
        ([&open[..], &closed].concat(), [dark, white]),
        (closed[1..].to_vec(), [white, dark]),
        (flawed, [white, dark]),
    ] {
        assert_eq!(seen(&bake(&triangles), 2)[..2], expected);
    }

    // A closed surface may have several materials.
    let (first, second) = closed.split_at(5);
    let text = format!("usemtl a\n{}usemtl b\n{}", obj(first), obj(second));
    assert_eq!(seen(&Folder::new().bake("m.obj", text), 2), [dark; 4]);
}

#[test]
fn simplifying_says_how_far_the_surface_moved() {
    let folder = Folder::new();
    let path = folder.put("m.obj", obj(&ring(Vec3::ZERO, 1.0, 64)));
    for budget in [800, 100] {
        let baked = Baker::new().max_triangles(budget).bake(&path).unwrap();
        let (_, rest) = baked.notices()[0].split_once("up to ").unwrap();
        let said: f32 = rest.split_once('%').unwrap().0.parse().unwrap();
        let off_torus = |at: Vec3| ((at.truncate().length() - 0.7).hypot(at.z) - 0.3).abs();
        let exact = (crate::decode::Decoded::new(&baked).positions().iter())
            .map(|corners| corners.map(Vec3::from))
            .flat_map(|[a, b, c]| {
                [
                    a.midpoint(b),
                    b.midpoint(c),
                    c.midpoint(a),
                    (a + b + c) / 3.0,
                ]
            })
            .fold(0.0, |most, at| off_torus(at).max(most));
        let percent = 100.0 * exact / 2.0;
        assert!(
            (0.8 * percent..1.5 * percent).contains(&said),
            "{said} for {percent}"
        );
    }
}
