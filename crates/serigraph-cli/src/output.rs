//! Writes results: all of a command's files or none, and never over a file that it read.
//!
//! Contents are built in memory, so a command that is interrupted has nothing to clean up.

use std::io::{self, Write};
use std::path::Path;

use anyhow::{Context, Result};
use image::{ExtendedColorType, ImageEncoder, RgbImage, codecs::png::PngEncoder};
use serigraph_bake::Outputs;

use crate::interrupt;

/// Prints to stdout. A reader that has stopped listening, as `head` does, is no error.
pub fn print(text: &str) -> Result<()> {
    match io::stdout().write_all(text.as_bytes()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(error).context("cannot print")
        }
        _ => Ok(()),
    }
}

/// Writes a command's files. Ctrl-C waits until they are all in place.
pub fn commit(outputs: Outputs) -> Result<()> {
    Ok(interrupt::deferred(|| outputs.commit())??)
}

/// Writes a command's only file, with the contents that `fill` gives it.
pub fn write(
    path: &Path,
    inputs: Vec<&Path>,
    fill: impl FnOnce(&mut dyn Write) -> Result<()>,
) -> Result<()> {
    let mut outputs = Outputs::new(inputs);
    outputs.check(path)?;
    let mut bytes = Vec::new();
    fill(&mut bytes).with_context(|| format!("{}: cannot be written", path.display()))?;
    outputs.add(path, bytes)?;
    commit(outputs)
}

pub fn png(path: &Path, inputs: Vec<&Path>, picture: &RgbImage) -> Result<()> {
    let (width, height) = picture.dimensions();
    write(path, inputs, |file| {
        Ok(PngEncoder::new(file).write_image(picture, width, height, ExtendedColorType::Rgb8)?)
    })
}
