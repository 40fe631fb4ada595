//! A fern of bent cards, which need no sorting, as the cutoff rises and falls.

use serigraph::Error;
use serigraph::prelude::*;
use serigraph_effects::Cutout;

use crate::motion::{byte, percent, swing};
use crate::page::Label;
use crate::studio::{self, PRELIT};
use crate::{Scene, Shot, Stage, art};

pub const SCENE: Scene = Scene {
    name: "cutout",
    about: "Alpha-tested leaves",
    frames: FRAMES,
    extra_words: 0,
    view: |_| studio::VIEW,
    draw,
};

const FRAMES: u32 = 360;

fn draw(shot: Shot<'_>, stage: &mut dyn Stage) -> Result<(), Error> {
    let turn = Angle::from_ratio(shot.frame, FRAMES);
    let cutoff = byte(swing(
        turn * 2 + Angle::QUARTER_TURN,
        percent(15),
        percent(85),
    ));
    let leaves = Cutout::new(Unlit::new((&art::frond::TEXTURE, VertexColor)))
        .cutoff(cutoff)
        .cull(Cull::Off);

    let mut slots = [DrawSlot::EMPTY; 3];
    let mut frame = studio::frame(&shot, stage, &mut slots)?;
    studio::plinth(&mut frame)?;
    frame.submit(&art::pot::MESH, &PRELIT, Transform::IDENTITY)?;
    frame.submit(&art::fern::MESH, &leaves, Transform::rotation_y(turn))?;
    studio::show(
        frame,
        &[Label::footing(format_args!("cutoff {cutoff:3}"))],
        stage,
    )
}
