//! Passes that draw something other than a mesh's own triangles.
//!
//! Each is a [`Program`](super::program::Program) of its own, so none is linked unless it is named.
//! They cut their work into numbered pieces, which make triangles for the common assembler and are
//! cached from band to band as a mesh's chunks are.

mod builder;
pub(crate) mod extrusion;
pub(crate) mod flat;
pub(crate) mod lines;
mod pieces;
pub(crate) mod points;
mod setup;
