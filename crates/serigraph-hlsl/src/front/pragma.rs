//! Unity's pragmas. They are read before the preprocessor runs, since they choose its macros.

use std::collections::BTreeSet;

use super::lexer::{Token, lines, spell};
use crate::source::Span;

#[derive(Clone, Debug)]
pub(crate) struct Pragma {
    pub name: String,
    /// An option such as `vertex:vert` is one word.
    pub words: Vec<String>,
    pub span: Span,
}

#[derive(Debug)]
pub(crate) struct Pragmas(Vec<Pragma>);

impl Pragmas {
    pub fn read(tokens: &[Token]) -> Self {
        let pragma = |line: &[Token]| match line {
            [hash, pragma, name, rest @ ..] if hash.is("#") && pragma.is("pragma") => {
                let text = spell(rest)
                    .replace(" :", ":")
                    .replace(": ", ":")
                    .replace(';', " ");
                let words = text.split_whitespace().map(String::from).collect();
                Some(Pragma {
                    name: name.text.to_ascii_lowercase(),
                    words,
                    span: name.span,
                })
            }
            _ => None,
        };
        Self(lines(tokens).filter_map(pragma).collect())
    }

    /// The last pragma of this name.
    pub fn get(&self, name: &str) -> Option<&Pragma> {
        self.0.iter().rfind(|pragma| pragma.name == name)
    }

    /// The pragmas that each offer a choice of keywords.
    fn choices(&self) -> impl Iterator<Item = &Pragma> {
        self.0.iter().filter(|pragma| {
            let kind = pragma
                .name
                .trim_end_matches("_vertex")
                .trim_end_matches("_fragment");
            matches!(
                kind.trim_end_matches("_local"),
                "multi_compile" | "shader_feature" | "dynamic_branch"
            )
        })
    }

    /// Every keyword that can be set.
    pub fn keywords(&self) -> impl Iterator<Item = &str> {
        self.choices()
            .flat_map(|pragma| &pragma.words)
            .map(String::as_str)
            .filter(|word| is_keyword(word))
    }

    /// The keywords of the variant that Unity would choose for a material with `enabled`.
    pub fn variant<'a>(&'a self, enabled: &'a BTreeSet<String>) -> impl Iterator<Item = &'a str> {
        let choose = |pragma: &'a Pragma| {
            let has_default = pragma.name.starts_with("multi_compile") || pragma.words.len() > 1;
            let chosen = pragma.words.iter().find(|word| enabled.contains(*word));
            chosen.or(pragma.words.first().filter(|_| has_default))
        };
        self.choices()
            .filter_map(choose)
            .map(String::as_str)
            .filter(|word| is_keyword(word))
    }
}

/// Underscores alone stand for no keyword.
fn is_keyword(word: &str) -> bool {
    is_identifier(word) && word.contains(|c| c != '_')
}

pub(crate) fn is_identifier(word: &str) -> bool {
    word.starts_with(|c: char| !c.is_ascii_digit())
        && word.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
}
