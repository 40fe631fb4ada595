//! Records how a frame is drawn, fragment by fragment, for `serigraph inspect`. It may change in
//! any release.

mod describe;
mod log;
mod replay;

use core::ops::Range;
use std::string::String;
use std::vec::Vec;

pub use serigraph_raster::internal::Fate;

use crate::{Face, Queue, Rgba, State};

/// A frame with more fragments is not traced. Each takes 48 bytes.
pub const MOST_FRAGMENTS: usize = 8_000_000;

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
    /// In the order that they were sorted into.
    pub draws: Vec<DrawRecord>,
    /// Draw by draw.
    pub passes: Vec<PassRecord>,
    /// In the order that they ran.
    pub steps: Vec<Step>,
    /// In the order that they were tested.
    pub fragments: Vec<FragmentRecord>,
}

/// What a material says of itself to a debugger.
#[derive(Clone, Default)]
pub struct Label {
    /// What is drawn.
    pub name: String,
    /// The name of the pass, for a material that is one pass of a larger one.
    pub pass: Option<String>,
    /// The queue to show, where it was moved only to keep its place.
    pub queue: Option<Queue>,
}

/// One object.
pub struct DrawRecord {
    /// Its material's own, or else the name of that type.
    pub label: Label,
    /// Its queue.
    pub queue: Queue,
    /// By which it was sorted; `None` for geometry in clip space.
    pub distance: Option<f64>,
    /// How many triangles it has.
    pub triangles: usize,
    /// Which parts of its mesh they are.
    pub parts: Range<usize>,
}

/// One pass of one object.
pub struct PassRecord {
    /// Its place in [`Trace::draws`].
    pub draw: usize,
    /// Its place in its material.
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

/// What happened between two moments at which the buffers were looked at.
pub struct Step {
    /// What kind of work it was.
    pub kind: StepKind,
    /// Places in [`Trace::passes`].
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

/// What the buffers hold at one place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Contents {
    /// The colour.
    pub color: Rgba,
    /// In the buffer's own steps.
    pub depth: u32,
    /// The stencil value.
    pub stencil: u8,
}

/// One fragment at one sample.
#[derive(Clone, Copy)]
pub struct FragmentRecord {
    /// Its place in [`Trace::passes`].
    pub pass: u32,
    /// Its pixel's index in the frame.
    pub pixel: u32,
    /// Which of that pixel's samples.
    pub sample: u8,
    /// The side of its triangle.
    pub face: Face,
    /// Where it ended.
    pub fate: Fate,
    /// The shader's result, unless that discarded it or did not run.
    pub source: Option<Rgba>,
    /// With the pass's `Offset`.
    pub depth: u32,
    /// What it found.
    pub before: Contents,
    /// What it left. In a [`StepKind::ByPixel`] its colour is yet to be blended.
    pub after: Contents,
}

const _: () = assert!(size_of::<FragmentRecord>() <= 48);
