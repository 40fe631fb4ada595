//! The way out of the rasterizer for what must be sorted or watched before it is drawn.

use serigraph_depth::Depth32;

use super::untested::Untested;
use crate::batch::Batch;
use crate::layout::Layout;
use crate::target::Target;

/// Takes a pass's triangles or fragments in place of the canvas.
pub trait Collector<T: Target> {
    /// Offers a batch. Returns whether it should still be filled.
    fn batch(&self, batch: &Batch<'_>, layout: Layout) -> bool;

    /// Takes over pixels of the general path.
    fn pixels(&self, _pixels: Untested<'_, '_, T>) {}

    /// The depth that the shader gave the last pixel, if it gives any.
    fn shaded_depth(&self) -> Option<Depth32> {
        None
    }

    /// Reports what became of one sample of a multisampled target.
    #[cfg(feature = "trace")]
    fn event(&self, _event: super::event::Event<T>) {}
}
