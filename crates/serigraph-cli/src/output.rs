//! Writes results, whole or not at all.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::Path;

use anyhow::{Context, Result};
use image::{ImageEncoder, RgbImage, codecs::png::PngEncoder};

/// Prints to stdout. A reader that has stopped listening, as `head` does, is no error.
pub fn print(text: &str) -> Result<()> {
    match io::stdout().write_all(text.as_bytes()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(error).context("cannot print")
        }
        _ => Ok(()),
    }
}

/// Lets `write` fill a temporary file, which takes the place of `path` once it is complete.
pub fn replace(path: &Path, write: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
    let attempt = || {
        let folder = path.parent().unwrap_or(Path::new(""));
        std::fs::create_dir_all(folder)?;
        // Unlike the default temporary file, this one has ordinary permissions.
        let mut file = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
        let mut writer = BufWriter::new(file.as_file_mut());
        write(&mut writer)?;
        writer
            .into_inner()
            .map_err(io::IntoInnerError::into_error)?;
        file.persist(path).map_err(|failure| failure.error)?;
        anyhow::Ok(())
    };
    attempt().with_context(|| format!("{}: cannot be written", path.display()))
}

pub fn png(path: &Path, picture: &RgbImage) -> Result<()> {
    let (width, height) = picture.dimensions();
    replace(path, |file| {
        Ok(PngEncoder::new(file).write_image(
            picture,
            width,
            height,
            image::ExtendedColorType::Rgb8,
        )?)
    })
}
