//! A band visits only the parts of a mesh that reach it.

use std::sync::atomic::{AtomicUsize, Ordering};

use serigraph::prelude::*;

use crate::support::*;

/// Counts the times that its passes are asked for.
struct Counted(AtomicUsize);

impl Material<Screen> for Counted {
    fn queue(&self) -> Queue {
        Queue::TRANSPARENT
    }

    fn passes(&self, run: &mut dyn FnMut(Pass<'_, Screen>)) {
        self.0.fetch_add(1, Ordering::Relaxed);
        run(WHITE);
    }
}

#[test]
fn each_small_part_is_drawn_by_a_band_or_two_and_none_is_lost() {
    let eye = Eye::new([0.0; 3], [0.0, 0.0, -1.0], [0.2, 1.0, 0.0]);
    // A third of them are out of sight.
    let quads = Vec::from_iter((0..900).map(|index| Quad {
        center: [
            f64::from(index % 30) / 6.0 - 2.4,
            f64::from(index / 30) / 6.0 - 2.4,
            -3.5,
        ],
        sides: [[0.06, 0.0, 0.0], [0.0, 0.06, 0.0]],
    }));
    let (listed, baked) = (mesh_of(&quads), bake(quads.chunks(1)).mesh());
    for mesh in [listed, baked] {
        let counted = Counted(AtomicUsize::new(0));
        let materials = vec![&counted as &dyn Material<Screen>; quads.len()];
        let camera = eye.camera().pin_depth_range();
        let parts = Picture::of(&camera, |frame| {
            frame.add(Object::new(&mesh).materials(&materials))
        })
        .unwrap();
        let whole = Picture::of(&camera, |frame| {
            frame.add(Object::new(&mesh).material(&WHITE))
        })
        .unwrap();
        assert!(parts.colors == whole.colors && whole.colors.contains(&Rgba::WHITE.to_rgb565()));
        // Once when it is added, and not once for each of the 16 bands.
        assert!(counted.0.into_inner() < 3 * quads.len());
    }
}
