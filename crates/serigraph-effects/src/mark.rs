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

/// Without a stencil buffer every stencil test passes, and the effect would draw a wrong picture.
pub(crate) const fn require_stencil<T: Target>() {
    const {
        assert!(T::HAS_STENCIL, "this effect needs a target with `Stencil8`");
    }
}

/// What an effect writes in the stencil buffer to recognise its own pixels.
///
/// Each kind of effect starts with a mark that the others leave alone. Choose marks yourself to tell
/// two of a kind apart, or to keep clear of your own stencil state.
///
/// ```
/// use serigraph::prelude::*;
/// use serigraph_effects::{Bit, Mark, Silhouette};
///
/// // With different marks, the ghost shows through the hero too.
/// let hero = Silhouette::new(Lambert::new(Rgba::WHITE), Rgba::CYAN);
/// let ghost = Silhouette::new(Lambert::new(Rgba::GRAY), Rgba::RED).mark(Mark::bit(Bit::B1));
/// # let _: [&dyn Material; 2] = [&hero, &ghost];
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

    /// The bits that volumes are counted in. They are the low ones, where increments carry.
    pub(crate) const COUNTER: Self = Self {
        reference: 1,
        mask: 0x3f,
    };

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

    /// Whether it has more than one bit.
    pub(crate) const fn can_count(self) -> bool {
        !self.mask.is_power_of_two()
    }

    pub(crate) const fn mask(self) -> u8 {
        self.mask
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
