//! X-ray vision.

use serigraph::prelude::*;

use crate::Mark;
use crate::hull::Hull;

/// An opaque surface whose hidden part shows as a flat tint. It is in queue 2001, because only
/// occluders that were drawn earlier count.
///
/// ```
/// use serigraph::prelude::*;
/// use serigraph_effects::Silhouette;
///
/// let hero = Silhouette::new(Lambert::new(Rgba::WHITE), Rgba::RED.with_alpha(128)).even();
/// # let _: &dyn Material = &hero;
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Silhouette<S> {
    surface: S,
    tint: Rgba,
    mark: Mark,
    once_tinted: StencilOp,
}

impl<S: Shader> Silhouette<S> {
    /// Blends `tint` over whatever hides `surface`. It uses [`Mark::TWO`].
    pub const fn new(surface: S, tint: Rgba) -> Self {
        Self {
            surface,
            tint,
            mark: Mark::TWO,
            once_tinted: StencilOp::Keep,
        }
    }

    /// Tints each pixel once. Otherwise hidden parts that overlap each other look denser.
    pub const fn even(mut self) -> Self {
        self.once_tinted = StencilOp::Replace;
        self
    }

    /// Sets the mark. Objects that share one do not show through each other.
    pub const fn mark(mut self, mark: Mark) -> Self {
        self.mark = mark;
        self
    }
}

impl<T: Target, S: Shader> Material<T> for Silhouette<S> {
    fn queue(&self) -> Queue {
        Queue::GEOMETRY.offset(1)
    }

    fn passes(&self, run: &mut dyn FnMut(Pass<'_, T>)) {
        // The mark keeps the object from tinting itself where it hides its own far side.
        run(Pass::new(&self.surface).stencil(self.mark.writing().pass(StencilOp::Replace)));

        let flat = Hull {
            surface: &self.surface,
            color: self.tint,
            width: Fx::ZERO,
        };
        let unmarked = self.mark.testing_and_writing(Compare::NotEqual);
        run(Pass::new(&flat)
            .z_test(Compare::Greater)
            .z_write(false)
            .stencil(unmarked.pass(self.once_tinted))
            .blend(Blend::ALPHA));
    }
}
