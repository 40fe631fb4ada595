//! Defines and expands macros, by the rules of C.

use std::collections::HashMap;
use std::rc::Rc;

use super::lexer::{Kind, Token, spell, tokenize};
use crate::limits;
use crate::source::{Name, Problem, Result, Span};

const VARIADIC: &str = "__VA_ARGS__";

struct Macro {
    /// `None` if it takes no brackets.
    parameters: Option<Vec<Name>>,
    body: Vec<Token>,
}

/// What is still to be scanned.
enum Pending {
    Token(Token),
    /// The end of the innermost expansion.
    End,
}

#[derive(Default)]
pub(super) struct Macros {
    defined: HashMap<Name, Rc<Macro>>,
    /// Those being expanded, outermost first.
    active: Vec<Name>,
    tokens_made: usize,
}

impl Macros {
    pub fn is_defined(&self, name: &str) -> bool {
        self.defined.contains_key(name)
    }

    pub fn undefine(&mut self, name: &str) {
        self.defined.remove(name);
    }

    /// `rest` is what follows the name on its line.
    pub fn define(&mut self, name: &Token, rest: &[Token]) -> Result<()> {
        let (parameters, body) = match rest {
            [open, rest @ ..] if open.is("(") && !open.follows_space => {
                let unclosed = || Problem::new(open.span, "this `(` is not closed on its line");
                let end = rest
                    .iter()
                    .take(limits::NESTING)
                    .position(|token| token.is(")"))
                    .ok_or_else(unclosed)?;
                let names = rest[..end].iter().filter(|token| !token.is(","));
                let name = |token: &Token| {
                    if token.is("...") {
                        VARIADIC.into()
                    } else {
                        token.text.clone()
                    }
                };
                (Some(names.map(name).collect()), &rest[end + 1..])
            }
            _ => (None, rest),
        };
        self.defined.insert(
            name.text.clone(),
            Rc::new(Macro {
                parameters,
                body: body.to_vec(),
            }),
        );
        Ok(())
    }

    /// Counts tokens against the limit, and gives the total.
    pub fn count(&mut self, tokens: usize, span: Span) -> Result<usize> {
        self.tokens_made += tokens;
        if self.tokens_made > limits::TOKENS {
            let message = format!(
                "the program is longer than {} tokens with its macros and includes expanded",
                limits::TOKENS
            );
            return Err(Problem::new(span, message).help("look for macros that repeat one another"));
        }
        Ok(self.tokens_made)
    }

    pub fn expand(&mut self, tokens: &[Token]) -> Result<Vec<Token>> {
        self.expand_within(tokens, 0)
    }

    fn expand_within(&mut self, tokens: &[Token], depth: usize) -> Result<Vec<Token>> {
        let mut pending: Vec<_> = tokens.iter().rev().cloned().map(Pending::Token).collect();
        let mut output = Vec::new();
        while let Some(mut token) = self.take(&mut pending) {
            let definition = self.defined.get(&token.text).cloned();
            token.is_final |= definition.is_some() && self.active.contains(&token.text);
            let Some(definition) = definition.filter(|definition| {
                !token.is_final && (definition.parameters.is_none() || opens_arguments(&pending))
            }) else {
                output.push(token);
                continue;
            };
            if depth + self.active.len() >= limits::NESTING {
                return Err(Problem::new(
                    token.span,
                    format!("macros are nested more than {} deep", limits::NESTING),
                ));
            }
            let arguments = match &definition.parameters {
                Some(parameters) => self.arguments(&token, parameters, &mut pending)?,
                None => Vec::new(),
            };
            let body = self.substitute(&definition, &arguments, token.span, depth)?;
            self.active.push(token.text);
            pending.push(Pending::End);
            pending.extend(body.into_iter().rev().map(Pending::Token));
        }
        Ok(output)
    }

    fn take(&mut self, pending: &mut Vec<Pending>) -> Option<Token> {
        loop {
            match pending.pop()? {
                Pending::Token(token) => return Some(token),
                Pending::End => self.active.pop(),
            };
        }
    }

    fn arguments(
        &mut self,
        name: &Token,
        parameters: &[Name],
        pending: &mut Vec<Pending>,
    ) -> Result<Vec<Vec<Token>>> {
        let is_variadic = parameters.last().is_some_and(|last| &**last == VARIADIC);
        let (mut arguments, mut argument, mut depth) = (Vec::new(), Vec::new(), 0);
        self.take(pending);
        loop {
            let unclosed = || {
                Problem::new(
                    name.span,
                    format!("the arguments of `{}` have no `)`", name.text),
                )
            };
            let token = self.take(pending).ok_or_else(unclosed)?;
            self.count(1, name.span)?;
            match &*token.text {
                ")" if depth == 0 => break,
                "," if depth == 0 && !(is_variadic && arguments.len() + 1 == parameters.len()) => {
                    arguments.push(std::mem::take(&mut argument));
                    continue;
                }
                "(" => depth += 1,
                ")" => depth -= 1,
                _ => {}
            }
            argument.push(token);
        }
        if !argument.is_empty() || !parameters.is_empty() {
            arguments.push(argument);
        }
        if is_variadic && arguments.len() + 1 == parameters.len() {
            arguments.push(Vec::new());
        }
        if arguments.len() != parameters.len() {
            let (wanted, found) = (parameters.len(), arguments.len());
            return Err(Problem::new(
                name.span,
                format!("`{}` takes {wanted} arguments, not {found}", name.text),
            ));
        }
        Ok(arguments)
    }

    /// The macro's own tokens take `span`, so that errors show where it was used.
    fn substitute(
        &mut self,
        definition: &Macro,
        arguments: &[Vec<Token>],
        span: Span,
        depth: usize,
    ) -> Result<Vec<Token>> {
        let argument = |token: &Token| {
            let mut names = definition.parameters.iter().flatten();
            names
                .position(|name| *name == token.text)
                .map(|index| &arguments[index])
        };
        let mut output: Vec<Token> = Vec::new();
        let (mut pastes, mut left_is_empty) = (false, true);
        let mut body = definition.body.iter().peekable();
        while let Some(token) = body.next() {
            if token.is("##") {
                pastes = true;
                continue;
            }
            let own = Token {
                span,
                ..token.clone()
            };
            let mut piece = match (argument(token), body.peek()) {
                (Some(tokens), next) if pastes || next.is_some_and(|next| next.is("##")) => {
                    tokens.clone()
                }
                (Some(tokens), _) => self.expand_within(tokens, depth + 1)?,
                (None, Some(next)) if token.is("#") && argument(next).is_some() => {
                    let text = spell(body.next().and_then(argument).map_or(&[], Vec::as_slice));
                    self.count(text.len(), span)?;
                    vec![Token {
                        kind: Kind::String,
                        text: format!("\"{text}\"").into(),
                        ..own
                    }]
                }
                (None, _) => vec![own],
            };
            self.count(piece.len() + 1, span)?;
            let joins = pastes && !left_is_empty;
            (pastes, left_is_empty) = (false, piece.is_empty() && !joins);
            if joins
                && !piece.is_empty()
                && let Some(left) = output.pop()
            {
                output.extend(paste(&left, &piece.remove(0), span)?);
            }
            output.extend(piece);
        }
        Ok(output)
    }
}

fn opens_arguments(pending: &[Pending]) -> bool {
    let next = pending
        .iter()
        .rfind(|item| matches!(item, Pending::Token(_)));
    matches!(next, Some(Pending::Token(token)) if token.is("("))
}

/// Unity's own macros paste `a.##b`, so the result may be several tokens.
fn paste(left: &Token, right: &Token, span: Span) -> Result<impl Iterator<Item = Token> + use<>> {
    let text = format!("{}{}", left.text, right.text);
    if text.len() > limits::TOKEN_BYTES {
        return Err(Problem::new(
            span,
            format!(
                "`##` makes a name longer than {} bytes",
                limits::TOKEN_BYTES
            ),
        ));
    }
    Ok(tokenize(span.file, &text, 0..text.len())
        .into_iter()
        .map(move |token| Token { span, ..token }))
}
