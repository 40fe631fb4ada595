//! Cameras and transforms put triangles where arithmetic says.

use std::array::from_fn;

use proptest::array::uniform3;
use proptest::prelude::*;
use serigraph::prelude::*;

use crate::support::picture::Picture;
use crate::support::random::{between, rotation, vector};
use crate::support::rays::{Lens, View, corners};
use crate::support::shapes::{Shape, vec3};
use crate::support::{COUNT, WHITE, seeded};

/// Of 65535. It allows for positions and camera axes that are rounded to 16 bits.
const DEPTH_STEPS: f64 = 16.0;

/// Looks at the origin from about 4 units away.
fn view(lens: impl Strategy<Value = Lens>) -> impl Strategy<Value = View> {
    let size = (20..90u32, 20..90u32).prop_map(Size::from);
    (size, lens, 1.0..3.0, 5.0..20.0, 0.0..360.0, -70.0..70.0).prop_map(
        |(size, lens, near, far, yaw, pitch)| {
            let view = View {
                size,
                lens,
                near,
                far,
                eye: [0.0; 3],
                yaw,
                pitch,
            };
            View {
                eye: from_fn(|i| 0.2 - 4.0 * view.axes()[2][i]),
                ..view
            }
        },
    )
}

fn transform() -> impl Strategy<Value = Transform> {
    (
        vector(between(-0.5, 0.5)),
        rotation(),
        vector(between(0.3, 1.5)),
    )
        .prop_map(|(place, turn, scale)| {
            Transform::translation(place) * turn * Transform::scale_axes(scale)
        })
}

fn check(view: &View, positions: &[Vec3; 3], transform: Transform) {
    let mesh = Mesh::new(positions, &[[0, 1, 2]]).unwrap();
    let picture = Picture::of(view.size, &view.camera(), |frame| {
        frame.submit(&mesh, &COUNT, transform)
    });
    let rows = transform.to_rows().map(|row| row.map(Fx::to_num::<f64>));
    let moved = corners(positions, &[[0, 1, 2]])[0]
        .map(|[x, y, z]| rows.map(|[a, b, c, d]| a * x + b * y + c * z + d));
    view.assert_shows(&picture, &[moved], DEPTH_STEPS);
}

proptest! {
    #![proptest_config(seeded(128))]

    #[test]
    fn a_perspective_camera_matches_a_ray_caster(
        view in view((15.0..120.0).prop_map(Lens::Degrees)),
        positions in uniform3(vector(between(-3.0, 3.0))),
        transform in transform(),
    ) {
        check(&view, &positions, transform);
    }

    #[test]
    fn an_orthographic_camera_matches_a_ray_caster(
        view in view((1.0..8.0).prop_map(Lens::Height)),
        positions in uniform3(vector(between(-3.0, 3.0))),
        transform in transform(),
    ) {
        check(&view, &positions, transform);
    }

    /// What is left of a flat square is convex, so a crack shows as a gap in a row.
    #[test]
    fn a_mesh_that_both_planes_cut_has_no_cracks(turn in rotation(), near in 3.3..4.0, far in 4.1..4.7) {
        const SIDE: u16 = 12;
        let along = |step: u16| f64::from(step) * 2.0 / f64::from(SIDE - 1) - 1.0;
        let positions: Vec<_> = (0..SIDE * SIDE)
            .map(|index| vec3([along(index % SIDE), along(index / SIDE), 0.0]))
            .collect();
        let triangles: Vec<_> = (0..SIDE * (SIDE - 1))
            .filter(|index| index % SIDE < SIDE - 1)
            .flat_map(|a| [[a, a + 1, a + SIDE], [a + 1, a + SIDE + 1, a + SIDE]])
            .collect();
        let mesh = Mesh::new(&positions, &triangles).unwrap();
        let camera = Camera::perspective(deg(45.0), Fx::from_num(near), Fx::from_num(far));
        let placed = turn.then(Transform::translation(Vec3::from_ints(0, 0, -4)));
        let picture = Picture::of(Size::new(160, 160), &camera, |frame| {
            frame.submit(&mesh, &COUNT, placed)
        });

        // Seen edge on, rounding may fold the square over itself.
        prop_assume!(turn.vector(Vec3::Z).z.abs() > 0.4);
        for row in picture.pixels.chunks(160) {
            let counts: String = row.iter().map(|pixel| pixel.stencil.to_string()).collect();
            prop_assert!(counts.trim_matches('0').chars().all(|count| count == '1') , "{counts}");
        }
        prop_assert_eq!(picture.pixels[80 * 160 + 80].stencil, 1);
    }
}

/// The columns, rows and depth of the square from -1 to 1, moved to `place`.
fn square_seen_by(camera: &Camera, place: [f64; 3]) -> ([u32; 2], [u32; 2], u16) {
    let square = Shape::square();
    let (mesh, transform) = (square.mesh(), Transform::translation(vec3(place)));
    let picture = Picture::of(Size::new(80, 40), camera, |frame| {
        frame.submit(&mesh, &WHITE, transform)
    });
    let drawn: Vec<_> = picture
        .iter()
        .filter(|(.., pixel)| pixel.color == Rgba::WHITE)
        .collect();
    let ((left, top, pixel), (right, bottom, _)) = (drawn[0], drawn[drawn.len() - 1]);
    assert_eq!(drawn.len() as u32, (right + 1 - left) * (bottom + 1 - top));
    ([left, right + 1], [top, bottom + 1], pixel.depth16())
}

#[test]
fn perspective_halves_a_size_at_twice_the_distance() {
    let camera = Camera::perspective(Angle::QUARTER_TURN, fx(1.0), fx(10.0));
    for (distance, columns, rows) in [(2.0, [40, 60], [0, 20]), (4.0, [40, 50], [10, 20])] {
        let seen = square_seen_by(&camera, [1.0, 1.0, -distance]);
        assert_eq!((seen.0, seen.1), (columns, rows));
        assert!(
            (f64::from(seen.2) - 65535.0 * (1.0 - 1.0 / distance) / 0.9).abs() <= 2.0,
            "{seen:?}"
        );
    }
}

#[test]
fn an_orthographic_size_stays_and_its_depth_is_linear() {
    let camera = Camera::orthographic(fx(8.0), fx(0.0), fx(5.0));
    for (distance, depth) in [(1.0, 13107), (4.0, 52428)] {
        let seen = square_seen_by(&camera, [-2.0, -1.0, -distance]);
        assert_eq!((seen.0, seen.1), ([25, 35], [20, 30]));
        assert!(seen.2.abs_diff(depth) <= 2, "{seen:?}");
    }
}
