//! Reads the fields of a blob's records as the renderer's types, in a `const fn`.

use bytemuck::must_cast;
use serigraph_format::{Fixed, Span};

use crate::{Fx, Transform};

/// `?` on an `Option`, for a `const fn`.
macro_rules! some {
    ($option:expr) => {
        match $option {
            Some(value) => value,
            None => return None,
        }
    };
}
pub(super) use some;

/// `slice::get`, for a `const fn`.
pub(super) const fn get<E>(elements: &[E], index: usize) -> Option<&E> {
    if index < elements.len() {
        Some(&elements[index])
    } else {
        None
    }
}

pub(super) const fn name(span: Span, names: &[u8]) -> Option<&str> {
    match str::from_utf8(some!(span.of(names))) {
        Ok(name) => Some(name),
        Err(_) => None,
    }
}

pub(super) const fn transform(rows: [[Fixed; 4]; 3]) -> Transform {
    Transform::from_rows(must_cast::<_, [[Fx; 4]; 3]>(rows))
}
