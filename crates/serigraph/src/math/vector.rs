//! Points and directions.

use core::ops::{Add, Mul, Neg, Sub};

use bytemuck::{Pod, Zeroable};

use super::fx::{Fx, fx, narrow, product};
use super::integer::saturate;

/// A point or a direction.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Pod, Zeroable)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[repr(C)]
pub struct Vec3 {
    /// To the right.
    #[cfg_attr(feature = "defmt", defmt(Display2Format))]
    pub x: Fx,
    /// Up.
    #[cfg_attr(feature = "defmt", defmt(Display2Format))]
    pub y: Fx,
    /// Towards the viewer.
    #[cfg_attr(feature = "defmt", defmt(Display2Format))]
    pub z: Fx,
}

impl Vec3 {
    /// The origin.
    pub const ZERO: Self = Self::from_ints(0, 0, 0);
    /// One unit along x.
    pub const X: Self = Self::from_ints(1, 0, 0);
    /// One unit along y.
    pub const Y: Self = Self::from_ints(0, 1, 0);
    /// One unit along z.
    pub const Z: Self = Self::from_ints(0, 0, 1);

    /// From its coordinates.
    pub const fn new(x: Fx, y: Fx, z: Fx) -> Self {
        Self { x, y, z }
    }

    /// From whole numbers.
    pub const fn from_ints(x: i16, y: i16, z: i16) -> Self {
        Self::from_bits([(x as i32) << 16, (y as i32) << 16, (z as i32) << 16])
    }

    /// From floats, each by [`fx`].
    pub const fn from_f32(x: f32, y: f32, z: f32) -> Self {
        Self::new(fx(x), fx(y), fx(z))
    }

    /// x, y and z.
    pub const fn to_array(self) -> [Fx; 3] {
        [self.x, self.y, self.z]
    }

    pub(crate) const fn from_bits([x, y, z]: [i32; 3]) -> Self {
        Self::new(Fx::from_bits(x), Fx::from_bits(y), Fx::from_bits(z))
    }

    pub(crate) const fn to_bits(self) -> [i32; 3] {
        [self.x.to_bits(), self.y.to_bits(), self.z.to_bits()]
    }

    /// `self + other`, for constants.
    pub const fn plus(self, other: Self) -> Self {
        let (x, y) = (
            self.x.saturating_add(other.x),
            self.y.saturating_add(other.y),
        );
        Self::new(x, y, self.z.saturating_add(other.z))
    }

    /// `self - other`, for constants.
    pub const fn minus(self, other: Self) -> Self {
        let (x, y) = (
            self.x.saturating_sub(other.x),
            self.y.saturating_sub(other.y),
        );
        Self::new(x, y, self.z.saturating_sub(other.z))
    }

    /// `self * factor`, for constants.
    pub const fn times(self, factor: Fx) -> Self {
        let (x, y) = (
            narrow(product(self.x, factor)),
            narrow(product(self.y, factor)),
        );
        Self::new(x, y, narrow(product(self.z, factor)))
    }

    /// The dot product.
    pub const fn dot(self, other: Self) -> Fx {
        let sum = product(self.x, other.x).saturating_add(product(self.y, other.y));
        narrow(sum.saturating_add(product(self.z, other.z)))
    }

    /// The cross product.
    pub const fn cross(self, other: Self) -> Self {
        Self::new(
            narrow(product(self.y, other.z) - product(self.z, other.y)),
            narrow(product(self.z, other.x) - product(self.x, other.z)),
            narrow(product(self.x, other.y) - product(self.y, other.x)),
        )
    }

    /// The length.
    pub const fn length(self) -> Fx {
        Fx::from_bits(saturate(self.square().isqrt() as i64))
    }

    /// The same direction with length 1; the zero vector stays as it is.
    pub const fn normalized(self) -> Self {
        let [x, y, z] = self.to_bits();
        // Lengthening a short vector first keeps the rounding of its length out of the result.
        let longest = x.unsigned_abs() | y.unsigned_abs() | z.unsigned_abs();
        let up = longest.leading_zeros().saturating_sub(2);
        let long = Self::from_bits([x << up, y << up, z << up]);
        let length = long.square().isqrt();
        Self::new(
            share(long.x, length),
            share(long.y, length),
            share(long.z, length),
        )
    }

    const fn square(self) -> u64 {
        let (x, y) = (
            product(self.x, self.x) as u64,
            product(self.y, self.y) as u64,
        );
        x + y + product(self.z, self.z) as u64
    }
}

const fn share(part: Fx, whole: u64) -> Fx {
    let magnitude = (part.to_bits().unsigned_abs() as u64) << 16;
    match (magnitude + whole / 2).checked_div(whole) {
        Some(bits) => Fx::from_bits(bits as i32 * part.to_bits().signum()),
        None => Fx::ZERO,
    }
}

impl From<[Fx; 3]> for Vec3 {
    fn from([x, y, z]: [Fx; 3]) -> Self {
        Self { x, y, z }
    }
}

impl Add for Vec3 {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        self.plus(other)
    }
}

impl Sub for Vec3 {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self.minus(other)
    }
}

impl Neg for Vec3 {
    type Output = Self;

    fn neg(self) -> Self {
        Self::ZERO.minus(self)
    }
}

impl Mul<Fx> for Vec3 {
    type Output = Self;

    fn mul(self, factor: Fx) -> Self {
        self.times(factor)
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
