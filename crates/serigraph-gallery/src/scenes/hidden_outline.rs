//! A duck shows through a wall as a hollow line.

use serigraph::{Rgba, fx};
use serigraph_effects::HiddenOutline;

use super::courtyard;
use crate::scene::Scene;
use crate::studio::VertexLit;

pub const SCENE: Scene = Scene {
    name: "hidden-outline",
    about: "A line round an object, only where it is hidden",
    frames: courtyard::FRAMES,
    extra_words: 0,
    view: |_| courtyard::VIEW,
    draw: |input, presenter| courtyard::draw(&TRACED, input, presenter),
};

const TRACED: HiddenOutline<VertexLit> =
    HiddenOutline::new(VertexLit, Rgba::rgb(150, 255, 255), fx(0.06));
