//! What is read from program code: the names it uses, and `#pragma surface`.

use std::collections::HashSet;

use super::lexer::{is_word_character, without_comments};
use crate::diagnostic::Span;

/// One or more blocks of program code.
#[derive(Debug, Default)]
pub(crate) struct Code {
    /// The word that opens the last block.
    pub(crate) span: Span,
    pub(crate) surface: Option<Surface>,
    words: HashSet<String>,
}

/// The options of `#pragma surface` that affect how a pass is drawn.
#[derive(Debug)]
pub(crate) struct Surface {
    pub(crate) alpha: SurfaceAlpha,
    /// The variable of `alphatest:`.
    pub(crate) cutoff: Option<String>,
    pub(crate) adds_shadow: bool,
    /// Whether it has `vertex:`.
    pub(crate) has_vertex_function: bool,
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
    pub(super) fn add(&mut self, span: Span, code: &str) {
        let code = without_comments(code);
        self.span = span;
        self.surface = code
            .lines()
            .find_map(Surface::parse)
            .or(self.surface.take());
        self.words
            .extend(code.split(|c| !is_word_character(c)).map(str::to_owned));
    }

    /// Whether `word` occurs in the code, outside comments.
    pub(crate) fn mentions(&self, word: &str) -> bool {
        self.words.contains(word)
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
            has_vertex_function: false,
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
                ("vertex", _) => surface.has_vertex_function = true,
                ("addshadow", _) => surface.adds_shadow = true,
                _ => {}
            }
        }
        Some(surface)
    }
}
