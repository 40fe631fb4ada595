//! Shadows fall where rays from the light say that they must.

use serigraph::prelude::*;
use serigraph::{Error, Facet, Light};
use serigraph_effects::{
    ShadowCaster, ShadowMap, ShadowTarget, ShadowTint, ShadowView, ShadowVolume, Shadowed,
    Transparent,
};

use crate::stage::{
    CAMERA, Picture, Shape, ball, flat, pixels, placed, radius, sheet, square, submit,
};

/// A shadow moves a pixel left for each unit that it falls.
const TO_LIGHT: Vec3 = Vec3::from_ints(1, 0, 1);
const SUN: Light = Light::directional(TO_LIGHT, Rgba::WHITE);
const VIEW: ShadowView = ShadowView::new(TO_LIGHT, Vec3::ZERO, fx(48.0), 192);
/// With the light below, a surface that faces the camera is white, or this in shadow.
const AMBIENT: Rgba = Rgba::rgb(51, 51, 51);

fn map<'m>(
    depths: &'m mut Vec<Depth16>,
    (mesh, at): Shape<'_>,
    caster: &dyn Material<ShadowTarget>,
) -> ShadowMap<'m> {
    depths.resize(192 * 192, Depth16::NEAR);
    let mut slots = [DrawSlot::EMPTY];
    let mut casters = VIEW.frame(&mut slots).unwrap();
    casters.submit(mesh, caster, at).unwrap();
    VIEW.render(casters, depths, &mut [0; 192 * 7]).unwrap()
}

fn lit(shape: Shape<'_>, shader: impl Shader) -> Picture {
    let pass = Pass::new(&shader);
    Picture::of_frame::<Rgba>(&CAMERA, |frame| {
        frame.set_lighting(Lighting::new(TO_LIGHT, fx(1.2), fx(0.2)));
        submit(frame, &[(shape, &pass)]);
    })
}

#[test]
fn a_card_casts_the_shape_that_its_cutoff_leaves() {
    let texels = [200, 100, 0, 200].map(|alpha| Rgba::WHITE.with_alpha(alpha));
    let leaf = Unlit::new(Texture::<Rgba>::new(2, 2, &texels).unwrap());
    for (cutoff, casts) in [
        (0, [true; 4]),
        (100, [true, true, false, true]),
        (101, [true, false, false, true]),
    ] {
        let mut depths = Vec::new();
        let map = map(
            &mut depths,
            square([20, 0, 20], 16),
            &ShadowCaster::new(leaf).cutoff(cutoff),
        );
        let floor = lit(sheet(0), Shadowed::new(Rgba::WHITE, map));
        for (x, y) in pixels().filter(|(x, _)| ![-17, -16, -1, 0, 15, 16].contains(x)) {
            let is_under = (-16..16).contains(&x) && (-16..16).contains(&y);
            let is_dark = is_under && casts[usize::from(x >= 0) + 2 * usize::from(y < 0)];
            assert_eq!(
                floor.at(x, y),
                if is_dark { AMBIENT } else { Rgba::WHITE },
                "{x} {y}"
            );
        }
    }
}

#[test]
fn a_shadow_keeps_its_place_on_a_floor_of_many_map_widths() {
    let mut depths = Vec::new();
    let map = map(&mut depths, square([20, 0, 20], 16), &ShadowCaster::SOLID);
    let floor = lit(
        square([4000, 0, 0], 12_000),
        Shadowed::new(Rgba::WHITE, map),
    );
    let is_clear_of_edges = |along: i32| !(14..=18).contains(&along.abs());
    for (x, y) in pixels().filter(|&(x, y)| is_clear_of_edges(x) && is_clear_of_edges(y)) {
        let is_dark = x.abs() < 16 && y.abs() < 16;
        assert_eq!(
            floor.at(x, y),
            if is_dark { AMBIENT } else { Rgba::WHITE },
            "{x} {y}"
        );
    }
}

#[test]
fn bias_keeps_a_surface_from_shading_itself() {
    let mut depths = Vec::new();
    let map = map(&mut depths, sheet(0), &ShadowCaster::SOLID);
    let stripes = lit(sheet(0), Shadowed::new(Rgba::WHITE, map.bias(Fx::ZERO)));
    assert!(stripes.count(AMBIENT) > 1000);
    assert_eq!(
        lit(sheet(0), Shadowed::new(Rgba::WHITE, map)).count(Rgba::WHITE),
        4096
    );
    assert_eq!(
        lit(sheet(0), Shadowed::new(Rgba::WHITE, map).soft()).count(Rgba::WHITE),
        4096
    );
}

#[test]
fn a_soft_shadow_holds_as_much_dark_as_a_hard_one_even_from_outside_the_view() {
    let mut depths = Vec::new();
    let map = map(&mut depths, ball([90, 0, 90], 12), &ShadowCaster::SOLID);
    let soft = lit(sheet(0), Shadowed::new(Rgba::WHITE, map).soft());
    let dark: f32 = soft
        .colors
        .iter()
        .map(|color| f32::from(255 - color.r()) / 204.0)
        .sum();
    let ellipse = core::f32::consts::PI * 144.0 * 2f32.sqrt();
    assert!((dark / ellipse - 1.0).abs() < 0.04, "{dark}");
    assert!(soft.count(AMBIENT) + soft.count(Rgba::WHITE) < 4096 - 20);
}

#[test]
fn a_map_of_the_wrong_size_is_refused() {
    let render = |depths, scratch| {
        let casters = VIEW.frame(&mut []).unwrap();
        VIEW.render(
            casters,
            &mut vec![Depth16::FAR; depths],
            &mut vec![0; scratch],
        )
        .err()
    };
    assert_eq!(render(192 * 191, 192), Some(Error::FramebufferSize));
    assert_eq!(render(192 * 192, 191), Some(Error::ColorBufferTooSmall));
}

/// A white floor at z = 0 and white casters, with red shadows.
fn with_volumes(camera: &Camera, casters: &[Shape<'_>], volume: &ShadowVolume<'_>) -> Picture {
    let (white, tint) = (flat(Rgba::WHITE), ShadowTint::new(Rgba::RED));
    let picture = Picture::of_frame::<Rgba>(camera, |frame| {
        frame.set_clear(Clear::color(Rgba::BLUE));
        submit(frame, &[(sheet(0), &white)]);
        for &caster in casters {
            submit(frame, &[(caster, &white), (caster, volume)]);
        }
        tint.submit(frame).unwrap();
    });
    assert!(picture.stencil.iter().all(|&count| count == 0));
    picture
}

#[test]
fn volumes_overlap_as_one_shadow_and_leave_lit_faces_lit() {
    let facets = Facet::find::<12>(&shape::CUBE).unwrap();
    let (_, first) = placed(&shape::CUBE, [20, 0, 20], 4);
    let mirrored = Transform::scale_axes(Vec3::from_ints(-1, 1, 1))
        .then(placed(&shape::CUBE, [20, 6, 20], 4).1);
    let casters = [(&shape::CUBE, first), (&shape::CUBE, mirrored)];
    let picture = with_volumes(
        &CAMERA,
        &casters,
        &ShadowVolume::new(&facets, SUN, fx(500.0)),
    );
    for (x, y) in pixels().filter(|(x, _)| ![-9, -8, 7, 8].contains(x)) {
        let is_dark = (-8..8).contains(&x) && (-4..10).contains(&y);
        assert_eq!(
            picture.at(x, y),
            if is_dark { Rgba::RED } else { Rgba::WHITE },
            "{x} {y}"
        );
    }
}

#[test]
fn a_lamp_shines_through_a_ring_that_is_behind_the_camera() {
    let facets = Facet::find::<576>(&shape::TORUS).unwrap();
    let lamp = Light::point(Vec3::from_ints(0, 0, 120), Rgba::WHITE, Fx::MAX);
    let ring =
        Transform::rotation_x(Angle::QUARTER_TURN).then(placed(&shape::TORUS, [0, 0, 60], 14).1);
    let picture = with_volumes(
        &CAMERA,
        &[(&shape::TORUS, ring)],
        &ShadowVolume::new(&facets, lamp, fx(100.0)),
    );
    // Halfway to the lamp, the ring's shadow is twice its size: from 11.2 to 28.
    for (x, y) in pixels() {
        let outside = (radius(x, y) - 19.6).abs() - 8.4;
        assert!(
            outside.abs() < 1.2 || (picture.at(x, y) == Rgba::RED) == (outside < 0.0),
            "{x} {y}"
        );
    }
}

#[test]
fn an_open_mesh_shades_the_floor_but_not_the_sky_with_the_camera_in_its_shadow() {
    let facets = Facet::find::<2>(&shape::QUAD).unwrap();
    let volume = ShadowVolume::new(&facets, Light::directional(Vec3::Z, Rgba::WHITE), fx(400.0));
    let camera = Camera::perspective(Angle::QUARTER_TURN, fx(8.0), fx(100.0)).look_at(
        Vec3::from_ints(0, 0, 64),
        Vec3::ZERO,
        Vec3::Y,
    );
    let picture = with_volumes(&camera, &[square([0, 0, 80], 16)], &volume);
    for (x, y) in pixels() {
        // Two units to a pixel; the offset may move an edge by one.
        let expected = match (2 * x + 1).abs().max((2 * y + 1).abs()) {
            ..15 => Rgba::RED,
            15..=17 => continue,
            18..32 => Rgba::WHITE,
            _ => Rgba::BLUE,
        };
        assert_eq!(picture.at(x, y), expected, "{x} {y}");
    }
}

#[test]
fn a_faded_surface_casts_but_does_not_receive() {
    let facets = Facet::find::<2>(&shape::QUAD).unwrap();
    let (volume, tint) = (
        ShadowVolume::new(&facets, SUN, fx(100.0)),
        ShadowTint::new(Rgba::BLACK),
    );
    let (floor, glass) = (
        flat(Rgba::RED),
        Transparent::alpha(Unlit::new(Rgba::GREEN.with_alpha(128))),
    );
    let (upper, lower) = (square([20, 0, 20], 8), square([5, 0, 5], 4));
    let picture = Picture::of_frame::<Rgba>(&CAMERA, |frame| {
        submit(
            frame,
            &[
                (sheet(0), &floor),
                (upper, &glass),
                (upper, &volume),
                (lower, &glass),
            ],
        );
        tint.submit(frame).unwrap();
    });
    assert_eq!(picture.at(-4, 0), Rgba::BLACK);
    assert_eq!(picture.at(4, 0), Rgba::rgb(0, 128, 0));
}
