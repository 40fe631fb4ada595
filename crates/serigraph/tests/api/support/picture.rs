//! Draws a frame band by band, and keeps all its buffers.

use bytemuck::Zeroable;
use serigraph::prelude::*;
use serigraph::{Color, DepthValue, Error, PixelFormat, PreparedFrame};

use super::Screen;

/// What one pixel holds, whatever the target. A buffer that the target lacks reads as 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Pixel {
    pub color: Rgba,
    /// In the camera's range.
    pub depth: u32,
    pub stencil: u8,
}

impl Pixel {
    pub fn depth16(self) -> u16 {
        (self.depth >> 16) as u16
    }
}

/// How a frame is cut up.
#[derive(Clone, Debug)]
pub struct Banding {
    pub rows: u32,
    pub cache_words: usize,
    /// Rows to draw a band from before the rest, which go from top to bottom.
    pub first: Vec<u32>,
}

impl Banding {
    pub const WHOLE: Self = Self {
        rows: u32::MAX,
        cache_words: 0,
        first: Vec::new(),
    };
    pub const USUAL: Self = Self {
        rows: 14,
        cache_words: 2000,
        first: Vec::new(),
    };
}

pub struct Picture {
    pub width: u32,
    pub pixels: Vec<Pixel>,
}

impl Picture {
    /// Draws what `submit` adds to a frame.
    pub fn of<'a>(
        size: Size,
        camera: &Camera,
        submit: impl FnOnce(&mut Frame<'_, 'a, Screen>) -> Result<(), Error>,
    ) -> Self {
        let mut slots = [DrawSlot::EMPTY; 16];
        let mut frame = Frame::new(size, camera, &mut slots).unwrap();
        submit(&mut frame).unwrap();
        Self::draw(&frame.prepare(), &Banding::USUAL)
    }

    pub fn draw<T: Target>(frame: &PreparedFrame<'_, T>, banding: &Banding) -> Self {
        Self::draw_with(frame, banding, |band| band.draw_objects().unwrap())
    }

    /// Hands each cleared band to `paint`. The memory starts dirty, as a caller's may.
    pub fn draw_with<T: Target>(
        frame: &PreparedFrame<'_, T>,
        banding: &Banding,
        paint: impl Fn(&mut Band<'_, '_, T>),
    ) -> Self {
        let Size { width, height } = frame.size();
        let length = (width * banding.rows.min(height)) as usize;
        let mut color = vec![T::Storage::zeroed(); length];
        bytemuck::cast_slice_mut(&mut color).fill(0x5a_u8);
        let (mut depth, mut stencil) = (vec![T::Depth::NEAR; length], vec![0x5a; length]);
        let mut cache: Vec<_> = (0..banding.cache_words as u32).collect();
        let mut painter = frame.painter(
            Scratch::new()
                .depth(&mut depth)
                .stencil(&mut stencil)
                .cache(&mut cache),
        );

        let mut pixels = vec![None; (width * height) as usize];
        let first = banding.first.iter().map(|top| top % height);
        for top in first.chain((0..height).step_by(banding.rows as usize)) {
            let mut band = painter.clear(top, &mut color).unwrap();
            paint(&mut band);
            for (index, &stored) in band.pixels().iter().enumerate() {
                let pixel = Pixel {
                    color: T::Pixel::load(stored).to_rgba(),
                    depth: band
                        .depths()
                        .get(index)
                        .map_or(0, |&depth| frame.camera_depth(depth).to_bits()),
                    stencil: band.stencil_values().get(index).copied().unwrap_or(0),
                };
                let kept = *pixels[(top * width) as usize + index].get_or_insert(pixel);
                assert_eq!(
                    pixel, kept,
                    "pixel {index} of the band at row {top}, drawn a second time"
                );
            }
        }
        Self {
            width,
            pixels: pixels.into_iter().map(Option::unwrap).collect(),
        }
    }

    pub fn at(&self, x: u32, y: u32) -> Pixel {
        self.pixels[(y * self.width + x) as usize]
    }

    /// Each pixel with its column and row.
    pub fn iter(&self) -> impl Iterator<Item = (u32, u32, Pixel)> {
        (0..)
            .zip(&self.pixels)
            .map(|(index, &pixel)| (index % self.width, index / self.width, pixel))
    }

    pub fn count(&self, wanted: impl Fn(Pixel) -> bool) -> usize {
        self.pixels.iter().filter(|&&pixel| wanted(pixel)).count()
    }

    /// Panics at the first pixel that differs in any buffer.
    #[track_caller]
    pub fn assert_same(&self, other: &Self) {
        assert_eq!(self.pixels.len(), other.pixels.len());
        for (x, y, pixel) in self.iter() {
            assert_eq!(pixel, other.at(x, y), "at ({x}, {y})");
        }
    }
}
