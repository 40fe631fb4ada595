//! The solid that a mesh shades from a light.

use core::ops::Range;

use serigraph_raster::internal::ClipPosition;

use super::builder::{Builder, Piece};
use super::setup;
use crate::draw::context::{BandContext, DrawCall};
use crate::draw::instance::Geometry;
use crate::draw::program::{Program, UNBOUNDED};
use crate::draw::projector::Vertices;
use crate::geometry::{ClipMatrix, View};
use crate::light::Kind;
use crate::math::integer::{dot, rescale};
use crate::mesh::Attributes;
use crate::{Facet, Fx, Light, Pass, Rgba, Target, Transform, Unlit, Vec3, Vertex};

/// The shadow volume of a mesh: the triangles that face a light, walls from their outline away
/// from it, and a lid at the far end. It is closed for any mesh, faces outwards, and is white.
///
/// It is made as it is drawn, and takes no memory. `serigraph-effects` has the material that turns
/// it into a shadow.
///
/// ```
/// use serigraph::{Extrusion, Facet, Light, prelude::*};
///
/// let facets: [Facet; 12] = Facet::find(&shape::CUBE)?;
/// let shaft = Extrusion::new(&facets, Light::directional(Vec3::Y, Rgba::WHITE), fx(5.0));
/// let pass: Pass = Pass::extrusion(&shaft).cull(Cull::Off);
/// # Ok::<(), serigraph::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Extrusion<'a> {
    facets: &'a [Facet],
    light: Light,
    length: Fx,
}

impl<'a> Extrusion<'a> {
    /// The volume of the mesh that `facets` were found for, which is the one to submit. Its far
    /// end is `length` units of the world beyond the middle of the mesh.
    pub const fn new(facets: &'a [Facet], light: Light, length: Fx) -> Self {
        Self {
            facets,
            light,
            length,
        }
    }
}

impl<'a, T: Target> Pass<'a, T> {
    /// A pass that draws a shadow volume, with the default state.
    pub const fn extrusion(extrusion: &'a Extrusion<'a>) -> Self {
        Self::of(extrusion)
    }
}

impl<T: Target> Program<T> for Extrusion<'_> {
    fn reach(&self) -> Fx {
        UNBOUNDED
    }

    fn draw(&self, band: &mut BandContext<'_, '_, T>, call: &DrawCall<'_, T>) {
        /// About half face the light, and these seldom overfill the assembler.
        const IN_A_PIECE: usize = 16;
        let (Geometry::Mesh(mesh), shared) = (call.instance.geometry, band.shared) else {
            return;
        };
        setup::run(&Unlit::new(Rgba::WHITE), band, call, &mut |pieces| {
            let mut sweep = None;
            for (number, first) in (0..self.facets.len()).step_by(IN_A_PIECE).enumerate() {
                if pieces.replay(number as u32) {
                    continue;
                }
                let piece = Walls {
                    facets: self.facets,
                    own: first..self.facets.len().min(first + IN_A_PIECE),
                    attributes: &mesh.attributes,
                    near: &call.instance.matrix,
                    sweep: sweep.get_or_insert_with(|| {
                        Sweep::new(
                            self,
                            &shared.view,
                            &call.instance.transform,
                            &mesh.attributes,
                        )
                    }),
                };
                pieces.assemble(number as u32, &piece);
            }
        });
    }
}

/// The light in one draw's space.
struct Sweep {
    /// Takes the grid to the far end.
    far: ClipMatrix,
    /// In the object's space: the way to the light, or where it is.
    light: Vec3,
    is_point: bool,
}

impl Sweep {
    #[inline(never)]
    fn new(
        extrusion: &Extrusion<'_>,
        view: &View,
        transform: &Transform,
        attributes: &Attributes<'_>,
    ) -> Self {
        /// Keeps the far end within range when a lamp is at the middle of the mesh.
        const MOST_GROWTH: Fx = Fx::const_from_int(256);
        let (inverse, length) = (
            transform.inverse().unwrap_or_default(),
            extrusion.length.max(Fx::ZERO),
        );
        let (away, light, is_point) = match extrusion.light.kind {
            Kind::Directional { to_light } => {
                let away = Transform::translation(-to_light * length);
                (away, inverse.vector(to_light), false)
            }
            Kind::Point { position, .. } => {
                let distance = (transform.point(attributes.grid.center) - position).length();
                let growth = length
                    .checked_div(distance)
                    .unwrap_or(Fx::MAX)
                    .min(MOST_GROWTH);
                let away = Transform::translation(-position)
                    .then(Transform::scale(Fx::ONE + growth))
                    .then(Transform::translation(position));
                (away, inverse.vector(position - transform.origin), true)
            }
        };
        let far = ClipMatrix::new(view, &transform.then(away), &attributes.grid);
        Self {
            far,
            light,
            is_point,
        }
    }
}

/// A tag is the index of a vertex, with this bit if it is at the far end.
const FAR: u32 = 1 << 16;
/// The middle of the far lid, which is a fan. That takes far fewer triangles than the lit ones
/// again.
const HUB: u32 = u32::MAX;

struct Walls<'a> {
    facets: &'a [Facet],
    own: Range<usize>,
    attributes: &'a Attributes<'a>,
    near: &'a ClipMatrix,
    sweep: &'a Sweep,
}

impl Walls<'_> {
    fn vertex(&self, index: u16) -> Vertex<'_> {
        Vertex::new(self.attributes, index.into())
    }

    /// Both facets on an edge get the same answers, so rounding cannot open the volume.
    fn is_lit(&self, facet: &Facet) -> bool {
        let mut to_light = match self.sweep.is_point {
            true => self.sweep.light - self.vertex(facet.corners[0]).position(),
            false => self.sweep.light,
        }
        .to_bits();
        rescale(&mut to_light);
        dot(facet.normal().widened(), to_light) > 0
    }

    fn add(&self, facet: &Facet, builder: &mut Builder<'_, '_>) {
        builder.reserve(7, 10);
        let tags @ [a, b, c] = facet.corners.map(u32::from);
        let lid = [
            builder.shared_corner(a),
            builder.shared_corner(b),
            builder.shared_corner(c),
        ];
        builder.triangle(lid);
        for ((from, to), neighbor) in [(0, 1), (1, 2), (2, 0)].into_iter().zip(facet.neighbors) {
            if !self
                .facets
                .get(usize::from(neighbor))
                .is_some_and(|other| self.is_lit(other))
            {
                let far_from = builder.shared_corner(tags[from] | FAR);
                let far_to = builder.shared_corner(tags[to] | FAR);
                let hub = builder.shared_corner(HUB);
                builder.triangle([lid[to], lid[from], far_from]);
                builder.triangle([lid[to], far_from, far_to]);
                builder.triangle([far_to, far_from, hub]);
            }
        }
    }
}

impl Piece for Walls<'_> {
    fn build(&self, builder: &mut Builder<'_, '_>) {
        for facet in self.facets.get(self.own.clone()).unwrap_or(&[]) {
            if self.is_lit(facet) {
                self.add(facet, builder);
            }
        }
    }

    fn shade(&self, _: u32, _: Vertices<'_>, _: &mut [u32]) {}

    fn clip_position(&self, tag: u32, _: Vertices<'_>) -> ClipPosition {
        let point = self.vertex(tag as u16).grid_point();
        match tag {
            HUB => self.sweep.far.apply([0; 3]),
            FAR.. => self.sweep.far.apply(point),
            _ => self.near.apply(point),
        }
    }
}
