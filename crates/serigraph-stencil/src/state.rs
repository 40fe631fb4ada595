//! The stencil state as a material states it.

use serigraph_core::{Compare, Face};

/// What becomes of a stored stencil value. Only the bits in `WriteMask` change.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum StencilOp {
    /// Leaves it.
    #[default]
    Keep,
    /// Stores 0.
    Zero,
    /// Stores `Ref`.
    Replace,
    /// Adds 1, stopping at 255.
    IncrSat,
    /// Subtracts 1, stopping at 0.
    DecrSat,
    /// Flips every bit.
    Invert,
    /// Adds 1; 255 becomes 0.
    IncrWrap,
    /// Subtracts 1; 0 becomes 255.
    DecrWrap,
}

impl StencilOp {
    /// Every operation, in Unity's order.
    pub const ALL: [Self; 8] = [
        Self::Keep,
        Self::Zero,
        Self::Replace,
        Self::IncrSat,
        Self::DecrSat,
        Self::Invert,
        Self::IncrWrap,
        Self::DecrWrap,
    ];
}

/// The part of the state that each face has for itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
struct Side {
    compare: Compare,
    pass: StencilOp,
    fail: StencilOp,
    z_fail: StencilOp,
}

/// A pass's `Stencil { … }` block.
///
/// A fragment passes if `(Ref & ReadMask) Comp (stored & ReadMask)`, with `Ref` on the left. Then one
/// of three operations changes the stored value: `Fail`, or `ZFail` if only the depth test failed,
/// or `Pass`.
///
/// ```
/// use serigraph_stencil::{Compare, Face, Stencil, StencilOp};
///
/// // Stencil { Ref 1 Comp Never Fail Replace }
/// const WINDOW: Stencil = Stencil::reference(1).compare(Compare::Never).fail(StencilOp::Replace);
///
/// // Stencil { ZFailFront DecrWrap ZFailBack IncrWrap }
/// const COUNT: Stencil = Stencil::DEFAULT
///     .z_fail_for(Face::Front, StencilOp::DecrWrap)
///     .z_fail_for(Face::Back, StencilOp::IncrWrap);
///
/// assert_eq!(WINDOW.for_face(Face::Front).on_fail(0), 1);
/// assert_eq!(COUNT.for_face(Face::Front).on_z_fail(0), 255);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Stencil {
    reference: u8,
    read_mask: u8,
    write_mask: u8,
    front: Side,
    back: Side,
}

impl Stencil {
    /// `Ref 0`, both masks 255, `Comp Always` and `Keep` throughout: no effect.
    pub const DEFAULT: Self = Self::reference(0);

    /// The default state with another `Ref`. That writes nothing until an operation is set.
    pub const fn reference(reference: u8) -> Self {
        let side = Side {
            compare: Compare::Always,
            pass: StencilOp::Keep,
            fail: StencilOp::Keep,
            z_fail: StencilOp::Keep,
        };
        Self {
            reference,
            read_mask: 0xFF,
            write_mask: 0xFF,
            front: side,
            back: side,
        }
    }

    /// Sets `Ref`.
    #[must_use]
    pub const fn with_reference(mut self, reference: u8) -> Self {
        self.reference = reference;
        self
    }

    /// Sets `ReadMask`, the bits that are compared.
    #[must_use]
    pub const fn read_mask(mut self, mask: u8) -> Self {
        self.read_mask = mask;
        self
    }

    /// Sets `WriteMask`, the bits that may change.
    #[must_use]
    pub const fn write_mask(mut self, mask: u8) -> Self {
        self.write_mask = mask;
        self
    }

    /// Sets `Comp` for both faces.
    #[must_use]
    pub const fn compare(self, compare: Compare) -> Self {
        self.compare_for(Face::Front, compare)
            .compare_for(Face::Back, compare)
    }

    /// Sets `Pass` for both faces: what happens when the stencil and depth tests pass.
    #[must_use]
    pub const fn pass(self, op: StencilOp) -> Self {
        self.pass_for(Face::Front, op).pass_for(Face::Back, op)
    }

    /// Sets `Fail` for both faces: what happens when the stencil test fails.
    #[must_use]
    pub const fn fail(self, op: StencilOp) -> Self {
        self.fail_for(Face::Front, op).fail_for(Face::Back, op)
    }

    /// Sets `ZFail` for both faces: what happens when only the depth test fails.
    #[must_use]
    pub const fn z_fail(self, op: StencilOp) -> Self {
        self.z_fail_for(Face::Front, op).z_fail_for(Face::Back, op)
    }

    /// Sets `CompFront` or `CompBack`.
    #[must_use]
    pub const fn compare_for(mut self, face: Face, compare: Compare) -> Self {
        self.side_mut(face).compare = compare;
        self
    }

    /// Sets `PassFront` or `PassBack`.
    #[must_use]
    pub const fn pass_for(mut self, face: Face, op: StencilOp) -> Self {
        self.side_mut(face).pass = op;
        self
    }

    /// Sets `FailFront` or `FailBack`.
    #[must_use]
    pub const fn fail_for(mut self, face: Face, op: StencilOp) -> Self {
        self.side_mut(face).fail = op;
        self
    }

    /// Sets `ZFailFront` or `ZFailBack`.
    #[must_use]
    pub const fn z_fail_for(mut self, face: Face, op: StencilOp) -> Self {
        self.side_mut(face).z_fail = op;
        self
    }

    /// The `Ref`.
    pub const fn get_reference(self) -> u8 {
        self.reference
    }

    /// The `ReadMask`.
    pub const fn get_read_mask(self) -> u8 {
        self.read_mask
    }

    /// The `WriteMask`.
    pub const fn get_write_mask(self) -> u8 {
        self.write_mask
    }

    /// One face's `Comp`.
    pub const fn get_compare(self, face: Face) -> Compare {
        self.side(face).compare
    }

    /// One face's `Pass`.
    pub const fn get_pass(self, face: Face) -> StencilOp {
        self.side(face).pass
    }

    /// One face's `Fail`.
    pub const fn get_fail(self, face: Face) -> StencilOp {
        self.side(face).fail
    }

    /// One face's `ZFail`.
    pub const fn get_z_fail(self, face: Face) -> StencilOp {
        self.side(face).z_fail
    }

    /// Whether the state needs a stencil buffer. It does not if both faces have `Comp Always` and
    /// neither `Pass` nor `ZFail` writes.
    #[inline]
    pub const fn has_effect(self) -> bool {
        self.front.has_effect(self.write_mask) || self.back.has_effect(self.write_mask)
    }

    const fn side(self, face: Face) -> Side {
        match face {
            Face::Front => self.front,
            Face::Back => self.back,
        }
    }

    const fn side_mut(&mut self, face: Face) -> &mut Side {
        match face {
            Face::Front => &mut self.front,
            Face::Back => &mut self.back,
        }
    }
}

impl Default for Stencil {
    fn default() -> Self {
        Self::DEFAULT
    }
}

impl Side {
    #[inline]
    const fn has_effect(self, write_mask: u8) -> bool {
        let keeps = matches!((self.pass, self.z_fail), (StencilOp::Keep, StencilOp::Keep));
        !matches!(self.compare, Compare::Always) || (write_mask != 0 && !keeps)
    }
}
