//! Treats the pixels of shapes as sets.

use serigraph::prelude::*;

use crate::mark::require_stencil;
use crate::{Bit, Mark};

/// An opaque surface that also marks its pixels, for a [`Region`] to name.
///
/// ```
/// use serigraph::prelude::*;
/// use serigraph_effects::{Bit, Confined, Marker, Region};
///
/// let a = Marker::set(Lambert::new(Rgba::RED), Bit::B0);
/// let b = Marker::set(Lambert::new(Rgba::BLUE), Bit::B1);
/// let both = Confined::new(Unlit::new(Rgba::WHITE), Region::intersection(Bit::B0, Bit::B1))
///     .z_test(Compare::Always);
/// # let _: [&dyn Material; 3] = [&a, &b, &both];
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Marker<S> {
    surface: S,
    stencil: Stencil,
}

impl<S: Shader> Marker<S> {
    /// Writes `mark` where `surface` passes the depth test.
    pub const fn new(surface: S, mark: Mark) -> Self {
        Self {
            surface,
            stencil: mark.writing().pass(StencilOp::Replace),
        }
    }

    /// Sets `bit` over the whole outline of `surface`, seen or hidden.
    pub const fn set(surface: S, bit: Bit) -> Self {
        let mut marker = Self::new(surface, Mark::bit(bit));
        marker.stencil = marker.stencil.z_fail(StencilOp::Replace);
        marker
    }
}

impl<T: Target, S: Shader> Material<T> for Marker<S> {
    fn passes(&self, run: &mut dyn FnMut(Pass<'_, T>)) {
        require_stencil::<T>();
        run(Pass::new(&self.surface).stencil(self.stencil));
    }
}

/// Some pixels of the screen, named by what [`Marker`]s have left in the stencil buffer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Region(Stencil);

impl Region {
    /// Where `mark` is.
    pub const fn inside(mark: Mark) -> Self {
        Self(mark.testing(Compare::Equal))
    }

    /// Where `mark` is not.
    pub const fn outside(mark: Mark) -> Self {
        Self(match mark.is_whole_byte() {
            true => mark.testing(Compare::NotEqual),
            false => mark.testing(Compare::Equal).with_reference(0),
        })
    }

    /// A ∩ B.
    pub const fn intersection(a: Bit, b: Bit) -> Self {
        Self::of_two(a, b, a.mask() | b.mask(), Compare::Equal)
    }

    /// A ∪ B.
    pub const fn union(a: Bit, b: Bit) -> Self {
        Self::of_two(a, b, 0, Compare::NotEqual)
    }

    /// A − B.
    pub const fn difference(a: Bit, b: Bit) -> Self {
        match a.mask() == b.mask() {
            true => Self::probe(0, Compare::Never),
            false => Self::of_two(a, b, a.mask(), Compare::Equal),
        }
    }

    /// Where `reference COMPARE stored` holds: `probe(1, Less)` finds values of 2 or more.
    pub const fn probe(reference: u8, compare: Compare) -> Self {
        Self(Stencil::reference(reference).compare(compare))
    }

    const fn of_two(a: Bit, b: Bit, reference: u8, compare: Compare) -> Self {
        let Self(test) = Self::probe(reference, compare);
        Self(test.read_mask(a.mask() | b.mask()))
    }
}

/// An opaque surface that is drawn only within a [`Region`], in queue 2001: after the markers.
///
/// ```
/// use serigraph::prelude::*;
/// use serigraph_effects::{Confined, Mark, Marker, Region};
///
/// let moon = Marker::new(Unlit::new(Rgba::WHITE), Mark::ONE);
/// let cloud = Confined::new(Unlit::new(Rgba::GRAY), Region::outside(Mark::ONE));
/// # let _: [&dyn Material; 2] = [&moon, &cloud];
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Confined<S> {
    surface: S,
    state: State,
}

impl<S: Shader> Confined<S> {
    /// Draws `surface` within `region`, where it also passes the depth test.
    pub const fn new(surface: S, region: Region) -> Self {
        Self {
            surface,
            state: State::DEFAULT.stencil(region.0),
        }
    }

    /// Sets the depth test. With `Always` the region alone decides.
    pub const fn z_test(mut self, compare: Compare) -> Self {
        self.state = self.state.z_test(compare);
        self
    }
}

impl<T: Target, S: Shader> Material<T> for Confined<S> {
    fn queue(&self) -> Queue {
        Queue::GEOMETRY.offset(1)
    }

    fn passes(&self, run: &mut dyn FnMut(Pass<'_, T>)) {
        require_stencil::<T>();
        run(Pass::new(&self.surface).state(self.state));
    }
}
