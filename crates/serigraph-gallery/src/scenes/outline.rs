//! The two kinds of inverted hull, on a mesh that overlaps itself.

use serigraph::Error;
use serigraph::prelude::*;
use serigraph_effects::Outline;

use crate::motion::{percent, point, stand, sway};
use crate::page::Label;
use crate::studio::{self, AZURE, CORAL};
use crate::{Scene, Shot, Stage, art};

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

fn draw(shot: Shot<'_>, stage: &mut dyn Stage) -> Result<(), Error> {
    let turn = Angle::from_ratio(shot.frame, FRAMES);
    let mut slots = [DrawSlot::EMPTY; 2];
    let mut frame = studio::frame(&shot, stage, &mut slots)?;
    for (material, x) in [(OUTER, -140), (FULL, 140)] {
        let place = stand(percent(128), sway(turn * 2, 40), point(x, 15, 0));
        frame.submit(
            &art::knot::MESH,
            material,
            Transform::rotation_z(turn).then(place),
        )?;
    }
    studio::show(
        frame,
        &[Label::new(66, 188, "outer"), Label::new(174, 188, "full")],
        stage,
    )
}
