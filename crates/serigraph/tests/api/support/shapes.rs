//! Shapes that can be drawn from plain slices or baked.

use std::f64::consts::{PI, TAU};
use std::fmt::Write;
use std::sync::LazyLock;

use serigraph::asset::Model;
use serigraph::prelude::*;
use serigraph_bake::Baker;

/// A torus about the z axis, whose tube of radius 0.4 lies 1 from the origin.
pub static TORUS: LazyLock<Shape> = LazyLock::new(|| {
    Shape::surface(24, 12, |u, v| {
        let ((y, x), (z, outward)) = ((TAU * u.fract()).sin_cos(), (TAU * v.fract()).sin_cos());
        let reach = 1.0 + 0.4 * outward;
        (
            [reach * x, reach * y, 0.4 * z],
            [outward * x, outward * y, z],
        )
    })
});

/// A sphere of radius 1. The triangles at its poles have no area.
pub static SPHERE: LazyLock<Shape> = LazyLock::new(|| {
    Shape::surface(20, 10, |u, v| {
        let ((y, x), (z, outward)) = ((TAU * u.fract()).sin_cos(), (PI * (v - 0.5)).sin_cos());
        let point = [outward * x, outward * y, z];
        (point, point)
    })
});

pub static BAKED_TORUS: LazyLock<Mesh> = LazyLock::new(|| TORUS.bake());
pub static BAKED_SPHERE: LazyLock<Mesh> = LazyLock::new(|| SPHERE.bake());

pub fn vec3([x, y, z]: [f64; 3]) -> Vec3 {
    Vec3::new(Fx::from_num(x), Fx::from_num(y), Fx::from_num(z))
}

#[derive(Clone, Debug, Default)]
pub struct Shape {
    pub positions: Vec<Vec3>,
    pub normals: Vec<Normal>,
    pub uvs: Vec<Uv>,
    pub colors: Vec<Rgba>,
    pub triangles: Vec<[u16; 3]>,
}

impl Shape {
    /// A grid over the unit square, whose points `place` gives a position and a normal.
    pub fn surface(
        columns: u16,
        rows: u16,
        place: impl Fn(f64, f64) -> ([f64; 3], [f64; 3]),
    ) -> Self {
        let mut shape = Self::default();
        for (row, column) in
            (0..=rows).flat_map(|row| (0..=columns).map(move |column| (row, column)))
        {
            let (u, v) = (
                f64::from(column) / f64::from(columns),
                f64::from(row) / f64::from(rows),
            );
            let (position, normal) = place(u, v);
            shape.positions.push(vec3(position));
            shape.normals.push(Normal::new(vec3(normal)));
            shape.uvs.push(Uv::new(Fx::from_num(u), Fx::from_num(v)));
            shape
                .colors
                .push(Rgba::rgb((255.0 * u) as u8, (255.0 * v) as u8, 128));
            if row < rows && column < columns {
                let (here, above) = (
                    row * (columns + 1) + column,
                    (row + 1) * (columns + 1) + column,
                );
                shape
                    .triangles
                    .extend([[here, here + 1, above + 1], [here, above + 1, above]]);
            }
        }
        shape
    }

    /// The square from -1 to 1 in x and y, facing +z.
    pub fn square() -> Self {
        Self::surface(1, 1, |u, v| {
            ([2.0 * u - 1.0, 2.0 * v - 1.0, 0.0], [0.0, 0.0, 1.0])
        })
    }

    pub fn mesh(&self) -> Mesh<'_> {
        let mesh = Mesh::new(&self.positions, &self.triangles).unwrap();
        mesh.normals(&self.normals)
            .unwrap()
            .uvs(&self.uvs)
            .unwrap()
            .colors(&self.colors)
            .unwrap()
    }

    /// The same shape by way of an OBJ file and the baker.
    pub fn bake(&self) -> Mesh<'static> {
        let mut text = String::new();
        for (index, Vec3 { x, y, z }) in self.positions.iter().enumerate() {
            let [r, g, b, _] = <[u8; 4]>::from(self.colors[index]).map(|c| f32::from(c) / 255.0);
            let ([i, j, k], Uv { u, v }) =
                (self.normals[index].to_vec3().to_array(), self.uvs[index]);
            // OBJ counts v from the bottom of the image.
            let v = Fx::ONE - v;
            writeln!(
                text,
                "v {x:.6} {y:.6} {z:.6} {r} {g} {b}\nvn {i} {j} {k}\nvt {u} {v}"
            )
            .unwrap();
        }
        for [a, b, c] in self
            .triangles
            .iter()
            .map(|triangle| triangle.map(|index| index + 1))
        {
            writeln!(text, "f {a}/{a}/{a} {b}/{b}/{b} {c}/{c}/{c}").unwrap();
        }
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("shape.obj");
        std::fs::write(&file, text).unwrap();
        let words = Baker::new().bake(&file).unwrap().words().to_vec();
        Model::open(words.leak()).unwrap().mesh()
    }
}
