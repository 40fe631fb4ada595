//! Loops with the shader inlined, for the few small shaders that ask for them.
//!
//! They use the same walks and kernels as the run path, and a property test holds them to its bytes.

pub(crate) mod choose;
mod samples;
#[cfg(feature = "simd")]
mod simd;
mod small;
mod spans;
pub(crate) mod stage;
mod triangles;
