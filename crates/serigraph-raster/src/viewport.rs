//! From clip space to the screen.

use crate::arith::{Reciprocal, mul_wide};

/// Vertices snap to 1/32 pixel. With 1/16, texel edges land on twice as many wrong pixels.
pub const SUBPIXEL_BITS: u32 = 5;
/// Sub-pixels in a pixel.
pub(crate) const PIXEL: i32 = 1 << SUBPIXEL_BITS;
/// The largest width and height of a frame. It keeps coordinates within 20 bits.
pub const MAX_SIDE: u32 = 8192;
/// Sides clip only at this many half-screens from the centre.
pub const GUARD: i32 = 4;
/// A vertex's depth is 16.8 fixed point: 0 to 65535 steps, twice this range.
pub const DEPTH_HALF_RANGE: i32 = 65535 << 7;
/// Half a step is added, so that truncating rounds and small errors cannot wrap.
pub const DEPTH_BIAS: i32 = 1 << 7;

/// x, y, z and w, in any one scale. The visible volume is `-w <= x, y, z <= w`.
pub type ClipPosition = [i32; 4];

/// The first pixel whose centre is at or after a coordinate: the top-left rule.
#[inline(always)]
pub(crate) fn first_pixel(coordinate: i32) -> i32 {
    coordinate.wrapping_add(PIXEL - 1) >> SUBPIXEL_BITS
}

/// A vertex on the screen.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub struct Corner {
    /// Sub-pixels right of the centre of pixel (0, 0).
    pub x: i32,
    /// Sub-pixels below the centre of pixel (0, 0).
    pub y: i32,
    /// See [`DEPTH_HALF_RANGE`] and [`DEPTH_BIAS`].
    pub z: i32,
    /// Clip-space w: above 0, or 0 for a vertex that must be clipped, whose `x` is then the set
    /// of planes that it lies beyond.
    pub w: i32,
}

impl Corner {
    /// Sends a vertex's triangles to the clipper, even if it is just within every plane.
    pub fn for_clipper(position: ClipPosition) -> Self {
        Self::beyond(crate::clip::planes_beyond(position).unwrap_or(0))
    }

    fn beyond(planes: u8) -> Self {
        Self {
            x: planes.into(),
            ..Self::default()
        }
    }
}

/// The size of a frame, at most [`MAX_SIDE`] each way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Viewport {
    /// In pixels.
    pub width: i32,
    /// In pixels.
    pub height: i32,
}

impl Viewport {
    /// Sub-pixels from the centre of the frame to its right and bottom edges.
    #[inline]
    pub fn half_size(self) -> [i32; 2] {
        [self.width * (PIXEL / 2), self.height * (PIXEL / 2)]
    }

    /// The centre of the frame, as a [`Corner`] gives it.
    #[inline]
    pub fn center(self) -> [i32; 2] {
        self.half_size().map(|half| half - PIXEL / 2)
    }

    /// Places a vertex, or marks it for the clipper.
    pub fn corner(self, position: ClipPosition) -> Corner {
        match crate::clip::planes_beyond(position) {
            Some(planes) => Corner::beyond(planes),
            None => self.project(position),
        }
    }

    /// Divides by w and rounds to the nearest sub-pixel, clamping to the guard band and to the
    /// near and far planes.
    #[inline(never)]
    pub fn project(self, [x, y, z, w]: ClipPosition) -> Corner {
        const ONE: i32 = 1 << 28;
        let w = w.max(1);
        let (divisor, shift) = Reciprocal::normalize(w as u32);
        let reciprocal = Reciprocal::precise(divisor);
        let scaled = |value: i32, limit: i32, scale: i32| {
            let ratio = mul_wide(value, reciprocal) >> (34 - shift);
            let ratio = ratio.clamp(-i64::from(limit), i64::from(limit)) as i32;
            ((mul_wide(ratio, scale) + i64::from(ONE / 2)) >> 28) as i32
        };
        let ([half_width, half_height], [center_x, center_y]) = (self.half_size(), self.center());
        Corner {
            x: center_x + scaled(x, GUARD * ONE, half_width),
            y: center_y - scaled(y, GUARD * ONE, half_height),
            z: DEPTH_BIAS + DEPTH_HALF_RANGE + scaled(z, ONE, DEPTH_HALF_RANGE),
            w,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_volume_maps_to_the_frame_and_the_whole_depth_range() {
        let viewport = Viewport {
            width: 240,
            height: 135,
        };
        for w in [1, 3, 65536, 1_234_567, i32::MAX] {
            let near = viewport.project([-w, w, -w, w]);
            assert_eq!((near.x, near.y, near.z), (-16, -16, DEPTH_BIAS));
            let far = viewport.project([w, -w, w, w]);
            let corner = (240 * 32 - 16, 135 * 32 - 16, (65535 << 8) + DEPTH_BIAS);
            assert_eq!((far.x, far.y, far.z), corner);
        }
    }
}
