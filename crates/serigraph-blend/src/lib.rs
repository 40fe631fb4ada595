//! A GPU's blending on RGB565 and RGBA8888: 11 factors, 5 operations, separate alpha and `ColorMask`.
//!
//! It needs no heap, no division and no floating point, and knows nothing of triangles, depth or
//! stencil. It blends embedded-graphics drawing onto any target that can be read back:
//!
//! ```
//! use embedded_graphics::framebuffer::{Framebuffer, buffer_size};
//! use embedded_graphics::pixelcolor::{Rgb565, raw::BigEndian};
//! use embedded_graphics::{image::GetPixel, prelude::*, primitives::{Circle, PrimitiveStyle}};
//! use serigraph_blend::{Blend, BlendExt};
//!
//! let mut screen = Framebuffer::<Rgb565, _, BigEndian, 32, 32, { buffer_size::<Rgb565>(32, 32) }>::new();
//! screen.clear(Rgb565::BLUE)?;
//!
//! let mut glass = screen.blended(Blend::ALPHA).opacity(64);
//! Circle::new(Point::new(4, 4), 24)
//!     .into_styled(PrimitiveStyle::with_fill(Rgb565::RED))
//!     .draw(&mut glass)?;
//!
//! assert_eq!(screen.pixel(Point::new(16, 16)), Some(Rgb565::new(8, 0, 23)));
//! # Ok::<(), core::convert::Infallible>(())
//! ```
//!
//! # In a rasterizer
//!
//! [`Blend::apply`] blends one pixel and is meant for a constant state. [`Blend::apply_run`] blends up
//! to 32 in any [`PixelFormat`], with any state. The two always give the same bits.
//!
//! ```
//! use serigraph_blend::{Blend, Coverage, Rgba, Source};
//!
//! let spark = Source::from(Rgba::new(240, 120, 40, 178));
//! let mut row = [Rgba::rgb(100, 150, 200); 2];
//! Blend::ADDITIVE.apply_run::<Rgba>(&[spark; 2], &mut row, Coverage::from_bits(0b10));
//! assert_eq!(row, [Rgba::rgb(100, 150, 200), Rgba::rgb(255, 234, 228)]);
//! ```
//!
//! # Rounding
//!
//! There is no gamma and no dithering. Under [`Blend::ALPHA`], alpha 0 leaves the destination as it
//! is and alpha 255 gives exactly the source, in every format.
//!
//! | Colour | Equation | Result |
//! |---|---|---|
//! | RGBA | any | the nearest value |
//! | RGB565 | that of [`Blend::ALPHA`] | the nearest value, once alpha is rounded to a multiple of 1/32 |
//! | RGB565 | that of another preset | the nearest value |
//! | RGB565 | any other | widened to RGBA, blended and narrowed: off by less than one step |
//!
//! RGB565 stores no alpha, so its destination alpha reads as 1 and the alpha equation is unused.

#![no_std]
#![forbid(unsafe_code)]
#![warn(missing_debug_implementations)]

mod apply;
mod equation;
mod general;
mod mask;
mod rgb565;
mod source;
mod state;
mod target;

pub use equation::{BlendOp, Equation, Factor};
pub use mask::ColorMask;
pub use serigraph_core::{Color, Coverage, PixelFormat, Rgb565, Rgb565Be, Rgba};
pub use source::Source;
pub use state::Blend;
pub use target::{BlendExt, Blended};
