//! Errors, warnings and notes, and how they are shown.

use std::fmt;
use std::ops::Range;

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};

/// Byte offsets in the decoded text.
pub(crate) type Span = Range<usize>;

/// The most diagnostics of one severity that are kept; the rest are counted.
const MAX_KEPT: usize = 50;

/// How much a [`Diagnostic`] matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Severity {
    /// How the file was read, where there was a choice.
    Note,
    /// The picture may differ from Unity's, or from what the author meant.
    Warning,
    /// The file cannot be used.
    Error,
}

/// Something to tell the user about a file. It displays with the line that it is about.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic {
    severity: Severity,
    message: String,
    help: Option<String>,
    file: String,
    location: Option<Location>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
struct Location {
    line_number: usize,
    column: usize,
    /// The line and the span within it, unless the line is too long to show.
    excerpt: Option<(String, Span)>,
}

impl Diagnostic {
    /// A diagnostic about a file as a whole.
    pub fn new(severity: Severity, file: &str, message: &str, help: Option<&str>) -> Self {
        Self {
            severity,
            message: printable(message),
            help: help.map(printable),
            file: printable(file),
            location: None,
        }
    }

    /// Points it at some bytes of the file's `text`. Ones that cut a character point at nothing.
    #[must_use]
    pub fn at(self, text: &str, span: Range<usize>) -> Self {
        const LONGEST_LINE: usize = 4096;
        let location = text.get(span.clone()).map(|_| {
            let before = &text[..span.start];
            let line_start = before.rfind('\n').map_or(0, |newline| newline + 1);
            let line = text[line_start..].lines().next().unwrap_or_default();
            let within = span.start - line_start..(span.end - line_start).min(line.len());
            Location {
                line_number: before.matches('\n').count() + 1,
                column: before[line_start..].chars().count() + 1,
                excerpt: (line.len() <= LONGEST_LINE).then(|| (line.to_owned(), within)),
            }
        });
        Self { location, ..self }
    }

    /// How much it matters.
    pub fn severity(&self) -> Severity {
        self.severity
    }

    /// The problem, in one line.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// What to do about it.
    pub fn help(&self) -> Option<&str> {
        self.help.as_deref()
    }

    /// The line and the column in characters, both from 1, unless it is about the whole file.
    pub fn position(&self) -> Option<(usize, usize)> {
        self.location
            .as_ref()
            .map(|location| (location.line_number, location.column))
    }

    /// The diagnostic in one line: `FILE:LINE:COLUMN: MESSAGE; HELP`.
    pub fn summary(&self) -> String {
        let position = self
            .position()
            .map(|(line, column)| format!(":{line}:{column}"))
            .unwrap_or_default();
        let help = self
            .help()
            .map(|help| format!("; {help}"))
            .unwrap_or_default();
        format!("{}{position}: {}{help}", self.file, self.message)
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let level = match self.severity {
            Severity::Note => Level::NOTE,
            Severity::Warning => Level::WARNING,
            Severity::Error => Level::ERROR,
        };
        let mut group = Group::with_title(level.primary_title(&self.message));
        group = match &self.location {
            None => group.element(Origin::path(&self.file)),
            Some(Location {
                line_number,
                column,
                excerpt: None,
            }) => group.element(
                Origin::path(&self.file)
                    .line(*line_number)
                    .char_column(*column),
            ),
            Some(Location {
                line_number,
                excerpt: Some((line, span)),
                ..
            }) => group.element(
                Snippet::source(line)
                    .path(&self.file)
                    .line_start(*line_number)
                    .annotation(AnnotationKind::Primary.span(span.clone())),
            ),
        };
        group = group.elements(self.help().map(|help| Level::HELP.message(help)));
        f.write_str(&Renderer::plain().render(&[group]))
    }
}

/// Why a file cannot be used: every error that was found in it.
///
/// `Debug` prints the same as `Display`, so that `?` and `unwrap` in `build.rs` are readable.
#[derive(Clone, PartialEq, Eq)]
pub struct Error(Vec<Diagnostic>);

impl Error {
    /// An error about a file as a whole.
    pub(crate) fn about(file: &str, message: impl Into<String>) -> Self {
        Self(vec![Finding::error(None, message).locate(file, "")])
    }

    /// The errors, in the order of the text. There is at least one.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.0
    }
}

impl From<Diagnostic> for Error {
    fn from(error: Diagnostic) -> Self {
        Self(vec![error])
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(
            &self
                .0
                .iter()
                .map(Diagnostic::to_string)
                .collect::<Vec<_>>()
                .join("\n\n"),
        )
    }
}

impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for Error {}

/// A [`Diagnostic`] that has a span and no line yet.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Finding {
    severity: Severity,
    pub(crate) span: Option<Span>,
    message: String,
    help: Option<String>,
}

impl Finding {
    pub(crate) fn error(span: impl Into<Option<Span>>, message: impl Into<String>) -> Self {
        Self {
            severity: Severity::Error,
            span: span.into(),
            message: message.into(),
            help: None,
        }
    }

    pub(crate) fn warning(span: impl Into<Option<Span>>, message: impl Into<String>) -> Self {
        Self {
            severity: Severity::Warning,
            ..Self::error(span, message)
        }
    }

    pub(crate) fn note(span: impl Into<Option<Span>>, message: impl Into<String>) -> Self {
        Self {
            severity: Severity::Note,
            ..Self::error(span, message)
        }
    }

    pub(crate) fn help(self, help: impl Into<String>) -> Self {
        Self {
            help: Some(help.into()),
            ..self
        }
    }

    /// Offers the choice nearest to `word` as the help, if one is near.
    pub(crate) fn suggest<'a>(
        self,
        word: &str,
        choices: impl IntoIterator<Item = &'a str>,
    ) -> Self {
        match nearest(word, choices) {
            Some(choice) => self.help(format!("did you mean {}?", quoted(choice))),
            None => self,
        }
    }

    fn locate(self, file: &str, text: &str) -> Diagnostic {
        let diagnostic = Diagnostic::new(self.severity, file, &self.message, self.help.as_deref());
        match self.span {
            Some(span) => diagnostic.at(text, span),
            None => diagnostic,
        }
    }
}

/// The choice that a mistyped `word` most likely means, if one is near.
pub fn nearest<'a>(word: &str, choices: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    const LONGEST_WORD: usize = 64;
    let similarity = |choice: &str| {
        strsim::normalized_damerau_levenshtein(&word.to_lowercase(), &choice.to_lowercase())
    };
    choices
        .into_iter()
        .filter(|choice| choice.len().max(word.len()) <= LONGEST_WORD)
        .map(|choice| (similarity(choice), choice))
        .min_by(|a, b| b.0.total_cmp(&a.0))
        .filter(|(similarity, _)| *similarity >= 0.5)
        .map(|(_, choice)| choice)
}

/// Collects the findings about one file.
#[derive(Default)]
pub(crate) struct Log {
    findings: Vec<Finding>,
    /// How many there have been of each severity.
    counts: [usize; 3],
}

impl Log {
    /// Repeats are dropped: an inherited command is resolved once for each pass.
    pub(crate) fn push(&mut self, finding: Finding) {
        if !self.findings.contains(&finding) {
            let count = &mut self.counts[finding.severity as usize];
            *count += 1;
            if *count <= MAX_KEPT {
                self.findings.push(finding);
            }
        }
    }

    pub(crate) fn has_errors(&self) -> bool {
        self.counts[Severity::Error as usize] > 0
    }

    /// Whether more errors were found than can be shown, so that parsing may stop.
    pub(crate) fn has_too_many_errors(&self) -> bool {
        self.counts[Severity::Error as usize] > MAX_KEPT
    }

    /// The errors if there are any, and otherwise the warnings and notes.
    pub(crate) fn finish(mut self, file: &str, text: &str) -> Result<Vec<Diagnostic>, Error> {
        let failed = self.has_errors();
        self.findings
            .sort_by_key(|finding| finding.span.as_ref().map(|span| span.start));
        for (severity, plural) in [
            (Severity::Note, "notes"),
            (Severity::Warning, "warnings"),
            (Severity::Error, "errors"),
        ] {
            if self.counts[severity as usize] > MAX_KEPT {
                let message = format!("only the first {MAX_KEPT} {plural} are shown");
                self.findings.push(Finding {
                    severity,
                    ..Finding::error(None, message)
                });
            }
        }
        self.findings
            .retain(|finding| !failed || finding.severity == Severity::Error);
        let diagnostics = self
            .findings
            .into_iter()
            .map(|finding| finding.locate(file, text))
            .collect();
        if failed {
            Err(Error(diagnostics))
        } else {
            Ok(diagnostics)
        }
    }
}

/// The user's text in backticks, cut short if it is long.
pub(crate) fn quoted(text: &str) -> String {
    match text.char_indices().nth(60) {
        Some((end, _)) => format!("`{}…`", &text[..end]),
        None => format!("`{text}`"),
    }
}

/// The user's text without control characters, which could end a line or affect a terminal.
pub(crate) fn printable(text: &str) -> String {
    text.replace(char::is_control, "\u{FFFD}")
}
