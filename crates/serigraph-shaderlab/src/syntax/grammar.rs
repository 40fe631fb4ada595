//! The small parsers that the others are made of, and recovery from errors.

use winnow::combinator::opt;
use winnow::error::ParserError;
use winnow::prelude::*;
use winnow::stream::{Stream, TokenSlice};

use super::lexer::{Kind, Token};
use crate::diagnostic::{Finding, Log, Span, quoted};

/// The rest of one block. No parser takes its final `End`, so there is always a token to point at.
pub(super) type Tokens<'a> = TokenSlice<'a, Token<'a>>;
pub(super) type Parsed<T> = Result<T, Finding>;

impl<'a> ParserError<Tokens<'a>> for Finding {
    type Inner = Self;

    fn from_input(input: &Tokens<'a>) -> Self {
        expected("something else", input)
    }

    fn into_inner(self) -> Result<Self, Self> {
        Ok(self)
    }
}

pub(super) fn next<'a>(input: &Tokens<'a>) -> &'a Token<'a> {
    input
        .peek_token()
        .expect("every block ends with `End`, which is never taken")
}

pub(super) fn expected(what: &str, input: &Tokens<'_>) -> Finding {
    let found = next(input);
    Finding::error(
        found.span.clone(),
        format!("expected {what}, found {}", found.describe()),
    )
}

/// Takes one token if `pick` accepts it.
pub(super) fn token<'a, T>(
    what: &str,
    pick: impl Fn(&'a Kind<'a>) -> Option<T>,
) -> impl Parser<Tokens<'a>, T, Finding> {
    move |input: &mut Tokens<'a>| {
        let value = pick(&next(input).kind).ok_or_else(|| expected(what, input))?;
        input.next_token();
        Ok(value)
    }
}

pub(super) fn symbol<'a>(symbol: char) -> impl Parser<Tokens<'a>, (), Finding> {
    move |input: &mut Tokens<'a>| {
        let pick =
            |kind: &Kind| matches!(*kind, Kind::Symbol(found) if found == symbol).then_some(());
        token(&format!("`{symbol}`"), pick).parse_next(input)
    }
}

/// Takes `symbol` if it comes next.
pub(super) fn has(symbol: char, input: &mut Tokens<'_>) -> Parsed<bool> {
    Ok(opt(self::symbol(symbol)).parse_next(input)?.is_some())
}

pub(super) fn word<'a>(what: &str) -> impl Parser<Tokens<'a>, &'a str, Finding> {
    token(what, |kind| {
        if let Kind::Word(word) = kind {
            Some(*word)
        } else {
            None
        }
    })
}

pub(super) fn string<'a>(input: &mut Tokens<'a>) -> Parsed<&'a str> {
    token("text in double quotes", |kind| {
        if let Kind::String(text) = kind {
            Some(*text)
        } else {
            None
        }
    })
    .parse_next(input)
}

pub(super) fn number(input: &mut Tokens<'_>) -> Parsed<f32> {
    token("a number", |kind| {
        if let Kind::Number(number) = kind {
            Some(*number)
        } else {
            None
        }
    })
    .parse_next(input)
}

pub(super) fn bracket<'a>(input: &mut Tokens<'a>) -> Parsed<&'a str> {
    token("`[`", |kind| {
        if let Kind::Bracket(text) = kind {
            Some(*text)
        } else {
            None
        }
    })
    .parse_next(input)
}

pub(super) fn block<'a>(input: &mut Tokens<'a>) -> Parsed<&'a [Token<'a>]> {
    token("`{`", |kind| {
        if let Kind::Block(inner) = kind {
            Some(&inner[..])
        } else {
            None
        }
    })
    .parse_next(input)
}

/// One of `keywords` in any letter case, as the list spells it.
pub(super) fn keyword<'a>(
    what: &str,
    keywords: &[&'static str],
) -> impl Parser<Tokens<'a>, &'static str, Finding> {
    move |input: &mut Tokens<'a>| {
        token(what, |kind| as_keyword(kind, keywords))
            .parse_next(input)
            .map_err(|error| match next(input).kind {
                Kind::Word(word) => error.suggest(word, keywords.iter().copied()),
                Kind::Symbol(';') => error.help("ShaderLab has no semicolons"),
                _ => error,
            })
    }
}

fn as_keyword(kind: &Kind<'_>, keywords: &[&'static str]) -> Option<&'static str> {
    let (Kind::Word(word) | Kind::Code(word, _)) = kind else {
        return None;
    };
    keywords
        .iter()
        .copied()
        .find(|keyword| keyword.eq_ignore_ascii_case(word))
}

/// Runs `entry` until the block ends. After an error it resumes at one of `keywords` or on a new line.
pub(super) fn entries<'a>(
    tokens: &'a [Token<'a>],
    keywords: &[&'static str],
    log: &mut Log,
    mut entry: impl FnMut(&mut Tokens<'a>, &mut Log) -> Parsed<()>,
) {
    let input = &mut Tokens::new(tokens);
    while !matches!(next(input).kind, Kind::End) && !log.has_too_many_errors() {
        let start = &next(input).span;
        let Err(error) = entry(input, log) else {
            continue;
        };
        let resumes = |token: &Token| {
            let is_fresh_line = token.starts_line && error.span.as_ref() != Some(&token.span);
            match token.kind {
                Kind::End => true,
                _ if token.span == *start => false,
                Kind::Word(_) | Kind::String(_) | Kind::Bracket(_) if is_fresh_line => true,
                _ => as_keyword(&token.kind, keywords).is_some(),
            }
        };
        while !resumes(next(input)) {
            input.next_token();
        }
        log.push(error);
    }
}

/// The keyword that starts a command.
#[derive(Clone)]
pub(super) struct Head<'a> {
    pub(super) keyword: &'static str,
    pub(super) span: Span,
    /// The code, if the keyword opens a program; otherwise empty.
    pub(super) code: &'a str,
}

/// [`entries`] that each start with one of `keywords`. `place` names the block in messages.
pub(super) fn commands<'a>(
    tokens: &'a [Token<'a>],
    place: &str,
    keywords: &[&'static str],
    log: &mut Log,
    mut command: impl FnMut(Head<'a>, &mut Tokens<'a>, &mut Log) -> Parsed<()>,
) {
    let what = format!("a command that belongs in {}", quoted(place));
    entries(tokens, keywords, log, |input, log| {
        let first = next(input);
        let keyword = keyword(&what, keywords).parse_next(input)?;
        let code = if let Kind::Code(_, code) = first.kind {
            code
        } else {
            ""
        };
        command(
            Head {
                keyword,
                span: first.span.clone(),
                code,
            },
            input,
            log,
        )
    });
}
