//! Finds and reads input files, and keeps the record of a bake: files read and notices given.

use std::collections::BTreeSet;
use std::ffi::OsStr;
use std::fmt::Display;
use std::fs;
use std::path::{Path, PathBuf};

use unicode_normalization::UnicodeNormalization;

use crate::error::{Error, ErrorKind, Result, one_line};
use crate::limits;

#[derive(Clone, Debug, Default)]
pub(crate) struct Sources {
    /// Every path whose change would change the result, missing ones included.
    pub files: BTreeSet<PathBuf>,
    pub notices: Vec<String>,
    /// The same, to look up: a model may give one for each of its materials.
    told: BTreeSet<String>,
    /// What the model has and the baked asset lacks.
    ignored: BTreeSet<String>,
}

impl Sources {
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

    /// Finds the file that `referrer` calls `name`.
    ///
    /// Models travel between computers, so backslashes and letter case do not matter, and a path
    /// that leads nowhere is tried again as a bare name beside the referrer.
    pub fn find(&mut self, referrer: &Path, name: &str) -> Option<PathBuf> {
        let folder = referrer.parent().unwrap_or(Path::new(""));
        let name = PathBuf::from(name.replace('\\', "/"));
        let found = follow(folder, &name)
            .or_else(|| follow(folder, Path::new(name.file_name()?)))
            .filter(|path| path.is_file());
        if found.is_none() {
            self.files.insert(folder.join(name));
        }
        found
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

/// Follows `path` from `folder`, taking a name in other letter case where none matches exactly.
fn follow(folder: &Path, path: &Path) -> Option<PathBuf> {
    path.components()
        .try_fold(folder.to_owned(), |folder, component| {
            let exact = folder.join(component);
            if exact.exists() {
                return Some(exact);
            }
            let wanted = folded(component.as_os_str());
            let entries = fs::read_dir(Path::new(".").join(&folder)).ok()?;
            let names = entries.flatten().map(|entry| entry.file_name());
            let name = names.filter(|name| folded(name) == wanted).min()?;
            Some(folder.join(name))
        })
}

/// macOS stores an accent apart from its letter.
fn folded(name: &OsStr) -> String {
    name.to_string_lossy().to_lowercase().nfc().collect()
}

/// Text in UTF-8, or in the encoding that its byte-order mark names.
pub(crate) fn text(bytes: &[u8]) -> std::borrow::Cow<'_, str> {
    encoding_rs::UTF_8.decode(bytes).0
}

pub(crate) fn stem(path: &Path) -> String {
    path.file_stem()
        .unwrap_or_default()
        .to_string_lossy()
        .into_owned()
}
