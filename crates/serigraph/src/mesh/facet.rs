//! Which triangles meet at each edge.

use core::mem::offset_of;

use bytemuck::{Pod, Zeroable};
use serigraph_format::Facet as Record;

use super::{Mesh, Normal, Positions, Topology};
use crate::{Error, Vec3};

/// A triangle that knows its neighbours, as an [`Extrusion`](crate::Extrusion) needs. It takes 16
/// bytes.
///
/// The baker makes a model's facets on request; [`find`](Self::find) serves other meshes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct Facet {
    pub(crate) corners: [u16; 3],
    /// The facet across the edge from each corner to the next, or [`NONE`]. It names this one back.
    pub(crate) neighbors: [u16; 3],
    normal: Normal,
}

const NONE: u16 = Record::NO_NEIGHBOR;

// A blob's facets are cast to this type in place.
const _: () = assert!(
    offset_of!(Facet, neighbors) == offset_of!(Record, neighbors)
        && offset_of!(Facet, normal) == offset_of!(Record, normal)
);

impl Facet {
    /// The facets of a mesh with `N` triangles. Edges meet if their ends have the same positions,
    /// so seams in normals or texture coordinates do not part them.
    ///
    /// In a `static` they are worked out by the compiler, and take no RAM.
    ///
    /// ```
    /// use serigraph::{Facet, shape};
    ///
    /// static BALL: [Facet; 224] = match Facet::find(shape::sphere::<2>()) {
    ///     Ok(facets) => facets,
    ///     Err(_) => panic!("the sphere has another number of triangles"),
    /// };
    /// ```
    ///
    /// # Errors
    ///
    /// [`Error::AttributeCount`] unless the mesh has `N` triangles, and
    /// [`Error::IndexOutOfRange`] if it has over 65,535 of those or 65,536 vertices.
    pub const fn find<const N: usize>(mesh: &Mesh<'_>) -> Result<[Self; N], Error> {
        if N > NONE as usize || mesh.vertex_count() > 1 << 16 {
            return Err(Error::IndexOutOfRange);
        }
        let lone = Self {
            corners: [0; 3],
            neighbors: [NONE; 3],
            normal: Normal::Z,
        };
        let mut facets = [lone; N];
        if !list_corners(mesh, &mut facets) {
            return Err(Error::AttributeCount);
        }
        // A hash table of the edges so far, each as 4 × facet + corner. A quarter stays empty.
        let mut table = [[usize::MAX; 4]; N];
        let mut index = 0;
        while index < N {
            let [a, b, c] = facets[index].corners;
            facets[index].normal = Normal::of_triangle([at(mesh, a), at(mesh, b), at(mesh, c)]);
            let mut corner = 0;
            while corner < 3 {
                pair(
                    mesh,
                    &mut facets,
                    table.as_flattened_mut(),
                    4 * index + corner,
                );
                corner += 1;
            }
            index += 1;
        }
        Ok(facets)
    }

    pub(crate) const fn normal(&self) -> Normal {
        self.normal
    }
}

/// Returns whether the mesh has one triangle for each facet.
const fn list_corners(mesh: &Mesh<'_>, facets: &mut [Facet]) -> bool {
    let mut count = 0;
    match mesh.topology {
        Topology::Listed(triangles) => {
            while count < triangles.len() && triangles.len() == facets.len() {
                facets[count].corners = triangles[count];
                count += 1;
            }
            triangles.len() == facets.len()
        }
        Topology::Clustered {
            mut clusters,
            triangles,
        } => {
            while let [cluster, rest @ ..] = clusters {
                let (first, mut own) = (cluster.first_vertex as u16, 0);
                while own < cluster.triangle_count as usize {
                    let index = own.saturating_add(cluster.first_triangle as usize);
                    if index >= triangles.len() || count == facets.len() {
                        return false;
                    }
                    let [a, b, c] = triangles[index];
                    facets[count].corners = [
                        first.wrapping_add(a as u16),
                        first.wrapping_add(b as u16),
                        first.wrapping_add(c as u16),
                    ];
                    (own, count) = (own + 1, count + 1);
                }
                clusters = rest;
            }
            count == facets.len()
        }
    }
}

/// Joins an edge to an earlier one that runs the other way and is still free, or leaves it waiting.
const fn pair(mesh: &Mesh<'_>, facets: &mut [Facet], table: &mut [usize], edge: usize) {
    let [from, to] = ends(mesh, facets, edge);
    let mut slot = (hash(from).wrapping_add(hash(to)) >> 8) as usize % table.len();
    while table[slot] != usize::MAX {
        let other = table[slot];
        if facets[other / 4].neighbors[other % 4] == NONE {
            let [other_from, other_to] = ends(mesh, facets, other);
            if matches!(other_from.minus(to).to_bits(), [0, 0, 0])
                && matches!(other_to.minus(from).to_bits(), [0, 0, 0])
            {
                facets[other / 4].neighbors[other % 4] = (edge / 4) as u16;
                facets[edge / 4].neighbors[edge % 4] = (other / 4) as u16;
                return;
            }
        }
        slot = (slot + 1) % table.len();
    }
    table[slot] = edge;
}

const fn ends(mesh: &Mesh<'_>, facets: &[Facet], edge: usize) -> [Vec3; 2] {
    let corners = facets[edge / 4].corners;
    [
        at(mesh, corners[edge % 4]),
        at(mesh, corners[(edge % 4 + 1) % 3]),
    ]
}

const fn hash(position: Vec3) -> u32 {
    const fn stir(state: u32, value: i32) -> u32 {
        (state ^ value as u32)
            .wrapping_mul(0x9e37_79b1)
            .rotate_left(15)
    }
    let [x, y, z] = position.to_bits();
    stir(stir(stir(0, x), y), z)
}

/// A vertex's position, at some scale that is the same for the whole mesh.
const fn at(mesh: &Mesh<'_>, index: u16) -> Vec3 {
    let index = index as usize;
    match mesh.attributes.positions {
        Positions::OnGrid(points) if index < points.len() => {
            let [x, y, z] = points[index];
            Vec3::from_bits([x as i32, y as i32, z as i32])
        }
        Positions::Free(positions) if index < positions.len() => positions[index],
        _ => Vec3::ZERO,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::shape;

    #[test]
    fn every_edge_of_a_closed_mesh_has_its_opposite() {
        let facets: [Facet; 576] = Facet::find(&shape::TORUS).unwrap();
        for (index, facet) in facets.iter().enumerate() {
            for (corner, neighbor) in facet.neighbors.map(usize::from).into_iter().enumerate() {
                let back = facets[neighbor]
                    .neighbors
                    .iter()
                    .position(|&back| usize::from(back) == index);
                let [from, to] = ends(&shape::TORUS, &facets, 4 * index + corner);
                assert_eq!(
                    ends(&shape::TORUS, &facets, 4 * neighbor + back.unwrap()),
                    [to, from]
                );
            }
        }
    }

    #[test]
    fn open_and_crowded_edges_are_left_alone() {
        let corners = [Vec3::ZERO, Vec3::X, Vec3::Y, Vec3::Z, -Vec3::Y];
        let fin = Mesh::new(&corners, &[[0, 1, 2], [1, 0, 3], [1, 0, 4]]).unwrap();
        let facets: [Facet; 3] = Facet::find(&fin).unwrap();
        let neighbors = facets.map(|facet| facet.neighbors);
        assert_eq!(neighbors, [[1, NONE, NONE], [0, NONE, NONE], [NONE; 3]]);
        assert_eq!(facets[0].normal(), Normal::Z);
        assert_eq!(Facet::find::<2>(&fin), Err(Error::AttributeCount));
        assert_eq!(Facet::find::<13>(&shape::CUBE), Err(Error::AttributeCount));
    }
}
