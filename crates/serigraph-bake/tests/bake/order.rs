//! Blended parts in the default order, against the renderer's exact sorting of fragments.

use std::time::Duration;

use glam::{Quat, Vec3};
use serde_json::{Value, json};
use serigraph::asset::Model;
use serigraph::prelude::{
    Angle, Camera, Depth16, DrawSlot, Frame, Order, Rgba, Scratch, Size, Transform, fx,
};
use serigraph_bake::{Baked, Baker};

use crate::animation::animate;
use crate::drawing::Screen;
use crate::files::{Folder, Gltf};
use crate::scene::{Triangles, cuboid, pane, ring};

const SIDE: usize = 64;

fn glass(double_sided: bool) -> Value {
    let color = json!({"baseColorFactor": [1, 1, 1, 0.6]});
    json!({"alphaMode": "BLEND", "doubleSided": double_sided, "pbrMetallicRoughness": color})
}

/// Nodes whose colours change with position, so that any wrong order shows.
fn scene(materials: Value, nodes: &[(Triangles, usize)]) -> Gltf {
    let mut gltf = Gltf::with_materials(materials);
    for (triangles, material) in nodes {
        let node = gltf.node(triangles, *material);
        let color =
            |at: &Vec3| [0, 1, 2].map(|i| 0.5 + 0.5 * (4.0 * at[i] + (node + i) as f32).sin());
        let colors = Vec::from_iter(triangles.as_flattened().iter().map(color));
        gltf.node_attribute(node, "COLOR_0", &colors);
    }
    gltf
}

/// Views from all round: from afar, from close by, without perspective, and mirrored.
fn views() -> impl Iterator<Item = (Camera, Transform)> {
    (0..12).map(|view| {
        let (camera, distance) = match view % 3 {
            0 => (
                Camera::perspective(Angle::from_degrees(30.0), fx(2.0), fx(9.0)),
                4.0,
            ),
            1 => (
                Camera::perspective(Angle::QUARTER_TURN, fx(0.1), fx(9.0)),
                1.2,
            ),
            _ => (Camera::orthographic(fx(2.0), fx(1.0), fx(9.0)), 4.0),
        };
        let eye = serigraph::Vec3::from_f32(0.0, 0.0, distance);
        let turn = Transform::rotation_y(Angle::from_ratio(5 * view + 1, 23))
            .then(Transform::rotation_x(Angle::from_ratio(3 * view + 1, 17)));
        let mirror = serigraph::Vec3::from_ints(if view % 4 == 3 { -1 } else { 1 }, 1, 1);
        (
            camera.look_at(eye, serigraph::Vec3::ZERO, serigraph::Vec3::Y),
            Transform::scale_axes(mirror).then(turn),
        )
    })
}

/// In bands of `rows`, with just the slots that the model asks for, and in its clip if it has one.
fn picture(
    baked: &Baked,
    view: &(Camera, Transform),
    order: Order<Screen>,
    rows: usize,
) -> Vec<Rgba> {
    let model = Model::open(baked.words()).unwrap();
    let mut slots = vec![DrawSlot::EMPTY; model.draw_count()];
    let mut frame = Frame::new(Size::new_equal(SIDE as u32), &view.0, &mut slots).unwrap();
    match model.clip(0) {
        Some(clip) => frame.submit_posed(&model, &clip.at(Duration::from_secs(1)), view.1),
        None => frame.submit_model(&model, view.1),
    }
    .unwrap();
    let frame = frame.prepare();
    let (mut color, mut depth) = (
        vec![Rgba::BLACK; SIDE * SIDE],
        vec![Depth16::FAR; SIDE * rows],
    );
    let (mut pool, mut cache) = (vec![0; 1 << 17], vec![0; 3000]);
    let scratch = Scratch::new().depth(&mut depth).cache(&mut cache);
    let mut painter = frame.painter(scratch.sort(order, &mut pool));
    for (band, pixels) in color.chunks_mut(SIDE * rows).enumerate() {
        painter.draw((band * rows) as u32, pixels).unwrap();
    }
    color
}

/// Asserts that at most 0.1% of the model's pixels are wrong, and that file order is far
/// worse. Returns the sorted model.
#[track_caller]
fn assert_sorted(gltf: &Gltf) -> Baked {
    let folder = Folder::new();
    let path = folder.put("m.glb", gltf.glb());
    let [sorted, unsorted] =
        [Baker::new(), Baker::new().keep_order()].map(|baker| baker.bake(&path).unwrap());
    let (mut covered, mut wrong) = (0, [0; 2]);
    for view in views() {
        let exact = picture(&unsorted, &view, Order::BY_PIXEL, SIDE);
        let pictures =
            [&sorted, &unsorted].map(|baked| picture(baked, &view, Order::BY_OBJECT, SIDE));
        assert!(
            pictures[0] == picture(&sorted, &view, Order::BY_OBJECT, 7),
            "bands differ"
        );
        covered += exact.iter().filter(|&&pixel| pixel != Rgba::BLACK).count();
        for (wrong, picture) in wrong.iter_mut().zip(pictures) {
            let channels = |pixel: &Rgba| [pixel.r(), pixel.g(), pixel.b()];
            let pairs = exact.iter().map(channels).zip(picture.iter().map(channels));
            *wrong += pairs
                .filter(|(a, b)| (0..3).any(|i| a[i].abs_diff(b[i]) > 8))
                .count();
        }
    }
    let [sorted_share, file_share] = wrong.map(|wrong| wrong as f32 / covered as f32);
    assert!(
        sorted_share <= 0.001,
        "{sorted_share} of the pixels are wrong"
    );
    assert!(file_share > 0.02, "file order errs by only {file_share}");
    assert_eq!(sorted.triangles(), unsorted.triangles());
    sorted
}

fn draw_count(baked: &Baked) -> usize {
    Model::open(baked.words()).unwrap().draw_count()
}

#[test]
fn many_nodes_with_one_material_take_one_draw() {
    let place =
        |i: u8| Vec3::from([i % 3, i / 3 % 3, i / 9].map(|step| 0.45 * (f32::from(step) - 1.0)));
    let boxes = Vec::from_iter((0..27).map(|i| (cuboid(place(i * 5 % 27), Vec3::splat(0.17)), 0)));
    for double_sided in [false, true] {
        let baked = assert_sorted(&scene(json!([glass(double_sided)]), &boxes));
        assert_eq!(draw_count(&baked), 1);
    }
}

#[test]
fn panes_of_two_materials_alternate() {
    let panes = [(0.3, 0), (-0.3, 0), (0.0, 1), (0.301, 1)]
        .map(|(z, material)| (pane(Vec3::Z * z, Vec3::X * 0.6, Vec3::Y * 0.6), material));
    assert_sorted(&scene(json!([glass(true), glass(true)]), &panes));
}

#[test]
fn a_solid_shows_between_the_walls_of_one_around_it() {
    let shells = [(0.55, 0), (0.3, 1)]
        .map(|(half, material)| (cuboid(Vec3::ZERO, Vec3::splat(half)), material));
    let baked = assert_sorted(&scene(json!([glass(true), glass(true)]), &shells));
    assert_eq!(draw_count(&baked), 3);
}

#[test]
fn the_far_side_of_a_concave_mesh_comes_first() {
    for (around, double_sided) in [(12, true), (32, true), (32, false)] {
        let nodes = [(ring(Vec3::ZERO, 0.95, around), 0)];
        assert_sorted(&scene(json!([glass(double_sided)]), &nodes));
    }
}

#[test]
fn surfaces_that_cross_are_cut() {
    let blade = |turn: f32| {
        let right = Quat::from_rotation_y(turn) * Vec3::X;
        (pane(Vec3::ZERO, 0.7 * right, 0.6 * Vec3::Y), 0)
    };
    assert_sorted(&scene(json!([glass(true)]), &[0.2, 1.2, 2.3].map(blade)));
    let pierced = [(ring(Vec3::ZERO, 0.9, 16), 0), (blade(1.0).0, 1)];
    assert_sorted(&scene(json!([glass(true), glass(true)]), &pierced));
}

#[test]
fn an_unlit_solid_shows_its_far_side_first() {
    let mut material = glass(true);
    material["extensions"] = json!({"KHR_materials_unlit": {}});
    let nodes = [(cuboid(Vec3::ZERO, Vec3::splat(0.5)), 0)];
    assert_sorted(&scene(json!([material]), &nodes));
}

#[test]
fn a_part_is_sorted_in_a_pose_that_enlarges_it() {
    let mut gltf = scene(json!([glass(true)]), &[(ring(Vec3::ZERO, 0.95, 12), 0)]);
    gltf.json["nodes"][0]["scale"] = json!([0, 0, 0]);
    animate(
        &mut gltf,
        0,
        "scale",
        "LINEAR",
        &[0.0, 1.0],
        &[[0.0; 3], [1.0; 3]],
    );
    assert_sorted(&gltf);
}

#[test]
fn a_decal_stays_on_top_from_both_sides() {
    let tinted = |color: [f32; 4]| {
        let mut material = glass(true);
        material["pbrMetallicRoughness"]["baseColorFactor"] = json!(color);
        material
    };
    let mut gltf = Gltf::with_materials(json!([
        tinted([1.0, 0.0, 0.0, 0.9]),
        tinted([0.0, 0.0, 1.0, 0.9])
    ]));
    gltf.node(&pane(Vec3::ZERO, Vec3::X, Vec3::Y), 0);
    gltf.node(&pane(Vec3::ZERO, Vec3::X / 2.0, Vec3::Y / 2.0), 1);
    let baked = gltf.bake_in(&Folder::new());
    for view in views() {
        let mut decal = picture(&baked, &view, Order::BY_OBJECT, SIDE);
        decal.retain(|pixel| pixel.b() > 0);
        assert!(!decal.is_empty() && decal.iter().all(|pixel| pixel.b() > pixel.r()));
    }
}

#[test]
fn a_convex_or_flat_part_needs_no_copy() {
    for shape in [
        cuboid(Vec3::ZERO, Vec3::ONE),
        pane(Vec3::ZERO, Vec3::X, Vec3::Y),
    ] {
        let folder = Folder::new();
        let path = folder.put("m.glb", scene(json!([glass(true)]), &[(shape, 0)]).glb());
        let [sorted, unsorted] =
            [Baker::new(), Baker::new().keep_order()].map(|baker| baker.bake(&path).unwrap());
        assert_eq!(sorted.words(), unsorted.words());
    }
}
