//! Runs a material over the whole screen.

use serigraph::Error;
use serigraph::prelude::*;

/// Submits a rectangle that covers the frame, at depth one half, with a texture upright on it.
///
/// ```
/// use serigraph::prelude::*;
/// use serigraph_effects::{Queued, Transparent, cover};
///
/// const DIM: &dyn Material = &Queued::new(
///     Transparent::alpha(Unlit::new(Rgba::BLACK.with_alpha(128))).z_test(Compare::Always),
///     Queue::OVERLAY,
/// );
///
/// fn pause(frame: &mut Frame) -> Result<(), serigraph::Error> {
///     cover(frame, DIM)
/// }
/// ```
pub fn cover<'a, T: Target>(
    frame: &mut Frame<'_, 'a, T>,
    material: &'a dyn Material<T>,
) -> Result<(), Error> {
    const fn corner(u: f32, v: f32) -> ClipVertex {
        ClipVertex::new([fx(2.0 * u - 1.0), fx(1.0 - 2.0 * v), Fx::ZERO, Fx::ONE])
            .uv(Uv::new(fx(u), fx(v)))
    }
    static CORNERS: [ClipVertex; 4] = [
        corner(0.0, 1.0),
        corner(1.0, 1.0),
        corner(1.0, 0.0),
        corner(0.0, 0.0),
    ];
    frame.add(Object::clip_space(&CORNERS, &[[0, 1, 2], [0, 2, 3]]).material(material))
}
