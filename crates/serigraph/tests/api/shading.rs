//! Lights, fog, backgrounds and normal maps, against arithmetic.

use serigraph::prelude::*;
use serigraph::{Background, Fog, Fogged, Glossy, Light, Lights, Lit};

use crate::plot::{FLAT_ON, IN_DEPTH, Plot, gray, pixels};

#[test]
fn coloured_lights_add_on_a_turned_ball() {
    let list = [
        Light::directional(Vec3::X, Rgba::RED),
        Light::point(Vec3::from_ints(0, 0, 60), Rgba::GREEN, fx(80.0)),
    ];
    let shader = Lit::new(Rgba::WHITE, Lights::new(Rgba::rgb(0, 0, 40), &list));
    let placed = Transform::scale(fx(30.0)).then(Transform::rotation_z(Angle::from_degrees(70.0)));
    let plot = Plot::of(
        &FLAT_ON,
        &[(shape::sphere::<4>(), &Pass::new(&shader), placed)],
    );
    for (x, y) in pixels().filter(|(x, y)| x.hypot(*y) < 22.0 && x.abs() > 4.0) {
        let z = (900.0 - x * x - y * y).sqrt();
        let distance = x.hypot(y).hypot(60.0 - z);
        let lamp = (60.0 * z - 900.0) / 30.0 / distance * (1.0 - (distance / 80.0).powi(2)).powi(2);
        let seen = plot.at(x, y);
        assert!((f32::from(seen.r()) - 255.0 * x.max(0.0) / 30.0).abs() < 4.0);
        // The peak curves by 1,000 a square radian, so between vertices it is up to 9.6 too low.
        assert!((gray(seen) - 255.0 * lamp).abs() < 11.5);
        assert_eq!(seen.b(), 40);
    }
}

#[test]
fn a_highlight_lies_halfway_between_the_eye_and_the_light() {
    let list = [Light::directional(Vec3::X, Rgba::WHITE)];
    let shader = Glossy::new(Rgba::RED, Lights::new(Rgba::BLACK, &list))
        .specular(Rgba::GREEN)
        .shininess(8);
    let camera = Camera::orthographic(fx(64.0), fx(9000.0), fx(11000.0)).look_at(
        Vec3::Z * fx(10000.0),
        Vec3::ZERO,
        Vec3::Y,
    );
    let plot = Plot::of(
        &camera,
        &[(
            shape::sphere::<4>(),
            &Pass::new(&shader),
            Transform::scale(fx(30.0)),
        )],
    );
    for (x, y) in pixels().filter(|&(x, y)| x.hypot(y) < 26.0 && x > 0.0) {
        let cosine = (x + (900.0 - x * x - y * y).sqrt()) / 30.0 / 2f32.sqrt();
        // Vertices are 11.25 degrees apart, and the highlight is interpolated between them.
        assert!((gray(plot.at(x, y)) - 255.0 * cosine.powi(8)).abs() < 22.0);
        assert_eq!(plot.at(x, y).b(), 0);
    }
}

#[test]
fn fog_thickens_evenly_across_one_large_floor() {
    let shader = Fogged::new(
        Unlit::new(Rgba::RED),
        Fog::linear(Rgba::GREEN, fx(4.0), fx(14.0)),
    );
    let floor = Transform::rotation_x(-Angle::QUARTER_TURN)
        .then(Transform::scale(fx(45.0)))
        .then(Transform::translation(Vec3::from_ints(0, -2, 0)));
    let plot = Plot::of(&IN_DEPTH, &[(&shape::QUAD, &Pass::new(&shader), floor)]);
    for (x, y) in pixels().filter(|&(_, y)| (-30.0..-2.0).contains(&y)) {
        let share = ((64.0 / -y - 4.0) / 10.0).clamp(0.0, 1.0);
        assert!((gray(plot.at(x, y)) - 255.0 * share).abs() < 3.0, "{y}");
    }
}

#[test]
fn a_background_comes_between_the_opaque_and_the_transparent() {
    let (red, green) = (Unlit::new(Rgba::RED), Unlit::new(Rgba::GREEN));
    let (solid, unmarked) = (Pass::new(&red), [Pass::new(&red).z_write(false)]);
    let glass = [Pass::new(&green).z_write(false).blend(Blend::ADDITIVE)];
    let unmarked = Passes::new(&unmarked).in_queue(Queue::new(2500));
    let glass = Passes::new(&glass).in_queue(Queue::new(2501));
    let background = Background::color(Rgba::BLUE);
    let plot = Plot::of_frame(&FLAT_ON, |frame| {
        frame.submit_background(&background).unwrap();
        for (material, x) in [
            (&solid as &dyn Material<_>, -20),
            (&unmarked, 0),
            (&glass, 20),
        ] {
            let placed =
                Transform::scale(fx(5.0)).then(Transform::translation(Vec3::from_ints(x, 0, -40)));
            frame.submit(&shape::QUAD, material, placed).unwrap();
        }
    });
    assert_eq!(
        [-20.5, 0.5, 20.5, 31.5].map(|x| plot.at(x, 0.5)),
        [Rgba::RED, Rgba::BLUE, Rgba::CYAN, Rgba::BLUE]
    );
}

#[test]
fn without_depth_a_background_comes_first() {
    let (background, red) = (
        Background::color(Rgba::BLUE),
        Pass::new(&const { Unlit::new(Rgba::RED) }),
    );
    let mut slots = [DrawSlot::<Format<Rgba, NoDepth, NoStencil>>::EMPTY; 2];
    let mut frame = Frame::new(Size::new(3, 1), &FLAT_ON, &mut slots).unwrap();
    frame
        .submit(&shape::QUAD, &red, Transform::scale(fx(32.0)))
        .unwrap();
    frame.submit_background(&background).unwrap();
    let mut row = [Rgba::BLACK; 3];
    frame
        .prepare()
        .painter(Scratch::new())
        .draw(0, &mut row)
        .unwrap();
    assert_eq!(row, [Rgba::BLUE, Rgba::RED, Rgba::BLUE]);
}

#[test]
fn a_gradient_runs_down_the_frame_and_a_sky_follows_the_camera() {
    let gradient = Background::gradient(Rgba::WHITE, Rgba::BLACK);
    let plot = Plot::of_frame(&IN_DEPTH, |frame| {
        frame.submit_background(&gradient).unwrap()
    });
    assert!(pixels().all(|(x, y)| (gray(plot.at(x, y)) - 255.0 * (y + 31.5) / 63.0).abs() < 1.1));

    let sky = Background::sky(Rgba::GREEN, Rgba::BLACK, Rgba::RED);
    let camera = IN_DEPTH.look_at(
        Vec3::ZERO,
        Vec3::from_ints(3, 1, 0),
        Vec3::from_ints(0, 4, 1),
    );
    let up = camera.transform().to_rows()[1].map(|entry| entry.to_num::<f32>());
    let plot = Plot::of_frame(&camera, |frame| frame.submit_background(&sky).unwrap());
    for (x, y) in pixels() {
        let sine = (x * up[0] + y * up[1] - 32.0 * up[2]) / x.hypot(y).hypot(32.0);
        let expected = 255.0 * (1.0 - (1.0 - sine.abs()).powi(3)) * sine.signum();
        assert!((gray(plot.at(x, y)) - f32::from(plot.at(x, y).r()) - expected).abs() < 5.0);
    }
}

/// Lights a normal map's one direction, in 127ths along the tangent, bitangent and normal.
struct Bumped([i32; 3]);

impl Shader for Bumped {
    type Uniforms = Normal;
    type Varying = [Fx; 3];
    type Output = Rgba;

    fn uniforms(&self, draw: &DrawInfo<'_>) -> Normal {
        Normal::toward(draw.vector_to_object(Vec3::from_ints(2, 3, 6)))
    }

    fn vertex(&self, to_light: &Normal, vertex: Vertex<'_>) -> [Fx; 3] {
        let normal = vertex.normal();
        [normal.tangent(), normal.bitangent(), normal].map(|axis| axis.dot(*to_light))
    }

    fn fragment(&self, to_light: [Fx; 3], _: Fragment) -> Rgba {
        let sum: i32 = (0..3)
            .map(|axis| to_light[axis].to_bits() * self.0[axis])
            .sum();
        Rgba::WHITE.dimmed(Level::new((sum >> 15).clamp(0, 255) as u8))
    }
}

#[test]
fn a_normal_map_tilts_the_light_along_the_texture() {
    // A quarter turn takes the texture's right to the world's +y, and its up to −x.
    let placed = Transform::scale(fx(20.0)).then(Transform::rotation_z(Angle::QUARTER_TURN));
    for (texel, cosine) in [
        ([0, 0, 127], 6.0),
        ([90, 0, 90], 9.0 / 2f32.sqrt()),
        ([0, 90, 90], 4.0 / 2f32.sqrt()),
    ] {
        let plot = Plot::of(
            &FLAT_ON,
            &[(&shape::CUBE, &Pass::new(&Bumped(texel)), placed)],
        );
        assert!((gray(plot.at(0.5, 0.5)) - 255.0 * cosine / 7.0).abs() < 3.0);
    }
}
