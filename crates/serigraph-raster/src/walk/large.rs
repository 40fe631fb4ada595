//! Which pixels of a band a large triangle covers.

use crate::canvas::Rows;
use crate::setup::large::Edge;
use crate::viewport::first_pixel;

/// A triangle's edges, on their way down a band.
#[derive(Clone, Copy)]
pub(crate) struct LargeEdges {
    rows: Rows,
    long: Edge,
    short: Edge,
    /// The row at which the short edge changes, and the ends of the second.
    turn: i32,
    lower: [[i32; 2]; 2],
    middle_is_left: bool,
}

impl LargeEdges {
    /// Takes the corners from top to bottom, and some of the triangle's rows.
    #[inline(always)]
    pub fn new(&[top, middle, bottom]: &[[i32; 2]; 3], rows: Rows, middle_is_left: bool) -> Self {
        let turn = first_pixel(middle[1]).max(rows.top);
        Self {
            rows,
            long: Edge::new(top, bottom, rows.top),
            short: match rows.top < turn {
                true => Edge::new(top, middle, rows.top),
                false => Edge::default(),
            },
            turn,
            lower: [middle, bottom],
            middle_is_left,
        }
    }

    /// Calls `draw` with the first column, the row and the length of each span within `width`.
    #[inline(always)]
    pub fn each_span(mut self, width: i32, mut draw: impl FnMut(i32, i32, usize)) {
        for y in self.rows.top..self.rows.end {
            if y == self.turn {
                self.short = Edge::new(self.lower[0], self.lower[1], y);
            }
            let (long, short) = (self.long.step(), self.short.step());
            let (left, end) = match self.middle_is_left {
                true => (short, long),
                false => (long, short),
            };
            let (left, end) = (left.max(0), end.min(width));
            if left < end {
                draw(left, y, (end - left) as usize);
            }
        }
    }
}
