//! The sort unit alone: `cargo run -p sort-example`.
//!
//! Orders one scene for a camera at each end of it. The queues stay put; the objects in them swap.

use serigraph_sort::{Distance, I16F16, Queue, QueueFull, RenderQueue, Slot};

/// Name, queue and position along the z axis.
const SCENE: [(&str, Queue, i16); 7] = [
    ("smoke", Queue::TRANSPARENT, 2),
    ("window", Queue::TRANSPARENT, -3),
    ("wall", Queue::GEOMETRY, -6),
    ("fox", Queue::GEOMETRY, 1),
    ("stencil mask", Queue::GEOMETRY.offset(-1), -3),
    ("leaves", Queue::ALPHA_TEST, 4),
    ("sky", Queue::BACKGROUND, 0),
];

fn main() -> Result<(), QueueFull> {
    let on_axis = |z: i16| [0, 0, z].map(I16F16::from_num);
    let mut slots = [Slot::EMPTY; SCENE.len()];
    for camera in [10, -10] {
        let mut draws = RenderQueue::new(&mut slots);
        for object @ (_, queue, z) in SCENE {
            draws.push(
                queue,
                Distance::between(on_axis(camera), on_axis(z)),
                object,
            )?;
        }
        println!("Camera at z = {camera}");
        for (name, queue, z) in draws.sort() {
            println!(
                "  {:14}{name:14}{:2} away",
                queue.to_string(),
                z.abs_diff(camera)
            );
        }
    }
    Ok(())
}
