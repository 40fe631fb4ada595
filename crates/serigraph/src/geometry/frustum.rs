//! Finds how near the visible part of a mesh comes to the camera.
//!
//! A mesh's box is too coarse for that: a floor or a room reaches behind the camera, although the
//! nearest pixel of it is some way off. So triangles near the camera are clipped to the frustum.

use core::ops::Range;

use heapless::Vec;
use serigraph_raster::internal::mul_wide;

use super::bounds::vertices;
use super::matrix::{ClipMatrix, Row, evaluate, extremes};
use super::view::View;
use crate::mesh::{Cluster, Topology};
use crate::{Fx, Mesh, Transform, Vertex};

/// The near plane, and then the four sides.
const PLANES: usize = 5;

/// A vertex, as how far it is inside each plane.
type Point = [i32; PLANES];
/// A triangle gains a vertex from each plane. Rounding may add more.
type Polygon = Vec<Point, 10>;

/// The view's frustum on the grid of one draw. Distances are measured from the near plane, in
/// steps of `Fx`.
pub(crate) struct Frustum<'a> {
    mesh: &'a Mesh<'a>,
    /// Each is positive inside, and is moved outwards by as much as a vertex can move.
    planes: [Row; PLANES],
    /// How far the near plane was moved.
    margin: i32,
    /// The least and greatest of the near plane's row over the mesh's box, before it was moved.
    extent: [i32; 2],
    /// Points of the mesh's grid are shifted down by this, onto the grid of the planes.
    coarser: i32,
    /// A distance is the near plane's row times `2^shift / slope`.
    shift: i32,
    slope: u32,
}

impl<'a> Frustum<'a> {
    /// `matrix` is the draw's own. Its vertices move by up to `reach`, and may be drawn up to
    /// `border` pixels from where they land.
    #[inline(never)]
    pub fn new(
        view: &View,
        mesh: &'a Mesh<'a>,
        (transform, matrix): (&Transform, &ClipMatrix),
        reach: Fx,
        border: i32,
    ) -> Self {
        let (mut grid, mut matrix, mut steps) = (mesh.attributes.grid, *matrix, 0);
        // A vertex of a detail lies between points of the grid.
        steps += i32::from(!mesh.attributes.fractions.is_empty());
        if reach != Fx::ZERO {
            grid = grid.grown(reach);
            matrix = ClipMatrix::new(view, transform, &grid);
            // One step is for rounding to the grown grid, and one for the shift.
            steps =
                ((reach.to_bits() >> (grid.exponent + 16)).saturating_add(2)).min(i16::MAX.into());
        }
        let [x, y, z, w] = &matrix.rows;
        // The frame's share of the frame with its border, with 16 fractional bits.
        let share = |side: i32| (side << 16) / (side + 2 * border).max(1);
        let (across, down) = (share(view.viewport.width), share(view.viewport.height));
        let mut planes = [*w; PLANES];
        let terms = [
            (z, 1 << 16),
            (x, across),
            (x, -across),
            (y, down),
            (y, -down),
        ];
        let mut margin = 0;
        for (plane, (row, factor)) in planes.iter_mut().zip(terms).rev() {
            for (entry, &other) in plane.iter_mut().zip(row) {
                *entry = (*entry + (mul_wide(other, factor) >> 16) as i32) >> 1;
            }
            margin = extremes(plane, &[steps as i16; 3])[1] - plane[3];
            plane[3] += margin;
        }
        Self {
            mesh,
            planes,
            margin,
            extent: matrix.extent().inside_near,
            coarser: i32::from(grid.exponent) - i32::from(mesh.attributes.grid.exponent),
            // The near plane's row is half of z + w.
            shift: i32::from(matrix.scale) + 1,
            slope: view.depth_slope.max(1) as u32,
        }
    }

    /// The least and greatest distance of the mesh's box.
    pub fn box_distances(&self) -> [u32; 2] {
        let [least, greatest] = self.extent;
        [
            self.distance(least),
            self.distance(greatest).saturating_add(1),
        ]
    }

    /// A distance that nothing visible of these clusters or listed triangles is nearer than. It is
    /// at most `limit`. With `has_lines`, the line from each vertex to the next counts too.
    #[inline(never)]
    pub fn nearest(&self, range: &Range<u32>, has_lines: bool, limit: u32) -> u32 {
        if is_tight(self.extent) || self.distance(self.extent[0]) >= limit {
            return self.distance(self.extent[0]).min(limit);
        }
        let (range, ceiling) = (range.start as usize..range.end as usize, self.value(limit));
        let mut least = ceiling;
        match self.mesh.topology {
            Topology::Listed(triangles) => {
                for corners in triangles.get(range).unwrap_or(&[]) {
                    least = self.triangle(corners.map(usize::from), least);
                }
            }
            Topology::Clustered {
                clusters,
                triangles,
            } => {
                for cluster in clusters.get(range).unwrap_or(&[]) {
                    least = self.cluster(cluster, triangles, least);
                }
            }
        }
        if has_lines {
            for end in 0..self.mesh.vertex_count() {
                least = self.triangle([end.saturating_sub(1), end, end], least);
            }
        }
        match least < ceiling {
            true => self.distance(least).min(limit),
            false => limit,
        }
    }

    /// Lowers `least`, a value of the near plane's row, to hold what is visible of a cluster.
    fn cluster(&self, cluster: &Cluster, triangles: &[[u8; 3]], mut least: i32) -> i32 {
        if let Ok(radius) = i16::try_from(self.on_grid(cluster.radius.into()).saturating_add(1)) {
            let center = self.point(cluster.center);
            let over_sphere = |&[x, y, z, constant]: &Row| {
                extremes(
                    &[x, y, z, evaluate(&[x, y, z, constant], center)],
                    &[radius; 3],
                )
            };
            let depths = over_sphere(&self.planes[0]).map(|value| self.unmoved(value));
            if depths[0] >= least || self.planes.iter().any(|plane| over_sphere(plane)[1] < 0) {
                return least;
            } else if is_tight(depths) {
                return depths[0];
            }
        }
        let (first, own) = (vertices(cluster).start, triangles.iter());
        for corners in own
            .skip(cluster.first_triangle as usize)
            .take(cluster.triangle_count.into())
        {
            least = self.triangle(
                corners.map(|corner| first.wrapping_add(corner.into())),
                least,
            );
        }
        least
    }

    /// The same for the triangle with these vertices.
    #[inline(never)]
    fn triangle(&self, corners: [usize; 3], least: i32) -> i32 {
        let attributes = &self.mesh.attributes;
        let points = corners.map(|index| self.point(Vertex::new(attributes, index).grid_point()));
        let mut inside = [[0; PLANES]; 3];
        for (plane, row) in self.planes.iter().enumerate() {
            for (inside, &point) in inside.iter_mut().zip(&points) {
                inside[plane] = evaluate(row, point);
            }
            let is_outside = inside.iter().all(|point| point[plane] < 0);
            if is_outside
                || plane == 0 && inside.iter().all(|point| self.unmoved(point[0]) >= least)
            {
                return least;
            }
        }
        let mut polygon = Polygon::from_array(inside);
        for plane in 0..PLANES {
            match cut(&polygon, plane) {
                Some(rest) => polygon = rest,
                None => break,
            }
        }
        (polygon.iter()).fold(least, |least, point| least.min(self.unmoved(point[0])))
    }

    /// The least that the near plane's row can be at a vertex that has this value in `planes`.
    fn unmoved(&self, value: i32) -> i32 {
        value
            .saturating_sub(self.margin)
            .saturating_sub(self.margin)
    }

    fn point(&self, point: [i16; 3]) -> [i16; 3] {
        point.map(|along| self.on_grid(along.into()) as i16)
    }

    fn on_grid(&self, steps: i32) -> i32 {
        match self.coarser {
            0.. => steps >> self.coarser.min(31),
            _ => steps << (-self.coarser).min(15),
        }
    }

    /// The distance at a value of the near plane's row, rounded down.
    #[inline(never)]
    fn distance(&self, value: i32) -> u32 {
        let scaled = shifted(value.max(0) as u64, self.shift);
        u32::try_from(scaled / u64::from(self.slope.max(1))).unwrap_or(u32::MAX)
    }

    /// The near plane's row at a distance, rounded up.
    fn value(&self, distance: u32) -> i32 {
        let scaled = shifted(u64::from(distance) * u64::from(self.slope), -self.shift);
        i32::try_from(scaled.saturating_add(1)).unwrap_or(i32::MAX)
    }
}

/// Whether the nearest of a range of depths is within a quarter of the farthest, so that a closer
/// look would gain little.
fn is_tight([nearest, farthest]: [i32; 2]) -> bool {
    nearest >= farthest - farthest / 4
}

/// `value × 2^bits`, saturating.
fn shifted(value: u64, bits: i32) -> u64 {
    match u32::try_from(bits) {
        Ok(up) if value != 0 && up > value.leading_zeros() => u64::MAX,
        Ok(up) => value.unbounded_shl(up),
        Err(_) => value.unbounded_shr(bits.unsigned_abs()),
    }
}

/// The part of a polygon that is inside a plane; `None` if it has too many vertices to hold.
#[inline(never)]
fn cut(polygon: &Polygon, plane: usize) -> Option<Polygon> {
    const SHARE_BITS: u32 = 30;
    let mut rest = Polygon::new();
    let ends = polygon.iter().cycle().skip(1);
    for (from, to) in polygon.iter().zip(ends) {
        let (start, end) = (*from.get(plane)?, *to.get(plane)?);
        if start >= 0 {
            rest.push(*from).ok()?;
        }
        if (start < 0) != (end < 0) {
            let whole = u64::from(start.abs_diff(end)).max(1);
            let share = ((u64::from(start.unsigned_abs()) << SHARE_BITS) / whole) as i32;
            let mut crossing = *from;
            for (value, &other) in crossing.iter_mut().zip(to) {
                let change = mul_wide(other, share) - mul_wide(*value, share);
                *value = value.wrapping_add((change >> SHARE_BITS) as i32);
            }
            rest.push(crossing).ok()?;
        }
    }
    Some(rest)
}
