//! The words that the depth and stencil tests have in common.

/// How an incoming value must relate to the stored one: ShaderLab's `ZTest` and `Comp`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Compare {
    /// Nothing passes.
    Never,
    /// `incoming < stored`
    Less,
    /// `incoming == stored`
    Equal,
    /// `incoming <= stored`
    LEqual,
    /// `incoming > stored`
    Greater,
    /// `incoming != stored`
    NotEqual,
    /// `incoming >= stored`
    GEqual,
    /// Everything passes.
    #[default]
    Always,
}

impl Compare {
    /// Every comparison, in OpenGL's order.
    pub const ALL: [Self; 8] = [
        Self::Never,
        Self::Less,
        Self::Equal,
        Self::LEqual,
        Self::Greater,
        Self::NotEqual,
        Self::GEqual,
        Self::Always,
    ];

    /// Compares `incoming`, on the left, with `stored`.
    #[inline(always)]
    pub const fn passes(self, incoming: u32, stored: u32) -> bool {
        match self {
            Self::Never => false,
            Self::Less => incoming < stored,
            Self::Equal => incoming == stored,
            Self::LEqual => incoming <= stored,
            Self::Greater => incoming > stored,
            Self::NotEqual => incoming != stored,
            Self::GEqual => incoming >= stored,
            Self::Always => true,
        }
    }
}

/// The side of a triangle that the camera sees.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Face {
    /// The vertices run counter-clockwise in the picture.
    #[default]
    Front,
    /// The vertices run clockwise in the picture.
    Back,
}

#[cfg(test)]
mod tests {
    use super::*;

    /// OpenGL numbers the comparisons so that bits 0, 1 and 2 accept less, equal and greater.
    #[test]
    fn comparisons_match_opengls_numbering() {
        for (number, compare) in Compare::ALL.into_iter().enumerate() {
            for (bit, incoming) in [0, 7, u32::MAX].into_iter().enumerate() {
                assert_eq!(
                    compare.passes(incoming, 7),
                    (number >> bit) & 1 == 1,
                    "{incoming} {compare:?} 7"
                );
            }
        }
    }
}
