//! Fills a triangle of any size, with perspective where it needs it. Shaders whose varyings have
//! the same shape share this code.

use super::brush::Brush;
use super::run::Cursor;
use super::{Filler, Pipeline};
use crate::Target;
use crate::batch::{Triangle, large_corner};
use crate::canvas::Rows;
use crate::lanes::Lanes;
use crate::setup::Plane;
use crate::setup::large::Edge;
use crate::setup::perspective::Knot;
use crate::setup::record::{self, Entry, Interpolation, Vertices};
use crate::viewport::first_pixel;

#[inline(never)]
pub(super) fn fill<T: Target, L: Lanes>(
    filler: &mut Filler<'_, T>,
    brush: &dyn Brush<T, L>,
    triangle: Triangle,
) -> Option<()> {
    let (vertices, record) = (
        filler.batch.vertices,
        filler.records.split_off(..2 + L::COUNT),
    );
    let mut outline = Outline::new(vertices, triangle, filler.rows)?;
    let [depth, lanes @ ..] = filler.pipeline.set_up(vertices, triangle, record)? else {
        return None;
    };
    outline.middle_is_left = depth[3] != 0;
    let depth = record::plane(depth);
    let walk = &mut Walk {
        cursor: Cursor::straight([0; 2], triangle.face(), Lanes::ZERO, (depth.right, L::ZERO)),
        knot: Knot::ZERO,
        depth,
        lanes: Interpolation::read(lanes)?,
    };
    #[cfg(feature = "simd")]
    if brush.in_vectors(filler, &outline, walk).is_some() {
        return Some(());
    }
    walk.each_span(
        outline,
        filler,
        #[inline(always)]
        |walk, filler, length| _ = walk.span(filler, length, &brush),
    );
    Some(())
}

/// Depth and lanes, on their way along spans.
#[repr(C)]
pub(super) struct Walk<L> {
    pub cursor: Cursor<L>,
    knot: Knot<L>,
    pub depth: Plane<[i32; 1]>,
    pub lanes: Interpolation<L>,
}

impl<L: Lanes> Walk<L> {
    /// Puts the cursor on the first pixel of each span, and calls `draw` with its length.
    #[inline(always)]
    pub fn each_span<T: Target>(
        &mut self,
        mut outline: Outline,
        filler: &mut Filler<'_, T>,
        mut draw: impl FnMut(&mut Self, &mut Filler<'_, T>, usize),
    ) {
        for y in outline.rows.top..outline.rows.end {
            let [left, end] = outline.next_span(y, filler.width as i32);
            if left < end {
                (self.cursor.at.x, self.cursor.at.y) = (left, y);
                draw(self, filler, (end - left) as usize);
            }
        }
    }

    /// Draws `length` pixels, from where the cursor is.
    #[inline(never)]
    pub fn span<T: Target>(
        &mut self,
        filler: &mut Filler<'_, T>,
        mut length: usize,
        brush: &&dyn Brush<T, L>,
    ) -> Option<()> {
        let (index, cursor) = (filler.index(self.cursor.at), &mut self.cursor);
        let (x, y) = (cursor.at.x, cursor.at.y);
        [cursor.at.z] = self.depth.at(x, y);
        match &self.lanes {
            Interpolation::Perspective(lanes) => lanes.start(x, y, &mut self.knot),
            Interpolation::Affine(plane) => {
                (cursor.curve.value, cursor.curve.step) = (plane.at(x, y), plane.right);
            }
        }
        let mut passed = match filler.pipeline.count_visible {
            None => 0,
            Some(_) if !T::HAS_DEPTH => length,
            Some(count) => {
                let stored = filler
                    .pixels
                    .depth
                    .get_mut(index..index.wrapping_add(length))?;
                count(stored, cursor.at.z, cursor.z_step)
            }
        };
        if passed == length {
            let mut colors = filler
                .pixels
                .color
                .get_mut(index..index.wrapping_add(length))?;
            loop {
                let count = self.next_segment(colors.len());
                if count >= colors.len() {
                    brush.paint(colors, &self.cursor);
                    return Some(());
                }
                let (segment, rest) = colors.split_at_mut(count);
                brush.paint(segment, &self.cursor);
                self.cursor.at.advance(count, self.cursor.z_step);
                colors = rest;
            }
        }
        while length > 0 {
            let count = self.next_segment(length).min(length);
            filler.passed = passed.min(count);
            brush.draw(filler, &self.cursor, count);
            self.cursor.at.advance(count, self.cursor.z_step);
            (length, passed) = (length - count, passed.saturating_sub(count));
        }
        Some(())
    }

    /// Sets the cursor's curve for the next segment, and returns its length.
    #[inline(always)]
    fn next_segment(&mut self, remaining: usize) -> usize {
        match &self.lanes {
            Interpolation::Perspective(lanes) => {
                lanes.advance(&mut self.knot, &mut self.cursor.curve, remaining)
            }
            Interpolation::Affine(_) => remaining,
        }
    }
}

/// A triangle's edges, on their way down a band.
#[derive(Clone, Copy)]
pub(super) struct Outline {
    rows: Rows,
    long: Edge,
    short: Edge,
    /// The row at which the short edge changes, and the ends of the second.
    turn: i32,
    lower: [[i32; 2]; 2],
    middle_is_left: bool,
}

impl Outline {
    /// `None` if the triangle misses the band.
    #[inline(never)]
    fn new(vertices: &[u32], triangle: Triangle, band: Rows) -> Option<Self> {
        let position = |offset: usize| {
            let corner = large_corner(vertices.get(offset..)?.first_chunk()?);
            Some([corner.x, corner.y])
        };
        let [top, middle, bottom] = triangle.vertices();
        let (top, bottom) = (position(top)?, position(bottom)?);
        let rows = band.within(Rows {
            top: first_pixel(top[1]),
            end: first_pixel(bottom[1]),
        });
        let middle = position(middle).filter(|_| !rows.is_empty())?;
        let turn = first_pixel(middle[1]).max(rows.top);
        Some(Self {
            rows,
            long: Edge::new(top, bottom, rows.top),
            short: match rows.top < turn {
                true => Edge::new(top, middle, rows.top),
                false => Edge::default(),
            },
            turn,
            lower: [middle, bottom],
            middle_is_left: false,
        })
    }

    /// The first column of row `y` and the one after its last. Rows must come in order.
    #[inline(always)]
    fn next_span(&mut self, y: i32, width: i32) -> [i32; 2] {
        if y == self.turn {
            self.short = Edge::new(self.lower[0], self.lower[1], y);
        }
        let (long, short) = (self.long.step(), self.short.step());
        let (left, end) = match self.middle_is_left {
            true => (short, long),
            false => (long, short),
        };
        [left.max(0), end.min(width)]
    }
}

impl<T: Target> Pipeline<T> {
    /// Returns a large triangle's record: the one that was kept, or else a new one.
    #[inline(never)]
    fn set_up<'a>(
        &'a mut self,
        vertices: &[u32],
        triangle: Triangle,
        kept: Option<&'a [Entry]>,
    ) -> Option<&'a [Entry]> {
        if kept.is_some() && !self.biased {
            return kept;
        }
        let vertices = Vertices::of(vertices, triangle, self.layout.lanes)?;
        self.set_bias(&vertices.positions(), &vertices.depths());
        vertices.record(self.viewport, self.layout, &mut self.record);
        Some(&self.record)
    }
}
