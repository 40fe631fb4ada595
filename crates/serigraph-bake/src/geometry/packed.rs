//! The mesh as the renderer has it: quantised, welded and cut into clusters.

use std::ops::Range;

use glam::{DVec2, DVec3, Vec3};

use super::grid::{Grid, to_fixed};
use super::{bounding_box, weld};
use crate::baker::{Attribute, Attributes};
use crate::cluster::{self, Bounds, Order};
use crate::error::{Error, ErrorKind, Result};
use crate::scene::{Surface, SurfaceKey, Vertex, WHITE};

/// An attribute that is left out has its default here, so that it keeps no vertices apart.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct PackedVertex {
    pub position: [i16; 3],
    pub normal: [i8; 4],
    pub smooth_normal: [i8; 4],
    /// 16.16.
    pub uv: [i32; 2],
    pub color: [u8; 4],
}

pub(crate) struct Cluster {
    pub vertices: Range<usize>,
    pub triangles: Range<usize>,
    pub bounds: Bounds,
}

pub(crate) struct Part {
    pub key: SurfaceKey,
    pub nodes: Vec<String>,
    pub clusters: Range<usize>,
    /// The middle of its bounding box, by which it is sorted.
    pub center: DVec3,
}

pub(crate) struct PackedMesh {
    pub grid: Grid,
    /// Those that any part has.
    pub attributes: Attributes,
    /// Whether parts are given tangents as they are added.
    pub has_tangents: bool,
    pub vertices: Vec<PackedVertex>,
    pub triangles: Vec<[u8; 3]>,
    pub clusters: Vec<Cluster>,
    pub parts: Vec<Part>,
}

impl PackedMesh {
    pub fn new(grid: Grid) -> Self {
        let (vertices, triangles, clusters, parts) = Default::default();
        Self {
            grid,
            attributes: Attributes::NONE,
            has_tangents: false,
            vertices,
            triangles,
            clusters,
            parts,
        }
    }

    /// `smooth_normals` has one for each corner, or is empty.
    pub fn add_part(
        &mut self,
        key: SurfaceKey,
        surface: &Surface,
        smooth_normals: &[Vec3],
        keep: Attributes,
        order: Order,
    ) -> Result<()> {
        let mut corners = Vec::with_capacity(3 * surface.triangles.len());
        for (index, triangle) in surface.triangles.iter().enumerate() {
            let mut packed = Vec::with_capacity(3);
            for (corner, vertex) in (3 * index..).zip(&triangle.corners) {
                packed.push(self.pack(vertex, smooth_normals.get(corner), keep)?);
            }
            // Slivers stay, since they may seal a crack; a repeated corner can cover nothing.
            if (0..3).all(|i| packed[i].position != packed[(i + 1) % 3].position) {
                corners.extend(packed);
            }
        }
        if corners.is_empty() {
            return Ok(());
        }
        if self.has_tangents && keep.has(Attribute::Normal) && keep.has(Attribute::Uv) {
            super::tangents::add(&mut corners);
        }
        let (indices, firsts) = weld(corners.iter());
        let vertices: Vec<PackedVertex> = firsts.into_iter().map(|first| corners[first]).collect();
        let positions: Vec<[i16; 3]> = vertices.iter().map(|vertex| vertex.position).collect();
        let triangles = indices.as_chunks().0;

        let first = self.clusters.len();
        for members in cluster::partition(&positions, triangles, order) {
            self.add_cluster(
                members.iter().map(|&member| triangles[member as usize]),
                &vertices,
            );
        }
        let (middle, _) = bounding_box(
            positions
                .iter()
                .map(|position| position.map(f64::from).into()),
        );
        self.parts.push(Part {
            key,
            nodes: surface.nodes(),
            clusters: first..self.clusters.len(),
            center: self.grid.position(middle),
        });
        self.attributes = self.attributes.union(keep);
        Ok(())
    }

    fn pack(
        &self,
        vertex: &Vertex,
        smooth_normal: Option<&Vec3>,
        keep: Attributes,
    ) -> Result<PackedVertex> {
        let normal = if keep.has(Attribute::Normal) {
            vertex.normal
        } else {
            Vec3::ZERO
        };
        let uv = if keep.has(Attribute::Uv) {
            vertex.uv.as_dvec2()
        } else {
            DVec2::ZERO
        };
        let (Some(u), Some(v)) = (to_fixed(uv.x), to_fixed(uv.y)) else {
            let cause = format!("has the texture coordinate {uv}; the limit is 32767 either way");
            return Err(Error::new(ErrorKind::TooLarge, cause));
        };
        Ok(PackedVertex {
            position: self.grid.snap(vertex.position),
            normal: pack_normal(normal),
            smooth_normal: smooth_normal.copied().map(pack_normal).unwrap_or_default(),
            uv: [u, v],
            color: if keep.has(Attribute::Color) {
                vertex.color
            } else {
                WHITE
            },
        })
    }

    fn add_cluster(
        &mut self,
        triangles: impl Iterator<Item = [u32; 3]>,
        vertices: &[PackedVertex],
    ) {
        let (first_vertex, first_triangle) = (self.vertices.len(), self.triangles.len());
        let mut used = Vec::new();
        let mut local = |index: u32| {
            used.iter()
                .position(|&known| known == index)
                .unwrap_or_else(|| {
                    used.push(index);
                    used.len() - 1
                }) as u8
        };
        self.triangles
            .extend(triangles.map(|triangle| triangle.map(&mut local)));
        self.vertices
            .extend(used.iter().map(|&index| vertices[index as usize]));

        let positions: Vec<_> = self.vertices[first_vertex..]
            .iter()
            .map(|vertex| vertex.position)
            .collect();
        self.clusters.push(Cluster {
            vertices: first_vertex..self.vertices.len(),
            triangles: first_triangle..self.triangles.len(),
            bounds: Bounds::of(&positions, &self.triangles[first_triangle..]),
        });
    }
}

/// 127 is one.
pub(super) fn pack_normal(normal: Vec3) -> [i8; 4] {
    (normal * 127.0)
        .round()
        .extend(0.0)
        .to_array()
        .map(|component| component as i8)
}
