//! Serigraph's promises, tested through the public API alone.
//!
//! Property tests are seeded. `PROPTEST_CASES` sets how many cases each one tries.

mod baked;
mod cameras;
mod faults;
mod lighting;
mod order;
mod overlay;
mod plot;
mod primitives;
mod readback;
mod robustness;
mod sameness;
mod shading;
mod stages;
mod support;
mod varyings;
