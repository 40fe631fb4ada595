//! The blend state of a pass that changes only depth or stencil.

use serigraph::{Blend, ColorMask};

/// `ColorMask 0`. Such a pass runs no fragment shader unless that can discard.
pub(crate) const NO_COLOR: Blend = Blend::OFF.color_mask(ColorMask::NONE);
