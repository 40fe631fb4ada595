//! Multisampling, against exact arithmetic at each sample and against single-sampled drawing.

mod dither;
mod exact;
mod flat;
mod scene;
mod states;
