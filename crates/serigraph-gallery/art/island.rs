//! The showcase: a lighthouse on a floating island at dusk. The ground is at y = 0.
//!
//! The scene places its moving parts by the positions given here.

use glam::{Vec3, vec3};

use crate::noise::jitter;
use crate::props::{frond, logs};
use crate::solid::{Solid, around, cos, rgb, sin};

/// Where each palm is rooted, and where its crown is.
const PALMS: [(Vec3, Vec3); 2] = [
    (vec3(-1.22, 0.0, -0.12), vec3(-1.48, 1.08, -0.1)),
    (vec3(-1.0, 0.0, -0.62), vec3(-0.92, 0.78, -0.78)),
];

fn at_dusk(solid: Solid) -> Solid {
    solid.lit(vec3(6.0, 2.6, 2.4), vec3(1.12, 0.94, 0.8), rgb(0x62_5ca6))
}

pub fn island() -> Solid {
    let (cottage, windows) = cottage();
    let fire = logs().scaled(Vec3::splat(0.3)).moved(-0.78, 0.0, 0.82);
    let lighthouse = |part: Solid| part.moved(-0.1, 0.0, -0.1);
    let lantern = Solid::lathe(8, &[(0.16, 1.66), (0.16, 1.42)]).colored(0xff_f4b4);
    let lit = land(14) + lighthouse(tower()) + cottage + trunks() + boulders() + shrubs() + fire;
    at_dusk(lit) + lighthouse(lantern) + windows + pool() + shadows()
}

/// A small piece of the same land, of radius 1.7 too.
pub fn islet() -> Solid {
    at_dusk(land(6))
}

/// A turf over a hanging rock.
fn land(sides: usize) -> Solid {
    let speckled = |at| Vec3::splat(1.0 + 0.05 * jitter(at, 4));
    let layer = |profile: &[(f32, f32)], color| Solid::lathe(sides, profile).colored(color);
    let top = layer(&[(0.0, 0.0), (0.9, 0.0), (1.62, 0.0)], 0x4f_b878);
    let lip = layer(&[(1.62, 0.0), (1.72, -0.14)], 0x3a_9c6c);
    let soil = layer(&[(1.72, -0.14), (1.56, -0.4)], 0xe0_9468);
    let rock = layer(
        &[(1.56, -0.4), (1.2, -0.78), (0.66, -1.12), (0.0, -1.62)],
        0xa8_7290,
    );
    (top + lip + soil + rock)
        .each_corner(|corner| {
            let (at, depth) = (corner.position, (-corner.position.y).min(0.7));
            let shift = Vec3::from([1, 2, 3].map(|salt| jitter(at, salt)));
            corner.position += shift * (vec3(0.07, 0.0, 0.07) + vec3(0.2, 0.16, 0.2) * depth);
        })
        .faceted()
        .each_face(speckled)
}

fn tower() -> Solid {
    let turn = |profile: &[(f32, f32)], color| Solid::lathe(10, profile).colored(color);
    let wall = |height: f32| (0.34 - 0.11 * height, height);
    let stripes = (0..4).map(|index| {
        let (bottom, color) = (0.1 + 0.3 * index as f32, [0xff_f6ec, 0xf0_4448][index % 2]);
        turn(&[wall(bottom + 0.3), wall(bottom)], color)
    });
    let bar = Solid::surface(1, 1, |u, v| vec3(0.035 * (u - 0.5), 1.66 - 0.24 * v, 0.17))
        .colored(0x3c_3868);
    let door = Solid::block(vec3(0.07, 0.11, 0.03)).moved(0.0, 0.21, 0.31);
    stripes.sum::<Solid>()
        + turn(&[(0.3, 0.1), (0.4, 0.1), (0.43, 0.0)], 0xb8_a8b8)
        + turn(
            &[(0.0, 1.42), (0.31, 1.42), (0.31, 1.36), wall(1.3)],
            0x3c_3868,
        )
        + turn(&[(0.0, 1.92), (0.25, 1.66)], 0xf0_4448)
        + (0..4)
            .map(|index| bar.clone().turned(Vec3::Y, 0.1 + index as f32 / 4.0))
            .sum()
        + door.turned(Vec3::Y, 0.05).colored(0x3c_3868)
}

/// Its walls and roof, and the windows that glow.
fn cottage() -> (Solid, Solid) {
    let place = |part: Solid| part.turned(Vec3::Y, -0.07).moved(0.98, 0.0, -0.5);
    let walls = Solid::block(vec3(0.33, 0.18, 0.25)).moved(0.0, 0.18, 0.0);
    let roof = Solid::lathe(3, &[(0.0, 0.39), (1.0, 0.39), (1.0, -0.39), (0.0, -0.39)])
        .turned(Vec3::X, -0.25)
        .scaled(vec3(0.37, 0.18, 1.0))
        .turned(Vec3::Y, 0.25)
        .moved(0.0, 0.44, 0.0);
    let chimney = Solid::block(vec3(0.05, 0.12, 0.05)).moved(0.18, 0.6, -0.06);
    let windows = [-0.15, 0.15].map(|x| {
        Solid::surface(1, 1, |u, v| {
            vec3(x + 0.13 * (u - 0.5), 0.27 - 0.14 * v, 0.26)
        })
    });
    (
        place((walls + chimney).colored(0xff_f0e0) + roof.colored(0xe0_5450)),
        place(windows.into_iter().sum::<Solid>().colored(0xff_dc64)),
    )
}

fn trunks() -> Solid {
    let trunks = PALMS.map(|(root, crown)| {
        Solid::surface(4, 3, |u, v| {
            let lean = (1.0 - v) * (1.0 - v);
            let center = root + (crown - root) * vec3(lean, 1.0 - v, lean);
            center + around(u, 0.035 + 0.03 * v, 0.0)
        })
    });
    trunks.into_iter().sum::<Solid>().colored(0xc8_8860)
}

pub fn palm_crowns() -> Solid {
    let crowns = PALMS.into_iter().flat_map(|(_, crown)| {
        (0..7).map(move |index| {
            frond(
                2,
                0.3 + 0.3 * crown.y,
                0.75 + 0.45 * (index % 2) as f32,
                1.15,
            )
            .turned(Vec3::Y, index as f32 / 7.0 + crown.y)
            .moved(crown.x, crown.y, crown.z)
        })
    });
    (crowns.sum::<Solid>()).lit(vec3(6.0, 2.6, 2.4), vec3(1.0, 1.0, 0.8), rgb(0x48_78b0))
}

fn boulders() -> Solid {
    let boulders = [
        (1.38, 0.3, 0.17),
        (1.22, 0.12, 0.1),
        (-1.3, 0.5, 0.13),
        (0.16, 1.32, 0.11),
    ]
    .map(|(x, z, size)| {
        Solid::lathe(5, &[(0.0, 1.1), (0.75, 0.8), (1.1, -0.1)])
            .scaled(Vec3::splat(size))
            .moved(x, 0.0, z)
    });
    (boulders
        .into_iter()
        .sum::<Solid>()
        .roughened(Vec3::splat(0.025)))
    .colored(0xc4_b4cc)
}

fn shrubs() -> Solid {
    let shrubs = [
        (0.5, -1.15, 0.3),
        (1.42, -0.12, 0.15),
        (-0.5, -1.2, 0.24),
        (-0.3, 1.3, 0.12),
    ]
    .map(|(x, z, size)| {
        Solid::lathe(6, &[(0.0, 1.5), (0.7, 1.25), (1.0, 0.6), (0.75, 0.0)])
            .scaled(Vec3::splat(size))
            .moved(x, 0.0, z)
    });
    (shrubs
        .into_iter()
        .sum::<Solid>()
        .roughened(Vec3::splat(0.025)))
    .colored(0x6c_d070)
}

/// Of the tower and the cottage, painted just above the turf.
fn shadows() -> Solid {
    let shadows =
        [(-0.1, -0.1, 0.4, 1.42), (0.98, -0.5, 0.3, 0.85)].map(|(x, z, radius, length)| {
            Solid::surface(1, 1, |u, v| {
                vec3(
                    (2.0 * u - 1.0) * radius * (0.6 + 0.4 * v),
                    0.01,
                    (v - 1.0) * length,
                )
            })
            .turned(Vec3::Y, 0.19)
            .moved(x, 0.0, z)
        });
    shadows.into_iter().sum::<Solid>().colored(0x24_5c58)
}

/// The way that the water leaves the island, in turns.
const STREAM: f32 = 0.1;

fn pool() -> Solid {
    let disc = |inner, outer| Solid::lathe(9, &[(inner, 0.02), (outer, 0.02)]);
    let water = disc(0.0, 0.36).each_corner(|corner| {
        corner.color = rgb(0x20_8cd8).lerp(rgb(0x58_d0f0), corner.uv.y);
    });
    (water + disc(0.36, 0.44).colored(0xd8_b898))
        .scaled(vec3(1.15, 1.0, 0.85))
        .moved(0.0, 0.0, 1.16)
        .turned(Vec3::Y, STREAM)
}

/// A ribbon from the pool over the edge. v runs downstream, and red is how much of it is left.
pub fn waterfall() -> Solid {
    const COURSE: [(f32, f32); 7] = [
        (1.4, 0.04),
        (1.72, 0.04),
        (1.86, -0.12),
        (1.92, -0.35),
        (1.95, -0.6),
        (1.97, -0.85),
        (1.98, -1.1),
    ];
    Solid::surface(1, COURSE.len() - 1, |u, v| {
        let (z, y) = COURSE[(v * 6.0).round() as usize];
        vec3((u - 0.5) * (0.34 + 0.12 * v), y, z)
    })
    .each_corner(|corner| corner.color = Vec3::splat(2.0 - 2.0 * corner.uv.y))
    .turned(Vec3::Y, STREAM)
}

/// Two cones of light along ±z that fade to black.
pub fn beam() -> Solid {
    let cone = Solid::surface(8, 3, |u, v| {
        vec3(cos(u), sin(u), 0.0) * (0.08 + 0.36 * v) + Vec3::Z * (0.15 + 2.6 * v)
    })
    .each_corner(|corner| {
        corner.color = rgb(0xb8_9438) * (1.0 - corner.uv.y) * (1.0 - 0.5 * corner.uv.y)
    });
    cone.clone() + cone.turned(Vec3::Y, 0.5)
}

/// Overlapping puffs, 2 wide, with a flat base.
pub fn cloud() -> Solid {
    let puffs = [(-0.58, 0.34, 0.1), (0.0, 0.56, 0.0), (0.6, 0.4, 0.1)].map(|(x, radius, z)| {
        Solid::lathe(
            7,
            &[
                (0.0, 1.0),
                (0.62, 0.84),
                (1.0, 0.36),
                (0.92, 0.0),
                (0.0, 0.0),
            ],
        )
        .scaled(vec3(1.25, 1.0, 1.0) * radius)
        .moved(x, 0.0, z)
    });
    (puffs.into_iter().sum::<Solid>()).lit(vec3(6.0, 2.6, 2.4), rgb(0xff_ead8), rgb(0xd8_90c0))
}
