//! The meshes of the small scenes.

use glam::{Vec3, vec3};

use crate::noise::random;
use crate::solid::{Solid, around, cos, rgb, sin};

fn in_studio(solid: Solid) -> Solid {
    solid.lit(vec3(-3.0, 6.0, 5.0), Vec3::ONE, rgb(0x6a_68a0))
}

/// A tiled disc of radius 2 with its top at y = 0.
pub fn plinth() -> Solid {
    const SECTORS: usize = 24;
    let tiles = [(0.0, 0.7), (0.7, 1.35), (1.35, 2.0)]
        .into_iter()
        .enumerate();
    let top = tiles.map(|(ring, (inner, outer))| {
        Solid::lathe(SECTORS, &[(inner, 0.0), (outer, 0.0)]).each_face(|at| {
            let turns = 1.0 + libm::atan2f(at.x, at.z) / std::f32::consts::TAU;
            rgb([0x5f_74ad, 0x4e_6099][((turns * 12.0) as usize + ring) % 2])
        })
    });
    in_studio(
        top.sum::<Solid>() + Solid::lathe(SECTORS, &[(2.0, 0.0), (2.0, -0.18)]).colored(0x3c_4884),
    )
}

/// The plinth's shape, with no colours or light of its own.
pub fn dais() -> Solid {
    Solid::lathe(24, &[(0.0, 0.0), (2.0, 0.0)]) + Solid::lathe(24, &[(2.0, 0.0), (2.0, -0.18)])
}

/// A duck that faces +z, stands on y = 0 and is 1.5 tall. Its parts overlap, and are smooth.
pub fn duck(sides: usize) -> Solid {
    let part =
        |sides, [x, y, z]: [f32; 3], color| Solid::ellipsoid(sides, vec3(x, y, z)).colored(color);
    let (down, small) = (0xff_d632, (sides * 2 / 3).max(4));
    let body = part(sides, [0.56, 0.45, 0.7], down).moved(0.0, 0.45, 0.0);
    let head = part(sides, [0.37, 0.37, 0.38], down).moved(0.0, 1.12, 0.32);
    let beak = part(small, [0.21, 0.08, 0.24], 0xff_6a1e).moved(0.0, 1.03, 0.72);
    let tail = part(small, [0.24, 0.36, 0.17], down).turned(Vec3::X, -0.11);
    let paired = [-1.0, 1.0].map(|side: f32| {
        let eye = part(sides / 2 + 1, [0.065; 3], 0x1c_1430).moved(0.22 * side, 1.23, 0.56);
        let wing = part(small, [0.14, 0.24, 0.42], 0xff_b41e).turned(Vec3::X, 0.04);
        eye + wing.moved(0.5 * side, 0.53, -0.08)
    });
    body + head + beak + tail.moved(0.0, 0.7, -0.62) + paired.into_iter().sum()
}

/// A smooth trefoil of radius 1 that faces +z.
pub fn knot() -> Solid {
    let path = |t| {
        vec3(
            sin(t) + 2.0 * sin(2.0 * t),
            cos(t) - 2.0 * cos(2.0 * t),
            -1.15 * sin(3.0 * t),
        ) * 0.27
    };
    Solid::surface(48, 7, |u, v| {
        let along = (path(u + 0.004) - path(u - 0.004)).normalize();
        let side = along.cross(Vec3::Z).normalize();
        path(u) + 0.19 * (side * cos(v) + along.cross(side) * sin(v))
    })
}

/// A gem that reaches 1 up and down. It is seen small, so it takes only a patch of its texture.
pub fn crystal() -> Solid {
    Solid::lathe(5, &[(0.0, 1.0), (0.55, 0.25), (0.0, -1.0)])
        .each_corner(|corner| corner.uv = 0.35 + 0.3 * corner.uv)
}

/// One arching card along +z, with the stalk at the bottom of the texture.
pub fn frond(segments: usize, length: f32, rise: f32, droop: f32) -> Solid {
    Solid::surface(2, segments, |u, v| {
        let (along, across) = (1.0 - v, 0.5 - u);
        let height = rise * along - droop * along * along - 0.22 * across.abs();
        vec3(0.55 * across, height, along) * length
    })
}

/// Grows from the top of the [`pot`].
pub fn fern() -> Solid {
    let fronds = (0..11).map(|index| {
        let age = index as f32 / 10.0;
        frond(4, 0.85 + 0.95 * age, 2.7 - 1.5 * age, 0.9)
            .turned(Vec3::Y, 0.382 * index as f32)
            .each_corner(|corner| corner.color *= 1.05 - 0.15 * age - 0.45 * corner.uv.y)
    });
    fronds.sum::<Solid>().moved(0.0, 0.6, 0.0)
}

pub fn pot() -> Solid {
    let clay = Solid::lathe(
        12,
        &[
            (0.44, 0.7),
            (0.54, 0.7),
            (0.54, 0.54),
            (0.46, 0.54),
            (0.34, 0.0),
        ],
    );
    let soil = Solid::lathe(12, &[(0.0, 0.7), (0.44, 0.7)]);
    in_studio(clay.colored(0xf0_8456) + soil.colored(0x3c_2430))
}

/// Crossed logs, with no light on them yet.
pub fn logs() -> Solid {
    let logs = (0..3).map(|index| {
        Solid::block(vec3(0.08, 0.08, 0.5))
            .turned(Vec3::X, 0.03)
            .turned(Vec3::Y, 0.07 + index as f32 / 3.0)
    });
    logs.sum::<Solid>().moved(0.0, 0.14, 0.0).colored(0x8a_4a2c)
}

/// Logs in a ring of stones, lit by their own fire.
pub fn hearth() -> Solid {
    let stones = (0..9).map(|index| {
        let at = around(index as f32 / 9.0, 0.78, 0.0);
        Solid::lathe(5, &[(0.0, 0.2), (0.16, 0.16), (0.22, 0.0)])
            .turned(Vec3::Y, random(index))
            .moved(at.x, 0.0, at.z)
    });
    let stones = stones.sum::<Solid>().roughened(vec3(0.03, 0.02, 0.03));
    (logs() + stones.colored(0xd8_c8c8)).each_corner(|corner| {
        let facing = corner
            .normal
            .dot((Vec3::Y * 0.8 - corner.position).normalize());
        corner.color *= rgb(0x40_4070).lerp(rgb(0xff_b070), facing.max(0.0));
    })
}

/// The edges, lid and base of a cube that reaches from −1 to 1.
pub fn cabinet() -> Solid {
    let posts = [(-1.0, -1.0), (-1.0, 1.0), (1.0, -1.0), (1.0, 1.0)]
        .map(|(x, z)| Solid::block(vec3(0.05, 1.02, 0.05)).moved(1.05 * x, 0.0, 1.05 * z));
    let slabs = [-1.07, 1.07].map(|y| Solid::block(vec3(1.12, 0.06, 1.12)).moved(0.0, y, 0.0));
    posts
        .into_iter()
        .chain(slabs)
        .sum::<Solid>()
        .colored(0xf6_e8d2)
}

/// The same cube, with normals that light it from within.
pub fn room() -> Solid {
    Solid::block(Vec3::ONE).each_corner(|corner| corner.normal = -corner.normal)
}
