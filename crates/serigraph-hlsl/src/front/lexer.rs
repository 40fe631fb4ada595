//! Cuts text into the tokens of the C preprocessor.

use std::ops::Range;

use super::types::Scalar;
use crate::source::{FileId, Name, Span};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Word,
    Number,
    String,
    /// An operator, or any other character.
    Symbol,
}

#[derive(Clone, Debug)]
pub(crate) struct Token {
    pub kind: Kind,
    pub text: Name,
    pub span: Span,
    pub starts_line: bool,
    pub follows_space: bool,
    /// A macro's name within its own expansion, which is never expanded again.
    pub is_final: bool,
}

impl Token {
    pub fn is(&self, text: &str) -> bool {
        &*self.text == text
    }

    /// The value and type of a numeric literal.
    pub fn number(&self) -> Option<(f64, Scalar)> {
        let text = self.text.to_ascii_lowercase();
        let digits = text.trim_end_matches(['u', 'l']);
        let whole = match digits.strip_prefix("0x") {
            Some(hex) => u64::from_str_radix(hex, 16),
            None if digits.starts_with('0') => u64::from_str_radix(digits, 8),
            None => digits.parse(),
        };
        match whole.map(u32::try_from) {
            Ok(Ok(value)) if text.contains('u') || value > i32::MAX as u32 => {
                Some((value.into(), Scalar::Uint))
            }
            Ok(Ok(value)) => Some((value.into(), Scalar::Int)),
            _ => {
                let value: f32 = text.trim_end_matches(['f', 'h', 'l']).parse().ok()?;
                Some((value.min(f32::MAX).into(), Scalar::Float))
            }
        }
    }
}

/// Longest first.
const OPERATORS: [&str; 23] = [
    "<<=", ">>=", "...", "##", "<<", ">>", "<=", ">=", "==", "!=", "&&", "||", "++", "--", "+=",
    "-=", "*=", "/=", "%=", "&=", "|=", "^=", "::",
];

/// The tokens of part of a file. It cannot fail, since text that `#if` skips may hold anything.
pub(crate) fn tokenize(file: FileId, text: &str, range: Range<usize>) -> Vec<Token> {
    let (mut tokens, mut start) = (Vec::new(), range.start);
    let (mut starts_line, mut follows_space) = (true, true);
    while start < range.end {
        let rest = &text[start..range.end];
        let (kind, length) = next(rest);
        let end = start + length;
        if let Some(kind) = kind {
            let span = Span {
                file,
                start: start as u32,
                end: end as u32,
            };
            let text = rest[..length].into();
            tokens.push(Token {
                kind,
                text,
                span,
                starts_line,
                follows_space,
                is_final: false,
            });
        }
        follows_space = kind.is_none();
        starts_line = follows_space && (starts_line || rest.starts_with('\n'));
        start = end;
    }
    tokens
}

/// The kind and length of what `text` starts with. Space and comments have no kind.
fn next(text: &str) -> (Option<Kind>, usize) {
    let until = |from: usize, is_end: &dyn Fn(char) -> bool| {
        text[from..].find(is_end).map_or(text.len(), |at| from + at)
    };
    let mut characters = text.chars();
    let (first, second) = (
        characters.next().unwrap_or(' '),
        characters.next().unwrap_or(' '),
    );
    match (first, second) {
        ('/', '/') => (None, until(2, &|c| c == '\n')),
        ('/', '*') => match text[2..].find("*/") {
            Some(at) => (None, at + 4),
            None => (Some(Kind::Symbol), text.len()),
        },
        ('\\', _) if text[until(1, &|c| c != ' ' && c != '\t')..].starts_with('\n') => {
            (None, until(1, &|c| c == '\n') + 1)
        }
        // Code that is pasted from a web page brings invisible characters.
        _ if first.is_whitespace() || matches!(first, '\u{feff}' | '\u{200b}') => {
            (None, first.len_utf8())
        }
        ('"', _) => match until(1, &|c| c == '"' || c == '\n') {
            end if text[end..].starts_with('"') => (Some(Kind::String), end + 1),
            _ => (Some(Kind::Symbol), 1),
        },
        ('0'..='9', _) | ('.', '0'..='9') => (Some(Kind::Number), number_length(text)),
        ('a'..='z' | 'A'..='Z' | '_', _) => (
            Some(Kind::Word),
            until(1, &|c| !c.is_ascii_alphanumeric() && c != '_'),
        ),
        _ => {
            let operator = OPERATORS
                .iter()
                .find(|operator| text.starts_with(**operator));
            (
                Some(Kind::Symbol),
                operator.map_or(first.len_utf8(), |operator| operator.len()),
            )
        }
    }
}

/// A number ends before a swizzle, as in `1.0.xxx` and `1.xxx`.
fn number_length(text: &str) -> usize {
    let bytes = text.as_bytes();
    let is_hex = matches!(bytes.get(1), Some(b'x' | b'X'));
    let continues = |at: &usize| match bytes[*at] {
        b'.' => !bytes[..*at].contains(&b'.') && !matches!(bytes.get(at + 1), Some(b'x' | b'r')),
        b'+' | b'-' => !is_hex && bytes[at - 1].eq_ignore_ascii_case(&b'e'),
        other => other.is_ascii_alphanumeric(),
    };
    (1..bytes.len())
        .find(|at| !continues(at))
        .unwrap_or(bytes.len())
}

/// Splits tokens into lines.
pub(crate) fn lines(tokens: &[Token]) -> impl Iterator<Item = &[Token]> {
    tokens.chunk_by(|_, next| !next.starts_line)
}

/// The tokens as text, with one space wherever there was any.
pub(crate) fn spell(tokens: &[Token]) -> String {
    let mut text = String::new();
    for token in tokens {
        if token.follows_space && !text.is_empty() {
            text.push(' ');
        }
        text.push_str(&token.text);
    }
    text
}
