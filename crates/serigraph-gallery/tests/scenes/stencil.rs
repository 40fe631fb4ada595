//! Scenes that draw through the stencil.

use crate::picture::Hue::{Backdrop, Blue, Cyan, Green, Red, Yellow};
use crate::picture::{Hue, Picture, Pixel, SIDE, area, distance};

#[test]
fn jewel_is_reflected_only_inside_the_mirror() {
    let picture = Picture::of("jewel", 0);
    let [jewel, reflection] = [0.8, -0.8].map(|y| picture.color(picture.project(0.0, y, 0.0)));
    assert!(
        jewel[0] > reflection[0] && reflection[0] > reflection[2] + 30,
        "{jewel:?} {reflection:?}"
    );
    // The reflection reaches down to y = -1.58, which is past the mirror's near edge.
    let (_, edge) = picture.project(0.0, -0.09, 1.8);
    assert!(picture.project(0.0, -1.58, 0.5).1 > edge + 5);
    assert!(area(0..SIDE, edge + 2..SIDE).all(|pixel| picture.hue(pixel) == Backdrop));
}

#[test]
fn mask_shows_each_room_only_through_its_own_window() {
    // A corner post is in the middle. The duck and the knot both stand behind it.
    let picture = Picture::of("mask", 22);
    let [left, right] = [0..116, 124..SIDE].map(|columns| {
        [Yellow, Blue, Green].map(|hue| picture.count_hue(area(columns.clone(), 0..SIDE), hue))
    });
    assert!(left[0] > 100 && left[1] > 1000 && left[2] == 0, "{left:?}");
    assert!(right[..2] == [0, 0] && right[2] > 100, "{right:?}");
    assert!(picture.count_hue(area(124..SIDE, 0..SIDE), Red) > 1000);
}

#[test]
fn sets_paints_exactly_each_combination() {
    let pixels = || area(0..SIDE, 0..200);
    // The last step shows the stencil value as four greys, and every step has the same poses.
    let values = Picture::of("sets", 360);
    let value = |pixel| (values.color(pixel)[0] + 42) / 85;
    assert!((0..4).all(|wanted| pixels().filter(|&pixel| value(pixel) == wanted).count() > 500));

    // The ball sets bit 1 over its whole disc, of radius 52 pixels, even where it is hidden.
    let center = values.project(0.9, 0.3, 0.0);
    for pixel in pixels().filter(|&pixel| (distance(pixel, center) - 52.0).abs() > 2.5) {
        assert_eq!(
            value(pixel) >= 2,
            distance(pixel, center) < 52.0,
            "{pixel:?}"
        );
    }

    let painted_values: [&[i32]; 4] = [&[3], &[1, 2, 3], &[1], &[0, 2]];
    for (step, painted) in (0..).zip(painted_values) {
        let picture = Picture::of("sets", 90 * step);
        for pixel in pixels() {
            let is_striped = matches!(picture.color(pixel), [240..=255, 140..=255, _]);
            assert_eq!(
                is_striped,
                painted.contains(&value(pixel)),
                "step {step} at {pixel:?}"
            );
        }
    }
}

fn pixels_of(picture: &Picture, hue: Hue) -> Vec<Pixel> {
    Vec::from_iter(area(0..SIDE, 0..SIDE).filter(|&pixel| picture.hue(pixel) == hue))
}

#[test]
fn silhouette_and_hidden_outline_mark_only_what_the_wall_hides() {
    let [tint, line] = ["silhouette", "hidden-outline"].map(|scene| {
        // The duck is half behind the wall's left edge, and at frame 120 in front of the wall.
        let (half_hidden, in_front) = (Picture::of(scene, 0), Picture::of(scene, 120));
        let (edge, _) = half_hidden.project(-0.8, 0.9, 0.0);
        // The floor hides the underside of the outline's hull.
        let (_, floor) = half_hidden.project(-0.83, 0.0, -1.15);
        let (seen, marked) = (
            pixels_of(&half_hidden, Yellow),
            pixels_of(&half_hidden, Cyan),
        );
        assert!(
            seen.len() > 500 && seen.iter().all(|&(x, _)| x <= edge + 2),
            "{scene}"
        );
        assert!(
            marked.len() > 100 && marked.iter().all(|&(x, y)| x >= edge - 2 || y >= floor - 1),
            "{scene}"
        );
        assert!(
            pixels_of(&in_front, Yellow).len() > 2 * seen.len(),
            "{scene}"
        );
        let (_, floor) = in_front.project(0.0, 0.0, 1.42);
        assert!(
            pixels_of(&in_front, Cyan)
                .iter()
                .all(|&(_, y)| y >= floor - 1),
            "{scene}"
        );
        Vec::from_iter(marked.into_iter().filter(|&(x, _)| x > edge + 2))
    });
    // The line is hollow: it lies just outside the shape that the tint fills.
    assert!(line.iter().all(|pixel| !tint.contains(pixel)));
    assert!(
        line.iter()
            .all(|&pixel| tint.iter().any(|&inside| distance(pixel, inside) < 5.0))
    );
}

#[test]
fn light_volumes_light_the_floor_inside_them_and_add_up() {
    let picture = Picture::of("light-volume", 0);
    // Each light reaches 0.93 along the floor. They are 0.62 from the middle, red first on +z.
    for ((x, z), expected) in [
        ((0.0, 1.0), [true, false, false]),
        ((0.55, -0.6), [false, true, false]),
        ((-0.55, -0.6), [false, false, true]),
        ((0.0, 0.0), [true, true, true]),
        ((-1.4, 1.0), [false, false, false]),
    ] {
        let color = picture.color(picture.project(x, 0.0, z));
        assert_eq!(
            color.map(|channel| channel > 180),
            expected,
            "({x}, {z}) is {color:?}"
        );
    }

    // The amber light reaches the floor beyond z = 1.25, whether or not the camera is inside it.
    // It covers the corners of the picture too, where there is no surface to light.
    let sky = Picture::of("cutout", 0).color((4, 4));
    for picture in [picture, Picture::of("light-volume", 200)] {
        let [r, g, b] = picture.color(picture.project(0.4, 0.0, 1.6));
        assert!(r > 140 && r > g && g > b, "{r} {g} {b}");
        assert_eq!(picture.color((4, 4)), sky);
    }
}

#[test]
fn shadow_volumes_darken_the_floor_behind_each_caster() {
    let picture = Picture::of("shadow-volume", 0);
    // The tint takes the tiles' red from above 70 to below 45.
    let is_shadowed = |x, z| picture.color(picture.project(x, 0.0, z))[0] < 55;
    // From the lamp at (-0.89, 2.15, -0.32), the pillar's point (1.1, 0.55, -0.3) falls here.
    assert!(is_shadowed(1.78, -0.29));
    assert!(!is_shadowed(0.0, 1.7) && !is_shadowed(-1.5, -0.6));
    // Light passes through the ring, whose centre is at (0, 0.75, 0.1).
    assert!(!is_shadowed(0.48, 0.33));
    assert!(is_shadowed(0.48 - 0.62, 0.33) && is_shadowed(0.48 + 0.62, 0.33));
}
