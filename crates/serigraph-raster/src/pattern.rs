//! Where a pixel's four samples lie: the rotated grid that Vulkan and Direct3D call standard.
//!
//! ```text
//! . 0 . .
//! . . . 1
//! 2 . . .
//! . . 3 .
//! ```
//!
//! Each sample has a row of its own, so a frame is four times as many evenly spaced *sample rows*,
//! and one walk down an edge serves all four samples.

use serigraph_core::Coverage;

use crate::viewport::PIXEL;

/// Samples in a pixel.
pub const SAMPLES: usize = 4;
/// Pixels whose samples fill a [`Coverage`].
pub(crate) const PIXELS_IN_RUN: usize = Coverage::RUN / SAMPLES;
/// Eighths of a pixel right of and below its centre.
pub(crate) type Eighths = [i8; 2];
/// Where each sample is.
pub(crate) const POSITIONS: [Eighths; SAMPLES] = [[-1, -3], [3, -1], [-3, 1], [1, 3]];

/// Sub-pixels in an eighth of a pixel.
pub(crate) const EIGHTH: i32 = PIXEL / 8;
/// Sub-pixels from a pixel's centre to its farthest sample, along either axis.
pub(crate) const REACH: i32 = 3 * EIGHTH;
/// Sub-pixels between sample rows. Row 0 is [`REACH`] above the centres of the first pixels.
pub(crate) const ROW_PITCH: i32 = 2 * EIGHTH;

/// The first sample row at or below `y`: the top-left rule.
#[inline(always)]
pub(crate) fn first_sample_row(y: i32) -> i32 {
    y.wrapping_add(REACH + ROW_PITCH - 1) >> ROW_PITCH.ilog2()
}

/// Where to shade a pixel, given its covered samples in the low four bits of `mask`.
///
/// The point is inside the triangle, because it lies between covered samples. Outside, a colour
/// could wrap around and a texture show its neighbour in an atlas.
#[inline(always)]
pub(crate) fn centroid(mask: u32) -> Eighths {
    static CENTROIDS: [Eighths; 1 << SAMPLES] = {
        // Any three samples hold an opposite pair, and so the centre.
        let mut table = [[0; 2]; 1 << SAMPLES];
        let mut pair = 0;
        while pair < SAMPLES * SAMPLES {
            let (i, j) = (pair / SAMPLES, pair % SAMPLES);
            let (a, b) = (POSITIONS[i], POSITIONS[j]);
            table[1 << i | 1 << j] = [(a[0] + b[0]) / 2, (a[1] + b[1]) / 2];
            pair += 1;
        }
        table
    };
    CENTROIDS[mask as usize % CENTROIDS.len()]
}

/// The samples that `AlphaToMask` keeps: the nearest share of four. A greater alpha keeps all
/// that a lesser one does, and a half keeps an opposite pair.
#[inline(always)]
pub(crate) fn alpha_mask(alpha: u8) -> u32 {
    const BY_COUNT: u32 = 0xf_b910;
    BY_COUNT >> ((u32::from(alpha) + 32) / 64 * 4) & 0xf
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_sample_is_on_its_own_row() {
        for (row, [_, y]) in (0..).zip(POSITIONS) {
            let y = i32::from(y) * EIGHTH;
            assert_eq!([y, y + 1].map(first_sample_row), [row, row + 1]);
        }
    }

    #[test]
    fn alpha_keeps_the_nearest_share_and_never_gives_a_sample_up() {
        for alpha in 0..=255 {
            let mask = alpha_mask(alpha);
            assert_eq!(mask.count_ones(), (u32::from(alpha) * 4 + 127) / 255);
            assert_eq!(mask & !alpha_mask(alpha.saturating_add(1)), 0);
        }
    }
}
