//! What a fragment shader is told, and what it may answer.

use serigraph_blend::Source;
use serigraph_core::{Color, Face, Rgb565, Rgba, mul8};
use serigraph_depth::{Depth32, DepthRange, I16F16, PlaneDepth};

use crate::arith::{Reciprocal, mul_wide};
use crate::depth_map::DepthMap;

/// Where a fragment lies. Whatever a shader does not read costs nothing.
#[derive(Clone, Copy, Debug)]
pub struct Fragment {
    x: i32,
    y: i32,
    depth: PlaneDepth,
    face: Face,
    depth_map: DepthMap,
}

impl Fragment {
    #[inline(always)]
    pub(crate) fn new(
        [x, y]: [i32; 2],
        depth: PlaneDepth,
        face: Face,
        depth_map: &DepthMap,
    ) -> Self {
        Self {
            x,
            y,
            depth,
            face,
            depth_map: *depth_map,
        }
    }

    /// The pixel's column, from the left of the frame.
    #[inline(always)]
    pub fn x(self) -> i32 {
        self.x
    }

    /// The pixel's row, from the top of the frame.
    #[inline(always)]
    pub fn y(self) -> i32 {
        self.y
    }

    /// The depth between the camera's near and far planes, before any `Offset`.
    #[inline(always)]
    pub fn depth(self) -> Depth32 {
        self.depth_map.to_camera(self.depth.stored())
    }

    /// The distance in front of the camera, which under perspective is w in clip space. It comes
    /// from the depth, by a division.
    #[inline(always)]
    pub fn w(self) -> I16F16 {
        distance(self.depth_map.planes(), self.depth.stored())
    }

    /// Which side of the triangle is seen.
    #[inline(always)]
    pub fn face(self) -> Face {
        self.face
    }
}

/// [`DepthRange::distance`] to 24 bits, without its 128-bit division.
#[inline(never)]
fn distance(range: DepthRange, depth: Depth32) -> I16F16 {
    let (near, far) = (range.near().to_bits(), range.far().to_bits());
    let past_near = u64::from(depth.to_bits()) * u64::from(far.abs_diff(near));
    if !range.is_perspective() {
        return I16F16::from_bits(near.saturating_add_unsigned((past_near >> 32) as u32));
    }
    // near × far / (far − depth × (far − near)), with both cut to their top 32 bits.
    let top = |value: u64| {
        let zeros = value.leading_zeros() & 63;
        ((value << zeros >> 32) as u32, zeros)
    };
    let (dividend, dividend_zeros) = top(mul_wide(near, far) as u64);
    let (divisor, divisor_zeros) = top(((far as u64) << 32) - past_near);
    let quotient = mul_wide((dividend >> 1) as i32, Reciprocal::precise(divisor));
    let bits = quotient.wrapping_shr(29 + dividend_zeros - divisor_zeros);
    I16F16::from_bits(bits.min(far.into()).max(near.into()) as i32)
}

/// A fragment shader's result: `Rgb565` (opaque), `Rgba`, `Source<Rgb565>` (with alpha), or an
/// `Option` of one, where `None` discards the fragment.
///
/// A result in the target's own format needs no conversion, and one that is not an `Option` is
/// computed only for pixels that pass the stencil and depth tests.
pub trait Shaded: Copy {
    /// Whether [`source`](Self::source) can be `None`.
    const MAY_DISCARD: bool = false;

    /// Whether it has a [`depth`](Self::depth) of its own.
    const HAS_DEPTH: bool = false;

    /// The colour and alpha to blend, or `None` to leave every buffer as it is.
    fn source<C: Color>(self) -> Option<Source<C>>;

    /// What a [`Dithered`](crate::Dithered) target draws instead.
    #[inline(always)]
    fn dithered_at(self, _at: Fragment) -> Self {
        self
    }

    /// The depth to test and write in place of the triangle's.
    #[inline(always)]
    fn depth(self) -> Option<Depth32> {
        None
    }

    /// The same colour at another depth between the camera's near and far planes, as `SV_Depth`
    /// gives. Such a pass shades every pixel before testing it, one pixel at a time.
    #[inline(always)]
    fn with_depth(self, depth: Depth32) -> WithDepth<Self> {
        WithDepth(self, depth)
    }

    /// The same colour with its alpha scaled by `opacity / 255`.
    #[inline(always)]
    fn with_opacity(self, opacity: u8) -> WithOpacity<Self> {
        WithOpacity(self, opacity)
    }
}

impl Shaded for Rgb565 {
    #[inline(always)]
    fn source<C: Color>(self) -> Option<Source<C>> {
        Some(Source::new(C::from_rgb565(self), 255))
    }
}

impl Shaded for Rgba {
    #[inline(always)]
    fn source<C: Color>(self) -> Option<Source<C>> {
        Some(Source::new(C::from_rgba(self), self.a()))
    }

    #[inline(always)]
    fn dithered_at(self, at: Fragment) -> Self {
        self.dithered(at.x, at.y)
    }
}

impl Shaded for Source<Rgb565> {
    #[inline(always)]
    fn source<C: Color>(self) -> Option<Source<C>> {
        Some(Source::new(C::from_rgb565(self.color()), self.alpha()))
    }
}

impl<S: Shaded> Shaded for Option<S> {
    const MAY_DISCARD: bool = true;
    const HAS_DEPTH: bool = S::HAS_DEPTH;

    #[inline(always)]
    fn depth(self) -> Option<Depth32> {
        self?.depth()
    }

    #[inline(always)]
    fn source<C: Color>(self) -> Option<Source<C>> {
        self?.source()
    }

    #[inline(always)]
    fn dithered_at(self, at: Fragment) -> Self {
        Some(self?.dithered_at(at))
    }
}

/// What [`Shaded::with_depth`] returns.
#[derive(Clone, Copy, Debug)]
pub struct WithDepth<S>(S, Depth32);

impl<S: Shaded> Shaded for WithDepth<S> {
    // It is shaded before the tests, as one that may discard is.
    const MAY_DISCARD: bool = true;
    const HAS_DEPTH: bool = true;

    #[inline(always)]
    fn source<C: Color>(self) -> Option<Source<C>> {
        self.0.source()
    }

    #[inline(always)]
    fn depth(self) -> Option<Depth32> {
        Some(self.1)
    }

    #[inline(always)]
    fn dithered_at(self, at: Fragment) -> Self {
        Self(self.0.dithered_at(at), self.1)
    }
}

/// What [`Shaded::with_opacity`] returns.
#[derive(Clone, Copy, Debug)]
pub struct WithOpacity<S>(S, u8);

impl<S: Shaded> Shaded for WithOpacity<S> {
    const MAY_DISCARD: bool = S::MAY_DISCARD;
    const HAS_DEPTH: bool = S::HAS_DEPTH;

    #[inline(always)]
    fn depth(self) -> Option<Depth32> {
        self.0.depth()
    }

    #[inline(always)]
    fn source<C: Color>(self) -> Option<Source<C>> {
        let source = self.0.source::<C>()?;
        Some(Source::new(source.color(), mul8(source.alpha(), self.1)))
    }

    #[inline(always)]
    fn dithered_at(self, at: Fragment) -> Self {
        Self(self.0.dithered_at(at), self.1)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: prop::test_runner::RngSeed::Fixed(1), cases: 4000, ..ProptestConfig::default() })]

        #[test]
        fn distance_is_the_depth_units(planes: [i32; 2], down in [0..31u32, 0..31], gap: u32, closeness in 0..32u32) {
            let [a, b] = [0, 1].map(|i| I16F16::from_bits(planes[i] >> down[i]));
            let ranges = [
                DepthRange::orthographic(a.min(b), a.max(b)),
                DepthRange::perspective(a.saturating_abs(), a.saturating_abs().saturating_add(b.saturating_abs())),
            ];
            for range in ranges.into_iter().flatten() {
                // The depth unit takes all ones for 1, so the last bit of a depth is in doubt.
                let bits = !(gap >> closeness);
                let [low, high] = [bits.saturating_sub(1), bits].map(|bits| i64::from(range.distance(Depth32::from_bits(bits)).to_bits()));
                let found = i64::from(distance(range, Depth32::from_bits(bits)).to_bits());
                let slack = 2 + (high.abs() >> 24);
                prop_assert!((low - slack..=high + slack).contains(&found), "{low} {found} {high}");
            }
        }
    }
}
