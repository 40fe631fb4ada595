//! From the bytes of an image file to its pixels.

use std::io::Cursor;

use image::{DynamicImage, ImageDecoder, ImageError, ImageReader};

use super::picture::Picture;
use crate::error::{Error, ErrorKind, Result};
use crate::limits;
use crate::scene::ImageFile;

impl Picture {
    pub fn decode(file: &ImageFile) -> Result<Self> {
        let fail = |kind, cause: &dyn std::fmt::Display| {
            Error::new(kind, format!("the image `{}` {cause}", file.name)).in_file(&file.path)
        };
        let undecodable = |cause: ImageError| match cause {
            ImageError::Unsupported(_) => fail(
                ErrorKind::Unsupported,
                &"is not a PNG or JPEG; save it as one",
            ),
            cause => fail(
                ErrorKind::Malformed,
                &format_args!("is damaged: {}", cause.to_string().trim()),
            ),
        };
        let mut reader = ImageReader::new(Cursor::new(&file.bytes));
        reader.set_format(image::guess_format(&file.bytes).map_err(undecodable)?);
        let decoder = reader.into_decoder().map_err(undecodable)?;
        let (width, height) = decoder.dimensions();
        if width.max(height) > limits::IMAGE_SIDE {
            let cause = format!(
                "is {width}x{height}; the limit is {} a side",
                limits::IMAGE_SIDE
            );
            return Err(fail(ErrorKind::TooLarge, &cause));
        }
        let bytes = DynamicImage::from_decoder(decoder)
            .map_err(undecodable)?
            .into_rgba8()
            .into_raw();
        Ok(Self {
            width,
            height,
            pixels: bytes.as_chunks().0.to_vec(),
        })
    }
}
