//! Two ducks fade. The one that is drawn in a single pass shows its insides.

use serigraph::Error;
use serigraph::prelude::*;
use serigraph::present::Presenter;
use serigraph_effects::{Transparent, TwoPass};

use crate::art;
use crate::layout::Label;
use crate::motion::{oscillate, percent, placement, point, unorm8};
use crate::scene::{Scene, SceneInput};
use crate::studio::{self, VertexLit};

pub const SCENE: Scene = Scene {
    name: "two-pass",
    about: "A whole object fades without showing its insides",
    frames: FRAMES,
    extra_words: 0,
    view: |_| studio::VIEW,
    draw,
};

const FRAMES: u32 = 300;

fn draw(input: SceneInput<'_>, presenter: &mut dyn Presenter) -> Result<(), Error> {
    let turn = Angle::from_ratio(input.frame, FRAMES);
    let opacity = unorm8(oscillate(
        turn * 2 + Angle::QUARTER_TURN,
        percent(20),
        percent(100),
    ));
    let one_pass = Transparent::alpha(Faded::new(VertexLit, opacity));
    let two_pass = TwoPass::new(VertexLit, opacity);

    let mut slots = [DrawSlot::EMPTY; 3];
    let mut frame = studio::frame(&input, presenter, &mut slots)?;
    studio::plinth(&mut frame)?;
    let duck = |x| {
        placement(
            percent(112),
            turn + Angle::from_ratio(1, 7),
            point(x, 0, 10),
        )
    };
    frame.add(
        Object::new(&art::duck::MESH)
            .name("one-pass duck")
            .material(&one_pass)
            .at(duck(-100)),
    )?;
    frame.add(
        Object::new(&art::duck::MESH)
            .name("two-pass duck")
            .material(&two_pass)
            .at(duck(100)),
    )?;
    let labels = [
        Label::new(72, 46, "one pass"),
        Label::new(168, 46, "two passes"),
    ];
    studio::show(frame, &labels, presenter)
}
