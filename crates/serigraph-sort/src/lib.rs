//! Render queues: the order in which a game engine draws objects, on the caller's memory.
//!
//! Queues draw in rising order. Opaque ones, up to 2500, go from near to far and transparent ones from
//! far to near. Ties keep their order. It needs no heap and knows nothing of what the items are.
//!
//! ```
//! use serigraph_sort::{Distance, I16F16, Queue, QueueFull, RenderQueue, Slot};
//!
//! let camera = [I16F16::ZERO; 3];
//! let at = |z: i16| Distance::between(camera, [0, 0, z].map(I16F16::from_num));
//!
//! let mut slots = [Slot::EMPTY; 5];
//! let mut queue = RenderQueue::new(&mut slots);
//! queue.push(Queue::TRANSPARENT, at(-2), "near glass")?;
//! queue.push(Queue::TRANSPARENT, at(-6), "far glass")?;
//! queue.push(Queue::GEOMETRY, at(-9), "wall")?;
//! queue.push(Queue::GEOMETRY, at(-4), "fox")?;
//! queue.push(Queue::GEOMETRY.offset(-1), at(-5), "mask")?;
//! assert_eq!(queue.push(Queue::OVERLAY, at(0), "one too many"), Err(QueueFull));
//!
//! let order: Vec<_> = queue.sort().iter().copied().collect();
//! assert_eq!(order, ["mask", "fox", "wall", "far glass", "near glass"]);
//! # Ok::<(), QueueFull>(())
//! ```
//!
//! Where whole objects are too coarse, a [`TriangleList`] sorts triangles, and a [`FragmentPool`]
//! sorts the fragments at each pixel, which is exact. A [`Pacer`] cuts a picture into pieces that
//! fit in either's memory.

#![no_std]
#![forbid(unsafe_code)]
#![warn(missing_debug_implementations)]

mod distance;
mod fragments;
mod heap;
mod list;
mod pacer;
mod queue;
mod render_queue;
mod slot;
mod triangles;

pub use distance::Distance;
pub use fixed::types::I16F16;
pub use fragments::{FragmentPool, Run};
pub use list::PoolFull;
pub use pacer::Pacer;
pub use queue::{ParseQueueError, Queue};
pub use render_queue::{Iter, QueueFull, RenderQueue, Sorted};
pub use slot::Slot;
pub use triangles::TriangleList;
