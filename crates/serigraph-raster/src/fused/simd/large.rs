//! A large triangle, with its rows, divisions and pixels in one function.

use serigraph_core::invariant;

use super::block::Block;
use super::curves::Curves;
use super::line;
use super::vectors::{Vectors, blocks};
use crate::fill::filler::Filler;
use crate::fused::stage::{FusedStage, MAX_FUSED_LANES};
use crate::interpolate::lane::Lane;
use crate::lanes::Lanes;
use crate::merge::kernel::Plain;
use crate::shade::stage::{LanesOf, read};
use crate::target::Target;
use crate::walk::large::LargeEdges;

/// Draws the triangle that the filler has set up. Returns `false` if the CPU or the route has no
/// vector loops.
pub(in crate::fused) fn fill<T: Target, F: FusedStage, const BLENDS: bool>(
    filler: &mut Filler<'_, '_, T>,
    shader: &F::Shader,
    edges: &LargeEdges,
) -> bool {
    let Some(vectors) = Vectors::for_pass(filler.context.pipeline) else {
        return false;
    };
    let kernel = Plain::<BLENDS>(filler.context.pipeline.nearer);
    let shading = (shader, kernel);
    vectors.enable(
        #[inline(always)]
        || {
            // Copies of a known length can stay in registers.
            let mut lanes = [Lane::ZERO; MAX_FUSED_LANES];
            let lanes = invariant!(lanes.get_mut(..LanesOf::<F>::COUNT));
            lanes.copy_from_slice(invariant!(filler.run.lanes.get(..LanesOf::<F>::COUNT)));
            let (mut perspective, mut curves) = (filler.run.perspective, None);
            edges.each_span(
                filler.context.width as i32,
                #[inline(always)]
                |x, y, count| {
                    let start = filler.context.index(x, y);
                    let Some(pixels) = blocks(&mut filler.context.pixels, start, count) else {
                        return filler.span(x, y, count);
                    };
                    filler.run.y = y;
                    let block = Block::new(
                        vectors,
                        [x, y],
                        filler.run.face,
                        (filler.run.depths(x), filler.run.depth_map),
                        count,
                    );
                    if perspective.is_none() {
                        let value = read::<F>(lanes, |lane| lane.plane.at(x, y));
                        let step = read::<F>(lanes, |lane| lane.plane.right);
                        return line::draw::<T, F, BLENDS>(
                            vectors,
                            (pixels, block),
                            shading,
                            [value, step],
                        );
                    }
                    perspective.start(lanes, x, y);
                    let curves = curves.get_or_insert_with(|| Curves::new(vectors));
                    curves.draw::<T, F, BLENDS>(
                        (pixels, block),
                        shading,
                        (&mut perspective, lanes),
                        count,
                    );
                },
            );
        },
    );
    true
}
