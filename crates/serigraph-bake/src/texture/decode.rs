//! From the bytes of an image file to its pixels, upright.

use std::fmt::Display;
use std::io::Cursor;

use image::{DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader, RgbImage};
use zune_jpeg::zune_core::{bytestream::ZCursor, colorspace::ColorSpace, options::DecoderOptions};

use super::picture::Picture;
use crate::error::{Error, ErrorKind, Result};
use crate::scene::ImageFile;
use crate::{limits, memory};

impl Picture {
    pub fn decode(file: &ImageFile) -> Result<Self> {
        let image = file.decode()?.into_rgba8();
        Ok(Self {
            width: image.width(),
            height: image.height(),
            pixels: image.as_chunks().0.to_vec(),
        })
    }
}

impl ImageFile {
    /// The whole image, in the file's own colour type. An animation gives its first frame.
    pub fn decode(&self) -> Result<DynamicImage> {
        let fail = |kind, cause: &dyn Display| {
            let cause = cause.to_string();
            Error::new(kind, format!("the image `{}` {}", self.name, cause.trim()))
                .in_file(&self.path)
        };
        let damaged = |cause: &dyn Display| {
            fail(
                ErrorKind::Malformed,
                &format_args!("is damaged or cut short: {cause}"),
            )
        };
        let undecodable = |cause: ImageError| match cause {
            ImageError::Limits(_) => fail(ErrorKind::TooLarge, &"is too large to decode"),
            ImageError::Unsupported(cause) => fail(
                ErrorKind::Unsupported,
                &format_args!("cannot be decoded: {cause}"),
            ),
            cause => damaged(&cause),
        };
        let Some(format) = format_of(self) else {
            let cause = "is not a PNG, JPEG, TGA, BMP, WebP, GIF or TIFF; save it as one";
            return Err(fail(ErrorKind::Unsupported, &cause));
        };
        let reader = ImageReader::with_format(Cursor::new(&self.bytes), format);
        let mut decoder = reader.into_decoder().map_err(undecodable)?;

        let (width, height) = decoder.dimensions();
        if width.min(height) == 0 {
            return Err(damaged(&"it has no pixels"));
        }
        if width.max(height) > limits::IMAGE_SIDE {
            let cause = format!(
                "is {width}x{height}; the limit is {} a side",
                limits::IMAGE_SIDE
            );
            return Err(fail(ErrorKind::TooLarge, &cause));
        }
        // Turning an image upright copies it.
        let two_copies = 2 * usize::from(decoder.color_type().bytes_per_pixel());
        let bytes =
            (width as usize * height as usize).saturating_mul(two_copies.max(memory::PER_PIXEL));
        memory::check(
            bytes,
            format_args!("the {width}x{height} image `{}`", self.name),
        )
        .map_err(|error| error.in_file(&self.path))?;

        // Damaged metadata does not spoil the pixels.
        let orientation = match format {
            ImageFormat::WebP if !chunks_fit(&self.bytes) => None,
            _ => decoder.orientation().ok(),
        };
        let mut image = match format {
            ImageFormat::Jpeg => {
                whole_jpeg(&self.bytes, width, height).map_err(|cause| damaged(&cause))?
            }
            _ => DynamicImage::from_decoder(decoder).map_err(undecodable)?,
        };
        if let Some(orientation) = orientation {
            image.apply_orientation(orientation);
        }
        Ok(image)
    }
}

/// The contents decide, since files are often misnamed. Only TGA has no signature.
fn format_of(file: &ImageFile) -> Option<ImageFormat> {
    let by_contents = image::guess_format(&file.bytes).ok();
    let by_name = ImageFormat::from_path(&file.path).ok();
    (by_contents.filter(ImageFormat::reading_enabled))
        .or(by_name.filter(|&format| format == ImageFormat::Tga))
}

/// Whether each chunk of a WebP file is as long as it claims. The decoder allocates that much for
/// EXIF data before it reads any.
fn chunks_fit(webp: &[u8]) -> bool {
    // After the file's header, each chunk is a tag, a length, and its bytes padded to an even count.
    let mut rest = webp.get(12..).unwrap_or_default();
    while let Some((&[.., a, b, c, d], after)) = rest.split_first_chunk::<8>() {
        let length = u32::from_le_bytes([a, b, c, d]) as usize;
        if length > after.len() {
            return false;
        }
        rest = after.get(length.next_multiple_of(2)..).unwrap_or_default();
    }
    true
}

/// `image` would fill the missing rows of a JPEG with grey.
fn whole_jpeg(
    bytes: &[u8],
    width: u32,
    height: u32,
) -> std::result::Result<DynamicImage, Box<dyn std::error::Error>> {
    let options = DecoderOptions::default()
        .set_max_width(width as usize)
        .set_max_height(height as usize)
        .jpeg_set_out_colorspace(ColorSpace::RGB);
    // Stray bytes between headers are common and harmless, so only the pixel data is read strictly.
    let lenient = options.set_strict_mode(false);
    let mut decoder = zune_jpeg::JpegDecoder::new_with_options(ZCursor::new(bytes), lenient);
    decoder.decode_headers()?;
    decoder.set_options(options.set_strict_mode(true));
    let image = RgbImage::from_raw(width, height, decoder.decode()?);
    Ok(image.ok_or("it has too few pixels")?.into())
}
