//! Adds a model's textures to its scene. One that is missing or cannot be decoded is a notice.

use std::path::Path;

use crate::error::{Error, ErrorKind, Result};
use crate::scene::{ImageFile, Scene};
use crate::search::Purpose;
use crate::sources::{ALLOW_FOLDER, Sources, stem};

/// The index in `scene` of the image that `referrer` calls `name`.
pub(super) fn named(
    referrer: &Path,
    name: &str,
    scene: &mut Scene,
    sources: &mut Sources,
) -> Result<Option<usize>> {
    let Some(path) = sources.find(referrer, name, Purpose::Image) else {
        sources.notice(format!(
            "the texture `{name}` is missing, and is left out; {ALLOW_FOLDER}"
        ));
        return Ok(None);
    };
    if sources.files.contains(&path) {
        // It was read before, and is absent from the scene only if it was left out then.
        return Ok(scene.images.iter().position(|image| image.path == path));
    }
    match sources.read(&path) {
        Ok(bytes) => add(ImageFile::new(stem(&path), &path, bytes), scene, sources),
        Err(error) => leave_out(error, sources),
    }
}

/// The index of `image` in `scene`.
///
/// It is decoded here, so that its materials are made just as if it were missing when that fails.
/// The pixels are not kept, since those of all a model's textures may not fit in memory together.
pub(super) fn add(
    mut image: ImageFile,
    scene: &mut Scene,
    sources: &mut Sources,
) -> Result<Option<usize>> {
    match image.decode() {
        Ok(decoded) => image.has_alpha = decoded.color().has_alpha(),
        Err(error) => return leave_out(error, sources),
    }
    scene.images.push(image);
    Ok(Some(scene.images.len() - 1))
}

/// An image past a limit still stops the bake.
fn leave_out(error: Error, sources: &mut Sources) -> Result<Option<usize>> {
    if error.kind() == ErrorKind::TooLarge {
        return Err(error);
    }
    sources.notice(format!("a texture is left out: {error}"));
    Ok(None)
}
