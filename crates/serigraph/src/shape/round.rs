//! The sphere and the torus: an arc of a circle, swept round the y axis.

use super::patch::{MeshArrays, Patch, PatchVertex};
use crate::{Angle, Fx, Mesh, Uv, Vec3};

/// Quads along each side of a patch.
const SIDE: usize = 4;
const VERTICES: usize = (SIDE + 1) * (SIDE + 1);

/// Twice as many patches round the axis as along the arc.
type Swept<const DETAIL: usize> = MeshArrays<VERTICES, { 2 * SIDE * SIDE }, 2, DETAIL, DETAIL>;

pub(super) struct Sphere<const DETAIL: usize>;

impl<const DETAIL: usize> Sphere<DETAIL> {
    const ARRAYS: &'static Swept<DETAIL> = &sweep(Fx::ONE, 1);
    pub const MESH: &'static Mesh<'static> = &Self::ARRAYS.mesh();
}

pub(super) struct Torus<const DETAIL: usize, const TUBE: u8>;

impl<const DETAIL: usize, const TUBE: u8> Torus<DETAIL, TUBE> {
    const ARRAYS: &'static Swept<DETAIL> = &{
        assert!(matches!(TUBE, 1..=50), "a torus's TUBE is from 1 to 50");
        sweep(ratio(TUBE as usize, 100), 2)
    };
    pub const MESH: &'static Mesh<'static> = &Self::ARRAYS.mesh();
}

/// Sweeps `half_turns` of a circle that touches the unit cylinder from inside.
const fn sweep<const DETAIL: usize>(radius: Fx, half_turns: usize) -> Swept<DETAIL> {
    // Anything finer nears the limit that the compiler sets on const evaluation.
    assert!(matches!(DETAIL, 1..=4), "a shape's DETAIL is from 1 to 4");
    let (columns, rows) = (2 * DETAIL * SIDE, DETAIL * SIDE);
    let (mut arrays, mut number) = (MeshArrays::EMPTY, 0);
    while number < 2 * DETAIL * DETAIL {
        let (left, top) = (number % (2 * DETAIL) * SIDE, number / (2 * DETAIL) * SIDE);
        let (mut patch, mut index) = (Patch::EMPTY, 0);
        while index < VERTICES {
            let (column, row) = (left + index % (SIDE + 1), top + index / (SIDE + 1));
            // Angles wrap exactly, so the two sides of a seam get the same positions.
            let round = Angle::from_ratio((column + columns / 2) as u32, columns as u32);
            let down = Angle::from_ratio((row * half_turns) as u32, 2 * rows as u32);
            let outwards = Vec3::new(round.sin(), Fx::ZERO, round.cos());
            let normal = outwards.times(down.sin()).plus(Vec3::Y.times(down.cos()));
            let center = outwards.times(Fx::ONE.saturating_sub(radius));
            patch.add_vertex(PatchVertex {
                position: center.plus(normal.times(radius)),
                normal,
                tangent: Vec3::Y.cross(outwards),
                uv: Uv::new(ratio(column, columns), ratio(row, rows)),
            });
            index += 1;
        }
        let mut quad = 0;
        while quad < SIDE * SIDE {
            let top_left = quad + quad / SIDE;
            patch.add_quad(top_left, top_left + SIDE + 1);
            quad += 1;
        }
        arrays.add(&patch);
        number += 1;
    }
    arrays
}

const fn ratio(numerator: usize, denominator: usize) -> Fx {
    Fx::from_bits(((numerator << 16) / denominator) as i32)
}
