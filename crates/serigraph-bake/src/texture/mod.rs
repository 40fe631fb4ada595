//! From image files to texels.

mod decode;
mod encode;
mod palette;
mod picture;

pub use encode::TextureFormat;

use self::picture::Picture;
use crate::error::Result;
use crate::scene::{Alpha, AlphaSource, ImageFile, TextureUse, Wrap};
use crate::sources::Sources;

/// How a texture is read between texel centres.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Filter {
    /// The nearest texel. The quickest.
    #[default]
    Nearest = serigraph_format::Filter::Nearest as isize,
    /// The four nearest texels, mixed.
    Bilinear = serigraph_format::Filter::Bilinear as isize,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct TextureOptions {
    pub largest_side: u32,
    pub format: Option<TextureFormat>,
    pub filter: Filter,
    pub mipmaps: bool,
}

/// Texels, which textures that differ only in wrapping share.
pub(crate) struct Texels {
    pub name: String,
    pub format: TextureFormat,
    pub width: u32,
    pub height: u32,
    pub levels: u32,
    /// Every level, largest first, with no gaps.
    pub bytes: Vec<u8>,
    pub palette: Vec<[u8; 4]>,
    /// What suits the file's alpha: none, holes with hard edges, or real translucency.
    pub alpha: Alpha,
    source: (Option<usize>, Option<AlphaSource>),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Texture {
    pub texels: usize,
    pub wrap: [Wrap; 2],
}

#[derive(Default)]
pub(crate) struct Textures {
    pub texels: Vec<Texels>,
    pub textures: Vec<Texture>,
}

impl Textures {
    /// The index of the texture, which is baked on its first use.
    pub fn add(
        &mut self,
        wanted: TextureUse,
        images: &[ImageFile],
        options: TextureOptions,
        sources: &mut Sources,
    ) -> Result<usize> {
        let known = self
            .texels
            .iter()
            .position(|texels| texels.source == (wanted.color, wanted.alpha));
        let texture = Texture {
            texels: known.unwrap_or(self.texels.len()),
            wrap: wanted.wrap,
        };
        if known.is_none() {
            self.texels.push(bake(wanted, images, options, sources)?);
        }
        Ok(self
            .textures
            .iter()
            .position(|&known| known == texture)
            .unwrap_or_else(|| {
                self.textures.push(texture);
                self.textures.len() - 1
            }))
    }
}

fn bake(
    wanted: TextureUse,
    images: &[ImageFile],
    options: TextureOptions,
    sources: &mut Sources,
) -> Result<Texels> {
    let (name, picture) = compose(wanted, images)?;
    let (width, height) = fitted_size(picture.width, picture.height, options.largest_side);
    let levels = if options.mipmaps {
        width.max(height).ilog2() + 1
    } else {
        1
    };
    let mut level = picture.resized(width, height);
    let mut pixels = Vec::new();
    for shift in 0..levels {
        level = level.resized((width >> shift).max(1), (height >> shift).max(1));
        level.spread_colors();
        pixels.extend_from_slice(&level.pixels);
    }

    let format = options
        .format
        .unwrap_or_else(|| TextureFormat::suited_to(&pixels));
    let mut alpha = alpha_of(&picture);
    if alpha != Alpha::Opaque && !format.has_alpha() {
        sources.notice(format!(
            "the texture `{name}` loses its alpha as {format:?}"
        ));
        alpha = Alpha::Opaque;
    }
    let (bytes, palette) = format.encode(&pixels);
    Ok(Texels {
        name,
        format,
        width,
        height,
        levels,
        bytes,
        palette,
        alpha,
        source: (wanted.color, wanted.alpha),
    })
}

/// Puts colour and alpha together at full size, and names the result.
fn compose(wanted: TextureUse, images: &[ImageFile]) -> Result<(String, Picture)> {
    let color = wanted
        .color
        .map(|image| Picture::decode(&images[image]))
        .transpose()?;
    let mut name = wanted.color.map(|image| images[image].name.clone());
    let picture = match (color, wanted.alpha) {
        (color, Some(AlphaSource::Mask(image))) => {
            let mut mask = Picture::decode(&images[image])?;
            if mask.is_opaque() {
                mask.pixels
                    .iter_mut()
                    .for_each(|pixel| pixel[3] = encode::brightness(*pixel));
            }
            name.get_or_insert_with(|| images[image].name.clone());
            let mut picture = color.unwrap_or_else(|| Picture::white(mask.width, mask.height));
            let mask = mask.resized(picture.width, picture.height);
            picture
                .pixels
                .iter_mut()
                .zip(mask.pixels)
                .for_each(|(pixel, mask)| pixel[3] = mask[3]);
            picture
        }
        (Some(picture), Some(AlphaSource::Own)) => picture,
        (color, _) => {
            let mut picture = color.unwrap_or_else(|| Picture::white(1, 1));
            picture.pixels.iter_mut().for_each(|pixel| pixel[3] = 255);
            picture
        }
    };
    Ok((name.unwrap_or_default(), picture))
}

/// Rounds each side up to a power of two, then halves both until they fit.
fn fitted_size(width: u32, height: u32, largest_side: u32) -> (u32, u32) {
    let (width, height) = (width.next_power_of_two(), height.next_power_of_two());
    let shift = width
        .max(height)
        .ilog2()
        .saturating_sub(largest_side.ilog2());
    ((width >> shift).max(1), (height >> shift).max(1))
}

/// Anti-aliased edges alone do not call for blending, which costs time and sorts badly.
fn alpha_of(picture: &Picture) -> Alpha {
    let count = |alphas: std::ops::RangeInclusive<u8>| {
        picture
            .pixels
            .iter()
            .filter(|p| alphas.contains(&p[3]))
            .count()
    };
    match (count(0..=15), count(16..=239)) {
        (0, 0) => Alpha::Opaque,
        (clear, partly) if clear > 0 && 8 * partly < picture.pixels.len() - clear => {
            Alpha::Mask(128)
        }
        _ => Alpha::Blend,
    }
}
