//! The draw order against the standard library's stable sort, and the text of queues.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serigraph_sort::*;

fn point(xyz: [i32; 3]) -> [I16F16; 3] {
    xyz.map(I16F16::from_num)
}

fn distance(units: i32) -> Distance {
    Distance::new(I16F16::from_num(units))
}

#[test]
fn named_queues_have_unitys_numbers() {
    let named = [
        Queue::BACKGROUND,
        Queue::GEOMETRY,
        Queue::ALPHA_TEST,
        Queue::TRANSPARENT,
        Queue::OVERLAY,
    ];
    assert_eq!(named.map(Queue::get), [1000, 2000, 2450, 3000, 4000]);
    assert_eq!(
        named.map(|queue| queue.to_string()),
        [
            "Background",
            "Geometry",
            "AlphaTest",
            "Transparent",
            "Overlay"
        ]
    );
    assert_eq!(Queue::default(), Queue::GEOMETRY);
    assert_eq!(
        [2500, 2501].map(|number| Queue::new(number).is_transparent()),
        [false, true]
    );
    assert_eq!(Queue::GEOMETRY.offset(i16::MIN).get(), 0);
    assert_eq!(Queue::new(65000).offset(1000).get(), u16::MAX);
}

#[test]
fn every_queue_prints_and_parses_back() {
    assert_eq!(
        [1999, 2001, 2999].map(|n| Queue::new(n).to_string()),
        ["Geometry-1", "Geometry+1", "Transparent-1"]
    );
    for queue in (0..=u16::MAX).map(Queue::new) {
        assert_eq!(queue.to_string().parse(), Ok(queue));
    }
}

#[test]
fn parsing_allows_case_and_spaces_and_names_each_fault() {
    for (text, number) in [
        (" transparent - 499 ", 2501),
        ("ALPHATEST +50", 2500),
        ("3100", 3100),
        ("2000+1", 2001),
    ] {
        assert_eq!(text.parse(), Ok(Queue::new(number)));
    }
    let faults: [(&[&str], _, _); 3] = [
        (
            &["", "Opaque", "+1", "-1", "é", "Geometry 1"],
            ParseQueueError::UnknownName,
            "Overlay",
        ),
        (
            &["Geometry+", "Geometry++1", "Geometry+1.5", "Geometry-é"],
            ParseQueueError::BadOffset,
            "whole",
        ),
        (
            &[
                "65536",
                "Geometry-2001",
                "Overlay+65000",
                "Overlay+99999999999",
            ],
            ParseQueueError::OutOfRange,
            "65535",
        ),
    ];
    for (texts, error, word) in faults {
        assert!(error.to_string().contains(word));
        for text in texts {
            assert_eq!(text.parse::<Queue>(), Err(error), "{text:?}");
        }
    }
}

#[test]
fn distances_have_one_scale() {
    assert_eq!(
        Distance::between(point([1, 2, 3]), point([3, -1, 9])),
        distance(7 * 7)
    );
    assert_eq!(
        Distance::along(point([1, 2, 3]), point([2, 3, -5]), point([3, -1, 9])),
        distance(4 - 9 - 30)
    );
    assert_eq!(distance(0), Distance::ZERO);
    assert_eq!(Distance::new(I16F16::from_num(-2.25)).to_f64(), -2.25);
    assert!(distance(-1) < Distance::ZERO && Distance::ZERO < Distance::new(I16F16::DELTA));
}

#[test]
fn the_farthest_points_do_not_overflow() {
    let (min, max) = ([I16F16::MIN; 3], [I16F16::MAX; 3]);
    let almost = [I16F16::MAX, I16F16::MAX, I16F16::MAX - I16F16::DELTA];
    assert!(Distance::between(min, max) > Distance::between(min, almost));
    assert!(Distance::between(min, almost) > Distance::between(min, point([0; 3])));
    assert!(Distance::along(max, min, min) > Distance::along(almost, min, min));
    assert!(Distance::along(min, min, max) < distance(-32768));
}

#[test]
fn a_full_queue_refuses_and_loses_nothing() {
    let mut slots: [Slot<String>; 2] = Default::default();
    let mut queue = RenderQueue::new(&mut slots);
    assert_eq!(
        (queue.len(), queue.is_empty(), queue.capacity()),
        (0, true, 2)
    );
    let results =
        ["a", "b", "c"].map(|name| queue.push(Queue::GEOMETRY, Distance::ZERO, name.into()));
    assert_eq!(results, [Ok(()), Ok(()), Err(QueueFull)]);
    assert_eq!((queue.len(), queue.is_empty()), (2, false));
    assert!(queue.sort().iter().eq(["a", "b"]));
    assert!(QueueFull.to_string().contains("full"));
}

#[test]
fn sorted_items_can_be_shared_between_threads() {
    struct NotCopy(u8);
    let mut slots = [Slot::EMPTY; 1];
    let mut queue = RenderQueue::new(&mut slots);
    queue
        .push(Queue::OVERLAY, Distance::ZERO, NotCopy(7))
        .unwrap();
    let sorted = queue.sort();
    let first = move || sorted.into_iter().next().map(|item| item.0);
    assert_eq!(
        std::thread::scope(|scope| scope.spawn(first).join().unwrap()),
        Some(7)
    );
    assert_eq!(first(), Some(7));
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    /// Few queues and distances, so that ties are common. The frames share their slots.
    #[test]
    fn order_is_by_queue_then_distance_then_arrival(frames in vec(vec((2499..2503u16, -3..4i32), 0..70), 3)) {
        let mut slots = [Slot::EMPTY; 70];
        for draws in frames {
            let mut queue = RenderQueue::new(&mut slots);
            for (index, &(number, units)) in draws.iter().enumerate() {
                queue.push(Queue::new(number), distance(units), index).unwrap();
            }
            let mut expected: Vec<_> = (0..draws.len()).collect();
            expected.sort_by_key(|&index| {
                let (number, units) = draws[index];
                (number, if number > 2500 { -units } else { units })
            });
            let sorted = queue.sort();
            for skipped in 0..=draws.len() {
                let (mut rest, next) = (sorted.iter(), expected.get(skipped));
                rest.by_ref().take(skipped).for_each(drop);
                prop_assert_eq!(sorted.iter().nth(skipped), next);
                prop_assert_eq!(rest.queue(), next.map(|&index| Queue::new(draws[index].0)));
                prop_assert_eq!(rest.distance(), next.map(|&index| distance(draws[index].1)));
            }
            prop_assert_eq!(sorted.iter().copied().collect::<Vec<_>>(), expected);
            prop_assert_eq!((sorted.len(), sorted.iter().len()), (draws.len(), draws.len()));
            prop_assert_eq!(sorted.is_empty(), draws.is_empty());
        }
    }
}
