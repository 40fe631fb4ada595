//! A camera in terms that a viewer can orbit and zoom.

use embedded_graphics_core::geometry::Size;

use crate::camera::Camera;
use crate::math::{Angle, Fx, Vec3};

/// Where a scene is seen from, with +y up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Viewpoint {
    /// Where the camera is.
    pub eye: Vec3,
    /// What it looks at.
    pub target: Vec3,
    /// From top to bottom.
    pub field_of_view: Angle,
    /// The distance to the near plane.
    pub near: Fx,
    /// The distance to the far plane.
    pub far: Fx,
}

impl Viewpoint {
    /// The camera for a frame of `size`. For an upright one it steps back, planes and all, so
    /// that what fitted a square still fits.
    pub fn camera(&self, size: Size) -> Camera {
        let excess = size.height.saturating_sub(size.width).min(8192);
        let stretch = Fx::from_bits(((excess << 16) / size.width.max(1)).min(64 << 16) as i32);
        let step = (self.eye - self.target) * stretch;
        let [near, far] = [self.near, self.far].map(|plane| plane.saturating_add(step.length()));
        Camera::perspective(self.field_of_view, near, far).look_at(
            self.eye + step,
            self.target,
            Vec3::Y,
        )
    }
}
