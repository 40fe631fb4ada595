//! The shader functions.

use super::angle::Angle;
use super::exponential;
use super::fx::{Fx, multiply, narrow, product, ratio};
use super::integer::{self, nearest_root};
use super::scalar::{Components, Operand, Scalar, map, zip};
use super::vector::{Vec2, Vec3, Vector};

/// Defines functions that take one argument and work on each of its components.
macro_rules! unary {
    ($($(#[$doc:meta])* $name:ident = $function:expr;)*) => {$(
        $(#[$doc])*
        #[inline]
        pub fn $name<T: Operand>(x: T) -> T::Value {
            map(x.into(), $function)
        }
    )*};
}

unary! {
    /// The magnitude.
    abs = Fx::saturating_abs;
    /// −1, 0 or 1.
    sign = Fx::signum;
    /// The whole number at or below `x`.
    floor = Fx::saturating_floor;
    /// The whole number at or above `x`.
    ceil = Fx::saturating_ceil;
    /// The nearest whole number. Halves go to the even one.
    round = Fx::saturating_round_ties_even;
    /// `x - floor(x)`, from 0 up to 1.
    frac = Fx::frac;
    /// `x`, clamped from 0 to 1.
    saturate = clamp_to_unit;
    /// The square root, to the nearest step; 0 below 0.
    sqrt = square_root;
    /// `1 / sqrt(x)`, to the nearest step; [`Fx::MAX`] at or below 0.
    rsqrt = inverse_square_root;
    /// e to the power `x`, within half a step and one part in 2^27.
    exp = exponential::exp;
    /// 2 to the power `x`, within half a step and one part in 2^27.
    exp2 = exponential::exp2;
    /// The natural logarithm, within 0.55 steps; [`Fx::MIN`] at or below 0.
    log = exponential::log;
    /// The base-2 logarithm, within 0.55 steps; [`Fx::MIN`] at or below 0.
    log2 = exponential::log2;
    /// The sine of any number of radians, within 0.55 steps.
    sin = |x| Angle::of_radians(x).sin();
    /// The cosine of any number of radians, within 0.55 steps.
    cos = |x| Angle::of_radians(x).cos();
    /// The tangent of any number of radians, within `0.55 + tan² / 64` steps.
    tan = |x| Angle::of_radians(x).tan();
    /// The angle from −π/2 to π/2 whose sine is `x`, within 0.55 steps. `x` is clamped to ±1.
    asin = arcsine;
    /// The angle from 0 to π whose cosine is `x`, within 0.55 steps. `x` is clamped to ±1.
    acos = arccosine;
    /// The angle from −π/2 to π/2 whose tangent is `x`, within 0.55 steps.
    atan = |x| Vec2::new(Fx::ONE, x).angle().to_radians();
}

/// The angle from +x to the point (`x`, `y`), from −π to π, within 0.55 steps; 0 for the origin.
#[inline]
pub fn atan2<T: Operand>(y: T, x: impl Into<T::Value>) -> T::Value {
    zip(y.into(), x.into(), |y, x| {
        let radians = Vec2::new(x, y).angle().to_radians().saturating_abs();
        // Just below −x the angle rounds to half a turn, which has no sign of its own.
        if y.is_negative() { -radians } else { radians }
    })
}

/// `base` to the power `exponent`, within half a step and `1 + |exponent|` parts in 2^27.
///
/// Anything to the power 0 is 1. A negative base gives 0 unless the exponent is whole.
#[inline]
pub fn pow<T: Operand>(base: T, exponent: impl Into<T::Value>) -> T::Value {
    zip(base.into(), exponent.into(), exponential::pow)
}

/// The smaller.
#[inline]
pub fn min<T: Operand>(a: T, b: impl Into<T::Value>) -> T::Value {
    zip(a.into(), b.into(), Fx::min)
}

/// The larger.
#[inline]
pub fn max<T: Operand>(a: T, b: impl Into<T::Value>) -> T::Value {
    zip(a.into(), b.into(), Fx::max)
}

/// `min(max(x, low), high)`.
#[inline]
pub fn clamp<T: Operand>(x: T, low: impl Into<T::Value>, high: impl Into<T::Value>) -> T::Value {
    zip(max(x, low), high.into(), Fx::min)
}

/// 0 below `edge`, and 1 from there on.
#[inline]
pub fn step<T: Operand>(edge: impl Into<T::Value>, x: T) -> T::Value {
    zip(edge.into(), x.into(), |edge, x| match x >= edge {
        true => Fx::ONE,
        false => Fx::ZERO,
    })
}

/// `a + (b - a) × t`, to the nearest step. `t` is not clamped.
#[inline]
pub fn lerp<T: Operand>(a: T, b: impl Into<T::Value>, t: impl Into<T::Value>) -> T::Value {
    zip3(a.into(), b.into(), t.into(), |a, b, t| {
        let change = product(b, t) - product(a, t);
        narrow(change.saturating_add(product(a, Fx::ONE)))
    })
}

/// `(x - a) / (b - a)`, to the nearest step: the `t` for which [`lerp`] gives `x`.
#[inline]
pub fn inverse_lerp<T: Operand>(a: impl Into<T::Value>, b: impl Into<T::Value>, x: T) -> T::Value {
    zip3(a.into(), b.into(), x.into(), |a, b, x| {
        let [a, b, x] = [a, b, x].map(|number| i64::from(number.to_bits()));
        ratio(x - a, b - a)
    })
}

/// An S-curve from 0 at `from` to 1 at `to`, within 1.5 steps. If they are equal, it is 0 up to
/// them and 1 beyond.
#[inline]
pub fn smoothstep<T: Operand>(
    from: impl Into<T::Value>,
    to: impl Into<T::Value>,
    x: T,
) -> T::Value {
    map(inverse_lerp(from, to, x), |t| {
        let t = i64::from(clamp_to_unit(t).to_bits());
        narrow((t * t * ((3 << 16) - 2 * t)) >> 16)
    })
}

/// The dot product, to the nearest step.
#[inline]
pub fn dot<V: Vector>(a: V, b: V) -> Scalar {
    Scalar(a.dot(b))
}

/// The cross product, to the nearest step.
#[inline]
pub fn cross(a: Vec3, b: Vec3) -> Vec3 {
    a.cross(b)
}

/// The length, rounded down.
#[inline]
pub fn length(vector: impl Vector) -> Scalar {
    Scalar(vector.length())
}

/// The length of `a - b`, rounded down.
#[inline]
pub fn distance<V: Vector>(a: V, b: V) -> Scalar {
    length(zip(a, b, Fx::saturating_sub))
}

/// The same direction with length 1, to the nearest step. The zero vector stays.
#[inline]
pub fn normalize<V: Vector>(vector: V) -> V {
    vector.normalized()
}

/// `incident`, mirrored in a surface whose `normal` has length 1, within 1.5 steps.
#[inline]
pub fn reflect<V: Vector>(incident: V, normal: V) -> V {
    let along = incident.dot(normal);
    zip(incident, normal, |incident, normal| {
        narrow(product(incident, Fx::ONE).saturating_sub(product(along, normal).saturating_mul(2)))
    })
}

/// `incident`, bent by Snell's law as it enters a surface; the zero vector if it is wholly
/// reflected. Both vectors have length 1, and `eta` is the index outside over the index inside.
///
/// For `eta` up to 2 it is within `4 + 6 / cos` steps, where `cos` is that of the bent ray's angle.
#[inline]
pub fn refract<V: Vector>(incident: V, normal: V, eta: impl Into<Scalar>) -> V {
    let Scalar(eta) = eta.into();
    let along = multiply(eta, incident.dot(normal));
    let cos_squared = ((1 << 32) - product(eta, eta)).saturating_add(product(along, along));
    let Ok(cos_squared) = u64::try_from(cos_squared) else {
        return V::from_fn(|_| Fx::ZERO);
    };
    let back = along.saturating_add(Fx::from_bits(integer::saturate(
        nearest_root(cos_squared) as i64
    )));
    zip(incident, normal, |incident, normal| {
        narrow(product(eta, incident).saturating_sub(product(back, normal)))
    })
}

#[inline(always)]
fn zip3<C: Components>(a: C, b: C, c: C, function: impl Fn(Fx, Fx, Fx) -> Fx) -> C {
    C::from_fn(|index| function(a.component(index), b.component(index), c.component(index)))
}

#[inline]
fn clamp_to_unit(x: Fx) -> Fx {
    Fx::from_bits(x.to_bits().clamp(0, 1 << 16))
}

fn square_root(x: Fx) -> Fx {
    Fx::from_bits(nearest_root((x.to_bits().max(0) as u64) << 16) as i32)
}

fn inverse_square_root(x: Fx) -> Fx {
    // Twice the root, rounded down, so that halving it rounds to the nearest.
    match (1u64 << 50).checked_div(x.to_bits().max(0) as u64) {
        Some(square) => Fx::from_bits(square.isqrt().div_ceil(2) as i32),
        None => Fx::MAX,
    }
}

/// `x` clamped to ±1, and `√(1 − x²)`, with 30 fractional bits.
fn on_unit_circle(x: Fx) -> (i32, i32) {
    let x = x.to_bits().clamp(-1 << 16, 1 << 16) << 14;
    let square = (1 << 60) - i64::from(x) * i64::from(x);
    (x, (square as u64).isqrt() as i32)
}

fn arcsine(x: Fx) -> Fx {
    let (sin, cos) = on_unit_circle(x);
    Angle::of_point(cos, sin).to_radians()
}

fn arccosine(x: Fx) -> Fx {
    let (cos, sin) = on_unit_circle(x);
    Angle::of_point(cos, sin).to_radians()
}
