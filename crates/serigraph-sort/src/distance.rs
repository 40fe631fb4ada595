//! How far an object is from the camera, for ordering only.

use fixed::types::I16F16;

/// An object's distance from the camera. Nearer is less.
///
/// It serves only to compare objects, so it takes no square root. Measure all the objects of a frame
/// in the same way: [`between`](Self::between) is squared and the other two are not.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Distance(pub(crate) i64);

impl Distance {
    /// At the camera. Objects that all have this distance stay in the order they were pushed in.
    pub const ZERO: Self = Self(0);

    /// A distance that is already known. It may be negative.
    pub const fn new(distance: I16F16) -> Self {
        // 29 fraction bits, like the others.
        Self((distance.to_bits() as i64) << 13)
    }

    /// The distance between a perspective camera and an object's centre. No two points overflow it.
    pub fn between(a: [I16F16; 3], b: [I16F16; 3]) -> Self {
        let square = |axis: usize| {
            let length = u64::from(a[axis].to_bits().abs_diff(b[axis].to_bits()));
            u128::from(length * length)
        };
        Self(((square(0) + square(1) + square(2)) >> 3) as i64)
    }

    /// How far `center` is in front of an orthographic camera at `eye` that looks along `forward`;
    /// negative if it is behind. `forward` need not have length 1.
    pub fn along(eye: [I16F16; 3], forward: [I16F16; 3], center: [I16F16; 3]) -> Self {
        let term = |axis: usize| {
            let length = i64::from(center[axis].to_bits()) - i64::from(eye[axis].to_bits());
            // Less than 2³² times at most 2³¹.
            i128::from(length * i64::from(forward[axis].to_bits()))
        };
        Self(((term(0) + term(1) + term(2)) >> 3) as i64)
    }

    /// As a number to show, which is squared if it came from [`between`](Self::between).
    #[inline]
    pub fn to_f64(self) -> f64 {
        self.0 as f64 / f64::from(1 << 29)
    }
}
