//! The faults that an importer works around, told in one notice.

use std::fmt::Display;
use std::path::Path;

use crate::error::{Error, Result};
use crate::sources::Sources;

/// Losing this many faces is never a reason to refuse a model that has others.
const FEW: usize = 10;

#[derive(Default)]
pub(super) struct Faults {
    /// The first fault noted, and the first that cost a face.
    first: Option<Error>,
    first_lost: Option<Error>,
    count: usize,
    lost_faces: usize,
}

impl Faults {
    /// Notes a fault that costs no face by itself. `line` is `None` in a binary file.
    pub fn note(&mut self, line: Option<usize>, cause: impl Display) {
        self.count += 1;
        self.first.get_or_insert_with(|| at(line, cause));
    }

    /// Notes a face that is left out.
    pub fn lose_face(&mut self, line: Option<usize>, cause: impl Display) {
        self.lost_faces += 1;
        self.first_lost.get_or_insert_with(|| at(line, &cause));
        self.note(line, cause);
    }

    /// Refuses a model that lost most of its faces, which would be a wrong picture.
    pub fn check(&mut self, kept_faces: usize) -> Result<()> {
        let fatal = match kept_faces {
            0 => self.first.take(),
            _ => self
                .first_lost
                .take_if(|_| self.lost_faces > kept_faces.max(FEW)),
        };
        fatal.map_or(Ok(()), Err)
    }

    /// Gives the notice, if there was a fault in the file at `path`.
    pub fn tell(self, path: &Path, sources: &mut Sources) {
        let Some(first) = self.first else { return };
        let (first, count) = (first.in_file(path), self.count);
        sources.notice(match self.lost_faces {
            0 => format!("{first} (faults passed over: {count})"),
            lost => format!("{first} (faults passed over: {count}; faces left out: {lost})"),
        });
    }
}

fn at(line: Option<usize>, cause: impl Display) -> Error {
    line.into_iter()
        .fold(Error::malformed(cause), Error::at_line)
}
