//! What both orders work on: the objects of one queue, and a few rows of the band at a time.

use core::ops::Range;

use serigraph_raster::internal::{Canvas, Rows};
use serigraph_sort::{Iter, Pacer, PoolFull};

use crate::draw::{Draw, Site};
use crate::{Error, Pass, Queue, Target};

/// The objects of one queue.
pub(super) struct Group<'d, T: Target> {
    /// These and all later objects.
    draws: Iter<'d, Draw<'d, T>>,
    /// Their places in the frame.
    indices: Range<usize>,
}

impl<'d, T: Target> Group<'d, T> {
    pub fn each_queue(mut draws: Iter<'d, Draw<'d, T>>) -> impl Iterator<Item = (Queue, Self)> {
        let mut end = 0;
        core::iter::from_fn(move || {
            let (queue, from, start) = (draws.queue()?, draws.clone(), end);
            while draws.queue() == Some(queue) {
                draws.next();
                end += 1;
            }
            let group = Self {
                draws: from,
                indices: start..end,
            };
            Some((queue, group))
        })
    }

    /// The objects that may reach `rows`, with their places in the frame.
    pub fn within(
        &self,
        rows: Rows,
    ) -> impl Iterator<Item = (usize, &'d Draw<'d, T>)> + use<'d, T> {
        let all = self.indices.clone().zip(self.draws.clone());
        all.filter(move |(_, draw)| !draw.rows.within(rows).is_empty())
    }

    /// The object at this place in the frame.
    pub fn get(&self, index: usize) -> Option<&'d Draw<'d, T>> {
        self.draws
            .clone()
            .nth(index.checked_sub(self.indices.start)?)
    }

    /// The part of `band` that the objects may reach.
    pub fn rows(&self, band: Rows) -> Rows {
        let (mut top, mut end) = (band.end, band.top);
        for (_, draw) in self.within(band) {
            (top, end) = (top.min(draw.rows.top), end.max(draw.rows.end));
        }
        band.within(Rows { top, end })
    }
}

/// Calls `visit` with each of an object's passes and its number.
pub(super) fn each_pass<T: Target>(draw: &Draw<'_, T>, visit: &mut dyn FnMut(u32, Pass<'_, T>)) {
    let mut number = 0u32;
    draw.material.passes_of(draw.variant, &mut |pass| {
        visit(number, pass);
        number = number.saturating_add(1);
    });
}

/// Draws whole rows, or these columns of one row. Returns the words that it used.
pub(super) type Attempt<'a, T> =
    &'a mut dyn FnMut(&mut Site<'_, '_, T>, Range<usize>) -> Result<usize, PoolFull>;

/// Covers `rows` of the band with windows that fit in a pool of `capacity` words. A row is cut into
/// `columns` at most.
pub(super) fn cover<T: Target>(
    site: &mut Site<'_, '_, T>,
    (rows, columns): (Rows, usize),
    capacity: usize,
    pacer: &mut Pacer,
    attempt: Attempt<'_, T>,
) -> Result<(), Error> {
    let (band, columns) = (site.canvas.rows, columns.max(1));
    let mark = site.workshop.cache.mark();
    let height = (rows.end - rows.top).max(0) as usize;
    let result = pacer.cover(columns, height, capacity, |pixels| {
        let (first, end) = (pixels.start / columns, pixels.end.div_ceil(columns));
        let window = Rows {
            top: rows.top + first as i32,
            end: rows.top + end as i32,
        };
        // The window may have to be drawn again, so the cache keeps all that reaches it.
        site.workshop.cache.rewind(mark, window.top);
        let Canvas {
            color,
            depth,
            stencil,
            width,
            ..
        } = &mut site.canvas;
        let mut part = Site {
            setting: site.setting,
            canvas: Canvas {
                color: rows_of(color, band, window),
                depth: rows_of(depth, band, window),
                stencil: rows_of(stencil, band, window),
                width: *width,
                rows: window,
            },
            workshop: site.workshop,
            touched: site.touched,
        };
        let left = pixels.start % columns;
        let used = attempt(&mut part, left..columns.min(left + pixels.len()));
        site.touched = part.touched;
        used
    });
    let reached = site.workshop.cache.mark();
    site.workshop.cache.rewind(reached, band.end);
    result.map_err(|PoolFull| Error::PoolTooSmall)
}

/// The part of a band's buffer that lies in `window`.
#[inline(never)]
fn rows_of<E>(buffer: &mut [E], band: Rows, window: Rows) -> &mut [E] {
    let row = buffer.len() / ((band.end - band.top) as usize).max(1);
    let [start, end] = [window.top, window.end].map(|y| (y - band.top) as usize * row);
    buffer.get_mut(start..end).unwrap_or(&mut [])
}
