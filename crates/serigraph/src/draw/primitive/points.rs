//! A square for each vertex.

use core::ops::Range;

use serigraph_raster::internal::{MAX_CORNERS, SUBPIXEL_BITS};

use super::builder::{Builder, Piece, moved};
use super::pieces::Pieces;
use super::setup;
use crate::draw::context::{BandContext, DrawCall};
use crate::draw::instance::Geometry;
use crate::draw::program::{Program, UNBOUNDED, reach_of};
use crate::draw::projector::Vertices;
use crate::mesh::Topology;
use crate::{Fx, Pass, Shader, Target};

/// Draws a square of a fixed size in pixels at each of a mesh's vertices, with that vertex's depth
/// and varying. The mesh needs no triangles.
///
/// ```
/// use serigraph::{Points, prelude::*};
///
/// const STARS: [Vec3; 2] = [Vec3::from_ints(-3, 5, -40), Vec3::from_ints(8, 9, -40)];
/// const TWINKLE: Pass = Pass::points(&Points::new(Unlit::new(Rgba::WHITE)).size(2));
/// let stars = Mesh::new(&STARS, &[])?;
/// # Ok::<(), serigraph::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Points<S> {
    shader: S,
    size: u8,
}

impl<S: Shader> Points<S> {
    /// Points of one pixel, for [`Pass::points`].
    pub const fn new(shader: S) -> Self {
        Self { shader, size: 1 }
    }

    /// Sets the side of the squares.
    pub const fn size(mut self, pixels: u8) -> Self {
        self.size = pixels;
        self
    }
}

impl<'a, T: Target> Pass<'a, T> {
    /// A pass that draws points, with the default state. They face the front and are never culled.
    pub const fn points<S: Shader>(points: &'a Points<S>) -> Self {
        Self::of(points)
    }
}

impl<T: Target, S: Shader> Program<T> for Points<S> {
    fn reach(&self) -> Fx {
        UNBOUNDED
    }

    fn displacement(&self) -> Fx {
        reach_of(&self.shader)
    }

    fn draw(&self, band: &mut BandContext<'_, '_, T>, call: &DrawCall<'_, T>) {
        setup::run(&self.shader, band, call, &mut |pieces| {
            pieces.face_the_front();
            let geometry = call.instance.geometry;
            if !matches!(geometry, Geometry::Mesh(mesh) if matches!(mesh.topology, Topology::Clustered { .. }))
            {
                return draw(pieces, 0, 0..geometry.vertex_count(), self.size);
            }
            for (number, chunk) in pieces.chunks(self.size.into()) {
                let (first, count) = (chunk.vertex(0), chunk.corner_count());
                draw(
                    pieces,
                    number,
                    first..first.saturating_add(count),
                    self.size,
                );
            }
        });
    }
}

fn draw(pieces: &mut Pieces<'_, '_>, number: u32, vertices: Range<usize>, size: u8) {
    const IN_A_PIECE: usize = MAX_CORNERS / 4;
    for (index, first) in vertices.clone().step_by(IN_A_PIECE).enumerate() {
        let vertices = first..vertices.end.min(first.saturating_add(IN_A_PIECE));
        pieces.draw(number | index as u32, &Squares { vertices, size });
    }
}

/// A tag is the index of a vertex.
struct Squares {
    vertices: Range<usize>,
    size: u8,
}

impl Piece for Squares {
    fn build(&self, builder: &mut Builder<'_, '_>) {
        let half = i32::from(self.size) << (SUBPIXEL_BITS - 1);
        for index in self.vertices.clone() {
            let [x, y, mut z, w] = builder.vertices().clip_position(index);
            if !builder.state.z_clip {
                z = z.min(w).max(w.saturating_neg());
            }
            let center = builder.state.viewport.corner([x, y, z, w]);
            if center.w != 0 {
                let ends = [-1, 1].map(|sign| (index as u32, moved(center, [half, 0], sign)));
                builder.ribbon(ends, [0, -half]);
            }
        }
    }

    fn shade(&self, tag: u32, vertices: Vertices<'_>, lanes: &mut [u32]) {
        vertices.shade(tag as usize, None, lanes);
    }
}
