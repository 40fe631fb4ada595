//! The planes of a large triangle, packed into words.
//!
//! They cost thousands of instructions on a Cortex-M0+, and a large triangle meets many bands, so
//! a cached batch may keep them. One function works them out for every shader.

use super::large::Basis;
use super::perspective::{self, Perspective};
use super::{Bounds, Plane, small};
use crate::batch::{Batch, LARGE_HEAD, Triangle, large_corner};
use crate::lanes::{GAIN, Lanes, Layout, MAX_LANES};
use crate::machine::rolled;
use crate::viewport::{Corner, SUBPIXEL_BITS, Viewport};

/// A plane, and a word that goes with it. The record's first is that of depth, with
/// `middle_is_left`. Then come those that [`perspective::write`] describes, or else a plane of
/// zeros, with [`AFFINE`], and the plane of each lane.
pub(crate) type Entry = [i32; 4];

const AFFINE: i32 = -1;

/// Room for any record.
pub(crate) type Room = [Entry; 2 + MAX_LANES];

/// The corners of a large triangle from top to bottom, and the lanes of each.
#[derive(Clone, Copy)]
pub(crate) struct Vertices<'a> {
    pub corners: [Corner; 3],
    pub lanes: [&'a [u32]; 3],
}

impl<'a> Vertices<'a> {
    #[inline(never)]
    pub fn of(vertices: &'a [u32], triangle: Triangle, lanes: usize) -> Option<Self> {
        let mut found = Self {
            corners: [Corner::default(); 3],
            lanes: [&[]; 3],
        };
        let places = found.corners.iter_mut().zip(&mut found.lanes);
        for ((corner, values), offset) in places.zip(triangle.vertices()) {
            rolled();
            let (head, rest) = vertices.get(offset..)?.split_first_chunk::<LARGE_HEAD>()?;
            (*corner, *values) = (large_corner(head), rest.get(..lanes)?);
        }
        Some(found)
    }

    #[inline(always)]
    pub fn positions(&self) -> [[i32; 2]; 3] {
        let [a, b, c] = &self.corners;
        [[a.x, a.y], [b.x, b.y], [c.x, c.y]]
    }

    #[inline(always)]
    pub fn depths(&self) -> [i32; 3] {
        let [a, b, c] = &self.corners;
        [a.z, b.z, c.z]
    }

    /// Each lane's value at the three corners.
    #[inline(always)]
    pub fn values(&self) -> impl Iterator<Item = [i32; 3]> {
        let [a, b, c] = self.lanes;
        (a.iter().zip(b).zip(c)).map(|((&a, &b), &c)| [a as i32, b as i32, c as i32])
    }

    #[inline(always)]
    pub fn bounds(&self) -> Bounds {
        Bounds::of(self.corners.each_ref())
    }

    /// Anchored at the pixel of the frame that is nearest to the top corner.
    #[inline(always)]
    pub fn basis(&self, viewport: Viewport) -> Basis {
        let anchor = |coordinate: i32, size: i32| (coordinate >> SUBPIXEL_BITS).min(size).max(0);
        let Corner { x, y, .. } = self.corners[0];
        let anchor = [anchor(x, viewport.width), anchor(y, viewport.height)];
        Basis::new(self.positions(), anchor)
    }

    /// Writes the triangle's record.
    #[inline(never)]
    pub fn record(&self, viewport: Viewport, layout: Layout, record: &mut [Entry]) {
        let [depth, rest @ ..] = record else { return };
        let basis = self.basis(viewport);
        // Another shader may draw this triangle as a small one, and must meet the same depths.
        let plane = match self.bounds().is_small(viewport) {
            true => {
                small::FullBasis::out_of_line(&self.positions()).plane_out_of_line(&self.depths())
            }
            false => basis.plane(self.depths(), GAIN),
        };
        *depth = entry(plane, basis.middle_is_left.into());
        self.record_lanes(&basis, layout, rest);
    }

    /// Writes all of a record but its first entry.
    #[inline(always)]
    pub fn record_lanes(&self, basis: &Basis, layout: Layout, entries: &mut [Entry]) {
        let [first, lanes @ ..] = entries else { return };
        if !self.bounds().is_affine(self.corners.each_ref(), layout) {
            return perspective::write(basis, self, first, lanes);
        }
        *first = [0, 0, 0, AFFINE];
        for (lane, values) in lanes.iter_mut().zip(self.values()) {
            rolled();
            *lane = entry(basis.plane(values, GAIN), 0);
        }
    }
}

#[inline(always)]
pub(super) fn entry(plane: Plane<[i32; 1]>, word: i32) -> Entry {
    [plane.origin[0], plane.right[0], plane.down[0], word]
}

#[inline(always)]
pub(crate) fn plane(&[origin, right, down, _]: &Entry) -> Plane<[i32; 1]> {
    Plane {
        origin: [origin],
        right: [right],
        down: [down],
    }
}

/// How a large triangle's lanes vary.
#[derive(Clone, Copy)]
pub(crate) enum Interpolation<L> {
    Affine(Plane<L>),
    Perspective(Perspective<L>),
}

impl<L: Lanes> Interpolation<L> {
    /// Reads what [`Vertices::record_lanes`] wrote.
    #[inline(always)]
    pub fn read(entries: &[Entry]) -> Option<Self> {
        let (first, lanes) = entries.get(..1 + L::COUNT)?.split_first()?;
        let lane = |lane: usize| lanes.get(lane).unwrap_or(&[0; 4]);
        let planes = Plane::from_fn(
            #[inline(always)]
            |index| plane(lane(index)),
        );
        Some(match first[3] {
            AFFINE => Self::Affine(planes.risen()),
            shift => Self::Perspective(Perspective {
                nearness: plane(first),
                weighted: planes,
                base: L::from_fn(|index| lane(index)[3]),
                shift: shift as u32,
            }),
        })
    }
}

impl Batch<'_> {
    /// How many words the records of its large triangles take.
    #[inline]
    pub fn record_words(&self, layout: Layout) -> usize {
        self.large_triangles().count() * 4 * (2 + layout.lanes)
    }

    /// Writes those records, which spare later bands the work.
    #[inline(never)]
    pub fn record(&self, viewport: Viewport, layout: Layout, words: &mut [u32]) -> Option<()> {
        let mut entries = bytemuck::must_cast_slice_mut(words).as_chunks_mut().0;
        for triangle in self.large_triangles() {
            let record = entries.split_off_mut(..2 + layout.lanes)?;
            Vertices::of(self.vertices, triangle, layout.lanes)?.record(viewport, layout, record);
        }
        Some(())
    }

    #[inline(always)]
    fn large_triangles(&self) -> impl Iterator<Item = Triangle> {
        let all = self.triangles.iter().map(|&word| Triangle(word));
        all.inspect(|_| rolled())
            .filter(|triangle| triangle.is_large())
    }
}
