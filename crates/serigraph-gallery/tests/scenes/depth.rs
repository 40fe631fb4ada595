//! Scenes about depth, cutouts and coverage.

use crate::picture::Hue::{Backdrop, Blue, Green, Other, Red, White};
use crate::picture::{Picture, Pixel, SIDE, area, halves};

#[test]
fn depth_lab_shows_what_each_depth_state_lets_through() {
    // Inside green's outline: where it is alone, behind red, and in front of blue.
    let expected = [
        ("LEqual", [Green, Red, Green]),
        ("Less", [Green, Red, Green]),
        ("Equal", [Backdrop, Red, Blue]),
        ("Never", [Backdrop, Red, Blue]),
        ("Greater, first", [Backdrop, Red, Blue]),
        ("Greater, last", [Backdrop, Green, Blue]),
        ("GEqual, first", [Backdrop, Red, Blue]),
        ("GEqual, last", [Backdrop, Green, Blue]),
        ("NotEqual, first", [Green, Red, Green]),
        ("NotEqual, last", [Green, Green, Green]),
        ("Always, first", [Green, Red, Green]),
        ("Always, last", [Green, Green, Green]),
        ("ZWrite Off, first", [Green, Red, Blue]),
        ("ZWrite Off, last", [Green, Red, Green]),
        ("NotEqual, with a twin", [White, Green, White]),
    ];
    for (step, (state, hues)) in (0..).zip(expected) {
        let picture = Picture::of("depth-lab", 40 * step);
        let found = [(0.0, -1.1), (-0.6, -0.2), (0.65, -0.2)]
            .map(|(x, y)| picture.hue(picture.project(x, y, 0.0)));
        assert_eq!(found, hues, "{state}");
    }
}

#[test]
fn depth_lab_cures_z_fighting_with_an_offset() {
    let red_in_the_green_square =
        |frame| Picture::of("depth-lab", frame).count_hue(area(100..140, 100..140), Red);
    assert!(
        (600..640)
            .step_by(10)
            .any(|frame| red_in_the_green_square(frame) > 0)
    );
    assert!(
        (640..680)
            .step_by(10)
            .all(|frame| red_in_the_green_square(frame) == 0)
    );
}

/// Where a fern has only the backdrop behind it.
fn above_the_floor() -> impl Iterator<Item = Pixel> + Clone {
    area(0..SIDE, 0..95)
}

#[test]
fn cutout_leaves_have_hard_edges_and_shrink_as_the_cutoff_rises() {
    let [low, middle, high] = [135, 0, 30].map(|frame| {
        let picture = Picture::of("cutout", frame);
        assert!(above_the_floor().all(|pixel| matches!(picture.hue(pixel), Green | Backdrop)));
        picture.count_hue(above_the_floor(), Green)
    });
    assert!(
        low > middle && middle > high && high > 0,
        "{low} {middle} {high}"
    );
}

#[test]
fn cutout_shadow_has_the_shapes_of_its_casters() {
    let picture = Picture::of("cutout-shadow", 30);
    let is_lit = |pixel| picture.color(pixel)[0] > 200;
    // The bubble, of radius 0.3, is at (-0.68, 0.75, 1.17), and the sun towards (-0.64, 1, -0.11).
    assert!(!is_lit(picture.project(-0.2, 0.0, 1.25)));
    assert!(is_lit(picture.project(0.3, 0.0, 1.5)) && is_lit(picture.project(-0.7, 0.0, 1.6)));

    // Whole cards would cast broad shadows. Only cut-out leaflets cast many stripes under 3 rows tall.
    let (left, top) = picture.project(0.5, 0.0, -0.5);
    let stripes = area(left..left + 60, top..top + 55)
        .filter(|&(x, y)| is_lit((x, y)) && !is_lit((x, y + 1)) && is_lit((x, y + 3)));
    assert!(stripes.count() > 60);
}

#[test]
fn smooth_edges_blends_leaf_edges_and_dithers_flat_colour_only_when_on() {
    for (frame, is_smooth) in [(0, true), (60, false)] {
        let picture = Picture::of("smooth-edges", frame);
        let mixed = picture.count_hue(above_the_floor(), Other);
        assert_eq!(mixed > 0, is_smooth, "{mixed} pixels mix leaf and backdrop");

        // The middle of a floor tile.
        let (x, y) = picture.project(-0.43, 0.0, 1.62);
        let tile = picture.color((x, y));
        let others = picture.count(area(x - 2..x + 2, y - 2..y + 2), |color| color != tile);
        assert_eq!(others > 0, is_smooth);
    }
}

#[test]
fn outline_surrounds_each_knot_and_only_the_full_one_has_inner_contours() {
    let picture = Picture::of("outline", 0);
    let is_near_backdrop = |(x, y): Pixel, reach: i32| {
        let columns = (x - reach).max(0)..(x + reach + 1).min(SIDE);
        picture.count_hue(area(columns, y - reach..y + reach + 1), Backdrop) > 0
    };
    let [outer, full] = halves().map(|half| {
        let mut body = half
            .clone()
            .filter(|&pixel| !matches!(picture.hue(pixel), White | Backdrop));
        assert!(body.clone().count() > 2000);
        assert!(!body.any(|pixel| is_near_backdrop(pixel, 1)));
        // The line is under 3 pixels wide, and twice that where it closes a notch.
        picture.count_hue(half.filter(|&pixel| !is_near_backdrop(pixel, 6)), White)
    });
    assert!(outer == 0 && full > 20, "{outer} {full}");
}
