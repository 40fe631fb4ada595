//! Depth bias, which keeps a decal from fighting with the surface that it lies on.

use fixed::types::I16F16;

use crate::{Depth32, DepthValue};

/// ShaderLab's `Offset factor, units`, which is OpenGL's polygon offset.
///
/// A triangle's depths move by `factor × slope + units`, where `slope` is the larger of its changes
/// in depth from one column and from one row to the next, and a unit is one step of the buffer.
/// Negative values move it towards the camera.
///
/// ```
/// use serigraph_depth::{Depth16, DepthValue, Offset};
///
/// // A decal on a wall that recedes by 3 steps of a 16-bit buffer in each pixel.
/// let bias = Offset::from_ints(-1, -1).bias::<Depth16>(3 << 16);
/// let wall = Depth16::from_bits(1000);
/// let decal = Depth16::from_depth32(bias.apply(wall.to_depth32()));
/// assert_eq!(decal.to_bits(), 996);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Offset {
    #[cfg_attr(feature = "defmt", defmt(Display2Format))]
    factor: I16F16,
    #[cfg_attr(feature = "defmt", defmt(Display2Format))]
    units: I16F16,
}

impl Offset {
    /// `Offset 0, 0`, the default.
    pub const NONE: Self = Self::from_ints(0, 0);

    /// `Offset factor, units`.
    pub const fn new(factor: I16F16, units: I16F16) -> Self {
        Self { factor, units }
    }

    /// `Offset factor, units` in whole numbers.
    pub const fn from_ints(factor: i16, units: i16) -> Self {
        Self::new(
            I16F16::from_bits((factor as i32) << 16),
            I16F16::from_bits((units as i32) << 16),
        )
    }

    /// The multiple of the triangle's slope.
    pub const fn factor(self) -> I16F16 {
        self.factor
    }

    /// The number of the buffer's steps.
    pub const fn units(self) -> I16F16 {
        self.units
    }

    /// Whether depths stay where they are, in which case no slope is needed.
    #[inline(always)]
    pub const fn is_none(self) -> bool {
        self.factor.to_bits() == 0 && self.units.to_bits() == 0
    }

    /// The bias of one triangle in a buffer of `D`. `steepest_slope` is in [`Depth32`] steps per pixel.
    #[inline]
    pub fn bias<D: DepthValue>(self, steepest_slope: u64) -> Bias {
        if self.is_none() {
            return Bias::NONE;
        }
        // A factor of 1/65536 crosses the whole range at a slope of 2⁴⁸. Twice that outweighs any units.
        let slope = steepest_slope.min(1 << 49) as i64;
        let factor = i64::from(self.factor.to_bits());
        let units = i64::from(self.units.to_bits()) << (32 - D::BITS);
        let fraction = (factor * (slope & 0xFFFF) + units + 0x8000) >> 16;
        // For a factor of 1 or more, a slope of 2⁴⁰ saturates too, and the product then fits.
        let whole = if factor.abs() < 1 << 16 {
            slope >> 16
        } else {
            (slope >> 16).min(1 << 24)
        };
        Bias::from_steps(factor * whole + fraction)
    }
}

/// An [`Offset`] worked out for one triangle.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Bias {
    // One of the two is zero. A signed 32-bit number could cross only half of the range.
    farther: u32,
    nearer: u32,
}

impl Bias {
    /// Leaves depths where they are.
    pub const NONE: Self = Self {
        farther: 0,
        nearer: 0,
    };

    fn from_steps(steps: i64) -> Self {
        let clamp = |steps: i64| steps.clamp(0, u32::MAX.into()) as u32;
        Self {
            farther: clamp(steps),
            nearer: clamp(steps.saturating_neg()),
        }
    }

    /// How many [`Depth32`] steps are added; at most `2³² − 1` either way.
    #[inline(always)]
    pub const fn steps(self) -> i64 {
        self.farther as i64 - self.nearer as i64
    }

    /// Moves `depth`, stopping at the near and far planes.
    #[inline(always)]
    pub const fn apply(self, depth: Depth32) -> Depth32 {
        Depth32::from_bits(
            depth
                .to_bits()
                .saturating_add(self.farther)
                .saturating_sub(self.nearer),
        )
    }
}
