//! A duck shows through a wall as a flat tint.

use serigraph::Rgba;
use serigraph_effects::Silhouette;

use super::courtyard;
use crate::scene::Scene;
use crate::studio::VertexLit;

pub const SCENE: Scene = Scene {
    name: "silhouette",
    about: "The hidden part of an object shows as a tint",
    frames: courtyard::FRAMES,
    extra_words: 0,
    view: |_| courtyard::VIEW,
    draw: |input, presenter| courtyard::draw(&X_RAY, input, presenter),
};

const X_RAY: Silhouette<VertexLit> =
    Silhouette::new(VertexLit, Rgba::new(60, 240, 255, 170)).even();
