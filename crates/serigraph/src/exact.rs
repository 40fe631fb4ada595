//! Floating-point vectors, for tests to work out what fixed point should give.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::{Angle, Normal, Transform, Vec3};

pub type Exact = [f64; 3];

pub fn floats(vector: Vec3) -> Exact {
    vector.to_array().map(|along| along.to_num())
}

pub fn minus(a: Exact, b: Exact) -> Exact {
    [0, 1, 2].map(|i| a[i] - b[i])
}

pub fn dot(a: Exact, b: Exact) -> f64 {
    (0..3).map(|i| a[i] * b[i]).sum()
}

pub fn cross(a: Exact, b: Exact) -> Exact {
    [(1, 2), (2, 0), (0, 1)].map(|(i, j)| a[i] * b[j] - a[j] * b[i])
}

pub fn unit(vector: Exact) -> Exact {
    vector.map(|along| along / dot(vector, vector).sqrt())
}

pub fn distance(a: Exact, b: Exact) -> f64 {
    dot(minus(a, b), minus(a, b)).sqrt()
}

/// Where the inverse transpose takes a normal, and whether the transform mirrors.
pub fn moved_normal(transform: &Transform, normal: Normal) -> (Exact, bool) {
    let [x, y, z] = [Vec3::X, Vec3::Y, Vec3::Z].map(|axis| floats(transform.vector(axis)));
    let (cofactors, normal) = (
        [cross(y, z), cross(z, x), cross(x, y)],
        floats(normal.to_vec3()),
    );
    let determinant = dot(x, cofactors[0]);
    let moved = [0, 1, 2].map(|i| dot(cofactors.map(|column| column[i]), normal) / determinant);
    (unit(moved), determinant < 0.0)
}

/// Any direction, and often one along an axis or a diagonal.
pub fn normals() -> impl Strategy<Value = Normal> {
    prop::array::uniform3(prop_oneof![Just(0), -100i16..100])
        .prop_filter("a direction", |along| *along != [0; 3])
        .prop_map(|[x, y, z]| Normal::new(Vec3::from_ints(x, y, z)))
}

/// Turned and mirrored objects. Some have one scale, some a scale from 1/400 to 400 on each axis,
/// and some are sheared by a stretch after the turn.
pub fn placements() -> impl Strategy<Value = Transform> {
    let logarithms = prop::array::uniform3(-6.0f32..6.0);
    (logarithms, any::<[bool; 3]>(), any::<[u32; 3]>(), 0..4).prop_map(
        |(logs, flips, turns, kind)| {
            let scale = |logs: [f32; 3]| {
                let [x, y, z] =
                    [0, 1, 2].map(|i| logs[i].exp() * if flips[i] { -1.0 } else { 1.0 });
                Transform::scale_axes(Vec3::from_f32(x, y, z))
            };
            let turn = Transform::rotation_x(Angle::from_bits(turns[0]))
                .then(Transform::rotation_y(Angle::from_bits(turns[1])))
                .then(Transform::rotation_z(Angle::from_bits(turns[2])));
            match kind {
                0 => scale([logs[0]; 3]).then(turn),
                1 => scale(logs.map(|log| log / 200.0)).then(turn),
                2 => scale(logs).then(turn),
                _ => turn.then(scale(logs.map(|log| log / 3.0))),
            }
        },
    )
}

pub fn seeded() -> ProptestConfig {
    ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::with_cases(2000)
    }
}
