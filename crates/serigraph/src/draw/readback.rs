//! A pass that copies what has been drawn so far.

use serigraph_core::{Color, PixelFormat, Rgba};
use serigraph_depth::{Depth32, DepthValue};
use serigraph_raster::Target;

use super::context::{BandContext, DrawCall};
use super::program::{Program, UNBOUNDED};
use crate::math::Fx;

/// Takes a copy of the frame partway through, for later shaders to read. See
/// [`Pass::read_back`](crate::Pass::read_back).
///
/// Each band gives only its own rows. A shader that reads the copy at the pixel that it is shading
/// therefore works in bands, and one that reads other rows needs the frame drawn as one band.
pub trait Readback: Sync {
    /// Takes row `y` of the frame, from the left. Depths are in the camera's range, and are far if
    /// the target has none. A multisampled pixel gives its first sample.
    fn row(&self, y: u32, pixels: &mut dyn Iterator<Item = (Rgba, Depth32)>);
}

#[derive(bytemuck::TransparentWrapper)]
#[repr(transparent)]
pub(crate) struct Copying<R>(R);

impl<T: Target, R: Readback> Program<T> for Copying<R> {
    fn reach(&self) -> Fx {
        UNBOUNDED
    }

    fn displacement(&self) -> Fx {
        Fx::ZERO
    }

    fn draw(&self, band: &mut BandContext<'_, '_, T>, _: &DrawCall<'_, T>) {
        let (canvas, depth_map) = (&band.canvas, band.shared.view.depth_map);
        let stride = (canvas.width * T::SAMPLES).max(1);
        let mut depths = canvas.depth.chunks(stride);
        for (y, colors) in (canvas.rows.top..canvas.rows.end).zip(canvas.color.chunks(stride)) {
            let mut depths = depths.next().unwrap_or_default().iter().step_by(T::SAMPLES);
            let mut pixels = colors.iter().step_by(T::SAMPLES).map(|&color| {
                let depth = depths
                    .next()
                    .map(|depth| depth_map.to_camera(depth.to_depth32()));
                (
                    T::Pixel::load(color).to_rgba(),
                    depth.unwrap_or(Depth32::FAR),
                )
            });
            self.0.row(y as u32, &mut pixels);
        }
    }
}
