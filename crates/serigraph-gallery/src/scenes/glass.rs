//! The same glass sorted by object, on the left, and by pixel, on the right.

use serigraph::Error;
use serigraph::prelude::*;
use serigraph::present::Presenter;
use serigraph_effects::{Queued, Transparent};

use crate::art;
use crate::layout::Label;
use crate::motion::{oscillate_angle, percent, placement, point, step_at};
use crate::scene::{Scene, SceneInput};
use crate::studio::{self, MINT};

pub const SCENE: Scene = Scene {
    name: "glass",
    about: "The four sorting problems in object order, beside order by pixel",
    frames: FRAMES_EACH * STEPS.len() as u32,
    extra_words: 0,
    view: |_| studio::DIAGRAM,
    draw,
};

const FRAMES_EACH: u32 = 100;

/// Each side has a queue of its own, and only the right one is sorted by pixel.
const QUEUES: [Queue; 2] = [Queue::TRANSPARENT, Queue::TRANSPARENT.offset(1)];
const ORDER: Order = Order::BY_PIXEL.in_queues(QUEUES[1]..=QUEUES[1]);

/// A name, a mesh, its material on each side, and its transform within its side.
struct Item(
    &'static str,
    &'static Mesh<'static>,
    [&'static dyn Material; 2],
    Transform,
);

macro_rules! on_each_side {
    ($material:expr) => {
        [
            &Queued::new($material, QUEUES[0]),
            &Queued::new($material, QUEUES[1]),
        ]
    };
}

type Flower = Unlit<(&'static Texture<'static, serigraph::texture::Alpha8>, Rgba)>;

const fn flower(color: Rgba) -> Transparent<Flower> {
    Transparent::alpha(Unlit::new((&art::flower::TEXTURE, color)))
}

const fn pane(color: Rgba) -> Transparent<Unlit<Rgba>> {
    Transparent::alpha(Unlit::new(color.with_alpha(170))).cull(Cull::Off)
}

const KNOT: Transparent<Faded<Lambert<&Ramp>>> =
    Transparent::alpha(Faded::new(Lambert::new(MINT), 190));
const RED: Rgba = Rgba::rgb(255, 84, 76);
const BLUE: Rgba = Rgba::rgb(60, 150, 255);
const GOLD: Rgba = Rgba::rgb(255, 214, 64);

/// Once the group has turned a little, the front card's pivot is the farther.
const FRONT: Transform = placement(percent(80), Angle::ZERO, point(28, -20, 6));
const BACK: Transform = placement(percent(80), Angle::ZERO, point(-28, 20, -6));

/// One of three panes that pass through each other.
const fn pane_at(degrees: f32, center: Vec3) -> Transform {
    placement(percent(72), Angle::from_degrees(degrees), center)
}

const STEPS: &[(&str, &[Item])] = &[
    (
        "1 insides show",
        &[Item(
            "knot",
            &art::knot::MESH,
            on_each_side!(KNOT),
            Transform::IDENTITY,
        )],
    ),
    (
        "2 a hole is punched",
        &[
            Item(
                "front card",
                &shape::QUAD,
                on_each_side!(flower(RED).z_write(true)),
                FRONT,
            ),
            Item(
                "back card",
                &shape::QUAD,
                on_each_side!(flower(BLUE).z_write(true)),
                BACK,
            ),
        ],
    ),
    (
        "3 back covers front",
        &[
            Item(
                "front card",
                &shape::QUAD,
                on_each_side!(flower(RED)),
                FRONT,
            ),
            Item("back card", &shape::QUAD, on_each_side!(flower(BLUE)), BACK),
        ],
    ),
    (
        "4 the mix flips",
        &[
            Item(
                "red pane",
                &shape::QUAD,
                on_each_side!(pane(RED)),
                pane_at(25.0, point(8, -28, 0)),
            ),
            Item(
                "blue pane",
                &shape::QUAD,
                on_each_side!(pane(BLUE)),
                pane_at(-65.0, point(-8, 28, 0)),
            ),
            Item("gold pane", &shape::QUAD, on_each_side!(pane(GOLD)), FLAT),
        ],
    ),
];

/// A level pane, tipped towards the viewer.
const FLAT: Transform =
    Transform::rotation_x(Angle::from_degrees(-62.0)).then(pane_at(-22.0, Vec3::ZERO));

fn draw(input: SceneInput<'_>, presenter: &mut dyn Presenter) -> Result<(), Error> {
    let &(heading, items) = step_at(STEPS, FRAMES_EACH, input.frame);
    let turn = const { Angle::from_degrees(22.0) }
        + oscillate_angle(Angle::from_ratio(input.frame, FRAMES_EACH), 20);

    let mut slots = [DrawSlot::EMPTY; 6];
    let mut frame = studio::frame(&input, presenter, &mut slots)?;
    for Item(name, mesh, materials, pose) in items {
        for (&material, x) in materials.iter().zip([-142, 142]) {
            let place = placement(percent(125), turn, point(x, 0, 0));
            frame.add(
                Object::new(*mesh)
                    .name(name)
                    .material(material)
                    .at(pose.then(place)),
            )?;
        }
    }
    let labels = [
        Label::new(120, 40, heading),
        Label::new(66, 188, "by object"),
        Label::new(174, 188, "by pixel"),
    ];
    presenter.show(&studio::with_2d(&frame.prepare(), studio::dusk, &labels).sort(ORDER))
}
