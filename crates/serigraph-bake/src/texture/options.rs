//! What a user may choose about textures.

use super::encode::TextureFormat;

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
    /// In place of the file's.
    pub filter: Option<Filter>,
    pub mipmaps: bool,
}
