//! Which part of the stencil buffer an effect uses.

use core::num::NonZeroU8;

use serigraph::prelude::*;

/// One of the stencil buffer's eight bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[expect(missing_docs, reason = "each is its number")]
pub enum Bit {
    B0,
    B1,
    B2,
    B3,
    B4,
    B5,
    B6,
    B7,
}

impl Bit {
    pub(crate) const fn mask(self) -> u8 {
        1 << self as u8
    }
}

/// What an effect writes in the stencil buffer to recognise its own pixels.
///
/// By default effects use the whole byte, and so overwrite one another where they meet on the
/// screen. Give each a [`bit`](Self::bit) and up to eight can overlap.
///
/// ```
/// use serigraph::prelude::*;
/// use serigraph_effects::{Bit, LightVolume, Mark, Silhouette};
///
/// let hero = Silhouette::new(Lambert::new(Rgba::WHITE), Rgba::CYAN).mark(Mark::bit(Bit::B0));
/// let lamp = LightVolume::anywhere(Rgba::rgb(90, 70, 20)).mark(Mark::bit(Bit::B1));
/// # let _: [&dyn Material; 2] = [&hero, &lamp];
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Mark {
    reference: u8,
    mask: u8,
}

impl Mark {
    /// The whole byte is 1.
    pub const ONE: Self = Self::value(NonZeroU8::MIN);
    /// The whole byte is 2.
    pub const TWO: Self = Self::value(NonZeroU8::MIN.saturating_add(1));

    /// The whole byte is `value`. It cannot be 0, which a cleared buffer holds everywhere.
    pub const fn value(value: NonZeroU8) -> Self {
        Self {
            reference: value.get(),
            mask: u8::MAX,
        }
    }

    /// This bit is set. The others are neither read nor written.
    pub const fn bit(bit: Bit) -> Self {
        Self {
            reference: bit.mask(),
            mask: bit.mask(),
        }
    }

    pub(crate) const fn is_whole_byte(self) -> bool {
        self.mask == u8::MAX
    }

    /// A state whose operations change only the mark's bits.
    pub(crate) const fn writing(self) -> Stencil {
        Stencil::reference(self.reference).write_mask(self.mask)
    }

    /// A state that tests `mark COMPARE stored`, on the mark's bits.
    pub(crate) const fn testing(self, compare: Compare) -> Stencil {
        Stencil::reference(self.reference)
            .read_mask(self.mask)
            .compare(compare)
    }

    /// Both at once.
    pub(crate) const fn testing_and_writing(self, compare: Compare) -> Stencil {
        self.testing(compare).write_mask(self.mask)
    }
}
