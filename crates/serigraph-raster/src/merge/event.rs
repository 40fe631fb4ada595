//! What became of a fragment, for a frame debugger.

use serigraph_blend::Source;
use serigraph_core::Face;

use crate::target::Target;

/// Where a fragment's way through the pipeline ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fate {
    /// Discarded by the shader, by the cutoff or by alpha to coverage.
    CutOut,
    /// It failed the stencil test.
    FailedStencil,
    /// It passed that, and failed the depth test.
    FailedDepth,
    /// It passed every test, and made whichever writes its state allows.
    Written,
}

/// What the buffers hold at one sample. One that the target lacks reads as cleared.
#[derive(Clone, Copy)]
pub struct Stored<C, D> {
    /// The colour.
    pub color: C,
    /// The depth.
    pub depth: D,
    /// The stencil value.
    pub stencil: u8,
}

/// What became of one fragment at one sample.
pub struct Event<T: Target> {
    /// The pixel's column and row.
    pub pixel: [i32; 2],
    /// Which of its samples.
    pub sample: usize,
    /// The side of the triangle.
    pub face: Face,
    /// Where it ended.
    pub fate: Fate,
    /// The shader's result, unless that discarded it or did not run.
    pub source: Option<Source<T::Color>>,
    /// With the pass's `Offset`.
    pub depth: T::Depth,
    /// What it found.
    pub before: Stored<T::Storage, T::Depth>,
    /// What it left.
    pub after: Stored<T::Storage, T::Depth>,
}
