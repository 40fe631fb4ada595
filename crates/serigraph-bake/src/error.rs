//! Why a bake failed, as one line that names the file and the cause.

use std::fmt;
use std::path::{Path, PathBuf};

pub(crate) type Result<T> = std::result::Result<T, Error>;

/// The kinds of [`Error`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// A file could not be read or written.
    Io,
    /// A file breaks the rules of its format, or holds nothing to draw.
    Malformed,
    /// A file needs a feature that the baker lacks.
    Unsupported,
    /// An input is past one of the [`limits`](crate::limits), or past what fixed point holds.
    TooLarge,
    /// The options cannot be met.
    Options,
}

/// Why a bake failed.
pub struct Error {
    kind: ErrorKind,
    path: PathBuf,
    line: Option<usize>,
    cause: String,
    pub(crate) files: Vec<PathBuf>,
}

impl Error {
    /// An error whose file is filled in later, by [`Error::in_file`].
    pub(crate) fn new(kind: ErrorKind, cause: impl fmt::Display) -> Self {
        Self {
            kind,
            path: PathBuf::new(),
            line: None,
            cause: cause.to_string(),
            files: Vec::new(),
        }
    }

    pub(crate) fn malformed(cause: impl fmt::Display) -> Self {
        Self::new(ErrorKind::Malformed, cause)
    }

    pub(crate) fn io(path: &Path, cause: impl fmt::Display) -> Self {
        Self::new(ErrorKind::Io, cause).in_file(path)
    }

    /// Refuses a `count` of `things` above `limit`.
    pub(crate) fn check_limit(count: usize, limit: usize, things: &str) -> Result<()> {
        if count > limit {
            let cause = format!("has more than {limit} {things}, which is the limit");
            return Err(Self::new(ErrorKind::TooLarge, cause));
        }
        Ok(())
    }

    /// Names the file, unless one nearer the cause is already named.
    pub(crate) fn in_file(mut self, path: &Path) -> Self {
        if self.path.as_os_str().is_empty() {
            self.path = path.to_owned();
        }
        self
    }

    pub(crate) fn at_line(mut self, line: usize) -> Self {
        self.line = Some(line);
        self
    }

    /// The kind of failure.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// The file at fault: the model, or a file that it refers to.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Every file that the bake read or missed before it failed. It may succeed once one changes.
    pub fn files(&self) -> impl Iterator<Item = &Path> {
        self.files.iter().map(PathBuf::as_path)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let line = self.line.map(|line| format!(":{line}")).unwrap_or_default();
        f.write_str(&one_line(&format!(
            "{}{line}: {}",
            self.path.display(),
            self.cause
        )))
    }
}

// A build script that returns the error prints it with `Debug`.
impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for Error {}

/// Escapes control characters, so that text from a file can steer neither Cargo nor a terminal.
pub(crate) fn one_line(text: &str) -> String {
    let mut line = String::new();
    for c in text.chars() {
        if c.is_control() {
            line.extend(c.escape_default());
        } else {
            line.push(c);
        }
    }
    line
}
