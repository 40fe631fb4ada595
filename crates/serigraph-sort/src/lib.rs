//! Render queues.

#![no_std]
#![forbid(unsafe_code)]

mod distance;
mod heap;
mod queue;
mod render_queue;

pub use distance::Distance;
pub use fixed::types::I16F16;
pub use queue::{ParseQueueError, Queue};
pub use render_queue::{Iter, QueueFull, RenderQueue, Slot, Sorted};
