//! No input panics: any geometry, matrix, state or size draws or is refused.

use embedded_graphics::Pixel;
use embedded_graphics::geometry::OriginDimensions;
use proptest::array::{uniform3, uniform4};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use serigraph::prelude::*;
use serigraph::{Error, RenderError};

use crate::support::picture::{Banding, Picture};
use crate::support::random::{Scene, banding, between, clear, object, scene, vector};
use crate::support::shapes::Shape;
use crate::support::{Screen, WHITE, seeded};

/// Numbers of every magnitude, the extremes among them.
fn wild() -> BoxedStrategy<Fx> {
    let extremes = vec![
        Fx::MIN,
        // The limits themselves are refused in a transform, so these are the largest that draw.
        Fx::MIN + 2 * Fx::DELTA,
        Fx::MAX - Fx::DELTA,
        Fx::MAX,
        Fx::ZERO,
        Fx::DELTA,
        -Fx::DELTA,
        Fx::ONE,
        -Fx::ONE,
    ];
    let any_size = (any::<i32>(), 0..32).prop_map(|(bits, shift)| Fx::from_bits(bits >> shift));
    prop_oneof![select(extremes), any_size, between(-2.0, 2.0)].boxed()
}

fn wild_transform() -> impl Strategy<Value = Transform> {
    prop_oneof![
        uniform3(uniform4(wild())).prop_map(Transform::from_rows),
        vector(wild()).prop_map(Transform::scale_axes),
        Just(Transform::IDENTITY),
    ]
}

/// A vertex at the limit is refused, so half of the objects stop just short of it.
fn wild_object() -> impl Strategy<Value = crate::support::random::Object> {
    let within = wild().prop_map(|number| number.clamp(fx(-32766.0), fx(32766.0)));
    prop_oneof![
        object(wild(), wild_transform()),
        object(within.boxed(), wild_transform())
    ]
}

fn wild_camera() -> impl Strategy<Value = Camera> {
    // Mostly in order and positive, or nearly every camera would be refused.
    let planes = (wild(), wild(), 0..8).prop_map(|(a, b, raw)| {
        let (near, far) = (a.saturating_abs(), b.saturating_abs());
        if raw == 0 {
            (a, b)
        } else {
            (near.min(far), near.max(far))
        }
    });
    let angle = (any::<u32>(), 0..32).prop_map(|(bits, shift)| Angle::from_bits(bits >> shift));
    (
        prop::option::weighted(0.7, angle),
        wild(),
        planes,
        uniform3(vector(wild())),
    )
        .prop_map(|(angle, height, (near, far), [eye, target, up])| {
            let camera = match angle {
                Some(angle) => Camera::perspective(angle, near, far),
                None => Camera::orthographic(height, near, far),
            };
            camera.look_at(eye, target, up)
        })
}

fn wild_size() -> impl Strategy<Value = Size> {
    prop_oneof![
        6 => (1..50u32, 1..50u32),
        1 => (8000..=8192u32, 1..3u32),
        1 => (1..3u32, 8000..=8192u32),
    ]
    .prop_map(Size::from)
}

/// A camera, or a place beyond the world's range, may be refused. Anything else draws, and the same in bands as whole.
fn draws_or_is_refused(scene: &Scene, banding: &Banding) {
    match scene.picture::<Screen>(banding) {
        Ok(picture) => picture.assert_same(&scene.picture::<Screen>(&Banding::WHOLE).unwrap()),
        Err(error) => assert!(matches!(error, Error::Camera | Error::OutOfRange)),
    }
}

proptest! {
    #![proptest_config(seeded(384))]

    #[test]
    fn any_objects_draw(
        scene in scene(),
        size in wild_size(),
        objects in vec(wild_object(), 1..4),
        banding in banding(),
    ) {
        draws_or_is_refused(&Scene { size, objects, ..scene }, &banding);
    }

    #[test]
    fn any_camera_and_light_draw_or_are_refused(
        scene in scene(),
        (size, camera, clear) in (wild_size(), wild_camera(), clear()),
        (to_light, diffuse, ambient) in (vector(wild()), wild(), wild()),
        more in vec(wild_object(), 0..3),
        banding in banding(),
    ) {
        let (lighting, objects) = (Lighting::new(to_light, diffuse, ambient), [scene.objects, more].concat());
        draws_or_is_refused(&Scene { size, camera, clear, lighting, objects }, &banding);
    }

    #[test]
    fn a_band_has_the_rows_that_fit_or_names_what_is_short(
        top in prop_oneof![4 => 0..14u32, 1 => any::<u32>()],
        [color, depth, stencil] in uniform3(0..100usize),
    ) {
        let (width, height) = (7, 12);
        let square = Shape::square();
        let mesh = square.mesh();
        let mut slots = [DrawSlot::EMPTY];
        let mut frame = Frame::new(Size::new(width as u32, height), &CAMERA, &mut slots).unwrap();
        frame.submit(&mesh, &WHITE, Transform::IDENTITY).unwrap();
        let frame = frame.prepare();
        let (mut depths, mut stencils) = (vec![Depth16::NEAR; depth], vec![0; stencil]);
        let mut painter = frame.painter(Scratch::new().depth(&mut depths).stencil(&mut stencils));

        let limits = [
            (height.saturating_sub(top) as usize, Error::RowOutOfRange),
            (color / width, Error::ColorBufferTooSmall),
            (depth / width, Error::DepthBufferTooSmall),
            (stencil / width, Error::StencilBufferTooSmall),
        ];
        let expected = match limits.into_iter().min_by_key(|&(rows, _)| rows).unwrap() {
            (0, error) => Err(error),
            (rows, _) => Ok(vec![u16::MAX; rows * width]),
        };
        assert_eq!(painter.draw(top, &mut vec![0; color]).map(|band| band.pixels().to_vec()), expected);
    }
}

const CAMERA: Camera = Camera::orthographic(fx(1.0), fx(-1.0), fx(1.0));

#[test]
fn sizes_past_the_limits_are_refused() {
    for size in [(0, 1), (1, 0), (8193, 1), (1, 8193), (u32::MAX, u32::MAX)] {
        assert_eq!(
            Frame::<Screen>::new(size.into(), &CAMERA, &mut []).err(),
            Some(Error::FrameSize)
        );
    }
}

#[test]
fn a_full_queue_and_a_stray_index_are_errors() {
    let square = Shape::square();
    let (mesh, vertices) = (square.mesh(), [ClipVertex::new([Fx::ONE; 4]); 3]);
    let mut slots = [DrawSlot::EMPTY];
    let mut frame = Frame::new(Size::new(8, 8), &CAMERA, &mut slots).unwrap();
    assert_eq!(
        frame.add(Object::clip_space(&vertices, &[[0, 1, 3]]).material(&WHITE)),
        Err(Error::IndexOutOfRange)
    );
    assert_eq!(frame.submit(&mesh, &WHITE, Transform::IDENTITY), Ok(()));
    assert_eq!(
        frame.submit(&mesh, &WHITE, Transform::IDENTITY),
        Err(Error::QueueFull)
    );
    assert_eq!(
        frame.add(Object::clip_space(&vertices, &[[0, 1, 2]]).material(&WHITE)),
        Err(Error::QueueFull)
    );
    assert_eq!(
        Mesh::new(&square.positions, &[[0, 1, 4]]).err(),
        Some(Error::IndexOutOfRange)
    );
}

#[test]
fn floats_that_are_not_numbers_give_numbers() {
    let floats = [f32::NAN, f32::INFINITY, f32::NEG_INFINITY];
    assert_eq!(floats.map(fx), [Fx::ZERO, Fx::MAX, Fx::MIN]);
    assert_eq!(Angle::from_degrees(f32::NAN), Angle::ZERO);
    for float in floats {
        let camera = Camera::perspective(Angle::from_degrees(float), fx(1.0), fx(float));
        let refusal = Frame::<Screen>::new(Size::new(8, 8), &camera, &mut []).err();
        assert_eq!(refusal, Some(Error::Camera));

        let placed =
            Transform::scale(fx(float)).then(Transform::rotation_z(Angle::from_radians(float)));
        // NaN is a scale of 0, which shows nothing. The others are beyond the world's range.
        let picture = Picture::of(Size::new(8, 8), &CAMERA, |frame| {
            let refusal = frame.submit(&shape::QUAD, &WHITE, placed).err();
            assert_eq!(refusal, float.is_infinite().then_some(Error::OutOfRange));
            Ok(())
        });
        assert_eq!(picture.count(|pixel| pixel.color == Rgba::WHITE), 0);
    }
}

#[test]
fn the_smallest_and_the_largest_frame_are_covered() {
    for side in [1, 8192] {
        let mut slots = [DrawSlot::EMPTY];
        let mut frame = Frame::new(Size::new_equal(side), &CAMERA, &mut slots).unwrap();
        frame
            .submit(&shape::QUAD, &WHITE, Transform::IDENTITY)
            .unwrap();
        let frame = frame.prepare();
        let width = side as usize;
        let (mut depth, mut stencil) = (vec![Depth16::NEAR; width], vec![0; width]);
        let mut painter = frame.painter(Scratch::new().depth(&mut depth).stencil(&mut stencil));
        for top in (0..side).step_by(511).chain([side - 1]) {
            let mut row = vec![0; width];
            painter.draw(top, &mut row).unwrap();
            assert_eq!(row, vec![u16::MAX; width], "row {top} of {side}");
        }
    }
}

/// Fails once, after taking so many pixels.
struct Flaky {
    pixels: Vec<Rgb565>,
    fails_at: Option<usize>,
}

impl OriginDimensions for Flaky {
    fn size(&self) -> Size {
        Size::new(32, 32)
    }
}

impl DrawTarget for Flaky {
    type Color = Rgb565;
    type Error = &'static str;

    fn draw_iter<I: IntoIterator<Item = Pixel<Rgb565>>>(
        &mut self,
        pixels: I,
    ) -> Result<(), &'static str> {
        for Pixel(_, color) in pixels {
            if self
                .fails_at
                .take_if(|count| *count == self.pixels.len())
                .is_some()
            {
                return Err("loose wire");
            }
            self.pixels.push(color);
        }
        Ok(())
    }
}

#[test]
fn after_a_display_error_the_next_frame_is_whole() {
    let mut slots = [DrawSlot::EMPTY];
    let mut frame = Frame::new(Size::new(32, 32), &CAMERA, &mut slots).unwrap();
    let placed = Transform::rotation_x(Angle::QUARTER_TURN).then(Transform::scale(fx(0.5)));
    frame.submit(&shape::TORUS, &WHITE, placed).unwrap();
    let frame = frame.prepare();
    let (mut depth, mut stencil, mut cache) = ([Depth16::NEAR; 128], [0; 128], [0; 3000]);
    let scratch = Scratch::new().depth(&mut depth).stencil(&mut stencil);
    let mut painter = frame.painter(scratch.cache(&mut cache));

    let mut display = Flaky {
        pixels: Vec::new(),
        fails_at: Some(500),
    };
    let failure = painter.render(&mut [0; 128], &mut display);
    assert_eq!(failure, Err(RenderError::Display("loose wire")));
    display.pixels.clear();
    painter.render(&mut [0; 128], &mut display).unwrap();

    let whole = Picture::draw(&frame, &Banding::WHOLE);
    assert!(whole.count(|pixel| pixel.color == Rgba::WHITE) > 300);
    assert!(
        whole
            .pixels
            .iter()
            .map(|pixel| pixel.color.to_rgb565())
            .eq(display.pixels)
    );
}
