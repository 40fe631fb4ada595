//! Faults that small rasterizers are prone to.

use proptest::array::{uniform2, uniform3};
use proptest::prelude::*;
use serigraph::PixelFormat;
use serigraph::prelude::*;

use crate::support::picture::Picture;
use crate::support::random::{between, rotation, vector};
use crate::support::rays::{Lens, View, corners};
use crate::support::shapes::{BAKED_SPHERE, BAKED_TORUS, SPHERE, Shape, TORUS};
use crate::support::{COUNT, Screen, WHITE, seeded};

const SIZE: Size = Size::new(64, 48);

/// Of 65535. Clipping rounds new corners to a sub-pixel, where depth is at its steepest.
const DEPTH_STEPS: f64 = 64.0;

/// Sees x from -4/3 to 4/3 and y from -1 to 1.
const FLAT: Camera = Camera::orthographic(fx(2.0), fx(-1.0), fx(1.0));

/// Ways to look around from one place.
fn views(eye: [f64; 3], far: f64) -> impl Iterator<Item = View> {
    [
        (0.0, 0.0),
        (37.0, -20.0),
        (90.0, -85.0),
        (135.0, 10.0),
        (180.0, -3.0),
        (290.0, -50.0),
    ]
    .into_iter()
    .map(move |(yaw, pitch)| View {
        size: SIZE,
        lens: Lens::Degrees(70.0),
        near: 0.125,
        far,
        eye,
        yaw,
        pitch,
    })
}

/// The plane y = 0 out to `half` each way, in `tiles` by `tiles` squares.
fn floor(half: f64, tiles: u16) -> Shape {
    Shape::surface(tiles, tiles, |u, v| {
        (
            [half * (2.0 * u - 1.0), 0.0, half * (1.0 - 2.0 * v)],
            [0.0, 1.0, 0.0],
        )
    })
}

fn assert_whole_from(eye: [f64; 3], far: f64, shape: &Shape) {
    let triangles = corners(&shape.positions, &shape.triangles);
    for mesh in [shape.mesh(), shape.bake()] {
        for view in views(eye, far) {
            let pass = COUNT.cull(Cull::Back);
            let picture = Picture::of(SIZE, &view.camera(), |frame| {
                frame.submit(&mesh, &pass, Transform::IDENTITY)
            });
            assert!(view.assert_shows(&picture, &triangles, DEPTH_STEPS) > 500);
        }
    }
}

#[test]
fn a_floor_under_the_camera_loses_no_triangle() {
    for (half, tiles, far) in [
        (8.0, 1, 100.0),
        (64.0, 4, 50.0),
        (1024.0, 1, 2000.0),
        (16384.0, 2, 500.0),
    ] {
        assert_whole_from([0.3, 1.0, -0.7], far, &floor(half, tiles));
    }
}

#[test]
fn a_corridor_around_the_camera_loses_no_triangle() {
    for (half, sections) in [(8.0, 1), (512.0, 1), (64.0, 8)] {
        let corridor = Shape::surface(4, sections, |u, v| {
            let [x, y] =
                [[1.0, -1.0], [-1.0, -1.0], [-1.0, 1.0], [1.0, 1.0]][(4.0 * u) as usize % 4];
            ([x, y, half * (2.0 * v - 1.0)], [-x, -y, 0.0])
        });
        assert_whole_from([0.3, -0.2, 1.5], 1000.0, &corridor);
    }
}

#[test]
fn a_floor_s_texture_keeps_its_perspective_through_clipping() {
    let texels = [0xffff, 0, 0, 0xffff];
    let shader = Unlit::new(Texture::<Rgb565>::new(2, 2, &texels).unwrap());
    // Squares of one unit.
    let mut floor = floor(16.0, 1);
    floor.uvs = floor
        .positions
        .iter()
        .map(|point| Uv::new(point.x / 2, point.z / 2))
        .collect();
    let (mesh, pass, triangles) = (
        floor.mesh(),
        Pass::new(&shader),
        corners(&floor.positions, &floor.triangles),
    );

    for view in views([0.3, 1.5, -0.7], 100.0) {
        let picture = Picture::of(SIZE, &view.camera(), |frame| {
            frame.submit(&mesh, &pass, Transform::IDENTITY)
        });
        let (mut decided, mut wrong) = (0, 0);
        for (x, y, pixel) in picture.iter() {
            let squares = view
                .around(x, y, &triangles)
                .map(|hit| hit.map(|hit| (hit.point[0].floor(), hit.point[2].floor())));
            if let (Some((column, row)), true) = (
                squares[0],
                squares.iter().all(|&square| square == squares[0]),
            ) {
                decided += 1;
                wrong += usize::from(((column + row) % 2.0 == 0.0) != (pixel.color == Rgba::WHITE));
            }
        }
        assert!(
            decided > 500 && 200 * wrong <= decided,
            "{wrong} of {decided} pixels are wrong in {view:?}"
        );
    }
}

proptest! {
    #![proptest_config(seeded(96))]

    /// Corners are on half pixels, so many pixel centres lie exactly on edges and corners.
    #[test]
    fn a_tiling_draws_each_pixel_once(nudges in prop::collection::vec(uniform2(-3..=3), 11 * 9)) {
        let grid = Shape::surface(10, 8, |u, v| ([160.0 * u - 80.0, 128.0 * v - 64.0, 0.0], [0.0, 0.0, 1.0]));
        let vertices: Vec<_> = (grid.positions.iter().zip(nudges))
            .map(|(point, [dx, dy])| [(point.x.round() + Fx::from_num(dx)) * 3, (point.y.round() + Fx::from_num(dy)) * 4, Fx::ZERO, fx(192.0)])
            .map(ClipVertex::new)
            .collect();
        let picture = Picture::of(SIZE, &FLAT, |frame| frame.add(Object::clip_space(&vertices, &grid.triangles).material(&COUNT)));
        assert_eq!(picture.count(|pixel| pixel.stencil != 1), 0);
    }

    /// From inside, the near plane and the sides cut many of the shared edges.
    #[test]
    fn a_sphere_around_the_camera_covers_each_pixel_once(
        turn in rotation(),
        radius in between(1.0, 50.0),
        place in vector(between(-0.4, 0.4)),
    ) {
        let camera = Camera::perspective(Angle::from_degrees(100.0), fx(0.0625), fx(128.0));
        let transform = Transform::scale(radius) * Transform::translation(place) * turn;
        for mesh in [SPHERE.mesh(), *BAKED_SPHERE] {
            let picture = Picture::of(SIZE, &camera, |frame| frame.submit(&mesh, &COUNT, transform));
            assert_eq!(picture.count(|pixel| pixel.stencil != 1), 0);
        }
    }

    /// A hairline or a doubled edge would leave a count, as it would streak a shadow volume.
    #[test]
    fn a_closed_shape_has_as_many_back_faces_as_front_at_each_pixel(
        turn in rotation(),
        place in vector(between(-1.0, 1.0)),
        degrees in 5.0..60.0f32,
    ) {
        let camera = Camera::perspective(Angle::from_degrees(degrees), fx(1.0), fx(10.0))
            .look_at(Vec3::from_ints(0, 0, 4), Vec3::ZERO, Vec3::Y);
        let balance = Stencil::DEFAULT.pass_for(Face::Front, StencilOp::IncrWrap).pass_for(Face::Back, StencilOp::DecrWrap);
        let (pass, transform) = (COUNT.stencil(balance), Transform::translation(place) * turn);
        for mesh in [TORUS.mesh(), *BAKED_TORUS] {
            let picture = Picture::of(Size::new(120, 120), &camera, |frame| frame.submit(&mesh, &pass, transform));
            assert_eq!(picture.count(|pixel| pixel.stencil != 0), 0);
        }
    }

    /// The corners lie within a few raw steps of a line or a point.
    #[test]
    fn a_triangle_of_nearly_no_area_draws_only_along_its_line(
        [start, along] in uniform2(uniform2(-70_000..70_000)),
        shrink in 0..17,
        nudges in uniform3(uniform2(-40..=40)),
        ws in uniform3(1..5),
    ) {
        let along = along.map(|step| step >> shrink);
        let vertices = [0, 1, 2].map(|corner| {
            let [x, y] = [0, 1].map(|axis| start[axis] + along[axis] * corner as i32 + nudges[corner][axis]);
            let position = [x, y, 30_000 * (corner as i32 % 2), 65536].map(|bits| Fx::from_bits(bits * ws[corner]));
            ClipVertex::new(position).color(Rgba::rgb(100 + 50 * corner as u8, 255, 0))
        });
        let pass = Pass::new(&const { Unlit::new(VertexColor) }).state(COUNT.get_state());
        let picture = Picture::of(SIZE, &FLAT, |frame| frame.add(Object::clip_space(&vertices, &[[0, 1, 2]]).material(&pass)));

        let in_pixels = |[x, y]: [i32; 2]| (f64::from(x) / 2048.0, -f64::from(y) * 24.0 / 65536.0);
        let ((x0, y0), (dx, dy)) = (in_pixels(start), in_pixels(along));
        for (x, y, pixel) in picture.iter().filter(|(.., pixel)| pixel.stencil != 0) {
            let (x, y) = (f64::from(x) - 31.5 - x0, f64::from(y) - 23.5 - y0);
            assert!((x * dy - y * dx).abs() <= 0.125 * dx.hypot(dy));
            // Steep gradients must not carry values beyond the corners' own.
            assert!((90..=210).contains(&pixel.color.r()) && pixel.color.g() == 255, "{pixel:?}");
            assert!((32_700..=47_850).contains(&pixel.depth16()), "{pixel:?}");
        }
    }
}

#[test]
fn a_triangle_thousands_of_screens_wide_covers_what_it_should() {
    for (reach, w) in [
        (3000, Fx::ONE),
        (32767, Fx::ONE),
        (32767, fx(0.001)),
        (32767, Fx::DELTA),
    ] {
        let corner = |x: i32, y: i32| {
            ClipVertex::new([
                Fx::from_num(x * reach),
                Fx::from_num(y * reach),
                Fx::ZERO,
                w,
            ])
        };
        let vertices = [corner(-1, -1), corner(1, -1), corner(0, 1), corner(1, 1)];
        let draw = |triangles: &[[u16; 3]]| {
            Picture::of(SIZE, &FLAT, |frame| {
                frame.add(Object::clip_space(&vertices, triangles).material(&COUNT))
            })
        };

        assert_eq!(
            draw(&[[0, 1, 2]])
                .count(|pixel| pixel.stencil != 1 || pixel.depth16().abs_diff(32768) > 1),
            0
        );
        // This one's long side is the screen's diagonal, which meets no pixel centre.
        for (x, y, pixel) in draw(&[[0, 1, 3]]).iter() {
            let is_below = 3 * (2 * x + 1) + 4 * (2 * y + 1) > 384;
            assert_eq!(
                pixel.stencil,
                u8::from(is_below),
                "at ({x}, {y}) with {reach} / {w}"
            );
        }
    }
}

#[test]
fn a_mesh_thousands_of_screens_wide_fills_the_screen() {
    let square = Shape::square();
    let perspective = Camera::perspective(Angle::from_degrees(10.0), fx(0.25), fx(4.0));
    for camera in [FLAT, perspective] {
        for mesh in [square.mesh(), square.bake()] {
            let transform = Transform::translation(Vec3::from_f32(0.0, 0.0, -0.5))
                * Transform::scale(fx(20_000.0));
            let picture = Picture::of(SIZE, &camera, |frame| {
                frame.submit(&mesh, &COUNT, transform)
            });
            assert_eq!(picture.count(|pixel| pixel.stencil != 1), 0);
        }
    }
}

/// Keeps the right half of a square.
struct Halved;

impl Shader for Halved {
    type Uniforms = ();
    type Varying = Uv;
    type Output = Option<Rgba>;

    fn uniforms(&self, _: &DrawInfo<'_>) {}

    fn vertex(&self, (): &(), vertex: Vertex<'_>) -> Uv {
        vertex.uv()
    }

    fn fragment(&self, uv: Uv, _: Fragment) -> Option<Rgba> {
        (uv.u >= 0.5).then_some(Rgba::GREEN)
    }
}

#[test]
fn cut_out_texels_and_discarded_fragments_write_neither_depth_nor_stencil() {
    let texels = [Rgba::RED.with_alpha(127), Rgba::GREEN.with_alpha(128)].map(Rgba::store);
    let leaf = Unlit::new(Texture::<Rgba>::new(2, 1, &texels).unwrap());
    let square = Shape::square();
    let mesh = square.mesh();
    let at = |z| Transform::translation(Vec3::from_f32(0.0, 0.0, z)) * Transform::scale(fx(2.0));
    let mark = Stencil::reference(7)
        .pass(StencilOp::Replace)
        .z_fail(StencilOp::Replace);

    for pass in [Pass::<Screen>::new(&leaf).cutoff(128), Pass::new(&Halved)] {
        let pass = pass.stencil(mark);
        // The nearer square is drawn first, so any depth that it leaves hides the wall.
        let picture = Picture::of(SIZE, &FLAT, |frame| {
            frame.submit(&mesh, &pass, at(-0.25))?;
            frame.submit(&mesh, &WHITE, at(-0.75))
        });
        for (x, y, pixel) in picture.iter() {
            let (color, stencil, depth) = if x < 32 {
                (Rgba::WHITE, 0, 57343)
            } else {
                (Rgba::GREEN, 7, 40959)
            };
            assert_eq!(
                (pixel.color, pixel.stencil),
                (color, stencil),
                "at ({x}, {y})"
            );
            assert!(
                pixel.depth16().abs_diff(depth) <= 2,
                "{pixel:?} at ({x}, {y})"
            );
        }
    }
}
