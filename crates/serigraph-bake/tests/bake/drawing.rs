//! What baked materials draw.

use serde_json::json;
use serigraph::asset::Model;
use serigraph::prelude::*;
use serigraph::texture::{Gray8, Mipmapped};
use serigraph_bake::{Baked, Baker, Filter, TextureFormat};

use crate::files::{Folder, Gltf, torus};

pub type Screen = Format<Rgba, Depth16, NoStencil>;

/// Shows -1 to 1 each way, from +z.
pub const FLAT: Camera = Camera::orthographic(fx(2.0), fx(1.0), fx(9.0)).look_at(
    Vec3::from_ints(0, 0, 5),
    Vec3::ZERO,
    Vec3::Y,
);

/// A square picture over black, lit from +z with no ambient light.
pub fn draw<'a>(
    side: usize,
    camera: &Camera,
    submit: impl FnOnce(&mut Frame<'_, 'a, Screen>),
) -> Vec<Rgba> {
    let mut slots = [DrawSlot::EMPTY; 16];
    let mut frame = Frame::new(Size::new_equal(side as u32), camera, &mut slots).unwrap();
    frame.set_lighting(Lighting::new(Vec3::Z, fx(1.0), fx(0.0)));
    submit(&mut frame);
    let (mut color, mut depth) = (
        vec![Rgba::BLACK; side * side],
        vec![Depth16::FAR; side * side],
    );
    frame
        .prepare()
        .painter(Scratch::new().depth(&mut depth))
        .draw(0, &mut color)
        .unwrap();
    color
}

fn draw_baked(baked: &Baked, side: usize, transform: Transform) -> Vec<Rgba> {
    let model = Model::open(baked.words()).unwrap();
    draw(side, &FLAT, |frame| {
        frame.submit_model(&model, transform).unwrap()
    })
}

/// A square that fills [`FLAT`], with texture coordinates from `-reach` to `1 + reach`.
fn square(folder: &Folder, material: &str, reach: i32) -> std::path::PathBuf {
    folder.put("m.mtl", format!("newmtl a\nillum 0\n{material}"));
    let (low, high) = (-reach, 1 + reach);
    let uvs = format!("vt {low} {low}\nvt {high} {low}\nvt {high} {high}\nvt {low} {high}");
    let corners = "v -1 -1 0\nv 1 -1 0\nv 1 1 0\nv -1 1 0";
    folder.put(
        "m.obj",
        format!("mtllib m.mtl\nusemtl a\n{corners}\n{uvs}\nf 1/1 2/2 3/3 4/4"),
    )
}

#[test]
fn every_format_shows_its_image_the_right_way_up() {
    let folder = Folder::new();
    let texels = [Rgba::WHITE, Rgba::BLACK, Rgba::WHITE, Rgba::WHITE];
    folder.png("t.png", 2, 2, |x, y| {
        texels[(2 * y + x) as usize].to_bits().to_le_bytes()
    });
    let model = square(&folder, "map_Kd t.png", 0);
    for format in [
        TextureFormat::Rgb565,
        TextureFormat::Rgba,
        TextureFormat::Gray8,
        TextureFormat::Palette8,
        TextureFormat::Palette4,
    ] {
        let baked = Baker::new().texture_format(format).bake(&model).unwrap();
        assert_eq!(
            draw_baked(&baked, 2, Transform::IDENTITY),
            texels,
            "{format:?}"
        );
    }
    let baked = Baker::new()
        .texture_format(TextureFormat::Alpha8)
        .bake(square(&folder, "map_d -imfchan l t.png", 0));
    assert_eq!(draw_baked(&baked.unwrap(), 2, Transform::IDENTITY), texels);
}

#[test]
fn wrapping_filter_and_tint_reach_the_picture() {
    let folder = Folder::new();
    folder.png("t.png", 2, 1, |x, _| {
        if x == 0 { [0, 0, 0, 255] } else { [255; 4] }
    });
    let reds = |baker: Baker, material, reach, side| {
        let picture = draw_baked(
            &baker.bake(square(&folder, material, reach)).unwrap(),
            side,
            Transform::IDENTITY,
        );
        Vec::from_iter(picture[..side].iter().map(|pixel| pixel.r()))
    };
    assert_eq!(
        reds(Baker::new(), "map_Kd t.png", 1, 6),
        [0, 255, 0, 255, 0, 255]
    );
    assert_eq!(
        reds(Baker::new(), "Kd 0.4\nmap_Kd -clamp on t.png", 1, 6),
        [0, 0, 0, 99, 99, 99],
        "102 as RGB565"
    );
    let smooth = reds(
        Baker::new().filter(Filter::Bilinear),
        "map_Kd -clamp on t.png",
        0,
        4,
    );
    assert!(
        smooth
            .iter()
            .zip([0, 64, 191, 255])
            .all(|(red, exact)| red.abs_diff(exact) <= 1),
        "{smooth:?}"
    );
}

#[test]
fn mipmaps_turn_a_fine_pattern_to_its_mean() {
    let folder = Folder::new();
    folder.png("t.png", 64, 64, |x, y| {
        if (x + y) % 2 == 0 {
            [0, 0, 0, 255]
        } else {
            [255; 4]
        }
    });
    let baked = Baker::new()
        .mipmaps()
        .texture_format(TextureFormat::Gray8)
        .bake(square(&folder, "map_Kd t.png", 0))
        .unwrap();
    assert!(
        draw_baked(&baked, 64, Transform::IDENTITY)
            .iter()
            .all(|pixel| matches!(pixel.r(), 0 | 255))
    );
    assert!(
        draw_baked(&baked, 64, Transform::scale(fx(0.3)))
            .iter()
            .all(|pixel| matches!(pixel.r(), 0 | 128))
    );
    assert!(
        draw_baked(&baked, 21, Transform::IDENTITY)
            .iter()
            .all(|pixel| pixel.r() == 128)
    );
}

#[test]
fn a_floor_takes_the_level_that_its_derivatives_call_for() {
    const SIDE: usize = 128;
    // Each level of a 64x64 texture shows its own number.
    let texels: Vec<u8> = (0..7)
        .flat_map(|level| vec![level; 4096 >> (2 * level)])
        .collect();
    let folder = Folder::new();
    let baked = Baker::new().bake(square(&folder, "", 0)).unwrap();
    let mesh = Model::open(baked.words()).unwrap().mesh();
    let shader = Mipmapped::unlit(
        Texture::<Gray8>::new(64, 64, &texels).unwrap().sampler(),
        fx(320.0),
    );
    let pass = Pass::new(&shader);

    // Twenty units square and one below the eye, which puts 32 texels in a unit of the world.
    let floor = Transform::translation(Vec3::from_ints(0, -1, -8))
        * Transform::rotation_x(-Angle::QUARTER_TURN)
        * Transform::scale(fx(10.0));
    let camera = Camera::perspective(Angle::QUARTER_TURN, fx(0.5), fx(30.0));
    let picture = draw(SIDE, &camera, |frame| {
        frame.submit(&mesh, &pass, floor).unwrap()
    });
    for row in SIDE / 2 + 4..SIDE {
        let depth = |row: f32| 1.0 / (row / (SIDE / 2) as f32 - 1.0);
        let exact = (32.0 * (depth(row as f32) - depth(row as f32 + 1.0)))
            .log2()
            .clamp(0.0, 6.0);
        let level = f32::from(picture[row * SIDE + SIDE / 2].r());
        assert!(
            (level - exact).abs() < 0.6,
            "row {row}: level {level} for {exact}"
        );
    }
}

#[test]
fn a_back_face_is_culled_or_lit_from_its_own_side() {
    let turned = Transform::rotation_y(Angle::HALF_TURN);
    for (double_sided, expected) in [(false, 0), (true, 255)] {
        let mut gltf = Gltf::triangle();
        gltf.json["materials"] = json!([{"doubleSided": double_sided}]);
        gltf.primitive()["material"] = 0.into();
        let baked = Folder::new().bake("m.glb", gltf.glb());
        assert_eq!(
            draw_baked(&baked, 8, Transform::IDENTITY)[3 * 8 + 4].r(),
            255
        );
        assert_eq!(draw_baked(&baked, 8, turned)[3 * 8 + 3].r(), expected);
    }
}

#[test]
fn blended_parts_draw_from_far_to_near() {
    let folder = Folder::new();
    folder.put(
        "m.mtl",
        "newmtl near\nillum 0\nKd 1 0 0\nd 0.8\nnewmtl far\nillum 0\nKd 0 0 1\nd 0.8",
    );
    let pane = |name, z| format!("usemtl {name}\nv -2 -2 {z}\nv 2 -2 {z}\nv 0 2 {z}\nf -3 -2 -1\n");
    let baked = folder.bake(
        "m.obj",
        format!("mtllib m.mtl\n{}{}", pane("near", 1), pane("far", -1)),
    );
    let pixel = draw_baked(&baked, 1, Transform::IDENTITY)[0];
    assert_eq!((pixel.r(), pixel.b()), (204, 41));
}

#[test]
fn clustering_leaves_the_picture_as_it_is() {
    let path = Folder::new();
    let path = path.put("m.obj", torus(48, 24));
    let [grown, in_order] = [Baker::standalone(), Baker::standalone().keep_order()]
        .map(|baker| baker.bake(&path).unwrap());
    for turn in 0..8 {
        let transform = Transform::rotation_x(Angle::from_ratio(turn, 9));
        let picture = draw_baked(&grown, 96, transform);
        assert!(picture.iter().filter(|pixel| pixel.r() > 0).count() > 2000);
        assert_eq!(picture, draw_baked(&in_order, 96, transform));
    }
}
