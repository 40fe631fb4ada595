//! Moves a material to another queue.

use serigraph::prelude::*;

/// Another material's passes, in a queue of your choice.
///
/// Separate queues fix the order of transparent objects that sorting by centre gets wrong.
///
/// ```
/// use serigraph::prelude::*;
/// use serigraph_effects::{Queued, Transparent};
///
/// // Under every other transparent object, wherever the camera is.
/// let water = Transparent::alpha(Unlit::new(Rgba::BLUE.with_alpha(100)));
/// let water = Queued::new(water, Queue::TRANSPARENT.offset(-1));
/// assert_eq!(Material::<Format>::queue(&water).get(), 2999);
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Queued<M> {
    material: M,
    queue: Queue,
}

impl<M> Queued<M> {
    /// Draws `material` in `queue`.
    pub const fn new(material: M, queue: Queue) -> Self {
        Self { material, queue }
    }
}

impl<T: Target, M: Material<T>> Material<T> for Queued<M> {
    fn queue(&self) -> Queue {
        self.queue
    }

    fn passes(&self, run: &mut dyn FnMut(Pass<'_, T>)) {
        self.material.passes(run);
    }
}
