//! Adds the fan of triangles that is left of one after clipping.

use super::output::Output;
use super::{Client, MAX_CORNERS, Rules, Unshaded, add_unclipped};
use crate::Target;
use crate::batch::Batch;
use crate::clip::{Point, Polygon, Slab, clip};
use crate::lanes::MAX_LANES;
use crate::machine::opaque;
use crate::machine::rolled;
use crate::viewport::ClipPosition;

#[inline(never)]
pub(super) fn add<T: Target>(
    output: &mut Output,
    triangle: [u8; 3],
    rules: &Rules,
    client: &mut dyn Client,
) {
    // From here on, the vertices that wait are the polygon's.
    output.shade(client);
    let mut positions = [[0; 4]; 3];
    let mut lanes = [[0; MAX_LANES]; 3];
    for ((position, lanes), corner) in positions.iter_mut().zip(&mut lanes).zip(triangle) {
        *position = client.unprojected(corner.into(), lanes);
    }
    let slabs: &[Slab] = match rules.z_clip {
        true => &[Slab::Visible],
        false => &[Slab::Visible, Slab::BeforeNear, Slab::BeyondFar],
    };
    let mut points = Polygon::new();
    for &slab in slabs {
        rolled();
        clip(&positions, slab, &mut points);
        for (corner, point) in output.corners[MAX_CORNERS..].iter_mut().zip(&points) {
            rolled();
            *corner = rules.viewport.project(point.position);
        }
        output.unplace_polygon();
        let fan = &mut Fan {
            points: &points,
            lanes: &lanes,
            client,
        };
        let first = MAX_CORNERS as u8;
        for last in first + 2..first + points.len() as u8 {
            rolled();
            add_unclipped::<T>(output, [first, last - 1, last], rules, fan);
        }
        output.shade(fan);
    }
}

/// The client of a polygon's vertices, which are mixtures of its triangle's.
struct Fan<'a> {
    points: &'a [Point],
    lanes: &'a [[u32; MAX_LANES]; 3],
    client: &'a mut dyn Client,
}

impl Client for Fan<'_> {
    fn shade(&mut self, vertices: Unshaded<'_>) {
        let [a, b, c] = self.lanes;
        vertices.shade_with(&mut |corner, lanes| {
            let Some(point) = self.points.get(corner.wrapping_sub(MAX_CORNERS)) else {
                return;
            };
            for (lane, ((&a, &b), &c)) in lanes.iter_mut().zip(a.iter().zip(b).zip(c)) {
                *lane = opaque(point.mix([a as i32, b as i32, c as i32])) as u32;
            }
        });
    }

    fn unprojected(&mut self, corner: usize, lanes: &mut [u32]) -> ClipPosition {
        self.client.unprojected(corner, lanes)
    }

    fn overflow(&mut self, batch: Batch<'_>) {
        self.client.overflow(batch);
    }
}
