//! What follows a command's keyword.

use winnow::prelude::*;

use super::grammar::{Parsed, Tokens, next, token};
use super::lexer::{Kind, is_word_character};
use super::operand::Operand;
use crate::diagnostic::Span;

/// A command's value, written out or as `[_Name]`.
#[derive(Clone, Debug)]
pub(crate) enum Value<'a, T> {
    Literal(T, Span),
    Reference(&'a str, Span),
}

impl<T> Value<'_, T> {
    pub(crate) fn span(&self) -> Span {
        let (Self::Literal(_, span) | Self::Reference(_, span)) = self;
        span.clone()
    }
}

pub(super) fn value<'a, T: Operand>(input: &mut Tokens<'a>) -> Parsed<Value<'a, T>> {
    let found = next(input);
    let pick = |kind: &'a Kind<'a>| match *kind {
        Kind::Word(word) => Some(Value::Literal(T::from_word(word)?, found.span.clone())),
        Kind::Number(number) => Some(Value::Literal(T::from_number(number)?, found.span.clone())),
        Kind::Bracket(name) if !name.is_empty() && name.chars().all(is_word_character) => {
            Some(Value::Reference(name, found.span.clone()))
        }
        _ => None,
    };
    token(T::WHAT, pick)
        .parse_next(input)
        .map_err(|error| match found.kind {
            Kind::Bracket(_) => {
                error.help("a reference is a property's name in brackets, such as `[_Cull]`")
            }
            Kind::Word(word) if T::WORDS.len() > 3 => error
                .help(format!(
                    "use one of {}",
                    T::words().take(11).collect::<Vec<_>>().join(", ")
                ))
                .suggest(word, T::words()),
            Kind::Word(word) => error.suggest(word, T::words()),
            _ => error,
        })
}
