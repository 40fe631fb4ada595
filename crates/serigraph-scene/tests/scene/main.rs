//! Scene files, and the pictures that their shaders draw.

mod cases;
mod file;
mod judge;
mod pipeline;

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use image::RgbImage;
use serigraph::prelude::Size;
use serigraph::present::{AnyFrame, Presenter, Workers};
use serigraph::{Color, Error, Format, PixelFormat, Rgb565, Target};
use serigraph_scene::Scene;

fn fixture(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("tests")
        .join(path)
}

struct Capture {
    size: Size,
    workers: Workers,
    pixels: Vec<u16>,
}

impl Presenter for Capture {
    fn size(&self) -> Size {
        self.size
    }

    fn show(&mut self, frame: &dyn AnyFrame) -> Result<(), Error> {
        self.workers.draw_any(frame, &mut self.pixels, None, None)
    }
}

/// Draws frame `number` in bands of `rows`, unless the scene needs the whole frame.
fn draw_on<T: Target<Pixel = Rgb565, Color = Rgb565, Storage = u16>>(
    scene: &Scene,
    number: u32,
    rows: usize,
) -> RgbImage {
    let size = scene.size();
    let rows = NonZeroUsize::new(if scene.needs_whole_frame() {
        usize::MAX
    } else {
        rows
    })
    .unwrap();
    let workers = Workers::new(NonZeroUsize::MIN).unwrap().band_rows(rows);
    let mut capture = Capture {
        size,
        workers,
        pixels: vec![0; (size.width * size.height) as usize],
    };
    scene
        .show::<T>(&scene.viewpoint(), number, &mut capture)
        .unwrap();
    RgbImage::from_fn(size.width, size.height, |x, y| {
        let color = Rgb565::load(capture.pixels[(y * size.width + x) as usize]).to_rgba();
        [color.r(), color.g(), color.b()].into()
    })
}

fn draw(scene: &Scene) -> RgbImage {
    draw_on::<Format>(scene, 0, 16)
}
