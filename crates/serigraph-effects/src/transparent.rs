//! Surfaces that let what is behind them show.

use serigraph::prelude::*;

use crate::no_color::NO_COLOR;

/// A blended surface: one pass in the `Transparent` queue, with `ZWrite Off`.
///
/// Objects are sorted by their centres, and triangles not at all. Order matters only to
/// [`alpha`](Self::alpha); [`Multiply`](crate::Multiply) has the two presets that darken.
///
/// ```
/// use serigraph::prelude::*;
/// use serigraph_effects::Transparent;
///
/// let glass = Transparent::alpha(Lambert::new(Rgba::CYAN.with_alpha(90)));
/// let beam = Transparent::additive(Unlit::new(Rgba::YELLOW.with_alpha(60))).cull(Cull::Off);
/// # let _: [&dyn Material; 2] = [&glass, &beam];
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Transparent<S> {
    surface: S,
    state: State,
}

impl<S: Shader> Transparent<S> {
    /// Blends in any way.
    pub const fn new(surface: S, blend: Blend) -> Self {
        Self {
            surface,
            state: State::DEFAULT.z_write(false).blend(blend),
        }
    }

    /// `SrcAlpha OneMinusSrcAlpha`, for glass. As its light dims, a lit surface turns black.
    pub const fn alpha(surface: S) -> Self {
        Self::new(surface, Blend::ALPHA)
    }

    /// `SrcAlpha One`, for fire. As its light dims, a lit surface vanishes.
    pub const fn additive(surface: S) -> Self {
        Self::new(surface, Blend::ADDITIVE)
    }

    /// `One One`: only black is invisible.
    pub const fn additive_without_alpha(surface: S) -> Self {
        Self::new(surface, Blend::ADDITIVE_WITHOUT_ALPHA)
    }

    /// `OneMinusDstColor One`, which nears white without clipping. Only black is invisible.
    pub const fn soft_additive(surface: S) -> Self {
        Self::new(surface, Blend::SOFT_ADDITIVE)
    }

    /// Sets the depth test.
    pub const fn z_test(mut self, compare: Compare) -> Self {
        self.state = self.state.z_test(compare);
        self
    }

    /// With `true` it hides what is drawn behind it later, even where its alpha is 0.
    pub const fn z_write(mut self, on: bool) -> Self {
        self.state = self.state.z_write(on);
        self
    }

    /// Sets which faces are left out.
    pub const fn cull(mut self, cull: Cull) -> Self {
        self.state = self.state.cull(cull);
        self
    }
}

impl<T: Target, S: Shader> Material<T> for Transparent<S> {
    fn queue(&self) -> Queue {
        Queue::TRANSPARENT
    }

    fn passes(&self, run: &mut dyn FnMut(Pass<'_, T>)) {
        run(Pass::new(&self.surface).state(self.state));
    }
}

/// Fades a whole object without showing its insides: each pixel is blended once, with the
/// nearest surface.
///
/// ```
/// use serigraph::prelude::*;
/// use serigraph_effects::TwoPass;
///
/// let ghost = TwoPass::new(Lambert::new(Rgba::WHITE), 128);
/// # let _: &dyn Material = &ghost;
/// ```
#[derive(Clone, Copy, Debug)]
pub struct TwoPass<S>(Faded<S>);

impl<S: Shader> TwoPass<S> {
    /// Scales the alpha of `surface` by `opacity / 255`.
    pub const fn new(surface: S, opacity: u8) -> Self {
        Self(Faded::new(surface, opacity))
    }
}

impl<T: Target, S: Shader> Material<T> for TwoPass<S> {
    fn queue(&self) -> Queue {
        Queue::TRANSPARENT
    }

    fn passes(&self, run: &mut dyn FnMut(Pass<'_, T>)) {
        // One shader for both passes: they move and discard alike, and share their code.
        let pass = Pass::new(&self.0);
        run(pass.blend(NO_COLOR));
        run(pass.z_write(false).blend(Blend::ALPHA));
    }
}
