//! The one grid that all positions of a model snap to, so that parts and clusters never crack.

use std::ops::RangeInclusive;

use glam::DVec3;

use super::bounding_box;
use crate::error::{Error, ErrorKind, Result};

/// One unit of the renderer's 16.16 fixed point.
const ONE: f64 = 65536.0;
/// From steps of a billionth to steps of one, whose 16 bits span all of 16.16.
const EXPONENTS: RangeInclusive<i32> = -30..=0;

/// `value` in 16.16 fixed point, if it fits.
pub(crate) fn to_fixed(value: f64) -> Option<i32> {
    let scaled = (value * ONE).round();
    (scaled.abs() <= f64::from(i32::MAX)).then_some(scaled as i32)
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Grid {
    /// Exact in 16.16.
    pub center: DVec3,
    /// One step is two to this power.
    pub exponent: i32,
    /// The farthest that any position lies from the centre, in steps.
    pub half_extents: [i16; 3],
}

impl Grid {
    pub fn around(points: impl Iterator<Item = DVec3>) -> Result<Self> {
        let (middle, half) = bounding_box(points);
        let center = (middle * ONE).round() / ONE;
        let reach = half + (middle - center).abs();
        let fits = |&exponent: &i32| reach.max_element() / step(exponent) <= f64::from(i16::MAX);
        let farthest = (middle.abs() + half).max_element();
        let exponent = EXPONENTS
            .clone()
            .find(fits)
            .filter(|_| to_fixed(farthest).is_some());
        let exponent = exponent.ok_or_else(|| {
            let cause = format!(
                "reaches {farthest:.0} units from the origin, and fixed point ends at 32767; \
                 fit it to the unit sphere, or center or scale it"
            );
            Error::new(ErrorKind::TooLarge, cause)
        })?;
        let half_extents = (reach / step(exponent))
            .ceil()
            .to_array()
            .map(|steps| steps as i16);
        Ok(Self {
            center,
            exponent,
            half_extents,
        })
    }

    pub fn step(&self) -> f64 {
        step(self.exponent)
    }

    /// A position in steps from the centre.
    pub fn steps(&self, position: DVec3) -> DVec3 {
        (position - self.center) / self.step()
    }

    /// The nearest point of the grid.
    pub fn snap(&self, position: DVec3) -> [i16; 3] {
        (self.steps(position).round().to_array()).map(|steps| steps as i16)
    }

    /// What [`snap`](Self::snap) leaves out, in 65,536ths of a step.
    pub fn fraction(&self, position: DVec3) -> [i16; 3] {
        let steps = self.steps(position);
        (((steps - steps.round()) * 65536.0).round().to_array()).map(|bits| bits as i16)
    }

    pub fn position(&self, steps: DVec3) -> DVec3 {
        self.center + steps * step(self.exponent)
    }
}

fn step(exponent: i32) -> f64 {
    1.0 / f64::from(1u32 << -exponent)
}
