//! Where an object is.

use core::hash::{Hash, Hasher};
use core::ops::Mul;

use super::angle::Angle;
use super::drift::{History, Precise};
use super::fx::{Fx, narrow, product};
use super::vector::Vec3;

/// An affine map from an object's space to the world. A mirroring one keeps front faces in
/// front, as in Unity and glTF.
///
/// ```
/// use serigraph::prelude::*;
///
/// let placed = Transform::rotation_z(Angle::QUARTER_TURN).then(Transform::translation(Vec3::Z));
/// assert_eq!(placed.point(Vec3::X), Vec3::from_ints(0, 1, 1));
/// ```
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[must_use]
pub struct Transform {
    pub(crate) rows: [Vec3; 3],
    pub(crate) origin: Vec3,
    pub(crate) history: History,
}

impl Transform {
    /// Leaves everything where it is.
    pub const IDENTITY: Self = Self::linear([Vec3::X, Vec3::Y, Vec3::Z], History::EXACT);

    const fn linear(rows: [Vec3; 3], history: History) -> Self {
        Self {
            rows,
            origin: Vec3::ZERO,
            history,
        }
    }

    /// From the top three rows of a matrix that multiplies column vectors.
    pub const fn from_rows([a, b, c]: [[Fx; 4]; 3]) -> Self {
        Self {
            rows: [
                Vec3::new(a[0], a[1], a[2]),
                Vec3::new(b[0], b[1], b[2]),
                Vec3::new(c[0], c[1], c[2]),
            ],
            origin: Vec3::new(a[3], b[3], c[3]),
            history: History::GIVEN,
        }
    }

    /// The top three rows of the matrix.
    pub const fn to_rows(self) -> [[Fx; 4]; 3] {
        let ([a, b, c], origin) = (self.rows, self.origin);
        [
            [a.x, a.y, a.z, origin.x],
            [b.x, b.y, b.z, origin.y],
            [c.x, c.y, c.z, origin.z],
        ]
    }

    /// Takes the object's axes and origin to these.
    pub const fn from_axes(x: Vec3, y: Vec3, z: Vec3, origin: Vec3) -> Self {
        Self {
            rows: transposed([x, y, z]),
            origin,
            history: History::GIVEN,
        }
    }

    /// Moves by `offset`.
    pub const fn translation(offset: Vec3) -> Self {
        Self {
            origin: offset,
            ..Self::IDENTITY
        }
    }

    /// Scales all axes alike.
    pub const fn scale(factor: Fx) -> Self {
        Self::scale_axes(Vec3::new(factor, factor, factor))
    }

    /// Scales each axis by its own factor.
    pub const fn scale_axes(Vec3 { x, y, z }: Vec3) -> Self {
        const O: Fx = Fx::ZERO;
        Self::linear(
            [Vec3::new(x, O, O), Vec3::new(O, y, O), Vec3::new(O, O, z)],
            History::of_scale([x, y, z]),
        )
    }

    /// Turns +y towards +z.
    pub const fn rotation_x(angle: Angle) -> Self {
        let (sin, cos, zero) = (angle.sin(), angle.cos(), Fx::ZERO);
        Self::linear(
            [
                Vec3::X,
                Vec3::new(zero, cos, sin.wrapping_neg()),
                Vec3::new(zero, sin, cos),
            ],
            History::ROTATION,
        )
    }

    /// Turns +z towards +x.
    pub const fn rotation_y(angle: Angle) -> Self {
        let (sin, cos, zero) = (angle.sin(), angle.cos(), Fx::ZERO);
        Self::linear(
            [
                Vec3::new(cos, zero, sin),
                Vec3::Y,
                Vec3::new(sin.wrapping_neg(), zero, cos),
            ],
            History::ROTATION,
        )
    }

    /// Turns +x towards +y.
    pub const fn rotation_z(angle: Angle) -> Self {
        let (sin, cos, zero) = (angle.sin(), angle.cos(), Fx::ZERO);
        Self::linear(
            [
                Vec3::new(cos, sin.wrapping_neg(), zero),
                Vec3::new(sin, cos, zero),
                Vec3::Z,
            ],
            History::ROTATION,
        )
    }

    /// This transform followed by `next`; `next * self` is the same.
    ///
    /// `t = t.then(step)` and `t = step.then(t)` may run every frame: after five million rotations,
    /// sizes and right angles are within 0.5%. For that, a chain of some dozens of transforms goes
    /// on with 16 more bits, at several times the cost.
    ///
    /// A step's translation counts as it was rounded. To circle a point other than the origin
    /// without creeping along the axis, apply the move there, the turn and the move back one by one.
    ///
    /// A result beyond the range of [`Fx`] saturates, and so does all that is made from it.
    pub const fn then(self, next: Self) -> Self {
        let mut result = self.then_rounded(&next);
        if result.history.needs_precision(&result.rows) {
            let (first, second) = (self.precise(&next), next.precise(&self));
            let rows = first.then(&second, &mut result.history);
            result = Self {
                history: result.history,
                ..Self::from_rows(rows)
            };
        }
        if self.is_saturated() || next.is_saturated() {
            result.origin.x = Fx::MAX;
        }
        result
    }

    /// The product with each entry rounded to the nearest step, for a result that is used once.
    #[inline(never)]
    pub(crate) const fn then_rounded(&self, next: &Self) -> Self {
        const fn moved(row: Vec3, point: Vec3, offset: Fx) -> Fx {
            let sum = product(row.x, point.x).saturating_add(product(row.y, point.y));
            let rest = product(row.z, point.z) + ((offset.to_bits() as i64) << 16);
            narrow(sum.saturating_add(rest))
        }
        let ([x, y, z], [a, b, c]) = (transposed(self.rows), next.rows);
        Self {
            rows: transposed([next.vector(x), next.vector(y), next.vector(z)]),
            origin: Vec3::new(
                moved(a, self.origin, next.origin.x),
                moved(b, self.origin, next.origin.y),
                moved(c, self.origin, next.origin.z),
            ),
            history: self.history.joined(&next.history),
        }
    }

    /// This transform as a factor of a long chain, beside `other`.
    const fn precise(&self, other: &Self) -> Precise {
        Precise::new(self.to_rows(), &self.history, &other.history)
    }

    /// Whether an entry is at an end of its range, as it is after an overflow.
    #[inline(never)]
    pub(crate) const fn is_saturated(&self) -> bool {
        let rows = self.to_rows();
        let (entries, mut index) = (rows.as_flattened(), 0);
        while index < entries.len() {
            if entries[index].to_bits().unsigned_abs() >= i32::MAX as u32 {
                return true;
            }
            index += 1;
        }
        false
    }

    /// Where the object's origin goes.
    pub const fn origin(&self) -> Vec3 {
        self.origin
    }

    /// Where a point goes.
    pub const fn point(&self, point: Vec3) -> Vec3 {
        self.vector(point).plus(self.origin)
    }

    /// Where a difference between points goes.
    #[inline(never)]
    pub const fn vector(&self, vector: Vec3) -> Vec3 {
        let [a, b, c] = self.rows;
        Vec3::new(a.dot(vector), b.dot(vector), c.dot(vector))
    }
}

const fn transposed([a, b, c]: [Vec3; 3]) -> [Vec3; 3] {
    [
        Vec3::new(a.x, b.x, c.x),
        Vec3::new(a.y, b.y, c.y),
        Vec3::new(a.z, b.z, c.z),
    ]
}

/// Transforms are equal if their [rows](Transform::to_rows) are.
impl PartialEq for Transform {
    fn eq(&self, other: &Self) -> bool {
        (self.rows, self.origin) == (other.rows, other.origin)
    }
}

impl Eq for Transform {}

impl Hash for Transform {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.rows, self.origin).hash(state);
    }
}

impl Default for Transform {
    fn default() -> Self {
        Self::IDENTITY
    }
}

impl Mul for Transform {
    type Output = Self;

    fn mul(self, first: Self) -> Self {
        first.then(self)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::exact::{self, Exact, floats, seeded};
    use crate::fx;

    const STEPS_IN_A_DAY: f64 = 86_400.0 * 60.0;

    /// A turn about each axis, from a whole turn down to a ten-thousandth of a degree.
    fn rotation() -> impl Strategy<Value = Transform> {
        (any::<[u32; 3]>(), 0..22).prop_map(|(turns, down)| {
            let [x, y, z] = turns.map(|bits| Angle::from_bits(bits >> down));
            Transform::rotation_x(x)
                .then(Transform::rotation_y(y))
                .then(Transform::rotation_z(z))
        })
    }

    /// The lengths of three vectors and the cosines between them.
    fn shape([a, b, c]: [Exact; 3]) -> [f64; 6] {
        let length = |v| exact::dot(v, v).sqrt();
        let cosine = |u, v| exact::dot(u, v) / length(u) / length(v);
        let [x, y, z] = [a, b, c].map(|v| length(v).ln());
        [x, y, z, cosine(a, b), cosine(b, c), cosine(c, a)]
    }

    /// What turning must keep: the shape of the axes and the distance from the world's origin for
    /// a turn in the world, and the shape of the rows for a turn in the object's space.
    fn invariants(transform: &Transform, in_world: bool) -> [f64; 7] {
        let entry = |row: usize, column: usize| {
            transform.to_rows()[row][column].to_num::<f64>()
                + f64::from(transform.history.residuals()[row][column]) / 2f64.powi(32)
        };
        let [a, b, c, d, e, f] = shape(
            [0, 1, 2].map(|i| [0, 1, 2].map(|j| if in_world { entry(j, i) } else { entry(i, j) })),
        );
        let origin = [0, 1, 2].map(|row| entry(row, 3));
        [a, b, c, d, e, f, exact::dot(origin, origin).sqrt().ln()]
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 48, ..seeded() })]

        /// Rounding's share of the drift grows as the root of the steps, and the step's own error
        /// in proportion to them, so both can be projected to a day.
        #[test]
        fn a_day_of_turning_keeps_size_and_right_angles(
            step in rotation(),
            origin in 0..3,
            in_world: bool,
            size in -4.0f32..5.0,
            stretch in [1.0f32..4.0, -4.0f32..-1.0],
        ) {
            const STEPS: u32 = 1000;
            let step = match origin {
                0 => step,
                1 => Transform::from_rows(step.to_rows()),
                _ => step.inverse().unwrap(),
            };
            let size = size.exp();
            let mut turned = Transform::scale_axes(Vec3::from_f32(size, size * stretch[0], size * stretch[1]))
                .then(Transform::translation(Vec3::from_f32(size, 1.0, -2.0)));
            let mut after = |steps| {
                for _ in 0..steps {
                    turned = if in_world { turned.then(step) } else { step.then(turned) };
                }
                invariants(&turned, in_world)
            };
            let [start, early, late] = [0, 100, STEPS].map(&mut after);
            let rounding = |steps: f64| 2.0 * steps.sqrt() / 2f64.powi(32) / f64::from(size);
            for i in 0..7 {
                let steady = ((late[i] - early[i]).abs() - rounding(STEPS.into())).max(0.0);
                let in_a_day = (early[i] - start[i]).abs()
                    + steady * STEPS_IN_A_DAY / f64::from(STEPS)
                    + rounding(STEPS_IN_A_DAY);
                prop_assert!(in_a_day < 0.005, "invariant {i} drifts by {in_a_day}");
            }
        }

        #[test]
        fn long_chains_of_any_matrix_are_safe(bits: [[[i32; 4]; 3]; 2], down in [0..32, 0..32]) {
            let [mut chain, step] = [0, 1].map(|i| {
                Transform::from_rows(bits[i].map(|row| row.map(|bits| Fx::from_bits(bits >> down[i]))))
            });
            for _ in 0..40 {
                let was_saturated = chain.is_saturated();
                chain = step.then(chain).then(step);
                prop_assert!(chain.is_saturated() || !was_saturated);
            }
        }
    }

    #[test]
    fn a_long_chain_turns_and_grows_as_its_steps_say() {
        let growth = fx(1.00003);
        let step = Transform::rotation_z(Angle::from_degrees(1.0)).then(Transform::scale(growth));
        let spun = (0..3690).fold(Transform::IDENTITY, |chain, _| chain.then(step));
        let [x, y, _] = floats(step.vector(Vec3::X));
        let (size, (sin, cos)) = (x.hypot(y).powi(3690), (y.atan2(x) * 3690.0).sin_cos());
        assert!(size > 1.1);
        assert!(
            exact::distance(floats(spun.vector(Vec3::X)), [size * cos, size * sin, 0.0]) < 0.001
        );
    }

    #[test]
    fn an_overflow_is_not_forgotten() {
        let far = Transform::translation(Vec3::from_ints(0, 30000, 0));
        let back = far.inverse().unwrap();
        assert!(!far.then(back).is_saturated());
        assert!(far.then(far).then(back).is_saturated());
        assert!(far.then(far).inverse().unwrap().is_saturated());
    }

    #[test]
    fn rotations_follow_the_right_hand() {
        let quarter = Angle::QUARTER_TURN;
        assert_eq!(Transform::rotation_x(quarter).point(Vec3::Y), Vec3::Z);
        assert_eq!(Transform::rotation_y(quarter).point(Vec3::Z), Vec3::X);
        assert_eq!(Transform::rotation_z(quarter).point(Vec3::X), Vec3::Y);
    }
}
