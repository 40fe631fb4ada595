//! Blending.

#![no_std]
#![forbid(unsafe_code)]

mod apply;
mod equation;
mod general;
mod mask;
mod rgb565;
mod source;
mod state;

pub use equation::{BlendOp, Equation, Factor};
pub use mask::ColorMask;
pub use serigraph_core::{Color, Coverage, PixelFormat, Rgb565, Rgb565Be, Rgba};
pub use source::{BlendColor, Source};
pub use state::Blend;
