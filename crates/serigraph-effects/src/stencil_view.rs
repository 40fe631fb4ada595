//! Makes the stencil buffer visible.

use serigraph::prelude::*;

use crate::mark::require_stencil;

/// Paints each pixel by its stencil value, in the `Overlay` queue: a tool for finding out why a
/// mask shows nothing. Each visible colour costs a pass over the mesh.
///
/// ```
/// use serigraph::prelude::*;
/// use serigraph_effects::{StencilView, cover};
///
/// // 0 is left as it is, 1 turns red and 2 is tinted green.
/// static VIEW: StencilView =
///     StencilView::new(&[Rgba::TRANSPARENT, Rgba::RED, Rgba::GREEN.with_alpha(128)]);
///
/// fn inspect(frame: &mut Frame) -> Result<(), serigraph::Error> {
///     cover(frame, &VIEW)
/// }
/// ```
#[derive(Clone, Copy, Debug)]
pub struct StencilView<'a> {
    palette: &'a [Rgba],
}

impl<'a> StencilView<'a> {
    /// Blends `palette[value]` over each pixel. Values beyond the palette are left as they are.
    pub const fn new(palette: &'a [Rgba]) -> Self {
        Self { palette }
    }
}

impl<T: Target> Material<T> for StencilView<'_> {
    fn queue(&self) -> Queue {
        Queue::OVERLAY
    }

    fn passes(&self, run: &mut dyn FnMut(Pass<'_, T>)) {
        require_stencil::<T>();
        for (value, &color) in (0..=u8::MAX).zip(self.palette) {
            if color.a() > 0 {
                run(Pass::new(&Unlit::new(color))
                    .z_test(Compare::Always)
                    .z_write(false)
                    .stencil(Stencil::reference(value).compare(Compare::Equal))
                    .blend(Blend::ALPHA));
            }
        }
    }
}
