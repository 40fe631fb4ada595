//! Two ducks fade. The one that is drawn in a single pass shows its insides.

use serigraph::Error;
use serigraph::prelude::*;
use serigraph_effects::{Transparent, TwoPass};

use crate::motion::{byte, percent, point, stand, swing};
use crate::page::Label;
use crate::studio::{self, Clay};
use crate::{Scene, Shot, Stage, art};

pub const SCENE: Scene = Scene {
    name: "two-pass",
    about: "A whole object fades without showing its insides",
    frames: FRAMES,
    extra_words: 0,
    view: |_| studio::VIEW,
    draw,
};

const FRAMES: u32 = 300;

fn draw(shot: Shot<'_>, stage: &mut dyn Stage) -> Result<(), Error> {
    let turn = Angle::from_ratio(shot.frame, FRAMES);
    let opacity = byte(swing(
        turn * 2 + Angle::QUARTER_TURN,
        percent(20),
        percent(100),
    ));
    let one_pass = Transparent::alpha(Faded::new(Clay, opacity));
    let two_pass = TwoPass::new(Clay, opacity);

    let mut slots = [DrawSlot::EMPTY; 3];
    let mut frame = studio::frame(&shot, stage, &mut slots)?;
    studio::plinth(&mut frame)?;
    let duck = |x| {
        stand(
            percent(112),
            turn + Angle::from_ratio(1, 7),
            point(x, 0, 10),
        )
    };
    frame.submit(&art::duck::MESH, &one_pass, duck(-100))?;
    frame.submit(&art::duck::MESH, &two_pass, duck(100))?;
    let labels = [
        Label::new(72, 46, "one pass"),
        Label::new(168, 46, "two passes"),
    ];
    studio::show(frame, &labels, stage)
}
