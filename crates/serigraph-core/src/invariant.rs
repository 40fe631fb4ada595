//! Asserting invariants in code that must not panic.

/// Unwraps an `Option` that an invariant says is `Some`.
///
/// `None` trips a debug assertion. A release build returns from the function instead, with the
/// second argument if there is one, so that a firmware holds no code for panics.
#[doc(hidden)]
#[macro_export]
macro_rules! invariant {
    ($option:expr $(, $otherwise:expr)?) => {
        match $option {
            Some(value) => value,
            None => {
                debug_assert!(false, "broken invariant: {}", stringify!($option));
                return $($otherwise)?;
            }
        }
    };
}
