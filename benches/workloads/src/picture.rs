//! Frames as pictures, and how far they are from the references.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use image::Rgb;
pub use image::RgbImage;

use crate::{Scene, Workloads};

/// Width and height of the reference pictures.
pub const REFERENCE_SIDE: u32 = 240;

/// The largest share of a frame's covered pixels that may be wrong.
pub const MOST_WRONG: f64 = 0.005;

/// A pixel is wrong when a channel is further than this from the reference.
const TOLERANCE: u8 = 24;

/// Widens RGB565 pixels, top row first, by repeating each channel's high bits.
pub fn from_rgb565(width: u32, height: u32, pixels: &[u16]) -> RgbImage {
    RgbImage::from_fn(width, height, |x, y| {
        let pixel = pixels[y as usize * width as usize + x as usize];
        let [r, g, b] = [pixel >> 11, pixel >> 5 & 63, pixel & 31].map(|c| c as u8);
        Rgb([r << 3 | r >> 2, g << 2 | g >> 4, b << 3 | b >> 2])
    })
}

fn path(folder: &Path, scene: &str, frame: usize) -> PathBuf {
    folder.join(format!("{scene}-{frame}.png"))
}

/// Writes `SCENE-K.png` for each frame K.
pub fn save(folder: &Path, scene: &str, frames: &[RgbImage]) -> Result<()> {
    fs::create_dir_all(folder).with_context(|| format!("cannot create {}", folder.display()))?;
    frames.iter().enumerate().try_for_each(|(k, frame)| {
        let path = path(folder, scene, k);
        frame
            .save(&path)
            .with_context(|| format!("cannot write {}", path.display()))
    })
}

/// Reads `SCENE-K.png` for the first `frames` frames.
pub fn load(folder: &Path, scene: &str, frames: usize) -> Result<Vec<RgbImage>> {
    (0..frames)
        .map(|k| {
            let path = path(folder, scene, k);
            let image =
                image::open(&path).with_context(|| format!("cannot read {}", path.display()));
            Ok(image?.into_rgb8())
        })
        .collect()
}

impl Workloads {
    /// Wrong pixels as a share of covered ones, in the worst of `frames`.
    ///
    /// `None` if the folder has no reference pictures of the scene.
    pub fn wrong_share(&self, scene: &Scene, frames: &[RgbImage]) -> Result<Option<f64>> {
        let folder = self.folder.join("reference");
        if !path(&folder, &scene.looks_like, 0).exists() {
            return Ok(None);
        }
        let mut worst = 0f64;
        for (frame, reference) in frames
            .iter()
            .zip(load(&folder, &scene.looks_like, frames.len())?)
        {
            ensure!(
                frame.dimensions() == reference.dimensions(),
                "the reference pictures of `{}` are not {}x{}",
                scene.looks_like,
                frame.width(),
                frame.height()
            );
            worst = worst.max(wrong_share(frame, &reference, Rgb(self.clear_color_rgb888)));
        }
        Ok(Some(worst))
    }
}

fn wrong_share(frame: &RgbImage, reference: &RgbImage, background: Rgb<u8>) -> f64 {
    let covered = reference
        .pixels()
        .filter(|&&pixel| pixel != background)
        .count();
    let wrong = (frame.pixels().zip(reference.pixels()))
        .filter(|(a, b)| a.0.iter().zip(b.0).any(|(a, b)| a.abs_diff(b) > TOLERANCE))
        .count();
    wrong as f64 / covered.max(1) as f64
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rgb565_widens_to_the_full_range() {
        let picture = from_rgb565(3, 1, &[0xffff, 0x07e0, 4262]);
        assert_eq!(*picture.as_raw(), [255, 255, 255, 0, 255, 0, 16, 20, 49]);
    }

    #[test]
    fn wrong_pixels_anywhere_count_against_the_covered_ones() {
        let row = |reds: [u8; 6]| RgbImage::from_fn(6, 1, |x, _| Rgb([reds[x as usize], 0, 0]));
        let reference = row([0, 0, 100, 100, 100, 100]);
        let frame = row([25, 0, 124, 76, 75, 100]);
        assert_eq!(wrong_share(&frame, &reference, Rgb([0; 3])), 0.5);
    }
}
