//! The two kinds of inverted hull, on a mesh that overlaps itself.

use serigraph::Error;
use serigraph::prelude::*;
use serigraph::present::Presenter;
use serigraph_effects::Outline;

use crate::art;
use crate::layout::Label;
use crate::motion::{oscillate_angle, percent, placement, point};
use crate::scene::{Scene, SceneInput};
use crate::studio::{self, AZURE, CORAL};

pub const SCENE: Scene = Scene {
    name: "outline",
    about: "Inverted-hull outlines: round the outside only, and on every contour",
    frames: FRAMES,
    extra_words: 0,
    view: |_| studio::DIAGRAM,
    draw,
};

const FRAMES: u32 = 300;

const OUTER: &dyn Material = &Outline::outer(Lambert::new(CORAL), Rgba::WHITE, fx(0.05));
const FULL: &dyn Material = &Outline::full(Lambert::new(AZURE), Rgba::WHITE, fx(0.05));

fn draw(input: SceneInput<'_>, presenter: &mut dyn Presenter) -> Result<(), Error> {
    let turn = Angle::from_ratio(input.frame, FRAMES);
    let mut slots = [DrawSlot::EMPTY; 2];
    let mut frame = studio::frame(&input, presenter, &mut slots)?;
    for (name, material, x) in [("left knot", OUTER, -140), ("right knot", FULL, 140)] {
        let place = placement(percent(128), oscillate_angle(turn * 2, 40), point(x, 15, 0));
        frame.add(
            Object::new(&art::knot::MESH)
                .name(name)
                .material(material)
                .at(Transform::rotation_z(turn).then(place)),
        )?;
    }
    studio::show(
        frame,
        &[Label::new(66, 188, "outer"), Label::new(174, 188, "full")],
        presenter,
    )
}
