//! OBJ and MTL.

use glam::{Vec2, Vec3};

use crate::decode::{Decoded, area};
use crate::files::{CUBE, Folder, TRIANGLE, decode, refusal};

#[test]
fn a_file_bakes_the_same_however_it_was_saved() {
    let clean = format!("{TRIANGLE}f 1/1 2/2 3/3\n");
    let utf16 = format!("\u{feff}{clean}")
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    let expected = Folder::new().bake("m.obj", &clean);
    for saved in [
        utf16,
        format!("\u{feff}{clean}").into_bytes(),
        clean.replace('\n', "\r\n").into_bytes(),
        clean.replace('\n', "\r").into_bytes(),
        clean
            .replace('\n', " # note\n\n")
            .replace(' ', " \t")
            .into_bytes(),
        clean
            .replace(" 2/2", " \\\n2/2")
            .to_uppercase()
            .into_bytes(),
        clean
            .replace("1/1 2/2 3/3", "-3/-3 -2/-2 -1/-1")
            .into_bytes(),
        clean.replace("v 1 0 0", "v 1,000 0,0 0").into_bytes(),
        format!("f 1/1 2/2 3/3\n{TRIANGLE}").into_bytes(),
        format!("{clean}\x1a").into_bytes(),
        format!("{}\0", clean.trim()).into_bytes(),
        [b"# caf\xe9\n", clean.as_bytes()].concat(),
    ] {
        assert_eq!(
            Folder::new().bake("My Model.OBJ", &saved).words(),
            expected.words()
        );
    }
}

#[test]
fn a_concave_polygon_covers_only_itself() {
    let triangles = decode("m.obj", "v 0 0 0\nv 2 1 0\nv 4 0 0\nv 2 3 0\nf 1 2 3 4").triangles();
    assert_eq!(
        Vec::from_iter(triangles.iter().map(area)),
        [Vec3::Z * 2.0; 2]
    );
}

#[test]
fn faces_may_differ_in_the_attributes_that_they_give() {
    let faces = "vn 1 0 0\nv 0 0 1 1 0.5 0\nf 1 2 3\nf 1/1/1 3/3/1 4/2/1";
    let [plain, full] = decode("m.obj", format!("{TRIANGLE}{faces}")).triangles()[..] else {
        panic!()
    };
    assert_eq!(plain.map(|corner| corner.normal), [Vec3::Z; 3]);
    assert_eq!(full.map(|corner| corner.normal), [Vec3::X; 3]);
    assert_eq!(
        full.map(|corner| corner.uv),
        [Vec2::Y, Vec2::ZERO, Vec2::ONE]
    );
    assert_eq!(
        full.map(|corner| corner.color),
        [[255; 4], [255; 4], [255, 128, 0, 255]]
    );
}

#[test]
fn missing_normals_follow_smoothing_groups_or_the_crease_angle() {
    let roof = |smoothing: &str| {
        let text = format!("v 0 0 1\nv 0 1 1\nv 4 0 0\nv -4 0 0\n{smoothing}\nf 1 3 2\nf 1 2 4");
        decode("m.obj", text).triangles()[0][0].normal
    };
    assert_eq!(roof(""), Vec3::Z);
    assert!(roof("s off").abs_diff_eq(Vec3::new(1.0, 0.0, 4.0).normalize(), 0.005));
    assert_eq!(decode("m.obj", CUBE).vertices().len(), 24);
    assert_eq!(decode("m.obj", format!("s 1\n{CUBE}")).vertices().len(), 8);
}

#[test]
fn materials_give_colour_and_opacity_and_merge_their_faces() {
    let folder = Folder::new();
    let library = "newmtl Red #1\nKa 1\nKd 1 0 0\nnewmtl glass\nKd 0.2\nd 0.6\nTr 0.6\nnewmtl film\nTr 0.2\nillum 0";
    folder.put("my materials.mtl", library);
    let faces = ["Red #1", "glass", "Red #1", "film"]
        .map(|name| format!("usemtl {name}\nf 1 2 3\n"))
        .concat();
    let baked = Decoded::new(&folder.bake(
        "m.obj",
        format!("mtllib my materials.mtl\n{TRIANGLE}{faces}"),
    ));
    let expected = [
        ([255, 0, 0, 255], None, 3, 0, 0),
        ([51, 51, 51, 153], None, 3, 2, 0),
        ([255, 255, 255, 204], None, 2, 2, 0),
    ];
    assert_eq!(baked.materials(), expected);
    assert_eq!(baked.records::<1>(b"ENDS").len(), 3);
}

fn textured(folder: &Folder, maps: &str) -> serigraph_bake::Baked {
    folder.put("m.mtl", format!("newmtl a\n{maps}"));
    folder.bake(
        "m.obj",
        format!("mtllib m.mtl\nusemtl a\n{TRIANGLE}f 1/1 2/2 3/3"),
    )
}

#[test]
fn a_texture_is_found_by_a_path_from_another_computer() {
    for (stored, named) in [
        ("Maps/Old Brick.png", r"maps\old brick.PNG"),
        ("cafe\u{301}.png", "Caf\u{e9}.png"),
        ("brick.png", r"C:\Users\me\brick.png"),
    ] {
        let folder = Folder::new();
        let texture = folder.png(stored, 2, 2, |_, _| [255, 0, 0, 255]);
        let baked = textured(&folder, &format!("map_Kd -clamp on -s 2 2 1 {named}"));
        assert_eq!(Decoded::new(&baked).textures(), [[0, 2, 2, 1, 1, 1]]);
        assert_eq!(Decoded::new(&baked).vertices()[1].uv, Vec2::new(2.0, 1.0));
        assert_eq!(baked.files().count(), 3);
        assert!(
            baked
                .files()
                .any(|file| file.canonicalize().unwrap() == texture.canonicalize().unwrap())
        );
    }
}

#[test]
fn a_missing_texture_is_named_and_watched_for() {
    let baked = textured(&Folder::new(), "map_Kd wood.png");
    assert!(
        matches!(baked.notices(), [only] if only.starts_with("the texture `wood.png` is missing"))
    );
    assert!(baked.files().any(|file| file.ends_with("wood.png")));
}

#[test]
fn a_dissolve_map_cuts_out_or_blends_by_its_content() {
    for (alpha, mode) in [(0, 1), (100, 2)] {
        let folder = Folder::new();
        folder.png("mask.png", 2, 1, |x, _| {
            [255, 255, 255, if x == 0 { alpha } else { 255 }]
        });
        assert_eq!(
            Decoded::new(&textured(&folder, "map_d mask.png")).materials()[0].3,
            mode
        );
    }
}

#[test]
fn a_file_with_no_sound_face_is_refused_with_the_line_of_its_fault() {
    for (statement, message) in [
        (
            "f 1 2 4",
            "m.obj:7: a face uses vertex 4, but there are 3, counted from 1",
        ),
        ("f 0 1 2", "m.obj:7: a face uses vertex 0,"),
        ("f 1 2", "m.obj:7: a face needs 3 corners, but has 2"),
        ("v 1 2", "m.obj:7: `v` needs 3 numbers, but has 2"),
        ("v nan 0 0\nf 1 2 4", "m.obj:7: `nan` is not a number"),
        ("<html>", "m.obj:7: `<html>` is not an OBJ statement"),
        ("l 1 2", "m.obj: has no triangles"),
        (
            "f 1 1 2",
            "m.obj: has no triangle with three distinct corners",
        ),
    ] {
        let refused = refusal("m.obj", format!("{TRIANGLE}{statement}"));
        assert!(refused.starts_with(message), "{refused}");
    }
}

#[test]
fn a_few_faults_cost_only_their_own_faces_and_give_one_notice() {
    for (broken, triangles) in [
        ("vn nan nan nan\nvn -1.#IND00 0 0\nf 1//1 2//2 3//1", 2),
        ("vt 1.#QNAN 0\nf 1/4 2/-9 3/0", 2),
        ("f 1//7 2//7 3//7", 2),
        ("f 1 2 99\nf 0 1 2\nf -9 1 2\nf 1 2 99999999999999999999", 1),
        ("f 1 2\nf\nf 1 2 x", 1),
        ("v inf 0 0\nf 1 2 4", 1),
        ("usemtl\nf 1 2 3\nusemtl unknown\nf 1 2 3", 3),
        ("second-line of a name", 1),
    ] {
        // The last face shows that a broken vertex keeps its number.
        let fifth = if broken.starts_with("v ") {
            ""
        } else {
            "v 9 9 9\n"
        };
        let text = format!("{TRIANGLE}{broken}\n{fifth}v 0 2 0\nf 1 2 5");
        let baked = Folder::new().bake("m.obj", text);
        assert_eq!(
            (baked.triangles(), baked.notices().len()),
            (triangles, 1),
            "{broken}"
        );
        let vertices = Decoded::new(&baked).vertices();
        assert!(
            vertices.iter().all(|corner| corner.normal == Vec3::Z),
            "{broken}"
        );
        assert!(
            vertices
                .iter()
                .any(|corner| corner.position == Vec3::Y * 2.0),
            "{broken}"
        );
    }
}

#[test]
fn faults_that_would_give_a_wrong_picture_are_refused() {
    let mostly_lost = format!("{TRIANGLE}f 1 2 3\n{}", "f 4 5 6\n".repeat(50));
    assert!(refusal("m.obj", mostly_lost).starts_with("m.obj:8: a face uses vertex 4"));
    let misnumbered = format!("v0 0 5\n{TRIANGLE}f 1 2 3");
    assert!(refusal("m.obj", misnumbered).starts_with("m.obj:1: `v0` is not"));
}

#[test]
fn names_are_compared_as_bytes() {
    // Two in GBK, one in Shift JIS that ends in the byte of a backslash, two for `é`, and none.
    let names: [&[u8]; 6] = [
        b"\xba\xec",
        b"\xc0\xb6",
        b"\x95\\",
        b"\xe9",
        b"\xc3\xa9",
        b"",
    ];
    let (mut library, mut model) = (Vec::new(), format!("mtllib m.mtl\n{TRIANGLE}").into_bytes());
    for (fifths, name) in names.into_iter().enumerate() {
        let color = format!("\nKd {} 0,0 0\n", fifths as f32 / 5.0);
        library.extend([b"newmtl ", name, color.as_bytes()].concat());
        model.extend([b"usemtl ", name, b"\nf 1 2 3\n"].concat());
    }
    let folder = Folder::new();
    folder.put("m.mtl", library);
    let materials = Decoded::new(&folder.bake("m.obj", model)).materials();
    assert_eq!(
        Vec::from_iter(materials.iter().map(|material| material.0[0])),
        [0, 51, 102, 153, 204, 255]
    );
}

#[test]
fn a_fault_in_a_material_library_costs_only_its_statement() {
    let baked = textured(&Folder::new(), "Kd 1 0 0\nd -1.#IND00\nKd 1 x 1");
    assert!(matches!(baked.notices(), [only] if only.contains("m.mtl:3: `-1.#IND00` is")));
    assert_eq!(Decoded::new(&baked).materials()[0].0, [255, 0, 0, 255]);
}
