//! What is read from program code: where it lies, and `#pragma surface`.

use super::grammar::Head;
use super::lexer::without_comments;
use crate::diagnostic::Span;
use crate::material::Language;

/// One or more blocks of program code.
#[derive(Debug, Default)]
pub(crate) struct Code {
    /// The word that opens the last block.
    pub(crate) span: Span,
    pub(crate) surface: Option<Surface>,
    /// The text between each block's opening and closing words.
    pub(crate) blocks: Vec<(Language, Span)>,
}

/// The options of `#pragma surface` that affect render state.
#[derive(Debug)]
pub(crate) struct Surface {
    pub(crate) alpha: SurfaceAlpha,
    /// The variable of `alphatest:`.
    pub(crate) cutoff: Option<String>,
    pub(crate) adds_shadow: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum SurfaceAlpha {
    Opaque,
    Keep,
    Fade,
    Premultiplied,
    DecalAdd,
    DecalBlend,
}

impl Code {
    pub(super) fn add(
        &mut self,
        Head {
            keyword,
            span,
            code,
        }: Head<'_>,
    ) {
        let language = match keyword.as_bytes()[0] {
            b'C' => Language::Cg,
            b'H' => Language::Hlsl,
            _ => Language::Glsl,
        };
        self.blocks
            .push((language, span.end..span.end + code.len()));
        self.span = span;
        self.surface = without_comments(code)
            .lines()
            .find_map(Surface::parse)
            .or(self.surface.take());
    }
}

impl Surface {
    fn parse(line: &str) -> Option<Self> {
        let mut words = line.trim_start().strip_prefix('#')?.split_whitespace();
        if !words.next()?.eq_ignore_ascii_case("pragma")
            || !words.next()?.eq_ignore_ascii_case("surface")
        {
            return None;
        }
        let is_physical = words.nth(1).is_some_and(|model| {
            ["Standard", "StandardSpecular"]
                .iter()
                .any(|physical| physical.eq_ignore_ascii_case(model))
        });
        // C formatters put spaces round the colon.
        let options = words
            .collect::<Vec<_>>()
            .join(" ")
            .replace(" :", ":")
            .replace(": ", ":");

        let mut surface = Self {
            alpha: SurfaceAlpha::Opaque,
            cutoff: None,
            adds_shadow: false,
        };
        for option in options.split(' ') {
            let (name, argument) = option.split_once(':').unwrap_or((option, ""));
            match (
                name.to_ascii_lowercase().as_str(),
                argument.to_ascii_lowercase().as_str(),
            ) {
                ("alpha", "premul") => surface.alpha = SurfaceAlpha::Premultiplied,
                ("alpha", "" | "auto") if is_physical => {
                    surface.alpha = SurfaceAlpha::Premultiplied
                }
                ("alpha", _) => surface.alpha = SurfaceAlpha::Fade,
                ("decal", "add") => surface.alpha = SurfaceAlpha::DecalAdd,
                ("decal", _) => surface.alpha = SurfaceAlpha::DecalBlend,
                ("keepalpha", _) if surface.alpha == SurfaceAlpha::Opaque => {
                    surface.alpha = SurfaceAlpha::Keep
                }
                ("alphatest", _) => surface.cutoff = Some(argument.to_owned()),
                ("addshadow", _) => surface.adds_shadow = true,
                _ => {}
            }
        }
        Some(surface)
    }
}
