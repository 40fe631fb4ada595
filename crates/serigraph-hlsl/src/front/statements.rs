//! The grammar of statements.

use super::ast::{Case, Expression, Loop, Statement};
use super::parser::Parser;
use crate::source::Result;

impl Parser {
    pub(super) fn block(&mut self) -> Result<Vec<Statement>> {
        self.expect("{")?;
        let statements = self.statements_until(&["}"])?;
        self.expect("}")?;
        Ok(statements)
    }

    fn statements_until(&mut self, ends: &[&str]) -> Result<Vec<Statement>> {
        let mut statements = Vec::new();
        while self.peek(0).is_some() && !ends.contains(&self.text(0)) {
            statements.push(self.statement()?);
        }
        Ok(statements)
    }

    fn statement(&mut self) -> Result<Statement> {
        self.skip_attributes()?;
        self.nested(|parser| match parser.text(0) {
            "{" => parser.block().map(Statement::Block),
            "if" => parser.branch(),
            "for" | "while" | "do" => parser.repetition(),
            "switch" => parser.switch(),
            "return" => {
                let span = parser.advance();
                Ok(Statement::Return(parser.optional_expression(";")?, span))
            }
            "break" => parser.keyword_alone(Statement::Break),
            "continue" => parser.keyword_alone(Statement::Continue),
            "discard" => parser.keyword_alone(Statement::Discard(parser.span())),
            _ => parser.simple_statement(),
        })
    }

    fn keyword_alone(&mut self, statement: Statement) -> Result<Statement> {
        self.advance();
        self.expect(";").map(|()| statement)
    }

    /// A declaration, an expression or nothing, with its semicolon.
    fn simple_statement(&mut self) -> Result<Statement> {
        if self.is_declaration() {
            let (modifiers, ty) = (self.modifiers(), self.type_name()?);
            return self.variables(modifiers, &ty).map(Statement::Variables);
        }
        Ok(self
            .optional_expression(";")?
            .map_or(Statement::EMPTY, Statement::Expression))
    }

    fn optional_expression(&mut self, end: &str) -> Result<Option<Expression>> {
        let expression = (self.text(0) != end)
            .then(|| self.expression())
            .transpose()?;
        self.expect(end).map(|()| expression)
    }

    /// A keyword, and an expression in brackets.
    fn condition(&mut self, keyword: &str) -> Result<Expression> {
        self.expect(keyword)?;
        self.expect("(")?;
        let condition = self.expression()?;
        self.expect(")").map(|()| condition)
    }

    fn branch(&mut self) -> Result<Statement> {
        let (condition, then) = (self.condition("if")?, self.statement()?);
        let otherwise = if self.accept("else") {
            self.statement()?
        } else {
            Statement::EMPTY
        };
        Ok(Statement::If(condition, then.into(), otherwise.into()))
    }

    fn repetition(&mut self) -> Result<Statement> {
        let (span, tests_first) = (self.span(), self.text(0) != "do");
        let (mut start, mut step) = (Statement::EMPTY, None);
        let (condition, body);
        if self.accept("for") {
            self.expect("(")?;
            start = self.simple_statement()?;
            (condition, step) = (
                self.optional_expression(";")?,
                self.optional_expression(")")?,
            );
            body = self.statement()?;
        } else if self.accept("do") {
            (body, condition) = (self.statement()?, Some(self.condition("while")?));
            self.expect(";")?;
        } else {
            (condition, body) = (Some(self.condition("while")?), self.statement()?);
        }
        Ok(Statement::Loop(Box::new(Loop {
            start,
            condition,
            step,
            body,
            tests_first,
            span,
        })))
    }

    fn switch(&mut self) -> Result<Statement> {
        let selector = self.condition("switch")?;
        self.expect("{")?;
        let mut cases = Vec::new();
        while !self.accept("}") {
            let label = match self.accept("default") {
                true => None,
                false => self
                    .expect("case")
                    .and_then(|()| self.expression())
                    .map(Some)?,
            };
            self.expect(":")?;
            cases.push(Case {
                label,
                body: self.statements_until(&["case", "default", "}"])?,
            });
        }
        Ok(Statement::Switch(selector, cases))
    }
}
