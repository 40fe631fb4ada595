//! Puts a texture's colour and alpha together, at full size.

use super::encode::brightness;
use super::picture::Picture;
use crate::error::Result;
use crate::scene::{AlphaSource, Channel, ImageFile, Levels, TextureUse};

/// The picture, and its name.
pub(super) fn compose(wanted: &TextureUse, images: &[ImageFile]) -> Result<(String, Picture)> {
    let mut name = wanted.color.map(|image| images[image].name.clone());
    let mut picture = match wanted.color {
        Some(image) => Picture::decode(&images[image])?,
        None => Picture::white(1, 1),
    };
    if wanted.levels != Levels::UNCHANGED {
        picture.map_colors(|_, level| wanted.levels.apply(level));
    }
    match wanted.alpha {
        Some(AlphaSource::Own) => {}
        Some(AlphaSource::OwnUnlessClear) if picture.pixels.iter().any(|pixel| pixel[3] > 0) => {}
        None | Some(AlphaSource::OwnUnlessClear) => picture.make_opaque(),
        Some(AlphaSource::Map {
            image,
            channel,
            levels,
        }) => {
            name.get_or_insert_with(|| images[image].name.clone());
            let channel = match channel {
                Some(channel) => channel,
                // A colour image does not make itself translucent where it is dark.
                None if images[image].has_alpha || wanted.color == Some(image) => Channel::Alpha,
                None => Channel::Brightness,
            };
            let mut map = Picture::decode(&images[image])?;
            for pixel in &mut map.pixels {
                pixel[3] = levels.apply(value(*pixel, channel));
            }
            // Either may have the finer detail.
            if map.pixels.len() > picture.pixels.len() {
                picture = picture.sampled(map.width, map.height);
            } else if (map.width, map.height) != (picture.width, picture.height) {
                map = map.resized(picture.width, picture.height);
            }
            for (pixel, map) in picture.pixels.iter_mut().zip(map.pixels) {
                pixel[3] = map[3];
            }
        }
    }
    Ok((name.unwrap_or_default(), picture))
}

fn value(pixel: [u8; 4], channel: Channel) -> u8 {
    match channel {
        Channel::Red => pixel[0],
        Channel::Green => pixel[1],
        Channel::Blue => pixel[2],
        Channel::Alpha => pixel[3],
        Channel::Brightness => brightness(pixel),
    }
}
