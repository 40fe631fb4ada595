//! Keeps the share of a cut-out that is drawn, when its texture shrinks.
//!
//! The mean alpha of a wire that is thinner than a texel is below the cutoff, so the wire would
//! vanish; a fine net with small holes would close. Such texels are dithered by error diffusion.

use super::picture::Picture;

/// A texel with at least this coverage is solid, and one that lacks this much is empty.
const SOLID: u8 = 224;
/// At a plain edge, a mean alpha that is this near the cutoff is left alone. Smooth ramps then stay
/// as they are, and materials that differ only in their cutoff share a texture.
const NEAR_CUTOFF: u8 = 16;
/// Floyd and Steinberg's neighbours and weights.
const DIFFUSION: [(isize, isize, i32); 4] = [(1, 0, 7), (-1, 1, 3), (0, 1, 5), (1, 1, 1)];

/// `picture` with alpha 255 where it passes `cutoff`, and 0 elsewhere. Resized, its alpha is each
/// texel's coverage, and its colour that of what is drawn there.
pub(super) fn cut_out(picture: &Picture, cutoff: u8) -> Picture {
    let mut cut = picture.clone();
    for pixel in &mut cut.pixels {
        pixel[3] = if pixel[3] >= cutoff { 255 } else { 0 };
    }
    cut
}

/// Changes the texels of `level` that must change for it to draw as much as `coverage` has.
pub(super) fn preserve(level: &mut Picture, coverage: &Picture, cutoff: u8) {
    let (width, height) = (level.width as usize, level.height as usize);
    let neighbor = |at: usize, dx: isize, dy: isize| {
        let x = (at % width).checked_add_signed(dx).filter(|&x| x < width)?;
        let y = (at / width)
            .checked_add_signed(dy)
            .filter(|&y| y < height)?;
        Some(y * width + x)
    };
    let share = |at: usize| coverage.pixels[at][3];
    // A texel between solid and empty ones is on a plain edge, which dithering would only fray.
    let is_thin = Vec::from_iter((0..width * height).map(|at| {
        let around = (0..9).filter_map(|i| neighbor(at, i % 3 - 1, i / 3 - 1).map(share));
        (1..255).contains(&share(at))
            && !(around.clone().max() >= Some(SOLID) && around.min() <= Some(255 - SOLID))
    }));

    let mut errors = vec![0; width * height];
    // The error that had no thin neighbour to go to.
    let mut left_over = 0;
    for (at, texel) in level.pixels.iter_mut().enumerate() {
        let mut wanted = i32::from(share(at));
        if is_thin[at] {
            wanted += errors[at] + left_over;
            let error = if wanted >= 128 { wanted - 255 } else { wanted };
            let takers = DIFFUSION.iter().filter_map(|&(dx, dy, weight)| {
                Some((neighbor(at, dx, dy).filter(|&next| is_thin[next])?, weight))
            });
            let total: i32 = takers.clone().map(|(_, weight)| weight).sum();
            left_over = error;
            for (next, weight) in takers {
                errors[next] += error * weight / total;
                left_over -= error * weight / total;
            }
        }
        let is_drawn = wanted >= 128;
        let is_wrong = is_drawn != (texel[3] >= cutoff);
        if is_thin[at] || is_wrong && texel[3].abs_diff(cutoff) > NEAR_CUTOFF {
            *texel = coverage.pixels[at];
            texel[3] = if is_drawn { 255 } else { 0 };
        }
    }
}
