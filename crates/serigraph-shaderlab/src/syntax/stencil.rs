//! The `Stencil` block.

use serigraph::StencilOp;

use super::grammar::{self, Head};
use super::lexer::Token;
use super::operand::Comparison;
use super::value::{Value, value};
use crate::diagnostic::{Log, Span};

#[rustfmt::skip]
const KEYWORDS: &[&str] = &[
    "Ref", "ReadMask", "WriteMask",
    "Comp", "CompFront", "CompBack", "Pass", "PassFront", "PassBack",
    "Fail", "FailFront", "FailBack", "ZFail", "ZFailFront", "ZFailBack",
];

/// One of `Comp`, `Pass`, `Fail` and `ZFail`, with its `Front` and `Back` forms.
#[derive(Clone, Debug)]
pub(crate) struct StencilKey<'a, T> {
    pub(crate) both: Option<Value<'a, T>>,
    pub(crate) front: Option<Value<'a, T>>,
    pub(crate) back: Option<Value<'a, T>>,
}

impl<T> Default for StencilKey<'_, T> {
    fn default() -> Self {
        Self {
            both: None,
            front: None,
            back: None,
        }
    }
}

impl<'a, T> StencilKey<'a, T> {
    fn set(&mut self, keyword: &str, value: Value<'a, T>) {
        let form = match keyword {
            _ if keyword.ends_with("Front") => &mut self.front,
            _ if keyword.ends_with("Back") => &mut self.back,
            _ => &mut self.both,
        };
        *form = Some(value);
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct StencilBlock<'a> {
    pub(crate) span: Span,
    pub(crate) reference: Option<Value<'a, u8>>,
    pub(crate) read_mask: Option<Value<'a, u8>>,
    pub(crate) write_mask: Option<Value<'a, u8>>,
    pub(crate) compare: StencilKey<'a, Comparison>,
    pub(crate) pass: StencilKey<'a, StencilOp>,
    pub(crate) fail: StencilKey<'a, StencilOp>,
    pub(crate) z_fail: StencilKey<'a, StencilOp>,
}

pub(super) fn parse<'a>(span: Span, tokens: &'a [Token<'a>], log: &mut Log) -> StencilBlock<'a> {
    let mut block = StencilBlock {
        span,
        ..StencilBlock::default()
    };
    grammar::commands(
        tokens,
        "Stencil",
        KEYWORDS,
        log,
        |Head { keyword, .. }, input, _| {
            match keyword {
                "Ref" => block.reference = Some(value(input)?),
                "ReadMask" => block.read_mask = Some(value(input)?),
                "WriteMask" => block.write_mask = Some(value(input)?),
                _ if keyword.starts_with("Comp") => block.compare.set(keyword, value(input)?),
                _ if keyword.starts_with("Pass") => block.pass.set(keyword, value(input)?),
                _ if keyword.starts_with("Fail") => block.fail.set(keyword, value(input)?),
                _ => block.z_fail.set(keyword, value(input)?),
            }
            Ok(())
        },
    );
    block
}
