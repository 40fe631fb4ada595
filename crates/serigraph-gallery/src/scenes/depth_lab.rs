//! Red is nearest and blue farthest. Green, between them, tries every depth state.

use serigraph::Error;
use serigraph::prelude::*;
use serigraph::present::Presenter;
use serigraph_effects::{Opaque, Queued};

use crate::layout::Label;
use crate::motion::{box_at, orbit, oscillate_angle, percent, point, step_at};
use crate::scene::{Scene, SceneInput};
use crate::studio::{self, AZURE, CORAL, IVORY, MINT};

pub const SCENE: Scene = Scene {
    name: "depth-lab",
    about: "Each ZTest, ZWrite and queue on red, green and blue; z-fighting and its cure",
    frames: FRAMES,
    extra_words: 0,
    view: |_| studio::DIAGRAM,
    draw,
};

const FRAMES_EACH: u32 = 40;
const FRAMES: u32 = FRAMES_EACH * STEPS.len() as u32;

#[derive(Clone, Copy)]
enum Step {
    Test(Compare, Queue),
    NoWrite(Queue),
    /// A white copy of green is drawn first, so green passes `NotEqual` only where red is in front.
    Twin,
    /// Two squares in one plane.
    Coplanar(Offset),
}

const BEFORE: Queue = Queue::GEOMETRY.offset(-1);
const AFTER: Queue = Queue::GEOMETRY.offset(1);

const STEPS: &[Step] = {
    use Compare::*;
    use Step::*;
    &[
        Test(LEqual, AFTER),
        Test(Less, AFTER),
        Test(Equal, AFTER),
        Test(Never, AFTER),
        Test(Greater, BEFORE),
        Test(Greater, AFTER),
        Test(GEqual, BEFORE),
        Test(GEqual, AFTER),
        Test(NotEqual, BEFORE),
        Test(NotEqual, AFTER),
        Test(Always, BEFORE),
        Test(Always, AFTER),
        NoWrite(BEFORE),
        NoWrite(AFTER),
        Twin,
        Coplanar(Offset::NONE),
        Coplanar(Offset::from_ints(-1, -1)),
    ]
};

const fn lit(ramp: &'static Ramp) -> Opaque<Lambert<&'static Ramp>> {
    Opaque::new(Lambert::new(ramp))
}

/// Shows where green is, whether or not it is drawn.
const RING: &dyn Material = &Queued::new(lit(MINT).z_test(Compare::Always), Queue::OVERLAY);

fn draw(input: SceneInput<'_>, presenter: &mut dyn Presenter) -> Result<(), Error> {
    let step = *step_at(STEPS, FRAMES_EACH, input.frame);
    let (green, queue, heading) = match step {
        Step::Test(test, queue) => (
            lit(MINT).z_test(test),
            queue,
            Label::header(format_args!("ZTest {test:?}")),
        ),
        Step::NoWrite(queue) => (lit(MINT).z_write(false), queue, Label::header("ZWrite Off")),
        Step::Twin => (
            lit(MINT).z_test(Compare::NotEqual),
            AFTER,
            Label::header("NotEqual, white twin"),
        ),
        Step::Coplanar(offset) => {
            let heading = if offset.is_none() {
                "z-fighting"
            } else {
                "Offset -1, -1"
            };
            (lit(MINT).offset(offset), AFTER, Label::header(heading))
        }
    };
    let green = Queued::new(green, queue);
    let mut slots = [DrawSlot::EMPTY; 5];
    let mut frame = studio::frame(&input, presenter, &mut slots)?;
    let turn = Angle::from_ratio(input.frame, 4 * FRAMES_EACH + FRAMES_EACH / 4);

    if let Step::Coplanar(_) = step {
        let slant =
            Transform::rotation_y(const { Angle::from_degrees(-35.0) } + oscillate_angle(turn, 15))
                .then(const { Transform::rotation_x(Angle::from_degrees(-20.0)) });
        let poster = Transform::rotation_z(turn).then(Transform::scale(percent(115)));
        frame.add(
            Object::new(&shape::QUAD)
                .name("red square")
                .material(const { &lit(CORAL) })
                .at(Transform::scale(percent(170)).then(slant)),
        )?;
        frame.add(
            Object::new(&shape::QUAD)
                .name("green square")
                .material(&green)
                .at(poster.then(slant)),
        )?;
    } else {
        const LENS: Vec3 = point(125, 125, 30);
        let drift = orbit(turn, percent(22), Fx::ZERO);
        let center = point(0, -55, 0) + Vec3::new(drift.x, drift.z >> 1, Fx::ZERO);
        frame.add(
            Object::new(&shape::SPHERE)
                .name("red ball")
                .material(const { &lit(CORAL) })
                .at(box_at(LENS, point(-75, 55, 100))),
        )?;
        frame.add(
            Object::new(&shape::SPHERE)
                .name("green ball")
                .material(&green)
                .at(box_at(LENS, center)),
        )?;
        frame.add(
            Object::new(&shape::SPHERE)
                .name("blue ball")
                .material(const { &lit(AZURE) })
                .at(box_at(LENS, point(80, 60, -100))),
        )?;
        if let Step::Twin = step {
            frame.add(
                Object::new(&shape::SPHERE)
                    .name("white twin")
                    .material(const { &lit(IVORY) })
                    .at(box_at(LENS, center)),
            )?;
        }
        let upright = Transform::rotation_x(Angle::QUARTER_TURN);
        let ring = upright.then(box_at(point(129, 129, 129), center));
        frame.add(
            Object::new(shape::torus::<3, 2>())
                .name("ring")
                .material(RING)
                .at(ring),
        )?;
    }
    let footer = Label::footer(format_args!("green in queue {}", queue.get()));
    studio::show(frame, &[heading, footer], presenter)
}
