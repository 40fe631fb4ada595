//! A small triangle's whole set-up, worked out in memory.
//!
//! Edges, planes and pixels each need all the registers there are. As separate functions that
//! meet in a [`Sheet`], none spills for another, and the first two serve every shader.

use super::Plane;
use super::small::{Basis, EXTENT, Edge};
use crate::batch::{SMALL_HEAD, small_position};
use crate::canvas::Rows;
use crate::lanes::{Lanes, MAX_LANES};
use crate::machine::{hide, rolled};
use crate::viewport::{PIXEL, SUBPIXEL_BITS, first_pixel};

const MOST_ROWS: usize = (EXTENT as usize / PIXEL as usize).next_power_of_two();

/// The part of one triangle that lies in a band.
#[derive(Default)]
#[repr(C)]
pub(crate) struct Sheet {
    /// The first row.
    pub top: i32,
    /// How many rows.
    pub count: usize,
    /// For depth and each lane: the value at column 0 of the first row, and its changes for a
    /// pixel right and down.
    planes: [[i32; 3]; 1 + MAX_LANES],
    /// Where the left and right edges cross each row.
    crossings: [[u32; 2]; MOST_ROWS],
}

impl Sheet {
    /// Follows the edges, given the packed positions of the corners from top to bottom.
    #[inline(never)]
    pub fn trace(&mut self, top: u32, middle: u32, bottom: u32, band: &Rows) {
        let (top, middle, bottom) = (
            small_position(top),
            small_position(middle),
            small_position(bottom),
        );
        let first = first_pixel(top[1]).max(band.top);
        let count = (first_pixel(bottom[1]).min(band.end) - first) as usize % MOST_ROWS;
        (self.top, self.count) = (first, count);
        let middle_is_left = Basis::area([top, middle, bottom]) < 0;
        let (short, long) = (usize::from(!middle_is_left), usize::from(middle_is_left));

        let all = &mut self.crossings[..count];
        follow(all, long, top, bottom, first);
        let turn = first_pixel(middle[1]).max(first);
        let (upper, lower) = all.split_at_mut(count.min((turn - first) as usize));
        follow(upper, short, top, middle, first);
        follow(lower, short, middle, bottom, turn);
    }

    /// Works out the planes in 32 bits, after [`trace`](Self::trace). Returns whether that was
    /// enough; if not, [`set_steep_planes`](Self::set_steep_planes) must follow.
    #[inline(never)]
    pub fn set_planes(&mut self, a: &[u32], b: &[u32], c: &[u32]) -> bool {
        const _: () = assert!(SMALL_HEAD == 2, "depth follows the position");
        let ([a, first @ ..], [b, second @ ..], [c, third @ ..]) = (a, b, c) else {
            return true;
        };
        let basis = Basis::new([small_position(*a), small_position(*b), small_position(*c)]);
        let (row, mut spread) = (self.top, 0);
        for (plane, ((&a, &b), &c)) in self
            .planes
            .iter_mut()
            .zip(first.iter().zip(second).zip(third))
        {
            let values = [a as i32, b as i32, c as i32];
            spread = hide(spread | Basis::spread(values));
            *plane = words(basis.gentle_plane::<SUBPIXEL_BITS>(values, row));
        }
        basis.is_gentle(spread)
    }

    #[cold]
    #[inline(never)]
    pub fn set_steep_planes(&mut self, a: &[u32], b: &[u32], c: &[u32]) {
        let ([a, first @ ..], [b, second @ ..], [c, third @ ..]) = (a, b, c) else {
            return;
        };
        let basis =
            Basis::out_of_line(&[small_position(*a), small_position(*b), small_position(*c)]);
        for (stored, ((&a, &b), &c)) in self
            .planes
            .iter_mut()
            .zip(first.iter().zip(second).zip(third))
        {
            let plane = basis.plane_out_of_line(&[a as i32, b as i32, c as i32]);
            *stored = words(Plane {
                origin: plane.at(0, self.top),
                ..plane
            });
            rolled();
        }
    }

    /// The first column of a row, counted from the first, and the one after its last.
    #[inline(always)]
    pub fn columns(&self, row: usize) -> [usize; 2] {
        let [left, right] = self.crossings[row % MOST_ROWS];
        [Edge::column(left), Edge::column(right)]
    }

    /// The planes of depth and lanes, with rows counted from the first.
    #[inline(always)]
    pub fn planes<L: Lanes>(&self) -> Plane<([i32; 1], L)> {
        Plane::from_fn(
            #[inline(always)]
            |lane| {
                let [origin, right, down] = *self.planes.get(lane).unwrap_or(&[0; 3]);
                Plane {
                    origin: [origin],
                    right: [right],
                    down: [down],
                }
            },
        )
    }
}

#[inline(always)]
fn words(plane: Plane<[i32; 1]>) -> [i32; 3] {
    [plane.origin[0], plane.right[0], plane.down[0]]
}

#[inline(always)]
fn follow(rows: &mut [[u32; 2]], side: usize, from: [i32; 2], to: [i32; 2], row: i32) {
    if !rows.is_empty() {
        let mut edge = Edge::new(from, to, row);
        for row in rows {
            row[side] = edge.step();
        }
    }
}
