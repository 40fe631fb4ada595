//! Converts between a camera's depths and those of a range that was fitted within it.

use serigraph_depth::{Depth32, DepthRange};

use crate::viewport::ClipPosition;

/// The camera's depths that the two ends of the buffer stand for.
///
/// For either lens, one depth is a linear function of the other. Objects in the world keep clear of
/// the outer 1/32 at each end of a fitted range. The camera's depths beyond the range are packed in
/// there, so that clip-space layers in front of everything stay in order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct DepthMap {
    planes: DepthRange,
    /// Both have 31 fractional bits, and their sum is at most 1.
    start: u32,
    /// Above 0.
    span: u32,
}

impl DepthMap {
    /// A depth of 1, with the fractional bits that [`new`](Self::new) takes.
    pub const ONE: u32 = 1 << Self::BITS;
    /// Those fractional bits.
    pub const BITS: u32 = 31;
    const PACKING_BITS: u32 = 5;

    /// For a buffer that spans the camera's own `planes`.
    pub const fn identity(planes: DepthRange) -> Self {
        Self::new(planes, 0, Self::ONE)
    }

    /// For a buffer that spans `planes`, which are at the camera's depths `start` and `end`. These
    /// are at most 1.
    pub const fn new(planes: DepthRange, start: u32, end: u32) -> Self {
        let start = if start < end { start } else { end - 1 };
        Self {
            planes,
            start,
            span: end - start,
        }
    }

    /// The planes at the two ends of the buffer. They are the camera's, or lie between them.
    pub const fn planes(self) -> DepthRange {
        self.planes
    }

    /// The stored depth for one of the camera's.
    pub fn to_stored(self, depth: Depth32) -> Depth32 {
        Depth32::from_bits(self.scaled(depth.to_bits(), u32::MAX))
    }

    /// The camera's depth for a stored one.
    #[inline]
    pub fn to_camera(self, stored: Depth32) -> Depth32 {
        if self.span == Self::ONE {
            return stored;
        }
        const PACKING: u32 = 1 << DepthMap::PACKING_BITS;
        let stored = stored.to_bits();
        let scaled = ((u64::from(stored) * u64::from(self.span)) >> Self::BITS) as u32;
        let linear = scaled.saturating_add(self.start << 1);
        let (most, least) = (
            stored.saturating_mul(PACKING),
            !(!stored).saturating_mul(PACKING),
        );
        Depth32::from_bits(linear.min(most).max(least))
    }

    /// Moves a position in the camera's clip space to the fitted one. No frame is fitted that draws
    /// a vertex beyond the near or far plane, so such a vertex stays as it is.
    #[inline(never)]
    pub fn clip_position(&self, [x, y, z, w]: ClipPosition) -> ClipPosition {
        if self.span == Self::ONE || w <= 0 || z.unsigned_abs() > w as u32 {
            return [x, y, z, w];
        }
        let past_near = self.scaled(z.wrapping_add(w) as u32, 2 * w as u32);
        [x, y, (past_near as i32).wrapping_sub(w), w]
    }

    /// Maps the fraction `depth / whole` to one with the same denominator.
    fn scaled(self, depth: u32, whole: u32) -> u32 {
        let past_start = (u64::from(depth) << Self::BITS)
            .saturating_sub(u64::from(self.start) * u64::from(whole));
        let linear = past_start / u64::from(self.span.max(1));
        let most = whole - ((whole - depth) >> Self::PACKING_BITS);
        (linear.min(most.into()) as u32).max(depth >> Self::PACKING_BITS)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use serigraph_depth::I16F16;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: prop::test_runner::RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn depths_keep_their_order_and_come_back(ends: [u32; 2], depth in 0..u32::MAX) {
            let [a, b] = ends.map(|end| (end >> 1).max(1));
            let planes = DepthRange::orthographic(I16F16::ZERO, I16F16::ONE).unwrap();
            let map = DepthMap::new(planes, a.min(b), a.max(b));
            let [stored, next] = [depth, depth + 1].map(|bits| map.to_stored(Depth32::from_bits(bits)));
            prop_assert!(stored <= next);
            prop_assert!(map.to_camera(stored).to_bits().abs_diff(depth) <= 32);
            for end in [Depth32::NEAR, Depth32::FAR] {
                prop_assert_eq!((map.to_stored(end), map.to_camera(end)), (end, end));
            }
            prop_assert_eq!(DepthMap::identity(planes).to_camera(stored), stored);
        }
    }
}
