//! A duck shows through a wall as a flat tint.

use serigraph::Rgba;
use serigraph_effects::Silhouette;

use super::courtyard;
use crate::Scene;
use crate::studio::Clay;

pub const SCENE: Scene = Scene {
    name: "silhouette",
    about: "The hidden part of an object shows as a tint",
    frames: courtyard::FRAMES,
    extra_words: 0,
    view: |_| courtyard::VIEW,
    draw: |shot, stage| courtyard::draw(&X_RAY, shot, stage),
};

const X_RAY: Silhouette<Clay> = Silhouette::new(Clay, Rgba::new(60, 240, 255, 170)).even();
