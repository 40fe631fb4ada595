//! Which pixels of a band a small triangle covers.

use serigraph_core::machine::{fence, pin, reread};

use super::triangles::SmallEdges;
use crate::setup::small::{Basis, Edge, slope};
use crate::viewport::{SUBPIXEL_BITS, first_pixel};

/// A triangle's rows, to be drawn from the bottom up.
#[repr(C)]
pub(crate) struct PixelEdges {
    /// Left and right.
    sides: [Edge; 2],
    /// The first row that has those sides.
    pub first: i32,
    /// The row after the triangle's last.
    pub end: i32,
    /// The triangle's first row.
    top: i32,
    /// The sides above `first`.
    upper: [Edge; 2],
}

impl SmallEdges for PixelEdges {
    const NONE: Self = Self {
        sides: [Edge::NONE; 2],
        first: 0,
        end: 0,
        top: 0,
        upper: [Edge::NONE; 2],
    };
    const REACH: i32 = 0;
    const STEP_BITS: u32 = SUBPIXEL_BITS;

    #[inline(always)]
    fn set_rows(&mut self, [top, middle, bottom]: [i32; 3], band_rows: i32) {
        (self.top, self.end) = (first_pixel(top).max(0), first_pixel(bottom).min(band_rows));
        self.first = pin(first_pixel(middle).min(self.end).max(self.top));
    }

    #[inline(always)]
    fn set_sides(&mut self, basis: &Basis, middle_is_left: bool) {
        let long = pin(slope(basis.sides[2], basis.sides[3]));
        let long = Edge::new(reread(basis).corner, long, self.top);
        (self.sides, self.upper) = ([long; 2], [long; 2]);
        let short = usize::from(!middle_is_left);
        fence();
        if self.top < self.first {
            let [width, height, ..] = reread(basis).sides;
            let slope = pin(slope(width, height));
            self.upper[short] = Edge::new(reread(basis).corner, slope, self.top);
        }
        fence();
        if self.first < self.end {
            let [x1, y1, x2, y2] = reread(basis).sides;
            let slope = pin(slope(x2 - x1, y2 - y1));
            let Basis { corner, sides, .. } = reread(basis);
            let middle = [corner[0] + sides[0], corner[1] + sides[1]];
            self.sides[short] = Edge::new(middle, slope, self.first);
        }
    }
}

impl PixelEdges {
    /// Changes to the sides above the row `first`. Returns whether there are any.
    #[inline(always)]
    pub fn turn(&mut self) -> bool {
        let has_upper = self.first > self.top;
        if has_upper {
            (self.sides, self.first) = (self.upper, self.top);
        }
        has_upper
    }

    /// The first column of a row, and the one after its last.
    #[inline(always)]
    pub fn columns(&self, row: i32) -> [usize; 2] {
        [self.sides[0].column(row), self.sides[1].column(row)]
    }
}

/// Runs the body for each row of a [`PixelEdges`], from the bottom up.
macro_rules! each_row {
    ($edges:expr, $row:ident => $body:block) => {
        let mut $row = $edges.end;
        while $row > $edges.first || $edges.turn() {
            $row = serigraph_core::machine::opaque($row - 1);
            $body
            serigraph_core::machine::fence();
        }
    };
}
pub(crate) use each_row;
