//! Packs small pieces of surface as a mesh's clusters. All of it runs in the compiler.

use crate::mesh::{Attributes, Cluster, Grid, Positions, Topology};
use crate::{Fx, Mesh, Normal, Uv, Vec3};

/// A unit is 2^14 steps of a shape's grid, so a step is 2^2 of `Fx`'s.
const STEP_BITS: u32 = 2;

/// A vertex before it is packed.
#[derive(Clone, Copy)]
pub(super) struct Corner {
    pub position: Vec3,
    pub normal: Vec3,
    pub tangent: Vec3,
    pub uv: Uv,
}

/// Up to `V` vertices and `T` triangles, which become one cluster.
pub(super) struct Patch<const V: usize, const T: usize> {
    corners: [Corner; V],
    corner_count: usize,
    triangles: [[u8; 3]; T],
    /// Each triangle's own normal.
    facings: [Vec3; T],
    triangle_count: usize,
}

impl<const V: usize, const T: usize> Patch<V, T> {
    pub const EMPTY: Self = Self {
        corners: [Corner {
            position: Vec3::ZERO,
            normal: Vec3::ZERO,
            tangent: Vec3::ZERO,
            uv: Uv::new(Fx::ZERO, Fx::ZERO),
        }; V],
        corner_count: 0,
        triangles: [[0; 3]; T],
        facings: [Vec3::ZERO; T],
        triangle_count: 0,
    };

    pub const fn corner_count(&self) -> usize {
        self.corner_count
    }

    pub const fn add_corner(&mut self, mut corner: Corner) {
        corner.position = position(nearest(corner.position));
        self.corners[self.corner_count] = corner;
        self.corner_count += 1;
    }

    /// Joins two corners and the ones after them, which lie to their right.
    pub const fn add_quad(&mut self, top_left: usize, bottom_left: usize) {
        self.add_triangle([top_left, bottom_left, bottom_left + 1]);
        self.add_triangle([top_left, bottom_left + 1, top_left + 1]);
    }

    /// Leaves out one with no area, as at a sphere's poles.
    const fn add_triangle(&mut self, [a, b, c]: [usize; 3]) {
        let origin = self.corners[a].position;
        let first = self.corners[b].position.minus(origin).normalized();
        let second = self.corners[c].position.minus(origin).normalized();
        let facing = first.cross(second).normalized();
        if !matches!(facing.to_bits(), [0, 0, 0]) {
            self.triangles[self.triangle_count] = [a as u8, b as u8, c as u8];
            self.facings[self.triangle_count] = facing;
            self.triangle_count += 1;
        }
    }

    /// The centre and radius of a sphere round the corners.
    const fn bounds(&self) -> ([i16; 3], u16) {
        let (mut positions, mut index) = ([Vec3::ZERO; V], 0);
        while index < V {
            positions[index] = self.corners[index].position;
            index += 1;
        }
        let (center, mut radius) = (nearest(Grid::around(&positions).center), 0);
        while index > 0 {
            index -= 1;
            let distance = positions[index].minus(position(center)).length().to_bits();
            radius = if distance > radius { distance } else { radius };
        }
        (center, (radius >> STEP_BITS) as u16 + 1)
    }

    /// The axis and spread of a cone round the triangles' normals.
    const fn cone(&self) -> ([i8; 3], u8) {
        let (mut sum, mut index) = (Vec3::ZERO, 0);
        while index < self.triangle_count {
            sum = sum.plus(self.facings[index]);
            index += 1;
        }
        let axis = Normal::new(sum);
        let (rounded, mut spread) = (axis.to_vec3().normalized(), 0);
        while index > 0 {
            index -= 1;
            let facing = self.facings[index];
            let sine = match facing.dot(rounded).is_positive() {
                // One more for rounding up, and one for the error of the facing.
                true => ((facing.cross(rounded).length().to_bits() * 255) >> 16) + 2,
                false => 255,
            };
            spread = if sine > spread { sine } else { spread };
        }
        (
            axis.to_bits(),
            if spread < 255 { spread as u8 } else { 255 },
        )
    }
}

const fn nearest(position: Vec3) -> [i16; 3] {
    const fn steps(bits: i32) -> i16 {
        ((bits + (1 << (STEP_BITS - 1))) >> STEP_BITS) as i16
    }
    let [x, y, z] = position.to_bits();
    [steps(x), steps(y), steps(z)]
}

const fn position([x, y, z]: [i16; 3]) -> Vec3 {
    Vec3::from_bits([
        (x as i32) << STEP_BITS,
        (y as i32) << STEP_BITS,
        (z as i32) << STEP_BITS,
    ])
}

/// `A × B × C` patches of `V` vertices each. Stable Rust cannot multiply const parameters in the
/// length of an array, so the arrays are nested, and flattened to be used.
pub(super) struct Surface<
    const V: usize,
    const T: usize,
    const A: usize,
    const B: usize,
    const C: usize,
> {
    points: [[[[[i16; 3]; V]; A]; B]; C],
    normals: [[[[Normal; V]; A]; B]; C],
    uvs: [[[[Uv; V]; A]; B]; C],
    triangles: [[[[[u8; 3]; T]; A]; B]; C],
    clusters: [[[Cluster; A]; B]; C],
    half: [i16; 3],
    patch_count: usize,
    triangle_count: usize,
}

const fn flat<E, const A: usize, const B: usize>(nested: &[[[E; A]; B]]) -> &[E] {
    nested.as_flattened().as_flattened()
}

const fn flat_mut<E, const A: usize, const B: usize>(nested: &mut [[[E; A]; B]]) -> &mut [E] {
    nested.as_flattened_mut().as_flattened_mut()
}

impl<const V: usize, const T: usize, const A: usize, const B: usize, const C: usize>
    Surface<V, T, A, B, C>
{
    pub const EMPTY: Self = Self {
        points: [[[[[0; 3]; V]; A]; B]; C],
        normals: [[[[Normal::Z; V]; A]; B]; C],
        uvs: [[[[Uv::new(Fx::ZERO, Fx::ZERO); V]; A]; B]; C],
        triangles: [[[[[0; 3]; T]; A]; B]; C],
        clusters: [[[Cluster {
            center: [0; 3],
            radius: 0,
            axis: [0; 3],
            spread: 0,
            first_vertex: 0,
            first_triangle: 0,
            vertex_count: V as u8,
            triangle_count: 0,
            part: 0,
        }; A]; B]; C],
        half: [0; 3],
        patch_count: 0,
        triangle_count: 0,
    };

    pub const fn add(&mut self, patch: &Patch<V, T>) {
        let number = self.patch_count;
        let cluster = &mut flat_mut(&mut self.clusters)[number];
        (cluster.center, cluster.radius) = patch.bounds();
        (cluster.axis, cluster.spread) = patch.cone();
        cluster.first_vertex = (number * V) as u32;
        cluster.first_triangle = self.triangle_count as u32;
        cluster.triangle_count = patch.triangle_count as u8;

        let mut index = 0;
        while index < V {
            let corner = patch.corners[index];
            let point = nearest(corner.position);
            flat_mut(&mut self.points)[number][index] = point;
            flat_mut(&mut self.uvs)[number][index] = corner.uv;
            flat_mut(&mut self.normals)[number][index] = Normal::new(corner.normal)
                .with_tangent(corner.tangent, corner.normal.cross(corner.tangent));
            let mut axis = 0;
            while axis < 3 {
                if point[axis].abs() > self.half[axis] {
                    self.half[axis] = point[axis].abs();
                }
                axis += 1;
            }
            index += 1;
        }
        let triangles = flat_mut(&mut self.triangles).as_flattened_mut();
        let unused = triangles.split_at_mut(self.triangle_count).1;
        unused.split_at_mut(T).0.copy_from_slice(&patch.triangles);
        self.triangle_count += patch.triangle_count;
        self.patch_count += 1;
    }

    pub const fn mesh(&self) -> Mesh<'_> {
        let triangles = flat(&self.triangles).as_flattened();
        Mesh {
            attributes: Attributes {
                grid: Grid {
                    center: Vec3::ZERO,
                    half: self.half,
                    exponent: STEP_BITS as i8 - 16,
                },
                positions: Positions::OnGrid(flat(&self.points).as_flattened()),
                normals: flat(&self.normals).as_flattened(),
                uvs: flat(&self.uvs).as_flattened(),
                ..Attributes::NONE
            },
            topology: Topology::Clustered {
                clusters: flat(&self.clusters),
                triangles: triangles.split_at(self.triangle_count).0,
            },
            part_ends: &[],
        }
    }
}
