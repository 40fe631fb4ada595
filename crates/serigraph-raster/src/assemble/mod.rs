//! Turns projected vertices and indices into a [`Batch`]: culls, clips, classifies, and shades
//! only the vertices that a surviving triangle uses.

mod clipped;
mod note;
mod output;
mod unshaded;

use bytemuck::{Pod, Zeroable};

pub use self::output::ALL_CORNERS;
use self::output::Output;
pub use self::unshaded::Unshaded;
use crate::Target;
use crate::arith::mul_wide;
use crate::batch::Batch;
use crate::canvas::Rows;
use crate::clip::hiding_planes;
use crate::lanes::Layout;
use crate::state::Cull;
use crate::viewport::{ClipPosition, Corner, Viewport};

/// The most vertices in one call of [`Assembler::assemble`].
pub const MAX_CORNERS: usize = 48;

/// The owner of the vertices, who also takes the results.
pub trait Client {
    /// Shades the vertices that triangles have come to use.
    fn shade(&mut self, vertices: Unshaded<'_>);

    /// Writes the lanes of one vertex of a triangle that needs clipping, and says where it is.
    fn unprojected(&mut self, corner: usize, lanes: &mut [u32]) -> ClipPosition;

    /// Projects those of `corners` whose indices are in `wanted`, modulo [`ALL_CORNERS`].
    fn project(&mut self, _corners: &mut [Corner], _wanted: &[u8]) {}

    /// Draws a batch that the assembler will not return.
    fn overflow(&mut self, batch: Batch<'_>);
}

/// What decides the fate of a triangle.
#[derive(Clone, Copy, Debug)]
pub struct Rules {
    /// The frame.
    pub viewport: Viewport,
    /// Triangles that miss these rows are dropped.
    pub rows: Rows,
    /// The varyings.
    pub layout: Layout,
    /// The faces to drop.
    pub cull: Cull,
    /// Whether clockwise triangles face the front, as under a mirroring transform.
    pub mirrored: bool,
    /// Whether the near and far planes clip.
    pub z_clip: bool,
}

/// The working memory of one drawing core. Any words will do for it: it keeps nothing between calls.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(transparent)]
pub struct Assembler(Output);

impl Assembler {
    /// Its size in words.
    pub const WORDS: usize = size_of::<Self>() / 4;

    /// Where the caller puts the vertices for the next [`assemble`](Self::assemble).
    #[inline]
    pub fn corners(&mut self) -> &mut [Corner] {
        &mut self.0.corners[..MAX_CORNERS]
    }

    /// Assembles `triangles`. `compact` promises that no corner needs clipping and that none is
    /// 2^15 sub-pixels from another, so that areas fit 32 bits.
    #[inline(never)]
    pub fn assemble<T: Target>(
        &mut self,
        triangles: &[[u8; 3]],
        compact: bool,
        rules: &Rules,
        client: &mut dyn Client,
    ) -> Batch<'_> {
        let output = &mut self.0;
        output.begin(rules);
        let mut rest = triangles;
        loop {
            if compact {
                rest = output.add_compact(rest, Output::keep::<T, false>);
            }
            let Some(&triangle) = rest.split_off_first() else {
                break;
            };
            add_any::<T>(output, triangle, rules, client);
        }
        output.finish(rules, client)
    }

    /// Like [`assemble`](Self::assemble) for compact corners, but only takes notes of the triangles
    /// that survive: a batch without vertices, for [`recall`](Self::recall). `None` if there are
    /// too many.
    #[inline]
    pub fn note<T: Target>(&mut self, triangles: &[[u8; 3]], rules: &Rules) -> Option<Batch<'_>> {
        self.0.note::<T>(triangles, rules)
    }

    /// Assembles the noted triangles that touch the rules' rows, and has `client` draw them. The
    /// corners must be `projected` already, or it is asked for those in use.
    #[inline(never)]
    pub fn recall(
        &mut self,
        notes: &Batch<'_>,
        projected: bool,
        rules: &Rules,
        client: &mut dyn Client,
    ) {
        let (output, base) = (&mut self.0, notes.rows.top);
        let rows = Rows {
            top: rules.rows.top - base,
            end: rules.rows.end - base,
        };
        let mut rest = notes.triangles;
        while !rest.is_empty() {
            output.begin(rules);
            rest = output.add_noted(rest, rows);
            if output.is_empty() {
                return;
            }
            (output.rows, output.columns) = ([base, notes.rows.end], notes.columns);
            if !projected {
                let (corners, wanted) = output.corners_in_use();
                client.project(corners, wanted);
            }
            let batch = output.finish(rules, client);
            client.overflow(batch);
        }
    }
}

#[inline(never)]
fn add_any<T: Target>(
    output: &mut Output,
    triangle: [u8; 3],
    rules: &Rules,
    client: &mut dyn Client,
) {
    let [a, b, c] = output.pick(triangle);
    if a.w == 0 || b.w == 0 || c.w == 0 {
        let all_beyond = (a.w | b.w | c.w) == 0;
        if !all_beyond || a.x & b.x & c.x & hiding_planes(rules.z_clip) == 0 {
            clipped::add::<T>(output, triangle, rules, client);
        }
    } else {
        add_unclipped::<T>(output, triangle, rules, client);
    }
}

#[inline(never)]
fn add_unclipped<T: Target>(
    output: &mut Output,
    triangle: [u8; 3],
    rules: &Rules,
    client: &mut dyn Client,
) {
    let [x1, y1, x2, y2] = output::sides(output.pick(triangle));
    let area = mul_wide(x1, y2).wrapping_sub(mul_wide(x2, y1));
    let sign = area.signum() as i32;
    if !output.culls(sign) {
        if output.is_full() {
            let batch = output.finish(rules, client);
            client.overflow(batch);
            output.begin(rules);
        }
        output.keep::<T, false>(&triangle, sign);
    }
}
