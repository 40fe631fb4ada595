//! Reads input files, and keeps the record of a bake: files read and notices given.

use std::collections::BTreeSet;
use std::fmt::Display;
use std::fs;
use std::path::{Path, PathBuf};

use crate::error::{Error, ErrorKind, Result, one_line};
use crate::limits;
use crate::search::{Purpose, Search, folder_of, is_remote};

/// Ends every message about a file that was not found.
pub(crate) const ALLOW_FOLDER: &str = "if it is outside the model's folder, name its folder with --allow-folder or Baker::allow_folder";

#[derive(Clone, Debug, Default)]
pub(crate) struct Sources {
    /// Every path whose change would change the result, missing ones included.
    pub files: BTreeSet<PathBuf>,
    pub notices: Vec<String>,
    /// The same, to look up: a model may give one for each of its materials.
    told: BTreeSet<String>,
    /// What the model has and the baked asset lacks.
    ignored: BTreeSet<String>,
    search: Search,
}

impl Sources {
    /// For the file `model`, which may also read from the folders `allowed`.
    pub fn new(model: &Path, allowed: &[PathBuf]) -> Self {
        Self {
            search: Search::new(model, allowed),
            ..Self::default()
        }
    }

    /// Reads a file that the user named, or that [`find`](Self::find) found.
    pub fn read(&mut self, path: &Path) -> Result<Vec<u8>> {
        self.files.insert(path.to_owned());
        let unreadable = |cause: &dyn Display| Error::io(path, format!("cannot be read: {cause}"));
        let metadata = fs::metadata(path).map_err(|cause| unreadable(&cause))?;
        if !metadata.is_file() {
            return Err(unreadable(&"it is not a regular file"));
        }
        if metadata.len() > limits::FILE_BYTES {
            let cause = format!(
                "has {} bytes; the limit is {}",
                metadata.len(),
                limits::FILE_BYTES
            );
            return Err(Error::new(ErrorKind::TooLarge, cause).in_file(path));
        }
        fs::read(path).map_err(|cause| unreadable(&cause))
    }

    /// Finds the file that `referrer` calls `name`, with slashes of either kind.
    pub fn find(&mut self, referrer: &Path, name: &str, purpose: Purpose) -> Option<PathBuf> {
        let path = PathBuf::from(name.replace('\\', "/"));
        if let Some(found) = self.search.find(referrer, &path, purpose) {
            return Some(found);
        }
        if purpose == Purpose::Image
            && let Some(guess) = self.search.guess_image(&path)
        {
            let found = guess.display();
            self.notice(format!("took {found} for the texture `{name}`"));
            return Some(guess);
        }
        // Cargo would watch everything below a folder.
        let watched = folder_of(referrer).join(&path);
        if !is_remote(&path) && !watched.is_dir() {
            self.files.insert(watched);
        }
        None
    }

    pub fn notice(&mut self, text: impl Display) {
        let text = one_line(&text.to_string());
        if self.told.insert(text.clone()) {
            self.notices.push(text);
        }
    }

    pub fn ignore(&mut self, feature: impl Into<String>) {
        self.ignored.insert(feature.into());
    }

    /// Turns everything ignored so far into one notice.
    pub fn list_ignored(&mut self) {
        let ignored = Vec::from_iter(std::mem::take(&mut self.ignored));
        if !ignored.is_empty() {
            self.notice(format!("ignored: {}", ignored.join(", ")));
        }
    }
}

pub(crate) fn stem(path: &Path) -> String {
    path.file_stem()
        .unwrap_or_default()
        .to_string_lossy()
        .into_owned()
}
