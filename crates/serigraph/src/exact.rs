//! Floating-point vectors, for tests to work out what fixed point should give.

use proptest::test_runner::{Config as ProptestConfig, RngSeed};

use crate::Vec3;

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

pub fn seeded() -> ProptestConfig {
    ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::with_cases(2000)
    }
}
