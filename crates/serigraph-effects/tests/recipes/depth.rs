//! Red at depth 0.1, green at 0.2 and blue at 0.3, where only green's state changes.

use Compare::*;
use serigraph::prelude::*;
use serigraph_effects::{Opaque, Queued, Transparent};

use crate::stage::*;

const R: Rgba = Rgba::RED;
const G: Rgba = Rgba::GREEN;
const B: Rgba = Rgba::BLUE;
const W: Rgba = Rgba::WHITE;
const NONE: Rgba = BACKGROUND;

/// Green covers the stage, red its left half and blue its top half.
fn draw(green: Opaque<Unlit<Rgba>>, queue: u16, more: &[Item<'_>]) -> Picture {
    let (red, green, blue) = (flat(R), Queued::new(green, Queue::new(queue)), flat(B));
    let three: [Item<'_>; 3] = [
        (left_half(40), &red),
        (sheet(30), &green),
        (square([0, 32, 20], 32), &blue),
    ];
    Picture::of(&[&three, more].concat())
}

/// What is seen of green alone, over red, and over blue only. All three is the same as over red.
fn columns(picture: &Picture) -> [Rgba; 3] {
    assert_eq!(picture.at(-9, 9), picture.at(-9, -9));
    [picture.at(9, -9), picture.at(-9, -9), picture.at(9, 9)]
}

#[test]
fn each_depth_test_gives_its_row_and_stores_the_depth_of_what_is_seen() {
    let any = &[1999, 2000, 2001, 3000][..];
    for (tests, queues, row) in [
        ([Less, LEqual], any, [G, R, G]),
        ([Equal, Never], any, [NONE, R, B]),
        ([Greater, GEqual], &[1999], [NONE, R, B]),
        ([Greater, GEqual], &[2001], [NONE, G, B]),
        ([NotEqual, Always], &[1999], [G, R, G]),
        ([NotEqual, Always], &[2001], [G, G, G]),
    ] {
        for (test, &queue) in tests
            .iter()
            .flat_map(|&test| queues.iter().map(move |q| (test, q)))
        {
            let picture = draw(flat(G).z_test(test), queue, &[]);
            assert_eq!(columns(&picture), row, "{test:?} in {queue}");
            for (x, y) in pixels() {
                let depth = match picture.at(x, y) {
                    R => 0.1,
                    G => 0.2,
                    B => 0.3,
                    _ => 1.0,
                };
                assert!((picture.depth_at(x, y) - depth).abs() < 0.001);
            }
        }
    }
}

#[test]
fn without_z_write_the_queue_decides_and_green_leaves_no_depth() {
    let (early, late) = ([G, R, B], [G, R, G]);
    for (queue, rows) in [
        (1999, &[early][..]),
        (2000, &[early, late]),
        (2001, &[late]),
    ] {
        let picture = draw(flat(G).z_write(false), queue, &[]);
        assert!(rows.contains(&columns(&picture)), "{queue}");
        assert!(pixels().all(|(x, y)| (picture.depth_at(x, y) - 0.2).abs() > 0.05));
    }
}

#[test]
fn a_white_twin_leaves_green_only_where_it_is_hidden() {
    let picture = draw(flat(G).z_test(NotEqual), 2001, &[(sheet(30), &flat(W))]);
    assert_eq!(columns(&picture), [W, G, W]);
}

#[test]
fn a_curved_twin_meets_the_same_depths_under_another_shader() {
    let green = Queued::new(flat(G).z_test(NotEqual), Queue::new(2001));
    let twin = Opaque::new(Lambert::new(W));
    let picture = Picture::of(&[(ball([0; 3], 30), &green), (ball([0; 3], 30), &twin)]);
    assert_eq!(picture, Picture::of(&[(ball([0; 3], 30), &twin)]));
}

#[test]
fn always_in_queue_3001_covers_transparent_objects_too() {
    let glass = Transparent::alpha(Unlit::new(W.with_alpha(128)));
    let green_in = |queue| draw(flat(G).z_test(Always), queue, &[(sheet(45), &glass)]).count(G);
    assert_eq!([green_in(2001), green_in(3001)], [0, SIDE * SIDE]);
}

#[test]
fn offset_cures_z_fighting() {
    let slanted = |radius, roll| {
        let (quad, scaled) = square([0; 3], radius);
        let rolled = scaled.then(Transform::rotation_z(Angle::from_degrees(roll)));
        (
            quad,
            rolled.then(Transform::rotation_y(Angle::from_degrees(50.0))),
        )
    };
    let (wall, poster) = (slanted(31, 0.0), slanted(19, 23.0));
    let seen = |material| Picture::of(&[(wall, &flat(W)), (poster, &material)]).count(R);
    let whole = Picture::of(&[(poster, &flat(R))]).count(R);
    assert!(seen(flat(R)) < whole);
    assert_eq!(seen(flat(R).offset(Offset::from_ints(-1, -1))), whole);
}
