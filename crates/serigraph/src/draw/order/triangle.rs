//! Draws a queue's triangles from far to near.
//!
//! For each window, every object is assembled into a list of shaded triangles, which is sorted and
//! then filled. A triangle's depth does not depend on the window, so neither does the picture.

use core::cell::{Cell, RefCell};

use serigraph_raster::internal::{Batch, Collector, Layout, LooseTriangle, Regrouped, Rows};
use serigraph_sort::{Pacer, PoolFull, TriangleList};

use super::stage::{Group, cover, each_pass};
use crate::draw::cache::UNCACHED;
use crate::draw::{Draw, Geometry, Job, Site, serial};
use crate::{Error, Target};

/// The object's place in the frame and the pass's number, which come before a triangle in the list.
type Owner = [u32; 2];

pub(super) fn draw<T: Target>(
    site: &mut Site<'_, '_, T>,
    group: &Group<'_, T>,
    words: &mut [u32],
    pacer: &mut Pacer,
) -> Result<(), Error> {
    let area = (group.rows(site.canvas.rows), 1);
    cover(site, area, words.len(), pacer, &mut |site, _| {
        let list = collect(site, group, words)?;
        let used = list.used();
        fill(site, group, list);
        Ok(used)
    })
}

fn collect<'w, T: Target>(
    site: &mut Site<'_, '_, T>,
    group: &Group<'_, T>,
    words: &'w mut [u32],
) -> Result<TriangleList<'w>, PoolFull> {
    let collector = Triangles {
        list: RefCell::new(TriangleList::new(words)),
        rows: site.canvas.rows,
        owner: Cell::default(),
        depth: Cell::default(),
        result: Cell::new(Ok(())),
    };
    for (index, draw) in group.within(site.canvas.rows) {
        // Passes that were shuffled together would lose their meaning.
        let mut is_whole = false;
        each_pass(draw, &mut |number, _| is_whole = number > 0);
        collector
            .depth
            .set(is_whole.then(|| depth_of_center(site, draw)));
        each_pass(draw, &mut |number, pass| {
            collector.owner.set([index as u32, number]);
            let job = Job {
                collector: Some(&collector),
                ..Job::new(draw, &pass.state, serial(index, number))
            };
            pass.program.draw(site, &job);
        });
        collector.result.get()?;
    }
    Ok(collector.list.into_inner())
}

/// In the scale of [`LooseTriangle::depth`].
fn depth_of_center<T: Target>(site: &Site<'_, '_, T>, draw: &Draw<'_, T>) -> u32 {
    match draw.geometry {
        Geometry::Mesh(_) => {
            let center = draw.matrix.apply([0; 3]);
            3 * site.setting.view.viewport.project(center).z as u32
        }
        // As in object order, they count as being at the eye.
        Geometry::ClipSpace(..) => 0,
    }
}

/// Neighbours in the list that have the same owner are drawn as one batch.
#[inline(never)]
fn fill<T: Target>(site: &mut Site<'_, '_, T>, group: &Group<'_, T>, list: TriangleList<'_>) {
    let mut triangles = list
        .sort()
        .filter_map(<[u32]>::split_first_chunk)
        .peekable();
    let mut regrouped = Regrouped::EMPTY;
    while let Some((owner @ &[index, wanted], triangle)) = triangles.next() {
        regrouped.push(triangle);
        let mut joins =
            |&(next, triangle): &(&Owner, _)| next == owner && regrouped.push(triangle).is_some();
        while triangles.next_if(&mut joins).is_some() {}
        let batch = regrouped.take(site.canvas.rows);
        let Some(draw) = group.get(index as usize) else {
            continue;
        };
        each_pass(draw, &mut |number, pass| {
            if number == wanted {
                let job = Job {
                    batch: Some(&batch),
                    ..Job::new(draw, &pass.state, UNCACHED)
                };
                pass.program.draw(site, &job);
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
            let Some(triangle) = LooseTriangle::of::<T>(batch, word, layout, self.rows) else {
                continue;
            };
            let (depth, owner) = (self.depth.get().unwrap_or(triangle.depth), self.owner.get());
            let room = list.push(depth, owner.len() + triangle.words())?;
            if let Some((first, rest)) = room.split_first_chunk_mut() {
                *first = owner;
                triangle.store(rest);
            }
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
