//! Light volumes, against the geometry of a ball and a ring.

use serigraph::prelude::*;
use serigraph_effects::{Bit, LightVolume, Mark, Marker};

use crate::stage::*;

const WALL: Rgba = Rgba::rgb(100, 100, 100);
const LIGHT: Rgba = Rgba::rgb(102, 51, 0);
/// `light × (1 − wall) + wall`, once and twice.
const LIT: [u8; 3] = [162, 131, 100];
const LIT_TWICE: [u8; 3] = [199, 156, 100];

const OUTSIDE: LightVolume = LightVolume::from_outside(LIGHT);
const ANYWHERE: LightVolume = LightVolume::anywhere(LIGHT);
const COUNTED: LightVolume = LightVolume::counted(LIGHT);

/// Checks a wall at `z` for light between two radii, and for no other trace of the volume.
#[track_caller]
fn assert_lit(volume: Shape<'_>, light: LightVolume, z: i16, [inner, outer]: [f32; 2]) {
    let picture = Picture::of(&[(volume, &light), (sheet(z), &flat(WALL))]);
    for (x, y) in pixels() {
        if (inner + 1.0..outer - 1.0).contains(&radius(x, y)) {
            assert_near(picture.at(x, y), LIT, 1);
        } else if !(inner - 1.0..outer + 1.0).contains(&radius(x, y)) {
            assert_eq!(picture.at(x, y), WALL, "{light:?} at {x}, {y}");
        }
    }
    assert_eq!(
        picture.depths,
        Picture::of(&[(sheet(z), &flat(WALL))]).depths
    );
    assert!(picture.stencil.iter().all(|&value| value == 0));
}

const NOWHERE: [f32; 2] = [-9.0, -9.0];

#[test]
fn only_what_is_inside_the_ball_is_lit() {
    for light in [OUTSIDE, ANYWHERE, COUNTED] {
        for (z, lit) in [
            (15, [-1.0, 20.0]),
            (-15, [-1.0, 20.0]),
            (30, NOWHERE),
            (-30, NOWHERE),
        ] {
            assert_lit(ball([0; 3], 25), light, z, lit);
        }
        assert_eq!(Picture::of(&[(ball([0; 3], 25), &light)]), Picture::of(&[]));
    }
}

#[test]
fn overlapping_lights_add_up() {
    for light in [OUTSIDE, ANYWHERE, COUNTED] {
        let picture = Picture::of(&[
            (sheet(0), &flat(WALL)),
            (ball([-10, 0, 3], 16), &light),
            (ball([10, 0, -3], 16), &light),
        ]);
        for (x, expected) in [(-18, LIT), (0, LIT_TWICE), (18, LIT)] {
            assert_near(picture.at(x, 0), expected, 1);
        }
    }
}

#[test]
fn a_harsh_light_is_added_in_full() {
    let picture = Picture::of(&[
        (sheet(0), &flat(WALL)),
        (ball([0; 3], 9), &ANYWHERE.harsh()),
    ]);
    assert_near(picture.at(0, 0), [202, 151, 100], 0);
}

#[test]
fn the_far_plane_may_cut_a_volume() {
    for light in [OUTSIDE, ANYWHERE, COUNTED] {
        assert_lit(ball([0, 0, -55], 25), light, -40, [-1.0, 20.0]);
    }
}

#[test]
fn the_near_plane_may_cut_a_volume() {
    for light in [OUTSIDE, ANYWHERE, COUNTED] {
        assert_lit(ball([0, 0, 50], 25), light, 35, [-1.0, 20.0]);
    }
}

#[test]
fn with_the_eye_inside_only_two_forms_give_light() {
    let camera = Camera::perspective(deg(60.0), fx(1.0), fx(100.0));
    for (light, expected) in [(OUTSIDE, [100; 3]), (ANYWHERE, LIT), (COUNTED, LIT)] {
        let wall = flat(WALL);
        let picture = Picture::of_frame::<Rgba>(&camera, |frame| {
            submit(frame, &[(ball([0; 3], 25), &light), (sheet(-15), &wall)]);
        });
        assert_near(picture.at(0, 0), expected, 1);
    }
}

#[test]
fn counting_serves_a_volume_that_is_not_convex() {
    // Edge on, the wall cuts the tube in two discs of radius 9, and the ring passes before both.
    let ring = placed(&shape::TORUS, [0; 3], 30);
    for light in [COUNTED, COUNTED.mark(Mark::bit(Bit::B5))] {
        let picture = Picture::of(&[(ring, &light), (sheet(0), &flat(WALL))]);
        for (x, y) in pixels() {
            match radius(x - 21, y).min(radius(x + 21, y)) {
                ..8.0 => assert_near(picture.at(x, y), LIT, 1),
                10.0.. => assert_eq!(picture.at(x, y), WALL),
                _ => {}
            }
        }
    }
}

#[test]
fn a_light_with_its_own_bit_leaves_other_marks_alone() {
    let wall = Marker::new(Unlit::new(WALL), Mark::bit(Bit::B0));
    for light in [OUTSIDE, ANYWHERE, COUNTED] {
        let marked = light.mark(Mark::bit(Bit::B4));
        let picture = Picture::of(&[(sheet(15), &wall), (ball([0; 3], 25), &marked)]);
        let alone = Picture::of(&[(sheet(15), &flat(WALL)), (ball([0; 3], 25), &light)]);
        assert_eq!(picture.colors, alone.colors);
        assert!(picture.stencil.iter().all(|&value| value == 1));
    }
}
