//! Finds included files: the user's, within the folders that may be read, and the built-in ones.

use std::fs;
use std::path::{Component, Path, PathBuf};

use crate::source::{File, FileId, Origin, Problem, Result, Sources, Span};
use crate::{library, limits};

/// The folders that are searched. Nothing outside them is read.
#[derive(Debug, Default)]
pub(crate) struct Folders(Vec<PathBuf>);

impl Folders {
    /// The shader's own folder, its Unity project, and those that the user named.
    pub fn new(shader: Option<&Path>, named: &[PathBuf]) -> Self {
        let shader = shader.and_then(|path| path.canonicalize().ok());
        let own = shader.as_deref().and_then(Path::parent);
        let assets = own.and_then(|own| own.ancestors().find(|folder| folder.ends_with("Assets")));
        let implied = [own, assets.and_then(Path::parent)]
            .into_iter()
            .flatten()
            .map(PathBuf::from);
        Self(
            implied
                .chain(named.iter().filter_map(|folder| folder.canonicalize().ok()))
                .collect(),
        )
    }

    /// Reads the file that an `#include` at `span` names.
    pub fn open(&self, sources: &mut Sources, name: &str, span: Span) -> Result<FileId> {
        let name = name.replace('\\', "/");
        // Unity's own files need a GPU, so ours stand in even if the project has a copy.
        if let Some((name, text)) = library::include(&name) {
            return Ok(sources.add_library(name, text));
        }
        let beside = match &sources.get(span.file).origin {
            Origin::User(Some(path)) => path
                .canonicalize()
                .ok()
                .and_then(|path| Some(path.parent()?.to_owned())),
            _ => None,
        };
        let found: Vec<_> = beside
            .iter()
            .chain(&self.0)
            .filter_map(|folder| find(folder, Path::new(&name)))
            .collect();
        match found
            .iter()
            .find(|path| self.0.iter().any(|folder| path.starts_with(folder)))
        {
            Some(path) => match read(path) {
                Ok(file) => Ok(sources.add(file)),
                Err(reason) => Err(Problem::new(
                    span,
                    format!("cannot read `{name}`: {reason}"),
                )),
            },
            None if found.is_empty() => Err(Problem::new(
                span,
                format!("cannot find `{name}`, and it is not built in"),
            )
            .help("put it beside the shader, or name its folder with `--include`")),
            None => Err(Problem::new(
                span,
                format!("`{name}` is outside the shader's folder and its Unity project"),
            )
            .help("to allow it, name its folder with `--include`")),
        }
    }
}

/// The real path of a file. Letter case is ignored, as it is where most shaders are written.
fn find(folder: &Path, name: &Path) -> Option<PathBuf> {
    let mut path = folder.to_owned();
    for component in name.components() {
        path = match (path.join(component), component) {
            (exact, Component::Normal(part)) if !exact.exists() => {
                let entries = fs::read_dir(&path).ok()?.flatten();
                entries
                    .filter(|entry| entry.file_name().eq_ignore_ascii_case(part))
                    .map(|entry| entry.path())
                    .min()?
            }
            (exact, _) => exact,
        };
    }
    path.canonicalize().ok().filter(|path| path.is_file())
}

fn read(path: &Path) -> std::io::Result<File> {
    if path.metadata()?.len() > limits::INCLUDE_BYTES {
        return Err(std::io::Error::other(format!(
            "it is larger than {} MiB",
            limits::INCLUDE_BYTES >> 20
        )));
    }
    let text = encoding_rs::UTF_8
        .decode(&fs::read(path)?)
        .0
        .replace("\r\n", "\n")
        .replace('\r', "\n");
    Ok(File {
        name: path.display().to_string(),
        text,
        origin: Origin::User(Some(path.into())),
    })
}
