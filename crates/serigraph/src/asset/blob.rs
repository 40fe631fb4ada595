//! The container: a header, and a table of tagged sections. `docs/assets.md` specifies it.

use core::fmt;

use bytemuck::{Pod, must_cast_slice};

const MAGIC: u32 = u32::from_le_bytes(*b"SRGF");
const VERSION: u32 = 1;

/// Why a blob cannot be opened.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum AssetError {
    /// It does not start as a baked asset does.
    NotAnAsset,
    /// It was baked for a later version of this crate.
    TooNew,
    /// It is shorter than it says.
    Truncated,
    /// Its checksum is wrong, or its contents contradict each other.
    Corrupt,
}

impl AssetError {
    pub(super) const fn message(self) -> &'static str {
        match self {
            Self::NotAnAsset => "the data is not a baked asset",
            Self::TooNew => "the asset needs a later version of serigraph",
            Self::Truncated => "the asset is cut short",
            Self::Corrupt => "the asset is corrupt",
        }
    }
}

impl fmt::Display for AssetError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.message())
    }
}

impl core::error::Error for AssetError {}

/// `?` on an `Option`, for a `const fn`.
macro_rules! some {
    ($option:expr) => {
        match $option {
            Some(value) => value,
            None => return None,
        }
    };
}
pub(super) use some;

/// A run of a section's elements.
#[derive(Clone, Copy, Debug, Pod, bytemuck::Zeroable)]
#[repr(C)]
pub(super) struct Span {
    pub first: u32,
    pub count: u32,
}

impl Span {
    pub const fn of<E>(self, elements: &[E]) -> Option<&[E]> {
        let (_, rest) = some!(elements.split_at_checked(self.first as usize));
        Some(some!(rest.split_at_checked(self.count as usize)).0)
    }

    /// For a span of bytes that starts on a word: its whole elements of type `E`.
    pub const fn of_words<E: Pod>(self, words: &[u32]) -> Option<&[E]> {
        let (_, rest) = some!(words.split_at_checked(self.first as usize / 4));
        if !self.first.is_multiple_of(4) || !(self.count as usize).is_multiple_of(size_of::<E>()) {
            return None;
        }
        Some(
            some!(
                must_cast_slice::<u32, E>(rest)
                    .split_at_checked(self.count as usize / size_of::<E>())
            )
            .0,
        )
    }
}

/// `slice::get`, for a `const fn`.
pub(super) const fn get<E>(elements: &[E], index: usize) -> Option<&E> {
    if index < elements.len() {
        Some(&elements[index])
    } else {
        None
    }
}

#[derive(Clone, Copy)]
pub(super) struct Blob<'a> {
    words: &'a [u32],
    /// Each section's tag, first word and length in bytes.
    table: &'a [[u32; 3]],
}

impl<'a> Blob<'a> {
    /// Words past the blob's own length are ignored, so a whole flash partition will do.
    pub const fn new(words: &'a [u32]) -> Result<Self, AssetError> {
        let (length, sections) = match *words {
            [MAGIC, VERSION, length, _, sections, ..] => (length as usize, sections as usize),
            [MAGIC, version, ..] if version > VERSION => return Err(AssetError::TooNew),
            [MAGIC, 0, ..] => return Err(AssetError::Corrupt),
            [MAGIC, ..] => return Err(AssetError::Truncated),
            _ => return Err(AssetError::NotAnAsset),
        };
        let Some((words, _)) = words.split_at_checked(length) else {
            return Err(AssetError::Truncated);
        };
        if let [_, _, _, _, _, rest @ ..] = words
            && let Some((table, _)) = rest.as_chunks().0.split_at_checked(sections)
        {
            return Ok(Self { words, table });
        }
        Err(AssetError::Corrupt)
    }

    pub fn checksum_is_right(self) -> bool {
        let step = |sum: u32, word: &u32| (sum ^ word).wrapping_mul(0x0100_0193).rotate_left(13);
        matches!(self.words, [_, _, _, sum, rest @ ..] if rest.iter().fold(0x811c_9dc5, step) == *sum)
    }

    /// A section of elements no larger than a word. One that is absent is empty.
    pub const fn section<E: Pod>(self, tag: &[u8; 4]) -> Option<&'a [E]> {
        let mut table = self.table;
        while let [[found, start, bytes], rest @ ..] = table {
            if *found == u32::from_le_bytes(*tag) {
                return Span {
                    first: some!(start.checked_mul(4)),
                    count: *bytes,
                }
                .of_words(self.words);
            }
            table = rest;
        }
        Some(&[])
    }

    /// A section of records, each of which is `N` elements.
    pub const fn records<E: Pod, const N: usize, R: Pod>(self, tag: &[u8; 4]) -> Option<&'a [R]>
    where
        [E; N]: Pod,
    {
        match some!(self.section::<E>(tag)).as_chunks::<N>() {
            (records, []) => Some(must_cast_slice(records)),
            _ => None,
        }
    }
}
