//! Which samples a triangle covers, exactly and by the top-left rule, so that neighbours meet
//! with no seam.

use serigraph_core::Coverage;
use serigraph_core::machine::{hide, rolled};

use super::triangles::SmallEdges;
use crate::canvas::Rows;
use crate::pattern::{POSITIONS, REACH, ROW_PITCH, SAMPLES, first_sample_row};
use crate::setup::large;
use crate::setup::small::{Basis, SHORT_EXTENT};
use crate::setup::small_edge::Inverse;
use crate::viewport::{PIXEL, SUBPIXEL_BITS};

/// A row of pixels: for each sample, the first column in which it is covered and the one after
/// the last.
#[derive(Clone, Copy)]
pub(crate) struct Row {
    pub left: [i32; SAMPLES],
    pub end: [i32; SAMPLES],
}

impl Row {
    /// The columns from the first covered sample to the last, within `width`.
    pub fn outer(&self, width: i32) -> [i32; 2] {
        let mut outer = [width, 0];
        for (&left, &end) in self.left.iter().zip(&self.end) {
            if left < end {
                outer = [outer[0].min(left), outer[1].max(end)];
            }
        }
        [outer[0].max(0), outer[1].min(width)]
    }

    /// The columns that are wholly covered, within `width`; there may be none.
    pub fn inner(&self, width: i32) -> [i32; 2] {
        [
            self.left.into_iter().fold(0, i32::max),
            self.end.into_iter().fold(width, i32::min),
        ]
    }

    /// The covered samples of `count` pixels from column `x`; `count` is at most 8.
    #[inline(never)]
    pub fn coverage(&self, x: i32, count: usize) -> Coverage {
        let before = |column: i32| Coverage::first((column - x).max(0) as usize * SAMPLES);
        let mut bits = 0;
        for (sample, (&left, &end)) in self.left.iter().zip(&self.end).enumerate() {
            bits |= before(end).without(before(left)).to_bits() & 0x1111_1111 << sample;
        }
        Coverage::from_bits(bits) & Coverage::first(count * SAMPLES)
    }
}

/// Follows any triangle down its rows.
pub(crate) struct LargeSampleEdges {
    /// From top to bottom, stretched so that to an `Edge` a sample row is a row of pixels, and an
    /// eighth of a pixel is a column.
    corners: [[i32; 2]; 3],
    /// The first sample row at or below each corner.
    turns: [i32; 3],
    middle_is_left: bool,
    long: large::Edge,
    short: large::Edge,
}

impl LargeSampleEdges {
    /// Edges that will be asked first for row `y`.
    #[inline(never)]
    pub fn new(corners: [[i32; 2]; 3], middle_is_left: bool, y: i32) -> Self {
        let mut turns = corners.map(|[_, y]| first_sample_row(y));
        let first = turns[0].max(y * SAMPLES as i32);
        turns[1] = turns[1].max(first);
        let corners @ [top, middle, bottom] =
            corners.map(|[x, y]| [x * 8, (y + REACH) * SAMPLES as i32]);
        Self {
            corners,
            turns,
            middle_is_left,
            long: large::Edge::new(top, bottom, first),
            short: match first < turns[1] {
                true => large::Edge::new(top, middle, first),
                false => large::Edge::default(),
            },
        }
    }

    /// Rows must come in order.
    #[inline(never)]
    pub fn row(&mut self, y: i32) -> Row {
        let ([top, middle, bottom], mut long, mut short) = (self.turns, [0; SAMPLES], [0; SAMPLES]);
        for (sample, [offset, _]) in POSITIONS.into_iter().enumerate() {
            let row = y * SAMPLES as i32 + sample as i32;
            if !(top..bottom).contains(&row) {
                continue;
            }
            if row == middle {
                self.short = large::Edge::new(self.corners[1], self.corners[2], row);
            }
            let column = |eighths: i32| (eighths - i32::from(offset) + 7) >> 3;
            (long[sample], short[sample]) = (column(self.long.step()), column(self.short.step()));
        }
        let (left, end) = match self.middle_is_left {
            true => (short, long),
            false => (long, short),
        };
        Row { left, end }
    }
}

/// The most rows of pixels whose samples a small triangle reaches.
const SMALL_ROWS: usize = (SHORT_EXTENT as usize + 2 * REACH as usize).div_ceil(PIXEL as usize);
/// Fractional bits of a small edge's position, which leave room for its 33 columns.
const EDGE_BITS: u32 = 26;
/// 1 in the byte of each sample.
const EACH: u32 = 0x0101_0101;

/// Where a small triangle's sides cross each sample row, in quarters of a pixel.
#[repr(C)]
pub(crate) struct SmallSampleEdges {
    /// The rows that have crossings.
    pub rows: Rows,
    left: [[u8; SAMPLES]; SMALL_ROWS],
    right: [[u8; SAMPLES]; SMALL_ROWS],
}

impl SmallEdges for SmallSampleEdges {
    const NONE: Self = Self {
        rows: Rows { top: 0, end: 0 },
        left: [[0; SAMPLES]; SMALL_ROWS],
        right: [[0; SAMPLES]; SMALL_ROWS],
    };
    const REACH: i32 = REACH;
    const STEP_BITS: u32 = SUBPIXEL_BITS - 3;

    #[inline(always)]
    fn set_rows(&mut self, [top, _, bottom]: [i32; 3], band_rows: i32) {
        let band = Rows {
            top: 0,
            end: band_rows,
        };
        self.rows = Rows::between(top, bottom, REACH).within(band);
    }

    #[inline(always)]
    fn set_sides(&mut self, basis: &Basis, middle_is_left: bool) {
        let ([x, y], [x1, y1, x2, y2]) = (basis.corner, basis.sides);
        let top @ [x, y] = [x, y + REACH - self.rows.top * PIXEL];
        let (middle, bottom) = ([x + x1, y + y1], [x + x2, y + y2]);
        let (long, short) = match middle_is_left {
            true => (&mut self.right, &mut self.left),
            false => (&mut self.left, &mut self.right),
        };
        let last = (self.rows.end - self.rows.top - 1) as usize % SMALL_ROWS;
        // Above and below the triangle, both sides are at its corner and enclose nothing.
        let closed = |[x, _]: [i32; 2]| [(position(x) >> (EDGE_BITS - 2)) as u8; SAMPLES];
        (long[0], short[0]) = (closed(top), closed(top));
        (long[last], short[last]) = (closed(bottom), closed(bottom));
        write_crossings(top, bottom, long[..=last].as_flattened_mut());
        write_crossings(top, middle, short[..=last].as_flattened_mut());
        write_crossings(middle, bottom, short[..=last].as_flattened_mut());
    }
}

impl SmallSampleEdges {
    /// One of the rows that have crossings.
    #[inline(always)]
    pub fn row(&self, row: i32) -> SmallRow {
        /// How many quarters each sample is right of the leftmost.
        const QUARTERS: u32 = {
            const fn of(sample: usize) -> u8 {
                (POSITIONS[sample][0] + 3) as u8 / 2
            }
            u32::from_le_bytes([of(0), of(1), of(2), of(3)])
        };
        let index = (row - self.rows.top) as usize % SMALL_ROWS;
        let columns = |side: &[[u8; SAMPLES]; SMALL_ROWS]| {
            (u32::from_le_bytes(side[index]) - QUARTERS) >> 2 & 0x3f3f_3f3f
        };
        SmallRow {
            left: columns(&self.left),
            end: columns(&self.right),
        }
    }
}

/// The position of an edge at `x`, such that dropping its fraction gives the first column whose
/// leftmost sample is at or after the edge.
///
/// That is exact. The true position is a multiple of 1 / (32 × height) pixel, which is at least
/// 2,116 units. The slope is within one unit, so the edge drifts by less than 992 either way, and
/// starting 1,024 short keeps it between the true position and the multiple before that.
#[inline(always)]
fn position(x: i32) -> u32 {
    (((x + REACH + PIXEL) as u32) << (EDGE_BITS - SUBPIXEL_BITS)) - 1024
}

/// Writes an edge's crossings. `y` is measured from the first of them.
#[inline(always)]
fn write_crossings([x, y]: [i32; 2], [end_x, end_y]: [i32; 2], crossings: &mut [u8]) {
    let first = first_sample_row(y - REACH).max(0);
    let end = first_sample_row(end_y - REACH).min(crossings.len() as i32);
    if first < end
        && let Some(crossings) = crossings.get_mut(first as usize..end as usize)
    {
        // Pixels to a row in 11.21 are also pixels to a sub-pixel in 6.26.
        let slope = Inverse::of(end_y - y).times(end_x - x, 1);
        let at = position(x).wrapping_add_signed(slope.wrapping_mul(first * ROW_PITCH - y));
        follow(crossings, at, slope.wrapping_mul(ROW_PITCH));
    }
}

#[inline(always)]
fn follow(mut crossings: &mut [u8], mut at: u32, step: i32) {
    let mut next = || {
        let crossing = (at >> (EDGE_BITS - 2)) as u8;
        at = hide(at.wrapping_add_signed(step));
        crossing
    };
    while let [a, b, c, d, rest @ ..] = crossings {
        rolled();
        (*a, *b, *c, *d) = (next(), next(), next(), next());
        crossings = rest;
    }
    for crossing in crossings {
        *crossing = next();
    }
}

/// A [`Row`] with a byte for each sample, so that one addition moves all four on by a pixel.
#[derive(Clone, Copy)]
pub(crate) struct SmallRow {
    left: u32,
    end: u32,
}

impl SmallRow {
    /// Columns that hold every covered sample.
    #[inline(always)]
    pub fn outer(self) -> [usize; 2] {
        let ([a, b, c, d], [e, f, g, h]) = (self.left.to_le_bytes(), self.end.to_le_bytes());
        [a.min(b).min(c).min(d).into(), e.max(f).max(g).max(h).into()]
    }

    /// The mask of each pixel from `column` on, for up to 64 calls.
    #[inline(always)]
    pub fn masks(self, column: usize) -> impl FnMut() -> Mask {
        // A byte's top bit is set once the column has reached the side.
        let here = (0x80 + column as u32).wrapping_mul(EACH);
        let (mut past_left, width) = (
            here.wrapping_sub(self.left),
            self.end.wrapping_sub(self.left),
        );
        move || {
            let mask = Mask(past_left ^ past_left.wrapping_sub(width));
            past_left = hide(past_left.wrapping_add(EACH));
            mask
        }
    }

    /// The same row in the frame's columns.
    #[inline(never)]
    pub fn widened(self, origin: i32) -> Row {
        let widen = |side: u32| side.to_le_bytes().map(|column| origin + i32::from(column));
        Row {
            left: widen(self.left),
            end: widen(self.end),
        }
    }
}

/// A pixel's covered samples, in the top bits of four bytes.
#[derive(Clone, Copy)]
pub(crate) struct Mask(u32);

impl Mask {
    #[inline(always)]
    pub fn covers(self, sample: usize) -> bool {
        self.0 & 0x80 << (8 * sample) != 0
    }

    #[inline(always)]
    pub fn is_full(self) -> bool {
        !self.0 & EACH << 7 == 0
    }

    /// A bit for each sample.
    #[inline(always)]
    pub fn to_bits(self) -> u32 {
        (self.0 & EACH << 7).wrapping_mul(0x0020_4081) >> 28
    }
}
