//! Loads a subject again, on a thread of its own, whenever one of its files changes.
//!
//! Polling needs nothing from the platform, and sees files that an editor replaces or that do not
//! exist yet.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, channel};
use std::thread;
use std::time::{Duration, SystemTime};

use anyhow::Result;

use crate::subject::{Source, Subject};

const INTERVAL: Duration = Duration::from_millis(150);

/// When a file was changed and how long it is, or `None` while it is missing.
type Stamp = Option<(SystemTime, u64)>;

fn stamp(path: &Path) -> Stamp {
    let metadata = path.metadata().ok()?;
    Some((metadata.modified().ok()?, metadata.len()))
}

struct Watch(BTreeMap<PathBuf, Stamp>);

impl Watch {
    /// Files are never dropped: a broken model cannot tell which it still needs.
    fn add<'a>(&mut self, paths: impl IntoIterator<Item = &'a Path>) {
        for path in paths {
            self.0.entry(path.to_owned()).or_insert_with(|| stamp(path));
        }
    }

    /// Whether anything has changed since the last look.
    fn changed_after_a_while(&mut self) -> bool {
        thread::sleep(INTERVAL);
        let mut changed = false;
        for (path, known) in &mut self.0 {
            changed |= std::mem::replace(known, stamp(path)) != *known;
        }
        changed
    }
}

/// Gives the outcome of each later load of `source`, whose first was `subject`.
pub fn watch(source: Source, subject: &Subject) -> Receiver<Result<Subject>> {
    let (sender, receiver) = channel();
    let mut watch = Watch(BTreeMap::new());
    watch.add(subject.files());
    thread::spawn(move || {
        loop {
            while !watch.changed_after_a_while() {}
            // An exporter may still be writing.
            while watch.changed_after_a_while() {}
            let outcome = source.load();
            match &outcome {
                Ok(subject) => watch.add(subject.files()),
                Err(error) => watch.add(
                    error
                        .downcast_ref::<serigraph_bake::Error>()
                        .into_iter()
                        .flat_map(|error| error.files()),
                ),
            }
            if sender.send(outcome).is_err() {
                return;
            }
        }
    });
    receiver
}
