//! The showcase, which combines 2D drawing with several effects.

use crate::picture::Hue::{Green, Red, Yellow};
use crate::picture::{Picture, SIDE, area};

#[test]
fn the_sky_has_stars_but_none_stuck_at_its_edge() {
    for frame in [0, 20, 40] {
        let picture = Picture::of("showcase", frame);
        let brightness = |pixel| picture.color(pixel).iter().sum::<i32>();
        let is_star = |&(x, y): &(i32, i32)| brightness((x, y)) > brightness((x + 2, y)) + 60;
        assert!(area(0..SIDE - 2, 0..12).filter(is_star).count() >= 3);
        assert_eq!(area(0..1, 0..12).filter(is_star).count(), 0);
    }
}

#[test]
fn the_island_stands_between_the_sky_and_the_title() {
    let picture = Picture::of("showcase", 0);
    let ((x, top), (_, bottom)) = (
        picture.project(-0.1, 1.3, -0.1),
        picture.project(-0.1, 0.3, -0.1),
    );
    let tower = area(x - 4..x + 4, top..bottom);
    assert!(picture.count_hue(tower.clone(), Red) > 30);
    assert!(picture.count(tower, |[r, g, b]| r.min(g).min(b) > 150) > 30);
    assert!(picture.count(area(56..184, 202..218), |[r, ..]| r < 80) > 200);

    // The fire's light volumes redden the grass within 0.58 of it, and no farther.
    let [near, far] = [-0.45, 0.1].map(|x| picture.project(x, 0.0, 0.95));
    assert!(picture.color(near)[0] > picture.color(far)[0] + 60);
    assert_eq!(picture.hue(far), Green);
}

#[test]
fn the_duck_shows_through_the_tower() {
    let [behind, elsewhere] = [145, 85].map(|frame| {
        let picture = Picture::of("showcase", frame);
        // At frame 145 the duck is here, with the tower between it and the camera.
        let (x, y) = picture.project(-0.4, 0.15, -0.66);
        picture.count_hue(area(x - 3..x + 3, y - 3..y + 3), Yellow)
    });
    assert!(behind > 20 && elsewhere == 0, "{behind} {elsewhere}");
}
