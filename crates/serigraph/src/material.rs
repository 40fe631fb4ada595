//! Passes, and the materials that are made of them.

use serigraph_raster::internal::GeneralPath;

use crate::draw::Program;
use crate::{Blend, Compare, Cull, Format, Offset, Queue, Shader, State, Stencil, Target};

/// How an object is drawn: a queue, and passes that run in order.
///
/// A [`Pass`] is a material, and so is a list of [`Passes`]. Implement the trait for an effect
/// with parameters of its own; its passes may borrow shaders that it makes on the spot.
///
/// ```
/// use serigraph::prelude::*;
///
/// /// Fades a whole object without showing its insides.
/// struct Ghost {
///     opacity: u8,
/// }
///
/// impl<T: Target> Material<T> for Ghost {
///     fn queue(&self) -> Queue {
///         Queue::TRANSPARENT
///     }
///
///     fn passes(&self, run: &mut dyn FnMut(Pass<'_, T>)) {
///         let body = Faded::new(Lambert::new(Rgba::WHITE), self.opacity);
///         run(Pass::new(&body).blend(Blend::OFF.color_mask(ColorMask::NONE)));
///         run(Pass::new(&body).z_write(false).blend(Blend::ALPHA));
///     }
/// }
/// ```
pub trait Material<T: Target = Format>: Sync {
    /// When the object is drawn.
    fn queue(&self) -> Queue {
        Queue::GEOMETRY
    }

    /// Calls `run` with each pass. It is called for every band, and must give the same passes
    /// each time.
    fn passes(&self, run: &mut dyn FnMut(Pass<'_, T>));

    /// The passes of one of several materials that share an address, as a model's do.
    #[doc(hidden)]
    fn passes_of(&self, _variant: u16, run: &mut dyn FnMut(Pass<'_, T>)) {
        self.passes(run);
    }

    /// What a frame debugger calls it.
    #[cfg(feature = "std")]
    #[doc(hidden)]
    fn label(&self) -> crate::trace::Label {
        crate::trace::Label::of::<Self>()
    }
}

/// A shader with render state. Alone, it is a material in the `Geometry` queue.
#[must_use]
pub struct Pass<'a, T: Target = Format> {
    pub(crate) program: &'a dyn Program<T>,
    pub(crate) state: State,
    /// Naming it here, rather than where passes are drawn, keeps it out of firmware that has no use for it.
    pub(crate) path: Option<GeneralPath<T>>,
}

impl<'a, T: Target> Pass<'a, T> {
    /// A pass with [`State::DEFAULT`].
    pub const fn new<S: Shader>(shader: &'a S) -> Self {
        Self::of(shader)
    }

    pub(crate) const fn of(program: &'a dyn Program<T>) -> Self {
        Self {
            program,
            state: State::DEFAULT,
            path: const { GeneralPath::for_state(&State::DEFAULT) },
        }
    }

    /// Replaces all the state.
    pub const fn state(self, state: State) -> Self {
        Self {
            program: self.program,
            state,
            path: GeneralPath::for_state(&state),
        }
    }

    /// The state.
    pub const fn get_state(&self) -> State {
        self.state
    }

    /// See [`State::cull`].
    pub const fn cull(self, cull: Cull) -> Self {
        self.state(self.state.cull(cull))
    }

    /// See [`State::z_test`].
    pub const fn z_test(self, compare: Compare) -> Self {
        self.state(self.state.z_test(compare))
    }

    /// See [`State::z_write`].
    pub const fn z_write(self, on: bool) -> Self {
        self.state(self.state.z_write(on))
    }

    /// See [`State::z_clip`].
    pub const fn z_clip(self, on: bool) -> Self {
        self.state(self.state.z_clip(on))
    }

    /// See [`State::offset`].
    pub const fn offset(self, offset: Offset) -> Self {
        self.state(self.state.offset(offset))
    }

    /// See [`State::stencil`].
    pub const fn stencil(self, stencil: Stencil) -> Self {
        self.state(self.state.stencil(stencil))
    }

    /// See [`State::blend`].
    pub const fn blend(self, blend: Blend) -> Self {
        self.state(self.state.blend(blend))
    }

    /// See [`State::cutoff`].
    pub const fn cutoff(self, cutoff: u8) -> Self {
        self.state(self.state.cutoff(cutoff))
    }

    /// See [`State::alpha_to_mask`].
    pub const fn alpha_to_mask(self, on: bool) -> Self {
        self.state(self.state.alpha_to_mask(on))
    }
}

impl<T: Target> Clone for Pass<'_, T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T: Target> Copy for Pass<'_, T> {}

impl<T: Target> Material<T> for Pass<'_, T> {
    fn passes(&self, run: &mut dyn FnMut(Pass<'_, T>)) {
        run(*self);
    }
}

/// A material that is a list of passes, and can be a constant in flash.
///
/// ```
/// use serigraph::prelude::*;
///
/// // Lit where it is seen, and tinted where it is hidden.
/// const X_RAY: Passes = Passes::new(&[
///     Pass::new(&Lambert::new(Rgba::WHITE)).stencil(Stencil::reference(1).pass(StencilOp::Replace)),
///     Pass::new(&Unlit::new(Rgba::CYAN.with_alpha(128)))
///         .z_test(Compare::Greater)
///         .z_write(false)
///         .stencil(Stencil::reference(1).compare(Compare::NotEqual))
///         .blend(Blend::ALPHA),
/// ])
/// .in_queue(Queue::GEOMETRY.offset(1));
/// ```
#[must_use]
pub struct Passes<'a, T: Target = Format> {
    passes: &'a [Pass<'a, T>],
    queue: Queue,
}

impl<'a, T: Target> Passes<'a, T> {
    /// A material in the `Geometry` queue.
    pub const fn new(passes: &'a [Pass<'a, T>]) -> Self {
        Self {
            passes,
            queue: Queue::GEOMETRY,
        }
    }

    /// Moves it to another queue.
    pub const fn in_queue(self, queue: Queue) -> Self {
        Self { queue, ..self }
    }
}

impl<T: Target> Material<T> for Passes<'_, T> {
    fn queue(&self) -> Queue {
        self.queue
    }

    fn passes(&self, run: &mut dyn FnMut(Pass<'_, T>)) {
        self.passes.iter().copied().for_each(run);
    }
}
