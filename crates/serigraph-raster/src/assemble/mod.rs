//! Primitive assembly: turns projected vertices and indices into a [`Batch`](crate::batch::Batch).
//! It culls, clips and classifies, and shades only the vertices that a surviving triangle uses.

pub(crate) mod assembler;
mod clipped;
pub(crate) mod corners;
mod output;
mod summary;
pub(crate) mod unshaded;
pub(crate) mod vertex_stage;
