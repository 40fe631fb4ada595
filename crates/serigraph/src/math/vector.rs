//! Vectors of two, three and four numbers.

use bytemuck::{Pod, Zeroable};

use super::angle::Angle;
use super::fx::{Fx, fx, multiply, narrow, product, ratio};
use super::integer::saturate;
use super::scalar::{Components, Scalar, Sealed};

/// Defines a vector type, and the function that makes one from numbers of any kind.
macro_rules! vector {
    (
        $(#[$doc:meta])*
        $name:ident, $make:ident, $len:literal,
        $($(#[$field_doc:meta])* $index:literal => $field:ident),*
    ) => {
        $(#[$doc])*
        ///
        /// Its operators work on each component, as those of [`Scalar`] do, and never panic.
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Pod, Zeroable)]
        #[cfg_attr(feature = "defmt", derive(defmt::Format))]
        #[repr(C)]
        pub struct $name {$(
            $(#[$field_doc])*
            #[cfg_attr(feature = "defmt", defmt(Display2Format))]
            pub $field: Fx,
        )*}

        #[doc = concat!("A [`", stringify!($name), "`] from any mix of integers, `Fx`s and `Scalar`s.")]
        #[inline]
        pub fn $make($($field: impl Into<Scalar>),*) -> $name {
            $name { $($field: $field.into().0),* }
        }

        impl $name {
            /// The origin.
            pub const ZERO: Self = Self::splat(Fx::ZERO);
            /// 1 in every component.
            pub const ONE: Self = Self::splat(Fx::ONE);

            /// From its components.
            #[inline]
            pub const fn new($($field: Fx),*) -> Self {
                Self { $($field),* }
            }

            /// `value` in every component.
            #[inline]
            pub const fn splat(value: Fx) -> Self {
                Self { $($field: value),* }
            }

            /// From whole numbers.
            pub const fn from_ints($($field: i16),*) -> Self {
                Self::from_bits([$(($field as i32) << 16),*])
            }

            /// From floats, each by [`fx`].
            pub const fn from_f32($($field: f32),*) -> Self {
                Self::new($(fx($field)),*)
            }

            /// The components, in order.
            #[inline]
            pub const fn to_array(self) -> [Fx; $len] {
                [$(self.$field),*]
            }

            #[inline]
            pub(crate) const fn from_bits([$($field),*]: [i32; $len]) -> Self {
                Self::new($(Fx::from_bits($field)),*)
            }

            #[inline]
            pub(crate) const fn to_bits(self) -> [i32; $len] {
                [$(self.$field.to_bits()),*]
            }

            /// `self + other`, for constants.
            pub const fn plus(self, other: Self) -> Self {
                Self::new($(self.$field.saturating_add(other.$field)),*)
            }

            /// `self - other`, for constants.
            pub const fn minus(self, other: Self) -> Self {
                Self::new($(self.$field.saturating_sub(other.$field)),*)
            }

            /// `self * factor`, for constants.
            pub const fn times(self, factor: Fx) -> Self {
                Self::new($(multiply(self.$field, factor)),*)
            }

            /// The dot product, to the nearest step.
            pub const fn dot(self, other: Self) -> Fx {
                narrow(0i64$(.saturating_add(product(self.$field, other.$field)))*)
            }

            /// The length, rounded down.
            pub const fn length(self) -> Fx {
                Fx::from_bits(saturate(self.square().isqrt() as i64))
            }

            /// The same direction with length 1, to the nearest step. The zero vector stays.
            pub const fn normalized(self) -> Self {
                let [$($field),*] = self.to_bits();
                // Lengthening a short vector first keeps its length's rounding out of the result.
                let up = (0 $(| $field.unsigned_abs())*).leading_zeros().saturating_sub(2);
                let length = Self::from_bits([$($field << up),*]).square().isqrt() as i64;
                Self::new($(ratio(($field << up) as i64, length)),*)
            }

            const fn square(self) -> u64 {
                0u64$(.saturating_add(product(self.$field, self.$field) as u64))*
            }
        }

        impl Sealed for $name {}

        impl Components for $name {
            const LEN: usize = $len;

            #[inline(always)]
            fn from_fn(component: impl Fn(usize) -> Fx) -> Self {
                Self::new($(component($index)),*)
            }

            #[inline(always)]
            fn component(self, index: usize) -> Fx {
                self.to_array()[index % $len]
            }
        }

        impl Vector for $name {
            #[inline]
            fn length(self) -> Fx {
                self.length()
            }

            #[inline]
            fn normalized(self) -> Self {
                self.normalized()
            }

            #[inline]
            fn dot(self, other: Self) -> Fx {
                self.dot(other)
            }
        }

        impl From<[Fx; $len]> for $name {
            #[inline]
            fn from([$($field),*]: [Fx; $len]) -> Self {
                Self { $($field),* }
            }
        }

        impl From<$name> for [Fx; $len] {
            #[inline]
            fn from(vector: $name) -> Self {
                vector.to_array()
            }
        }

        splat_from!($name, Scalar, Fx, i32);
    };
}

macro_rules! splat_from {
    ($name:ident, $($number:ty),*) => {$(
        /// The number in every component.
        impl From<$number> for $name {
            #[inline]
            fn from(number: $number) -> Self {
                Self::splat(Scalar::from(number).0)
            }
        }
    )*};
}

/// [`Vec2`], [`Vec3`] or [`Vec4`]. It is sealed.
pub trait Vector: Components {
    #[doc(hidden)]
    fn length(self) -> Fx;

    #[doc(hidden)]
    fn normalized(self) -> Self;

    #[doc(hidden)]
    fn dot(self, other: Self) -> Fx;
}

vector! {
    /// A point or a direction in a plane.
    Vec2, vec2, 2,
    /// The first component.
    0 => x,
    /// The second component.
    1 => y
}

vector! {
    /// A point or a direction, or a colour whose channels run from 0 to 1.
    Vec3, vec3, 3,
    /// To the right, or red.
    0 => x,
    /// Up, or green.
    1 => y,
    /// Towards the viewer, or blue.
    2 => z
}

vector! {
    /// A position in clip space, or a colour with alpha whose channels run from 0 to 1.
    Vec4, vec4, 4,
    /// The first component, or red.
    0 => x,
    /// The second component, or green.
    1 => y,
    /// The third component, or blue.
    2 => z,
    /// The fourth component, or alpha.
    3 => w
}

impl Vec2 {
    /// One unit along x.
    pub const X: Self = Self::from_ints(1, 0);
    /// One unit along y.
    pub const Y: Self = Self::from_ints(0, 1);

    /// The angle from +x, counter-clockwise, to 2^-21 radians. The zero vector has no turn.
    pub fn angle(self) -> Angle {
        Angle::of_point(self.x.to_bits(), self.y.to_bits())
    }

    /// With a third component.
    #[inline]
    pub fn extend(self, z: impl Into<Scalar>) -> Vec3 {
        vec3(self.x, self.y, z)
    }
}

impl Vec3 {
    /// One unit along x.
    pub const X: Self = Self::from_ints(1, 0, 0);
    /// One unit along y.
    pub const Y: Self = Self::from_ints(0, 1, 0);
    /// One unit along z.
    pub const Z: Self = Self::from_ints(0, 0, 1);

    /// The cross product, to the nearest step.
    pub const fn cross(self, other: Self) -> Self {
        Self::new(
            narrow(product(self.y, other.z) - product(self.z, other.y)),
            narrow(product(self.z, other.x) - product(self.x, other.z)),
            narrow(product(self.x, other.y) - product(self.y, other.x)),
        )
    }

    /// Without z.
    #[inline]
    pub const fn xy(self) -> Vec2 {
        Vec2::new(self.x, self.y)
    }

    /// Without y: the place on the ground.
    #[inline]
    pub const fn xz(self) -> Vec2 {
        Vec2::new(self.x, self.z)
    }

    /// With a fourth component.
    #[inline]
    pub fn extend(self, w: impl Into<Scalar>) -> Vec4 {
        vec4(self.x, self.y, self.z, w)
    }
}

impl Vec4 {
    /// The first two components.
    #[inline]
    pub const fn xy(self) -> Vec2 {
        Vec2::new(self.x, self.y)
    }

    /// The first three components.
    #[inline]
    pub const fn xyz(self) -> Vec3 {
        Vec3::new(self.x, self.y, self.z)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_length_normalizes() {
        let expected = Vec3::from_f32(2.0 / 7.0, -3.0 / 7.0, 6.0 / 7.0);
        for scale in [1, 100, 65536, 300_000_000] {
            assert_eq!(
                Vec3::from_bits([2 * scale, -3 * scale, 6 * scale]).normalized(),
                expected
            );
        }
        assert_eq!(Vec3::ZERO.normalized(), Vec3::ZERO);
    }

    #[test]
    fn products_follow_the_right_hand_and_saturate() {
        assert_eq!(Vec3::X.cross(Vec3::Y), Vec3::Z);
        let lowest = Vec3::from_bits([i32::MIN; 3]);
        assert_eq!((lowest.dot(lowest), lowest.length()), (Fx::MAX, Fx::MAX));
        assert_eq!(
            lowest.cross(Vec3::new(Fx::MIN, Fx::MAX, Fx::ZERO)).z,
            Fx::MIN
        );
    }
}
