//! The part of Serigraph's firmware that every chip shares: bands to an SPI panel.
//!
//! A chip's crate provides a [`Link`], and a [`SecondCore`] if it has one. The [`Screen`] made
//! from them is a [`Presenter`](serigraph::present::Presenter), which shows any prepared frame.

#![no_std]
#![forbid(unsafe_code)]

mod counter;
mod display;
mod link;
mod memory;
mod screen;

pub use counter::{Counter, stamp_rate};
pub use display::Display;
pub use link::{Buffer, Link, NoSecondCore, SecondCore};
pub use memory::{Memory, Pixels, STACK_BYTES};
pub use screen::Screen;
