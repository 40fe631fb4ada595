//! Follows triangles' edges down a band, and gives the pixels or samples that each row covers.
//!
//! None of it knows of shaders. Each form of set-up has one walk for pixels and one for samples.

pub(crate) mod large;
pub(crate) mod samples;
pub(crate) mod small;
pub(crate) mod triangles;
