//! The frame's lights under each built-in shader, and stretched objects, against floating point.

use proptest::prelude::*;
use serigraph::prelude::*;
use serigraph::texture::{Gray8, Mipmapped};
use serigraph::{Glossy, Light, Lights, Lit};

use crate::plot::{FLAT_ON, IN_DEPTH, Plot, Screen, gray, pixels};
use crate::support::seeded;

/// Calls `check` with a white material of each lit kind.
fn each_lit_material(check: impl Fn(&dyn Material<Screen>)) {
    let white = Texture::<Gray8>::new(1, 1, &[255]).unwrap();
    check(&Pass::new(&Lambert::new(Rgba::WHITE)));
    check(&Pass::new(&Lit::by_frame(Rgba::WHITE)));
    check(&Pass::new(
        &Glossy::by_frame(Rgba::WHITE).specular(Rgba::BLACK),
    ));
    check(&Pass::new(&Mipmapped::lambert(white.sampler(), Fx::ONE)));
}

proptest! {
    #![proptest_config(seeded(12))]

    /// A cube's faces stay at right angles however it is stretched, so only its turn may show.
    #[test]
    fn a_stretched_cube_is_lit_as_a_plain_one(
        logarithms in [1.0f32..3.2, 1.0f32..3.2, -8.0f32..3.0],
        is_mirrored: [bool; 3],
        tilt in -0.7f32..0.7,
        to_light in [-1.0f32..1.0, -1.0f32..1.0, 0.2f32..1.0],
    ) {
        let [x, y, z] = [0, 1, 2].map(|i| logarithms[i].exp() * if is_mirrored[i] { -1.0 } else { 1.0 });
        let face = Transform::translation(Vec3::from_f32(0.0, 0.0, -z.abs()));
        let placed = Transform::scale_axes(Vec3::from_f32(x, y, z))
            .then(face)
            .then(Transform::rotation_y(Angle::from_radians(tilt)));
        let [a, b, c] = to_light;
        let cosine = (a * tilt.sin() + c * tilt.cos()) / a.hypot(b).hypot(c);
        each_lit_material(|material| {
            let plot = Plot::of_frame(&FLAT_ON, |frame| {
                frame.set_lighting(Lighting::new(Vec3::from_f32(a, b, c), fx(0.8), fx(0.2)));
                frame.submit(&shape::CUBE, material, placed).unwrap();
            });
            let (seen, expected) = (gray(plot.at(0.5, 0.5)), 51.0 + 204.0 * cosine.max(0.0));
            assert!((seen - expected).abs() < 4.0, "{seen} for {expected}");
        });
    }
}

#[test]
fn a_lamp_in_the_frame_reaches_each_lit_shader() {
    let squashed = Transform::scale_axes(Vec3::from_ints(30, 30, 10));
    each_lit_material(|material| {
        let plot = Plot::of_frame(&FLAT_ON, |frame| {
            frame
                .set_lights(Lights::new(Rgba::rgb(20, 20, 20), &[]))
                .unwrap();
            frame
                .add_light(Light::point(
                    Vec3::from_ints(10, 0, 40),
                    Rgba::WHITE,
                    fx(70.0),
                ))
                .unwrap();
            frame
                .submit(shape::sphere::<4>(), material, squashed)
                .unwrap();
        });
        for (x, y) in pixels().filter(|(x, y)| x.hypot(*y) < 20.0) {
            let z = (900.0 - x * x - y * y).sqrt() / 3.0;
            let distance = (10.0 - x).hypot(y).hypot(40.0 - z);
            let facing =
                (x * (10.0 - x) - y * y + 9.0 * z * (40.0 - z)) / x.hypot(y).hypot(9.0 * z);
            let lamp = facing / distance * (1.0 - (distance / 70.0).powi(2)).powi(2);
            // Vertices are 6 pixels apart, and interpolating between them cuts off the peak.
            let error = gray(plot.at(x, y)) - 20.0 - 255.0 * lamp;
            assert!(error.abs() < 7.0, "{error} at ({x}, {y})");
        }
    });
}

#[test]
fn lit_shows_the_colour_of_the_frames_lights_unless_it_has_its_own() {
    let red = [Light::directional(Vec3::Z, Rgba::RED).intensity(fx(2.0))];
    let seen = |material: &dyn Material<Screen>| {
        let plot = Plot::of_frame(&FLAT_ON, |frame| {
            frame
                .set_lights(Lights::new(Rgba::rgb(0, 0, 90), &red))
                .unwrap();
            frame
                .submit(&shape::QUAD, material, Transform::scale(fx(9.0)))
                .unwrap();
        });
        plot.at(0.5, 0.5)
    };
    assert_eq!(
        seen(&Pass::new(&Lit::by_frame(Rgba::WHITE))),
        Rgba::rgb(255, 0, 90)
    );
    let own = Lit::new(Rgba::WHITE, Lights::new(Rgba::GREEN, &[]));
    assert_eq!(seen(&Pass::new(&own)), Rgba::GREEN);
}

#[test]
fn a_stretched_wall_takes_the_mipmap_of_its_denser_side() {
    // Each level of a 256-texel texture holds its own number.
    let texels = Vec::from_iter((0..=8).flat_map(|level| vec![level; 65536 >> (2 * level)]));
    let texture = Texture::<Gray8>::new(256, 256, &texels).unwrap();
    let shader = Mipmapped::unlit(texture.sampler(), fx(128.0));
    for (half_width, half_height, level) in [(16, 16, 3), (2, 32, 6), (32, 4, 5), (64, 128, 1)] {
        // Its front is where a unit is a pixel, so a pixel spans 128 / half texels.
        let placed = Transform::translation(-Vec3::Z)
            .then(Transform::scale_axes(Vec3::from_f32(
                half_width as f32,
                half_height as f32,
                0.25,
            )))
            .then(Transform::translation(Vec3::from_ints(0, 0, -32)));
        let plot = Plot::of(&IN_DEPTH, &[(&shape::CUBE, &Pass::new(&shader), placed)]);
        assert_eq!(plot.at(0.5, 0.5).r(), level);
    }
}
