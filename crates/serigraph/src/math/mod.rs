//! Fixed-point angles, vectors and transforms. They saturate instead of overflowing.

mod angle;
mod fx;
pub(crate) mod integer;
mod inverse;
mod transform;
mod unit;
mod vector;

pub use angle::Angle;
pub use fx::{Fx, fx};
pub(crate) use integer::{bit_length, rescale, scale_into, shift_down, to_bits};
pub use transform::Transform;
pub(crate) use unit::{UNIT_BITS, unit};
pub use vector::Vec3;
