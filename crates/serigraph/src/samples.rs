//! Moves a multisampled band between its pixels and their samples.

use core::iter::zip;

use serigraph_core::invariant;
use serigraph_raster::internal::{Canvas, SAMPLES};

use crate::draw::context::BandContext;
use crate::{Color, PixelFormat, Rgb565, Rgba, Target};

/// What only a multisampled target has.
///
/// 2D drawing knows only pixels. So whatever it did to a band is spread over the samples before
/// the objects are drawn, and the samples are resolved into pixels straight after.
pub(crate) struct Samples<'a, T: Target> {
    colors: &'a mut [T::Storage],
    /// Whether the stencil buffer starts with one value for each pixel.
    pub stencil_is_gathered: bool,
}

impl<'a, T: Target> Samples<'a, T> {
    #[inline(always)]
    pub fn new(colors: &'a mut [T::Storage]) -> Self {
        Self {
            colors,
            stencil_is_gathered: false,
        }
    }

    /// Returns how many pixels there is room for.
    pub fn begin_band(&mut self) -> usize {
        self.stencil_is_gathered = false;
        self.colors.len() / SAMPLES
    }

    /// The colours of the first `pixels`.
    pub fn colors(&mut self, pixels: usize) -> &mut [T::Storage] {
        self.colors.get_mut(..pixels * SAMPLES).unwrap_or(&mut [])
    }

    /// Lets `draw` work on the samples of a band. They must hold the clear colour, if there is one,
    /// outside the columns that were touched.
    pub fn draw<'m>(
        &mut self,
        context: &mut BandContext<'_, 'm, T>,
        draw: impl FnOnce(&mut BandContext<'_, 'm, T>),
    ) {
        let Canvas { width, rows, .. } = context.canvas;
        if core::mem::take(&mut self.stencil_is_gathered) {
            spread_stencil(context.canvas.stencil);
        }
        let (colors, pixels) = (
            self.colors(context.canvas.color.len()),
            &mut *context.canvas.color,
        );
        let unknown = match context.shared.clear.color {
            Some(_) => context.touched,
            None => [0, width as i32],
        };
        for_each_pixel(pixels, colors, width, unknown, |pixel, samples| {
            *samples = [*pixel; SAMPLES];
        });
        let mut sampled = BandContext {
            canvas: Canvas {
                color: colors,
                depth: context.canvas.depth,
                stencil: context.canvas.stencil,
                width,
                rows,
            },
            memory: context.memory,
            ..*context
        };
        draw(&mut sampled);
        context.touched = sampled.touched;
        for_each_pixel(pixels, colors, width, context.touched, |pixel, samples| {
            *pixel = resolve::<T::Pixel>(samples);
        });
    }

    /// Moves the first sample of each pixel to the start of `stencil`, where shapes can reach it.
    pub fn gather_stencil(&mut self, stencil: &mut [u8]) {
        if !core::mem::replace(&mut self.stencil_is_gathered, true) {
            for pixel in 0..stencil.len() / SAMPLES {
                stencil[pixel] = stencil[pixel * SAMPLES];
            }
        }
    }
}

/// Gives each sample its pixel's value again.
fn spread_stencil(stencil: &mut [u8]) {
    for pixel in (0..stencil.len() / SAMPLES).rev() {
        let value = stencil[pixel];
        stencil.as_chunks_mut().0[pixel] = [value; SAMPLES];
    }
}

/// Calls `visit` with each pixel from column `left` up to `end`, and with its samples.
#[inline(never)]
fn for_each_pixel<S>(
    mut pixels: &mut [S],
    samples: &mut [S],
    width: usize,
    [left, end]: [i32; 2],
    visit: impl Fn(&mut S, &mut [S; SAMPLES]),
) {
    let (columns, mut samples) = (left as usize..end as usize, samples.as_chunks_mut().0);
    while left < end
        && let Some(pixels) = pixels.split_off_mut(..width)
    {
        let pixels = invariant!(pixels.get_mut(columns.clone()));
        let samples = invariant!(samples.split_off_mut(..width));
        let samples = invariant!(samples.get_mut(columns.clone()));
        zip(pixels, samples).for_each(|(pixel, samples)| visit(pixel, samples));
    }
}

/// Most pixels lie inside one triangle, and need no arithmetic.
#[inline(always)]
pub(crate) fn resolve<P: PixelFormat>(&[a, b, c, d]: &[P::Storage; SAMPLES]) -> P::Storage {
    match a == d && a == b && a == c {
        true => a,
        false => P::store(mean([P::load(a), P::load(b), P::load(c), P::load(d)])),
    }
}

/// Each channel's mean, with a half rounded up. Channels are added in one word, with gaps for
/// their carries.
#[inline(always)]
fn mean<C: Color>([a, b, c, d]: [C; SAMPLES]) -> C {
    if C::HAS_ALPHA {
        const LANES: u32 = 0x00ff_00ff;
        let half = |shift: u32| {
            let lanes = |color: C| color.to_rgba().to_bits() >> shift & LANES;
            ((lanes(a) + lanes(b) + lanes(c) + lanes(d) + 0x0002_0002) >> 2 & LANES) << shift
        };
        return C::from_rgba(Rgba::from_bits(half(0) | half(8)));
    }
    const GREEN: u32 = 0x07e0;
    let bits = |color: C| u32::from(Rgb565::store(color.to_rgb565()));
    let (a, b, c, d) = (bits(a), bits(b), bits(c), bits(d));
    let green = (a & GREEN) + (b & GREEN) + (c & GREEN) + (d & GREEN);
    let red_and_blue = a + b + c + d - green;
    let mean = (red_and_blue + 0x1002) >> 2 & !GREEN | (green + 0x40) >> 2 & GREEN;
    C::from_rgb565(Rgb565::load(mean as u16))
}

#[cfg(test)]
mod tests {
    use embedded_graphics_core::pixelcolor::RgbColor;
    use proptest::prelude::*;

    use super::*;

    fn nearest<C: Copy>(colors: [C; SAMPLES], channel: impl Fn(C) -> u8) -> u8 {
        let sum: f32 = colors.iter().map(|&c| f32::from(channel(c))).sum();
        (sum / 4.0).round() as u8
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: prop::test_runner::RngSeed::Fixed(4), ..ProptestConfig::default() })]

        #[test]
        fn the_mean_is_the_nearest_colour(bits: [u32; SAMPLES]) {
            let wide = bits.map(Rgba::from_bits);
            let [r, g, b, a] = [Rgba::r, Rgba::g, Rgba::b, Rgba::a].map(|c| nearest(wide, c));
            prop_assert_eq!(mean(wide), Rgba::new(r, g, b, a));

            let narrow = bits.map(|bits| Rgb565::load(bits as u16));
            let [r, g, b] = [Rgb565::r, Rgb565::g, Rgb565::b].map(|c| nearest(narrow, |x| c(&x)));
            prop_assert_eq!(mean(narrow), Rgb565::new(r, g, b));
        }
    }
}
