//! Keeps a long chain of transforms from drifting.
//!
//! A rotation in 16.16 is up to a step larger or smaller than a true one, and a chain compounds
//! that to 67% in an hour. Rounding each product adds a random walk, of about 1% in a day at size 1
//! and more at smaller sizes. So a long chain keeps 16 more bits of each entry, and a factor that
//! is a rotation but for its rounding is replaced by the nearest true one. Short chains, which
//! nearly all are, take the plain product.

use super::fx::{Fx, narrow, product};
use super::vector::Vec3;

/// The top three rows of a matrix.
type Rows<T> = [[T; 4]; 3];

/// Fractional bits of [`Precise::low`]. An error of 2^-38 in each step is 0.002% in a day.
const LOW_BITS: u32 = 38;

/// `for`, which a `const fn` cannot have.
macro_rules! each {
    ($index:ident in $end:expr, $body:expr) => {{
        let mut $index = 0;
        while $index < $end {
            $body;
            $index += 1;
        }
    }};
}

/// What a transform remembers of how it was made.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub(crate) struct History {
    /// What rounding took from each entry, in 2^-32. Zero in a short chain.
    residuals: Rows<i16>,
    /// The rounded factors in the chain, each of which may add a step of error.
    roundings: u16,
    /// Whether a factor is a scale so near 1 that it could be mistaken for rounding.
    resizes: bool,
}

impl History {
    /// Of a translation.
    pub(super) const EXACT: Self = Self::rounded(0);
    pub(super) const ROTATION: Self = Self::rounded(1);
    /// Of a caller's entries, which may have been rounded more than once.
    pub(super) const GIVEN: Self = Self::rounded(2);

    const fn rounded(roundings: u16) -> Self {
        Self {
            residuals: [[0; 4]; 3],
            roundings,
            resizes: false,
        }
    }

    pub(super) const fn of_scale(factors: [Fx; 3]) -> Self {
        let mut history = Self::rounded(1);
        each!(axis in 3, {
            let from_one = factors[axis].to_bits().unsigned_abs().abs_diff(1 << 16);
            history.resizes |= from_one != 0 && from_one <= Precise::MOST_ERROR;
        });
        history
    }

    /// Of the plain product.
    pub(super) const fn joined(&self, other: &Self) -> Self {
        Self {
            resizes: self.resizes || other.resizes,
            ..Self::rounded(self.roundings.saturating_add(other.roundings))
        }
    }

    /// Whether the roundings so far could come to 0.1% of an axis or a row.
    pub(super) const fn needs_precision(&self, rows: &[Vec3; 3]) -> bool {
        match self.roundings {
            ..=4 => false,
            65.. => true,
            roundings => {
                let (least, mut is_small) = ((roundings as u32) << 10, false);
                let entries = [rows[0].to_bits(), rows[1].to_bits(), rows[2].to_bits()];
                each!(i in 3, {
                    let (mut row, mut column) = (0, 0);
                    each!(j in 3, {
                        row |= entries[i][j].unsigned_abs();
                        column |= entries[j][i].unsigned_abs();
                    });
                    is_small |= row < least || column < least;
                });
                is_small
            }
        }
    }

    #[cfg(test)]
    pub(super) fn residuals(&self) -> Rows<i16> {
        self.residuals
    }
}

/// A matrix whose entries are `high + low / 2^LOW_BITS`.
pub(super) struct Precise {
    high: Rows<Fx>,
    low: Rows<i32>,
}

impl Precise {
    /// The most steps by which `RᵀR` may differ from the identity for `R` to count as a rotation.
    const MOST_ERROR: u32 = 256;

    /// A factor of a product. The one with the shorter history is the repeated step.
    pub(super) const fn new(high: Rows<Fx>, history: &History, other: &History) -> Self {
        let mut low = [[0; 4]; 3];
        each!(i in 3, each!(j in 4, low[i][j] = (history.residuals[i][j] as i32) << (LOW_BITS - 32)));
        let mut precise = Self { high, low };
        if history.roundings != 0 && history.roundings <= other.roundings && !history.resizes {
            precise.orthonormalize(4 * history.roundings as u32);
        }
        precise
    }

    /// Moves to the nearest rotation, if `RᵀR` is within `tolerance` steps of the identity.
    ///
    /// With `E = RᵀR − I`, that is `R (I + E)^-½ = R + R E (−1/2 + E (3/8 − 5/16 E))`.
    const fn orthonormalize(&mut self, tolerance: u32) {
        let (mut rotation, mut error) = ([[0; 3]; 3], [[0; 3]; 3]);
        each!(i in 3, each!(j in i + 1, {
            let mut sum: i64 = if i == j { -1 << 32 } else { 0 };
            each!(k in 3, sum = sum.saturating_add(product(self.high[k][i], self.high[k][j])));
            let steps = sum.unsigned_abs() >> 16;
            if steps >= tolerance as u64 || steps >= Self::MOST_ERROR as u64 {
                return;
            }
            (error[i][j], error[j][i]) = (sum as i32, sum as i32);
        }));

        // The error has 32 fractional bits, and the series 30.
        let mut series = [[0; 3]; 3];
        each!(i in 3, {
            each!(j in 3, {
                rotation[i][j] = self.high[i][j].to_bits();
                series[i][j] = (-5 * error[i][j]) >> 6;
            });
            series[i][i] += 3 << 27;
        });
        series = multiply(&error, &series, 32);
        each!(i in 3, series[i][i] -= 1 << 29);
        series = multiply(&error, &series, 32 + 30 - LOW_BITS);
        let correction = multiply(&rotation, &series, 16);
        each!(i in 3, each!(j in 3, self.low[i][j] = correction[i][j]));
    }

    /// The product's rounded entries. What rounding takes from them goes into `history`.
    pub(super) const fn then(&self, next: &Self, history: &mut History) -> Rows<Fx> {
        let mut rows = [[Fx::ZERO; 4]; 3];
        each!(i in 3, each!(j in 4, {
            // The high sum has 32 fractional bits, and the low one 16 more than `LOW_BITS`.
            let (mut high, mut low) = match j {
                3 => (product(next.high[i][3], Fx::ONE), (next.low[i][3] as i64) << 16),
                _ => (0, 0),
            };
            each!(k in 3, {
                let (a, b) = (next.high[i][k], self.high[k][j]);
                high = high.saturating_add(product(a, b));
                low += a.to_bits() as i64 * self.low[k][j] as i64;
                low += next.low[i][k] as i64 * b.to_bits() as i64;
            });
            let sum = high.saturating_add(round_off(low, LOW_BITS - 16));
            rows[i][j] = narrow(sum);
            history.residuals[i][j] = sum as i16;
        }));
        rows
    }
}

/// `a b / 2^shift`, rounded to the nearest.
#[inline(never)]
const fn multiply(a: &[[i32; 3]; 3], b: &[[i32; 3]; 3], shift: u32) -> [[i32; 3]; 3] {
    let mut result = [[0; 3]; 3];
    each!(i in 3, each!(j in 3, {
        let mut sum = 0;
        each!(k in 3, sum += a[i][k] as i64 * b[k][j] as i64);
        result[i][j] = round_off(sum, shift) as i32;
    }));
    result
}

const fn round_off(value: i64, bits: u32) -> i64 {
    (value + (1 << (bits - 1))) >> bits
}
