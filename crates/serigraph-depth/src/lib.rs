//! A fixed-point depth buffer with a GPU's `ZTest`, `ZWrite` and `Offset`, on the caller's memory.
//!
//! It needs no heap and no floating point, and knows nothing of triangles, colour or stencil.
//!
//! ```
//! use serigraph_depth::{Compare, Depth16, DepthBuffer, DepthRange, DepthState, I16F16, Point, Size};
//!
//! let mut memory = [Depth16::FAR; 4 * 4];
//! let mut buffer = DepthBuffer::new(Size::new(4, 4), &mut memory)?;
//!
//! let range = DepthRange::perspective(I16F16::lit("0.5"), I16F16::lit("100"))?;
//! let wall = range.depth(I16F16::lit("3"));
//! let fox = range.depth(I16F16::lit("5"));
//!
//! let pixel = Point::new(1, 2);
//! assert!(buffer.test_and_write(DepthState::DEFAULT, pixel, wall));
//! assert!(!buffer.test_and_write(DepthState::DEFAULT, pixel, fox), "the wall hides the fox");
//!
//! // An x-ray pass draws only what is hidden, and leaves the buffer alone.
//! const X_RAY: DepthState = DepthState::DEFAULT.z_test(Compare::Greater).z_write(false);
//! assert!(buffer.test_and_write(X_RAY, pixel, fox));
//! assert_eq!(buffer.get(pixel), Some(wall));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # In a rasterizer
//!
//! | When | Call |
//! |---|---|
//! | for each triangle | [`Offset::bias`] |
//! | for each pixel, with a constant state | [`DepthState::passes`], [`DepthState::write`] |
//! | for up to 32 pixels, with any state | [`DepthState::test_run`], [`DepthState::write_run`] |
//! | for a span of any length, with `ZTest Less` or `LEqual` | [`NearerTest`], the quickest |
//!
//! The test and the write are apart so that a stencil operation or a shader can come between them.

#![no_std]
#![forbid(unsafe_code)]
#![warn(missing_debug_implementations)]

mod buffer;
mod interpolated;
mod nearer;
mod offset;
mod range;
mod state;
mod value;

pub use buffer::DepthBuffer;
pub use embedded_graphics_core::geometry::{Point, Size};
pub use fixed::types::I16F16;
pub use interpolated::{DepthLine, PlaneDepth};
pub use nearer::NearerTest;
pub use offset::{Bias, Offset};
pub use range::{DepthRange, RangeError};
pub use serigraph_core::{BufferTooSmall, Compare, Coverage};
pub use state::DepthState;
pub use value::{Depth16, Depth32, DepthValue};
