//! Brings a picture to a size that the renderer takes, and makes its mipmaps.

use std::collections::HashSet;

use super::coverage;
use super::options::TextureOptions;
use super::picture::Picture;

/// Pixel art whose side is no power of two is enlarged up to this side, so that its pixels stay
/// nearly equal in width.
const ENLARGED_SIDE: u32 = 128;

/// What the texels of a picture must keep.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Recipe {
    pub colors: Colors,
    /// Whether the size may pass the next power of two.
    pub may_enlarge: bool,
    /// The least alpha that is drawn, for a cut-out.
    pub cutoff: Option<u8>,
}

/// Whether texels may mix the colours of pixels.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Colors {
    Mixed,
    Exact,
    /// Exact if that loses no detail.
    ByContent,
}

/// Every level, largest first.
pub(super) fn levels(picture: &Picture, recipe: Recipe, options: TextureOptions) -> Vec<Picture> {
    let mut size = fitted_size(picture, options.largest_side);
    let is_exact = match recipe.colors {
        Colors::Mixed => false,
        Colors::Exact => true,
        Colors::ByContent => is_blocky(picture, size),
    };
    if is_exact && recipe.may_enlarge {
        let most = ENLARGED_SIDE.min(1 << options.largest_side.ilog2());
        for (side, original) in size.iter_mut().zip([picture.width, picture.height]) {
            if *side > original {
                *side = (4 * *side).min(most).max(*side);
            }
        }
    }
    let [width, height] = size;
    let count = match options.mipmaps {
        true => width.max(height).ilog2() + 1,
        false => 1,
    };
    let mut level = match is_exact {
        true => picture.sampled(width, height),
        false => picture.resized(width, height),
    };
    let shrinks = |width, height| width < picture.width || height < picture.height;
    let mut cut_out = (recipe
        .cutoff
        .filter(|_| shrinks(width, height) || count > 1))
    .map(|cutoff| (cutoff, coverage::cut_out(picture, cutoff)));
    let next = |shift: u32| {
        let (width, height) = ((width >> shift).max(1), (height >> shift).max(1));
        level = level.resized(width, height);
        let mut texels = level.clone();
        if let Some((cutoff, coverage)) = cut_out.as_mut().filter(|_| shrinks(width, height)) {
            *coverage = coverage.resized(width, height);
            coverage::preserve(&mut texels, coverage, *cutoff);
        }
        texels.spread_colors();
        texels
    };
    (0..count).map(next).collect()
}

/// Rounds each side up to a power of two, then halves both until they fit.
pub(super) fn fitted_size(picture: &Picture, largest_side: u32) -> [u32; 2] {
    let sides @ [width, height] = [picture.width, picture.height].map(u32::next_power_of_two);
    let shift = (width.max(height).ilog2()).saturating_sub(largest_side.ilog2());
    sides.map(|side| (side >> shift).max(1))
}

/// Whether the picture is made of blocks that are about a texel or more across, as pixel art and
/// palettes are. Photographs, gradients and thin lines are not.
fn is_blocky(picture: &Picture, [width, height]: [u32; 2]) -> bool {
    if width >= picture.width && height >= picture.height {
        return true;
    }
    let (pixels, row) = (&picture.pixels, picture.width as usize);
    let least = [picture.width / width, picture.height / height].map(|run| run as usize);
    if least[0].max(least[1]) < 2 {
        // Any picture is made of blocks of one pixel.
        let mut colors = HashSet::new();
        return pixels.iter().all(|pixel| {
            colors.insert(pixel);
            colors.len() <= 256
        });
    }
    // One line through each row of texels is enough, and one through each column.
    let rows = (pixels.chunks(row).step_by(least[1].max(1))).map(<[_]>::to_vec);
    let column = |x: usize| Vec::from_iter(pixels[x..].iter().step_by(row).copied());
    let columns = (0..row).step_by(least[0].max(1)).map(column);
    has_long_runs(rows, least[0]) && has_long_runs(columns, least[1])
}

/// Whether nine in ten runs of one colour are at least `least` long.
fn has_long_runs(lines: impl Iterator<Item = Vec<[u8; 4]>>, least: usize) -> bool {
    let (mut short, mut all) = (0, 0);
    for line in lines {
        for run in line.chunk_by(|a, b| a == b) {
            (short, all) = (short + usize::from(run.len() < least), all + 1);
        }
    }
    10 * short <= all
}
