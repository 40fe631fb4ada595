//! A frame whose objects are sorted.

use embedded_graphics_core::geometry::Size;
use serigraph_raster::internal::Viewport;
use serigraph_sort::Sorted;

use crate::draw::item::Draw;
use crate::frame_state::FrameState;
use crate::{Depth32, DepthRange, DepthValue, Format, Target};

/// A frame that is ready to draw. It is immutable and `Sync`, so any number of cores or threads
/// can draw its bands, each with a [`Painter`](crate::Painter) of its own.
pub struct PreparedFrame<'a, T: Target = Format> {
    pub(crate) shared: FrameState,
    pub(crate) draws: Sorted<'a, Draw<'a, T>>,
}

impl<T: Target> PreparedFrame<'_, T> {
    /// The frame's width and height.
    pub fn size(&self) -> Size {
        let Viewport { width, height } = self.shared.view.viewport;
        Size::new(width as u32, height as u32)
    }

    /// What was given to [`Frame::set_time`](crate::Frame::set_time).
    pub fn time(&self) -> core::time::Duration {
        self.shared.time
    }

    /// The distances that this frame's [stored depths](crate::Band::depths) span. They change with
    /// the frame's objects, unless the camera is [pinned](crate::Camera::pin_depth_range).
    pub fn depth_range(&self) -> DepthRange {
        self.shared.view.depth_map.planes()
    }

    /// What a stored depth of this frame would be if the buffer spanned the camera's own planes.
    pub fn camera_depth(&self, stored: T::Depth) -> Depth32 {
        self.shared.view.depth_map.to_camera(stored.to_depth32())
    }
}
