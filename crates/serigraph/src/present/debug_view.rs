//! What the desktop's tools may ask of a frame whose target they do not know.

use crate::{Band, DepthValue, Order, Target};

/// A number that each pixel gets in place of its colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DebugView {
    /// The top 16 bits of the stored depth; all ones if the target has no depth.
    Depth,
    /// The stencil value; 0 if the target has no stencil.
    Stencil,
    /// The fragments that fell on it, up to 63.
    Overdraw,
}

impl DebugView {
    /// Replaces a drawn band's colours. For `Overdraw` they are the counts, in green.
    pub(super) fn replace_colors<T: Target<Storage = u16>>(self, band: &mut Band<'_, '_, T>) {
        let pixels = band.pixels().len();
        for pixel in 0..pixels {
            let sample = pixel * T::SAMPLES;
            band.pixels_mut()[pixel] = match self {
                Self::Depth => (band.depths().get(sample))
                    .map_or(u16::MAX, |depth| (depth.to_depth32().to_u32() >> 16) as u16),
                Self::Stencil => band
                    .stencil_values()
                    .get(sample)
                    .map_or(0, |&value| value.into()),
                Self::Overdraw => band.pixels()[pixel] >> 5,
            };
        }
    }
}

/// An [`Order`] for any target.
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
    pub(super) fn order<T: Target>(self) -> Order<T> {
        match self {
            Self::Object => Order::BY_OBJECT,
            Self::Triangle => Order::BY_TRIANGLE,
            Self::Pixel => Order::BY_PIXEL,
        }
    }
}
