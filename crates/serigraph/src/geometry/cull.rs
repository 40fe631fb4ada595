//! Leaves out whole clusters. Every test errs towards drawing, so none changes the picture.
//!
//! Planes are moved onto the mesh's grid, where a cluster's test is three small products. No
//! table of clusters is kept, so memory does not grow with the mesh.

use serigraph_raster::internal::{Rows, Viewport, mul_wide};

use super::matrix::{ClipMatrix, Extent, Row};
use super::narrow::combine;
use crate::math::integer::root;
use crate::math::{bit_length, scale_into, to_bits};
use crate::mesh::{Cluster, Eye};
use crate::{Cull, State};

/// The points where `normal · point + offset >= 0`.
#[derive(Clone, Copy)]
struct HalfSpace {
    normal: [i32; 3],
    offset: i32,
    /// The normal's length, rounded up and negated.
    minus_length: i32,
}

impl HalfSpace {
    const EVERYWHERE: Self = Self {
        normal: [0; 3],
        offset: 0,
        minus_length: 0,
    };

    /// Where `row × of_row + w × of_w >= 0`.
    #[inline(never)]
    fn new(row: &Row, of_row: i32, w: &Row, of_w: i32) -> Self {
        let [x, y, z, constant] = combine(row, of_row, w, of_w);
        let down = (bit_length(&[x, y, z]) - 13).max(0);
        let mut normal = [0; 3];
        scale_into(&[x, y, z], down, &mut normal);
        // The margins are for the rounding of a clip position, and of the normal.
        let constant = constant + i64::from(4 * (of_row.abs() + of_w.abs()));
        let offset = ((constant << 15) >> down).clamp(-1 << 30, 1 << 30) as i32 + (3 << 15);
        let minus_length = -root(dot(normal, normal) as u32).cast_signed() - 1;
        Self {
            normal,
            offset,
            minus_length,
        }
    }

    #[inline(always)]
    fn reaches(&self, cluster: &Cluster) -> bool {
        let distance = dot(self.normal, center(cluster)) + self.offset;
        distance >= self.minus_length * i32::from(cluster.radius)
    }
}

#[inline(always)]
fn dot(a: [i32; 3], b: [i32; 3]) -> i32 {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
}

#[inline(always)]
fn center(cluster: &Cluster) -> [i32; 3] {
    let [x, y, z] = cluster.center;
    [x.into(), y.into(), z.into()]
}

/// The planes through the eye and the top and bottom of a band.
pub(crate) struct BandPlanes {
    below_top: HalfSpace,
    above_end: HalfSpace,
}

impl BandPlanes {
    /// Planes that let everything through.
    pub const NONE: Self = Self {
        below_top: HalfSpace::EVERYWHERE,
        above_end: HalfSpace::EVERYWHERE,
    };

    /// Each plane lies a pixel outside the band's pixel centres, which covers snapping.
    #[inline(never)]
    pub fn new(matrix: &ClipMatrix, viewport: Viewport, rows: Rows) -> Self {
        let ([_, y, _, w], height) = (&matrix.rows, viewport.height);
        Self {
            below_top: HalfSpace::new(y, -height, w, height - (2 * rows.top - 1)),
            above_end: HalfSpace::new(y, height, w, 2 * rows.end + 1 - height),
        }
    }

    #[inline(always)]
    pub fn touches(&self, cluster: &Cluster) -> bool {
        self.below_top.reaches(cluster) && self.above_end.reaches(cluster)
    }
}

/// The tests that are the same in every band.
pub(crate) struct ClusterCuller {
    /// Left, right, near and far.
    planes: [HalfSpace; 4],
    /// The eye on the grid, as x, y, z over w / 2^15, signed so that `eye − point` points out of
    /// the faces that are drawn. `None` if both faces are.
    eye: Option<[i32; 4]>,
}

impl ClusterCuller {
    #[inline(never)]
    pub fn new(matrix: &ClipMatrix, extent: &Extent, state: &State) -> Self {
        let [x, _, z, w] = &matrix.rows;
        let mut planes = [HalfSpace::EVERYWHERE; 4];
        let crossed = [
            (x, extent.crosses_sides()),
            (z, state.get_z_clip() && extent.crosses_ends()),
        ];
        for (pair, (row, is_crossed)) in planes.as_chunks_mut().0.iter_mut().zip(crossed) {
            if is_crossed {
                *pair = [HalfSpace::new(row, 1, w, 1), HalfSpace::new(row, -1, w, 1)];
            }
        }
        let eye = match state.get_cull() {
            Cull::Off => None,
            cull => Some(eye(matrix, matrix.mirrored != (cull == Cull::Front))),
        };
        Self { planes, eye }
    }

    #[inline(never)]
    pub fn hides(&self, cluster: &Cluster) -> bool {
        self.eye.is_some_and(|eye| faces_away(cluster, eye))
            || !self
                .planes
                .iter()
                .all(|plane| plane.minus_length == 0 || plane.reaches(cluster))
    }
}

impl ClipMatrix {
    /// Where the viewer is, on the mesh's grid.
    pub fn eye(&self) -> Eye {
        eye(self, self.mirrored)
    }
}

/// The one point whose x, y and w are all 0, by Cramer's rule. That serves both kinds of camera,
/// and its sign tells which way round triangles appear.
#[inline(never)]
fn eye(matrix: &ClipMatrix, negated: bool) -> [i32; 4] {
    const PAIRS: [[usize; 2]; 6] = [[0, 1], [0, 2], [0, 3], [1, 2], [1, 3], [2, 3]];
    /// For each coordinate, the columns of w and the pairs that make its determinant.
    const TERMS: [[(usize, usize); 3]; 4] = [
        [(1, 5), (2, 4), (3, 3)],
        [(0, 5), (2, 2), (3, 1)],
        [(0, 4), (1, 2), (3, 0)],
        [(0, 3), (1, 1), (2, 0)],
    ];
    let [x, y, _, w] = &matrix.rows;
    let mut minors = [0; 6];
    for (minor, [i, j]) in minors.iter_mut().zip(PAIRS) {
        *minor = mul_wide(x[i % 4], y[j % 4]) - mul_wide(x[j % 4], y[i % 4]);
    }
    let minors = to_bits(&minors, 30);
    let mut eye = [0; 4];
    let mut negated = negated;
    for (coordinate, terms) in eye.iter_mut().zip(&TERMS) {
        for &(column, pair) in terms {
            let term = mul_wide(w[column % 4], minors.get(pair).copied().unwrap_or(0));
            *coordinate += if negated { -term } else { term };
            negated = !negated;
        }
    }
    to_bits(&eye, 13)
}

/// Whether, from everywhere in the cluster's sphere, the eye is behind every normal in its cone.
#[inline(always)]
fn faces_away(cluster: &Cluster, [x, y, z, w]: [i32; 4]) -> bool {
    /// Covers the rounding of the eye and of the products below.
    const MARGIN: i32 = 6;
    let ([a, b, c], [i, j, k]) = (center(cluster), cluster.axis);
    let away = [
        ((a * w) >> 15) - x,
        ((b * w) >> 15) - y,
        ((c * w) >> 15) - z,
    ];
    let along = dot(away, [i.into(), j.into(), k.into()]) >> 7;
    let clearance = along - ((i32::from(cluster.radius) * w.abs()) >> 15) - MARGIN;
    let sine = u32::from(cluster.spread) + 1;
    let needed = ((((dot(away, away) as u32 >> 8) + 1) * sine) >> 8) * sine + sine;
    cluster.spread < u8::MAX && clearance > 0 && (clearance as u32).pow(2) > needed
}
