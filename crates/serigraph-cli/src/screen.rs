//! The targets that the command line draws on.

use serigraph::{Rgb565, Target};

/// A target that a presenter can show.
pub trait Screen: Target<Pixel = Rgb565, Color = Rgb565, Storage = u16> {}

impl<T: Target<Pixel = Rgb565, Color = Rgb565, Storage = u16>> Screen for T {}
