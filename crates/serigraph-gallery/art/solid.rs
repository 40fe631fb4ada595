//! A small modelling kit. Angles are in turns, and colours run from 0 to 1.

use std::f32::consts::TAU;
use std::ops::Add;

use glam::{Affine3A, Vec2, Vec3, vec2, vec3};

use crate::noise::jitter;

pub fn sin(turns: f32) -> f32 {
    libm::sinf(turns * TAU)
}

pub fn cos(turns: f32) -> f32 {
    libm::cosf(turns * TAU)
}

/// A point round the y axis, from +z towards +x.
pub fn around(turns: f32, radius: f32, y: f32) -> Vec3 {
    vec3(radius * sin(turns), y, radius * cos(turns))
}

/// From `0xRRGGBB`.
pub fn rgb(hex: u32) -> Vec3 {
    let [_, r, g, b] = hex.to_be_bytes().map(f32::from);
    vec3(r, g, b) / 255.0
}

#[derive(Clone, Copy)]
pub struct Corner {
    pub position: Vec3,
    pub normal: Vec3,
    pub uv: Vec2,
    pub color: Vec3,
}

/// Unindexed triangles. The baker welds their corners.
#[derive(Clone, Default)]
pub struct Solid(Vec<[Corner; 3]>);

impl Solid {
    /// A smooth white surface over the unit square. From the front, u runs right and v down.
    pub fn surface(columns: usize, rows: usize, surface: impl Fn(f32, f32) -> Vec3) -> Self {
        const STEP: f32 = 0.002;
        let corner = |column: usize, row: usize| {
            let (u, v) = (column as f32 / columns as f32, row as f32 / rows as f32);
            // A pole has no slope of its own, so look just beside it.
            let inner = v.clamp(STEP, 1.0 - STEP);
            let right = surface(u + STEP, inner) - surface(u - STEP, inner);
            let up = surface(u, inner - STEP) - surface(u, inner + STEP);
            Corner {
                position: surface(u, v),
                normal: right.cross(up).normalize_or(Vec3::Y),
                uv: vec2(u, v),
                color: Vec3::ONE,
            }
        };
        let mut triangles = Vec::new();
        for (x, y) in (0..rows).flat_map(|y| (0..columns).map(move |x| (x, y))) {
            let [a, b, c, d] =
                [(x, y), (x, y + 1), (x + 1, y + 1), (x + 1, y)].map(|(x, y)| corner(x, y));
            triangles.extend([[a, b, c], [a, c, d]]);
        }
        triangles.retain(|triangle| area(triangle).length() > 1e-5);
        Self(triangles)
    }

    /// Turns a profile of radii and heights round the y axis, from the top or the middle outwards.
    pub fn lathe(sides: usize, profile: &[(f32, f32)]) -> Self {
        let rows = profile.len() - 1;
        Self::surface(sides, rows, |u, v| {
            let (radius, y) = profile[(v * rows as f32).round() as usize];
            around(u, radius, y)
        })
        .faceted()
    }

    pub fn ellipsoid(sides: usize, radii: Vec3) -> Self {
        Self::surface(sides, (sides * 2).div_ceil(3), |u, v| {
            around(u, sin(v / 2.0), cos(v / 2.0)) * radii
        })
    }

    /// A box round the origin.
    pub fn block(half: Vec3) -> Self {
        let diagonal = 2f32.sqrt();
        let side = Self::lathe(4, &[(diagonal, 1.0), (diagonal, -1.0)]).turned(Vec3::Y, 0.125);
        let top = Self::surface(1, 1, |u, v| vec3(2.0 * u - 1.0, 1.0, 2.0 * v - 1.0));
        (side + top.clone() + top.turned(Vec3::X, 0.5)).scaled(half)
    }

    pub fn each_corner(mut self, change: impl FnMut(&mut Corner)) -> Self {
        self.0.iter_mut().flatten().for_each(change);
        self
    }

    pub fn colored(self, hex: u32) -> Self {
        self.each_corner(|corner| corner.color = rgb(hex))
    }

    /// Multiplies each triangle's colour by a function of its middle.
    pub fn each_face(mut self, color: impl Fn(Vec3) -> Vec3) -> Self {
        for triangle in &mut self.0 {
            let color = color(triangle.iter().map(|corner| corner.position).sum::<Vec3>() / 3.0);
            triangle.iter_mut().for_each(|corner| corner.color *= color);
        }
        self
    }

    pub fn faceted(mut self) -> Self {
        for triangle in &mut self.0 {
            let normal = area(triangle).normalize();
            triangle
                .iter_mut()
                .for_each(|corner| corner.normal = normal);
        }
        self
    }

    /// Moves corners at random, by up to `reach`, without opening cracks.
    pub fn roughened(self, reach: Vec3) -> Self {
        self.each_corner(|corner| {
            corner.position +=
                reach * Vec3::from([1, 2, 3].map(|salt| jitter(corner.position, salt)));
        })
        .faceted()
    }

    pub fn moved(self, x: f32, y: f32, z: f32) -> Self {
        self.transformed(Affine3A::from_translation(vec3(x, y, z)))
    }

    pub fn scaled(self, factors: Vec3) -> Self {
        self.transformed(Affine3A::from_scale(factors))
    }

    pub fn turned(self, axis: Vec3, turns: f32) -> Self {
        self.transformed(Affine3A::from_axis_angle(axis, turns * TAU))
    }

    fn transformed(self, transform: Affine3A) -> Self {
        let for_normals = transform.matrix3.inverse().transpose();
        self.each_corner(|corner| {
            corner.position = transform.transform_point3(corner.position);
            corner.normal = (for_normals * corner.normal).normalize();
        })
    }

    /// Bakes light into the colours: `shade` where the surface faces away, rising to `light`.
    pub fn lit(self, to_light: Vec3, light: Vec3, shade: Vec3) -> Self {
        self.each_corner(|corner| {
            let facing = corner.normal.dot(to_light.normalize());
            corner.color *= shade.lerp(light, (0.3 + 0.8 * facing).clamp(0.0, 1.0));
        })
    }

    pub fn to_obj(&self) -> String {
        let mut text = String::new();
        for (index, corner) in self.0.iter().flatten().enumerate() {
            let ([x, y, z], [r, g, b]) = (
                corner.position.to_array(),
                corner.color.min(Vec3::ONE).to_array(),
            );
            text += &format!("v {x:.4} {y:.4} {z:.4} {r:.3} {g:.3} {b:.3}\n");
            let ([x, y, z], [u, v]) = (corner.normal.to_array(), corner.uv.to_array());
            text += &format!("vn {x:.3} {y:.3} {z:.3}\nvt {u:.4} {:.4}\n", 1.0 - v);
            if index % 3 == 2 {
                text += "f -3/-3/-3 -2/-2/-2 -1/-1/-1\n";
            }
        }
        text
    }
}

fn area([a, b, c]: &[Corner; 3]) -> Vec3 {
    (b.position - a.position).cross(c.position - a.position) / 2.0
}

impl Add for Solid {
    type Output = Self;

    fn add(mut self, other: Self) -> Self {
        self.0.extend(other.0);
        self
    }
}

impl std::iter::Sum for Solid {
    fn sum<I: Iterator<Item = Self>>(parts: I) -> Self {
        parts.fold(Self::default(), Self::add)
    }
}
