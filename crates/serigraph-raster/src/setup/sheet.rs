//! Sets up a batch's small triangles one after another, in memory.
//!
//! Edges, planes and pixels each need all the registers there are. As separate functions that
//! meet in a [`Sheet`], none spills for another, and the first two serve every shader.

use core::slice;

use super::Plane;
use super::small::{Basis, Edge, FullBasis, slope};
use crate::batch::{Batch, SMALL_HEAD, Triangle, small_position};
use crate::canvas::Rows;
use crate::lanes::{Lanes, each_lane};
use crate::machine::{fence, pin, reread, rolled};
use crate::viewport::{PIXEL, SUBPIXEL_BITS, first_pixel};

const DEPTH: usize = 1;
const _: () = assert!(SMALL_HEAD == DEPTH + 1, "lanes follow the depth");

/// The part of one triangle that lies in a band. Rows are counted from the band's first, and are
/// drawn from the bottom up.
#[repr(C)]
pub(crate) struct Sheet<'a, L> {
    /// Of depth and the lanes.
    pub planes: Plane<([i32; 1], L)>,
    pub outline: Outline<'a>,
}

/// The part of a [`Sheet`] that is the same for every shader.
#[repr(C)]
pub(crate) struct Outline<'a> {
    /// Left and right.
    edges: [Edge; 2],
    /// The first row that has those edges.
    pub first: i32,
    /// The row after the triangle's last.
    pub end: i32,
    /// The triangle's first row.
    top: i32,
    /// The edges above `first`.
    upper: [Edge; 2],
    basis: Basis,
    pub triangle: Triangle,
    rest: slice::Iter<'a, u32>,
    vertices: &'a [u32],
    /// The greatest packed positions on the centres of the band's first and last rows.
    reach: [u32; 2],
    /// The centre of its first row, in sub-pixels, and how many rows it has.
    band_top: i32,
    band_rows: i32,
}

/// What a batch holds next.
#[derive(Clone, Copy, PartialEq)]
#[repr(u32)]
pub(crate) enum Next {
    Small,
    Large,
    Nothing,
}

impl<'a> Outline<'a> {
    /// Moves to the next triangle that is large or touches the band, and follows a small one's edges.
    #[inline(never)]
    pub fn next(&mut self) -> Next {
        let (vertices, [above, below]) = (self.vertices, self.reach);
        let mut rest = self.rest.clone();
        let (triangle, top, bottom) = loop {
            let Some(triangle) = rest.next().map(|&word| Triangle(word)) else {
                return Next::Nothing;
            };
            if triangle.is_large() {
                (self.rest, self.triangle) = (rest, triangle);
                return Next::Large;
            }
            if let Some(&top) = vertices.get(triangle.vertices()[0])
                && top <= below
                && let Some(&bottom) =
                    vertices.get(Triangle(pin(triangle.0 as i32) as u32).vertices()[2])
                && bottom > above
            {
                break (triangle, top, bottom);
            }
        };
        (self.rest, self.triangle) = (rest, triangle);
        match vertices.get(triangle.vertices()[1]) {
            Some(&middle) => self.trace(top, middle, bottom),
            None => Next::Nothing,
        }
    }

    /// Takes the packed positions of the corners from top to bottom.
    #[inline(never)]
    fn trace(&mut self, top: u32, middle: u32, bottom: u32) -> Next {
        let place = |word: u32| {
            let [x, y] = small_position(word);
            [x, y - self.band_top]
        };
        let ([x, y], [x1, y1], [x2, y2]) = (place(top), place(middle), place(bottom));
        let (first, end) = (first_pixel(y).max(0), first_pixel(y2).min(self.band_rows));
        (self.top, self.end) = (first, end);
        self.first = pin(first_pixel(y1).min(end).max(first));
        self.basis.corner = [x, y];
        self.basis.sides = [x1 - x, y1 - y, x2 - x, y2 - y];

        let area = pin(self.basis.area());
        let long = pin(slope(self.basis.sides[2], self.basis.sides[3]));
        let Self { basis, top, .. } = reread(&*self);
        let long = Edge::new(basis.corner, long, *top);
        (self.edges, self.upper) = ([long; 2], [long; 2]);
        fence();
        self.short_edges(usize::from(area >= 0));
        self.basis.scale(area);
        Next::Small
    }

    /// Puts them on the left for `side` 0, and on the right for 1.
    #[inline(always)]
    fn short_edges(&mut self, side: usize) {
        let Self {
            basis, top, first, ..
        } = reread(&*self);
        if top < first {
            let slope = pin(slope(basis.sides[0], basis.sides[1]));
            let Self { basis, top, .. } = reread(&*self);
            self.upper[side] = Edge::new(basis.corner, slope, *top);
        }
        fence();
        let Self {
            basis, first, end, ..
        } = reread(&*self);
        if first < end {
            let [x1, y1, x2, y2] = basis.sides;
            let slope = pin(slope(x2 - x1, y2 - y1));
            let Self { basis, first, .. } = reread(&*self);
            let middle = [
                basis.corner[0] + basis.sides[0],
                basis.corner[1] + basis.sides[1],
            ];
            self.edges[side] = Edge::new(middle, slope, *first);
        }
        fence();
    }

    /// Changes to the edges above the row `first`. Returns whether there are any.
    #[inline(always)]
    pub fn turn(&mut self) -> bool {
        let has_upper = self.first > self.top;
        if has_upper {
            (self.edges, self.first) = (self.upper, self.top);
        }
        has_upper
    }

    /// The first column of a row, and the one after its last.
    #[inline(always)]
    pub fn columns(&self, row: i32) -> [usize; 2] {
        [self.edges[0].column(row), self.edges[1].column(row)]
    }

    /// The corners' positions in the frame, and their depths.
    #[inline(always)]
    pub fn corners(&self) -> ([[i32; 2]; 3], [i32; 3]) {
        let [a, b, c] = self.values(0).map(|word| word as u32);
        let positions = [small_position(a), small_position(b), small_position(c)];
        (positions, self.values(DEPTH))
    }

    /// A word of each vertex.
    #[inline(never)]
    fn values(&self, word: usize) -> [i32; 3] {
        let mut values = [0; 3];
        for (value, vertex) in values.iter_mut().zip(self.triangle.vertices()) {
            rolled();
            *value = self
                .vertices
                .get(vertex + word)
                .map_or(0, |&word| word as i32);
        }
        values
    }

    /// The plane of a word of the vertices, however steep.
    #[cold]
    #[inline(never)]
    fn any_plane(&self, word: usize) -> Plane<[i32; 1]> {
        let plane = FullBasis::out_of_line(&self.corners().0).plane_out_of_line(&self.values(word));
        Plane {
            origin: plane.at(0, self.band_top / PIXEL),
            ..plane
        }
    }
}

impl<'a, L: Lanes> Sheet<'a, L> {
    #[inline(always)]
    pub fn new(batch: &Batch<'a>, band: Rows) -> Self {
        let last_in = |row: i32| ((row * PIXEL).min(0xffff) as u32) << 16 | 0xffff;
        Self {
            planes: Plane::ZERO,
            outline: Outline {
                edges: [Edge::NONE; 2],
                first: 0,
                end: 0,
                top: 0,
                upper: [Edge::NONE; 2],
                basis: Basis::NONE,
                triangle: Triangle(0),
                rest: batch.triangles.iter(),
                vertices: batch.vertices,
                reach: [last_in(band.top), last_in(band.end - 1)],
                band_top: band.top * PIXEL,
                band_rows: band.end - band.top,
            },
        }
    }

    /// Works out the planes of the outline's triangle.
    #[inline(never)]
    pub fn set_planes(&mut self) {
        let Outline {
            vertices, triangle, ..
        } = self.outline;
        let ([a, b, c], length) = (triangle.vertices(), SMALL_HEAD + L::COUNT);
        let Some(a) = vertices.get(a..a + length) else {
            return;
        };
        let Some(b) = vertices.get(b..b + length) else {
            return;
        };
        let Some(c) = vertices.get(c..c + length) else {
            return;
        };
        let mut spread = 0;
        each_lane!(([i32; 1], L), lane => {
            let values = [a[DEPTH + lane] as i32, b[DEPTH + lane] as i32, c[DEPTH + lane] as i32];
            let plane = self.outline.basis.gentle_plane::<SUBPIXEL_BITS>(values, &mut spread);
            self.planes.set(lane, plane.risen_as::<([i32; 1], L)>(lane));
            fence();
        });
        if !self.outline.basis.is_gentle(spread) {
            self.set_steep_planes();
        }
    }

    #[cold]
    #[inline(never)]
    fn set_steep_planes(&mut self) {
        each_lane!(([i32; 1], L), lane => self.planes.set(lane, self.outline.any_plane(DEPTH + lane)));
        self.planes = self.planes.risen();
    }
}
