//! Keeps a chunk's assembled triangles from its first band to its last.
//!
//! The caller's words are tiled with blocks, each starting with its length. Those in use are also
//! linked in the order that every band asks for them, so a look-up is one step along the list,
//! and a block that a band passes over is no longer needed. When there is no room, the chunk is
//! assembled again for the next band: the cache changes the time, never the picture.

use core::ops::Range;

use serigraph_raster::internal::{Batch, Rows};

/// A pass with this serial number is never stored.
pub(super) const UNCACHED: u32 = u32::MAX;

/// Which chunk of which pass. Keys rise through a band.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Key {
    pub pass: u32,
    pub chunk: u32,
}

// A block's first words. A block with no triangles ends after its key.
const LENGTH: usize = 0;
const NEXT: usize = 1;
const PASS: usize = 2;
const CHUNK: usize = 3;
const EMPTY_BLOCK: usize = 4;
/// Then the rows, the columns, and the counts of triangles and vertex words, in halves of a word.
const HEADER: usize = 7;

/// In a length, marks a free block.
const FREE: u32 = 1 << 31;
/// The first word links to the first block, and blocks start after it. No block is at 0.
const HEAD: usize = 0;

pub(crate) struct Cache<'a> {
    words: &'a mut [u32],
    /// The word that links to the first block not yet reached in this band.
    link: usize,
    /// The block that `find` last returned.
    found: usize,
    /// Stored batches may lack the triangles above this row.
    top: i32,
}

/// A place in the order of a band's keys.
#[derive(Clone, Copy)]
pub(super) struct Mark(usize);

fn pair([low, high]: [i32; 2]) -> u32 {
    (high << 16 | low) as u32
}

fn halves(word: u32) -> [i32; 2] {
    [(word & 0xffff) as i32, (word >> 16) as i32]
}

impl<'a> Cache<'a> {
    pub fn new(words: &'a mut [u32]) -> Self {
        let usable = words.len().min(FREE as usize - 1);
        Self {
            words: &mut words[..usable],
            link: HEAD,
            found: 0,
            top: i32::MAX,
        }
    }

    pub fn begin_band(&mut self, rows: Rows) {
        if rows.top < self.top {
            self.set(HEAD, 0);
            self.set(HEAD + 1, FREE | self.words.len().saturating_sub(1) as u32);
        }
        (self.link, self.top) = (HEAD, rows.end);
    }

    /// The first row that may be asked for after those being drawn.
    pub(super) fn next_top(&self) -> i32 {
        self.top
    }

    /// How far the band has come.
    pub(super) fn mark(&self) -> Mark {
        Mark(self.link)
    }

    /// Goes back, so that the keys since `mark` can be asked for again, for rows from `next_top`.
    pub(super) fn rewind(&mut self, Mark(link): Mark, next_top: i32) {
        (self.link, self.top) = (link, next_top);
    }

    pub fn end_band(&mut self) {
        self.seek(Key {
            pass: UNCACHED,
            chunk: u32::MAX,
        });
    }

    /// The batch stored under `key`, which is above every key asked for since `begin_band`.
    #[inline(never)]
    pub(super) fn find(&mut self, key: Key) -> Option<Batch<'_>> {
        if key.pass == UNCACHED {
            return None;
        }
        let block = self.seek(key)?;
        (self.link, self.found) = (block + NEXT, block);
        let words = self
            .words
            .get(block..block + self.get(block + LENGTH) as usize)?;
        let Some((&[.., rows, columns, counts], contents)) = words.split_first_chunk::<HEADER>()
        else {
            return Some(Batch::EMPTY);
        };
        let ([top, end], [triangles, vertices]) = (halves(rows), halves(counts));
        let (triangles, rest) = contents.split_at_checked(triangles as usize)?;
        Some(Batch {
            triangles,
            vertices: rest.get(..vertices as usize)?,
            rows: Rows { top, end },
            columns: halves(columns),
        })
    }

    /// Frees the triangles that `find` last returned if none reaches row `next_top`. The key
    /// stays, since the chunk's bounds may reach further than its triangles.
    #[inline(never)]
    pub(super) fn release_if_done(&mut self, next_top: i32) {
        let (block, length) = (self.found, self.get(self.found + LENGTH) as usize);
        if length >= HEADER && halves(self.get(block + EMPTY_BLOCK))[1] <= next_top {
            self.split(block, length, EMPTY_BLOCK);
        }
    }

    /// Stores what bands from row `next_top` need of a batch that `find` just missed, if it fits.
    #[inline(never)]
    pub(super) fn insert(&mut self, key: Key, batch: &Batch<'_>, next_top: i32) -> Option<()> {
        let (triangles, vertices) = (batch.triangles, batch.vertices);
        let is_done = batch.rows.end <= next_top;
        let length = if is_done {
            EMPTY_BLOCK
        } else {
            HEADER + triangles.len() + vertices.len()
        };
        if key.pass == UNCACHED {
            return None;
        }
        let block = self.allocate(length)?;
        let next = self.get(self.link);
        self.set(self.link, block as u32);
        self.link = block + NEXT;
        let (start, rest) = self
            .words
            .get_mut(block + NEXT..block + length)?
            .split_first_chunk_mut()?;
        *start = [next, key.pass, key.chunk];

        let (header, contents) = rest.split_first_chunk_mut()?;
        let counts = [triangles.len() as i32, vertices.len() as i32];
        *header = [
            pair([batch.rows.top, batch.rows.end]),
            pair(batch.columns),
            pair(counts),
        ];
        let (first, second) = contents.split_at_mut_checked(triangles.len())?;
        first.copy_from_slice(triangles);
        second.get_mut(..vertices.len())?.copy_from_slice(vertices);
        Some(())
    }

    /// Frees the blocks before `key`, and returns its own if it has one.
    #[inline(always)]
    fn seek(&mut self, key: Key) -> Option<usize> {
        loop {
            let block = Some(self.get(self.link) as usize).filter(|&block| block != 0)?;
            let header = self
                .words
                .get_mut(block..)?
                .first_chunk_mut::<EMPTY_BLOCK>()?;
            let stored = Key {
                pass: header[PASS],
                chunk: header[CHUNK],
            };
            if stored >= key {
                return (stored == key).then_some(block);
            }
            header[LENGTH] |= FREE;
            let next = header[NEXT];
            self.set(self.link, next);
        }
    }

    /// Whether a batch of so many words could be stored under `key`.
    pub(super) fn has_room(&self, key: Key, words: usize) -> bool {
        key.pass != UNCACHED && self.gap(HEADER + words).is_some()
    }

    fn allocate(&mut self, length: usize) -> Option<usize> {
        let gap = self.gap(length)?;
        self.split(gap.start, gap.len(), length);
        Some(gap.start)
    }

    /// The first stretch of free blocks that is long enough.
    #[inline(never)]
    fn gap(&self, length: usize) -> Option<Range<usize>> {
        let (mut start, mut block) = (HEAD + 1, HEAD + 1);
        loop {
            let word = *self.words.get(block)?;
            block += (word & !FREE) as usize;
            if word & FREE == 0 {
                start = block;
            } else if block - start >= length {
                return Some(start..block);
            }
        }
    }

    /// Makes the first `kept` of `length` words a block in use, and the rest a free one.
    fn split(&mut self, block: usize, length: usize, kept: usize) {
        self.set(block + LENGTH, kept as u32);
        if kept < length {
            self.set(block + kept, FREE | (length - kept) as u32);
        }
    }

    fn get(&self, index: usize) -> u32 {
        self.words.get(index).copied().unwrap_or(0)
    }

    fn set(&mut self, index: usize, value: u32) {
        if let Some(word) = self.words.get_mut(index) {
            *word = value;
        }
    }
}
