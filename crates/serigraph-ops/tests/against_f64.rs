//! Every operation is as near to floating point as it says, and none panics.

use std::f64::consts::TAU;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serigraph_ops::integer::{self, Operator, Signedness};
use serigraph_ops::{function, narrow, wide};

const BITS_26: f64 = 1.0 / (1 << 26) as f64;

fn real(value: impl Into<i64>, point: i32) -> f64 {
    value.into() as f64 / 2f64.powi(point)
}

/// Numbers of every size.
fn number() -> impl Strategy<Value = i64> {
    (any::<i64>(), 0..64).prop_map(|(bits, down)| bits >> down)
}

/// Whether `found` is `expected` or the limit, to within one step and `share` of its size.
fn is_near(found: i64, point: i32, expected: f64, share: f64) -> bool {
    let expected = expected.clamp(real(-wide::MAX, point), real(wide::MAX, point));
    (real(found, point) - expected).abs() <= real(1, point) + expected.abs() * share
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), cases: 4000, ..ProptestConfig::default() })]

    #[test]
    fn wide_arithmetic(a in number(), b in number(), from in 0..62, to in 0..78) {
        let (x, y) = (real(a, from), real(b, from));
        prop_assert!(is_near(wide::shift(a, from - to), to, x, 1e-15));
        prop_assert!(is_near(wide::mul(a, b, 2 * from - to), to, x * y, 1e-15));
        prop_assert!(b == 0 || is_near(wide::div(a, b, to), to, x / y, 1e-15));
        let exact = |sum: i128| sum.clamp((-wide::MAX).into(), wide::MAX.into()) as i64;
        prop_assert_eq!(wide::add(a, b), exact(i128::from(a) + i128::from(b)));
        prop_assert_eq!(wide::sub(a, b), exact(i128::from(a) - i128::from(b)));
        prop_assert_eq!((wide::floor(a, from) << from) + wide::fract(a, from), a);
    }

    #[test]
    fn whole_quotients_are_exact(a in -9999i64..9999, b in 1i64..9999, to in 0..40) {
        prop_assert_eq!(wide::div(a * b, b, to), a << to);
    }

    #[test]
    fn narrow_arithmetic(a: i32, b: i32, point in 0..31) {
        prop_assert!((real(narrow::shift(a, point), 0) - real(a, point)).abs() <= 0.5);
        prop_assert!((real(narrow::mul_long(a, b, 32), 0) - real(a, 16) * real(b, 16)).abs() <= 0.501);
        prop_assert_eq!(real(narrow::floor(a, point), 0), real(a, point).floor());
        prop_assert_eq!(real(narrow::fract(a, point), point), real(a, point).rem_euclid(1.0));
    }

    #[test]
    fn roots(vector in [number(), number(), number(), number()], from in 0..78, to in 0..78) {
        let reals = vector.map(|part| real(part, from));
        prop_assert!(is_near(function::sqrt(vector[0], from, to), to, reals[0].max(0.0).sqrt(), BITS_26));
        let length = reals.iter().map(|part| part * part).sum::<f64>().sqrt();
        prop_assert!(is_near(function::length(vector, from, to), to, length, BITS_26));
    }

    #[test]
    fn exponentials(a in number(), power in -40i64 << 30..40 << 30, from in 0..78, to in 0..62) {
        prop_assert!(is_near(function::exp2(power, to), to, real(power, 30).exp2(), BITS_26));
        let a = a.saturating_abs().max(1);
        prop_assert!((real(function::log2(a, from), 30) - real(a, from).log2()).abs() < BITS_26);
        let expected = real(a, from).powf(real(power, 30));
        prop_assert!(is_near(function::pow(a, power, from, to), to, expected, 41.0 * BITS_26));
    }

    #[test]
    fn trigonometry(angle: i32, y in number(), x in number()) {
        prop_assert!((real(function::sin(angle), 30) - (real(angle, 32) * TAU).sin()).abs() < BITS_26);
        prop_assert!((real(function::atan2(y, x), 30) - (y as f64).atan2(x as f64)).abs() < BITS_26);
    }

    #[test]
    fn integers_wrap(a: u32, b in 1u32..) {
        let unsigned = |operator| integer::apply(operator, Signedness::Unsigned, a.into(), b.into());
        let signed = |operator| integer::apply(operator, Signedness::Signed, a.into(), b.into());
        prop_assert_eq!(unsigned(Operator::Mul), a.wrapping_mul(b).into());
        prop_assert_eq!(unsigned(Operator::Shr), a.wrapping_shr(b).into());
        prop_assert_eq!(signed(Operator::Shr), (a as i32).wrapping_shr(b).into());
        prop_assert_eq!(signed(Operator::Rem), (a as i32).wrapping_rem(b as i32).into());
    }

    #[test]
    fn results_stay_in_range_for_any_point(a in number(), b in number(), from: i32, to: i32) {
        for result in [
            wide::mul(a, b, to),
            wide::div(a, b, to),
            wide::to_narrow(a, to).into(),
            wide::wrap(a, to).into(),
            function::sqrt(a, from, to),
            function::length([a, b, i64::MIN, 0], from, to),
            function::pow(a, b, from, to),
        ] {
            prop_assert!(result >= -wide::MAX);
        }
    }
}

#[test]
fn landmarks_are_exact() {
    assert_eq!(
        [0, 1, 2, 3].map(|quarter| function::sin(quarter << 30)),
        [0, 1 << 30, 0, -1 << 30]
    );
    assert_eq!(function::pow(1 << 20, 77 << 29, 20, 16), 1 << 16);
    assert_eq!(function::length([3, -4, 0, 0], 0, 8), 5 << 8);
    assert_eq!(narrow::channel(255, 0), 1 << 16);
    for byte in 0..=255 {
        assert_eq!(
            narrow::to_byte(narrow::channel(i32::from(byte) << 24, 3)),
            byte
        );
    }
}
