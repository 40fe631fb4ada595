//! Clips played in fixed point, against the glTF's own arithmetic.

use std::time::Duration;

use glam::{Affine3A, Quat, Vec3};
use serde_json::json;
use serigraph::asset::Model;
use serigraph_bake::{Baked, Baker};

use crate::decode::Decoded;
use crate::files::{Folder, Gltf};

pub fn animate<const N: usize>(
    gltf: &mut Gltf,
    node: usize,
    path: &str,
    interpolation: &str,
    times: &[f32],
    values: &[[f32; N]],
) {
    let (input, output) = (gltf.floats(times.as_chunks::<1>().0), gltf.floats(values));
    if gltf.json["animations"].is_null() {
        gltf.json["animations"] = json!([{"samplers": [], "channels": []}]);
    }
    let clip = &mut gltf.json["animations"][0];
    let samplers = clip["samplers"].as_array_mut().unwrap();
    samplers.push(json!({"input": input, "output": output, "interpolation": interpolation}));
    let channel = json!({"sampler": samplers.len() - 1, "target": {"node": node, "path": path}});
    clip["channels"].as_array_mut().unwrap().push(channel);
}

/// Where the triangle's corners are at a time.
fn corners(baked: &Baked, milliseconds: u64) -> [Vec3; 3] {
    let model = Model::open(baked.words()).unwrap();
    let pose = model
        .clip(0)
        .unwrap()
        .at(Duration::from_millis(milliseconds));
    let transform = pose.transform(&model.part(0).unwrap());
    Decoded::new(baked).positions()[0].map(|[x, y, z]| {
        transform
            .point(serigraph::Vec3::from_f32(x, y, z))
            .to_array()
            .map(|along| along.to_num())
            .into()
    })
}

#[test]
fn a_chain_of_nodes_plays_as_written_in_any_units() {
    for unit in [1.0, 1e-4, 1e5] {
        let (start, end) = (
            Quat::from_rotation_x(0.3),
            Quat::from_axis_angle(Vec3::ONE.normalize(), 2.9),
        );
        let mut gltf = Gltf::triangle();
        gltf.json["nodes"] = json!([
            {"scale": [unit, unit, unit], "translation": [50.0 * unit, 0, 0], "children": [1]},
            {"rotation": start.to_array(), "children": [2]},
            {"translation": [0, 1, 0], "scale": [1, 2, 1], "children": [3]},
            {"mesh": 0},
        ]);
        animate(
            &mut gltf,
            3,
            "translation",
            "LINEAR",
            &[0.0, 2.0],
            &[[0.0; 3], [0.0, 0.0, 1.0]],
        );
        animate(
            &mut gltf,
            1,
            "rotation",
            "LINEAR",
            &[0.0, 2.0],
            &[start.to_array(), (-end).to_array()],
        );
        animate(
            &mut gltf,
            3,
            "scale",
            "LINEAR",
            &[0.0, 2.0],
            &[[1.0; 3], [0.5; 3]],
        );
        let baked = Baker::standalone()
            .bake(Folder::new().put("m.glb", gltf.glb()))
            .unwrap();

        let exact = |s: f32| {
            let middle = Affine3A::from_scale_rotation_translation(
                Vec3::new(1.0, 2.0, 1.0),
                Quat::IDENTITY,
                Vec3::Y,
            );
            let leaf = Affine3A::from_scale_rotation_translation(
                Vec3::splat(1.0 - s / 2.0),
                Quat::IDENTITY,
                Vec3::Z * s,
            );
            [Vec3::ZERO, Vec3::X, Vec3::Y]
                .map(|corner| start.slerp(end, s) * (middle * leaf).transform_point3(corner))
        };
        let [a, b, c] = exact(0.0);
        let center = a.min(b).min(c).midpoint(a.max(b).max(c));
        let radius = [a, b, c]
            .map(|corner| corner.distance(center))
            .into_iter()
            .fold(0.0, f32::max);
        for time in (0..=2200).step_by(110) {
            for (played, exact) in corners(&baked, time)
                .into_iter()
                .zip(exact((time as f32 / 2000.0).min(1.0)))
            {
                assert!(
                    played.distance((exact - center) / radius) < 0.006,
                    "{unit} at {time}: {played}"
                );
            }
        }
    }
}

#[test]
fn steps_hold_and_splines_curve() {
    let mut gltf = Gltf::triangle();
    animate(
        &mut gltf,
        0,
        "translation",
        "STEP",
        &[0.5, 1.0, 2.0],
        &[[1.0; 3], [2.0; 3], [3.0; 3]],
    );
    let baked = Folder::new().bake("m.glb", gltf.glb());
    assert_eq!(
        [0, 999, 1000, 1999, 2000].map(|time| corners(&baked, time)[0].x),
        [1.0, 1.0, 2.0, 2.0, 3.0]
    );

    // Leaving 0 at speed 1 and back after 2 seconds at speed -1 is t - t²/2.
    let mut gltf = Gltf::triangle();
    animate(
        &mut gltf,
        0,
        "translation",
        "CUBICSPLINE",
        &[0.0, 2.0],
        &[9.0, 0.0, 1.0, -1.0, 0.0, 9.0].map(|x| [x; 3]),
    );
    let baked = Folder::new().bake("m.glb", gltf.glb());
    for time in (0..2000).step_by(70) {
        let t = time as f32 / 1000.0;
        assert!((corners(&baked, time)[0].x - (t - t * t / 2.0)).abs() < 0.002);
    }
}

#[test]
fn a_clip_loops_and_can_be_left_out() {
    let mut gltf = Gltf::triangle();
    animate(
        &mut gltf,
        0,
        "translation",
        "LINEAR",
        &[0.0, 2.0],
        &[[0.0; 3], [4.0; 3]],
    );
    let folder = Folder::new();
    let baked = folder.bake("m.glb", gltf.glb());
    let model = Model::open(baked.words()).unwrap();
    let clip = model.clip(0).unwrap();
    assert_eq!(
        (clip.name(), clip.duration()),
        ("clip 0", Duration::from_secs(2))
    );
    let pose = clip.looped(Duration::from_millis(86_400_000 * 365 + 500));
    assert_eq!(
        pose.transform(&model.part(0).unwrap()).origin(),
        serigraph::Vec3::from_ints(1, 1, 1)
    );

    let still = Baker::new()
        .without_clips()
        .bake(folder.0.path().join("m.glb"))
        .unwrap();
    assert_eq!(Model::open(still.words()).unwrap().clips().count(), 0);
}
