//! Evaluates the expression of an `#if`.

use super::ast::{Binary, Expression, ExpressionKind, Unary};
use super::lexer::{Kind, Token};
use super::macros::Macros;
use super::parser::Parser;
use crate::source::{Problem, Result, Span};

pub(super) fn holds(macros: &mut Macros, directive: Span, tokens: &[Token]) -> Result<bool> {
    // A macro may expand to `defined`, so that is replaced both before and after.
    let tokens = replace_defined(macros, tokens);
    let tokens = macros.expand(&tokens)?;
    let tokens = replace_defined(macros, &tokens);
    let mut parser = Parser::default();
    parser.start(tokens, directive);
    Ok(value(&parser.expression()?)? != 0)
}

fn replace_defined(macros: &Macros, mut tokens: &[Token]) -> Vec<Token> {
    let mut output = Vec::new();
    while let [first, after @ ..] = tokens {
        let (name, rest) = match after {
            [open, name, _, rest @ ..] if first.is("defined") && open.is("(") => (Some(name), rest),
            [name, rest @ ..] if first.is("defined") => (Some(name), rest),
            _ => (None, after),
        };
        output.push(name.map_or_else(
            || first.clone(),
            |name| {
                Token {
                    kind: Kind::Number,
                    text: if macros.is_defined(&name.text) {
                        "1"
                    } else {
                        "0"
                    }
                    .into(),
                    ..first.clone()
                }
            },
        ));
        tokens = rest;
    }
    output
}

fn value(expression: &Expression) -> Result<i64> {
    Ok(match &expression.kind {
        ExpressionKind::Number(number, _) => *number as i64,
        // A name that is no macro is 0, with or without arguments.
        ExpressionKind::Name(_) | ExpressionKind::Call(..) => 0,
        ExpressionKind::Unary(Unary::Negate, a) => value(a)?.wrapping_neg(),
        ExpressionKind::Unary(Unary::Not, a) => (value(a)? == 0).into(),
        ExpressionKind::Unary(Unary::Complement, a) => !value(a)?,
        ExpressionKind::Conditional(condition, a, b) => {
            value(if value(condition)? != 0 { a } else { b })?
        }
        ExpressionKind::Binary(operator, a, b) => {
            let (a, b) = (value(a)?, value(b)?);
            match operator {
                Binary::Add => a.wrapping_add(b),
                Binary::Sub => a.wrapping_sub(b),
                Binary::Mul => a.wrapping_mul(b),
                Binary::Div => a.checked_div(b).unwrap_or(0),
                Binary::Rem => a.checked_rem(b).unwrap_or(0),
                Binary::BitAnd => a & b,
                Binary::BitOr => a | b,
                Binary::BitXor => a ^ b,
                Binary::Shl => a.wrapping_shl(b as u32),
                Binary::Shr => a.wrapping_shr(b as u32),
                Binary::Less => (a < b).into(),
                Binary::LessEqual => (a <= b).into(),
                Binary::Greater => (a > b).into(),
                Binary::GreaterEqual => (a >= b).into(),
                Binary::Equal => (a == b).into(),
                Binary::NotEqual => (a != b).into(),
                Binary::And => (a != 0 && b != 0).into(),
                Binary::Or => (a != 0 || b != 0).into(),
            }
        }
        _ => {
            return Err(Problem::new(
                expression.span,
                "`#if` takes only whole numbers, macros and operators",
            ));
        }
    })
}
