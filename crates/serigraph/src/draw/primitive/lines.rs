//! Lines: clipped as segments, then widened on the screen into two triangles each.

use serigraph_core::invariant;
use serigraph_raster::internal::{
    ClipPosition, Corner, GUARD, MAX_CORNERS, MAX_LANES, SUBPIXEL_BITS, mul_wide,
};

use super::builder::{Builder, Piece, moved};
use super::pieces::Pieces;
use super::setup;
use crate::draw::context::{BandContext, DrawCall};
use crate::draw::program::{Program, UNBOUNDED, reach_of};
use crate::draw::projector::Vertices;
use crate::math::{UNIT_BITS, unit};
use crate::{Fx, Pass, Shader, Target};

/// Draws lines between a mesh's vertices, with a fixed width in pixels. Depth and varyings run
/// along them with perspective, and they are cut at the near and far planes.
///
/// A line one pixel wide has one pixel in each column or in each row. A wider one is a rectangle
/// that passes each end by half its width, so that corners are filled.
///
/// ```
/// use serigraph::{Lines, prelude::*};
///
/// // A solid with its visible edges drawn in. The offset keeps the faces behind the lines.
/// const INKED: Passes = Passes::new(&[
///     Pass::new(&Lambert::new(Rgba::WHITE)).offset(Offset::from_ints(2, 2)),
///     Pass::lines(&Lines::wireframe(Unlit::new(Rgba::BLACK)).width(2)),
/// ]);
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Lines<S> {
    shader: S,
    joins: Joins,
    width: u8,
}

#[derive(Clone, Copy, Debug)]
enum Joins {
    /// Each vertex at a multiple of this is joined to the next.
    Every(usize),
    Edges,
}

impl<S: Shader> Lines<S> {
    /// Joins vertices 0 and 1, 2 and 3, and so on. The mesh needs no triangles.
    pub const fn list(shader: S) -> Self {
        Self::new(shader, Joins::Every(2))
    }

    /// Joins each vertex to the next. The mesh needs no triangles.
    pub const fn strip(shader: S) -> Self {
        Self::new(shader, Joins::Every(1))
    }

    /// The edges of each triangle, so one that is shared is drawn twice. The triangle `[a, b, b]`
    /// is the single line from `a` to `b`.
    pub const fn wireframe(shader: S) -> Self {
        Self::new(shader, Joins::Edges)
    }

    const fn new(shader: S, joins: Joins) -> Self {
        Self {
            shader,
            joins,
            width: 1,
        }
    }

    /// Sets the width, which starts at 1.
    pub const fn width(mut self, pixels: u8) -> Self {
        self.width = pixels;
        self
    }
}

impl<'a, T: Target> Pass<'a, T> {
    /// A pass that draws lines, with the default state. They face the front and are never culled.
    pub const fn lines<S: Shader>(lines: &'a Lines<S>) -> Self {
        Self::of(lines)
    }
}

impl<T: Target, S: Shader> Program<T> for Lines<S> {
    fn reach(&self) -> Fx {
        UNBOUNDED
    }

    fn displacement(&self) -> Fx {
        reach_of(&self.shader)
    }

    fn draw(&self, band: &mut BandContext<'_, '_, T>, call: &DrawCall<'_, T>) {
        setup::run(&self.shader, band, call, &mut |pieces| {
            pieces.face_the_front();
            if let Joins::Every(step) = self.joins {
                let starts = (1..call.instance.geometry.vertex_count()).step_by(step.max(1));
                return draw(pieces, 0, &mut starts.map(|end| [end - 1, end]), self.width);
            }
            for (number, chunk) in pieces.chunks(self.width.into()) {
                let mut edges = chunk.triangles().iter().flat_map(|corners| {
                    let [a, b, c] = corners.map(|corner| chunk.vertex(corner.into()));
                    [[a, b], [b, c], [c, a]]
                        .into_iter()
                        .take(if b == c { 1 } else { 3 })
                });
                draw(pieces, number, &mut edges, self.width);
            }
        });
    }
}

const IN_A_PIECE: usize = MAX_CORNERS / 4;

fn draw(
    pieces: &mut Pieces<'_, '_>,
    first: u32,
    lines: &mut dyn Iterator<Item = [usize; 2]>,
    width: u8,
) {
    for number in first..=u32::MAX {
        let mut ends = [[0; 2]; IN_A_PIECE];
        let count = ends
            .iter_mut()
            .zip(&mut *lines)
            .map(|(slot, line)| *slot = line)
            .count();
        let Some(ends @ [_, ..]) = ends.get(..count) else {
            return;
        };
        pieces.draw(number, &Segments { ends, width });
    }
}

/// Fractional bits of a share of the way along a line.
const SHARE_BITS: u32 = 30;
const WHOLE: i32 = 1 << SHARE_BITS;
/// A tag is a share, with the index of its line in place of these low bits.
const LINE_MASK: u32 = 15;

struct Segments<'a> {
    ends: &'a [[usize; 2]],
    width: u8,
}

/// Keeps the side of a plane where `w × of_w + position[axis] × sign >= 0`.
#[derive(Clone, Copy)]
struct Plane {
    axis: u8,
    sign: i8,
    of_w: i8,
}

const fn plane(axis: u8, sign: i8, of_w: i32) -> Plane {
    Plane {
        axis,
        sign,
        of_w: of_w as i8,
    }
}

const SIDES: [Plane; 4] = [
    plane(0, 1, GUARD),
    plane(0, -1, GUARD),
    plane(1, 1, GUARD),
    plane(1, -1, GUARD),
];

/// Between the near and far planes, before the near one, and beyond the far one. Without `ZClip`
/// all three are drawn, apart, since depth bends where it is clamped.
const SLABS: [&[Plane]; 3] = [
    &[plane(2, 1, 1), plane(2, -1, 1)],
    &[plane(2, -1, -1)],
    &[plane(2, 1, -1)],
];

/// The shares of the way along a line between which it is in a slab and the guard band.
fn clip(ends: &[ClipPosition; 2], slab: &[Plane]) -> Option<[i32; 2]> {
    let (mut enters, mut leaves) = (0, WHOLE);
    for plane in SIDES.iter().chain(slab) {
        let [from, to] = ends.map(|end| {
            mul_wide(end[3], plane.of_w.into())
                + mul_wide(end[usize::from(plane.axis) % 4], plane.sign.into())
        });
        let crossing = || {
            let whole = from.abs_diff(to).max(1);
            ((from.unsigned_abs() << SHARE_BITS) / whole) as i32
        };
        match (from < 0, to < 0) {
            (true, true) => return None,
            (true, false) => enters = enters.max(crossing()),
            (false, true) => leaves = leaves.min(crossing()),
            (false, false) => {}
        }
    }
    (enters < leaves).then_some([enters, leaves])
}

fn mix(from: i32, to: i32, share: i32) -> i32 {
    let change = mul_wide(to, share) - mul_wide(from, share);
    from.wrapping_add(((change + i64::from(WHOLE / 2)) >> SHARE_BITS) as i32)
}

impl Segments<'_> {
    fn widen(
        &self,
        [(first, from), (last, to)]: [(u32, Corner); 2],
        builder: &mut Builder<'_, '_>,
    ) {
        let (x, y) = (to.x - from.x, to.y - from.y);
        let half = i32::from(self.width) << (SUBPIXEL_BITS - 1);
        let (ahead, cap) = if self.width > 1 && (x, y) != (0, 0) {
            let [x, y, _] = unit([x, y, 0]).0;
            (
                [x, y].map(|along| (along * half + (1 << (UNIT_BITS - 1))) >> UNIT_BITS),
                1,
            )
        } else if x.abs() >= y.abs() {
            (
                [if x < 0 { -half } else { half }, 0],
                i32::from(self.width > 1),
            )
        } else {
            ([0, half * y.signum()], 0)
        };
        let ends = [
            (first, moved(from, ahead, -cap)),
            (last, moved(to, ahead, cap)),
        ];
        builder.ribbon(ends, [ahead[1], -ahead[0]]);
    }
}

impl Piece for Segments<'_> {
    fn build(&self, builder: &mut Builder<'_, '_>) {
        let (viewport, z_clip) = (builder.state.viewport, builder.state.z_clip);
        for (line, ends) in self.ends.iter().enumerate() {
            let [from, to] = ends.map(|end| builder.vertices().clip_position(end));
            for slab in SLABS.iter().take(if z_clip { 1 } else { 3 }) {
                if let Some(shares) = clip(&[from, to], slab) {
                    let ends = shares.map(|share| {
                        let position = [0, 1, 2, 3].map(|axis| mix(from[axis], to[axis], share));
                        (
                            share as u32 & !LINE_MASK | line as u32,
                            viewport.project(position),
                        )
                    });
                    self.widen(ends, builder);
                }
            }
        }
    }

    fn shade(&self, tag: u32, vertices: Vertices<'_>, lanes: &mut [u32]) {
        let &[from, to] = invariant!(self.ends.get((tag & LINE_MASK) as usize));
        match (tag & !LINE_MASK) as i32 {
            0 => vertices.shade(from, None, lanes),
            WHOLE => vertices.shade(to, None, lanes),
            share => {
                let mut last = [0; MAX_LANES];
                vertices.shade(from, None, lanes);
                vertices.shade(to, None, &mut last);
                for (lane, last) in lanes.iter_mut().zip(last) {
                    *lane = mix(*lane as i32, last as i32, share) as u32;
                }
            }
        }
    }
}
