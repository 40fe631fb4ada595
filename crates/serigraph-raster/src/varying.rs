//! The values that travel from a vertex shader to a fragment shader.

use bytemuck::{Pod, Zeroable};
use fixed::types::I16F16;
use serigraph_core::Rgba;

use crate::lanes::{GAIN, Lanes, Raised, each_lane};
use crate::viewport::PIXEL;

/// A value that is interpolated across a triangle, with perspective.
///
/// | Type | Numbers | At a pixel |
/// |---|--:|---|
/// | `()` | 0 | |
/// | [`Level`] | 1 | rounded to 8 bits |
/// | `Rgba` | 4 | each channel rounded to 8 bits |
/// | [`Uv`] | 2 | wrapped into −128 to 128, which a repeating texture cannot see |
/// | [`TiledUv`] | 2 | wrapped into 0 to 1 |
/// | `I16F16`, `[I16F16; N]` | 1, N | wrapped into −128 to 128 |
/// | tuples of 2 to 4 of these | their sum, at most 16 | |
///
/// Each number costs an addition at every pixel, and the Cortex-M0+ has registers for about two.
/// The trait is sealed.
pub trait Varying: Copy {
    #[doc(hidden)]
    type Lanes: Lanes;

    /// How far, in sub-pixels, leaving out perspective may move a value on the screen.
    #[doc(hidden)]
    const SLIP: u32;

    #[doc(hidden)]
    fn to_lanes(self) -> Self::Lanes;

    #[doc(hidden)]
    fn from_lanes(lanes: Self::Lanes) -> Self;
}

/// A texture coordinate. (0, 0) is the top left corner of the image and (1, 1) the bottom right.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Pod, Zeroable)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[repr(C)]
pub struct Uv {
    /// Across.
    #[cfg_attr(feature = "defmt", defmt(Display2Format))]
    pub u: I16F16,
    /// Down.
    #[cfg_attr(feature = "defmt", defmt(Display2Format))]
    pub v: I16F16,
}

impl Uv {
    /// The coordinate (`u`, `v`).
    pub const fn new(u: I16F16, v: I16F16) -> Self {
        Self { u, v }
    }
}

/// A [`Uv`] of which only the fraction reaches the pixel. That is all a repeating texture needs,
/// and it is quicker to look up.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct TiledUv(Uv);

impl TiledUv {
    /// At a vertex, the whole part still says how many tiles lie between it and its neighbours.
    #[inline(always)]
    pub const fn new(uv: Uv) -> Self {
        Self(uv)
    }

    /// The coordinate; at a pixel, from 0 up to 1.
    #[inline(always)]
    pub const fn get(self) -> Uv {
        self.0
    }
}

impl Varying for TiledUv {
    type Lanes = Raised<2>;
    const SLIP: u32 = Uv::SLIP;

    #[inline(always)]
    fn to_lanes(self) -> Self::Lanes {
        Raised(self.0.to_lanes())
    }

    #[inline(always)]
    fn from_lanes(Raised([u, v]): Self::Lanes) -> Self {
        let fraction = |lane: i32| I16F16::from_bits((lane as u32 >> 16) as i32);
        Self(Uv::new(fraction(u), fraction(v)))
    }
}

/// An amount of light, from 0 (none) to 255 (full).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Level(u8);

impl Level {
    /// No light.
    pub const DARK: Self = Self(0);
    /// Full light.
    pub const FULL: Self = Self(255);

    /// The level `value / 255`.
    #[inline(always)]
    pub const fn new(value: u8) -> Self {
        Self(value)
    }

    /// The level in 255ths.
    #[inline(always)]
    pub const fn get(self) -> u8 {
        self.0
    }
}

/// A byte goes to the middle of its step, so that truncating rounds and errors cannot wrap.
#[inline(always)]
fn byte_to_lane(byte: u8) -> i32 {
    i32::from(byte) << 8 | 0x80
}

#[inline(always)]
fn lane_to_byte(lane: i32) -> u8 {
    (lane >> 24) as u8
}

impl Varying for () {
    type Lanes = [i32; 0];
    const SLIP: u32 = u16::MAX as u32;

    #[inline(always)]
    fn to_lanes(self) -> Self::Lanes {
        []
    }

    #[inline(always)]
    fn from_lanes([]: Self::Lanes) {}
}

impl Varying for Level {
    type Lanes = Raised<1>;
    // Light computed at the vertices is a far rougher guess than this.
    const SLIP: u32 = PIXEL as u32;

    #[inline(always)]
    fn to_lanes(self) -> Self::Lanes {
        Raised([byte_to_lane(self.0)])
    }

    #[inline(always)]
    fn from_lanes(Raised([lane]): Self::Lanes) -> Self {
        Self(lane_to_byte(lane))
    }
}

impl Varying for Rgba {
    type Lanes = Raised<4>;
    const SLIP: u32 = PIXEL as u32 / 4;

    #[inline(always)]
    fn to_lanes(self) -> Self::Lanes {
        let (r, g) = (byte_to_lane(self.r()), byte_to_lane(self.g()));
        Raised([r, g, byte_to_lane(self.b()), byte_to_lane(self.a())])
    }

    #[inline(always)]
    fn from_lanes(Raised([r, g, b, a]): Self::Lanes) -> Self {
        let (r, g) = (lane_to_byte(r), lane_to_byte(g));
        Self::new(r, g, lane_to_byte(b), lane_to_byte(a))
    }
}

impl<const N: usize> Varying for [I16F16; N] {
    type Lanes = [i32; N];
    // A number may select a texel, so it gets only the liberty of a snapped vertex.
    const SLIP: u32 = PIXEL as u32 / 16;

    #[inline(always)]
    fn to_lanes(self) -> Self::Lanes {
        Lanes::from_fn(
            #[inline(always)]
            |lane| {
                self.as_slice()
                    .get(lane)
                    .map_or(0, |number| number.to_bits())
            },
        )
    }

    #[inline(always)]
    fn from_lanes(lanes: Self::Lanes) -> Self {
        let mut numbers = [I16F16::ZERO; N];
        each_lane!([i32; N], lane => if let Some(number) = numbers.get_mut(lane) {
            *number = I16F16::from_bits(lanes.get(lane) >> GAIN);
        });
        numbers
    }
}

/// Implements `Varying` for a type by way of another that has the same parts.
macro_rules! varying_as {
    (<$($generic:ident),*> $type:ty => $inner:ty, $outside:pat => $pack:expr, $inside:pat => $unpack:expr) => {
        impl<$($generic: Varying),*> Varying for $type {
            type Lanes = <$inner as Varying>::Lanes;
            const SLIP: u32 = <$inner>::SLIP;

            #[inline(always)]
            fn to_lanes(self) -> Self::Lanes {
                let $outside = self;
                $pack.to_lanes()
            }

            #[inline(always)]
            fn from_lanes(lanes: Self::Lanes) -> Self {
                let $inside = <$inner>::from_lanes(lanes);
                $unpack
            }
        }
    };
}

varying_as!(<> I16F16 => [I16F16; 1], a => [a], [a] => a);
varying_as!(<> Uv => [I16F16; 2], Uv { u, v } => [u, v], [u, v] => Uv { u, v });
varying_as!(<A, B, C> (A, B, C) => (A, (B, C)), (a, b, c) => (a, (b, c)), (a, (b, c)) => (a, b, c));
varying_as!(
    <A, B, C, D> (A, B, C, D) => ((A, B), (C, D)),
    (a, b, c, d) => ((a, b), (c, d)),
    ((a, b), (c, d)) => (a, b, c, d)
);

impl<A: Varying, B: Varying> Varying for (A, B) {
    type Lanes = (A::Lanes, B::Lanes);
    const SLIP: u32 = if A::SLIP < B::SLIP { A::SLIP } else { B::SLIP };

    #[inline(always)]
    fn to_lanes(self) -> Self::Lanes {
        (self.0.to_lanes(), self.1.to_lanes())
    }

    #[inline(always)]
    fn from_lanes((a, b): Self::Lanes) -> Self {
        (A::from_lanes(a), B::from_lanes(b))
    }
}
