//! A presenter in memory, for one core.

use embedded_graphics_core::geometry::Size;

use super::any_frame::{AnyFrame, Presenter};
use super::bands::{Bands, DrawBand};
use super::scheduler::{PixelRows, Scheduler};
use crate::error::Error;

/// A whole frame of RGB565 pixels, drawn by the calling thread.
#[derive(Debug)]
pub struct Framebuffer<'a> {
    size: Size,
    pixels: &'a mut [u16],
    scratch: &'a mut [u32],
}

impl<'a> Framebuffer<'a> {
    /// `scratch` needs two words for each pixel of a row, or five for a multisampled frame. More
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

impl Presenter for Framebuffer<'_> {
    fn size(&self) -> Size {
        self.size
    }

    fn show(&mut self, frame: &dyn AnyFrame) -> Result<(), Error> {
        if frame.size() != self.size {
            return Err(Error::FramebufferSize);
        }
        let rows = PixelRows::new(self.size.width, self.pixels);
        let mut bands = AllBands(Scheduler::new(rows, [PixelRows::default()]));
        frame.paint(self.scratch, &mut bands)
    }
}

struct AllBands<'a>(Scheduler<[PixelRows<'a, u16>; 1]>);

impl Bands for AllBands<'_> {
    fn capacity(&self) -> u32 {
        u32::MAX
    }

    fn for_each(&mut self, most_rows: u32, draw: DrawBand<'_>) -> Result<(), Error> {
        while let Some(band) = self.0.next_band(0, most_rows) {
            draw(band.top, band.pixels)?;
        }
        Ok(())
    }
}
