//! OBJ and MTL.

use glam::{Vec2, Vec3};
use serigraph_bake::{Baker, ErrorKind};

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
        ([255, 0, 0, 255], None, 1, 0, 0),
        ([51, 51, 51, 153], None, 1, 2, 0),
        ([255, 255, 255, 204], None, 0, 2, 0),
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
    assert_eq!(
        baked.notices(),
        ["the texture `wood.png` is missing; `a` is drawn without it"]
    );
    assert!(baked.files().any(|file| file.ends_with("wood.png")));
}

#[test]
fn a_dissolve_map_cuts_out_or_blends_by_its_content() {
    for (grey, mode) in [(0, 1), (100, 2)] {
        let folder = Folder::new();
        folder.png("mask.png", 2, 1, |x, _| {
            if x == 0 {
                [grey, grey, grey, 255]
            } else {
                [255; 4]
            }
        });
        assert_eq!(
            Decoded::new(&textured(&folder, "map_d mask.png")).materials()[0].3,
            mode
        );
    }
}

#[test]
fn a_fault_is_reported_with_its_line() {
    for (statement, message) in [
        (
            "f 1 2 4",
            "m.obj:7: a face uses vertex 4, but 3 come before it, counted from 1",
        ),
        ("f 0 1 2", "m.obj:7: a face uses vertex 0,"),
        (
            "f 1/-9 2/1 3/1",
            "m.obj:7: a face uses texture coordinate -9,",
        ),
        ("f 1 2", "m.obj:7: a face needs 3 corners, but has 2"),
        (
            "f 1/1 2 3",
            "m.obj:7: the corners `1/1` and `2` differ in form",
        ),
        ("v 1 2", "m.obj:7: `v` needs 3 numbers, but has 2"),
        ("\nv 1,5 2 3\nf 1 2 3", "m.obj:8: `1,5` is not a number"),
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
fn a_fault_in_another_file_names_that_file() {
    let folder = Folder::new();
    let model = folder.put(
        "m.obj",
        format!("mtllib m.mtl\nusemtl a\n{TRIANGLE}f 1/1 2/2 3/3"),
    );
    let library = folder.put("m.mtl", "newmtl a\nKd 1 x 1");
    assert_eq!(Baker::new().bake(&model).unwrap_err().path(), library);

    folder.put("m.mtl", "newmtl a\nmap_Kd t.png");
    let image = folder.put("t.png", b"\x89PNG\r\n\x1a\n");
    let error = Baker::new().bake(&model).unwrap_err();
    assert_eq!(
        (error.kind(), error.path()),
        (ErrorKind::Malformed, &*image)
    );
}
