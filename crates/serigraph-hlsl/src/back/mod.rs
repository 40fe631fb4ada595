//! From the graph to integers: number formats, the instructions, and their interpreter.

mod format;
pub(crate) mod interpret;
pub(crate) mod ir;
pub(crate) mod lower;
mod precision;
#[cfg(test)]
mod tests;
