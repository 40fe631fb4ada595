//! Noise for a dissolve that needs no texture coordinates.

use serigraph::prelude::*;

/// Smooth grey noise through the object's space, with about five patches to a unit.
pub struct Noise;

impl Paint for Noise {
    type Varying = [Fx; 3];
    type Color = Rgba;

    fn vertex(&self, vertex: Vertex<'_>) -> [Fx; 3] {
        (vertex.position() * fx(5.0)).to_array()
    }

    #[inline(never)]
    fn color(&self, point: [Fx; 3]) -> Rgba {
        let sum = 3 * octave(point) + octave(point.map(|along| along.wrapping_mul_int(3)));
        // A sum of noises crowds round its middle, so spread it out. 0 would show at any amount.
        let value = (128 + (sum - 512) / 2).clamp(1, 255) as u8;
        Rgba::rgb(value, value, value)
    }
}

/// From 0 to 255.
fn octave(point: [Fx; 3]) -> i32 {
    let corner = |corner: u32| {
        let (mut hash, mut weight) = (0u32, Fx::ONE);
        for (axis, along) in (0..).zip(point) {
            let (is_upper, share) = (corner >> axis & 1, along.frac());
            let eased = share * share * (fx(3.0) - share * 2);
            weight *= if is_upper == 1 {
                eased
            } else {
                Fx::ONE - eased
            };
            let cell = ((along.to_bits() >> 16) as u32).wrapping_add(is_upper);
            hash = (hash ^ cell).wrapping_add(1).wrapping_mul(0x9e37_79b1);
            hash ^= hash >> 15;
        }
        weight * (hash >> 24) as i32
    };
    (0..8).map(corner).sum::<Fx>().to_num()
}
