//! Which samples a triangle covers, exactly and by the top-left rule, so that neighbours meet
//! with no seam.

use serigraph_core::Coverage;

use crate::canvas::Rows;
use crate::machine::rolled;
use crate::pattern::{POSITIONS, REACH, ROW_PITCH, SAMPLES, first_sample_row};
use crate::setup::{large, small};
use crate::viewport::{PIXEL, SUBPIXEL_BITS};

/// Pixels whose samples fill a [`Coverage`].
pub(super) const RUN: usize = Coverage::RUN / SAMPLES;

/// A row of pixels: for each sample, the first column in which it is covered and the one after
/// the last.
#[derive(Clone, Copy)]
pub(super) struct Row {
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

    /// The covered samples of `count` pixels from column `x`; `count` is at most [`RUN`].
    #[inline(never)]
    pub fn coverage(&self, x: i32, count: usize) -> Coverage {
        let before = |column: i32| Coverage::first((column - x).max(0) as usize * SAMPLES);
        let mut bits = 0;
        for (sample, (&left, &end)) in self.left.iter().zip(&self.end).enumerate() {
            bits |= before(end).without(before(left)).bits() & 0x1111_1111 << sample;
        }
        Coverage::from_bits(bits) & Coverage::first(count * SAMPLES)
    }
}

/// Follows any triangle down its rows.
pub(super) struct LargeOutline {
    /// From top to bottom, stretched so that to an `Edge` a sample row is a row of pixels, and an
    /// eighth of a pixel is a column.
    corners: [[i32; 2]; 3],
    /// The first sample row at or below each corner.
    turns: [i32; 3],
    middle_is_left: bool,
    long: large::Edge,
    short: large::Edge,
}

impl LargeOutline {
    /// An outline that will be asked first for row `y`.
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
const SMALL_ROWS: usize = (small::EXTENT as usize + 2 * REACH as usize).div_ceil(PIXEL as usize);
/// Fractional bits of a small edge's position, which leave room for its 33 columns.
const EDGE_BITS: u32 = 26;
/// 1 in the byte of each sample.
const EACH: u32 = 0x0101_0101;

/// Where a small triangle's sides cross each sample row, in quarters of a pixel.
pub(super) struct SmallOutline {
    left: [[u8; SAMPLES]; SMALL_ROWS],
    right: [[u8; SAMPLES]; SMALL_ROWS],
}

impl SmallOutline {
    pub const EMPTY: Self = Self {
        left: [[0; SAMPLES]; SMALL_ROWS],
        right: [[0; SAMPLES]; SMALL_ROWS],
    };

    /// Traces `rows`, which are not empty and all within the triangle's. Returns the column that
    /// the outline's are counted from.
    #[inline(never)]
    pub fn trace(
        &mut self,
        &[a, b, c]: &[[i32; 2]; 3],
        middle_is_left: bool,
        rows: Rows,
    ) -> Option<i32> {
        let origin = a[0].min(b[0]).min(c[0]) >> SUBPIXEL_BITS;
        let place = |[x, y]: [i32; 2]| [x - origin * PIXEL, y + REACH - rows.top * PIXEL];
        let (top, middle, bottom) = (place(a), place(b), place(c));
        let count = (rows.end - rows.top) as usize;
        let (long, short) = match middle_is_left {
            true => (&mut self.right, &mut self.left),
            false => (&mut self.left, &mut self.right),
        };
        let (long, short) = (long.get_mut(..count)?, short.get_mut(..count)?);
        // Above and below the triangle, both sides are at its corner and enclose nothing.
        let closed = |[x, _]: [i32; 2]| [(position(x) >> (EDGE_BITS - 2)) as u8; SAMPLES];
        (*long.first_mut()?, *short.first_mut()?) = (closed(top), closed(top));
        (*long.last_mut()?, *short.last_mut()?) = (closed(bottom), closed(bottom));
        trace_edge(top, bottom, long.as_flattened_mut());
        trace_edge(top, middle, short.as_flattened_mut());
        trace_edge(middle, bottom, short.as_flattened_mut());
        Some(origin)
    }

    /// The `rows` that were traced.
    #[inline(always)]
    pub fn rows(&self, rows: Rows) -> impl Iterator<Item = SmallRow> {
        /// How many quarters each sample is right of the leftmost.
        const QUARTERS: u32 = {
            const fn of(sample: usize) -> u8 {
                (POSITIONS[sample][0] + 3) as u8 / 2
            }
            u32::from_le_bytes([of(0), of(1), of(2), of(3)])
        };
        let columns = |&quarters: &[u8; SAMPLES]| {
            (u32::from_le_bytes(quarters) - QUARTERS) >> 2 & 0x3f3f_3f3f
        };
        let sides = self
            .left
            .iter()
            .zip(&self.right)
            .take((rows.end - rows.top) as usize);
        sides.map(move |(left, right)| SmallRow {
            left: columns(left),
            end: columns(right),
        })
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
fn trace_edge([x, y]: [i32; 2], [end_x, end_y]: [i32; 2], crossings: &mut [u8]) {
    let first = first_sample_row(y - REACH).max(0);
    let end = first_sample_row(end_y - REACH).min(crossings.len() as i32);
    if first < end
        && let Some(crossings) = crossings.get_mut(first as usize..end as usize)
    {
        // Pixels to a row in 11.21 are also pixels to a sub-pixel in 6.26.
        let slope = small::slope(end_x - x, end_y - y);
        let mut at = position(x).wrapping_add_signed(slope.wrapping_mul(first * ROW_PITCH - y));
        for crossing in crossings {
            *crossing = (at >> (EDGE_BITS - 2)) as u8;
            at = at.wrapping_add_signed(slope.wrapping_mul(ROW_PITCH));
            rolled();
        }
    }
}

/// A [`Row`] with a byte for each sample, so that one addition moves all four on by a pixel.
#[derive(Clone, Copy)]
pub(super) struct SmallRow {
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
            past_left = past_left.wrapping_add(EACH);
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
pub(super) struct Mask(u32);

impl Mask {
    #[inline(always)]
    pub fn covers(self, sample: usize) -> bool {
        self.0 & 0x80 << (8 * sample) != 0
    }

    /// A bit for each sample.
    #[inline(always)]
    pub fn bits(self) -> u32 {
        (self.0 & EACH << 7).wrapping_mul(0x0020_4081) >> 28
    }
}
