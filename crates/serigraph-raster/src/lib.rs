//! Serigraph's rasterizer: clipping, triangle set-up and spans, with the depth, stencil and
//! blend units run on each span.
//!
//! Use it through the `serigraph` crate, which re-exports the items at this crate's root.
//! Everything under `internal` is the seam between the two crates and may change in any release.
//!
//! The rasterizer knows nothing of meshes, cameras or materials. It keeps one invariant: what a
//! pixel receives is a function of the triangle, the viewport and that pixel alone, never of the
//! band, the CPU or the loop that ran.

#![no_std]
#![forbid(unsafe_code)]

#[cfg(test)]
extern crate std;

mod arith;
mod assemble;
mod batch;
mod canvas;
mod clip;
mod fill;
mod fragment;
mod lanes;
mod loose;
mod pattern;
mod setup;
mod state;
mod target;
mod varying;
mod viewport;

use serigraph_core::machine;

pub use fragment::{Fragment, Shaded, WithOpacity};
pub use state::{Cull, State};
pub use target::{
    DepthFormat, Dithered, Format, Msaa4, NoDepth, NoMsaa, NoStencil, SampleFormat, Stencil8,
    StencilFormat, Target,
};
pub use varying::{Level, TiledUv, Uv, Varying};

#[doc(hidden)]
pub mod internal {
    pub use crate::arith::{Reciprocal, mul_high, mul_high16, mul_wide};
    pub use crate::assemble::{ALL_CORNERS, Assembler, Client, MAX_CORNERS, Rules, Unshaded};
    pub use crate::batch::Batch;
    pub use crate::canvas::{Canvas, Rows};
    #[cfg(feature = "trace")]
    pub use crate::fill::trace::{Event, Fate, Stored};
    pub use crate::fill::{
        Collector, FragmentStage, GeneralPath, Loops, Pipeline, Untested, draw_batch,
    };
    pub use crate::lanes::{Layout, store_lanes};
    pub use crate::loose::{LooseTriangle, Regrouped};
    pub use crate::pattern::SAMPLES;
    pub use crate::viewport::{
        ClipPosition, Corner, DEPTH_BIAS, DEPTH_HALF_RANGE, GUARD, MAX_SIDE, SUBPIXEL_BITS,
        Viewport,
    };
    pub use serigraph_core::machine::{fill_words, opaque, pin, reread, rolled};
}
