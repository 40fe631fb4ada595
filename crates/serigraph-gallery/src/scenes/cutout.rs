//! A fern of bent cards, which need no sorting, as the cutoff rises and falls.

use serigraph::Error;
use serigraph::prelude::*;
use serigraph::present::Presenter;
use serigraph_effects::Cutout;

use crate::art;
use crate::layout::Label;
use crate::motion::{oscillate, percent, unorm8};
use crate::scene::{Scene, SceneInput};
use crate::studio::{self, PRELIT};

pub const SCENE: Scene = Scene {
    name: "cutout",
    about: "Alpha-tested leaves",
    frames: FRAMES,
    extra_words: 0,
    view: |_| studio::VIEW,
    draw,
};

const FRAMES: u32 = 360;

fn draw(input: SceneInput<'_>, presenter: &mut dyn Presenter) -> Result<(), Error> {
    let turn = Angle::from_ratio(input.frame, FRAMES);
    let cutoff = unorm8(oscillate(
        turn * 2 + Angle::QUARTER_TURN,
        percent(15),
        percent(85),
    ));
    let leaves = Cutout::new(Unlit::new((&art::frond::TEXTURE, VertexColor)))
        .cutoff(cutoff)
        .cull(Cull::Off);

    let mut slots = [DrawSlot::EMPTY; 3];
    let mut frame = studio::frame(&input, presenter, &mut slots)?;
    studio::plinth(&mut frame)?;
    frame.add(Object::new(&art::pot::MESH).name("pot").material(&PRELIT))?;
    frame.add(
        Object::new(&art::fern::MESH)
            .name("fern")
            .material(&leaves)
            .at(Transform::rotation_y(turn)),
    )?;
    studio::show(
        frame,
        &[Label::footer(format_args!("cutoff {cutoff:3}"))],
        presenter,
    )
}
