//! Fills a batch's triangles with any shader: walks their edges, and hands each span to the shader
//! and the units. A firmware holds this once for each target.

pub(crate) mod context;
pub(crate) mod filler;
pub(crate) mod samples;
pub(crate) mod spans;
pub(crate) mod triangles;
