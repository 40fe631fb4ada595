//! Reads a model file, or a folder that holds one, into a [`Scene`].

mod gltf;
mod mtl;
mod obj;
mod polygon;
mod statements;

use std::fs;
use std::path::{Path, PathBuf};

use crate::error::{Error, ErrorKind, Result};
use crate::scene::{Material, Scene, TextureUse};
use crate::sources::{Sources, stem};

#[derive(Clone, Copy, PartialEq, Eq)]
enum FileKind {
    Obj,
    Gltf,
    Image,
}

impl FileKind {
    fn of(path: &Path) -> Option<Self> {
        match path.extension()?.to_ascii_lowercase().to_str()? {
            "obj" => Some(Self::Obj),
            "gltf" | "glb" => Some(Self::Gltf),
            "png" | "jpg" | "jpeg" => Some(Self::Image),
            _ => None,
        }
    }
}

/// Whether a model's animation clips are read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Clips {
    Keep,
    Drop,
}

/// Returns the scene and the file that it came from.
pub(crate) fn import(path: &Path, clips: Clips, sources: &mut Sources) -> Result<(Scene, PathBuf)> {
    if path.is_dir() {
        return import_folder(path, clips, sources);
    }
    let scene = import_file(path, clips, sources).map_err(|error| error.in_file(path))?;
    Ok((scene, path.to_owned()))
}

fn import_file(path: &Path, clips: Clips, sources: &mut Sources) -> Result<Scene> {
    let scene = match FileKind::of(path) {
        Some(FileKind::Obj) => obj::import(path, sources)?,
        Some(FileKind::Gltf) => gltf::import(path, clips, sources)?,
        Some(FileKind::Image) => return import_image(path, sources),
        None => {
            fs::metadata(path)
                .map_err(|cause| Error::io(path, format!("cannot be read: {cause}")))?;
            let cause = "is not a .obj, .gltf, .glb, .png or .jpg file; export it as one of those";
            return Err(Error::new(ErrorKind::Unsupported, cause));
        }
    };
    if scene.triangle_count() == 0 {
        return Err(Error::malformed("has no triangles"));
    }
    if !scene
        .vertices()
        .all(|vertex| vertex.position.as_vec3().is_finite())
    {
        return Err(Error::malformed(
            "has a vertex position that is infinite or not a number",
        ));
    }
    sources.list_ignored();
    Ok(scene)
}

/// An image alone is a scene with one material and no triangles.
fn import_image(path: &Path, sources: &mut Sources) -> Result<Scene> {
    let mut scene = Scene::default();
    let texture = Some(TextureUse::whole(scene.image_at(path, sources)?));
    scene.materials.push(Material {
        texture,
        ..Material::named(stem(path))
    });
    Ok(scene)
}

/// Takes the model with the most triangles; of equals, the first by name.
fn import_folder(folder: &Path, clips: Clips, sources: &mut Sources) -> Result<(Scene, PathBuf)> {
    let entries = fs::read_dir(folder).map_err(|cause| Error::io(folder, cause))?;
    let mut paths: Vec<_> = entries.flatten().map(|entry| entry.path()).collect();
    paths.retain(|path| {
        // macOS leaves a hidden `._name.obj` beside each file that it copies or zips.
        let model = matches!(FileKind::of(path), Some(FileKind::Obj | FileKind::Gltf));
        model && path.is_file() && !stem(path).starts_with('.')
    });
    paths.sort();

    let mut best: Option<(Scene, PathBuf, Sources)> = None;
    for path in &paths {
        let mut own = Sources::default();
        let imported = import(path, clips, &mut own);
        sources.files.append(&mut own.files);
        let (scene, path) = imported?;
        if best
            .as_ref()
            .is_none_or(|best| scene.triangle_count() > best.0.triangle_count())
        {
            best = Some((scene, path, own));
        }
    }
    let (scene, path, own) =
        best.ok_or_else(|| Error::io(folder, "the folder holds no .obj, .gltf or .glb file"))?;
    if paths.len() > 1 {
        let (count, chosen) = (paths.len(), path.display());
        sources.notice(format!(
            "the folder holds {count} models; took {chosen}, which has the most triangles"
        ));
    }
    own.notices.iter().for_each(|notice| sources.notice(notice));
    Ok((scene, path))
}
