//! Hard-edged lights, found with the stencil buffer.

use serigraph::prelude::*;

use crate::mark::require_stencil;
use crate::no_color::NO_COLOR;
use crate::{Bit, Mark};

/// Brightens every opaque surface inside a closed mesh by one colour, whichever way it faces.
/// There is no falloff and no shadow, and the mesh itself is invisible.
///
/// It is in the `Transparent` queue. Each light clears its own marks, so overlapping lights add
/// up.
///
/// ```
/// use serigraph::prelude::*;
/// use serigraph_effects::LightVolume;
///
/// static LAMP: LightVolume = LightVolume::anywhere(Rgba::rgb(150, 110, 40));
///
/// fn light<'a>(
///     frame: &mut Frame<'_, 'a>,
///     ball: &'a Mesh<'a>,
///     at: Vec3,
/// ) -> Result<(), serigraph::Error> {
///     frame.add(Object::new(ball).material(&LAMP).scale(fx(2.0)).translate(at))
/// }
/// ```
#[derive(Clone, Copy, Debug)]
pub struct LightVolume {
    color: Rgba,
    method: Method,
    blend: Blend,
    /// `None` for the method's default.
    mark: Option<Mark>,
}

#[derive(Clone, Copy, Debug)]
enum Method {
    FromOutside,
    Anywhere,
    Counted,
}

/// A face beyond the far plane still closes the volume, so none is clipped.
const MARKING: State = State::DEFAULT.z_write(false).z_clip(false).blend(NO_COLOR);

impl LightVolume {
    /// For a convex mesh with the camera outside it. From inside, nothing is lit.
    pub const fn from_outside(color: Rgba) -> Self {
        Self::new(color, Method::FromOutside)
    }

    /// For a convex mesh, with the camera inside or outside.
    pub const fn anywhere(color: Rgba) -> Self {
        Self::new(color, Method::Anywhere)
    }

    /// For any closed mesh, with the camera inside or outside. It counts the hidden faces.
    pub const fn counted(color: Rgba) -> Self {
        Self::new(color, Method::Counted)
    }

    const fn new(color: Rgba, method: Method) -> Self {
        Self {
            color,
            method,
            blend: Blend::SOFT_ADDITIVE,
            mark: None,
        }
    }

    /// Adds the colour in full, `Blend One One`, instead of nearing white softly.
    pub const fn harsh(mut self) -> Self {
        self.blend = Blend::ADDITIVE_WITHOUT_ALPHA;
        self
    }

    /// Sets the mark, which must then be clear where the light is drawn. By default it is
    /// [`Bit::B5`], or the low six bits for a counted light. One bit counts only odd and even, which
    /// is enough for a mesh that does not pass through itself.
    pub const fn mark(mut self, mark: Mark) -> Self {
        self.mark = Some(mark);
        self
    }

    /// The pass that marks, and the pass that lights and clears the marks.
    fn states(&self) -> [State; 2] {
        use Compare::{Always, Equal, Greater, NotEqual};
        use StencilOp::{DecrWrap, IncrWrap, Invert, Replace, Zero};

        let mark = self.mark.unwrap_or(match self.method {
            Method::Counted => Mark::COUNTER,
            _ => Mark::bit(Bit::B5),
        });
        let (marking, lighting) = (MARKING, MARKING.blend(self.blend));
        let write = mark.writing();
        let test = |compare| mark.testing_and_writing(compare);
        match self.method {
            // Marks what is in front of the far side, and lights it if it is behind the near side.
            Method::FromOutside => [
                marking
                    .cull(Cull::Front)
                    .z_test(Greater)
                    .stencil(write.pass(Replace)),
                lighting.stencil(test(Equal).pass(Zero).z_fail(Zero)),
            ],
            // Marks what is in front of the near side, and lights the rest up to the far side.
            Method::Anywhere => [
                marking.z_test(Greater).stencil(write.pass(Replace)),
                (lighting.cull(Cull::Front).z_test(Greater))
                    .stencil(test(Equal).with_reference(0).fail(Zero)),
            ],
            // Behind a surface that is inside, the ray leaves the volume more often than it enters.
            Method::Counted => {
                let count = match mark.can_count() {
                    true => write.z_fail(IncrWrap).z_fail_for(Face::Front, DecrWrap),
                    false => write.z_fail(Invert),
                };
                [
                    marking.cull(Cull::Off).stencil(count.with_reference(0)),
                    (lighting.cull(Cull::Front).z_test(Always))
                        .stencil(test(NotEqual).with_reference(0).pass(Zero)),
                ]
            }
        }
    }
}

impl<T: Target> Material<T> for LightVolume {
    fn queue(&self) -> Queue {
        Queue::TRANSPARENT
    }

    fn passes(&self, run: &mut dyn FnMut(Pass<'_, T>)) {
        require_stencil::<T>();
        let flat = Unlit::new(self.color);
        if let (Method::Counted, None) = (self.method, self.mark) {
            // A window's mark lies in the counter's bits.
            let clearing = MARKING.cull(Cull::Front).z_test(Compare::Always);
            let zero = Mark::COUNTER.writing().pass(StencilOp::Zero);
            run(Pass::new(&flat).state(clearing.stencil(zero)));
        }
        for state in self.states() {
            run(Pass::new(&flat).state(state));
        }
    }
}
