//! What the tests share: drawing a whole frame, test shapes, random scenes and a ray caster.

pub mod picture;
pub mod random;
pub mod rays;
pub mod shapes;

use proptest::test_runner::{Config, RngSeed};
use serigraph::prelude::*;

/// The target of the tests that need no other.
pub type Screen = Format<Rgb565, Depth16, Stencil8>;

pub const WHITE: Pass<Screen> = Pass::new(&Unlit::new(Rgba::WHITE));

/// Adds one to the stencil for each fragment of either face, hidden or not.
pub const COUNT: Pass<Screen> = WHITE
    .cull(Cull::Off)
    .z_test(Compare::Always)
    .stencil(Stencil::DEFAULT.pass(StencilOp::IncrSat));

pub fn seeded(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    }
}
