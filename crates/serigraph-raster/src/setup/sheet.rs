//! Sets up a batch's small triangles one after another, in memory.
//!
//! Edges, planes and pixels each need all the registers there are. As separate functions that
//! meet in a [`Sheet`], none spills for another, and the first two serve every shader.

use core::slice;

use super::Plane;
use super::small::{Basis, FullBasis};
use crate::batch::{Batch, SMALL_HEAD, Triangle, small_position};
use crate::canvas::Rows;
use crate::lanes::{Lanes, each_lane};
use crate::machine::{fence, pin, rolled};
use crate::viewport::{PIXEL, SUBPIXEL_BITS};

const DEPTH: usize = 1;
const _: () = assert!(SMALL_HEAD == DEPTH + 1, "lanes follow the depth");

/// The part of one triangle that lies in a band. Rows are counted from the band's first.
#[repr(C)]
pub(crate) struct Sheet<'a, L, E> {
    /// Of depth and the lanes, in the steps of `E`.
    pub planes: Plane<([i32; 1], L)>,
    pub outline: Outline<'a, E>,
}

/// A way to follow a small triangle's edges: for pixels, or for samples.
pub(crate) trait Trace {
    const NONE: Self;
    /// Sub-pixels from a pixel's centre to its farthest sample.
    const REACH: i32;
    /// A step of the planes is 2^`STEP_BITS` sub-pixels.
    const STEP_BITS: u32;

    /// Takes the y of each corner, from top to bottom.
    fn set_rows(&mut self, heights: [i32; 3], band_rows: i32);

    /// Takes a basis that has only its corner and its plain sides.
    fn trace(&mut self, basis: &Basis, middle_is_left: bool);
}

/// The part of a [`Sheet`] that is the same for every shader.
#[repr(C)]
pub(crate) struct Outline<'a, E> {
    basis: Basis,
    pub triangle: Triangle,
    rest: slice::Iter<'a, u32>,
    vertices: &'a [u32],
    /// The greatest packed positions above the band's first samples, and on its last.
    reach: [u32; 2],
    /// The centre of the band's first row, in sub-pixels, and how many rows it has.
    band_top: i32,
    band_rows: i32,
    pub edges: E,
}

/// What a batch holds next.
#[derive(Clone, Copy, PartialEq)]
#[repr(u32)]
pub(crate) enum Next {
    Small,
    Large,
    Nothing,
}

impl<E: Trace> Outline<'_, E> {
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
        self.edges.set_rows([y, y1, y2], self.band_rows);
        self.basis.corner = [x, y];
        self.basis.sides = [x1 - x, y1 - y, x2 - x, y2 - y];
        let area = pin(self.basis.area());
        self.edges.trace(&self.basis, area < 0);
        fence();
        self.basis.scale(area);
        Next::Small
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
        let basis = FullBasis::out_of_line(&self.corners().0);
        let plane = match E::STEP_BITS {
            SUBPIXEL_BITS => basis.plane_out_of_line(&self.values(word)),
            _ => basis.plane_in_eighths(self.values(word)),
        };
        Plane {
            origin: plane.at(0, self.band_top >> E::STEP_BITS),
            ..plane
        }
    }
}

impl<'a, L: Lanes, E: Trace> Sheet<'a, L, E> {
    #[inline(always)]
    pub fn new(batch: &Batch<'a>, band: Rows) -> Self {
        let last_at = |y: i32| match u32::try_from(y) {
            Ok(y) => y.min(0xffff) << 16 | 0xffff,
            Err(_) => 0,
        };
        let (first, last) = (band.top * PIXEL, (band.end - 1) * PIXEL);
        Self {
            planes: Plane::ZERO,
            outline: Outline {
                edges: E::NONE,
                basis: Basis::NONE,
                triangle: Triangle(0),
                rest: batch.triangles.iter(),
                vertices: batch.vertices,
                reach: [last_at(first - E::REACH), last_at(last + E::REACH)],
                band_top: first,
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
            let plane = self.outline.basis.gentle_plane(values, E::STEP_BITS, &mut spread);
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
