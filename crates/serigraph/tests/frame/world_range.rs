//! What lies beyond the world's range is an error, and what lies within it is drawn in its place.

use proptest::prelude::*;
use serigraph::Error;
use serigraph::prelude::*;

use crate::support::*;

const LIMIT: f64 = 32768.0;

fn is_within(point: V) -> bool {
    point.iter().all(|along| along.abs() < LIMIT)
}

fn add_one(camera: &Camera, object: Object<'_, '_, Screen>) -> Option<Error> {
    Picture::of(camera, |frame| frame.add(object)).err()
}

const CAMERA: Camera = Camera::perspective(deg(60.0), fx(0.3), fx(1000.0));

proptest! {
    #![proptest_config(seeded(32))]

    /// An eye and a target within the range may be further apart than it.
    #[test]
    fn a_camera_looks_at_its_target_or_is_refused(at in vector(36_000.0), target in vector(36_000.0)) {
        let eye = Eye::new(at, minus(target, at), [0.0, 1.0, 0.0]);
        let camera = CAMERA.look_at(fixed(at), fixed(target), Vec3::Y);
        let quad = eye.square(10.0, 3.0, 0.3);
        let picture = Picture::of(&camera, |frame| frame.add(quad.object(&WHITE)));
        if is_within(at) && is_within(target) {
            prop_assert!(picture?.assert_shows(&eye, &[quad], &[Rgba::WHITE])[0] > 500);
        } else {
            prop_assert_eq!(picture.err(), Some(Error::OutOfRange));
        }
    }

    #[test]
    fn a_mesh_is_refused_if_its_centre_leaves_the_range(
        (center, scale, offset) in (vector(20_000.0), 0.5..2.5, vector(20_000.0)),
    ) {
        let mesh = mesh_of(&[Quad { center, sides: [[1.0, 0.0, 0.0], [0.0, 1.0, 0.0]] }]);
        let object = Object::new(&mesh).material(&WHITE).scale(Fx::from_num(scale)).translate(fixed(offset));
        let expected = (!is_within(add(times(center, scale), offset))).then_some(Error::OutOfRange);
        prop_assert_eq!(add_one(&CAMERA, object), expected);
    }

    /// The floor's centre is up to twice the range from the eye.
    #[test]
    fn a_vast_floor_stays_in_place(x in 10_000.0..25_000.0f64, z in -200.0..200.0f64) {
        let eye = Eye::new([-x, 40.0, z], [1.0, -0.2, 0.0], [0.0, 1.0, 0.0]);
        let floor = Quad { center: [x, 0.0, 0.0], sides: [[2.0 * x - 100.0, 0.0, 0.0], [0.0, 0.0, -400.0]] };
        let halved = Quad { center: [0.0; 3], sides: floor.sides.map(|side| times(side, 0.5)) };
        let mesh = mesh_of(&[Quad { center: [0.0; 3], sides: [[2.0, 0.0, 0.0], [0.0, 2.0, 0.0]] }]);
        let object = Object::new(&mesh).material(&WHITE).at(halved.transform()).translate(fixed(floor.center));
        let picture = Picture::of(&eye.camera(), |frame| frame.add(object))?;
        prop_assert!(picture.assert_shows(&eye, &[floor], &[Rgba::WHITE])[0] > 500);
    }
}

#[test]
fn a_saturated_transform_is_refused() {
    let (cube, far) = (
        Object::new(&shape::CUBE).material(&WHITE),
        Vec3::from_ints(30_000, 0, 0),
    );
    assert_eq!(add_one(&CAMERA, cube.translate(far)), None);
    for object in [
        cube.translate(Vec3::from_f32(0.0, 0.0, -1e6)),
        cube.translate(-Vec3::from_f32(0.0, 1e6, 0.0)),
        cube.translate(far).translate(far),
        cube.translate(far).translate(far).translate(-far),
        cube.scale(fx(1e5)).rotate_y(deg(45.0)).scale(fx(0.001)),
        cube.translate(far).scale(fx(2.0)),
        cube.scale(fx(200.0)).scale(fx(200.0)),
    ] {
        assert_eq!(add_one(&CAMERA, object), Some(Error::OutOfRange));
    }
}

#[test]
fn a_mesh_with_a_saturated_vertex_is_refused() {
    for (x, half, expected) in [
        (0.0, 32_767.0, None),
        (-32_000.0, 767.0, None),
        (0.0, 40_000.0, Some(Error::OutOfRange)),
        (32_000.0, 900.0, Some(Error::OutOfRange)),
        (-20_000.0, 15_000.0, Some(Error::OutOfRange)),
    ] {
        let mesh = mesh_of(&[Quad {
            center: [x, 0.0, 0.0],
            sides: [[half, 0.0, 0.0], [0.0, 1.0, 0.0]],
        }]);
        assert_eq!(
            add_one(&CAMERA, Object::new(&mesh).material(&WHITE)),
            expected,
            "{x} ± {half}"
        );
    }
}
