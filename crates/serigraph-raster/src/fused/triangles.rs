//! A batch's triangles, with the planes of the small ones in a type of the shader's own shape.

use serigraph_core::invariant;
use serigraph_core::machine::{fence, opaque, pin};
use serigraph_depth::NearerTest;

use crate::batch::Triangle;
use crate::fill::context::Context;
use crate::fill::filler::FusedSpans;
use crate::fill::triangles::fill_large;
use crate::fused::stage::{FusedStage, bind};
use crate::lanes::{Lanes, each_lane};
use crate::setup::plane::Plane;
use crate::shade::stage::with_lanes;
use crate::shade::stage::{Cursor, fraction};
use crate::target::Target;
use crate::walk::small::PixelEdges;
use crate::walk::triangles::{SmallEdges, Triangles};

/// `ZTest Less` or `LEqual`, as a constant.
pub(super) const fn nearer(or_equal: bool) -> NearerTest {
    match or_equal {
        true => NearerTest::LEQUAL,
        false => NearerTest::LESS,
    }
}

/// Shaders whose varyings have the same shape share this code.
#[repr(C)]
pub(super) struct TypedTriangles<'a, L, E> {
    /// Of depth and the lanes' fractions, in the steps of `E`.
    pub planes: Plane<(i32, L)>,
    pub triangles: Triangles<'a, E>,
}

impl<L: Lanes, E: SmallEdges> TypedTriangles<'_, L, E> {
    /// Works out the planes of the current triangle.
    #[inline(never)]
    pub fn set_planes(&mut self) {
        let [a, b, c] = invariant!(self.triangles.values(L::COUNT));
        let Plane {
            origin,
            right,
            down,
        } = &mut self.planes;
        // Depth comes before the first lane, and keeps its whole part.
        each_lane!(origin, |index, origin| {
            let plane = (self.triangles).plane([a[index] as i32, b[index] as i32, c[index] as i32]);
            let scaled = |value| if index == 0 { value } else { fraction(value) };
            *origin = scaled(plane.origin);
            right.set(index, scaled(plane.right));
            down.set(index, scaled(plane.down));
            fence();
        });
    }
}

impl<L: Lanes> TypedTriangles<'_, L, PixelEdges> {
    /// A cursor on a pixel of the current triangle. `top` is the band's first row.
    #[inline(always)]
    pub fn cursor(&self, x: usize, [row, top]: [i32; 2]) -> Cursor<L> {
        let (x, planes) = (x as i32, &self.planes);
        let value = Lanes::from_fn(
            #[inline(always)]
            |lane| {
                let down = planes.down.get(lane).wrapping_mul(row);
                let in_row = opaque(planes.origin.get(lane).wrapping_add(down));
                let value = pin(in_row.wrapping_add(planes.right.get(lane).wrapping_mul(x)));
                // Or every lane's plane is loaded first, and spilled.
                fence();
                value
            },
        );
        let face = self.triangles.current.face();
        Cursor::new(
            [self.triangles.left as i32 + x, top + row],
            face,
            value,
            planes.right,
        )
    }
}

/// Runs the body for each small triangle, and draws the large ones in their turn. `$typed` is a
/// local of the caller, where the stack pointer reaches it and no other register is needed.
macro_rules! each_triangle {
    ($context:ident, $shader:ident, $spans:ident, $typed:ident: $edges:ty $(, $pixels:ident)? => $body:block) => {{
        use $crate::walk::triangles::{Next, Triangles};
        let mut $typed = $crate::fused::triangles::TypedTriangles::<_, $edges> {
            planes: $crate::setup::plane::Plane::ZERO,
            triangles: Triangles::new($context.batch, $context.rows),
        };
        // Once its address is known to escape, each `fence` has its fields read afresh.
        serigraph_core::machine::reread(&$typed);
        loop {
            $(let mut $pixels = serigraph_core::invariant!($context.pixels.part(0..$context.pixels.len()));)?
            loop {
                match $typed.triangles.next() {
                    Next::Small => $typed.set_planes(),
                    Next::Large => break,
                    Next::Nothing => return,
                }
                $body
            }
            $crate::fused::triangles::large::<T, F>($context, $typed.triangles.current, $shader, $spans);
        }
    }};
}
pub(super) use each_triangle;

#[inline(never)]
pub(super) fn large<T: Target, F: FusedStage>(
    context: &mut Context<'_, T>,
    triangle: Triangle,
    shader: &F::Shader,
    spans: Option<&dyn FusedSpans<T>>,
) {
    if let Some(large) = context.next_large(triangle) {
        with_lanes::<F>(|lanes| fill_large(context, &large, lanes, &bind::<F>(shader), spans));
    }
}
