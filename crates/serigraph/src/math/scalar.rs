//! The number whose operators saturate, and what it has in common with the vectors.

use core::cmp::Ordering;
use core::fmt;

use super::fx::Fx;
use super::integer::saturate;

/// An [`Fx`] whose operators never panic. The other operand may be a `Scalar`, an `Fx`, an integer
/// or a vector.
///
/// Results round to the nearest and saturate. `x / 0` saturates with the sign of `x`; `0 / 0` and
/// `x % 0` are 0.
///
/// ```
/// use serigraph::{math::Scalar, prelude::*};
///
/// let height = Scalar(fx(300.0));
/// assert_eq!(1 - height / 200, fx(-0.5));
/// assert_eq!(height * height, Fx::MAX);
/// let Scalar(plain) = height % 7;
/// assert_eq!(plain, 6);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[repr(transparent)]
pub struct Scalar(#[cfg_attr(feature = "defmt", defmt(Display2Format))] pub Fx);

impl Scalar {
    /// Half a turn, in radians.
    pub const PI: Self = Self(Fx::PI);
    /// A whole turn, in radians.
    pub const TAU: Self = Self(super::fx::fx(core::f32::consts::TAU));
}

/// A [`Scalar`] or a vector: what the functions of this module return. It is sealed.
pub trait Components: Copy + Sealed {
    #[doc(hidden)]
    const LEN: usize;

    #[doc(hidden)]
    fn from_fn(component: impl Fn(usize) -> Fx) -> Self;

    #[doc(hidden)]
    fn component(self, index: usize) -> Fx;
}

pub trait Sealed {}

/// What the functions of this module take: an integer, an [`Fx`], a [`Scalar`] or a vector.
pub trait Operand: Into<Self::Value> {
    /// A vector itself, and a `Scalar` for the others.
    type Value: Components;
}

impl<C: Components> Operand for C {
    type Value = C;
}

impl Operand for Fx {
    type Value = Scalar;
}

impl Operand for i32 {
    type Value = Scalar;
}

/// `function` of each component.
#[inline(always)]
pub(super) fn map<C: Components>(value: C, function: impl Fn(Fx) -> Fx) -> C {
    C::from_fn(|index| function(value.component(index)))
}

/// `function` of each pair of components.
#[inline(always)]
pub(super) fn zip<C: Components>(a: C, b: C, function: impl Fn(Fx, Fx) -> Fx) -> C {
    C::from_fn(|index| function(a.component(index), b.component(index)))
}

impl Sealed for Scalar {}

impl Components for Scalar {
    const LEN: usize = 1;

    #[inline(always)]
    fn from_fn(component: impl Fn(usize) -> Fx) -> Self {
        Self(component(0))
    }

    #[inline(always)]
    fn component(self, _: usize) -> Fx {
        self.0
    }
}

impl From<Fx> for Scalar {
    #[inline]
    fn from(number: Fx) -> Self {
        Self(number)
    }
}

/// Saturates beyond ±32768.
impl From<i32> for Scalar {
    #[inline]
    fn from(whole: i32) -> Self {
        Self(Fx::from_bits(saturate(i64::from(whole) << 16)))
    }
}

impl From<Scalar> for Fx {
    #[inline]
    fn from(Scalar(number): Scalar) -> Self {
        number
    }
}

macro_rules! compares_with {
    ($($other:ty),*) => {$(
        impl PartialEq<$other> for Scalar {
            #[inline]
            fn eq(&self, other: &$other) -> bool {
                self.0 == *other
            }
        }

        impl PartialOrd<$other> for Scalar {
            #[inline]
            fn partial_cmp(&self, other: &$other) -> Option<Ordering> {
                self.0.partial_cmp(other)
            }
        }
    )*};
}

compares_with!(Fx, i32);

impl fmt::Display for Scalar {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
