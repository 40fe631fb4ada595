//! Turns the bytes of a model file into text.

use std::borrow::Cow;
use std::fmt::Write;

use encoding_rs::{Encoding, UTF_8};

/// Text in UTF-8, or in the encoding that its byte-order mark names, without the NUL or Ctrl-Z
/// that some programs end a file with.
///
/// A byte that is not UTF-8 is spelled as `%E9`. Names in any other encoding therefore compare as
/// their bytes do.
pub(crate) fn text(bytes: &[u8]) -> Cow<'_, str> {
    let mut text = match Encoding::for_bom(bytes).unwrap_or((UTF_8, 0)) {
        (encoding, mark) if encoding == UTF_8 => escaped(&bytes[mark..]),
        (encoding, _) => encoding.decode(bytes).0,
    };
    let is_padding = |c: char| matches!(c, '\0' | '\x1a' | '\r' | '\n');
    let length = text.trim_end_matches(is_padding).len();
    match &mut text {
        Cow::Borrowed(text) => *text = &text[..length],
        Cow::Owned(text) => text.truncate(length),
    }
    text
}

fn escaped(bytes: &[u8]) -> Cow<'_, str> {
    if let Ok(valid) = str::from_utf8(bytes) {
        return valid.into();
    }
    let mut text = String::new();
    for chunk in bytes.utf8_chunks() {
        text.push_str(chunk.valid());
        for byte in chunk.invalid() {
            // Writing to a string cannot fail.
            let _ = write!(text, "%{byte:02X}");
        }
    }
    text.into()
}
