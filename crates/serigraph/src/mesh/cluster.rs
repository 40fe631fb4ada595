//! The pieces that a baked mesh is cut into.

use bytemuck::{Pod, Zeroable};

/// At most 48 vertices and 64 triangles that lie close together and face much the same way.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Cluster {
    /// The centre of a sphere round the vertices, on the mesh's grid.
    pub center: [i16; 3],
    /// In grid steps.
    pub radius: u16,
    /// The axis of a cone round the triangles' normals, about 127 long.
    pub axis: [i8; 3],
    /// The sine of the cone's half angle, in 255ths; 255 if it is a right angle or more.
    pub spread: u8,
    pub first_vertex: u32,
    pub first_triangle: u32,
    pub vertex_count: u8,
    pub triangle_count: u8,
    pub reserved: u16,
}
