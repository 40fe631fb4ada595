//! A stage in memory, for desktops and tests.

use serigraph::Error;
use serigraph::prelude::Size;

use crate::{Bands, DrawBand, Picture, Stage};

/// A whole frame of RGB565 pixels, painted by one thread.
pub struct Framebuffer<'a> {
    size: Size,
    pixels: &'a mut [u16],
    scratch: &'a mut [u32],
}

impl<'a> Framebuffer<'a> {
    /// `scratch` needs two words for each pixel of a row, or five for a multisampled picture. More
    /// makes the bands taller.
    pub fn new(size: Size, pixels: &'a mut [u16], scratch: &'a mut [u32]) -> Result<Self, Error> {
        if pixels.len() as u64 != u64::from(size.width) * u64::from(size.height) {
            return Err(Error::FramebufferSize);
        }
        Ok(Self {
            size,
            pixels,
            scratch,
        })
    }
}

impl Stage for Framebuffer<'_> {
    fn size(&self) -> Size {
        self.size
    }

    fn show(&mut self, picture: &dyn Picture) -> Result<(), Error> {
        picture.paint(
            self.scratch,
            &mut Strip::new(self.size.width, 0, self.pixels),
        )
    }
}

/// Whole rows of a framebuffer. A stage with threads gives each of them strips to paint.
pub struct Strip<'a> {
    width: usize,
    top: u32,
    pixels: &'a mut [u16],
}

impl<'a> Strip<'a> {
    /// The rows from `top` down, as far as `pixels` reaches.
    pub fn new(width: u32, top: u32, pixels: &'a mut [u16]) -> Self {
        Self {
            width: width.max(1) as usize,
            top,
            pixels,
        }
    }
}

impl Bands for Strip<'_> {
    fn capacity(&self) -> u32 {
        (self.pixels.len() / self.width) as u32
    }

    fn for_each(&mut self, most_rows: u32, draw: DrawBand<'_>) -> Result<(), Error> {
        let mut top = self.top;
        for band in self
            .pixels
            .chunks_mut(self.width * most_rows.max(1) as usize)
        {
            top = draw(top, band)?.rows().end;
        }
        Ok(())
    }
}
