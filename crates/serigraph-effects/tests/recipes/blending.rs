//! The six presets, and particles.

use serigraph::prelude::*;
use serigraph_effects::{Multiply, Particle, Sprite, Sprites, Transparent};

use crate::stage::*;

const SOURCE: Rgba = Rgba::new(240, 120, 40, 178);
const BEHIND: Rgba = Rgba::rgb(100, 150, 200);

type Preset = fn(Rgba) -> Box<dyn Material<Screen>>;

const ALPHA: Preset = |color| Box::new(Transparent::alpha(Unlit::new(color)));
const ADDITIVE: Preset = |color| Box::new(Transparent::additive(Unlit::new(color)));
const ONE_ONE: Preset = |color| Box::new(Transparent::additive_without_alpha(Unlit::new(color)));
const SOFT: Preset = |color| Box::new(Transparent::soft_additive(Unlit::new(color)));
const MULTIPLY: Preset = |color| Box::new(Multiply::new(Unlit::new(color)));
const DOUBLE: Preset = |color| Box::new(Multiply::double(Unlit::new(color)));

fn blended(material: &dyn Material<Screen>) -> Rgba {
    let picture = Picture::over(BEHIND, &[(sheet(0), material)]);
    assert_eq!(picture.depth_at(0, 0), 1.0);
    assert_eq!(material.queue(), Queue::TRANSPARENT);
    picture.at(0, 0)
}

#[test]
fn each_preset_gives_its_sample() {
    for (preset, source, sample) in [
        (ALPHA, SOURCE, [198, 129, 88]),
        (ADDITIVE, SOURCE, [255, 234, 228]),
        (ONE_ONE, SOURCE, [255, 255, 240]),
        (SOFT, SOURCE, [246, 199, 209]),
        (MULTIPLY, SOURCE.with_alpha(255), [94, 71, 31]),
        (DOUBLE, SOURCE.with_alpha(255), [188, 142, 62]),
    ] {
        assert_near(blended(&*preset(source)), sample, 1);
    }
}

#[test]
fn the_multiplying_presets_fold_alpha_in() {
    // lerp(1, source, 0.698) is (244.5, 160.8, 104.9); from one half, (206.0, 122.3, 66.4).
    assert_near(blended(&*MULTIPLY(SOURCE)), [96, 95, 82], 1);
    assert_near(blended(&*DOUBLE(SOURCE)), [162, 144, 104], 1);
}

#[test]
fn each_preset_has_its_invisible_source() {
    let clear = SOURCE.with_alpha(0);
    for (preset, invisible) in [
        (ALPHA, clear),
        (ADDITIVE, clear),
        (ADDITIVE, Rgba::BLACK),
        (ONE_ONE, Rgba::BLACK),
        (SOFT, Rgba::BLACK),
        (MULTIPLY, Rgba::WHITE),
        (MULTIPLY, clear),
        (DOUBLE, clear),
    ] {
        assert_eq!(blended(&*preset(invisible)), BEHIND);
    }
    assert_near(blended(&*DOUBLE(Rgba::GRAY)), [100, 150, 200], 1);
}

#[test]
fn clear_texels_do_not_brighten_an_rgb565_target() {
    let clear = Multiply::double(Unlit::new(Rgba::TRANSPARENT));
    let behind = flat(Rgba::rgb(230, 230, 230));
    let draw = |objects: &[Item<'_, Rgb565>]| Picture::of_frame(&CAMERA, |f| submit(f, objects));
    assert_eq!(
        draw(&[(sheet(0), &behind), (sheet(9), &clear)]),
        draw(&[(sheet(0), &behind)])
    );
}

#[test]
fn order_matters_only_to_alpha_and_to_a_double_multiply_that_clamps() {
    let order_matters = |preset: Preset, a, b| {
        let [one, other] = [[a, b], [b, a]].map(|[far, near]| {
            let (far, near) = (preset(far), preset(near));
            Picture::over(BEHIND, &[(sheet(0), &*far), (sheet(9), &*near)]).at(0, 0)
        });
        (<[u8; 4]>::from(one).iter().zip(<[u8; 4]>::from(other))).any(|(a, b)| a.abs_diff(b) > 2)
    };
    let (a, b) = (Rgba::new(140, 20, 60, 180), Rgba::new(10, 90, 40, 128));
    assert_eq!(
        [ALPHA, ADDITIVE, ONE_ONE, SOFT, MULTIPLY, DOUBLE].map(|it| order_matters(it, a, b)),
        [true, false, false, false, false, false]
    );
    assert!(order_matters(DOUBLE, Rgba::WHITE, Rgba::rgb(64, 64, 64)));
}

#[test]
fn in_the_dark_a_lit_alpha_surface_is_black_and_an_additive_one_vanishes() {
    let lit = Lambert::new(Rgba::YELLOW);
    let [alpha, additive] = [Transparent::alpha(lit), Transparent::additive(lit)].map(|material| {
        let picture = Picture::of_frame::<Rgba>(&CAMERA, |frame| {
            frame.set_clear(Clear::color(BEHIND));
            frame.set_lighting(Lighting::new(Vec3::Z, Fx::ZERO, Fx::ZERO));
            submit(frame, &[(sheet(0), &material)]);
        });
        picture.at(0, 0)
    });
    assert_eq!([alpha, additive], [Rgba::BLACK, BEHIND]);
}

#[test]
fn a_particle_is_texture_times_tint_times_vertex_color_with_intensity() {
    let texel = [Rgba::new(200, 255, 100, 204)];
    let particle = Particle::new(Texture::<Rgba>::new(1, 1, &texel).unwrap())
        .tint(Rgba::new(255, 102, 255, 255));
    let sprite = Sprite::new(Vec3::ZERO, fx(9.0), Rgba::new(204, 255, 51, 128));
    let sprites = Sprites::<1>::new(&CAMERA, |_| sprite);
    let mesh = sprites.mesh().unwrap();
    let seen = |it| Picture::over(BEHIND, &[((&mesh, Transform::IDENTITY), &it)]).at(0, 0);

    // The product is (160, 102, 20) with alpha 0.4.
    let plain = particle.factors(Factor::One, Factor::Zero);
    for (intensity, expected) in [
        (-1.0, [0, 0, 0]),
        (0.5, [80, 51, 10]),
        (2.0, [255, 204, 40]),
        (900.0, [255, 204, 40]),
    ] {
        assert_near(seen(plain.intensity(fx(intensity))), expected, 1);
    }
    assert_near(seen(particle), [164, 191, 208], 1);
    let faded = particle.factors(Factor::SrcAlpha, Factor::OneMinusSrcAlpha);
    assert_near(seen(faded), [124, 131, 128], 1);
}

#[test]
fn a_particle_has_two_sides_and_stores_no_depth() {
    let turned = (&shape::QUAD, Transform::rotation_y(Angle::HALF_TURN));
    let picture = Picture::of(&[(turned, &Particle::new(Rgba::RED))]);
    assert_eq!((picture.at(0, 0), picture.depth_at(0, 0)), (Rgba::RED, 1.0));
}

#[test]
fn sprites_are_upright_squares_from_any_side() {
    let texels = [Rgba::RED, Rgba::GREEN, Rgba::BLUE, Rgba::WHITE];
    let material = Particle::new(Texture::<Rgba>::new(2, 2, &texels).unwrap());
    for [x, y, z] in [[0, 0, 50], [30, 20, -30], [-9, -45, 4]] {
        let camera = CAMERA.look_at(Vec3::from_ints(x, y, z), Vec3::ZERO, Vec3::Y);
        let sprites = Sprites::<1>::new(&camera, |_| Sprite::new(Vec3::ZERO, fx(8.0), Rgba::WHITE));
        let mesh = sprites.mesh().unwrap();
        let objects: [Item<'_>; 1] = [((&mesh, Transform::IDENTITY), &material)];
        let picture = Picture::of_frame(&camera, |frame| submit(frame, &objects));
        let corners = [(-8, 7), (7, 7), (-8, -8), (7, -8)];
        assert_eq!(corners.map(|(x, y)| picture.at(x, y)), texels);
        assert_eq!(texels.map(|texel| picture.count(texel)), [64; 4]);
    }
}
