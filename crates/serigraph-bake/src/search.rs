//! Finds the files that a model names, in the only folders that it may read.
//!
//! A downloaded model must not be able to put the user's other files into a firmware. It reaches
//! its own folder, the folders that the user allows and, for images, a texture folder beside its
//! own. That is judged on the real path, with every link resolved.

use std::collections::{BTreeMap, HashMap};
use std::ffi::{OsStr, OsString};
use std::fs;
use std::path::{Component, Path, PathBuf};

use unicode_normalization::UnicodeNormalization;

use crate::text::text;

/// How many of a foreign path's last components are tried.
const LONGEST_TAIL: usize = 8;

/// What a model names a file for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Purpose {
    Image,
    /// A buffer or a material library.
    Data,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Search {
    /// The model's folder and, if the model is a link, the folder of its target. Real paths.
    homes: Vec<PathBuf>,
    /// Real paths.
    allowed: Vec<PathBuf>,
    /// The entries of each folder, by [`folded`] name.
    listings: HashMap<PathBuf, BTreeMap<String, OsString>>,
    /// For the real path of each file found, the path that first led to it.
    spellings: HashMap<PathBuf, PathBuf>,
}

impl Search {
    pub fn new(model: &Path, allowed: &[PathBuf]) -> Self {
        let target = real(model).map(|model| folder_of(&model).to_owned());
        let mut homes = Vec::from_iter(real(folder_of(model)).into_iter().chain(target));
        homes.dedup();
        Self {
            homes,
            allowed: allowed.iter().filter_map(|folder| real(folder)).collect(),
            ..Self::default()
        }
    }

    /// Finds the file that `referrer` calls `name`. One file always gives one path.
    ///
    /// Models travel between computers, so letter case does not matter. A path that leads nowhere
    /// within reach is tried again without its first folders, down to the bare name.
    pub fn find(&mut self, referrer: &Path, name: &Path, purpose: Purpose) -> Option<PathBuf> {
        let folder = folder_of(referrer);
        if !is_remote(name)
            && let Some(found) = self.try_path(folder, name, purpose)
        {
            return Some(found);
        }
        let mut places = [&[folder.to_owned()], &self.homes[..], &self.allowed].concat();
        if purpose == Purpose::Image {
            for home in self.homes.clone() {
                let near = [Some(&*home), home.parent()].into_iter().flatten();
                let near = near.flat_map(|folder| self.entries(folder));
                places
                    .extend(near.filter(|entry| entry.file_name().is_some_and(is_texture_folder)));
            }
        }
        let plain = |component: &Component<'_>| matches!(component, Component::Normal(_));
        let last_first = name.components().rev().take_while(plain).take(LONGEST_TAIL);
        let last_first = Vec::from_iter(last_first);
        (1..=last_first.len()).rev().find_map(|length| {
            let tail = PathBuf::from_iter(last_first[..length].iter().rev());
            (places.iter()).find_map(|place| self.try_path(place, &tail, purpose))
        })
    }

    /// The image with the bare name of `name`, if just one of the model's subfolders has one.
    pub fn guess_image(&mut self, name: &Path) -> Option<PathBuf> {
        let (home, name) = (self.homes.first()?.clone(), Path::new(name.file_name()?));
        let folders = self.entries(&home).into_iter();
        let mut found = folders.filter_map(|folder| self.try_path(&folder, name, Purpose::Image));
        found.next().filter(|_| found.next().is_none())
    }

    fn try_path(&mut self, folder: &Path, path: &Path, purpose: Purpose) -> Option<PathBuf> {
        let mut found = folder.to_owned();
        for component in path.components() {
            let exact = found.join(component);
            found = match exact.exists() {
                true => exact,
                false => found.join(self.listing(&found).get(&folded(component.as_os_str()))?),
            };
        }
        let real = real(&found).filter(|real| real.is_file() && self.reaches(real, purpose))?;
        Some(self.spellings.entry(real).or_insert(found).clone())
    }

    fn reaches(&self, file: &Path, purpose: Purpose) -> bool {
        let in_texture_folder_beside = |home: &PathBuf| {
            let below = folder_of(file).strip_prefix(folder_of(home));
            below.is_ok_and(|below| below.iter().next().is_some_and(is_texture_folder))
        };
        let mut folders = self.homes.iter().chain(&self.allowed);
        folders.any(|folder| file.starts_with(folder))
            || purpose == Purpose::Image && self.homes.iter().any(in_texture_folder_beside)
    }

    fn entries(&mut self, folder: &Path) -> Vec<PathBuf> {
        let names = self.listing(folder).values();
        names.map(|name| folder.join(name)).collect()
    }

    fn listing(&mut self, folder: &Path) -> &BTreeMap<String, OsString> {
        self.listings.entry(folder.to_owned()).or_insert_with(|| {
            let entries = fs::read_dir(Path::new(".").join(folder)).into_iter();
            let names = entries.flatten().flatten().map(|entry| entry.file_name());
            let mut names = Vec::from_iter(names);
            // Of names that differ only in case, the first in order is inserted last, and stays.
            names.sort_by(|a, b| b.cmp(a));
            names
                .into_iter()
                .map(|name| (folded(&name), name))
                .collect()
        })
    }
}

/// Whether `file` lies below one of `folders`, with links resolved.
pub(crate) fn is_within<'a>(file: &Path, folders: impl IntoIterator<Item = &'a Path>) -> bool {
    let mut folders = folders.into_iter().filter_map(real);
    real(file).is_some_and(|file| folders.any(|folder| file.starts_with(folder)))
}

/// Merely looking for `//host/share` makes Windows log in to that host.
pub(crate) fn is_remote(path: &Path) -> bool {
    matches!(path.as_os_str().as_encoded_bytes(), [b'/', b'/' | b'?', ..])
}

pub(crate) fn folder_of(path: &Path) -> &Path {
    path.parent().unwrap_or(Path::new(""))
}

fn real(path: &Path) -> Option<PathBuf> {
    Path::new(".").join(path).canonicalize().ok()
}

/// `Images` is not among these: beside `Downloads`, it may hold the user's photographs.
fn is_texture_folder(name: &OsStr) -> bool {
    let name = folded(name);
    name.ends_with("texture")
        || name.ends_with("textures")
        || ["tex", "maps", "materials", "sourceimages"].contains(&&*name)
}

/// A name as a model's text would hold it, in lower case. macOS stores an accent apart from its
/// letter, so those are joined.
fn folded(name: &OsStr) -> String {
    text(name.as_encoded_bytes()).to_lowercase().nfc().collect()
}
