//! Joins whatever is drawn to wherever it is shown, so that neither knows the other's types.
//!
//! Each scene has its own target format and shaders, and a firmware still holds one band loop.

use serigraph::prelude::*;
use serigraph::{Error, Footprint, Painter, PreparedFrame};

/// Somewhere to show pictures.
pub trait Stage {
    /// The size that pictures must have.
    fn size(&self) -> Size;

    /// Has every row of `picture` painted, by as many cores as there are.
    fn show(&mut self, picture: &dyn Picture) -> Result<(), Error>;
}

/// A frame that is ready to draw in RGB565. A [`PreparedFrame`] is one.
pub trait Picture: Sync {
    /// Draws the bands that one core is given. Depth, stencil and cache come out of `scratch`.
    fn paint(&self, scratch: &mut [u32], bands: &mut dyn Bands) -> Result<(), Error>;
}

/// Draws the band that starts at a row, filling the slice.
pub type DrawBand<'a> = &'a mut dyn FnMut(u32, &mut [u16]) -> Result<Footprint, Error>;

/// One core's share of a frame.
pub trait Bands {
    /// The most rows that it can take at once.
    fn capacity(&self) -> u32;

    /// What its pixels are to hold instead of colours.
    #[cfg(feature = "probe")]
    fn probe(&self) -> Option<crate::Probe> {
        None
    }

    /// How to sort transparent surfaces, whatever the picture would choose.
    #[cfg(feature = "probe")]
    fn sort(&self) -> Option<crate::Sort> {
        None
    }

    /// Where a record of the whole frame is to go, in place of any bands. It stays `None` if the
    /// frame has too many fragments.
    #[cfg(feature = "probe")]
    fn trace(&mut self) -> Option<&mut Option<serigraph::trace::Trace>> {
        None
    }

    /// Calls `draw` for each band, with room for 1 to `most_rows` whole rows.
    fn for_each(&mut self, most_rows: u32, draw: DrawBand<'_>) -> Result<(), Error>;
}

/// A frame with 2D drawing.
///
/// The closure gets each band cleared. It may draw a backdrop or a stencil mask, then calls
/// [`Band::draw_objects`], and may draw over the result.
pub struct WithBands<'f, 'a, T: Target, F> {
    frame: &'f PreparedFrame<'a, T>,
    draw: F,
    order: Option<Order<T>>,
}

impl<'f, 'a, T: Target, F: Fn(&mut Band<'_, '_, T>) -> Result<(), Error> + Sync>
    WithBands<'f, 'a, T, F>
{
    /// `frame`, with each band drawn by `draw`.
    pub fn new(frame: &'f PreparedFrame<'a, T>, draw: F) -> Self {
        Self {
            frame,
            draw,
            order: None,
        }
    }

    /// Sorts transparent surfaces in this order, with half of each core's scratch as the pool.
    pub fn sort(self, order: Order<T>) -> Self {
        Self {
            order: Some(order),
            ..self
        }
    }
}

impl<T, F> Picture for WithBands<'_, '_, T, F>
where
    T: Target<Pixel = Rgb565, Color = Rgb565, Storage = u16>,
    F: Fn(&mut Band<'_, '_, T>) -> Result<(), Error> + Sync,
{
    fn paint(&self, scratch: &mut [u32], bands: &mut dyn Bands) -> Result<(), Error> {
        paint(self.frame, self.order, scratch, bands, &self.draw)
    }
}

impl<T: Target<Pixel = Rgb565, Color = Rgb565, Storage = u16>> Picture for PreparedFrame<'_, T> {
    fn paint(&self, scratch: &mut [u32], bands: &mut dyn Bands) -> Result<(), Error> {
        paint(self, None, scratch, bands, &|band| band.draw_objects())
    }
}

/// Draws into a cleared band.
pub(crate) type EachBand<'a, T> = &'a dyn Fn(&mut Band<'_, '_, T>) -> Result<(), Error>;

fn paint<T: Target<Storage = u16>>(
    frame: &PreparedFrame<'_, T>,
    order: Option<Order<T>>,
    scratch: &mut [u32],
    bands: &mut dyn Bands,
    draw: EachBand<'_, T>,
) -> Result<(), Error> {
    #[cfg(feature = "probe")]
    let order = bands.sort().map(crate::Sort::order).or(order);
    #[cfg(feature = "probe")]
    if let Some(trace) = bands.trace() {
        *trace = frame.trace(order.unwrap_or_default(), draw)?;
        return Ok(());
    }
    #[cfg(feature = "probe")]
    if let Some(probe) = bands.probe() {
        return probe.paint(frame, order, scratch, bands, draw);
    }
    paint_colors(frame, order, scratch, bands, draw)
}

#[inline(never)]
pub(crate) fn paint_colors<T: Target<Storage = u16>>(
    frame: &PreparedFrame<'_, T>,
    order: Option<Order<T>>,
    scratch: &mut [u32],
    bands: &mut dyn Bands,
    draw: EachBand<'_, T>,
) -> Result<(), Error> {
    let (pool, scratch) = scratch.split_at_mut(order.map_or(0, |_| scratch.len() / 2));
    let (scratch, rows) = divide(scratch, frame.size().width, bands.capacity());
    let mut painter = new_painter(frame, scratch.sort(order.unwrap_or_default(), pool));
    bands.for_each(rows, &mut |top, pixels| {
        let mut band = painter.clear(top, pixels)?;
        draw(&mut band)?;
        Ok(band.footprint())
    })
}

/// Out of line, so that the 2 KiB of temporaries that build a painter leave the stack again.
#[inline(never)]
fn new_painter<'a, T: Target>(
    frame: &'a PreparedFrame<'a, T>,
    scratch: Scratch<'a, T>,
) -> Painter<'a, T> {
    frame.painter(scratch)
}

/// Gives depth, stencil and samples up to three quarters of `words`, and the vertex cache the rest. Returns
/// the rows of a band too. If not even one fits, the painter reports which buffer is short.
fn divide<T: Target>(words: &mut [u32], width: u32, most_rows: u32) -> (Scratch<'_, T>, u32) {
    let samples = T::SAMPLES * width as usize;
    let depth_bytes = usize::from(T::HAS_DEPTH) * size_of::<T::Depth>() * samples;
    let stencil_bytes = usize::from(T::HAS_STENCIL) * samples;
    let color_bytes = usize::from(T::SAMPLES > 1) * size_of::<T::Storage>() * samples;
    let rows = (3 * words.len() / (depth_bytes + stencil_bytes + color_bytes).max(1))
        .min(most_rows as usize)
        .max(1);

    let mut rest = words;
    let mut take = |row_bytes: usize| {
        rest.split_off_mut(..(row_bytes * rows).div_ceil(4))
            .unwrap_or_default()
    };
    let (depth, stencil) = (take(depth_bytes), take(stencil_bytes));
    let scratch = Scratch::new()
        .depth(bytemuck::cast_slice_mut(depth))
        .stencil(bytemuck::cast_slice_mut(stencil))
        .samples(bytemuck::cast_slice_mut(take(color_bytes)))
        .cache(rest);
    (scratch, rows as u32)
}
