//! Draws a queue's triangles from far to near.
//!
//! For each window, every object is assembled into a list of shaded triangles, which is sorted and
//! then filled. A triangle's depth does not depend on the window, so neither does the picture.

use core::cell::{Cell, RefCell};

use serigraph_core::invariant;
use serigraph_raster::Target;
use serigraph_raster::internal::{Batch, BatchBuilder, Collector, Layout, Rows, StoredTriangle};
use serigraph_sort::{Pacer, PoolFull, TriangleList};

use super::window::{Group, cover};
use crate::draw::cache::UNCACHED;
use crate::draw::context::{BandContext, DrawCall};
use crate::draw::instance::Geometry;
use crate::draw::item::{Draw, serial};
use crate::error::Error;

/// The object's place in the frame and the pass's number, which come before a triangle in the list.
type Owner = [u32; 2];

pub(super) fn draw<T: Target>(
    context: &mut BandContext<'_, '_, T>,
    group: &Group<'_, T>,
    words: &mut [u32],
    pacer: &mut Pacer,
) -> Result<(), Error> {
    let area = (group.rows(context.canvas.rows), 1);
    cover(context, area, words.len(), pacer, &mut |context, _| {
        let list = collect(context, group, words)?;
        let used = list.used();
        fill(context, group, list);
        Ok(used)
    })
}

fn collect<'w, T: Target>(
    context: &mut BandContext<'_, '_, T>,
    group: &Group<'_, T>,
    words: &'w mut [u32],
) -> Result<TriangleList<'w>, PoolFull> {
    let collector = Triangles {
        list: RefCell::new(TriangleList::new(words)),
        rows: context.canvas.rows,
        owner: Cell::default(),
        depth: Cell::default(),
        result: Cell::new(Ok(())),
    };
    for (index, draw) in group.within(context.canvas.rows) {
        // Passes that were shuffled together would lose their meaning.
        let mut is_whole = false;
        draw.each_pass(|number, _| is_whole = number > 0);
        collector
            .depth
            .set(is_whole.then(|| depth_of_center(context, draw)));
        draw.each_pass(|number, pass| {
            collector.owner.set([index as u32, number]);
            let call = DrawCall {
                collector: Some(&collector),
                ..DrawCall::new(&draw.instance, &pass.state, serial(index, number))
            };
            pass.program.draw(context, &call);
        });
        collector.result.get()?;
    }
    Ok(collector.list.into_inner())
}

/// In the scale of [`StoredTriangle::depth`].
fn depth_of_center<T: Target>(context: &BandContext<'_, '_, T>, draw: &Draw<'_, T>) -> u32 {
    match draw.instance.geometry {
        Geometry::Mesh(_) => {
            let center = draw.instance.matrix.apply([0; 3]);
            3 * context.shared.view.viewport.project(center).z as u32
        }
        // As in object order, they count as being at the eye.
        Geometry::ClipSpace(..) => 0,
    }
}

/// Neighbours in the list that have the same owner are drawn as one batch.
#[inline(never)]
fn fill<T: Target>(
    context: &mut BandContext<'_, '_, T>,
    group: &Group<'_, T>,
    list: TriangleList<'_>,
) {
    let mut triangles = list
        .sort()
        .filter_map(<[u32]>::split_first_chunk)
        .peekable();
    let mut builder = BatchBuilder::EMPTY;
    while let Some((owner @ &[index, wanted], triangle)) = triangles.next() {
        builder.push(triangle);
        let mut joins = |&(next, triangle): &(&Owner, _)| next == owner && builder.push(triangle);
        while triangles.next_if(&mut joins).is_some() {}
        let batch = builder.take(context.canvas.rows);
        let draw = invariant!(group.get(index as usize));
        draw.each_pass(|number, pass| {
            if number == wanted {
                let call = DrawCall {
                    batch: Some(&batch),
                    ..DrawCall::new(&draw.instance, &pass.state, UNCACHED)
                };
                pass.program.draw(context, &call);
            }
        });
    }
}

/// Takes the triangles of one window.
struct Triangles<'a> {
    list: RefCell<TriangleList<'a>>,
    rows: Rows,
    /// The current pass.
    owner: Cell<Owner>,
    /// The depth of all its triangles, if they stay together.
    depth: Cell<Option<u32>>,
    result: Cell<Result<(), PoolFull>>,
}

impl Triangles<'_> {
    fn push<T: Target>(&self, batch: &Batch<'_>, layout: Layout) -> Result<(), PoolFull> {
        self.result.get()?;
        let mut list = self.list.try_borrow_mut().map_err(|_| PoolFull)?;
        for &word in batch.triangles {
            let Some(triangle) = StoredTriangle::of::<T>(batch, word, layout, self.rows) else {
                continue;
            };
            let (depth, owner) = (self.depth.get().unwrap_or(triangle.depth), self.owner.get());
            let room = list.push(depth, owner.len() + triangle.words())?;
            let (first, rest) = invariant!(room.split_first_chunk_mut(), Ok(()));
            *first = owner;
            triangle.store(rest);
        }
        Ok(())
    }
}

impl<T: Target> Collector<T> for Triangles<'_> {
    fn batch(&self, batch: &Batch<'_>, layout: Layout) -> bool {
        self.result.set(self.push::<T>(batch, layout));
        false
    }
}
