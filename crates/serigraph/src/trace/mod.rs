//! Records how a frame is drawn, fragment by fragment, for `serigraph inspect`. It may change in
//! any release.

mod describe;
mod label;
mod log;
mod replay;

use core::ops::Range;
use std::string::String;
use std::vec::Vec;

pub use serigraph_raster::internal::Fate;

pub use self::label::Label;
use crate::{Face, Queue, Rgba, State};

/// A frame with more fragments is not traced. Each takes 48 bytes.
pub const MAX_FRAGMENTS: usize = 8_000_000;

/// Everything that happened in one frame.
#[derive(Default)]
pub struct Trace {
    /// Samples in a pixel.
    pub samples: usize,
    /// Bits in a depth; 0 if the target has none.
    pub depth_bits: u32,
    /// Whether the target has a stencil buffer.
    pub has_stencil: bool,
    /// Whether the target dithers.
    pub dithers: bool,
    /// In sorted order.
    pub draws: Vec<DrawRecord>,
    /// The passes of each draw in turn.
    pub passes: Vec<PassRecord>,
    /// In the order that they ran.
    pub steps: Vec<Step>,
    /// In the order that they were tested.
    pub fragments: Vec<FragmentRecord>,
}

/// One object.
pub struct DrawRecord {
    /// Its name: the object's, or else its material's.
    pub label: Label,
    /// Its queue.
    pub queue: Queue,
    /// The distance that it was sorted by; `None` for geometry in clip space.
    pub distance: Option<f64>,
    /// How many triangles it has.
    pub triangles: usize,
    /// Which parts of its mesh they are.
    pub parts: Range<usize>,
}

/// One pass of one object.
pub struct PassRecord {
    /// Its index in [`Trace::draws`].
    pub draw: usize,
    /// Its index in its material.
    pub number: usize,
    /// The name of its shader's type.
    pub shader: String,
    /// Its state.
    pub state: State,
    /// The triangles that were left after culling and clipping.
    pub triangles: usize,
    /// Its fragments, by [`Fate`].
    pub counts: [usize; 4],
}

/// The drawing between two snapshots of the buffers.
pub struct Step {
    /// What kind of work it was.
    pub kind: StepKind,
    /// Indices into [`Trace::passes`].
    pub passes: Range<usize>,
    /// Each pixel that it changed, by its index in the frame. A multisampled one has its resolved
    /// colour, and its first sample's depth and stencil.
    pub changes: Vec<(u32, Contents)>,
}

/// See [`Step::kind`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StepKind {
    /// The clear, and 2D drawing under the objects. It changes every pixel.
    Start,
    /// One pass.
    Pass,
    /// A queue whose triangles were sorted together.
    ByTriangle,
    /// A queue whose fragments were tested, and then sorted and blended together.
    ByPixel,
    /// 2D drawing over the objects.
    Overlay,
}

/// What the buffers hold at one pixel or sample.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Contents {
    /// The colour.
    pub color: Rgba,
    /// The depth, as the buffer stores it.
    pub depth: u32,
    /// The stencil value.
    pub stencil: u8,
}

/// One fragment at one sample.
#[derive(Clone, Copy)]
pub struct FragmentRecord {
    /// Its index in [`Trace::passes`].
    pub pass: u32,
    /// Its pixel's index in the frame.
    pub pixel: u32,
    /// Which of that pixel's samples.
    pub sample: u8,
    /// The side of its triangle.
    pub face: Face,
    /// The stage at which it stopped.
    pub fate: Fate,
    /// The shader's result, unless that discarded it or did not run.
    pub source: Option<Rgba>,
    /// Its depth, including the pass's `Offset`.
    pub depth: u32,
    /// The buffers before it.
    pub before: Contents,
    /// The buffers after it. In a [`StepKind::ByPixel`] step its colour is not yet blended.
    pub after: Contents,
}

const _: () = assert!(size_of::<FragmentRecord>() <= 48);
