//! Fragments in depth order at each pixel, on the caller's memory.
//!
//! Fragments are kept as runs along which depth is linear, not as a list for each pixel. A
//! fragment then takes one word, two runs change places at most once, and blending is done a run at
//! a time.

mod sweep;

use bytemuck::{Pod, Zeroable};

use crate::PoolFull;
use crate::list::{self, END};

/// Where some neighbouring fragments of one surface lie.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Run {
    pixel: u32,
    depth: u32,
    slope: i32,
    tag: u32,
}

impl Run {
    /// A run that starts at index `pixel` of your buffer, with this depth. Nearer is less.
    pub const fn new(pixel: u32, depth: u32) -> Self {
        Self {
            pixel,
            depth,
            slope: 0,
            tag: 0,
        }
    }

    /// Sets what each pixel adds to the depth. The sum wraps.
    #[must_use]
    pub const fn slope(self, slope: i32) -> Self {
        Self { slope, ..self }
    }

    /// Sets a word that comes back with the fragments, such as which blend state they have.
    #[must_use]
    pub const fn tag(self, tag: u32) -> Self {
        Self { tag, ..self }
    }

    #[inline(always)]
    fn is_addressable(&self, count: usize) -> bool {
        count <= (END - 1).saturating_sub(self.pixel) as usize
    }

    /// Whether depth wraps within `count` pixels.
    #[inline(always)]
    fn wraps(&self, count: usize) -> bool {
        let room = if self.slope < 0 {
            self.depth
        } else {
            !self.depth
        };
        let (slope, steps) = (self.slope.unsigned_abs(), count.saturating_sub(1));
        // A Cortex-M0+ has no wide multiply, and few runs are so steep or so long.
        match slope >> 24 == 0 && steps >> 8 == 0 {
            true => slope * steps as u32 > room,
            false => u64::from(slope) * steps as u64 > u64::from(room),
        }
    }
}

/// A run in the pool. Its fragments come just before it, so they are found from `end`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Record {
    next: u32,
    /// The first pixel that is still to be blended. It is the key of the first sort.
    start: u32,
    end: u32,
    /// The depth that the line has at pixel 0, wrapped.
    origin: u32,
    slope: u32,
    tag: u32,
}

const RECORD: usize = size_of::<Record>() / size_of::<u32>();

/// Collects fragments in any order, and then gives each pixel's from far to near.
///
/// A fragment is one word, such as a colour with alpha. At equal depths the lower tag comes first,
/// and then the lower word, so the result never depends on the order of pushing.
///
/// ```
/// use serigraph_sort::{FragmentPool, PoolFull, Run};
///
/// let mut words = [0; 32];
/// let mut pool = FragmentPool::new(&mut words);
/// // Two surfaces that cross between the second pixel and the third.
/// pool.push(Run::new(0, 10).slope(10), &['a' as u32; 4])?;
/// pool.push(Run::new(0, 25), &['b' as u32; 4])?;
///
/// let mut pixels = [const { String::new() }; 4];
/// pool.drain(|first, _tag, fragments| {
///     for (pixel, &fragment) in pixels[first as usize..].iter_mut().zip(fragments) {
///         pixel.extend(char::from_u32(fragment));
///     }
/// });
/// assert_eq!(pixels, ["ba", "ba", "ab", "ab"]);
/// # Ok::<(), PoolFull>(())
/// ```
#[derive(Debug)]
pub struct FragmentPool<'a> {
    words: &'a mut [u32],
    used: usize,
    newest: u32,
}

impl<'a> FragmentPool<'a> {
    /// An empty pool. What the words held is ignored.
    pub fn new(words: &'a mut [u32]) -> Self {
        Self {
            words: list::reachable(words),
            used: 0,
            newest: END,
        }
    }

    /// The room that a run of `count` fragments takes, unless its depth wraps.
    pub const fn words_for(count: usize) -> usize {
        RECORD.saturating_add(count)
    }

    /// How many words are taken.
    pub const fn used(&self) -> usize {
        self.used
    }

    /// Adds a fragment at each pixel of a run. One that continues the last run joins it.
    ///
    /// # Errors
    ///
    /// [`PoolFull`] if they do not fit, or would reach pixel `u32::MAX - 1`. The pool is then as it
    /// was.
    pub fn push(&mut self, run: Run, fragments: &[u32]) -> Result<(), PoolFull> {
        if !run.is_addressable(fragments.len()) {
            return Err(PoolFull);
        } else if run.wraps(fragments.len()) {
            return self.push_singly(run, fragments);
        }
        let room = self.reserve(run, fragments.len()).ok_or(PoolFull)?;
        room.iter_mut()
            .zip(fragments)
            .for_each(|(word, &fragment)| *word = fragment);
        Ok(())
    }

    #[cold]
    fn push_singly(&mut self, mut run: Run, fragments: &[u32]) -> Result<(), PoolFull> {
        if fragments.len() > (self.words.len() - self.used) / Self::words_for(1) {
            return Err(PoolFull);
        }
        for &fragment in fragments {
            self.reserve(run, 1).ok_or(PoolFull)?.fill(fragment);
            run.pixel += 1;
            run.depth = run.depth.wrapping_add_signed(run.slope);
        }
        Ok(())
    }

    /// Adds a run and returns its `count` words for you to fill, which saves a copy. Where
    /// [`push`](Self::push) would fail, or the depth wraps, it adds nothing and returns `None`.
    #[inline]
    pub fn reserve(&mut self, run: Run, count: usize) -> Option<&mut [u32]> {
        if count == 0 {
            return Some(&mut []);
        } else if !run.is_addressable(count) || run.wraps(count) {
            return None;
        }
        let slope = run.slope as u32;
        let mut new = Record {
            next: self.newest,
            start: run.pixel,
            end: run.pixel + count as u32,
            origin: run.depth.wrapping_sub(slope.wrapping_mul(run.pixel)),
            slope,
            tag: run.tag,
        };
        let mut first = self.used;
        if let Some(last) = record(self.words, self.newest)
            && (last.end, last.origin, last.slope) == (new.start, new.origin, new.slope)
            && last.tag == new.tag
            && (last.depth(last.end - 1).checked_add_signed(run.slope)).is_some()
        {
            (new.next, new.start, first) = (last.next, last.start, self.newest as usize);
        }
        let (fragments, rest) = self.words.get_mut(first..)?.split_at_mut_checked(count)?;
        *rest.first_chunk_mut::<RECORD>()? = bytemuck::must_cast(new);
        self.newest = (first + count) as u32;
        self.used = first + count + RECORD;
        Some(fragments)
    }

    /// Empties the pool. `blend` gets a first pixel, a tag, and fragments for that pixel and those
    /// that follow it. Each pixel meets its fragments from far to near.
    pub fn drain(&mut self, mut blend: impl FnMut(u32, u32, &[u32])) {
        let first = list::sort(self.words, self.newest);
        sweep::sweep(self.words, first, &mut blend);
        (self.used, self.newest) = (0, END);
    }
}

impl Record {
    #[inline(always)]
    fn depth(&self, pixel: u32) -> u32 {
        self.origin.wrapping_add(self.slope.wrapping_mul(pixel))
    }
}

/// The record at an index, or `None` at the end of a list.
#[inline(always)]
fn record(words: &[u32], index: u32) -> Option<&Record> {
    let words = words.get(index as usize..)?.first_chunk::<RECORD>()?;
    Some(bytemuck::must_cast_ref(words))
}

#[inline(always)]
fn record_mut(words: &mut [u32], index: u32) -> Option<&mut Record> {
    let words = words.get_mut(index as usize..)?;
    Some(bytemuck::must_cast_mut(words.first_chunk_mut::<RECORD>()?))
}
