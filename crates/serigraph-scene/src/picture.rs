//! The images that compiled shaders sample.

use std::path::Path;

use serigraph::prelude::Size;
use serigraph::texture::{FilterMode, Wrap};
use serigraph::{Fx, Rgba, Texture, Uv, asset};
use serigraph_hlsl::Image;

use crate::error::Error;

/// Coordinates have 16 fraction bits, so a larger image could not be sampled evenly.
const LONGEST_SIDE: u32 = 8192;

/// An image in memory, with 8 bits for each channel.
#[derive(Debug)]
pub struct Picture {
    size: Size,
    /// From the top left.
    texels: Vec<Rgba>,
    /// A model's own. Without it, the nearest texel is taken and the image repeats.
    sampling: Option<([Wrap; 2], FilterMode)>,
}

impl Picture {
    /// Reads an image file, at its own size.
    ///
    /// # Errors
    ///
    /// If it cannot be decoded, or a side is longer than 8192.
    pub fn open(path: &Path) -> Result<Self, Error> {
        let reader =
            image::ImageReader::open(path).and_then(image::ImageReader::with_guessed_format);
        let mut reader = reader.map_err(|error| Error::file(path, error))?;
        let mut limits = image::Limits::default();
        (limits.max_image_width, limits.max_image_height) =
            (Some(LONGEST_SIDE), Some(LONGEST_SIDE));
        reader.limits(limits);
        let image = reader.decode().map_err(|error| match error {
            image::ImageError::Limits(_) => Error::file(
                path,
                format!("a texture may be up to {LONGEST_SIDE} texels each way"),
            ),
            other => Error::file(path, other),
        })?;
        let size = Size::new(image.width(), image.height());
        if size.width == 0 || size.height == 0 {
            return Err(Error::file(path, "the image is empty"));
        }
        Ok(Self {
            size,
            texels: image
                .into_rgba8()
                .pixels()
                .map(|texel| texel.0.into())
                .collect(),
            sampling: None,
        })
    }

    /// A copy of the largest level of a baked texture.
    pub(crate) fn of_baked(image: &asset::Image<'_>) -> Self {
        let (texture, size) = (
            image.texture(),
            Size::new(image.texture().width(), image.texture().height()),
        );
        let centre = |index: u32, side: u32| Fx::from_bits((((2 * index + 1) << 15) / side) as i32);
        let texel = |index: u32| {
            texture.sample(Uv::new(
                centre(index % size.width, size.width),
                centre(index / size.width, size.height),
            ))
        };
        let texels = (0..size.width * size.height).map(texel).collect();
        Self {
            size,
            texels,
            sampling: Some((image.get_wrap(), image.get_filter())),
        }
    }
}

impl Image for Picture {
    fn size(&self) -> Size {
        self.size
    }

    fn sample(&self, uv: Uv) -> Rgba {
        let Size { width, height } = self.size;
        if let Some(([across, down], filter)) = self.sampling {
            let texture = Texture::<Rgba>::new(width, height, &self.texels)
                .expect("it had this size in its model");
            return texture
                .sampler()
                .wrap(across, down)
                .filter(filter)
                .sample(uv);
        }
        // The middle of the coordinate's step, so that both directions round alike.
        let texel = |along: Fx, side: u32| {
            ((2 * u32::from(along.to_bits() as u16) + 1) * side) as usize >> 17
        };
        self.texels[texel(uv.v, height) * width as usize + texel(uv.u, width)]
    }
}
