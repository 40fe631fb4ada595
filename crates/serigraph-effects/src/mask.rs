//! An object that is seen only through an invisible window.

use serigraph::prelude::*;

use crate::Mark;
use crate::mark::require_stencil;

/// Marks its whole outline in the stencil buffer and changes nothing else, in queue 1999.
///
/// It never reaches the depth test, so it reveals a [`Masked`] object even from behind it. For
/// tinted glass, submit the same mesh again as [`Transparent`](crate::Transparent).
///
/// ```
/// use serigraph::prelude::*;
/// use serigraph_effects::{Masked, Window};
///
/// static WINDOW: Window = Window::new();
/// static SECRET: Masked<Lambert<Rgba>> = Masked::new(Lambert::new(Rgba::RED));
///
/// fn draw<'a>(
///     frame: &mut Frame<'_, 'a>,
///     pane: &'a Mesh<'a>,
///     gem: &'a Mesh<'a>,
/// ) -> Result<(), serigraph::Error> {
///     frame.add(Object::new(pane).material(&WINDOW).translate(Vec3::Z))?;
///     frame.add(Object::new(gem).material(&SECRET))
/// }
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Window {
    mark: Mark,
}

impl Window {
    /// A window that writes [`Mark::ONE`].
    pub const fn new() -> Self {
        Self { mark: Mark::ONE }
    }

    /// Sets the mark. Windows with different marks show different objects.
    pub const fn mark(self, mark: Mark) -> Self {
        Self { mark }
    }
}

impl Default for Window {
    fn default() -> Self {
        Self::new()
    }
}

impl<T: Target> Material<T> for Window {
    fn queue(&self) -> Queue {
        Queue::GEOMETRY.offset(-1)
    }

    fn passes(&self, run: &mut dyn FnMut(Pass<'_, T>)) {
        require_stencil::<T>();
        // Failing the stencil test is what keeps colour and depth as they are.
        let stencil = self.mark.writing().compare(Compare::Never);
        run(Pass::new(&Unlit::new(Rgba::BLACK)).stencil(stencil.fail(StencilOp::Replace)));
    }
}

/// An opaque surface that is drawn only inside the outline of a [`Window`].
///
/// ```
/// use serigraph::prelude::*;
/// use serigraph_effects::{Mark, Masked, Window};
///
/// let second_window = Window::new().mark(Mark::TWO);
/// let second_world = Masked::new(Lambert::new(Rgba::BLUE)).mark(Mark::TWO);
/// # let _: [&dyn Material; 2] = [&second_window, &second_world];
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Masked<S> {
    surface: S,
    mark: Mark,
    cull: Cull,
}

impl<S: Shader> Masked<S> {
    /// Draws `surface` where it finds [`Mark::ONE`].
    pub const fn new(surface: S) -> Self {
        Self {
            surface,
            mark: Mark::ONE,
            cull: Cull::Back,
        }
    }

    /// Sets the mark to look for.
    pub const fn mark(mut self, mark: Mark) -> Self {
        self.mark = mark;
        self
    }

    /// Sets which faces are left out. `Cull::Front` shows a room from outside.
    pub const fn cull(mut self, cull: Cull) -> Self {
        self.cull = cull;
        self
    }
}

impl<T: Target, S: Shader> Material<T> for Masked<S> {
    fn passes(&self, run: &mut dyn FnMut(Pass<'_, T>)) {
        require_stencil::<T>();
        let pass = Pass::new(&self.surface).cull(self.cull);
        run(pass.stencil(self.mark.testing(Compare::Equal)));
    }
}
