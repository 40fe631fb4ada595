//! Masks, sets, and the two ways of seeing them.

use serigraph::prelude::*;
use serigraph_effects::{
    Bit, Confined, Mark, Marker, Masked, Opaque, Queued, Region, ScreenSpace, StencilView,
    Transparent, Window, cover,
};

use crate::stage::*;

const RED: Unlit<Rgba> = Unlit::new(Rgba::RED);
const BLUE: Unlit<Rgba> = Unlit::new(Rgba::BLUE);
const WHITE: Unlit<Rgba> = Unlit::new(Rgba::WHITE);

fn in_window(x: i32, y: i32) -> bool {
    (-8..8).contains(&x) && (-8..8).contains(&y)
}

#[test]
fn a_window_changes_only_the_stencil() {
    let (picture, empty) = (
        Picture::of(&[(square([0; 3], 8), &Window::new())]),
        Picture::of(&[]),
    );
    assert!(picture.colors == empty.colors && picture.depths == empty.depths);
    assert!(pixels().all(|(x, y)| picture.stencil[index(x, y)] == u8::from(in_window(x, y))));
}

#[test]
fn a_window_reveals_its_target_from_in_front_and_from_behind() {
    for z in [20, -20] {
        let picture = Picture::of(&[
            (sheet(0), &Masked::new(RED)),
            (square([0, 0, z], 8), &Window::new()),
        ]);
        assert!(pixels().all(|(x, y)| (picture.at(x, y) == Rgba::RED) == in_window(x, y)));
    }
}

#[test]
fn a_window_that_is_late_or_has_another_mark_reveals_nothing() {
    let late = Queued::new(Window::new(), Queue::new(2001));
    for window in [
        &late as &dyn Material<Screen>,
        &Window::new().mark(Mark::TWO),
    ] {
        let picture = Picture::of(&[(sheet(0), &Masked::new(RED)), (sheet(9), window)]);
        assert_eq!(picture.count(Rgba::RED), 0);
    }
}

#[test]
fn glass_tints_what_the_window_reveals() {
    let (pane, glass) = (
        square([0, 0, 20], 8),
        Transparent::alpha(Faded::new(BLUE, 128)),
    );
    let picture = Picture::of(&[
        (pane, &glass),
        (pane, &Window::new()),
        (sheet(0), &Masked::new(RED)),
    ]);
    assert_near(picture.at(0, 0), [127, 0, 128], 1);
    assert_eq!(picture.at(20, 0), BACKGROUND);
}

#[test]
fn windows_with_a_bit_each_can_overlap() {
    let [one, other] = [Bit::B3, Bit::B7].map(Mark::bit);
    let picture = Picture::of(&[
        (sheet(30), &Window::new().mark(one)),
        (left_half(20), &Window::new().mark(other)),
        (square([0, 32, 0], 32), &Masked::new(RED).mark(one)),
        (square([0, -32, 0], 32), &Masked::new(BLUE).mark(other)),
    ]);
    assert_eq!(
        quarters(&picture),
        [BACKGROUND, Rgba::BLUE, Rgba::RED, Rgba::RED]
    );
}

/// Bottom right, bottom left, top right and top left.
fn quarters(picture: &Picture) -> [Rgba; 4] {
    [(9, -9), (-9, -9), (9, 9), (-9, 9)].map(|(x, y)| picture.at(x, y))
}

#[test]
fn one_set_gives_intersection_and_difference_subject_to_depth() {
    let a = Marker::new(RED, Mark::ONE);
    let sides = |a: &dyn Material<Screen>, p: &dyn Material<Screen>, z| {
        let picture = Picture::of(&[(sheet(z), p), (left_half(0), a)]);
        [picture.at(-9, 0), picture.at(9, 0)]
    };
    let inside = Confined::new(WHITE, Region::inside(Mark::ONE));
    let outside = Confined::new(WHITE, Region::outside(Mark::ONE));
    assert_eq!(sides(&a, &inside, 9), [Rgba::WHITE, BACKGROUND]);
    assert_eq!(sides(&a, &outside, 9), [Rgba::RED, Rgba::WHITE]);

    let invisible = [Rgba::RED, BACKGROUND];
    assert_eq!(sides(&a, &inside, -9), invisible);
    assert_eq!(sides(&Opaque::new(RED), &inside, 9), invisible);
    assert_eq!(
        sides(&a, &Queued::new(inside, Queue::new(1999)), 9),
        invisible
    );
}

/// Whether P shows in neither set, in A only, in B only, and in both, where A hides B.
fn confined(a: Bit, b: Bit, region: Region) -> [bool; 4] {
    let picture = Picture::of(&[
        (left_half(20), &Marker::set(RED, a)),
        (square([0, 32, 10], 32), &Marker::set(BLUE, b)),
        (
            sheet(0),
            &Confined::new(WHITE, region).z_test(Compare::Always),
        ),
    ]);
    quarters(&picture).map(|color| color == Rgba::WHITE)
}

#[test]
fn two_sets_give_every_operation() {
    for (a, b) in [(Bit::B0, Bit::B1), (Bit::B7, Bit::B2)] {
        for (region, expected) in [
            (Region::intersection(a, b), [false, false, false, true]),
            (Region::union(a, b), [false, true, true, true]),
            (Region::difference(a, b), [false, true, false, false]),
            (Region::difference(b, a), [false, false, true, false]),
            (Region::difference(a, a), [false; 4]),
            (Region::outside(Mark::bit(a)), [true, false, true, false]),
            (Region::inside(Mark::bit(b)), [false, false, true, true]),
        ] {
            assert_eq!(confined(a, b, region), expected, "{region:?}");
        }
    }
}

#[test]
fn a_probe_has_its_reference_on_the_left() {
    for (compare, values) in [
        (Compare::Equal, &[1][..]),
        (Compare::NotEqual, &[0, 2, 3]),
        (Compare::Greater, &[0]),
        (Compare::GEqual, &[0, 1]),
        (Compare::Less, &[2, 3]),
        (Compare::LEqual, &[1, 2, 3]),
    ] {
        let shown = confined(Bit::B0, Bit::B1, Region::probe(1, compare));
        assert_eq!(shown, [0, 1, 2, 3].map(|value| values.contains(&value)));
    }
}

#[test]
fn the_stencil_view_paints_each_value_in_its_color() {
    let view = StencilView::new(&[Rgba::YELLOW, Rgba::TRANSPARENT, Rgba::CYAN]);
    let (a, b) = (Marker::set(RED, Bit::B0), Marker::set(BLUE, Bit::B1));
    let picture = Picture::of_frame::<Rgba>(&CAMERA, |frame| {
        cover(frame, &view).unwrap();
        submit(frame, &[(left_half(45), &a), (square([0, 32, 10], 32), &b)]);
    });
    assert_eq!(
        quarters(&picture),
        [Rgba::YELLOW, Rgba::RED, Rgba::CYAN, Rgba::RED]
    );
    assert_eq!(picture.count(Rgba::YELLOW), 32 * 32);
}

#[test]
fn a_screen_space_texture_ignores_the_mesh() {
    let texels = [Rgba::RED, Rgba::GREEN, Rgba::BLUE, Rgba::WHITE];
    let shader = ScreenSpace::new(
        Texture::<Rgba>::new(2, 2, &texels).unwrap(),
        Size::new(6, 10),
    );
    for (shader, shift) in [(shader, 0), (shader.scroll(Uv::new(fx(-7.5), Fx::ZERO)), 3)] {
        let picture = Picture::of(&[(ball([0; 3], 30), &Opaque::new(shader))]);
        for (x, y) in pixels().filter(|&(x, y)| radius(x, y) < 28.0) {
            let (column, row) = ((32 + x + shift) / 3 % 2, (31 - y) / 5 % 2);
            assert_eq!(picture.at(x, y), texels[(2 * row + column) as usize]);
        }
    }
}
