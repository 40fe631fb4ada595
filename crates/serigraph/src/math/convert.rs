//! Colours, light levels and texture coordinates as numbers and vectors.
//!
//! A channel of 255 is 1. On the way back, each channel is clamped and rounded to the nearest.

use serigraph_core::{Rgb565, Rgba};
use serigraph_raster::{Level, Uv};

use super::fx::Fx;
use super::scalar::Scalar;
use super::vector::{Vec2, Vec3, Vec4};

#[inline]
fn from_byte(byte: u8) -> Fx {
    // 65536 / 255 is 257 and 1/255.
    Fx::from_bits(i32::from(byte) * 257 + i32::from(byte >> 7))
}

#[inline]
fn to_byte(number: Fx) -> u8 {
    ((number.to_bits().clamp(0, 1 << 16) * 255 + (1 << 15)) >> 16) as u8
}

macro_rules! conversions {
    ($($from:ty => $to:ty, |$value:ident| $body:expr;)*) => {$(
        impl From<$from> for $to {
            #[inline]
            fn from($value: $from) -> Self {
                $body
            }
        }
    )*};
}

conversions! {
    Level => Scalar, |level| Self(from_byte(level.get()));
    Scalar => Level, |number| Self::new(to_byte(number.0));
    Uv => Vec2, |uv| Self::new(uv.u, uv.v);
    Vec2 => Uv, |vector| Self::new(vector.x, vector.y);
    Rgba => Vec3, |color| Self::new(from_byte(color.r()), from_byte(color.g()), from_byte(color.b()));
    Vec3 => Rgba, |color| Self::rgb(to_byte(color.x), to_byte(color.y), to_byte(color.z));
    Rgba => Vec4, |color| Vec3::from(color).extend(from_byte(color.a()));
    Vec4 => Rgba, |color| Self::from(color.xyz()).with_alpha(to_byte(color.w));
    Rgb565 => Vec3, |color| Rgba::from(color).into();
    Vec3 => Rgb565, |color| Rgba::from(color).to_rgb565();
}
