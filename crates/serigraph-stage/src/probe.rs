//! Shows what lies behind a picture, for the desktop's tools.

use serigraph::prelude::*;
use serigraph::{DepthValue, Error, PreparedFrame};

use crate::Bands;
use crate::picture::{EachBand, paint_colors};

/// A number that each pixel gets in place of its colour; see [`Bands::probe`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Probe {
    /// The top 16 bits of the depth; all ones if the picture has no depth.
    Depth,
    /// The stencil value; 0 if the picture has no stencil.
    Stencil,
    /// The fragments that fell on it, up to 63.
    Overdraw,
}

/// An [`Order`] for any target; see [`Bands::sort`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sort {
    /// [`Order::BY_OBJECT`].
    Object,
    /// [`Order::BY_TRIANGLE`].
    Triangle,
    /// [`Order::BY_PIXEL`].
    Pixel,
}

impl Sort {
    pub(crate) fn order<T: Target>(self) -> Order<T> {
        match self {
            Self::Object => Order::BY_OBJECT,
            Self::Triangle => Order::BY_TRIANGLE,
            Self::Pixel => Order::BY_PIXEL,
        }
    }
}

impl Probe {
    pub(crate) fn paint<T: Target<Storage = u16>>(
        self,
        frame: &PreparedFrame<'_, T>,
        order: Option<Order<T>>,
        scratch: &mut [u32],
        bands: &mut dyn Bands,
        draw: EachBand<'_, T>,
    ) -> Result<(), Error> {
        if self == Self::Overdraw {
            return frame.with_overdraw(|counting| {
                paint_colors(counting, None, scratch, bands, &|band| {
                    band.draw_objects()?;
                    band.pixels_mut().iter_mut().for_each(|green| *green >>= 5);
                    Ok(())
                })
            })?;
        }
        paint_colors(frame, order, scratch, bands, &|band| {
            draw(band)?;
            let pixels = band.pixels().len();
            for pixel in 0..pixels {
                let value = if self == Self::Depth {
                    let depth = first_sample(band.depths(), pixel, pixels);
                    depth.map_or(u16::MAX, |depth| (depth.to_depth32().to_u32() >> 16) as u16)
                } else {
                    first_sample(band.stencil_values(), pixel, pixels).map_or(0, u16::from)
                };
                band.pixels_mut()[pixel] = value;
            }
            Ok(())
        })
    }
}

fn first_sample<E: Copy>(samples: &[E], pixel: usize, pixels: usize) -> Option<E> {
    samples.get(pixel * (samples.len() / pixels)).copied()
}
