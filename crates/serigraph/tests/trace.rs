//! The frame debugger's record, against sums worked out on rectangles.

use serigraph::prelude::*;
use serigraph::trace::{Fate, StepKind, Trace};

const WIDTH: usize = 64;
const HEIGHT: usize = 16;
const SIZE: Size = Size::new(WIDTH as u32, HEIGHT as u32);
const EYE: Vec3 = Vec3::from_ints(0, 0, 4);
const CAMERA: Camera = Camera::perspective(Angle::from_degrees(60.0), fx(1.0), fx(10.0)).look_at(
    EYE,
    Vec3::ZERO,
    Vec3::Y,
);
const TRIANGLES: [[u16; 3]; 2] = [[0, 1, 2], [0, 2, 3]];

type Multisampled = Format<Rgb565, Depth16, Stencil8, Msaa4>;

/// Discards rows 0 and 1, and gives rows 2 and 3 a quarter of full alpha.
struct Striped(Rgba);

impl Shader for Striped {
    type Uniforms = ();
    type Varying = ();
    type Output = Option<Rgba>;

    fn uniforms(&self, _: &DrawInfo<'_>) {}

    fn vertex(&self, (): &(), _: Vertex<'_>) {}

    fn fragment(&self, (): (), at: Fragment) -> Option<Rgba> {
        (at.y() >= 2).then(|| self.0.with_alpha(if at.y() < 4 { 64 } else { 255 }))
    }
}

const GREY: Unlit<Rgba> = Unlit::new(Rgba::rgb(132, 130, 132));
const RED: Striped = Striped(Rgba::rgb(255, 0, 0));

/// Every row of these columns.
fn strip(left: i32, end: i32, z: f32) -> [ClipVertex; 4] {
    let [left, right] = [left, end].map(|x| Fx::from_num(2 * x) / WIDTH as i32 - Fx::ONE);
    [(left, -1), (right, -1), (right, 1), (left, 1)]
        .map(|(x, y)| ClipVertex::new([x, Fx::from_num(y), fx(z), Fx::ONE]))
}

fn trace<T: Target>(frame: Frame<'_, '_, T>, order: Order<T>) -> Trace {
    let trace = frame.prepare().trace(order, &|band| band.draw_objects());
    trace.unwrap().unwrap()
}

/// A wall before columns 0 to 39 and a stencil mark on 8 to 63; then `RED` over all, where marked.
fn behind_a_wall<T: Target>(order: Order<T>, state: State) -> Trace {
    let (wall, marked, all) = (strip(0, 40, -0.5), strip(8, 64, 0.5), strip(0, 64, 0.0));
    let opaque = Pass::new(&GREY);
    let mark = opaque
        .z_test(Compare::Always)
        .z_write(false)
        .blend(Blend::OFF.color_mask(ColorMask::NONE))
        .stencil(Stencil::reference(1).pass(StencilOp::Replace));
    let where_marked = Stencil::reference(1).compare(Compare::Equal);
    let red = Pass::new(&RED).state(state);
    let passes = [
        red.stencil(where_marked.fail(StencilOp::Invert)),
        red.cull(Cull::Front),
    ];
    let subject = Passes::new(&passes).in_queue(Queue::TRANSPARENT);
    let mut slots = [DrawSlot::EMPTY; 3];
    let mut frame = Frame::new(SIZE, &CAMERA, &mut slots).unwrap();
    frame
        .add(Object::clip_space(&all, &TRIANGLES).material(&subject))
        .unwrap();
    frame
        .add(Object::clip_space(&wall, &TRIANGLES).material(&opaque))
        .unwrap();
    frame
        .add(Object::clip_space(&marked, &TRIANGLES).material(&mark))
        .unwrap();
    trace(frame, order)
}

fn counts(trace: &Trace) -> Vec<[usize; 4]> {
    trace.passes.iter().map(|pass| pass.counts).collect()
}

const CUT: State = State::DEFAULT.cutoff(128);
const EXPECTED: [[usize; 4]; 4] = [
    [0, 0, 0, 40 * 16],
    [0, 0, 0, 56 * 16],
    [64 * 4, 8 * 12, 32 * 12, 24 * 12],
    [0; 4],
];

#[test]
fn every_fragment_is_counted_once_in_any_order() {
    use StepKind::*;
    for (order, kinds) in [
        (Order::BY_OBJECT, &[Start, Pass, Pass, Pass, Pass][..]),
        (Order::BY_TRIANGLE, &[Start, Pass, Pass, ByTriangle]),
        (Order::BY_PIXEL, &[Start, Pass, Pass, ByPixel]),
    ] {
        let trace = behind_a_wall::<Format>(order, CUT);
        assert_eq!(counts(&trace), EXPECTED, "{kinds:?}");
        assert_eq!(Vec::from_iter(trace.steps.iter().map(|s| s.kind)), kinds);
        let triangles = trace.passes.iter().map(|pass| pass.triangles);
        assert_eq!(Vec::from_iter(triangles), [2, 2, 2, 0]);
        let changes = trace.steps.iter().map(|step| step.changes.len());
        assert_eq!(
            Vec::from_iter(changes.take(4)),
            [64 * 16, 40 * 16, 56 * 16, (8 + 24) * 12]
        );
    }
}

#[test]
fn a_multisampled_target_counts_samples() {
    for order in [Order::BY_OBJECT, Order::BY_TRIANGLE] {
        let trace = behind_a_wall::<Multisampled>(order, CUT);
        assert_eq!(counts(&trace), EXPECTED.map(|pass| pass.map(|n| 4 * n)));
    }
    // Rows 2 and 3 keep one sample of four.
    let state = State::DEFAULT.alpha_to_mask(true);
    let kept = 12 * 4 + 2;
    assert_eq!(
        counts(&behind_a_wall::<Multisampled>(Order::BY_OBJECT, state))[2],
        [64 * (2 * 4 + 2 * 3), 8 * kept, 32 * kept, 24 * kept]
    );
}

#[test]
fn a_fragment_keeps_what_it_found_and_left() {
    let trace = behind_a_wall::<Format>(Order::BY_OBJECT, CUT);
    let at = |x: usize, y: usize| {
        let mut all = trace.fragments.iter();
        *all.find(|f| f.pass == 2 && f.pixel as usize == y * WIDTH + x)
            .unwrap()
    };
    let (discarded, faint) = (at(50, 0), at(50, 3));
    assert_eq!((discarded.fate, discarded.source), (Fate::CutOut, None));
    assert_eq!(faint.source, Some(RED.0.with_alpha(64)));
    assert_eq!((faint.fate, faint.after), (Fate::CutOut, faint.before));

    let unmarked = at(7, 9);
    assert_eq!(unmarked.fate, Fate::FailedStencil);
    assert_eq!((unmarked.before.stencil, unmarked.after.stencil), (0, 255));

    let hidden = at(39, 9);
    assert_eq!(hidden.fate, Fate::FailedDepth);
    assert!(hidden.depth.abs_diff(0x8000) <= 1 && hidden.before.depth.abs_diff(0x4000) <= 1);

    let seen = at(40, 9);
    assert_eq!((seen.fate, seen.before.depth), (Fate::Written, 0xffff));
    assert_eq!((seen.after.color, seen.after.depth), (RED.0, seen.depth));
}

#[test]
fn draws_are_listed_in_order_with_their_distances() {
    let passes = [Pass::<Format>::new(&GREY)];
    let glass = Passes::new(&passes).in_queue(Queue::TRANSPARENT);
    let mut slots = [DrawSlot::EMPTY; 4];
    let mut frame = Frame::new(SIZE, &CAMERA, &mut slots).unwrap();
    for (x, z) in [(3, 0), (0, 2)] {
        let place = Transform::translation(Vec3::from_ints(x, 0, z));
        frame.submit(&shape::QUAD, &glass, place).unwrap();
        frame.submit(&shape::CUBE, &passes[0], place).unwrap();
    }
    let trace = trace(frame, Order::BY_OBJECT);
    let draws = trace.draws.iter();
    assert_eq!(
        Vec::from_iter(draws.map(|d| (d.queue.get(), d.distance.unwrap(), d.triangles))),
        [
            (2000, 2.0, 12),
            (2000, 5.0, 12),
            (3000, 5.0, 2),
            (3000, 2.0, 2)
        ]
    );
    assert_eq!(trace.passes[0].shader, "Unlit<Rgba>");
}

#[test]
fn a_queue_that_outgrows_the_first_pool_is_still_counted_once() {
    let (all, glass) = (
        strip(0, 64, 0.0),
        [Pass::<Format>::new(&GREY).z_write(false)],
    );
    let glass = Passes::new(&glass).in_queue(Queue::TRANSPARENT);
    let mut slots = [DrawSlot::EMPTY; 7];
    let mut frame = Frame::new(Size::new(512, 512), &CAMERA, &mut slots).unwrap();
    while frame
        .add(Object::clip_space(&all, &TRIANGLES).material(&glass))
        .is_ok()
    {}
    assert_eq!(
        counts(&trace(frame, Order::BY_PIXEL)),
        [[0, 0, 0, 512 * 512]; 7]
    );
}
