//! Linked lists of records in the caller's words, and a stable sort for them.
//!
//! A record is known by the index of its first word, which links to the next record. Its second
//! word is the key.

use core::fmt;

/// The end of a list. No record has this index.
pub(crate) const END: u32 = u32::MAX;

/// The words that a record's index can reach.
pub(crate) fn reachable(words: &mut [u32]) -> &mut [u32] {
    let length = words.len().min(i32::MAX as usize);
    &mut words[..length]
}

/// The link and the key of a record, or `None` at the end of a list.
#[inline(always)]
fn head(words: &[u32], record: u32) -> Option<[u32; 2]> {
    words.get(record as usize..)?.first_chunk().copied()
}

/// Makes `next` follow `record`, or start the list if `record` is [`END`].
#[inline(always)]
pub(crate) fn link(words: &mut [u32], first: &mut u32, record: u32, next: u32) {
    *words.get_mut(record as usize).unwrap_or(first) = next;
}

/// Takes a list that runs from the newest record to the oldest, and returns it by rising key, with
/// the oldest first among equals. It is a merge sort that starts from stretches already in order.
pub(crate) fn sort(words: &mut [u32], mut newest: u32) -> u32 {
    // Each holds twice as many stretches as the one before, and newer ones.
    let mut merged = [END; 32];
    while newest != END {
        let (mut stretch, mut least) = (END, u32::MAX);
        while let Some([older, key]) = head(words, newest)
            && key <= least
        {
            link(words, &mut 0, newest, stretch);
            (stretch, least, newest) = (newest, key, older);
        }
        for newer in &mut merged {
            if *newer == END {
                *newer = stretch;
                break;
            }
            stretch = merge(words, stretch, core::mem::replace(newer, END));
        }
    }
    let lists = merged.into_iter().filter(|&list| list != END);
    lists.fold(END, |older, newer| merge(words, older, newer))
}

#[inline(never)]
fn merge(words: &mut [u32], mut older: u32, mut newer: u32) -> u32 {
    let (mut first, mut last) = (END, END);
    while let (Some([after_older, a]), Some([after_newer, b])) =
        (head(words, older), head(words, newer))
    {
        let taken = match a <= b {
            true => core::mem::replace(&mut older, after_older),
            false => core::mem::replace(&mut newer, after_newer),
        };
        link(words, &mut first, last, taken);
        last = taken;
    }
    link(words, &mut first, last, older.min(newer));
    first
}

/// There is no room in a [`FragmentPool`](crate::FragmentPool) or a
/// [`TriangleList`](crate::TriangleList).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct PoolFull;

impl fmt::Display for PoolFull {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the memory for sorting is full; give it more words")
    }
}

impl core::error::Error for PoolFull {}
