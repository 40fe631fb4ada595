//! The preprocessor's directives.

use std::collections::HashSet;

use super::condition;
use super::include::Folders;
use super::lexer::{Kind, Token, lines, spell, tokenize};
use super::macros::Macros;
use crate::limits;
use crate::source::{FileId, Problem, Result, Sources, Span};

/// An `#if` that has not met its `#endif`.
struct Conditional {
    span: Span,
    is_active: bool,
    /// Whether no later branch can be active.
    is_decided: bool,
}

pub(crate) struct Preprocessor<'a> {
    sources: &'a mut Sources,
    folders: &'a Folders,
    macros: Macros,
    /// The files that are read only once.
    once: HashSet<FileId>,
    includes: usize,
    output: Vec<Token>,
}

impl<'a> Preprocessor<'a> {
    pub fn new(sources: &'a mut Sources, folders: &'a Folders) -> Self {
        Self {
            sources,
            folders,
            macros: Macros::default(),
            once: HashSet::new(),
            includes: 0,
            output: Vec::new(),
        }
    }

    /// Reads text of the compiler's own.
    pub fn read_library(&mut self, name: &str, text: &str) -> Result<()> {
        let file = self.sources.add_library(name, text);
        self.read(&tokenize(file, text, 0..text.len()))
    }

    /// Reads tokens, with the macros of all that came before.
    pub fn read(&mut self, tokens: &[Token]) -> Result<()> {
        self.read_within(tokens, 0)
    }

    /// Counts tokens against the limit, and gives the total.
    pub fn count(&mut self, tokens: usize, span: Span) -> Result<usize> {
        self.macros.count(tokens, span)
    }

    /// Takes what has been read so far.
    pub fn take(&mut self) -> Vec<Token> {
        std::mem::take(&mut self.output)
    }

    fn read_within(&mut self, tokens: &[Token], depth: usize) -> Result<()> {
        let (mut open, mut text) = (Vec::<Conditional>::new(), Vec::new());
        for line in lines(tokens) {
            self.macros.count(line.len(), line[0].span)?;
            let is_active = open.last().is_none_or(|last| last.is_active);
            match line {
                [hash, name, rest @ ..] if hash.is("#") => {
                    self.output
                        .extend(self.macros.expand(&std::mem::take(&mut text))?);
                    match &*name.text {
                        "if" | "ifdef" | "ifndef" => {
                            let holds = is_active && self.holds(name, rest)?;
                            open.push(Conditional {
                                span: name.span,
                                is_active: holds,
                                is_decided: holds || !is_active,
                            });
                        }
                        "elif" | "else" | "endif" => self.next_branch(&mut open, name, rest)?,
                        _ if is_active => self.directive(name, rest, depth)?,
                        _ => {}
                    }
                }
                [hash] if hash.is("#") => {}
                _ if is_active => text.extend_from_slice(line),
                _ => {}
            }
        }
        self.output.extend(self.macros.expand(&text)?);
        open.pop().map_or(Ok(()), |last| {
            Err(Problem::new(last.span, "this has no `#endif`"))
        })
    }

    fn holds(&mut self, directive: &Token, rest: &[Token]) -> Result<bool> {
        match &*directive.text {
            "else" => Ok(true),
            "ifdef" | "ifndef" => {
                Ok(self.macros.is_defined(&macro_name(directive, rest)?.text)
                    == directive.is("ifdef"))
            }
            _ => condition::holds(&mut self.macros, directive.span, rest),
        }
    }

    fn next_branch(
        &mut self,
        open: &mut Vec<Conditional>,
        directive: &Token,
        rest: &[Token],
    ) -> Result<()> {
        let stray = || {
            Problem::new(
                directive.span,
                format!("this `#{}` has no `#if`", directive.text),
            )
        };
        let last = open.pop().ok_or_else(stray)?;
        if !directive.is("endif") {
            let is_active = !last.is_decided && self.holds(directive, rest)?;
            open.push(Conditional {
                is_active,
                is_decided: last.is_decided || is_active,
                ..last
            });
        }
        Ok(())
    }

    fn directive(&mut self, directive: &Token, rest: &[Token], depth: usize) -> Result<()> {
        match &*directive.text {
            "define" => self
                .macros
                .define(macro_name(directive, rest)?, &rest[1..])?,
            "undef" => self.macros.undefine(&macro_name(directive, rest)?.text),
            "include" | "include_with_pragmas" => self.include(directive, rest, depth)?,
            "pragma" if rest.first().is_some_and(|word| word.is("once")) => {
                _ = self.once.insert(directive.span.file)
            }
            "pragma" | "line" | "warning" => {}
            "error" => {
                return Err(Problem::new(
                    directive.span,
                    format!("#error {}", spell(rest)),
                ));
            }
            other => {
                let problem =
                    Problem::new(directive.span, format!("`#{other}` is not a directive"));
                return Err(problem.suggest(
                    other,
                    [
                        "define", "undef", "include", "pragma", "ifdef", "ifndef", "elif", "endif",
                    ],
                ));
            }
        }
        Ok(())
    }

    fn include(&mut self, directive: &Token, rest: &[Token], depth: usize) -> Result<()> {
        let rest = match rest.first() {
            Some(first) if first.kind == Kind::Word => &self.macros.expand(rest)?,
            _ => rest,
        };
        let (name, span) = match rest {
            [name, ..] if name.kind == Kind::String => {
                (name.text.trim_matches('"').to_owned(), name.span)
            }
            [open, name @ .., close] if open.is("<") && close.is(">") => (spell(name), open.span),
            _ => {
                return Err(Problem::new(
                    directive.span,
                    "expected a file's name in double quotes",
                ));
            }
        };
        self.includes += 1;
        if depth == limits::INCLUDE_DEPTH {
            let problem = Problem::new(span, format!("includes are nested more than {depth} deep"));
            return Err(problem.help("a file that includes itself needs `#pragma once`"));
        }
        if self.includes > limits::INCLUDES {
            return Err(Problem::new(
                span,
                format!("there are more than {} includes", limits::INCLUDES),
            ));
        }
        let file = self.folders.open(self.sources, &name, span)?;
        if self.once.contains(&file) {
            return Ok(());
        }
        let text = &self.sources.get(file).text;
        self.macros.count(text.len() / 64, span)?;
        self.read_within(&tokenize(file, text, 0..text.len()), depth + 1)
    }
}

fn macro_name<'t>(directive: &Token, rest: &'t [Token]) -> Result<&'t Token> {
    let missing = || {
        Problem::new(
            directive.span,
            format!("expected a name after `#{}`", directive.text),
        )
    };
    rest.first()
        .filter(|name| name.kind == Kind::Word)
        .ok_or_else(missing)
}
