//! The three buffers of a finished case, and their comparison with Mesa's.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use image::{DynamicImage, GrayImage, ImageBuffer, Luma, Pixel, RgbImage, RgbaImage};

/// In a channel of the mask: that buffer is not checked at this pixel.
const UNDECIDED: u8 = 255;

pub struct Buffers {
    pub color: RgbaImage,
    pub depth: ImageBuffer<Luma<u16>, Vec<u16>>,
    pub stencil: GrayImage,
}

/// Mesa's result, and how far each pixel of each buffer may be from it.
pub struct Expected {
    buffers: Buffers,
    mask: RgbImage,
}

fn path(folder: &Path, case: &str, kind: &str) -> PathBuf {
    folder.join(format!("{case}.{kind}.png"))
}

impl Buffers {
    pub fn save(self, folder: &Path, case: &str) -> Result<()> {
        let images: [(_, DynamicImage); 3] = [
            ("color", self.color.into()),
            ("depth", self.depth.into()),
            ("stencil", self.stencil.into()),
        ];
        images.into_iter().try_for_each(|(kind, image)| {
            let path = path(folder, case, kind);
            image
                .save(&path)
                .with_context(|| format!("cannot write {}", path.display()))
        })
    }
}

impl Expected {
    pub fn exists(folder: &Path, case: &str) -> bool {
        path(folder, case, "color").exists()
    }

    pub fn load(folder: &Path, case: &str) -> Result<Self> {
        let open = |kind| {
            let path = path(folder, case, kind);
            image::open(&path).with_context(|| format!("cannot read {}", path.display()))
        };
        Ok(Self {
            buffers: Buffers {
                color: open("color")?.into_rgba8(),
                depth: open("depth")?.into_luma16(),
                stencil: open("stencil")?.into_luma8(),
            },
            mask: open("mask")?.into_rgb8(),
        })
    }

    /// One line for each buffer of `actual` that is out of tolerance.
    pub fn faults(&self, actual: &Buffers) -> Vec<String> {
        let expected = &self.buffers;
        [
            ("color", self.fault(&expected.color, &actual.color, 0, 1)),
            ("depth", self.fault(&expected.depth, &actual.depth, 1, 2)),
            (
                "stencil",
                self.fault(&expected.stencil, &actual.stencil, 2, 1),
            ),
        ]
        .into_iter()
        .filter_map(|(kind, fault)| Some(format!("{kind}: {}", fault?)))
        .collect()
    }

    /// The tolerance is the mask's `channel`, raised to `power`.
    fn fault<P: Pixel<Subpixel: Into<u32>>>(
        &self,
        expected: &ImageBuffer<P, Vec<P::Subpixel>>,
        actual: &ImageBuffer<P, Vec<P::Subpixel>>,
        channel: usize,
        power: u32,
    ) -> Option<String> {
        let size = actual.dimensions();
        if expected.dimensions() != size || self.mask.dimensions() != size {
            return Some(format!(
                "the expected result or its mask is not {}x{}",
                size.0, size.1
            ));
        }
        let channels =
            |pixel: P| -> Vec<u32> { pixel.channels().iter().map(|&c| c.into()).collect() };
        let mut wrong = (self.mask.enumerate_pixels())
            .filter(|(_, _, mask)| mask[channel] != UNDECIDED)
            .map(|(x, y, mask)| (x, y, u32::from(mask[channel]).pow(power)))
            .filter(|&(x, y, tolerance)| {
                let mut pairs = expected[(x, y)]
                    .channels()
                    .iter()
                    .zip(actual[(x, y)].channels());
                pairs.any(|(&a, &b)| a.into().abs_diff(b.into()) > tolerance)
            });
        let (x, y, tolerance) = wrong.next()?;
        Some(format!(
            "{} pixels differ, first at ({x}, {y}): expected {:?} within {tolerance}, got {:?}",
            1 + wrong.count(),
            channels(expected[(x, y)]),
            channels(actual[(x, y)]),
        ))
    }
}

#[cfg(test)]
mod tests {
    use image::{Rgb, Rgba};

    use super::*;

    fn pixel(alpha: u8, depth: u16, stencil: u8) -> Buffers {
        Buffers {
            color: ImageBuffer::from_pixel(1, 1, Rgba([1, 2, 3, alpha])),
            depth: ImageBuffer::from_pixel(1, 1, Luma([depth])),
            stencil: ImageBuffer::from_pixel(1, 1, Luma([stencil])),
        }
    }

    fn expected(mask: [u8; 3]) -> Expected {
        Expected {
            buffers: pixel(100, 1000, 7),
            mask: RgbImage::from_pixel(1, 1, Rgb(mask)),
        }
    }

    #[test]
    fn each_buffer_has_its_own_tolerance() {
        let expected = expected([2, 3, 0]);
        assert!(expected.faults(&pixel(102, 991, 7)).is_empty());
        assert_eq!(
            expected.faults(&pixel(103, 990, 8)),
            [
                "color: 1 pixels differ, first at (0, 0): expected [1, 2, 3, 100] within 2, got [1, 2, 3, 103]",
                "depth: 1 pixels differ, first at (0, 0): expected [1000] within 9, got [990]",
                "stencil: 1 pixels differ, first at (0, 0): expected [7] within 0, got [8]",
            ]
        );
    }

    #[test]
    fn undecided_pixels_are_not_checked() {
        assert!(
            expected([UNDECIDED; 3])
                .faults(&pixel(0, 65535, 0))
                .is_empty()
        );
    }
}
