//! Parses text into a syntax tree. Nothing here knows a property's value or a default.
//!
//! The lexer matches braces first, so each block is parsed by itself and one mistake hides no other.

mod commands;
mod grammar;
mod lexer;
mod operand;
mod program;
mod properties;
mod stencil;
mod structure;
mod value;

pub(crate) use commands::Commands;
pub(crate) use lexer::{Kind, Token, references, tokenize};
pub(crate) use operand::{Comparison, Operand, Operation};
pub(crate) use program::{Code, Surface, SurfaceAlpha};
pub(crate) use properties::Declaration;
pub(crate) use stencil::{StencilBlock, StencilKey};
pub(crate) use structure::{File, Item, PassBlock, Scope, SubShader, parse};
pub(crate) use value::Value;
