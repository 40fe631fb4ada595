//! The operators and functions against floating point, within the errors that they state.

use proptest::prelude::*;

use super::*;
use crate::exact::seeded;
use crate::{Level, Rgba};

const STEP: f64 = 1.0 / 65536.0;
/// Half a step, and room for the rounding of the `f64` itself.
const NEAREST: f64 = 0.501;

/// Numbers of every size, numbers near 1, and the extremes.
fn number() -> impl Strategy<Value = Fx> {
    prop_oneof![
        6 => (any::<i32>(), 0..32).prop_map(|(bits, down)| bits >> down),
        2 => (any::<i16>(), 0..16).prop_map(|(bits, down)| 65536 + i32::from(bits >> down)),
        1 => (-9..9).prop_map(|whole: i32| whole << 16),
        1 => prop::sample::select(&[i32::MIN, i32::MIN + 1, -1, 0, 1, i32::MAX]),
    ]
    .prop_map(Fx::from_bits)
}

fn numbers<const N: usize>() -> impl Strategy<Value = [Fx; N]> {
    prop::array::uniform(number())
}

fn float(number: impl Into<Scalar>) -> f64 {
    number.into().0.to_num()
}

fn exact_dot<const N: usize>(a: [Fx; N], b: [Fx; N]) -> f64 {
    let products = (0..N).map(|i| i128::from(a[i].to_bits()) * i128::from(b[i].to_bits()));
    products.sum::<i128>() as f64 * STEP * STEP
}

#[track_caller]
fn assert_near(found: impl Into<Scalar>, exact: f64, steps: f64) {
    let (found, exact) = (float(found), exact.clamp(float(Fx::MIN), float(Fx::MAX)));
    assert!(
        (found - exact).abs() <= steps * STEP,
        "{found} is not within {steps} steps of {exact}"
    );
}

/// Half a step, and `parts` in 2^27 of `exact`.
fn relative(exact: f64, parts: f64) -> f64 {
    NEAREST + exact.abs().min(32768.0) * parts / 2048.0
}

/// What a division gives where floating point has no number.
fn quotient(a: f64, b: f64) -> f64 {
    if a == 0.0 { 0.0 } else { a / b }
}

fn check_geometry<V: Vector + From<[Fx; N]> + Into<[Fx; N]>, const N: usize>(
    a: [Fx; N],
    b: [Fx; N],
) {
    let exact_length = exact_dot(a, a).sqrt();
    assert_near(dot(V::from(a), V::from(b)), exact_dot(a, b), NEAREST);
    assert_near(length(V::from(a)), exact_length, 1.0);
    let apart = (0..N).map(|i| (float(a[i]) - float(b[i])).powi(2));
    assert_near(
        distance(V::from(a), V::from(b)),
        apart.sum::<f64>().sqrt(),
        1.0,
    );

    let (normal, ray): ([Fx; N], [Fx; N]) =
        (normalize(V::from(a)).into(), normalize(V::from(b)).into());
    let mirrored: [Fx; N] = reflect(V::from(b), V::from(normal)).into();
    let along = exact_dot(b, normal);
    for i in 0..N {
        assert_near(normal[i], quotient(float(a[i]), exact_length), NEAREST);
        if along.abs() < 32767.0 {
            assert_near(
                mirrored[i],
                float(b[i]) - 2.0 * along * float(normal[i]),
                1.5,
            );
        }
    }
    for eta in [0.66, 1.0, 1.5, 2.0].map(fx) {
        let bent: [Fx; N] = refract(V::from(ray), V::from(normal), eta).into();
        let (eta, along) = (float(eta), exact_dot(ray, normal));
        let cos_squared = 1.0 - eta * eta * (1.0 - along * along);
        if cos_squared < -0.001 {
            assert_eq!(bent, [Fx::ZERO; N]);
        }
        for i in (0..N).filter(|_| cos_squared > 0.001) {
            let cos = cos_squared.sqrt();
            let exact = eta * float(ray[i]) - (eta * along + cos) * float(normal[i]);
            assert_near(bent[i], exact, 4.0 + 6.0 / cos);
        }
    }
    // Vectors of other lengths have no stated result, but must not panic.
    let _ = (
        reflect(V::from(a), V::from(b)),
        refract(V::from(a), V::from(b), a[0]),
    );
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn operators_round_and_saturate([a, b] in numbers()) {
        let (x, y) = (float(a), float(b));
        assert_near(Scalar(a) + b, x + y, 0.0);
        assert_near(a - Scalar(b), x - y, 0.0);
        assert_near(-Scalar(a), -x, 0.0);
        assert_near(Scalar(a) * b, x * y, NEAREST);
        assert_near(Scalar(a) / b, quotient(x, y), NEAREST);
        assert_near(Scalar(a) % b, if y == 0.0 { 0.0 } else { x % y }, 0.0);
    }

    #[test]
    fn vectors_work_on_each_component(a in numbers::<4>(), b in numbers::<4>(), t in number()) {
        let (u, v) = (Vec4::from(a), Vec4::from(b));
        let mut found = t - smoothstep(t, v, u) * u / v + lerp(u, v, t) % 3;
        found *= t;
        for (i, found) in found.to_array().into_iter().enumerate() {
            let (u, v) = (a[i], b[i]);
            prop_assert_eq!((t - smoothstep(t, v, u) * u / v + lerp(u, v, t) % 3) * t, found);
        }
        prop_assert_eq!(u.xyz() * v.xyz(), (u * v).xyz());
        prop_assert_eq!(u.xy() / v.xy(), (u / v).xy());
    }

    #[test]
    fn rounding_and_clamping_are_exact([a, b, c] in numbers()) {
        let [x, y, z] = [a, b, c].map(float);
        assert_near(abs(a), x.abs(), 0.0);
        assert_near(sign(a), quotient(x, x.abs()), 0.0);
        assert_near(floor(a), x.floor(), 0.0);
        assert_near(ceil(a), x.ceil(), 0.0);
        assert_near(round(a), x.round_ties_even(), 0.0);
        assert_near(frac(a), x - x.floor(), 0.0);
        assert_near(saturate(a), x.clamp(0.0, 1.0), 0.0);
        assert_near(min(a, b), x.min(y), 0.0);
        assert_near(clamp(a, b, c), x.max(y).min(z), 0.0);
        assert_near(step(a, b), f64::from(y >= x), 0.0);
    }

    #[test]
    fn interpolation_spans_the_whole_range([a, b, c] in numbers()) {
        let [x, y, z] = [a, b, c].map(float);
        assert_near(lerp(a, b, c), x + (y - x) * z, NEAREST);
        let t = quotient(z - x, y - x);
        assert_near(inverse_lerp(a, b, c), t, NEAREST);
        let t = t.clamp(0.0, 1.0);
        assert_near(smoothstep(a, b, c), t * t * (3.0 - 2.0 * t), 1.5);
    }

    #[test]
    fn roots_powers_and_logarithms([a, b] in numbers()) {
        let (x, y, positive) = (float(a), float(b), float(max(a, 0)));
        assert_near(sqrt(a), positive.sqrt(), NEAREST);
        assert_near(rsqrt(a), 1.0 / positive.sqrt(), NEAREST);
        assert_near(exp(a), x.exp(), relative(x.exp(), 1.0));
        assert_near(exp2(a), x.exp2(), relative(x.exp2(), 1.0));
        assert_near(log(a), positive.ln(), 0.55);
        assert_near(log2(a), positive.log2(), 0.55);
        let power = Some(x.powf(y)).filter(|power| !power.is_nan()).unwrap_or(0.0);
        assert_near(pow(a, b), power, relative(power, 1.0 + y.abs()));
    }

    #[test]
    fn trigonometry([a, b] in numbers()) {
        let (x, y) = (float(a), float(b));
        assert_near(sin(a), x.sin(), 0.55);
        assert_near(cos(a), x.cos(), 0.55);
        assert_near(tan(a), x.tan(), 0.55 + x.tan().powi(2) / 64.0);
        assert_near(asin(a), x.clamp(-1.0, 1.0).asin(), 0.55);
        assert_near(acos(a), x.clamp(-1.0, 1.0).acos(), 0.55);
        assert_near(atan(a), x.atan(), 0.55);
        assert_near(atan2(b, a), y.atan2(x), 0.55);
    }

    #[test]
    fn geometry(a in numbers::<4>(), b in numbers::<4>()) {
        check_geometry::<Vec4, 4>(a, b);
        check_geometry::<Vec2, 2>([a[0], a[1]], [b[0], b[1]]);
        let (a, b) = (Vec4::from(a).xyz(), Vec4::from(b).xyz());
        check_geometry::<Vec3, 3>(a.into(), b.into());
        let exact = exact_dot([a.y], [b.z]) - exact_dot([a.z], [b.y]);
        assert_near(cross(a, b).x, exact, 0.51);
    }
}

#[test]
fn small_whole_powers_are_exact() {
    assert_eq!([pow(2, 10), pow(3, 2), pow(-5, 3)], [1024, 9, -125]);
    assert_eq!([exp(0), log(1), log2(4096), sqrt(49)], [1, 0, 12, 7]);
    assert_eq!(Scalar::from(1 << 20), Fx::MAX);
}

#[test]
fn every_byte_survives_as_a_number() {
    for byte in 0..=255 {
        let color = Rgba::new(byte, !byte, byte / 2, byte ^ 85);
        assert_eq!(Rgba::from(Vec4::from(color)), color);
        assert_near(Level::new(byte), f64::from(byte) / 255.0, NEAREST);
    }
    assert_eq!(Rgba::from(vec3(-3, fx(0.5), 9)), Rgba::rgb(0, 128, 255));
}
