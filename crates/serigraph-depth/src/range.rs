//! Between stored depths and distances in front of the camera.

use core::fmt;

use fixed::types::I16F16;

use crate::DepthValue;
use crate::value::from_steps;

/// A camera's near and far planes, which tie each depth to an eye distance.
///
/// Eye distance is measured along the view axis. With `t = (distance − near) / (far − near)`, the depth
/// is `t` for an orthographic camera and `t × far / distance` for a perspective one, as in OpenGL.
/// Both directions round to nearest. They divide, so keep them out of pixel loops on a small chip.
///
/// ```
/// use serigraph_depth::{Depth16, DepthRange, I16F16};
///
/// // Perspective spends half of the buffer's values between `near` and about twice `near`.
/// let range = DepthRange::perspective(I16F16::ONE, I16F16::lit("1000"))?;
/// let middle = range.distance(Depth16::from_bits(0x8000));
/// assert_eq!(format!("{middle:.3}"), "1.998");
/// # Ok::<(), serigraph_depth::RangeError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct DepthRange {
    #[cfg_attr(feature = "defmt", defmt(Display2Format))]
    near: I16F16,
    #[cfg_attr(feature = "defmt", defmt(Display2Format))]
    far: I16F16,
    perspective: bool,
}

impl DepthRange {
    /// The range of a perspective camera.
    ///
    /// # Errors
    ///
    /// Unless `0 < near < far`.
    pub const fn perspective(near: I16F16, far: I16F16) -> Result<Self, RangeError> {
        if !near.is_positive() {
            return Err(RangeError::NearNotPositive);
        }
        Self::new(near, far, true)
    }

    /// The range of an orthographic camera, whose planes may lie behind it.
    ///
    /// # Errors
    ///
    /// Unless `near < far`.
    pub const fn orthographic(near: I16F16, far: I16F16) -> Result<Self, RangeError> {
        Self::new(near, far, false)
    }

    const fn new(near: I16F16, far: I16F16, perspective: bool) -> Result<Self, RangeError> {
        if near.to_bits() < far.to_bits() {
            Ok(Self {
                near,
                far,
                perspective,
            })
        } else {
            Err(RangeError::FarNotBeyondNear)
        }
    }

    /// The distance of the near plane.
    pub const fn near(self) -> I16F16 {
        self.near
    }

    /// The distance of the far plane.
    pub const fn far(self) -> I16F16 {
        self.far
    }

    /// Whether it is a perspective camera's.
    pub const fn is_perspective(self) -> bool {
        self.perspective
    }

    /// The depth at an eye distance. Distances outside the range give `NEAR` or `FAR`.
    pub fn depth<D: DepthValue>(self, distance: I16F16) -> D {
        let distance = distance.max(self.near).min(self.far);
        let scaled = gap(self.near, distance) * u128::from(D::FAR.to_u32());
        let span = gap(self.near, self.far);
        let steps = if self.perspective {
            nearest(scaled * from_eye(self.far), span * from_eye(distance))
        } else {
            nearest(scaled, span)
        };
        from_steps(steps)
    }

    /// The eye distance at a depth.
    pub fn distance<D: DepthValue>(self, depth: D) -> I16F16 {
        let (steps, all_steps) = (u128::from(depth.to_u32()), u128::from(D::FAR.to_u32()));
        let scaled = gap(self.near, self.far) * steps;
        let past_near = if self.perspective {
            nearest(
                scaled * from_eye(self.near),
                from_eye(self.far) * all_steps - scaled,
            )
        } else {
            nearest(scaled, all_steps)
        };
        I16F16::from_bits(self.near.to_bits().saturating_add_unsigned(past_near))
    }

    /// [`depth`](Self::depth) for a float, which is first rounded to 1/65536. NaN counts as 0.
    pub fn depth_f32<D: DepthValue>(self, distance: f32) -> D {
        self.depth(I16F16::from_bits(libm::roundf(distance * 65536.0) as i32))
    }

    /// [`distance`](Self::distance) as a float.
    pub fn distance_f32<D: DepthValue>(self, depth: D) -> f32 {
        self.distance(depth).to_num()
    }
}

/// In raw fixed-point steps, so below 2³². The products above have three such factors at most.
fn gap(from: I16F16, to: I16F16) -> u128 {
    to.to_bits().abs_diff(from.to_bits()).into()
}

fn from_eye(distance: I16F16) -> u128 {
    gap(I16F16::ZERO, distance)
}

/// The constructors keep every divisor above zero.
fn nearest(dividend: u128, divisor: u128) -> u32 {
    (dividend + divisor / 2).checked_div(divisor).unwrap_or(0) as u32
}

/// Why two planes do not make a [`DepthRange`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum RangeError {
    /// A perspective camera's near plane is at or behind the eye.
    NearNotPositive,
    /// The far plane is at or before the near plane.
    FarNotBeyondNear,
}

impl fmt::Display for RangeError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::NearNotPositive => "a perspective camera's near plane must be in front of it",
            Self::FarNotBeyondNear => "the far plane must be beyond the near plane",
        })
    }
}

impl core::error::Error for RangeError {}
