//! Colour arithmetic that is cheap enough to do at every pixel.

use crate::{Blend, Color, Level, Rgb565, Rgba, Shaded, Source, mul8};

/// A colour that light can fall on.
pub trait Shade: Shaded {
    /// The colour under this much white light. Alpha stays.
    fn dimmed(self, level: Level) -> Self;

    /// The same colour in 8 bits a channel.
    fn widened(self) -> Rgba;

    /// The product with `tint`, channel by channel.
    #[inline(always)]
    fn tinted(self, tint: Rgba) -> Rgba {
        let color = self.widened();
        let (r, g) = (mul8(color.r(), tint.r()), mul8(color.g(), tint.g()));
        Rgba::new(r, g, mul8(color.b(), tint.b()), mul8(color.a(), tint.a()))
    }
}

impl Shade for Rgb565 {
    /// One multiply serves all three channels, with 33 levels of light.
    #[inline(always)]
    fn dimmed(self, level: Level) -> Self {
        Blend::ALPHA.apply(Source::new(self, level.get()), Self::new(0, 0, 0))
    }

    #[inline(always)]
    fn widened(self) -> Rgba {
        self.to_rgba()
    }
}

impl Shade for Rgba {
    #[inline(always)]
    fn dimmed(self, level: Level) -> Self {
        let level = level.get();
        self.tinted(Self::rgb(level, level, level))
    }

    #[inline(always)]
    fn widened(self) -> Rgba {
        self
    }
}

impl Shade for Source<Rgb565> {
    #[inline(always)]
    fn dimmed(self, level: Level) -> Self {
        Self::new(self.color().dimmed(level), self.alpha())
    }

    #[inline(always)]
    fn widened(self) -> Rgba {
        self.color().to_rgba().with_alpha(self.alpha())
    }
}
