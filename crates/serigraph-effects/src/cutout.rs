//! Surfaces with holes.

use serigraph::prelude::*;

/// Discards fragments whose alpha is below a cutoff, in the `AlphaTest` queue. What remains is
/// opaque, has hard edges and looks right in any order.
///
/// ```
/// use serigraph::prelude::*;
/// use serigraph_effects::Cutout;
///
/// let texels = [Rgba::GREEN, Rgba::TRANSPARENT];
/// let leaf = Texture::<Rgba>::new(2, 1, &texels)?;
/// let foliage = Cutout::new(Lambert::new(leaf)).cull(Cull::Off);
/// # let _: &dyn Material = &foliage;
/// # Ok::<(), serigraph::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Cutout<S> {
    surface: S,
    state: State,
}

impl<S: Shader> Cutout<S> {
    /// Keeps `surface` where its alpha is a half or more.
    pub const fn new(surface: S) -> Self {
        Self {
            surface,
            state: State::DEFAULT.cutoff(128),
        }
    }

    /// Sets the least alpha that is kept.
    pub const fn cutoff(mut self, cutoff: u8) -> Self {
        self.state = self.state.cutoff(cutoff);
        self
    }

    /// Sets which faces are left out. A card that is seen from both sides needs `Cull::Off`.
    pub const fn cull(mut self, cull: Cull) -> Self {
        self.state = self.state.cull(cull);
        self
    }
}

impl<T: Target, S: Shader> Material<T> for Cutout<S> {
    fn queue(&self) -> Queue {
        Queue::ALPHA_TEST
    }

    fn passes(&self, run: &mut dyn FnMut(Pass<'_, T>)) {
        run(Pass::new(&self.surface).state(self.state));
    }
}
