//! The operators of [`Scalar`] and the vectors. They work on each component, and a number beside
//! a vector stands for all of its components.

use core::ops::{Add, AddAssign, Div, DivAssign, Mul, MulAssign};
use core::ops::{Neg, Rem, RemAssign, Sub, SubAssign};

use super::fx::{Fx, divide, multiply, remainder};
use super::scalar::{Scalar, map, zip};
use super::vector::{Vec2, Vec3, Vec4};

/// One operator of `$type`, which is also the result when one of `$left` comes first.
macro_rules! operator {
    ($type:ty, [$($left:ty),*], $Op:ident::$op:ident, $Assign:ident::$assign:ident, $function:path) => {
        impl<T: Into<Self>> $Op<T> for $type {
            type Output = Self;

            #[inline]
            fn $op(self, other: T) -> Self {
                zip(self, other.into(), $function)
            }
        }

        impl<T: Into<Self>> $Assign<T> for $type {
            #[inline]
            fn $assign(&mut self, other: T) {
                *self = self.$op(other);
            }
        }

        $(impl $Op<$type> for $left {
            type Output = $type;

            #[inline]
            fn $op(self, other: $type) -> $type {
                zip(self.into(), other, $function)
            }
        })*
    };
}

macro_rules! operators {
    ($type:ty, $left:tt) => {
        operator!(
            $type,
            $left,
            Add::add,
            AddAssign::add_assign,
            Fx::saturating_add
        );
        operator!(
            $type,
            $left,
            Sub::sub,
            SubAssign::sub_assign,
            Fx::saturating_sub
        );
        operator!($type, $left, Mul::mul, MulAssign::mul_assign, multiply);
        operator!($type, $left, Div::div, DivAssign::div_assign, divide);
        operator!($type, $left, Rem::rem, RemAssign::rem_assign, remainder);

        impl Neg for $type {
            type Output = Self;

            #[inline]
            fn neg(self) -> Self {
                map(self, Fx::saturating_neg)
            }
        }
    };
}

operators!(Scalar, [Fx, i32]);
operators!(Vec2, [Scalar, Fx, i32]);
operators!(Vec3, [Scalar, Fx, i32]);
operators!(Vec4, [Scalar, Fx, i32]);
