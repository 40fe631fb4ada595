//! Writes the pictures in `docs/images`. With `--check`, fails if any differs from its scene.

use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use image::codecs::png::{CompressionType, FilterType, PngEncoder};
use image::{Rgb, RgbImage, imageops};
use serigraph::prelude::*;
use serigraph_gallery::{Framebuffer, find};

/// A scene, the side of each frame, and the frames from left to right.
const PICTURES: &[(&str, u32, &[u32])] = &[
    ("showcase", 480, &[0]),
    ("depth-lab", 240, &[200, 570, 610]),
    ("blend-presets", 240, &[0, 70]),
    ("particles", 240, &[0, 130, 250]),
    ("cutout", 240, &[135, 0, 30]),
    ("cutout-shadow", 240, &[30, 150, 270]),
    ("two-pass", 240, &[0]),
    ("sorting-problems", 240, &[120, 420, 520]),
    ("dissolve", 240, &[0, 85]),
    ("mask", 240, &[385, 22, 122]),
    ("sets", 240, &[0, 190, 370]),
    ("silhouette", 240, &[0]),
    ("outline", 240, &[0]),
    ("hidden-outline", 240, &[0]),
    ("light-volume", 240, &[0, 220]),
    ("shadow-volume", 240, &[0, 160, 320]),
    ("smooth-edges", 240, &[60, 0]),
];

fn main() -> Result<()> {
    let check = match Vec::from_iter(std::env::args().skip(1)).as_slice() {
        [] => false,
        [option] if option == "--check" => true,
        _ => bail!("the only option is --check"),
    };
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../docs/images");
    let mut stale = Vec::new();
    for &(name, side, frames) in PICTURES {
        let (picture, path) = (
            strip(name, side, frames)?,
            folder.join(name).with_extension("png"),
        );
        // Comparing pixels lets the encoder change.
        if image::open(&path).is_ok_and(|saved| saved.into_rgb8() == picture) {
            continue;
        }
        stale.push(name);
        if !check {
            let mut bytes = Vec::new();
            let encoder = PngEncoder::new_with_quality(
                &mut bytes,
                CompressionType::Best,
                FilterType::NoFilter,
            );
            picture.write_with_encoder(encoder)?;
            std::fs::write(&path, bytes).with_context(|| path.display().to_string())?;
            println!("wrote docs/images/{name}.png");
        }
    }
    ensure!(
        !check || stale.is_empty(),
        "out of date: {}; run `cargo run -p serigraph-gallery --example pictures`",
        stale.join(", ")
    );
    Ok(())
}

fn strip(name: &str, side: u32, frames: &[u32]) -> Result<RgbImage> {
    let scene = find(name).with_context(|| format!("there is no scene {name}"))?;
    let mut strip = RgbImage::new(side * frames.len() as u32, side);
    let (mut pixels, mut scratch) = (vec![0; (side * side) as usize], vec![0; 1 << 15]);
    for (place, &frame) in (0..).zip(frames) {
        let mut presenter = Framebuffer::new(Size::new_equal(side), &mut pixels, &mut scratch)?;
        scene.show(frame, &mut vec![0; scene.extra_words], &mut presenter)?;
        let picture = RgbImage::from_fn(side, side, |x, y| {
            let color = Rgba::from_rgb565_bits(pixels[(y * side + x) as usize]);
            Rgb([color.r(), color.g(), color.b()])
        });
        imageops::replace(&mut strip, &picture, place * i64::from(side), 0);
    }
    Ok(strip)
}
