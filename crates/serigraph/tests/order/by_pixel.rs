//! Order by pixel on random scenes.

use std::num::NonZeroUsize;

use proptest::collection::vec;
use proptest::prelude::*;
use serigraph::prelude::*;
use serigraph::{Error, Workers};

use crate::oracle;
use crate::scene::*;

const ONE_QUEUE: &[u16] = &[3000];
const THREE_QUEUES: &[u16] = &[2501, 3000, 3000, 3000, 4000];

fn matches_the_oracle<T: Target>(objects: &[Item], memory: Memory) -> Result<(), TestCaseError> {
    let expected = oracle::by_pixel::<T>(objects);
    let pool = 7 * expected.deepest + 2 + memory.pool;
    let drawn = Buffers::<T>::draw(objects, Order::BY_PIXEL, Memory { pool, ..memory })?;
    prop_assert_eq!(drawn.differs_from(&expected.color), None);

    let by_object = Buffers::<T>::draw(objects, Order::BY_OBJECT, PLENTY)?;
    prop_assert!(drawn.depth == by_object.depth && drawn.stencil == by_object.stencil);
    Ok(())
}

proptest! {
    #![proptest_config(crate::seeded(96))]

    #[test]
    fn equals_a_plain_sort_in_rgb565_with_any_memory(objects in objects(THREE_QUEUES), memory in memory()) {
        matches_the_oracle::<Narrow>(&objects, memory)?;
    }

    #[test]
    fn equals_a_plain_sort_in_rgba_with_any_memory(objects in objects(THREE_QUEUES), memory in memory()) {
        matches_the_oracle::<Wide>(&objects, memory)?;
    }

    #[test]
    fn submission_order_and_pivots_change_nothing(
        (objects, mut shuffled) in objects(ONE_QUEUE).prop_flat_map(|all| (Just(all.clone()), Just(all).prop_shuffle())),
        pivots in vec(pivot(), 8),
    ) {
        for (object, pivot) in shuffled.iter_mut().zip(pivots) {
            object.pivot = pivot;
        }
        let [first, second] = [objects, shuffled].map(|all| Buffers::<Narrow>::draw(&all, Order::BY_PIXEL, PLENTY));
        prop_assert_eq!(first?.differs_from(&second?.color), None);
    }

    #[test]
    fn a_pool_that_cannot_hold_the_deepest_pixel_is_an_error(objects in objects(THREE_QUEUES), memory in memory()) {
        let deepest = oracle::by_pixel::<Narrow>(&objects).deepest;
        prop_assume!(deepest > 0);
        let drawn = Buffers::<Narrow>::draw(&objects, Order::BY_PIXEL, Memory { pool: 7 * deepest - 1, ..memory });
        prop_assert_eq!(drawn.err(), Some(Error::PoolTooSmall));
    }

    #[test]
    fn threads_change_nothing_in_either_order(objects in objects(THREE_QUEUES), threads in 1..4usize, rows in 1..9usize) {
        let [threads, rows] = [threads, rows].map(|count| NonZeroUsize::new(count).unwrap());
        for order in [Order::<Narrow>::BY_PIXEL, Order::BY_TRIANGLE] {
            let mut workers = Workers::new(threads)?.band_rows(rows).sort(order, 8000);
            let mut color = vec![0; WIDTH * HEIGHT];
            with_frame(&objects, None, |frame| workers.draw(frame, &mut color))?;
            prop_assert_eq!(Buffers::draw(&objects, order, PLENTY)?.differs_from(&color), None);
        }
    }
}

/// Built-in shapes are clustered, so they take the band planes and the cache's other paths.
#[test]
fn a_clustered_mesh_is_the_same_in_any_memory_all_round_an_orbit() {
    let glass = Faded::new(Lambert::new(Rgba::CYAN), 110);
    let passes = [Pass::new(&glass).state(FADE)];
    let material = Passes::<Narrow>::new(&passes).in_queue(Queue::TRANSPARENT);
    for degrees in (0..180).step_by(36) {
        let turn = Transform::rotation_y(Angle::from_degrees(degrees as f32));
        let mut slots = [DrawSlot::EMPTY; 2];
        let mut frame = new_frame(&mut slots);
        for tilt in [20.0, 100.0] {
            let pose = Transform::rotation_x(Angle::from_degrees(tilt)).then(turn);
            let torus = serigraph::shape::torus::<3, 35>();
            frame
                .submit(torus, &material, pose.then(Transform::scale(fx(1.8))))
                .unwrap();
        }
        let frame = frame.prepare();
        let by_object = Buffers::paint(&frame, Order::BY_OBJECT, PLENTY).unwrap();
        for (order, pool) in [(Order::BY_PIXEL, 200), (Order::BY_TRIANGLE, 6000)] {
            let expected = Buffers::paint(&frame, order, PLENTY).unwrap();
            assert!(expected.differs_from(&by_object.color).is_some());
            for (rows, cache) in [(1, 0), (5, 500), (7, 9000)] {
                let drawn = Buffers::paint(&frame, order, Memory { rows, pool, cache }).unwrap();
                assert_eq!(drawn.differs_from(&expected.color), None);
            }
        }
    }
}
