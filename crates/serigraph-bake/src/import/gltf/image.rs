//! The images of a glTF file: beside it, in a buffer view or in a data URI.

use super::buffers::Resource;
use super::document::File;
use crate::error::Result;
use crate::import::images;
use crate::memory;
use crate::scene::{ImageFile, Scene};
use crate::sources::Sources;

impl File<'_> {
    /// Adds the image with this `index` to `scene`, and returns its index there. One that is
    /// missing or damaged gives a notice and `None`.
    pub fn add_image(
        &self,
        index: usize,
        scene: &mut Scene,
        sources: &mut Sources,
    ) -> Result<Option<usize>> {
        // `gltf::Image::source` panics where the MIME type is left out.
        let root = self.document.as_json();
        let image = &root.images[index];
        let bytes = match (image.buffer_view, image.uri.as_deref().map(Resource::at)) {
            (Some(view), _) => {
                let bytes = self.buffers.view(root, view.value())?;
                // Any number of images may name the same bytes.
                let is_same = |known: &ImageFile| known.path == self.path && known.bytes == bytes;
                if let Some(known) = scene.images.iter().position(is_same) {
                    return Ok(Some(known));
                }
                memory::check(bytes.len(), format_args!("image {index}"))?;
                bytes.to_vec()
            }
            (None, Some(Ok(Resource::File(name)))) => {
                return images::named(self.path, &name, scene, sources);
            }
            (None, Some(Ok(Resource::Inline(bytes)))) => bytes,
            (None, Some(Err(_)) | None) => {
                sources.notice(format!(
                    "a texture is left out: image {index} has no data that can be read"
                ));
                return Ok(None);
            }
        };
        let name = (image.name.clone()).unwrap_or_else(|| format!("image {index}"));
        images::add(ImageFile::new(name, self.path, bytes), scene, sources)
    }
}
