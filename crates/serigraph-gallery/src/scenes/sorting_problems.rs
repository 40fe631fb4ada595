//! What sorting by pivot gets wrong, on the left, and a remedy on the right.

use serigraph::Error;
use serigraph::prelude::*;
use serigraph::present::Presenter;
use serigraph_effects::{Cutout, Queued, Transparent, TwoPass};

use crate::art;
use crate::layout::Label;
use crate::motion::{oscillate_angle, percent, placement, point, step_at};
use crate::scene::{Scene, SceneInput};
use crate::studio::{self, MINT};

pub const SCENE: Scene = Scene {
    name: "sorting-problems",
    about: "The four problems of sorted transparency, each beside its remedies",
    frames: FRAMES,
    extra_words: 0,
    view: |_| studio::DIAGRAM,
    draw,
};

const FRAMES_EACH: u32 = 100;
const FRAMES: u32 = FRAMES_EACH * STEPS.len() as u32;

/// One side of the screen.
#[derive(Clone, Copy)]
enum Side {
    Knot(&'static dyn Material),
    /// The front card, then the back one. The front one's pivot is usually the farther.
    Cards([&'static dyn Material; 2]),
}

type Flower = Unlit<(&'static Texture<'static, serigraph::texture::Alpha8>, Rgba)>;

const fn flower(color: Rgba) -> Flower {
    Unlit::new((&art::flower::TEXTURE, color))
}

const FRONT: Flower = flower(Rgba::rgb(255, 112, 104));
const BACK: Flower = flower(Rgba::rgb(80, 170, 255));
const RED: Flower = flower(Rgba::new(255, 30, 30, 170));
const BLUE: Flower = flower(Rgba::new(30, 90, 255, 170));
const LATER: Queue = Queue::TRANSPARENT.offset(1);

const ONE_PASS: Side = Side::Knot(&Transparent::alpha(Faded::new(Lambert::new(MINT), 170)));
const TWO_PASS: Side = Side::Knot(&TwoPass::new(Lambert::new(MINT), 170));
const WRITING: Side = Side::Cards([
    &Transparent::alpha(FRONT).z_write(true),
    &Transparent::alpha(BACK).z_write(true),
]);
const NOT_WRITING: Side = Side::Cards([&Transparent::alpha(FRONT), &Transparent::alpha(BACK)]);
const CUT_OUT: Side = Side::Cards([&Cutout::new(FRONT), &Cutout::new(BACK)]);
const QUEUED: Side = Side::Cards([
    &Queued::new(Transparent::alpha(FRONT), LATER),
    &Transparent::alpha(BACK),
]);
const MIXED: Side = Side::Cards([&Transparent::alpha(RED), &Transparent::alpha(BLUE)]);
const ADDED: Side = Side::Cards([&Transparent::additive(RED), &Transparent::additive(BLUE)]);

/// A heading, then the problem and the remedy with their names.
const STEPS: &[(&str, [(Side, &str); 2])] = &[
    (
        "1 insides show",
        [(ONE_PASS, "one pass"), (TWO_PASS, "two passes")],
    ),
    (
        "2 a hole is punched",
        [(WRITING, "ZWrite On"), (CUT_OUT, "cutout")],
    ),
    (
        "2 a hole is punched",
        [(WRITING, "ZWrite On"), (QUEUED, "two queues")],
    ),
    (
        "3 back covers front",
        [(NOT_WRITING, "ZWrite Off"), (CUT_OUT, "cutout")],
    ),
    (
        "3 back covers front",
        [(NOT_WRITING, "ZWrite Off"), (QUEUED, "two queues")],
    ),
    ("4 the mix flips", [(MIXED, "alpha"), (ADDED, "additive")]),
];

fn draw(input: SceneInput<'_>, presenter: &mut dyn Presenter) -> Result<(), Error> {
    let &(heading, [problem, remedy]) = step_at(STEPS, FRAMES_EACH, input.frame);
    let time = Angle::from_ratio(input.frame, FRAMES_EACH);
    let turn = const { Angle::from_degrees(22.0) } + oscillate_angle(time, 20);

    let mut slots = [DrawSlot::EMPTY; 4];
    let mut frame = studio::frame(&input, presenter, &mut slots)?;
    for (side, x) in [(problem.0, -142), (remedy.0, 142)] {
        let place = placement(percent(125), turn, point(x, 0, 0));
        match side {
            Side::Knot(material) => frame.add(
                Object::new(&art::knot::MESH)
                    .name("knot")
                    .material(material)
                    .at(place),
            )?,
            Side::Cards(materials) => {
                for (material, (name, center)) in materials.into_iter().zip([
                    ("front card", point(28, -20, 6)),
                    ("back card", point(-28, 20, -6)),
                ]) {
                    frame.add(
                        Object::new(&shape::QUAD)
                            .name(name)
                            .material(material)
                            .at(placement(percent(80), Angle::ZERO, center).then(place)),
                    )?;
                }
            }
        }
    }
    let labels = [
        Label::new(120, 40, heading),
        Label::new(66, 188, problem.1),
        Label::new(174, 188, remedy.1),
    ];
    studio::show(frame, &labels, presenter)
}
