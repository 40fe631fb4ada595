//! Scenes about blending and the order of transparent surfaces.

use crate::picture::Hue::{Backdrop, Blue, Red};
use crate::picture::{Picture, SIDE, area, distance, halves};

#[test]
fn blend_presets_give_each_equation_s_result() {
    // Source (240, 120, 40, 178) over (100, 150, 200). The last two first fade the source by its
    // alpha, towards white and towards mid grey.
    let expected = [
        [198, 129, 88],
        [255, 234, 228],
        [255, 255, 240],
        [246, 199, 209],
        [96, 95, 82],
        [162, 144, 104],
    ];
    let picture = Picture::of("blend-presets", 0);
    for (index, color) in (0..).zip(expected) {
        picture.assert_color((70 + 70 * (index % 3), 84 + 70 * (index / 3)), color);
    }

    // With no light, a lit alpha surface is black at alpha 178, and a lit additive one vanishes.
    let dark = Picture::of("blend-presets", 90);
    dark.assert_color((30, 90), [30, 45, 60]);
    assert_eq!(dark.hue((100, 90)), Backdrop);
}

#[test]
fn particles_add_light_or_cover_by_their_blend_factors() {
    let [orange, covering, blue] = [0, 120, 240].map(|frame| Picture::of("particles", frame));
    let core = orange.project(0.0, 0.8, 0.0);
    // Added sprites saturate. Alpha blending cannot exceed one sprite, whose blue is at most 70 × 1.2.
    let ([r, g, _], [_, _, covering_blue]) = (orange.color(core), covering.color(core));
    assert!(
        r == 255 && g == 255 && covering_blue <= 84,
        "{r} {g} {covering_blue}"
    );
    assert!(blue.color(core)[2] == 255 && blue.color(core)[0] < 255);
    for picture in [orange, blue] {
        for pixel in area(0..SIDE, 36..95) {
            let (color, backdrop) = (picture.color(pixel), picture.backdrop(pixel));
            assert!(
                (0..3).all(|channel| color[channel] >= backdrop[channel]),
                "{pixel:?}"
            );
        }
    }
}

#[test]
fn two_pass_blends_each_pixel_once() {
    // One layer at 60% over a floor with red up to 95 reaches 0.6 × 255 + 0.4 × 95 = 191.
    let picture = Picture::of("two-pass", 0);
    let [one_pass, two_pass] = [0..115, 125..SIDE].map(|columns| {
        let duck = area(columns, 55..180);
        assert!(picture.count(duck.clone(), |[r, ..]| r > 120) > 2000);
        picture.count(duck, |[r, ..]| r > 200)
    });
    assert!(one_pass > 100 && two_pass == 0, "{one_pass} {two_pass}");
}

/// The visible area of the back (blue) card relative to the front (red) one, on the left side as a
/// percentage of that on the right. The ratio cancels the sides' different perspective.
fn back_card_on_the_left(scene: &str, frame: u32) -> usize {
    let picture = Picture::of(scene, frame);
    let [left, right] = halves()
        .map(|half| 1000 * picture.count_hue(half.clone(), Blue) / picture.count_hue(half, Red));
    // With the remedy, the front card hides part of the back one.
    assert!((500..950).contains(&right), "{scene} {frame}: {right}");
    100 * left / right
}

#[test]
fn a_card_that_writes_depth_punches_a_hole_until_remedied() {
    for (scene, frame) in [
        ("sorting-problems", 120),
        ("sorting-problems", 220),
        ("glass", 120),
    ] {
        let share = back_card_on_the_left(scene, frame);
        assert!(share < 85, "{scene} {frame}: {share}%");
    }
}

#[test]
fn the_back_card_covers_the_front_one_until_remedied() {
    for (scene, frame) in [
        ("sorting-problems", 320),
        ("sorting-problems", 420),
        ("glass", 220),
    ] {
        let share = back_card_on_the_left(scene, frame);
        assert!(share > 130, "{scene} {frame}: {share}%");
    }
}

#[test]
fn sorting_problems_cures_double_blending_and_order_dependent_mixing() {
    // One layer of the knot, at alpha 170, has green up to (2 × 244 + 40) / 3 = 176.
    let knots = Picture::of("sorting-problems", 20);
    let [one_pass, two_pass] = halves().map(|half| knots.count(half, |[_, g, _]| g > 184));
    assert!(one_pass > 50 && two_pass == 0, "{one_pass} {two_pass}");

    // Only adding keeps all of both cards' colours, 170 each, where they overlap.
    let cards = Picture::of("sorting-problems", 520);
    let [alpha, additive] = halves().map(|half| cards.count(half, |[r, _, b]| r.min(b) > 170));
    assert!(alpha == 0 && additive > 200, "{alpha} {additive}");
}

#[test]
fn glass_sorted_by_pixel_shows_one_pane_passing_through_another() {
    // In these rows the red pane lies within the blue one's outline.
    let picture = Picture::of("glass", 320);
    let [by_object, by_pixel] =
        [0..120, 120..SIDE].map(|columns| picture.count_hue(area(columns, 100..135), Red));
    assert!(by_object == 0 && by_pixel > 50, "{by_object} {by_pixel}");
}

#[test]
fn dissolve_goes_from_whole_through_glowing_patches_to_nothing() {
    // The crust has a radius of 80 pixels, and the dark red core 60.
    let ring = |from: f32, to: f32| {
        area(0..SIDE, 0..SIDE)
            .filter(move |&pixel| (from..to).contains(&distance(pixel, (120, 120))))
    };
    let [whole, three_quarters, gone] = [30, 0, 120].map(|frame| Picture::of("dissolve", frame));
    let is_core = |[r, g, _]: [i32; 3]| r > 2 * g && r < 160;

    assert_eq!(whole.count_hue(ring(0.0, 76.0), Backdrop), 0);
    assert_eq!(whole.count(ring(0.0, 76.0), is_core), 0);

    let gaps = 100 * three_quarters.count(ring(0.0, 56.0), is_core) / ring(0.0, 56.0).count();
    assert!((10..40).contains(&gaps), "{gaps}%");
    let glowing =
        |picture: &Picture| picture.count(ring(0.0, 76.0), |[r, _, b]| r == 255 && b < 120);
    assert!(glowing(&three_quarters) > 200 && glowing(&whole) == 0);

    assert!(ring(0.0, 56.0).all(|pixel| is_core(gone.color(pixel))));
    assert!(ring(63.0, 84.0).all(|pixel| gone.hue(pixel) == Backdrop));
}
