//! Triangles from far to near, on the caller's memory.

use crate::PoolFull;
use crate::list::{self, END};

/// A record's link, its key and the length of its contents.
const HEADER: usize = 3;

/// Collects triangles from any number of objects, and then gives them from far to near. Equal
/// depths keep the order they were pushed in.
///
/// A triangle is whatever words you choose: an index, or whole vertices.
///
/// ```
/// use serigraph_sort::{PoolFull, TriangleList};
///
/// let mut words = [0; 3 * TriangleList::words_for(2)];
/// let mut list = TriangleList::new(&mut words);
/// for (depth, object, index) in [(40, 0, 0), (90, 0, 1), (70, 1, 0)] {
///     list.push(depth, 2)?.copy_from_slice(&[object, index]);
/// }
/// assert!(list.sort().eq([[0, 1], [1, 0], [0, 0]]));
/// # Ok::<(), PoolFull>(())
/// ```
#[derive(Debug)]
pub struct TriangleList<'a> {
    words: &'a mut [u32],
    used: usize,
    newest: u32,
}

impl<'a> TriangleList<'a> {
    /// An empty list. What the words held is ignored.
    pub fn new(words: &'a mut [u32]) -> Self {
        Self {
            words: list::reachable(words),
            used: 0,
            newest: END,
        }
    }

    /// The room that a triangle of `length` words takes.
    pub const fn words_for(length: usize) -> usize {
        HEADER.saturating_add(length)
    }

    /// How many words are taken.
    pub const fn used(&self) -> usize {
        self.used
    }

    /// Adds a triangle, and returns its `length` words for you to fill. Nearer is less.
    ///
    /// # Errors
    ///
    /// [`PoolFull`] if it does not fit. The triangles already pushed are unharmed.
    pub fn push(&mut self, depth: u32, length: usize) -> Result<&mut [u32], PoolFull> {
        let (header, contents) = (self.words.get_mut(self.used..))
            .and_then(|free| free.get_mut(..Self::words_for(length)))
            .and_then(<[u32]>::split_first_chunk_mut::<HEADER>)
            .ok_or(PoolFull)?;
        *header = [self.newest, !depth, length as u32];
        self.newest = self.used as u32;
        self.used += Self::words_for(length);
        Ok(contents)
    }

    /// Each triangle's words, from far to near. Sorting takes `n log n` steps and moves no triangle.
    pub fn sort(self) -> impl Iterator<Item = &'a [u32]> {
        let mut record = list::sort(self.words, self.newest);
        let words = &*self.words;
        core::iter::from_fn(move || {
            let (&[next, _, length], rest) = words.get(record as usize..)?.split_first_chunk()?;
            record = next;
            rest.get(..length as usize)
        })
    }
}
