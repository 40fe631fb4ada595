//! Turns projected vertices and indices into a [`Batch`]: culls, clips, classifies, and shades
//! only the vertices that a surviving triangle uses.

use core::marker::PhantomData;

use serigraph_core::Face;

use crate::Target;
use crate::arith::mul_wide;
use crate::batch::{Batch, LARGE_HEAD, SMALL_HEAD, Triangle, large_head, small_head};
use crate::canvas::Rows;
use crate::clip::{MAX_POLYGON, Point, Polygon, Slab, clip, hiding_planes};
use crate::lanes::{Layout, MAX_LANES};
use crate::pattern::REACH;
use crate::setup::Bounds;
use crate::state::Cull;
use crate::viewport::{ClipPosition, Corner, Viewport, first_pixel};

/// The most vertices in one call of [`Assembler::assemble`].
pub const MAX_CORNERS: usize = 48;
/// A clipped polygon's vertices follow the caller's.
const ALL_CORNERS: usize = MAX_CORNERS + MAX_POLYGON;
/// Room for a whole cluster, unless its varyings are unusually many.
const VERTEX_WORDS: usize = MAX_CORNERS * (LARGE_HEAD + 3);
const TRIANGLES: usize = 64;
const _: () = assert!(VERTEX_WORDS <= Triangle::REACH);

/// The owner of the vertices, who also takes the results.
pub trait Client {
    /// Writes the lanes of vertex `index`.
    fn shade(&mut self, index: usize, lanes: &mut [u32]);

    /// Where vertex `index` is in clip space.
    fn clip_position(&mut self, index: usize) -> ClipPosition;

    /// Draws the first triangles of a call whose results do not fit in one batch.
    fn overflow(&mut self, batch: Batch<'_>);
}

/// What decides the fate of a triangle.
#[derive(Clone, Copy, Debug)]
pub struct Rules {
    /// The frame.
    pub viewport: Viewport,
    /// Triangles wholly above this row are dropped.
    pub top: i32,
    /// The varyings.
    pub layout: Layout,
    /// The faces to drop.
    pub cull: Cull,
    /// Whether clockwise triangles face the front, as under a mirroring transform.
    pub mirrored: bool,
    /// Whether the near and far planes clip.
    pub z_clip: bool,
}

/// The working memory of one drawing core.
pub struct Assembler {
    corners: [Corner; ALL_CORNERS],
    output: Output,
}

/// The batch so far.
struct Output {
    /// For each corner, one more than the offset of its small and its large form, or 0.
    placed: [[u16; 2]; ALL_CORNERS],
    rows: Rows,
    columns: [i32; 2],
    triangle_count: usize,
    word_count: usize,
    triangles: [u32; TRIANGLES],
    words: [u32; VERTEX_WORDS],
}

impl Default for Assembler {
    #[inline(always)]
    fn default() -> Self {
        Self {
            corners: [Corner::default(); ALL_CORNERS],
            output: Output {
                placed: [[0; 2]; ALL_CORNERS],
                rows: Rows { top: 0, end: 0 },
                columns: [0; 2],
                triangle_count: 0,
                word_count: 0,
                triangles: [0; TRIANGLES],
                words: [0; VERTEX_WORDS],
            },
        }
    }
}

impl Assembler {
    /// Where the caller puts the vertices for the next [`assemble`](Self::assemble).
    #[inline]
    pub fn corners(&mut self) -> &mut [Corner] {
        &mut self.corners[..MAX_CORNERS]
    }

    /// Assembles `triangles`. `compact` promises that no corner needs clipping and that none is
    /// 2^15 sub-pixels from another, so that areas fit 32 bits.
    pub fn assemble<T: Target>(
        &mut self,
        triangles: &[[u8; 3]],
        compact: bool,
        rules: &Rules,
        client: &mut dyn Client,
    ) -> Batch<'_> {
        self.output.clear();
        let mut job = Job::<T> {
            target: PhantomData,
            corners: &mut self.corners,
            output: &mut self.output,
            rules,
            client,
            polygon: None,
        };
        if compact {
            job.add_compact(triangles);
        } else {
            for &indices in triangles {
                job.add_any(indices);
            }
        }
        self.output.batch()
    }
}

impl Output {
    #[inline(never)]
    fn clear(&mut self) {
        self.placed = [[0; 2]; ALL_CORNERS];
        (self.triangle_count, self.word_count) = (0, 0);
        self.rows = Rows {
            top: i32::MAX,
            end: 0,
        };
        self.columns = [i32::MAX, 0];
    }

    fn batch(&self) -> Batch<'_> {
        Batch {
            triangles: self.triangles.get(..self.triangle_count).unwrap_or(&[]),
            vertices: self.words.get(..self.word_count).unwrap_or(&[]),
            rows: self.rows,
            columns: self.columns,
        }
    }
}

/// The triangle that is being clipped.
#[derive(Clone, Copy)]
struct Clipped<'a> {
    points: &'a [Point],
    lanes: &'a [[u32; MAX_LANES]; 3],
}

struct Job<'a, T> {
    target: PhantomData<T>,
    corners: &'a mut [Corner; ALL_CORNERS],
    output: &'a mut Output,
    rules: &'a Rules,
    client: &'a mut dyn Client,
    polygon: Option<Clipped<'a>>,
}

#[inline(always)]
fn pick(corners: &[Corner], [a, b, c]: [u8; 3]) -> Option<[&Corner; 3]> {
    let corner = |index: u8| corners.get(usize::from(index));
    Some([corner(a)?, corner(b)?, corner(c)?])
}

#[inline(always)]
fn sides([a, b, c]: [&Corner; 3]) -> [i32; 4] {
    let (x, y) = (a.x, a.y);
    [
        b.x.wrapping_sub(x),
        b.y.wrapping_sub(y),
        c.x.wrapping_sub(x),
        c.y.wrapping_sub(y),
    ]
}

impl<T: Target> Job<'_, T> {
    /// The flags for triangles whose area is negative (counter-clockwise, since y points down)
    /// and positive, or `None` for those that are culled.
    #[inline(always)]
    fn flags_by_sign(&self) -> [Option<u32>; 2] {
        let Rules { cull, mirrored, .. } = *self.rules;
        let front = (!cull.removes(Face::Front)).then_some(0);
        let back = (!cull.removes(Face::Back)).then_some(Triangle::BACK);
        if mirrored {
            [back, front]
        } else {
            [front, back]
        }
    }

    #[inline(always)]
    fn add_compact(&mut self, triangles: &[[u8; 3]]) {
        let [negative, positive] = self.flags_by_sign();
        for &indices in triangles {
            let Some(corners) = pick(self.corners, indices) else {
                continue;
            };
            let [x1, y1, x2, y2] = sides(corners);
            let flags = match x1.wrapping_mul(y2).wrapping_sub(x2.wrapping_mul(y1)) {
                ..0 => negative,
                0 => None,
                1.. => positive,
            };
            if let Some(flags) = flags {
                self.keep(indices[0], indices[1], indices[2], flags);
            }
        }
    }

    #[inline(never)]
    fn add_any(&mut self, indices: [u8; 3]) {
        let Some(corners @ [a, b, c]) = pick(self.corners, indices) else {
            return;
        };
        if a.w == 0 || b.w == 0 || c.w == 0 {
            let all_beyond = (a.w | b.w | c.w) == 0;
            if !all_beyond || a.x & b.x & c.x & hiding_planes(self.rules.z_clip) == 0 {
                self.add_clipped(indices);
            }
            return;
        }
        let [x1, y1, x2, y2] = sides(corners);
        let area = mul_wide(x1, y2).wrapping_sub(mul_wide(x2, y1));
        if let Some(flags) = self.flags_by_sign()[usize::from(area > 0)]
            && area != 0
        {
            self.keep(indices[0], indices[1], indices[2], flags);
        }
    }

    #[inline(never)]
    fn add_clipped(&mut self, indices: [u8; 3]) {
        let mut positions = [[0; 4]; 3];
        let mut lanes = [[0; MAX_LANES]; 3];
        for ((position, lanes), index) in positions.iter_mut().zip(&mut lanes).zip(indices) {
            *position = self.client.clip_position(index.into());
            self.client.shade(index.into(), lanes);
        }
        let slabs: &[Slab] = match self.rules.z_clip {
            true => &[Slab::Visible],
            false => &[Slab::Visible, Slab::BeforeNear, Slab::BeyondFar],
        };
        let mut points = Polygon::new();
        for &slab in slabs {
            clip(&positions, slab, &mut points);
            for (corner, point) in self.corners[MAX_CORNERS..].iter_mut().zip(&points) {
                *corner = self.rules.viewport.project(point.position);
            }
            self.output.placed[MAX_CORNERS..].fill([0; 2]);
            let mut fan = Job::<T> {
                target: PhantomData,
                corners: self.corners,
                output: self.output,
                rules: self.rules,
                client: self.client,
                polygon: Some(Clipped {
                    points: &points,
                    lanes: &lanes,
                }),
            };
            let first = MAX_CORNERS as u8;
            for last in first + 2..first + points.len() as u8 {
                fan.add_any([first, last - 1, last]);
            }
        }
    }

    /// Adds a triangle that faces the right way, unless its bounds hold no sample.
    #[inline(never)]
    fn keep(&mut self, a: u8, b: u8, c: u8, mut flags: u32) -> Option<()> {
        let corners = pick(self.corners, [a, b, c])?;
        let mut sorted = [(a, corners[0]), (b, corners[1]), (c, corners[2])];
        for (upper, lower) in [(0, 1), (1, 2), (0, 1)] {
            if sorted[upper].1.y > sorted[lower].1.y {
                sorted.swap(upper, lower);
            }
        }
        let [(a, top), (b, middle), (c, bottom)] = sorted;
        let corners = [top, middle, bottom];
        let Rules { viewport, .. } = *self.rules;
        let bounds = Bounds::of(corners);
        let reach = if T::SAMPLES > 1 { REACH } else { 0 };
        let first_row = first_pixel(bounds.top - reach).max(self.rules.top);
        let end_row = first_pixel(bounds.bottom + reach).min(viewport.height);
        let first_column = first_pixel(bounds.left - reach).max(0);
        let end_column = first_pixel(bounds.right + reach).min(viewport.width);
        if first_row >= end_row || first_column >= end_column {
            return None;
        }
        let small = bounds.is_small(viewport) && bounds.is_affine(corners, self.rules.layout);

        let most_words = 3 * (LARGE_HEAD + self.rules.layout.lanes);
        if self.output.triangle_count >= TRIANGLES
            || self.output.word_count + most_words > VERTEX_WORDS
        {
            self.flush();
        }
        let offsets = if small {
            [
                self.vertex::<false>(a)?,
                self.vertex::<false>(b)?,
                self.vertex::<false>(c)?,
            ]
        } else {
            flags |= Triangle::LARGE;
            [
                self.vertex::<true>(a)?,
                self.vertex::<true>(b)?,
                self.vertex::<true>(c)?,
            ]
        };
        let output = &mut *self.output;
        *output.triangles.get_mut(output.triangle_count)? = Triangle::new(offsets, flags).0;
        output.triangle_count += 1;
        output.rows.top = output.rows.top.min(first_row);
        output.rows.end = output.rows.end.max(end_row);
        let [left, right] = output.columns;
        output.columns = [left.min(first_column), right.max(end_column)];
        Some(())
    }

    #[cold]
    fn flush(&mut self) {
        self.client.overflow(self.output.batch());
        self.output.clear();
    }

    /// The offset of a corner's vertex, which is written at its first use.
    #[inline(always)]
    fn vertex<const LARGE: bool>(&mut self, index: u8) -> Option<u32> {
        match self.output.placed.get(usize::from(index))?[usize::from(LARGE)] {
            0 => self.place::<LARGE>(index.into()),
            after => Some(u32::from(after) - 1),
        }
    }

    #[inline(never)]
    fn place<const LARGE: bool>(&mut self, index: usize) -> Option<u32> {
        let (corner, output) = (self.corners.get(index)?, &mut *self.output);
        let offset = output.word_count;
        let words = output.words.get_mut(offset..)?;
        let lanes = if LARGE {
            let (head, lanes) = words.split_first_chunk_mut()?;
            *head = large_head(corner);
            lanes
        } else {
            let (head, lanes) = words.split_first_chunk_mut()?;
            *head = small_head(corner);
            lanes
        };
        let count = self.rules.layout.lanes;
        output.placed[index][usize::from(LARGE)] = offset as u16 + 1;
        output.word_count += count + if LARGE { LARGE_HEAD } else { SMALL_HEAD };
        match index.checked_sub(MAX_CORNERS) {
            None => self.client.shade(index, lanes),
            Some(index) => self.polygon?.shade(index, lanes.get_mut(..count)?)?,
        }
        Some(offset as u32)
    }
}

impl Clipped<'_> {
    #[inline(never)]
    fn shade(self, index: usize, lanes: &mut [u32]) -> Option<()> {
        let (point, [a, b, c]) = (self.points.get(index)?, self.lanes);
        for (lane, ((&a, &b), &c)) in lanes.iter_mut().zip(a.iter().zip(b).zip(c)) {
            *lane = point.mix([a as i32, b as i32, c as i32]) as u32;
        }
        Some(())
    }
}
