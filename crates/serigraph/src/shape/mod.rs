//! Ready-made meshes, with normals, tangents and texture coordinates.
//!
//! Each reaches from −1 to 1 round its origin. They are made by the compiler, in the same form as
//! a baked mesh, so they draw as quickly, need no RAM, and take flash only if they are named.
//!
//! ```
//! use serigraph::prelude::*;
//!
//! const CLAY: Pass = Pass::new(&Lambert::new(Rgba::rgb(200, 120, 80)));
//! let camera = Camera::perspective(Angle::from_degrees(60.0), fx(1.0), fx(20.0));
//!
//! let mut slots = [DrawSlot::EMPTY; 2];
//! let mut frame = Frame::new(Size::new(240, 240), &camera, &mut slots)?;
//! frame.submit(&shape::CUBE, &CLAY, Transform::translation(Vec3::from_ints(-2, 0, -6)))?;
//! frame.submit(shape::sphere::<2>(), &CLAY, Transform::translation(Vec3::from_ints(2, 0, -6)))?;
//! # Ok::<(), serigraph::Error>(())
//! ```

mod patch;
mod round;

use patch::{MeshArrays, Patch, PatchVertex};

use crate::{Fx, Mesh, Uv, Vec3};

/// A square in the xy plane that faces +z, with the whole texture upright on it.
pub static QUAD: Mesh<'static> = {
    const ARRAYS: &MeshArrays<4, 2, 1, 1, 1> = &{
        let mut patch = Patch::EMPTY;
        add_square(&mut patch, Vec3::ZERO, Vec3::X, Vec3::Y);
        let mut arrays = MeshArrays::EMPTY;
        arrays.add(&patch);
        arrays
    };
    ARRAYS.mesh()
};

/// A cube with hard edges, and the whole texture on each face.
pub static CUBE: Mesh<'static> = {
    const ARRAYS: &MeshArrays<24, 12, 1, 1, 1> = &{
        let (left, back) = (Vec3::from_ints(-1, 0, 0), Vec3::from_ints(0, 0, -1));
        let rights_and_ups = [
            (Vec3::X, Vec3::Y),
            (back, Vec3::Y),
            (left, Vec3::Y),
            (Vec3::Z, Vec3::Y),
            (Vec3::X, back),
            (Vec3::X, Vec3::Z),
        ];
        let (mut patch, mut face) = (Patch::EMPTY, 0);
        while face < rights_and_ups.len() {
            let (right, up) = rights_and_ups[face];
            add_square(&mut patch, right.cross(up), right, up);
            face += 1;
        }
        let mut arrays = MeshArrays::EMPTY;
        arrays.add(&patch);
        arrays
    };
    ARRAYS.mesh()
};

/// [`sphere::<3>()`](sphere), which has 528 triangles.
pub static SPHERE: Mesh<'static> = *sphere::<3>();

/// [`torus::<3, 30>()`](torus), which has 576 triangles.
pub static TORUS: Mesh<'static> = *torus::<3, 30>();

/// A sphere with its poles on the y axis, `8 × DETAIL` segments round and `4 × DETAIL` from pole
/// to pole. `DETAIL` is from 1 to 4, and the mesh takes about `1,140 × DETAIL²` bytes of flash.
///
/// The texture wraps round it as a map of the world does, with its middle at +z.
pub const fn sphere<const DETAIL: usize>() -> &'static Mesh<'static> {
    round::Sphere::<DETAIL>::MESH
}

/// A ring round the y axis, with as many segments as a [`sphere`]. Its outer radius is 1, and the
/// radius of its tube is `TUBE` hundredths, from 1 to 50.
///
/// The texture wraps once round the ring and once round the tube.
pub const fn torus<const DETAIL: usize, const TUBE: u8>() -> &'static Mesh<'static> {
    round::Torus::<DETAIL, TUBE>::MESH
}

const fn add_square<const V: usize, const T: usize>(
    patch: &mut Patch<V, T>,
    center: Vec3,
    right: Vec3,
    up: Vec3,
) {
    let (first, mut vertex) = (patch.vertex_count(), 0);
    while vertex < 4 {
        let (u, v) = (vertex % 2, vertex / 2);
        patch.add_vertex(PatchVertex {
            position: center
                .plus(right.times(Fx::const_from_int(2 * u - 1)))
                .plus(up.times(Fx::const_from_int(1 - 2 * v))),
            normal: right.cross(up),
            tangent: right,
            uv: Uv::new(Fx::const_from_int(u), Fx::const_from_int(v)),
        });
        vertex += 1;
    }
    patch.add_quad(first, first + 2);
}

#[cfg(test)]
mod tests;
