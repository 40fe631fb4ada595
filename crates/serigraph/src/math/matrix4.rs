//! A 4x4 matrix, for projections.

use core::ops::Mul;

use serigraph_raster::internal::mul_wide;

use super::fx::Fx;
use super::integer::saturate;
use super::transform::Transform;
use super::vector::{Vec3, Vec4};

/// A matrix that multiplies column vectors. Each result is rounded once, and saturates.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Matrix4 {
    /// The rows, which give x, y, z and w.
    pub rows: [Vec4; 4],
}

impl Matrix4 {
    /// Its product with a point, whose w is 1.
    pub fn point(&self, point: Vec3) -> Vec4 {
        *self * Vec4::from([point.x, point.y, point.z, Fx::ONE])
    }

    /// Its product with a direction, whose w is 0.
    pub fn vector(&self, vector: Vec3) -> Vec4 {
        *self * Vec4::from([vector.x, vector.y, vector.z, Fx::ZERO])
    }
}

#[inline(never)]
fn dot(a: &[Fx; 4], b: &[Fx; 4]) -> Fx {
    let products = a
        .iter()
        .zip(b)
        .map(|(a, b)| mul_wide(a.to_bits(), b.to_bits()) >> 2);
    Fx::from_bits(saturate((products.sum::<i64>() + (1 << 13)) >> 14))
}

impl Mul<Vec4> for Matrix4 {
    type Output = Vec4;

    fn mul(self, vector: Vec4) -> Vec4 {
        (self
            .rows
            .map(|row| dot(&row.to_array(), &vector.to_array())))
        .into()
    }
}

/// Applies the transform first.
impl Mul<Transform> for Matrix4 {
    type Output = Self;

    fn mul(self, transform: Transform) -> Self {
        let ([a, b, c], origin) = (transform.rows, transform.origin);
        let columns = [
            [a.x, b.x, c.x, Fx::ZERO],
            [a.y, b.y, c.y, Fx::ZERO],
            [a.z, b.z, c.z, Fx::ZERO],
            [origin.x, origin.y, origin.z, Fx::ONE],
        ];
        let product = |row: Vec4| columns.map(|column| dot(&row.to_array(), &column)).into();
        Self {
            rows: self.rows.map(product),
        }
    }
}
