//! The grammar of expressions, by precedence climbing.

use super::ast::{Binary, Expression, ExpressionKind as Kind, Unary};
use super::lexer;
use super::parser::{Parser, too_deep};
use super::types::Scalar;
use crate::limits;
use crate::source::{Result, Span};

/// An operator and its precedence. Higher binds tighter.
fn binary_operator(text: &str) -> Option<(Binary, u8)> {
    Some(match text {
        "||" => (Binary::Or, 1),
        "&&" => (Binary::And, 2),
        "|" => (Binary::BitOr, 3),
        "^" => (Binary::BitXor, 4),
        "&" => (Binary::BitAnd, 5),
        "==" => (Binary::Equal, 6),
        "!=" => (Binary::NotEqual, 6),
        "<" => (Binary::Less, 7),
        "<=" => (Binary::LessEqual, 7),
        ">" => (Binary::Greater, 7),
        ">=" => (Binary::GreaterEqual, 7),
        "<<" => (Binary::Shl, 8),
        ">>" => (Binary::Shr, 8),
        "+" => (Binary::Add, 9),
        "-" => (Binary::Sub, 9),
        "*" => (Binary::Mul, 10),
        "/" => (Binary::Div, 10),
        "%" => (Binary::Rem, 10),
        _ => return None,
    })
}

fn step_operator(text: &str) -> Option<Binary> {
    match text {
        "++" => Some(Binary::Add),
        "--" => Some(Binary::Sub),
        _ => None,
    }
}

fn node(kind: Kind, span: Span) -> Result<Expression> {
    let below = match &kind {
        Kind::Number(..) | Kind::Name(_) => 0,
        Kind::Unary(_, a) | Kind::Postfix(_, a) | Kind::Cast(_, a) | Kind::Field(a, _) => a.height,
        Kind::Binary(_, a, b) | Kind::Assign(_, a, b) | Kind::Comma(a, b) | Kind::Index(a, b) => {
            a.height.max(b.height)
        }
        Kind::Conditional(a, b, c) => a.height.max(b.height).max(c.height),
        Kind::Call(_, items)
        | Kind::Method(_, items)
        | Kind::Construct(_, items)
        | Kind::List(items) => items.iter().map(|item| item.height).max().unwrap_or(0),
    };
    if below == limits::NESTING {
        return Err(too_deep(span));
    }
    Ok(Expression {
        kind,
        span,
        height: below + 1,
    })
}

impl Parser {
    pub(super) fn expression(&mut self) -> Result<Expression> {
        let mut left = self.assignment()?;
        while self.text(0) == "," {
            let span = self.advance();
            left = node(Kind::Comma(left.into(), self.assignment()?.into()), span)?;
        }
        Ok(left)
    }

    pub(super) fn initializer(&mut self) -> Result<Expression> {
        let span = self.span();
        match self.accept("{") {
            true => node(
                Kind::List(self.nested(|parser| parser.list("}", Self::initializer))?),
                span,
            ),
            false => self.assignment(),
        }
    }

    fn assignment(&mut self) -> Result<Expression> {
        self.nested(|parser| {
            let (left, span) = (parser.binary(1)?, parser.span());
            if parser.accept("?") {
                let then = parser.expression()?;
                parser.expect(":")?;
                return node(
                    Kind::Conditional(left.into(), then.into(), parser.assignment()?.into()),
                    span,
                );
            }
            let Some(operator) = parser.text(0).strip_suffix('=').map(binary_operator) else {
                return Ok(left);
            };
            parser.advance();
            let mut target = &left;
            while let Kind::Field(inner, _) | Kind::Index(inner, _) = &target.kind {
                if let Kind::Field(_, name) = &target.kind {
                    parser.uses.assigned_fields.push(name.clone());
                }
                target = inner;
            }
            let operator = operator.map(|(operator, _)| operator);
            node(
                Kind::Assign(operator, left.into(), parser.assignment()?.into()),
                span,
            )
        })
    }

    fn binary(&mut self, least: u8) -> Result<Expression> {
        let mut left = self.unary()?;
        while let Some((operator, precedence)) =
            binary_operator(self.text(0)).filter(|(_, found)| *found >= least)
        {
            let span = self.advance();
            left = node(
                Kind::Binary(operator, left.into(), self.binary(precedence + 1)?.into()),
                span,
            )?;
        }
        Ok(left)
    }

    fn unary(&mut self) -> Result<Expression> {
        let span = self.span();
        let operand = |parser: &mut Self| {
            parser.advance();
            parser.nested(Self::unary).map(Box::new)
        };
        if let Some(operator) = step_operator(self.text(0)) {
            let one = node(Kind::Number(1.0, Scalar::Int), span)?;
            return node(
                Kind::Assign(Some(operator), operand(self)?, one.into()),
                span,
            );
        }
        let kind = match self.text(0) {
            "+" => return operand(self).map(|operand| *operand),
            "-" => Kind::Unary(Unary::Negate, operand(self)?),
            "!" => Kind::Unary(Unary::Not, operand(self)?),
            "~" => Kind::Unary(Unary::Complement, operand(self)?),
            "(" if self.is_cast() => {
                self.advance();
                self.modifiers();
                Kind::Cast(self.type_name()?, operand(self)?)
            }
            _ => return self.postfix(),
        };
        node(kind, span)
    }

    fn is_cast(&self) -> bool {
        let at = 1 + usize::from(matches!(self.text(1), "const" | "unsigned"));
        self.type_at(at).is_some() && self.text(at + 1) == ")"
    }

    fn postfix(&mut self) -> Result<Expression> {
        let mut left = self.primary()?;
        loop {
            let span = self.span();
            left = if let Some(operator) = step_operator(self.text(0)) {
                node(Kind::Postfix(operator, left.into()), self.advance())?
            } else if self.accept("[") {
                let index = self.expression()?;
                self.expect("]")?;
                node(Kind::Index(left.into(), index.into()), span)?
            } else if self.accept(".") {
                let (name, span) = self.word("a field's name")?;
                if self.accept("(") {
                    let mut arguments = self.list(")", Self::assignment)?;
                    arguments.insert(0, left);
                    node(Kind::Method(name, arguments), span)?
                } else {
                    node(Kind::Field(left.into(), name), span)?
                }
            } else {
                return Ok(left);
            };
        }
    }

    fn primary(&mut self) -> Result<Expression> {
        if self.accept("(") {
            let inner = self.expression()?;
            return self.expect(")").map(|()| inner);
        }
        if let Some(token) = self
            .peek(0)
            .filter(|token| token.kind == lexer::Kind::Number)
        {
            let (value, scalar) = token.number().ok_or_else(|| self.expected("a number"))?;
            return node(Kind::Number(value, scalar), self.advance());
        }
        let ty = self.type_at(0);
        let (name, span) = self.word("a value")?;
        let kind = match (&*name, self.accept("("), ty) {
            (_, true, Some(ty)) => Kind::Construct(ty, self.list(")", Self::assignment)?),
            (_, true, None) => {
                self.uses.calls.push(name.clone());
                Kind::Call(name, self.list(")", Self::assignment)?)
            }
            ("true", ..) => Kind::Number(1.0, Scalar::Bool),
            ("false", ..) => Kind::Number(0.0, Scalar::Bool),
            _ => Kind::Name(name),
        };
        node(kind, span)
    }
}
