//! Arithmetic on HLSL's `int` and `uint`, which wraps at 32 bits.

/// An operation on two integers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Operator {
    /// `+`
    Add,
    /// `-`
    Sub,
    /// `*`
    Mul,
    /// `/`, toward 0. Division by 0 sets every bit.
    Div,
    /// `%`, with the sign of the dividend. Division by 0 sets every bit.
    Rem,
    /// `&`
    And,
    /// `|`
    Or,
    /// `^`
    Xor,
    /// `<<`, by the low five bits of the count.
    Shl,
    /// `>>`, by the low five bits of the count.
    Shr,
}

/// How 32 bits are read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Signedness {
    /// As an `int`.
    Signed,
    /// As a `uint`.
    Unsigned,
}

impl Signedness {
    /// The value of the low 32 bits.
    #[inline]
    pub const fn wrap(self, value: i64) -> i64 {
        match self {
            Self::Signed => value as i32 as i64,
            Self::Unsigned => value as u32 as i64,
        }
    }
}

/// Applies `operator` to the low 32 bits of each operand.
#[inline]
pub const fn apply(operator: Operator, signedness: Signedness, a: i64, b: i64) -> i64 {
    let (a, b) = (signedness.wrap(a), signedness.wrap(b));
    signedness.wrap(match operator {
        Operator::Add => a + b,
        Operator::Sub => a - b,
        Operator::Mul => a.wrapping_mul(b),
        Operator::Div | Operator::Rem if b == 0 => -1,
        Operator::Div => a / b,
        Operator::Rem => a % b,
        Operator::And => a & b,
        Operator::Or => a | b,
        Operator::Xor => a ^ b,
        Operator::Shl => a << (b & 31),
        Operator::Shr => a >> (b & 31),
    })
}
