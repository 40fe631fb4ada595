//! Shades a run of pixels, and hands them to the units.

use serigraph_blend::Source;
use serigraph_core::Coverage;

use super::Slopes;
use super::merge::Fragments;
use super::outline::{RUN, Row};
use crate::fill::run::Cursor;
use crate::fill::{Filler, FragmentStage, LanesOf};
use crate::lanes::Lanes;
use crate::machine::rolled;
use crate::pattern::{SAMPLES, centroid};
use crate::setup::perspective::GROUP;
use crate::{Fragment, Shaded, Target, Varying};

/// Draws the samples that `row` covers in `count` pixels. The cursor is at the first one's centre,
/// and `slopes` are those of depth and the lanes.
#[inline(never)]
pub(super) fn draw<T: Target, F: FragmentStage>(
    filler: &mut Filler<'_, T>,
    shader: &F::Shader,
    (row, count): (&Row, usize),
    cursor: &Cursor<LanesOf<F>>,
    slopes: &Slopes<([i32; 1], LanesOf<F>)>,
) -> Option<()> {
    let (mut cursor, mut left) = (*cursor, count);
    let shades = F::Output::MAY_DISCARD || filler.pipeline.reads_sources();
    let mut fragments = Fragments {
        sources: [Source::TRANSPARENT; RUN],
        count: 0,
        alive: Coverage::NONE,
        first: cursor.at,
        z_step: cursor.z_step,
        z_offsets: slopes.depth_offsets(),
    };
    while left > 0 {
        let count = left.min(RUN);
        let mut alive = row.coverage(cursor.at.x, count).to_bits();
        (fragments.first, fragments.count) = (cursor.at, count);
        for (pixel, slot) in fragments.sources.iter_mut().enumerate().take(count) {
            let mask = alive >> (pixel * SAMPLES) & 0xf;
            if shades && mask != 0 {
                match shade::<F>(shader, cursor.at, cursor.curve.value, slopes, mask).source() {
                    Some(source) => *slot = source,
                    None => alive ^= mask << (pixel * SAMPLES),
                }
            }
            cursor.next_pixel();
            if pixel % GROUP == GROUP - 1 {
                cursor.next_group();
            }
            rolled();
        }
        fragments.alive = Coverage::from_bits(alive);
        left -= count;
        #[cfg(feature = "trace")]
        if let Some(collector) = filler.collector {
            let covered = row.coverage(fragments.first.x, count);
            filler.merge_traced(&fragments, covered, shades, collector);
            continue;
        }
        filler.merge(&fragments);
    }
    Some(())
}

/// Shades a pixel among its covered samples, of which there is at least one. `at` and `lanes` are
/// those of its centre.
#[inline(always)]
pub(super) fn shade<F: FragmentStage>(
    shader: &F::Shader,
    mut at: Fragment,
    mut lanes: LanesOf<F>,
    slopes: &Slopes<([i32; 1], LanesOf<F>)>,
    mask: u32,
) -> F::Output {
    if mask != 0xf {
        let ([z], change) = slopes.to(centroid(mask));
        (at.z, lanes) = (at.z.wrapping_add(z), lanes.plus(change));
    }
    F::fragment(shader, Varying::from_lanes(lanes), at)
}
