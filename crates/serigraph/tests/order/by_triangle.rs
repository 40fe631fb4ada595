//! Order by triangle on random scenes.

use std::cmp::Reverse;

use proptest::collection::vec;
use proptest::prelude::*;
use serigraph::Error;
use serigraph::prelude::*;

use crate::scene::*;

/// A triangle inside the visible volume, and the sum of its corners' depths in 256ths.
fn triangle() -> impl Strategy<Value = (i32, Vec<ClipVertex>)> {
    let corner = (-128..128i32, -128..128i32, -250..250i32, 1..4i32, color());
    (-128..128i32, 0..3u32, vec(corner, 3)).prop_map(|(center, shrink, corners)| {
        let vertex = |&(x, y, z, w, color): &(i32, i32, i32, i32, _)| {
            let position: [i32; 4] = [center + (x >> shrink), 2 * y, z, 256];
            ClipVertex::new(position.map(|along| Fx::from_bits(along * w * 256))).color(color)
        };
        (
            corners.iter().map(|corner| corner.2).sum(),
            corners.iter().map(vertex).collect(),
        )
    })
}

/// Triangles in clip space. Object order draws such lists as they are given.
type List = (State, Vec<ClipVertex>);

fn draw<T: Target>(lists: &[List], order: Order<T>, memory: Memory) -> Result<Buffers<T>, Error> {
    let shader = Tinted::<false>(&|_, _| ());
    let triangles: Vec<_> = (0..40).map(|i| [3 * i, 3 * i + 1, 3 * i + 2]).collect();
    let passes: Vec<_> = lists
        .iter()
        .map(|list| [Pass::new(&shader).state(list.0)])
        .collect();
    let materials: Vec<_> = passes
        .iter()
        .map(|pass| Passes::new(pass).in_queue(Queue::TRANSPARENT))
        .collect();
    let mut slots: Vec<_> = lists.iter().map(|_| DrawSlot::EMPTY).collect();
    let mut frame = new_frame(&mut slots);
    for ((_, vertices), material) in lists.iter().zip(&materials) {
        frame.add(
            Object::clip_space(vertices, &triangles[..vertices.len() / 3]).material(material),
        )?;
    }
    Buffers::paint(&frame.prepare(), order, memory)
}

fn compare<T: Target>(
    whole: &[List],
    single: &[List],
    memory: Memory,
) -> Result<(), TestCaseError> {
    // A large triangle with four numbers to interpolate takes 30 words.
    let pool = 30 * single.len() + memory.pool;
    let drawn = draw::<T>(whole, Order::BY_TRIANGLE, Memory { pool, ..memory })?;
    let expected = draw::<T>(single, Order::BY_OBJECT, PLENTY)?;
    prop_assert_eq!(drawn.differs_from(&expected.color), None);
    prop_assert!(drawn.depth == expected.depth && drawn.stencil == expected.stencil);
    Ok(())
}

proptest! {
    #![proptest_config(crate::seeded(96))]

    #[test]
    fn equals_submitting_each_triangle_from_far_to_near(
        mut objects in vec((state(), vec(triangle(), 1..20)), 1..4),
        memory in memory(),
    ) {
        // Rounding would decide between equal sums.
        let mut sums = std::collections::BTreeSet::new();
        let (mut whole, mut single) = (Vec::new(), Vec::new());
        for (state, triangles) in &mut objects {
            triangles.retain(|&(sum, _)| sums.insert(sum));
            whole.push((*state, triangles.iter().flat_map(|(_, corners)| corners.clone()).collect()));
            single.extend(triangles.iter().map(|(sum, corners)| (*sum, (*state, corners.clone()))));
        }
        single.sort_by_key(|&(sum, _)| Reverse(sum));
        let single: Vec<_> = single.into_iter().map(|(_, list)| list).collect();

        compare::<Narrow>(&whole, &single, memory)?;
        compare::<Smooth>(&whole, &single, memory)?;
    }

    #[test]
    fn only_a_row_that_does_not_fit_depends_on_memory(objects in objects(&[3000, 3000, 3001]), memory in memory()) {
        let one_row = Buffers::<Narrow>::draw(&objects, Order::BY_TRIANGLE, Memory { rows: 1, ..memory });
        match Buffers::<Narrow>::draw(&objects, Order::BY_TRIANGLE, memory) {
            Ok(drawn) => {
                let expected = Buffers::<Narrow>::draw(&objects, Order::BY_TRIANGLE, PLENTY)?;
                prop_assert_eq!(drawn.differs_from(&expected.color), None);
            }
            Err(error) => prop_assert_eq!([Some(error), one_row.err()], [Some(Error::PoolTooSmall); 2]),
        }
    }
}
