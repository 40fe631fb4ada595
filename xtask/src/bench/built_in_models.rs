//! Models of the kinds that people download, which `bench-mcu` records beside its scenes.

use std::f32::consts::TAU;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;
use image::{Rgba, RgbaImage};

use super::gltf::{self, Part, Point, Region};

pub struct BuiltIn {
    pub name: &'static str,
    parts: fn() -> Vec<Part>,
}

pub const ALL: [BuiltIn; 4] = [
    BuiltIn {
        name: "model-character",
        parts: character,
    },
    BuiltIn {
        name: "model-plant",
        parts: plant,
    },
    BuiltIn {
        name: "model-prop",
        parts: prop,
    },
    BuiltIn {
        name: "model-room",
        parts: room,
    },
];

impl BuiltIn {
    /// Writes it into a folder of its own under `parent`, and returns the glTF file.
    pub fn write(&self, parent: &Path) -> Result<PathBuf> {
        let folder = parent.join(self.name);
        fs::create_dir_all(&folder)?;
        let path = folder.join("model.gltf");
        gltf::write(&path, (self.parts)())?;
        Ok(path)
    }
}

const WHOLE: Region = [0.0, 0.0, 1.0, 1.0];

/// Closed boxes that share a texture atlas. It is marked double-sided, as Blender does by default.
fn character() -> Vec<Part> {
    let colors = [[228, 172, 132], [96, 60, 32], [200, 72, 48], [56, 92, 64]];
    let [skin, hair, shirt, trousers] =
        [0.0, 0.25, 0.5, 0.75].map(|left| [left + 0.01, 0.02, left + 0.24, 0.98]);
    let atlas = RgbaImage::from_fn(128, 32, |x, y| {
        speckled(colors[x as usize / 32], x / 2, y / 2)
    });
    let mut body = Part::textured(atlas).double_sided();
    cuboid(&mut body, [0.0, 12.0, 0.0], [9.0, 11.0, 5.0], shirt);
    cuboid(&mut body, [0.0, 23.0, 0.0], [8.0, 7.0, 8.0], skin);
    cuboid(&mut body, [0.0, 29.0, -0.3], [9.0, 2.5, 9.4], hair);
    cuboid(&mut body, [0.0, 25.0, 4.4], [1.4, 1.6, 1.0], skin);
    cuboid(&mut body, [0.0, 14.0, -4.0], [7.0, 8.0, 3.4], hair);
    for side in [-1.0, 1.0] {
        cuboid(
            &mut body,
            [2.0 * side, 26.6, 4.0],
            [1.2, 1.2, 0.4],
            trousers,
        );
        cuboid(&mut body, [6.4 * side, 17.0, 0.0], [4.0, 5.8, 4.4], shirt);
        cuboid(&mut body, [6.4 * side, 11.0, 0.0], [3.2, 6.2, 3.4], skin);
        cuboid(
            &mut body,
            [2.3 * side, 2.0, 0.0],
            [4.0, 10.2, 4.2],
            trousers,
        );
        cuboid(&mut body, [2.3 * side, 0.0, 0.8], [4.3, 2.2, 6.4], hair);
    }
    vec![body]
}

/// Bent leaves, cut out of a texture and seen from both sides, in a pot.
fn plant() -> Vec<Part> {
    const SEGMENTS: u8 = 4;
    let leaf = RgbaImage::from_fn(32, 64, |x, y| {
        let (across, along) = ((x as f32 - 15.5).abs() / 16.0, (y as f32 + 0.5) / 64.0);
        let green = if across < 0.07 {
            [150, 200, 90]
        } else {
            [52, 148, 60]
        };
        let Rgba([r, g, b, _]) = speckled(green, x / 2, y / 2);
        let is_leaf = across < (along * TAU / 2.0).sin();
        Rgba([r, g, b, if is_leaf { 255 } else { 0 }])
    });
    let mut leaves = Part::textured(leaf).double_sided().cut_out();
    for number in 0..24u8 {
        // Successive leaves are the golden angle apart, and stand ever more upright.
        let (turn, rise) = (0.382 * f32::from(number), f32::from(number) / 24.0);
        let edge = |along: f32, side: f32| {
            let height = 0.7 + along * (0.9 + 1.2 * rise) - 0.8 * along * along;
            turned([along * (1.4 - rise), height, 0.2 * side], turn)
        };
        for segment in 0..SEGMENTS {
            let [from, to] = [segment, segment + 1].map(|end| f32::from(end) / f32::from(SEGMENTS));
            let corners = [
                edge(from, -1.0),
                edge(from, 1.0),
                edge(to, 1.0),
                edge(to, -1.0),
            ];
            leaves.quad(corners, [0.0, 1.0 - to, 1.0, 1.0 - from]);
        }
    }
    let mut pot = Part::plain([0.55, 0.16, 0.06]);
    let outline = [
        [0.0, 0.0],
        [0.3, 0.0],
        [0.42, 0.6],
        [0.48, 0.6],
        [0.48, 0.72],
        [0.0, 0.72],
    ];
    lathe(&mut pot, [0.0; 3], 12, &outline);
    vec![leaves, pot]
}

/// A lighthouse in eight plain materials, with many small triangles.
fn prop() -> Vec<Part> {
    let [
        mut rock,
        mut grass,
        mut white,
        mut red,
        mut iron,
        mut lamp,
        mut roof,
        mut wood,
    ] = [
        [0.25, 0.24, 0.22],
        [0.12, 0.4, 0.08],
        [0.9, 0.9, 0.85],
        [0.7, 0.04, 0.03],
        [0.04, 0.04, 0.05],
        [1.0, 0.8, 0.1],
        [0.03, 0.25, 0.25],
        [0.3, 0.12, 0.04],
    ]
    .map(Part::plain);
    let drum = |[below, above]: [f32; 2], height| {
        [[0.0, 0.0], [below, 0.0], [above, height], [0.0, height]]
    };
    lathe(&mut rock, [0.0; 3], 14, &drum([1.5, 1.35], 0.35));
    lathe(&mut grass, [0.0, 0.35, 0.0], 14, &drum([1.35, 1.2], 0.1));
    for storey in 0..4u8 {
        let paint = if storey % 2 == 0 {
            &mut white
        } else {
            &mut red
        };
        let (radius, floor) = (
            0.7 - 0.06 * f32::from(storey),
            0.45 + 0.45 * f32::from(storey),
        );
        lathe(
            paint,
            [0.0, floor, 0.0],
            20,
            &drum([radius, radius - 0.06], 0.45),
        );
    }
    lathe(&mut iron, [0.0, 2.25, 0.0], 20, &drum([0.6, 0.72], 0.1));
    lathe(&mut lamp, [0.0, 2.35, 0.0], 10, &drum([0.34, 0.34], 0.45));
    lathe(
        &mut roof,
        [0.0, 2.8, 0.0],
        20,
        &[[0.0, 0.0], [0.52, 0.0], [0.0, 0.4]],
    );
    for post in 0..16u8 {
        let turn = f32::from(post) / 16.0;
        cuboid(
            &mut iron,
            turned([0.66, 2.35, 0.0], turn),
            [0.04, 0.22, 0.04],
            WHOLE,
        );
        cuboid(
            &mut wood,
            turned([1.1, 0.45, 0.0], turn),
            [0.08, 0.28, 0.08],
            WHOLE,
        );
    }
    cuboid(&mut wood, [0.0, 0.45, 0.64], [0.26, 0.4, 0.16], WHOLE);
    vec![rock, grass, white, red, iron, lamp, roof, wood]
}

/// A floor and two walls, which are large triangles with repeating textures, and furniture.
fn room() -> Vec<Part> {
    let bond = |color, [width, height]: [u32; 2]| {
        RgbaImage::from_fn(64, 64, move |x, y| {
            let (row, x) = (y / height, (x + y / height % 2 * width / 2) % 64);
            let is_joint = x % width == 0 || y % height == 0;
            speckled(if is_joint { [72, 64, 60] } else { color }, x / width, row)
        })
    };
    let mut floor = Part::textured(bond([184, 136, 84], [64, 8]));
    cuboid(
        &mut floor,
        [0.0, -0.15, 0.0],
        [4.0, 0.15, 4.0],
        [0.0, 0.0, 3.0, 3.0],
    );
    let mut walls = Part::textured(bond([188, 96, 76], [16, 8]));
    cuboid(
        &mut walls,
        [0.0, 0.0, -1.925],
        [4.0, 2.2, 0.15],
        [0.0, 0.0, 3.0, 2.0],
    );
    cuboid(
        &mut walls,
        [-1.925, 0.0, 0.075],
        [0.15, 2.2, 3.85],
        [0.0, 0.0, 3.0, 2.0],
    );

    let (mut wood, mut cloth) = (
        Part::plain([0.2, 0.08, 0.03]),
        Part::plain([0.08, 0.25, 0.5]),
    );
    for (x, z, side, height) in [
        (0.7, 0.5, 1.2, 0.75),
        (0.7, 1.5, 0.45, 0.45),
        (0.7, -0.5, 0.45, 0.45),
    ] {
        cuboid(&mut wood, [x, height, z], [side, 0.07, side], WHOLE);
        for [dx, dz] in [[-0.4, -0.4], [-0.4, 0.4], [0.4, -0.4], [0.4, 0.4]] {
            cuboid(
                &mut wood,
                [x + dx * side, 0.0, z + dz * side],
                [0.08, height, 0.08],
                WHOLE,
            );
        }
    }
    for shelf in [1.0, 1.5] {
        cuboid(&mut wood, [0.8, shelf, -1.7], [1.6, 0.06, 0.3], WHOLE);
    }
    cuboid(&mut wood, [-1.25, 0.0, -0.7], [1.1, 0.3, 2.1], WHOLE);
    cuboid(&mut cloth, [-1.25, 0.3, -0.7], [1.0, 0.2, 2.0], WHOLE);
    lathe(
        &mut cloth,
        [0.7, 0.82, 0.5],
        10,
        &[
            [0.0, 0.0],
            [0.08, 0.0],
            [0.16, 0.15],
            [0.05, 0.35],
            [0.0, 0.35],
        ],
    );
    vec![floor, walls, wood, cloth]
}

/// A box that stands on `base`, with `region` on each face.
fn cuboid(part: &mut Part, base: Point, size: Point, region: Region) {
    // Bits 0, 1 and 2 of a corner's number choose the high side in x, y and z.
    let corner = |number: u8| {
        let [x, y, z] = [0, 1, 2].map(|bit| f32::from(number >> bit & 1));
        let shares = [x - 0.5, y, z - 0.5];
        [0, 1, 2].map(|axis| base[axis] + shares[axis] * size[axis])
    };
    for face in [
        [4, 5, 7, 6],
        [1, 0, 2, 3],
        [5, 1, 3, 7],
        [0, 4, 6, 2],
        [6, 7, 3, 2],
        [0, 1, 5, 4],
    ] {
        part.quad(face.map(corner), region);
    }
}

/// Turns `outline`, which is radii and heights from the bottom up, about the upright through `base`.
fn lathe(part: &mut Part, base: Point, sides: u8, outline: &[[f32; 2]]) {
    let point = |[radius, height]: [f32; 2], side: u8| {
        let offset = turned(
            [radius, height, 0.0],
            f32::from(side % sides) / f32::from(sides),
        );
        [0, 1, 2].map(|axis| base[axis] + offset[axis])
    };
    for &[low, high] in outline.array_windows() {
        for side in 0..sides {
            let corners = [(low, side), (low, side + 1), (high, side + 1), (high, side)];
            part.quad(corners.map(|(at, side)| point(at, side)), WHOLE);
        }
    }
}

/// Rotates about the y axis by a share of a whole turn.
fn turned([x, y, z]: Point, turn: f32) -> Point {
    let (sin, cos) = (TAU * turn).sin_cos();
    [x * cos + z * sin, y, z * cos - x * sin]
}

/// `color`, darkened by up to a quarter by a hash of `x` and `y`.
fn speckled(color: [u8; 3], x: u32, y: u32) -> Rgba<u8> {
    let hash = (x * 73 + y * 151 + x * y).wrapping_mul(0x9E37_79B9) >> 30;
    let [r, g, b] = color.map(|channel| (u32::from(channel) * (12 - hash) / 12) as u8);
    Rgba([r, g, b, 255])
}
