//! Each rule on flat panes, with the colour that arithmetic gives.

use serigraph::prelude::*;

use crate::scene::*;

const RED: Rgba = Rgba::new(255, 0, 0, 128);
const GREEN: Rgba = Rgba::new(0, 255, 0, 128);
const BLUE: Rgba = Rgba::new(0, 0, 255, 128);
const FINER: [Order<Wide>; 2] = [Order::BY_TRIANGLE, Order::BY_PIXEL];
const CENTER: usize = HEIGHT / 2 * WIDTH + WIDTH / 2;

/// Triangles that face the camera and cover the middle of the picture. A higher z is nearer.
fn panes(pivot: i16, passes: &[State], panes: &[(i16, Rgba)]) -> Item {
    let corners =
        |&(z, color)| [[-4, -1], [4, -1], [0, 2]].map(|[x, y]| (Vec3::from_ints(x, y, z), color));
    Item {
        corners: panes.iter().flat_map(corners).collect(),
        pivot: Vec3::from_ints(0, 0, pivot),
        queue: Queue::TRANSPARENT,
        passes: passes.to_vec(),
        has_holes: false,
    }
}

fn in_queue(queue: u16, object: Item) -> Item {
    Item {
        queue: Queue::new(queue),
        ..object
    }
}

fn seen(objects: &[Item], order: Order<Wide>) -> Rgba {
    Buffers::draw(objects, order, PLENTY).unwrap().color[CENTER]
}

/// The background under these colours, the first at the bottom.
fn under(layers: &[Rgba]) -> Rgba {
    layers.iter().fold(BACKGROUND, |below, &layer| {
        Blend::ALPHA.apply(layer.into(), below)
    })
}

#[test]
fn a_mesh_that_overlaps_itself_is_blended_from_far_to_near() {
    let objects = [panes(0, &[FADE], &[(1, RED), (-1, BLUE), (0, GREEN)])];
    assert_eq!(seen(&objects, Order::BY_OBJECT), under(&[RED, BLUE, GREEN]));
    assert_eq!(
        FINER.map(|order| seen(&objects, order)),
        [under(&[BLUE, GREEN, RED]); 2]
    );
}

#[test]
fn a_misleading_pivot_neither_swaps_layers_nor_punches_a_hole() {
    for (state, by_object) in [
        (FADE, under(&[RED, BLUE])),
        (FADE.z_write(true), under(&[RED])),
    ] {
        let objects = [
            panes(-2, &[state], &[(1, RED)]),
            panes(2, &[state], &[(0, BLUE)]),
        ];
        assert_eq!(seen(&objects, Order::BY_OBJECT), by_object);
        assert_eq!(
            FINER.map(|order| seen(&objects, order)),
            [under(&[BLUE, RED]); 2]
        );
    }
}

#[test]
fn surfaces_that_cross_change_places_where_they_cross() {
    let mut slanted = panes(0, &[FADE], &[(0, RED)]);
    for (corner, _) in &mut slanted.corners {
        corner.z = corner.x / 4;
    }
    let objects = [slanted, panes(0, &[FADE], &[(0, BLUE)])];
    let color = Buffers::<Wide>::draw(&objects, Order::BY_PIXEL, PLENTY)
        .unwrap()
        .color;
    assert_eq!(color[CENTER - 6..CENTER], [under(&[RED, BLUE]); 6]);
    assert_eq!(color[CENTER..CENTER + 6], [under(&[BLUE, RED]); 6]);
}

#[test]
fn queues_outrank_depth_and_see_earlier_writes() {
    for order in FINER {
        let far = in_queue(3001, panes(0, &[FADE], &[(-1, BLUE)]));
        let with_near = |state| seen(&[far.clone(), panes(0, &[state], &[(1, RED)])], order);
        assert_eq!(with_near(FADE), under(&[RED, BLUE]));
        assert_eq!(with_near(FADE.z_write(true)), under(&[RED]));
    }
}

#[test]
fn only_the_chosen_queues_are_sorted() {
    let objects =
        [3000, 3001].map(|queue| in_queue(queue, panes(0, &[FADE], &[(1, RED), (0, BLUE)])));
    for order in FINER {
        let order = order.in_queues(Queue::new(3001)..=Queue::OVERLAY);
        assert_eq!(seen(&objects, order), under(&[RED, BLUE, BLUE, RED]));
    }
}

#[test]
fn two_pass_transparency_hides_its_own_insides_and_nothing_else() {
    let ghost = panes(-2, &[UNSEEN.z_write(true), FADE], &[(0, GREEN), (1, RED)]);
    let objects = [ghost, panes(2, &[FADE], &[(-1, BLUE), (2, GREEN)])];
    assert_eq!(
        FINER.map(|order| seen(&objects, order)),
        [under(&[BLUE, RED, GREEN]); 2]
    );
}

#[test]
fn by_pixel_stencil_writes_reach_their_own_object_and_later_queues_only() {
    let unmarked = Stencil::reference(1).compare(Compare::NotEqual);
    let once = FADE.stencil(unmarked.pass(StencilOp::Replace));
    let objects = [
        panes(-2, &[once], &[(0, RED), (1, RED)]),
        panes(2, &[FADE.stencil(unmarked)], &[(-1, BLUE)]),
        in_queue(3001, panes(0, &[FADE.stencil(unmarked)], &[(2, GREEN)])),
    ];
    assert_eq!(seen(&objects, Order::BY_OBJECT), under(&[RED]));
    assert_eq!(seen(&objects, Order::BY_PIXEL), under(&[BLUE, RED]));
}

#[test]
fn by_pixel_equal_depths_go_by_pass_and_then_by_alpha() {
    let faint = GREEN.with_alpha(60);
    let mut objects = [
        panes(0, &[UNSEEN, FADE], &[(0, faint)]),
        panes(0, &[FADE], &[(0, RED)]),
        panes(0, &[FADE], &[(0, BLUE.with_alpha(127))]),
    ];
    for _ in 0..objects.len() {
        assert_eq!(
            seen(&objects, Order::BY_PIXEL),
            under(&[BLUE.with_alpha(127), RED, faint])
        );
        objects.rotate_left(1);
    }
}

#[test]
fn by_triangle_equal_depths_keep_object_order() {
    let objects = [
        panes(2, &[FADE], &[(0, RED)]),
        panes(-2, &[FADE], &[(0, BLUE), (0, GREEN)]),
    ];
    assert_eq!(
        seen(&objects, Order::BY_TRIANGLE),
        under(&[BLUE, GREEN, RED])
    );
}

#[test]
fn a_target_without_depth_is_sorted_all_the_same() {
    let objects = [panes(0, &[FADE], &[(1, RED), (0, BLUE)])];
    for order in [
        Order::<Format<Rgba, NoDepth, NoStencil>>::BY_TRIANGLE,
        Order::BY_PIXEL,
    ] {
        let drawn = Buffers::draw(&objects, order, PLENTY).unwrap();
        assert_eq!(drawn.color[CENTER], under(&[BLUE, RED]));
    }
}

#[test]
fn a_multisampled_target_refuses_order_by_pixel() {
    let drawn = Buffers::<Smooth>::draw(&[], Order::BY_PIXEL, PLENTY);
    assert_eq!(drawn.err(), Some(serigraph::Error::MultisampledByPixel));
}
