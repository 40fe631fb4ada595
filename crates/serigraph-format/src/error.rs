//! Why a blob cannot be opened.

use core::fmt;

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
    /// What `Display` shows, for a `const fn`.
    pub const fn message(self) -> &'static str {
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
