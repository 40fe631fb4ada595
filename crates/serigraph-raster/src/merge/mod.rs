//! Output merging: runs the stencil, depth and blend units on fragments.
//!
//! None of it knows of shaders beyond [`RunShader`](crate::shade::run_shader::RunShader), so a
//! firmware holds it once for each target.

pub(crate) mod collect;
pub(crate) mod collector;
#[cfg(feature = "trace")]
pub(crate) mod event;
pub(crate) mod general;
pub(crate) mod kernel;
pub(crate) mod pipeline;
pub(crate) mod route;
pub(crate) mod samples;
#[cfg(feature = "trace")]
pub(crate) mod trace;
pub(crate) mod untested;
