//! The frame's light.

use crate::math::rescale;
use crate::{Fx, Level, Normal, Transform, Vec3, fx};

/// A white light from far away, and an even one from everywhere.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Lighting {
    to_light: Vec3,
    diffuse: Fx,
    ambient: Fx,
}

impl Lighting {
    /// Light from above, to the right and in front.
    pub const DEFAULT: Self = Self::new(Vec3::from_ints(2, 3, 6), fx(0.8), fx(0.2));

    /// A surface gets `ambient + diffuse × max(0, normal · to_light)`, at most 1. The direction
    /// is in the world and may have any length; the amounts are taken as from 0 to 4.
    pub const fn new(to_light: Vec3, diffuse: Fx, ambient: Fx) -> Self {
        Self {
            to_light,
            diffuse,
            ambient,
        }
    }

    /// Moves the light into an object's space, which is cheaper than moving every normal out.
    /// Under a transform that stretches, the edge of the shade is right and the brightness
    /// approximate.
    #[inline(never)]
    pub(crate) fn in_object_space(&self, transform: &Transform) -> ObjectLighting {
        let mut world = self.to_light.to_bits();
        rescale(&mut world);
        let dot = |a: [i32; 3], b: [i32; 3]| a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
        let mut direction = [0; 3];
        for (along, row) in direction.iter_mut().zip(transform.rough_inverse().0) {
            *along = dot(row, world);
        }
        rescale(&mut direction);
        // Levels have 8 fractional bits here, and a normal's length is 127.
        let amount = |amount: Fx| (amount.to_bits().clamp(0, 4 << 16) as u32 * 255) >> 8;
        let length = (dot(direction, direction) as u32).isqrt().max(1 << 13);
        let scale = (((amount(self.diffuse) << 13) / length) << 3) / 127;
        ObjectLighting {
            to_light: direction.map(|along| (along * scale as i32 + (1 << 15)) >> 16),
            ambient: amount(self.ambient) as i32 + 128,
        }
    }
}

impl Default for Lighting {
    fn default() -> Self {
        Self::DEFAULT
    }
}

/// The frame's [`Lighting`] as one object meets it: see [`DrawInfo::lighting`](crate::DrawInfo).
#[derive(Clone, Copy, Debug)]
pub struct ObjectLighting {
    to_light: [i32; 3],
    ambient: i32,
}

impl ObjectLighting {
    /// The light on a surface with this normal, in three 32-bit multiplies.
    #[inline(always)]
    pub fn level(&self, normal: Normal) -> Level {
        let ([x, y, z], [a, b, c]) = (normal.to_bits().map(i32::from), self.to_light);
        let direct = (x * a + y * b + z * c).max(0);
        Level::new(((self.ambient + direct) >> 8).clamp(0, 255) as u8)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Angle;

    #[test]
    fn light_follows_lambert_on_a_turned_and_scaled_object() {
        let lighting = Lighting::new(Vec3::from_ints(2, 3, 6), fx(0.9), fx(0.1));
        let turned = Transform::scale(fx(300.0)).then(Transform::rotation_y(Angle::QUARTER_TURN));
        let light = lighting.in_object_space(&turned);
        // The object's −x faces the world's +z, and its +z the world's +x.
        for (normal, cosine) in [
            (-Vec3::X, 6.0),
            (Vec3::Y, 3.0),
            (Vec3::Z, 2.0),
            (Vec3::X, 0.0),
        ] {
            let expected = 255.0 * (0.1 + 0.9 * cosine / 7.0);
            assert!((f32::from(light.level(Normal::new(normal)).get()) - expected).abs() < 0.8);
        }
    }
}
