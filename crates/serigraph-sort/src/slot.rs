//! An item of a render queue, and the key that it is sorted by.

use crate::{Distance, Queue};

/// Room for one item of a [`RenderQueue`](crate::RenderQueue). An item stays until its slot is used again or dropped.
#[derive(Clone, Copy, Debug)]
pub struct Slot<T> {
    pub(crate) key: Key,
    pub(crate) item: Option<T>,
}

impl<T> Slot<T> {
    /// An unused slot, for making arrays: `[Slot::EMPTY; 32]`.
    pub const EMPTY: Self = Self {
        key: Key::new(Queue::new(0), Distance::ZERO, 0),
        item: None,
    };
}

impl<T> Default for Slot<T> {
    fn default() -> Self {
        Self::EMPTY
    }
}

/// An item's sort key, which moves while the item stays in its slot. The fields compare in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Key {
    pub(crate) queue: Queue,
    /// The distance, reversed in transparent queues.
    rank: i64,
    /// The slot that holds the item, which is also the order it was pushed in.
    pub(crate) slot: usize,
}

impl Key {
    pub(crate) const fn new(queue: Queue, distance: Distance, slot: usize) -> Self {
        let rank = if queue.is_transparent() {
            !distance.0
        } else {
            distance.0
        };
        Self { queue, rank, slot }
    }

    pub(crate) const fn distance(self) -> Distance {
        // Reversing is its own inverse.
        Distance(Self::new(self.queue, Distance(self.rank), 0).rank)
    }
}
