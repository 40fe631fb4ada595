//! Lines, points and flat shading.

use serigraph::prelude::*;
use serigraph::{Flat, Lines, Points};

use crate::plot::{FLAT_ON, IN_DEPTH, Plot, SIDE, gray, pixels};
use crate::support::picture::Picture;

const WHITE: Unlit<Rgba> = Unlit::new(Rgba::WHITE);

fn lines<S: Shader>(camera: &Camera, mesh: &Mesh<'_>, lines: Lines<S>) -> Plot {
    Plot::of(camera, &[(mesh, &Pass::lines(&lines), Transform::IDENTITY)])
}

#[test]
fn a_thin_line_has_one_pixel_for_each_step_along_it() {
    for degrees in (0..360).step_by(7) {
        let (sin, cos) = (degrees as f32).to_radians().sin_cos();
        let ends = [Vec3::ZERO, Vec3::from_f32(28.0 * cos, 28.0 * sin, 0.0)];
        let plot = lines(
            &FLAT_ON,
            &Mesh::new(&ends, &[]).unwrap(),
            Lines::list(WHITE),
        );
        let lit: Vec<_> = pixels()
            .filter(|&(x, y)| plot.at(x, y) == Rgba::WHITE)
            .collect();
        let longer = cos.abs().max(sin.abs());
        assert!((lit.len() as f32 - 28.0 * longer).abs() < 0.6, "{degrees}");
        assert!(
            lit.iter()
                .all(|(x, y)| (x * sin - y * cos).abs() / longer < 0.54)
        );
    }
}

#[test]
fn a_wide_line_is_a_rectangle_at_any_angle() {
    for degrees in (0..360).step_by(23) {
        let (sin, cos) = (degrees as f32).to_radians().sin_cos();
        let end = Vec3::from_f32(20.0 * cos, 20.0 * sin, 0.0);
        let plot = lines(
            &FLAT_ON,
            &Mesh::new(&[-end, end], &[]).unwrap(),
            Lines::list(WHITE).width(7),
        );
        for (x, y) in pixels() {
            let outside = ((x * sin - y * cos).abs() - 3.5).max((x * cos + y * sin).abs() - 23.5);
            assert!(outside.abs() < 0.06 || (plot.at(x, y) == Rgba::WHITE) == (outside < 0.0));
        }
    }
}

#[test]
fn lists_strips_and_wireframes_join_their_own_vertices() {
    let corners = [(-9.5, -9.5), (9.5, -9.5), (9.5, 9.5), (-9.5, 9.5)]
        .map(|(x, y)| Vec3::from_f32(x, y, 0.0));
    let mesh = Mesh::new(&corners, &[[0, 1, 2], [3, 0, 0]]).unwrap();
    for (joins, expected) in [
        (Lines::list(WHITE), [true, false, true, false, false]),
        (Lines::strip(WHITE), [true, true, true, false, false]),
        (Lines::wireframe(WHITE), [true, true, false, true, true]),
    ] {
        let plot = lines(&FLAT_ON, &mesh, joins);
        let middles = [(0.5, -9.5), (9.5, 0.5), (0.5, 9.5), (-9.5, 0.5), (0.5, 0.5)];
        assert_eq!(middles.map(|(x, y)| plot.at(x, y) == Rgba::WHITE), expected);
    }
}

#[test]
fn a_line_from_behind_the_eye_is_cut_at_the_near_plane() {
    let ends = [
        Vec3::from_f32(0.0, -1.0, 6.0),
        Vec3::from_f32(0.0, -1.0, -10.0),
    ];
    let mesh = Mesh::new(&ends, &[])
        .unwrap()
        .colors(&[Rgba::BLACK, Rgba::WHITE])
        .unwrap();
    let rail = Lines::list(Unlit::new(VertexColor)).width(1);
    for z_clip in [true, false] {
        let pass = Pass::lines(&rail).z_clip(z_clip);
        let plot = Plot::of(&IN_DEPTH, &[(&mesh, &pass, Transform::IDENTITY)]);
        for y in (0..32).map(|row| -0.5 - row as f32) {
            let distance = 32.0 / -y;
            let is_drawn = distance < 10.0 && (distance > 2.0 || !z_clip);
            let expected = if is_drawn {
                255.0 * (6.0 + distance) / 16.0
            } else {
                0.0
            };
            assert!((gray(plot.at(-0.5, y)) - expected).abs() < 2.0, "{y}");
            let depth = 50.0 / 48.0 * (1.0 - 2.0 / distance.max(2.0));
            assert!(!is_drawn || (plot.depth_at(-0.5, y) - depth).abs() < 0.002);
        }
    }
}

#[test]
fn lines_and_points_pass_behind_surfaces() {
    let corners = [
        Vec3::from_f32(-20.0, 0.5, -10.0),
        Vec3::from_f32(20.0, 0.5, 10.0),
    ];
    let mesh = Mesh::new(&corners, &[]).unwrap();
    let (line, dots) = (
        Lines::list(WHITE),
        Points::new(Unlit::new(Rgba::RED)).size(5),
    );
    let passes = [
        Pass::lines(&line),
        Pass::points(&dots).z_test(Compare::Less),
    ];
    let wall = Pass::new(&const { Unlit::new(Rgba::BLUE) });
    let plot = Plot::of(
        &FLAT_ON,
        &[
            (&shape::QUAD, &wall, Transform::scale(fx(32.0))),
            (
                &mesh,
                &Passes::new(&passes).in_queue(Queue::OVERLAY),
                Transform::IDENTITY,
            ),
        ],
    );
    assert_eq!(
        [-19.5, -0.5, 0.5].map(|x| plot.at(x, 0.5)),
        [Rgba::BLUE, Rgba::BLUE, Rgba::WHITE]
    );
    assert_eq!(plot.count(Rgba::RED), 25);
}

#[test]
fn a_point_keeps_its_size_and_shows_from_beyond_the_edge() {
    let dots = Points::new(WHITE).size(6);
    for (at, expected) in [
        ([0.0, 0.0, -3.0], 36),
        ([0.0, 0.0, -40.0], 36),
        ([0.0, 33.0, -32.0], 12),
        ([0.0, 0.0, -1.9], 0),
        ([0.0, 0.0, 3.0], 0),
    ] {
        let positions = [Vec3::from_f32(at[0], at[1], at[2])];
        let mesh = Mesh::new(&positions, &[]).unwrap();
        let plot = Plot::of(
            &IN_DEPTH,
            &[(&mesh, &Pass::points(&dots), Transform::IDENTITY)],
        );
        assert_eq!(plot.count(Rgba::WHITE), expected);
    }
}

#[test]
fn flat_shading_lights_each_face_by_its_own_normal() {
    let tent = [(-20, -20, 0), (0, -20, 20), (0, 20, 20), (20, -20, 0)]
        .map(|(x, y, z)| Vec3::from_ints(x, y, z));
    let mesh = Mesh::new(&tent, &[[0, 1, 2], [1, 3, 2]]).unwrap();
    let flat = Flat::new(Lambert::new(Rgba::WHITE));
    let plot = Plot::of(
        &FLAT_ON,
        &[(&mesh, &Pass::flat(&flat), Transform::IDENTITY)],
    );
    // The default light comes from (2, 3, 6) / 7.
    let level = |x: f32| 255.0 * (0.2 + 0.8 * (2.0 * x.signum() + 6.0) / 7.0 / 2f32.sqrt());
    for (x, y) in pixels().filter(|&(x, y)| y > -20.0 && y < 19.0 - 2.0 * x.abs()) {
        assert!((gray(plot.at(x, y)) - level(x)).abs() < 2.0);
    }
}

#[test]
fn a_flat_pass_has_the_depths_of_an_ordinary_one() {
    let flat = Flat::new(WHITE);
    for distance in [2, 4] {
        let placed = Transform::rotation_x(Angle::from_degrees(40.0))
            .then(Transform::scale_axes(Vec3::from_f32(-1.5, 1.5, 1.5)))
            .then(Transform::translation(Vec3::from_ints(0, 0, -distance)));
        let [flat, smooth] = [Pass::flat(&flat), Pass::new(&WHITE)]
            .map(|pass| Plot::of(&IN_DEPTH, &[(&shape::TORUS, &pass, placed)]));
        assert!(flat == smooth && flat.count(Rgba::WHITE) > 4 * SIDE);
    }
}

#[test]
fn no_transform_upsets_them_or_shows_the_bands() {
    let facets = serigraph::Facet::find::<224>(shape::sphere::<2>()).unwrap();
    let lamp = serigraph::Light::point(Vec3::Y, Rgba::WHITE, Fx::MAX);
    let volume = serigraph::Extrusion::new(&facets, lamp, fx(9.0));
    let lit = Faded::new(Lambert::new(Rgba::WHITE), 99);
    let (wire, dots, flat) = (
        Lines::wireframe(lit).width(9),
        Points::new(lit).size(9),
        Flat::new(lit),
    );
    let passes = [
        Pass::lines(&wire),
        Pass::points(&dots),
        Pass::flat(&flat),
        Pass::extrusion(&volume),
    ];
    let mut random = crate::plot::scattered();
    for case in 0..18 {
        let down = [14, 14, 14, 13, 8, 0][case % 6];
        let rows = [[(); 4]; 3].map(|row| row.map(|()| Fx::from_bits(random() >> down)));
        let placed =
            Transform::from_rows(rows).then(Transform::translation(Vec3::from_ints(0, 0, -4)));
        for pass in passes {
            let pass = pass.z_clip(case % 5 < 3).blend(Blend::ALPHA);
            Plot::of(&IN_DEPTH, &[(shape::sphere::<2>(), &pass, placed)]);
        }
    }
}

#[test]
fn points_keep_their_size_on_an_object_that_has_none() {
    const DOTS: Points<Unlit<Rgba>> = Points::new(Unlit::new(Rgba::WHITE)).size(40);
    const PASS: Pass = Pass::points(&DOTS);
    let camera = Camera::orthographic(fx(2.0), fx(-1.0), fx(1.0));
    let picture = Picture::of(Size::new(64, 64), &camera, |frame| {
        frame.submit(&shape::CUBE, &PASS, Transform::scale(Fx::ZERO))
    });
    assert_eq!(picture.count(|pixel| pixel.color == Rgba::WHITE), 40 * 40);
}
