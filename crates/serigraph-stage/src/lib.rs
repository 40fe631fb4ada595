//! Joins a frame to whatever shows it: a [`Framebuffer`] on the desktop, an SPI panel on a board.
//!
//! A [`Picture`] is drawn on a [`Stage`], and neither knows the other's types. The gallery, the
//! command line and the firmware meet here.

#![no_std]
#![forbid(unsafe_code)]

mod framebuffer;
mod picture;
#[cfg(feature = "probe")]
mod probe;
mod turntable;
mod view;

pub use framebuffer::{Framebuffer, Strip};
pub use picture::{Bands, DrawBand, Picture, Stage, WithBands};
#[cfg(feature = "probe")]
pub use probe::{Probe, Sort};
pub use turntable::Turntable;
pub use view::View;
