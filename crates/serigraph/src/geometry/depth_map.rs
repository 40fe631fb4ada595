//! Converts between a camera's depths and those of a range that was fitted within it.

use serigraph_raster::internal::ClipPosition;

use crate::Depth32;

/// The camera's depths that the two ends of the buffer stand for.
///
/// For either lens, one depth is a linear function of the other. Objects in the world keep clear of
/// the outer 1/32 at each end of a fitted range. The camera's depths beyond the range are packed in
/// there, so that clip-space layers in front of everything stay in order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct DepthMap {
    /// Both have 31 fractional bits, and their sum is at most 1.
    start: u32,
    /// Above 0.
    span: u32,
}

impl DepthMap {
    /// A depth of 1, with the fractional bits that [`new`](Self::new) takes.
    pub const ONE: u32 = 1 << Self::BITS;
    pub const BITS: u32 = 31;
    /// For a buffer that spans the camera's own range.
    pub const IDENTITY: Self = Self::new(0, Self::ONE);
    const PACKING_BITS: u32 = 5;

    /// For a buffer that spans the camera's depths from `start` to `end`, which is at most 1.
    pub const fn new(start: u32, end: u32) -> Self {
        let start = if start < end { start } else { end - 1 };
        Self {
            start,
            span: end - start,
        }
    }

    /// The stored depth for one of the camera's.
    pub fn to_stored(self, depth: Depth32) -> Depth32 {
        Depth32::from_bits(self.scaled(depth.to_bits(), u32::MAX))
    }

    /// The camera's depth for a stored one.
    #[inline]
    pub fn to_camera(self, stored: Depth32) -> Depth32 {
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
    pub fn clip_position(self, [x, y, z, w]: ClipPosition) -> ClipPosition {
        if self == Self::IDENTITY || w <= 0 || z.unsigned_abs() > w as u32 {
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

    use super::*;

    proptest! {
        #![proptest_config(crate::exact::seeded())]

        #[test]
        fn depths_keep_their_order_and_come_back(ends: [u32; 2], depth in 0..u32::MAX) {
            let [a, b] = ends.map(|end| (end >> 1).max(1));
            let map = DepthMap::new(a.min(b), a.max(b));
            let [stored, next] = [depth, depth + 1].map(|bits| map.to_stored(Depth32::from_bits(bits)));
            prop_assert!(stored <= next);
            prop_assert!(map.to_camera(stored).to_bits().abs_diff(depth) <= 32);
            for end in [Depth32::NEAR, Depth32::FAR] {
                prop_assert_eq!((map.to_stored(end), map.to_camera(end)), (end, end));
            }
            prop_assert_eq!(DepthMap::IDENTITY.to_camera(stored), stored);
        }
    }
}
