//! An 8-bit stencil buffer.

#![no_std]
#![forbid(unsafe_code)]

mod face;
mod state;

pub use face::FaceStencil;
pub use serigraph_core::{Compare, Coverage, Face};
pub use state::{Stencil, StencilOp};
