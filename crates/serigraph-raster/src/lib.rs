//! Serigraph's rasterizer: clipping, triangle set-up and spans, with the depth, stencil and
//! blend units run on each span.
//!
//! Use it through the `serigraph` crate, which re-exports the items at this crate's root.
//! Everything under `internal` is the interface between the two crates and may change in any release.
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
mod depth_map;
mod draw;
mod fill;
mod fused;
mod interpolate;
mod lanes;
mod layout;
mod merge;
mod pattern;
mod setup;
mod shade;
mod state;
mod stored;
mod target;
mod viewport;
mod walk;

pub use shade::fragment::{Fragment, Shaded, WithDepth, WithOpacity};
pub use shade::varying::{Derivatives, Level, TiledUv, Uv, Varying, VaryingStruct};
pub use state::{Cull, State};
pub use target::{
    DepthFormat, Dithered, Format, Msaa4, NoDepth, NoMsaa, NoStencil, SampleFormat, Stencil8,
    StencilFormat, Target,
};

#[doc(hidden)]
pub mod internal {
    pub use serigraph_core::machine::{fill_words, opaque, pin, reread, rolled};

    pub use crate::arith::{Reciprocal, THUMB1, mul_high, mul_high16, mul_wide, reread_on_thumb1};
    pub use crate::assemble::assembler::Assembler;
    pub use crate::assemble::corners::{ALL_CORNERS, MAX_CORNERS};
    pub use crate::assemble::unshaded::Unshaded;
    pub use crate::assemble::vertex_stage::{AssemblyState, VertexStage};
    pub use crate::batch::Batch;
    pub use crate::canvas::{Canvas, Rows};
    pub use crate::depth_map::DepthMap;
    pub use crate::draw::BatchDraw;
    pub use crate::layout::{Layout, MAX_LANES};
    pub use crate::merge::collector::Collector;
    #[cfg(feature = "trace")]
    pub use crate::merge::event::{Event, Fate, Stored};
    pub use crate::merge::general::GeneralPath;
    pub use crate::merge::pipeline::{Pipeline, Signature};
    pub use crate::merge::route::Loops;
    pub use crate::merge::untested::Untested;
    pub use crate::pattern::SAMPLES;
    pub use crate::shade::stage::FragmentStage;
    pub use crate::shade::varying::store_lanes;
    pub use crate::stored::{BatchBuilder, StoredTriangle};
    pub use crate::viewport::{
        ClipPosition, Corner, DEPTH_BIAS, DEPTH_HALF_RANGE, GUARD, MAX_SIDE, SUBPIXEL_BITS,
        Viewport,
    };
}
