//! The scene's meshes, built as surfaces of revolution at compile time.

use serigraph::prelude::*;

/// A brilliant cut: table, crown, girdle and pavilion.
pub static JEWEL: Mesh<'static> = const {
    &Faceted::<{ 3 * 64 }, 64>::revolve(
        8,
        &[
            ring(0.0, 0.46, 0),
            ring(0.52, 0.46, 0),
            ring(0.78, 0.28, 1),
            ring(0.9, 0.06, 0),
            ring(0.46, -0.52, 1),
            ring(0.0, -1.0, 0),
        ],
    )
}
.mesh();

/// An elongated octahedron.
pub static CRYSTAL: Mesh<'static> = const {
    &Faceted::<{ 3 * 8 }, 8>::revolve(
        4,
        &[ring(0.0, 0.55, 0), ring(0.4, 0.0, 0), ring(0.0, -0.55, 0)],
    )
}
.mesh();

pub static DISC: Mesh<'static> =
    const { &Faceted::<{ 3 * 20 }, 20>::revolve(20, &[ring(0.0, 0.0, 0), ring(1.72, 0.0, 0)]) }
        .mesh();

/// The bevel round the disc.
pub static RIM: Mesh<'static> =
    const { &Faceted::<{ 3 * 40 }, 40>::revolve(20, &[ring(1.72, 0.0, 0), ring(1.8, -0.09, 0)]) }
        .mesh();

#[derive(Clone, Copy)]
struct Ring {
    radius: Fx,
    height: Fx,
    /// How far its corners are rotated, in half sides.
    twist: u32,
}

const fn ring(radius: f32, height: f32, twist: u32) -> Ring {
    Ring {
        radius: fx(radius),
        height: fx(height),
        twist,
    }
}

impl Ring {
    const fn corner(self, index: u32, sides: u32) -> Vec3 {
        let angle = Angle::from_ratio((2 * index + self.twist) % (2 * sides), 2 * sides);
        Transform::rotation_y(angle).point(Vec3::new(Fx::ZERO, self.height, self.radius))
    }
}

/// Flat triangles, each with three vertices of its own.
struct Faceted<const VERTICES: usize, const TRIANGLES: usize> {
    positions: [Vec3; VERTICES],
    normals: [Normal; VERTICES],
    triangles: [[u16; 3]; TRIANGLES],
    count: usize,
}

impl<const VERTICES: usize, const TRIANGLES: usize> Faceted<VERTICES, TRIANGLES> {
    /// Joins each ring to the next, from the top or the middle outwards.
    const fn revolve(sides: u32, mut rings: &[Ring]) -> Self {
        let mut shape = Self {
            positions: [Vec3::ZERO; VERTICES],
            normals: [Normal::Z; VERTICES],
            triangles: [[0; 3]; TRIANGLES],
            count: 0,
        };
        while let [upper, lower, ..] = rings {
            // Starting one corner on keeps a twisted upper ring between the lower one's corners.
            let lead = (upper.twist > lower.twist) as u32;
            let mut side = 0;
            while side < sides {
                let (a, b) = (upper.corner(side, sides), upper.corner(side + 1, sides));
                let (c, d) = (
                    lower.corner(side + lead, sides),
                    lower.corner(side + lead + 1, sides),
                );
                if upper.radius.to_bits() != 0 {
                    shape.push([a, c, b]);
                }
                if lower.radius.to_bits() != 0 {
                    shape.push([b, c, d]);
                }
                side += 1;
            }
            rings = rings.split_at(1).1;
        }
        assert!(shape.count == TRIANGLES);
        shape
    }

    const fn push(&mut self, corners @ [a, b, c]: [Vec3; 3]) {
        let normal = Normal::new(b.minus(a).cross(c.minus(a)));
        let mut corner = 0;
        while corner < 3 {
            let vertex = 3 * self.count + corner;
            self.positions[vertex] = corners[corner];
            self.normals[vertex] = normal;
            self.triangles[self.count][corner] = vertex as u16;
            corner += 1;
        }
        self.count += 1;
    }

    const fn mesh(&self) -> Mesh<'_> {
        let Ok(mesh) = Mesh::new(&self.positions, &self.triangles) else {
            unreachable!()
        };
        let Ok(mesh) = mesh.normals(&self.normals) else {
            unreachable!()
        };
        mesh
    }
}
