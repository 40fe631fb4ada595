//! Depths as a buffer stores them: unsigned fractions, 0 at the near plane and 1 at the far plane.

use core::fmt::Debug;

use bytemuck::{Pod, Zeroable};

mod sealed {
    pub trait Sealed {}

    impl Sealed for super::Depth16 {}
    impl Sealed for super::Depth32 {}
}

/// An element of a depth buffer: [`Depth16`] or [`Depth32`]. Nearer is less. Sealed.
pub trait DepthValue: sealed::Sealed + Pod + Debug + Ord + Send + Sync {
    /// The near plane.
    const NEAR: Self;
    /// The far plane, to which a buffer is usually cleared.
    const FAR: Self;
    /// How many bits a value has.
    const BITS: u32;

    /// The top bits of `depth`.
    fn from_depth32(depth: Depth32) -> Self;
    /// The same fraction in 32 bits, so `FAR` stays `FAR`.
    fn to_depth32(self) -> Depth32;
    /// The number of this type's steps from the near plane.
    fn to_u32(self) -> u32;

    /// The value nearest to a fraction from 0 to 1. Others are clamped, and NaN is `NEAR`.
    fn from_f32(fraction: f32) -> Self {
        let far = f64::from(Self::FAR.to_u32());
        from_steps(libm::round(f64::from(fraction.clamp(0.0, 1.0)) * far) as u32)
    }

    /// The value as a fraction from 0 to 1.
    fn to_f32(self) -> f32 {
        self.to_u32() as f32 / Self::FAR.to_u32() as f32
    }
}

/// The inverse of [`DepthValue::to_u32`].
pub(crate) fn from_steps<D: DepthValue>(steps: u32) -> D {
    D::from_depth32(Depth32(steps << (32 - D::BITS)))
}

/// A 16-bit depth.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Pod, Zeroable)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[repr(transparent)]
pub struct Depth16(u16);

impl Depth16 {
    /// The near plane.
    pub const NEAR: Self = Self(0);
    /// The far plane.
    pub const FAR: Self = Self(u16::MAX);

    /// The depth `bits / 65535`.
    #[inline(always)]
    pub const fn from_bits(bits: u16) -> Self {
        Self(bits)
    }

    /// The number of steps from the near plane.
    #[inline(always)]
    pub const fn to_bits(self) -> u16 {
        self.0
    }
}

impl DepthValue for Depth16 {
    const NEAR: Self = Self::NEAR;
    const FAR: Self = Self::FAR;
    const BITS: u32 = 16;

    #[inline(always)]
    fn from_depth32(depth: Depth32) -> Self {
        Self((depth.0 >> 16) as u16)
    }

    #[inline(always)]
    fn to_depth32(self) -> Depth32 {
        Depth32(u32::from(self.0) * 0x1_0001)
    }

    #[inline(always)]
    fn to_u32(self) -> u32 {
        self.0.into()
    }
}

/// A 32-bit depth.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Pod, Zeroable)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[repr(transparent)]
pub struct Depth32(u32);

impl Depth32 {
    /// The near plane.
    pub const NEAR: Self = Self(0);
    /// The far plane.
    pub const FAR: Self = Self(u32::MAX);

    /// The depth `bits / (2³² − 1)`.
    #[inline(always)]
    pub const fn from_bits(bits: u32) -> Self {
        Self(bits)
    }

    /// The number of steps from the near plane.
    #[inline(always)]
    pub const fn to_bits(self) -> u32 {
        self.0
    }
}

impl DepthValue for Depth32 {
    const NEAR: Self = Self::NEAR;
    const FAR: Self = Self::FAR;
    const BITS: u32 = 32;

    #[inline(always)]
    fn from_depth32(depth: Depth32) -> Self {
        depth
    }

    #[inline(always)]
    fn to_depth32(self) -> Depth32 {
        self
    }

    #[inline(always)]
    fn to_u32(self) -> u32 {
        self.0
    }
}
