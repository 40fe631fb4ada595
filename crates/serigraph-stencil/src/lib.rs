//! An 8-bit, two-sided stencil buffer with a GPU's tests and operations, on the caller's memory.
//!
//! It needs no heap and knows nothing of triangles, depth or colour. embedded-graphics shapes can draw
//! into it, and it can mask any `DrawTarget`:
//!
//! ```
//! use embedded_graphics::{mock_display::MockDisplay, pixelcolor::{BinaryColor, Rgb565}};
//! use embedded_graphics::{prelude::*, primitives::{Circle, PrimitiveStyle}};
//! use serigraph_stencil::{Compare, Stencil, StencilBuffer, StencilExt, StencilOp};
//!
//! const MARK: Stencil = Stencil::reference(1).pass(StencilOp::Replace);
//! const WHERE_MARKED: Stencil = Stencil::reference(1).compare(Compare::Equal);
//!
//! let mut memory = [0; 8 * 8];
//! let mut stencil = StencilBuffer::new(Size::new(8, 8), &mut memory)?;
//! Circle::new(Point::zero(), 5)
//!     .into_styled(PrimitiveStyle::with_fill(BinaryColor::On))
//!     .draw(&mut stencil.writer(MARK))?;
//!
//! let mut display = MockDisplay::new();
//! display.stenciled(&mut stencil, WHERE_MARKED).clear(Rgb565::RED)?;
//! display.assert_pattern(&[
//!     " RRR ", //
//!     "RRRRR", //
//!     "RRRRR", //
//!     "RRRRR", //
//!     " RRR ", //
//! ]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # In a rasterizer
//!
//! [`Stencil::for_face`] gives a [`FaceStencil`], which tests and updates single values or runs of up
//! to 32. The caller does the depth test in between, and says which of `Pass`, `Fail` and `ZFail` applies.

#![no_std]
#![forbid(unsafe_code)]
#![warn(missing_debug_implementations)]

mod buffer;
mod face;
mod state;
mod target;

pub use buffer::StencilBuffer;
pub use face::FaceStencil;
pub use serigraph_core::{BufferTooSmall, Compare, Coverage, Face};
pub use state::{Stencil, StencilOp};
pub use target::{StencilExt, StencilWriter, Stenciled};
