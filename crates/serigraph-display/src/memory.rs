//! The memory that drawing takes. All of it starts as zeros, so none of it is stored in flash.

use serigraph::ShownRow;

use crate::Buffer;

/// 12 rows of a 240-pixel panel, or 9 of a 320-pixel one.
pub(crate) const BAND_PIXELS: usize = 2880;
/// Depth and stencil for a band, and the vertex cache.
const SCRATCH_WORDS: usize = 3264;
/// The longer side of the largest controller.
const MOST_ROWS: usize = 320;

/// The stack that a core needs for drawing.
pub const STACK_BYTES: usize = 8 * 1024;

/// One band of colour. Each core draws into one, and the link holds one more.
#[repr(align(4))]
pub struct Pixels([u16; BAND_PIXELS]);

impl Pixels {
    /// For a `static`.
    pub const NEW: Self = Self([0; BAND_PIXELS]);

    /// Gives it up for good, to pass between the cores and the link.
    pub fn buffer(&'static mut self) -> Buffer {
        &mut self.0
    }
}

/// The memory of a [`Screen`](crate::Screen) that draws on one or two cores.
pub struct Memory<const CORES: usize> {
    pub(crate) cores: [(Pixels, [u32; SCRATCH_WORDS]); CORES],
    pub(crate) shown: [ShownRow; MOST_ROWS],
}

impl<const CORES: usize> Memory<CORES> {
    /// For a `static`.
    pub const NEW: Self = Self {
        cores: [const { (Pixels::NEW, [0; SCRATCH_WORDS]) }; CORES],
        shown: [ShownRow::UNKNOWN; MOST_ROWS],
    };
}

const _: () = assert!(
    size_of::<Memory<2>>() + size_of::<Pixels>() + 2 * STACK_BYTES <= 2 * 32 * 1024,
    "two cores draw in 32 KiB each"
);
