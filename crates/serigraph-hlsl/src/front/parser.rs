//! The parser's state, and its steps over tokens. The grammar is in `declarations`, `statements`
//! and `expressions`.

use std::collections::HashSet;

use super::ast::{TypeName, Unit, Uses};
use super::lexer::{Kind, Token};
use super::types::Type;
use crate::limits;
use crate::source::{Name, Problem, Result, Span};

#[derive(Default)]
pub(crate) struct Parser {
    tokens: Vec<Token>,
    position: usize,
    /// Where an error is shown if there are no tokens.
    origin: Span,
    depth: usize,
    /// C's grammar needs these, to tell a cast from brackets.
    pub(super) type_names: HashSet<Name>,
    /// Of the function being read.
    pub(super) uses: Uses,
    pub unit: Unit,
}

impl Parser {
    pub(super) fn start(&mut self, tokens: Vec<Token>, origin: Span) {
        (self.tokens, self.position, self.origin) = (tokens, 0, origin);
    }

    pub(super) fn peek(&self, ahead: usize) -> Option<&Token> {
        self.tokens.get(self.position + ahead)
    }

    /// The text of a token to come; empty past the end.
    pub(super) fn text(&self, ahead: usize) -> &str {
        self.peek(ahead).map_or("", |token| &token.text)
    }

    pub(super) fn is_word(&self, ahead: usize) -> bool {
        self.peek(ahead)
            .is_some_and(|token| token.kind == Kind::Word)
    }

    pub(super) fn span(&self) -> Span {
        self.peek(0)
            .or(self.tokens.last())
            .map_or(self.origin, |token| token.span)
    }

    /// Steps over a token, and gives its span.
    pub(super) fn advance(&mut self) -> Span {
        let span = self.span();
        self.position += 1;
        span
    }

    pub(super) fn accept(&mut self, text: &str) -> bool {
        let is_next = self.text(0) == text;
        self.position += usize::from(is_next);
        is_next
    }

    pub(super) fn expect(&mut self, text: &str) -> Result<()> {
        if self.accept(text) {
            return Ok(());
        }
        let mut problem = self.expected(&format!("`{text}`"));
        // A missing semicolon belongs to the line before.
        if let (";", Some(last)) = (text, self.tokens.get(self.position.wrapping_sub(1))) {
            problem.span = last.span;
        }
        Err(problem)
    }

    pub(super) fn expected(&self, what: &str) -> Problem {
        let found = match self.text(0) {
            "" => "the end of the program".into(),
            text if text.starts_with("/*") => "a comment that is never closed".into(),
            text => format!("`{}`", text.chars().take(60).collect::<String>()),
        };
        Problem::new(self.span(), format!("expected {what}, found {found}"))
    }

    pub(super) fn word(&mut self, what: &str) -> Result<(Name, Span)> {
        match self.peek(0) {
            Some(token) if token.kind == Kind::Word => Ok((token.text.clone(), self.advance())),
            _ => Err(self.expected(what)),
        }
    }

    /// The type that a token to come names.
    pub(super) fn type_at(&self, ahead: usize) -> Option<TypeName> {
        let name = self.text(ahead);
        match self.type_names.get(name) {
            Some(name) => Some(TypeName::Declared(name.clone())),
            None => Type::built_in(name).map(TypeName::BuiltIn),
        }
    }

    /// Steps over everything up to and including `close`.
    pub(super) fn skip_past(&mut self, close: &str) -> Result<()> {
        while self.peek(0).is_some_and(|token| !token.is(close)) {
            self.advance();
        }
        self.expect(close)
    }

    /// Steps over `[unroll]` and the like.
    pub(super) fn skip_attributes(&mut self) -> Result<()> {
        while self.accept("[") {
            self.skip_past("]")?;
        }
        Ok(())
    }

    /// Items with commas between them, up to and including `close`.
    pub(super) fn list<T>(
        &mut self,
        close: &str,
        item: fn(&mut Self) -> Result<T>,
    ) -> Result<Vec<T>> {
        let mut items = Vec::new();
        while !self.accept(close) {
            items.push(item(self)?);
            if self.text(0) != close && !self.accept(",") {
                return Err(self.expected(&format!("`,` or `{close}`")));
            }
        }
        Ok(items)
    }

    /// Runs a rule that may recurse.
    pub(super) fn nested<T>(&mut self, rule: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        if self.depth == limits::NESTING {
            return Err(too_deep(self.span()));
        }
        self.depth += 1;
        let result = rule(self);
        self.depth -= 1;
        result
    }
}

pub(super) fn too_deep(span: Span) -> Problem {
    Problem::new(
        span,
        format!("this is nested more than {} deep", limits::NESTING),
    )
    .help("split it into several statements")
}
