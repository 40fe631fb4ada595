//! How many projected vertices the assembler holds.

use crate::clip::MAX_POLYGON;

/// The most vertices in one call of [`Assembler::assemble`](super::assembler::Assembler::assemble).
pub const MAX_CORNERS: usize = 48;
/// A clipped polygon's vertices follow the caller's. A power of two makes any index valid.
pub const ALL_CORNERS: usize = (MAX_CORNERS + MAX_POLYGON).next_power_of_two();
pub(super) const CORNER_BITS: u32 = ALL_CORNERS.ilog2();
