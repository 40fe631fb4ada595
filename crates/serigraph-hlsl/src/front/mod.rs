//! From text to a syntax tree: the lexer, the preprocessor and the parser.

pub(crate) mod ast;
mod condition;
mod declarations;
mod expressions;
pub(crate) mod include;
pub(crate) mod lexer;
mod macros;
pub(crate) mod parser;
pub(crate) mod pragma;
pub(crate) mod preprocess;
mod statements;
pub(crate) mod types;
