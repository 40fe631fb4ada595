//! One opaque pass, with the depth state open to choice.

use serigraph::prelude::*;

/// An opaque surface in the `Geometry` queue. Unlike a [`Pass`], it owns its shader.
///
/// ```
/// use serigraph::prelude::*;
/// use serigraph_effects::{Opaque, Queued};
///
/// // A poster that lies in the plane of its wall, without z-fighting.
/// let poster = Opaque::new(Unlit::new(Rgba::RED)).offset(Offset::from_ints(-1, -2));
///
/// // Seen only where something that was drawn earlier is in front of it.
/// let behind = Opaque::new(Unlit::new(Rgba::GREEN)).z_test(Compare::Greater);
/// let behind = Queued::new(behind, Queue::GEOMETRY.offset(1));
/// # let _: [&dyn Material; 2] = [&poster, &behind];
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Opaque<S> {
    surface: S,
    state: State,
}

impl<S: Shader> Opaque<S> {
    /// Draws `surface` with [`State::DEFAULT`].
    pub const fn new(surface: S) -> Self {
        Self {
            surface,
            state: State::DEFAULT,
        }
    }

    /// Sets the depth test, `fragment COMPARE stored`.
    pub const fn z_test(mut self, compare: Compare) -> Self {
        self.state = self.state.z_test(compare);
        self
    }

    /// Sets whether it stores its depth, which it does even when that is the farther one.
    pub const fn z_write(mut self, on: bool) -> Self {
        self.state = self.state.z_write(on);
        self
    }

    /// Sets the depth bias. Negative is nearer.
    pub const fn offset(mut self, offset: Offset) -> Self {
        self.state = self.state.offset(offset);
        self
    }

    /// Sets which faces are left out.
    pub const fn cull(mut self, cull: Cull) -> Self {
        self.state = self.state.cull(cull);
        self
    }
}

impl<T: Target, S: Shader> Material<T> for Opaque<S> {
    fn passes(&self, run: &mut dyn FnMut(Pass<'_, T>)) {
        run(Pass::new(&self.surface).state(self.state));
    }
}
