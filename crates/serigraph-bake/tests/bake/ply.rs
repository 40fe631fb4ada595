//! PLY.

use glam::{Vec2, Vec3};

use crate::decode::{Decoded, area};
use crate::files::{Folder, decode, refusal};

const POSITIONS: &str = "element vertex 4\nproperty float x\nproperty float y\nproperty float z\n";
const FACES: &str = "element face 1\nproperty list uchar int vertex_indices\n";
const SQUARE: [[f32; 3]; 4] = [
    [0.0, 0.0, 0.0],
    [2.0, 0.0, 0.0],
    [2.0, 2.0, 0.0],
    [0.0, 2.0, 0.0],
];

fn text(header: &str, faces: &str) -> String {
    format!(
        "ply\nformat ascii 1.0\n{POSITIONS}{header}end_header\n0 0 0\n2 0 0\n2 2 0\n0 2 0\n{faces}"
    )
}

/// With the colour (x, y, 2) / 2, and an element that means nothing here.
fn binary(format: &str, bytes: fn(u32) -> [u8; 4]) -> Vec<u8> {
    let colors = "property uchar red\nproperty uchar green\nproperty uchar blue\n";
    let other = "element other 1\nproperty list uchar short things\n";
    let header = format!("ply\nformat {format} 1.0\n{other}{POSITIONS}{colors}{FACES}end_header\n");
    // The first byte after the header is that of a line feed.
    let mut file = [header.as_bytes(), &[10], &[0; 20]].concat();
    for [x, y, z] in SQUARE {
        file.extend(
            [x, y, z]
                .into_iter()
                .flat_map(|value| bytes(value.to_bits())),
        );
        file.extend([x, y, 2.0].map(|value| (value * 127.5) as u8));
    }
    file.push(4);
    file.extend((0..4).flat_map(bytes));
    file
}

fn assert_is_the_square(baked: &Decoded) {
    assert_eq!(
        Vec::from_iter(baked.triangles().iter().map(area)),
        [Vec3::Z * 2.0; 2]
    );
}

#[test]
fn text_gives_faces_or_strips_however_it_was_saved() {
    let clean = text(FACES, "4 0 1 2 3\n");
    for saved in [
        format!("\u{feff}{}\0", clean.replace('\n', " \r\n\r\n")),
        clean.replace('\n', "\r").replace("2 2 0", "2,0 2e0 0"),
        text(
            "element tristrips 1\nproperty list int int vertex_indices\n",
            "5 0 1 3 2 -1",
        ),
        clean,
    ] {
        assert_is_the_square(&decode("m.PLY", saved));
    }
}

#[test]
fn binary_of_either_byte_order_gives_positions_and_colours() {
    for file in [
        binary("binary_little_endian", u32::to_le_bytes),
        binary("binary_big_endian", u32::to_be_bytes),
    ] {
        let baked = decode("m.ply", &file);
        assert_is_the_square(&baked);
        for corner in baked.vertices() {
            let [r, g, _] = corner
                .position
                .to_array()
                .map(|value| (value * 127.5) as u8);
            assert_eq!(corner.color, [r, g, 255, 255]);
        }
        assert_eq!(
            refusal("m.ply", &file[..file.len() - 1]),
            "m.ply: the PLY file is cut short or damaged, at `face` 0 of 1"
        );
    }
}

#[test]
fn a_texture_comes_with_coordinates_for_each_corner() {
    let folder = Folder::new();
    folder.png("my skin.png", 2, 2, |_, _| [255, 0, 0, 255]);
    let header =
        format!("comment TextureFile my skin.png\n{FACES}property list uchar float texcoord\n");
    let baked = Decoded::new(&folder.bake("m.ply", text(&header, "4 0 1 2 3 8 0 0 1 0 1 1 0 1")));
    assert_eq!(baked.textures().len(), 1);
    for corner in baked.vertices() {
        assert_eq!(
            corner.uv,
            Vec2::new(corner.position.x, 2.0 - corner.position.y) / 2.0
        );
    }
}

#[test]
fn faults_are_named() {
    let baked = Folder::new().bake(
        "m.ply",
        text(&FACES.replace('1', "2"), "4 0 1 2 3\n3 0 1 9"),
    );
    assert_eq!((baked.triangles(), baked.notices().len()), (2, 1));
    for (file, message) in [
        (text("", ""), "m.ply: has points but no faces"),
        (
            text("property half w\n", ""),
            "m.ply:7: `half` is not a PLY type",
        ),
        (
            text(&FACES.replace('1', "4000000000"), "3 0 1 2"),
            "m.ply: the PLY file is cut short",
        ),
        ("<html>".to_owned(), "m.ply: is not a PLY file"),
    ] {
        let refused = refusal("m.ply", file);
        assert!(refused.starts_with(message), "{refused}");
    }
}
