//! The orders that are finer than one object after another.
//!
//! They are reached only through the function pointer in an [`Order`](sorter::Order), so a firmware
//! that names neither holds none of this.

mod pixel;
pub(crate) mod sorter;
mod tag;
mod triangle;
mod window;
