//! Transparency sorted by triangle and by pixel.

mod by_pixel;
mod by_triangle;
mod oracle;
mod rules;
mod scene;

use proptest::test_runner::{Config, RngSeed};

fn seeded(cases: u32) -> Config {
    Config {
        rng_seed: RngSeed::Fixed(5),
        failure_persistence: None,
        max_shrink_iters: 500,
        ..Config::with_cases(cases)
    }
}
