//! Loads a subject again, on another thread, when one of its files changes or another effect is
//! chosen.
//!
//! Polling needs nothing from the platform, and sees files that an editor replaces or that do not
//! exist yet.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::thread;
use std::time::{Duration, SystemTime};

use anyhow::Result;

use crate::subject::{Source, Subject};

const INTERVAL: Duration = Duration::from_millis(150);

/// When a file was changed and how long it is, or `None` while it is missing.
type Version = Option<(SystemTime, u64)>;

fn version(path: &Path) -> Version {
    let metadata = path.metadata().ok()?;
    Some((metadata.modified().ok()?, metadata.len()))
}

struct Watcher(BTreeMap<PathBuf, Version>);

impl Watcher {
    /// Files are never dropped: a broken model cannot tell which it still needs.
    fn add<'a>(&mut self, paths: impl IntoIterator<Item = &'a Path>) {
        for path in paths {
            self.0
                .entry(path.to_owned())
                .or_insert_with(|| version(path));
        }
    }

    /// Whether anything has changed since the last call.
    fn changed(&mut self) -> bool {
        let mut changed = false;
        for (path, known) in &mut self.0 {
            changed |= std::mem::replace(known, version(path)) != *known;
        }
        changed
    }

    /// Waits until the files stop changing, because an exporter may still be writing.
    fn debounce(&mut self) {
        thread::sleep(INTERVAL);
        while self.changed() {
            thread::sleep(INTERVAL);
        }
    }
}

pub struct Reloader {
    /// Takes a source to load in place of the last.
    pub requests: Sender<Source>,
    /// Gives the outcome of each load.
    pub outcomes: Receiver<Result<Subject>>,
}

impl Reloader {
    /// `source` has been loaded once, as `subject`.
    pub fn start(mut source: Source, subject: &Subject) -> Self {
        let ((requests, requested), (sender, outcomes)) = (channel(), channel());
        let mut watcher = Watcher(BTreeMap::new());
        watcher.add(subject.files());
        thread::spawn(move || {
            loop {
                match requested.recv_timeout(INTERVAL) {
                    Ok(first) => source = requested.try_iter().last().unwrap_or(first),
                    Err(RecvTimeoutError::Disconnected) => return,
                    Err(RecvTimeoutError::Timeout) if watcher.changed() => watcher.debounce(),
                    Err(RecvTimeoutError::Timeout) => continue,
                }
                let outcome = source.load();
                match &outcome {
                    Ok(subject) => watcher.add(subject.files()),
                    Err(error) => {
                        let error = error.downcast_ref::<serigraph_bake::Error>();
                        watcher.add(error.into_iter().flat_map(|error| error.files()));
                    }
                }
                if sender.send(outcome).is_err() {
                    return;
                }
            }
        });
        Self { requests, outcomes }
    }
}
