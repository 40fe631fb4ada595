//! What vertices have besides their positions.

/// What a vertex may have besides its position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Attribute {
    /// The normal, for lighting. Without it, baked materials are unlit.
    Normal,
    /// The texture coordinate. Without it, baked materials have no texture.
    Uv,
    /// The vertex colour.
    Color,
}

/// A set of [`Attribute`]s.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Attributes(u8);

impl Attributes {
    pub const NONE: Self = Self(0);
    pub const ALL: Self = Self(!0);

    pub fn has(self, attribute: Attribute) -> bool {
        self.0 & 1 << attribute as u8 != 0
    }

    pub fn union(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    /// Removes `attribute` unless `keep` is true.
    pub const fn only_if(self, attribute: Attribute, keep: bool) -> Self {
        Self(self.0 & !((!keep as u8) << attribute as u8))
    }
}
