//! Any blend equation on 8-bit channels, reduced to masks and weights so that no pixel needs a `match`.
//!
//! Products are kept whole and the result is rounded once, so it is the nearest to the real one.

use serigraph_core::Rgba;

use crate::{Blend, BlendOp, Equation, Factor};

const COLOR_BYTES: u32 = 0x00FF_FFFF;
const ALPHA_BYTE: u32 = 0xFF00_0000;

/// The colour and alpha equations of a [`Blend`], ready to apply. The mask is not part of it.
#[derive(Clone, Copy)]
pub(crate) struct General {
    src: Selector,
    dst: Selector,
    color: Weights,
    alpha: Weights,
}

impl General {
    #[inline(always)]
    pub(crate) const fn new(blend: Blend) -> Self {
        let (color, alpha) = (blend.get_color(), blend.get_alpha());
        let ((color_src, color_dst), (alpha_src, alpha_dst)) = (factors(color), factors(alpha));
        Self {
            src: Selector::new(color_src, alpha_src),
            dst: Selector::new(color_dst, alpha_dst),
            color: Weights::new(color.op),
            alpha: Weights::new(alpha.op),
        }
    }

    #[inline(always)]
    pub(crate) fn apply(&self, src: Rgba, dst: Rgba) -> Rgba {
        let (f, g) = (self.src.select(src, dst), self.dst.select(src, dst));
        Rgba::new(
            self.color.combine(src.r(), f.r(), dst.r(), g.r()),
            self.color.combine(src.g(), f.g(), dst.g(), g.g()),
            self.color.combine(src.b(), f.b(), dst.b(), g.b()),
            self.alpha.combine(src.a(), f.a(), dst.a(), g.a()),
        )
    }
}

/// [`Blend::ALPHA`] on two channels at a time. It gives what [`General`] gives.
#[inline(always)]
pub(crate) fn alpha(src: Rgba, dst: Rgba) -> Rgba {
    const LANES: u32 = 0x00FF_00FF;
    let alpha = u32::from(src.a());
    let mix = |src: u32, dst: u32| {
        let sum = (src & LANES) * alpha + (dst & LANES) * (255 - alpha) + 0x0080_0080;
        ((sum + ((sum >> 8) & LANES)) >> 8) & LANES
    };
    let (src, dst) = (src.to_bits(), dst.to_bits());
    Rgba::from_bits(mix(src, dst) + (mix(src >> 8, dst >> 8) << 8))
}

#[inline(always)]
const fn factors(equation: Equation) -> (Factor, Factor) {
    match equation.op {
        BlendOp::Min | BlendOp::Max => (Factor::One, Factor::One),
        _ => (equation.src, equation.dst),
    }
}

/// Picks a factor for all four channels. Each field has 0xFF in the bytes of the channels that use it.
#[derive(Clone, Copy)]
struct Selector {
    src_color: u32,
    dst_color: u32,
    src_alpha: u32,
    dst_alpha: u32,
    saturate: u32,
    one_minus: u32,
}

impl Selector {
    #[inline(always)]
    const fn new(color: Factor, alpha: Factor) -> Self {
        use Factor::*;

        let alpha = if matches!(alpha, SrcAlphaSaturate) {
            One
        } else {
            alpha
        };
        macro_rules! bytes_using {
            ($factors:pat) => {
                (matches!(color, $factors) as u32 * COLOR_BYTES)
                    + (matches!(alpha, $factors) as u32 * ALPHA_BYTE)
            };
        }
        Self {
            src_color: bytes_using!(SrcColor | OneMinusSrcColor),
            dst_color: bytes_using!(DstColor | OneMinusDstColor),
            src_alpha: bytes_using!(SrcAlpha | OneMinusSrcAlpha),
            dst_alpha: bytes_using!(DstAlpha | OneMinusDstAlpha),
            saturate: bytes_using!(SrcAlphaSaturate),
            one_minus: bytes_using!(
                One | OneMinusSrcColor | OneMinusDstColor | OneMinusSrcAlpha | OneMinusDstAlpha
            ),
        }
    }

    #[inline(always)]
    fn select(&self, src: Rgba, dst: Rgba) -> Rgba {
        let splat = |value: u8| u32::from(value) * 0x0101_0101;
        Rgba::from_bits(
            (src.to_bits() & self.src_color)
                ^ (dst.to_bits() & self.dst_color)
                ^ (splat(src.a()) & self.src_alpha)
                ^ (splat(dst.a()) & self.dst_alpha)
                ^ (splat(src.a().min(!dst.a())) & self.saturate)
                ^ self.one_minus,
        )
    }
}

/// Every operation is a weighted sum of the two products and of the source's excess over the other.
#[derive(Clone, Copy)]
struct Weights {
    src: i32,
    dst: i32,
    excess: i32,
}

impl Weights {
    #[inline(always)]
    const fn new(op: BlendOp) -> Self {
        let (src, dst, excess) = match op {
            BlendOp::Add => (1, 1, 0),
            BlendOp::Sub => (0, 0, 1),
            BlendOp::RevSub => (-1, 1, 1),
            BlendOp::Min => (1, 0, -1),
            BlendOp::Max => (0, 1, 1),
        };
        Self { src, dst, excess }
    }

    #[inline(always)]
    fn combine(&self, src: u8, src_factor: u8, dst: u8, dst_factor: u8) -> u8 {
        let src = i32::from(src) * i32::from(src_factor);
        let dst = i32::from(dst) * i32::from(dst_factor);
        let sum = self.src * src + self.dst * dst + self.excess * (src - dst).max(0);
        // No operation's sum is negative. This divides by 255 and rounds, as `mul8` does.
        let sum = (sum as u32).min(255 * 255) + 128;
        ((sum + (sum >> 8)) >> 8) as u8
    }
}
