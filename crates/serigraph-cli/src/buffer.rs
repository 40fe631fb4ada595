//! Which of a frame's buffers is shown, and in what colours.

use clap::ValueEnum;
use image::{Rgb, RgbImage};
use serigraph::Rgba;
use serigraph::prelude::Size;
use serigraph::present::DebugView;

/// For the counts 0 to 7, and again for each further 7.
pub const COUNT_COLORS: [[u8; 3]; 8] = [
    [0, 0, 0],
    [32, 64, 200],
    [0, 170, 200],
    [40, 190, 60],
    [240, 220, 40],
    [250, 140, 20],
    [230, 30, 30],
    [255, 255, 255],
];
/// The grey of the farthest surface, which must differ from the background.
const FARTHEST_GREY: u32 = 48;

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Buffer {
    /// What the panel shows.
    Color,
    /// White for the nearest surface, dark grey for the farthest, black for none.
    Depth,
    /// Black for 0, then blue, cyan, green, yellow, orange, red and white, over and over.
    Stencil,
    /// Fragments drawn at each pixel before any test, in the same colours; white is 7 or more.
    Overdraw,
}

impl Buffer {
    pub fn debug_view(self) -> Option<DebugView> {
        match self {
            Self::Color => None,
            Self::Depth => Some(DebugView::Depth),
            Self::Stencil => Some(DebugView::Stencil),
            Self::Overdraw => Some(DebugView::Overdraw),
        }
    }

    /// A picture of the values that were drawn for this buffer.
    pub fn picture(self, size: Size, values: &[u16]) -> RgbImage {
        let drawn = values.iter().filter(|&&depth| depth != u16::MAX);
        let (nearest, farthest) = drawn.fold((u16::MAX, 0), |(low, high), &depth| {
            (low.min(depth), high.max(depth))
        });
        let color = |value: u16| match (self, value) {
            (Self::Color, _) => {
                let color = Rgba::from_rgb565_bits(value);
                [color.r(), color.g(), color.b()]
            }
            (Self::Depth, u16::MAX) | (Self::Stencil, 0) => [0; 3],
            (Self::Depth, _) => {
                let darker = u32::from(value - nearest) * (255 - FARTHEST_GREY)
                    / u32::from(farthest - nearest).max(1);
                [255 - darker as u8; 3]
            }
            (Self::Stencil, _) => COUNT_COLORS[1 + usize::from(value - 1) % 7],
            (Self::Overdraw, _) => COUNT_COLORS[usize::from(value).min(7)],
        };
        RgbImage::from_fn(size.width, size.height, |x, y| {
            Rgb(color(values[(y * size.width + x) as usize]))
        })
    }
}
