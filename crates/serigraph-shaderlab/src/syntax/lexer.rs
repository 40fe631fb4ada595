//! Text to tokens, nested by their braces.

use std::collections::BTreeSet;

use winnow::ascii::{Caseless, digit0, digit1, space0};
use winnow::combinator::{alt, delimited, not, opt, repeat, repeat_till, terminated};
use winnow::error::EmptyError;
use winnow::prelude::*;
use winnow::stream::{LocatingSlice, Location};
use winnow::token::{any, one_of, take_till, take_until, take_while};

use crate::diagnostic::{Finding, Span, quoted};

/// Real files nest five deep at most.
const MAX_NESTING: usize = 32;

/// The words that open and close program code.
const PROGRAM_WORDS: [(&str, &str); 6] = [
    ("CGPROGRAM", "ENDCG"),
    ("CGINCLUDE", "ENDCG"),
    ("HLSLPROGRAM", "ENDHLSL"),
    ("HLSLINCLUDE", "ENDHLSL"),
    ("GLSLPROGRAM", "ENDGLSL"),
    ("GLSLINCLUDE", "ENDGLSL"),
];

type Text<'a> = LocatingSlice<&'a str>;
type Lexed<T> = Result<T, EmptyError>;

#[derive(Clone, Debug)]
pub(crate) struct Token<'a> {
    pub(crate) kind: Kind<'a>,
    /// For a block or program code, the span of what opens it.
    pub(crate) span: Span,
    pub(crate) starts_line: bool,
}

#[derive(Clone, Debug)]
pub(crate) enum Kind<'a> {
    Word(&'a str),
    Number(f32),
    String(&'a str),
    /// What is between `[` and `]`: an attribute, or a reference to a property.
    Bracket(&'a str),
    /// `CGPROGRAM`, `HLSLINCLUDE` or the like, and the code up to its end word.
    Code(&'static str, &'a str),
    /// What is between `{` and `}`. The last token is `End`.
    Block(Vec<Token<'a>>),
    Symbol(char),
    /// The end of a block, or of the file if the span is empty.
    End,
}

impl Token<'_> {
    /// The token as an error message names it.
    pub(crate) fn describe(&self) -> String {
        match self.kind {
            Kind::Word(word) | Kind::Code(word, _) => quoted(word),
            Kind::Number(number) => format!("`{number}`"),
            Kind::String(text) => quoted(&format!("\"{text}\"")),
            Kind::Bracket(text) => quoted(&format!("[{text}]")),
            Kind::Block(_) => "`{`".into(),
            Kind::Symbol(char::REPLACEMENT_CHARACTER) => "a byte that is not UTF-8".into(),
            Kind::Symbol(symbol @ ('“' | '”')) => {
                format!("the curly quote `{symbol}` (type `\"`)")
            }
            Kind::Symbol(symbol) if symbol.is_ascii_graphic() => format!("`{symbol}`"),
            Kind::Symbol(symbol) => format!("the character U+{:04X}", u32::from(symbol)),
            Kind::End if self.span.is_empty() => "the end of the file".into(),
            Kind::End => "`}`".into(),
        }
    }
}

/// The tokens of a file, ending with `End`. An error here leaves nothing reliable to parse.
pub(crate) fn tokenize(text: &str) -> Result<Vec<Token<'_>>, Finding> {
    block(&mut LocatingSlice::new(text), None, 0)
}

/// Adds every name that is written in brackets.
pub(crate) fn references<'a>(tokens: &[Token<'a>], names: &mut BTreeSet<&'a str>) {
    for token in tokens {
        match &token.kind {
            Kind::Bracket(name) => _ = names.insert(name),
            Kind::Block(inner) => references(inner, names),
            _ => {}
        }
    }
}

/// The tokens up to the `}` that matches the `{` at `opening`, or to the end of the file.
fn block<'a>(
    text: &mut Text<'a>,
    opening: Option<Span>,
    depth: usize,
) -> Result<Vec<Token<'a>>, Finding> {
    let mut tokens = Vec::new();
    loop {
        let last_end = text.current_token_start();
        let starts_line = blank
            .parse_next(text)
            .is_ok_and(|blank| blank.contains('\n'));
        let (kind, span) = simple_token
            .with_span()
            .parse_next(text)
            .unwrap_or((Kind::End, last_end..last_end));
        let error = |message: &str| Err(Finding::error(span.clone(), message));
        let kind = match (kind, &opening) {
            (Kind::Symbol('{'), _) if depth == MAX_NESTING => {
                return error(&format!("blocks are nested more than {MAX_NESTING} deep"));
            }
            (Kind::Symbol('{'), _) => Kind::Block(block(text, Some(span.clone()), depth + 1)?),
            (Kind::Symbol('}'), Some(_)) => Kind::End,
            (Kind::Symbol('}'), None) => return error("this `}` closes nothing"),
            (Kind::End, Some(opening)) => {
                return Err(Finding::error(opening.clone(), "this `{` is never closed"));
            }
            (Kind::Symbol('\u{1B}'), _) => {
                return error("the file holds a terminal's colour codes");
            }
            (Kind::Symbol('\0'), _) => {
                return error("the file is binary, or is UTF-16 with no byte-order mark");
            }
            (Kind::Symbol('"'), _) => return error("this string is not closed on its line"),
            (Kind::Symbol('['), _) => return error("this `[` is never closed"),
            (Kind::Symbol('/'), _) if text.starts_with('*') => {
                return error("this comment is never closed");
            }
            (Kind::Word(word), _) => match PROGRAM_WORDS
                .iter()
                .find(|(start, _)| start.eq_ignore_ascii_case(word))
            {
                Some((start, end)) => match code(text, end) {
                    Ok(code) => Kind::Code(start, code),
                    Err(EmptyError) => return error(&format!("this `{start}` has no `{end}`")),
                },
                None => Kind::Word(word),
            },
            (other, _) => other,
        };
        let is_last = matches!(kind, Kind::End);
        tokens.push(Token {
            kind,
            span,
            starts_line,
        });
        if is_last {
            return Ok(tokens);
        }
    }
}

/// Fails only at the end of the file. An unclosed quote or bracket is returned as a symbol.
fn simple_token<'a>(text: &mut Text<'a>) -> Lexed<Kind<'a>> {
    alt((
        number.map(Kind::Number),
        word.map(Kind::Word),
        delimited('"', take_till(0.., ['"', '\n']), '"').map(Kind::String),
        bracket.map(Kind::Bracket),
        any.map(Kind::Symbol),
    ))
    .parse_next(text)
}

/// An attribute may hold `[` or run over lines. With both, its `]` is missing and a later one was found.
fn bracket<'a>(text: &mut Text<'a>) -> Lexed<&'a str> {
    let is_one = |inner: &str| !(inner.contains('[') && inner.contains('\n'));
    delimited('[', take_until(0.., ']').verify(is_one), ']')
        .map(str::trim)
        .parse_next(text)
}

/// Text pasted from the web brings no-break and zero-width spaces with it.
fn blank<'a>(text: &mut Text<'a>) -> Lexed<&'a str> {
    let spaces = take_while(1.., |c: char| {
        c.is_whitespace() || matches!(c, '\u{200B}' | '\u{FEFF}')
    });
    repeat::<_, _, (), _, _>(0.., alt((spaces, comment)))
        .take()
        .parse_next(text)
}

fn comment<'a>(text: &mut Text<'a>) -> Lexed<&'a str> {
    alt((
        ("//", take_till(0.., '\n')).take(),
        ("/*", take_until(0.., "*/"), "*/").take(),
    ))
    .parse_next(text)
}

pub(super) fn is_word_character(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

fn word<'a>(text: &mut Text<'a>) -> Lexed<&'a str> {
    take_while(1.., is_word_character).parse_next(text)
}

/// `2D` is a word. C formatters write `Offset - 1`, and C programmers `0.5f`.
fn number(text: &mut Text<'_>) -> Lexed<f32> {
    let sign = opt(terminated(one_of(['+', '-']), space0));
    let digits = alt(((digit1, opt(('.', digit0))).void(), ('.', digit1).void()));
    let exponent = opt((one_of(['e', 'E']), opt(one_of(['+', '-'])), digit1));
    let end = (opt(one_of(['f', 'F'])), not(one_of(is_word_character)));
    (
        sign,
        terminated((digits, exponent).take().parse_to::<f32>(), end),
    )
        .map(|(sign, size)| if sign == Some('-') { -size } else { size })
        .parse_next(text)
}

/// The code before the first `end` that is a whole word outside comments.
fn code<'a>(text: &mut Text<'a>, end: &str) -> Lexed<&'a str> {
    let end_word = (Caseless(end), not(one_of(is_word_character)));
    let piece = alt((comment.void(), word.void(), (not("/*"), any).void()));
    let with_end = repeat_till::<_, _, (), _, _, _, _>(0.., piece, end_word)
        .take()
        .parse_next(text)?;
    Ok(&with_end[..with_end.len() - end.len()])
}

/// Program code with a space for each comment and each continued line.
pub(super) fn without_comments(code: &str) -> String {
    let piece = alt((
        comment.value(" "),
        "\\\n".value(" "),
        take_till(1.., ['/', '\\']),
        any.take(),
    ));
    repeat(0.., piece)
        .parse_next(&mut LocatingSlice::new(code))
        .unwrap_or_default()
}
