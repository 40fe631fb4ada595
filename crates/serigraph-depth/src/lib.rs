//! A fixed-point depth buffer.

#![no_std]
#![forbid(unsafe_code)]

mod offset;
mod state;
mod value;

pub use fixed::types::I16F16;
pub use offset::{Bias, Offset};
pub use serigraph_core::{Compare, Coverage};
pub use state::DepthState;
pub use value::{Depth16, Depth32, DepthValue};
