//! Shares a frame's rows between cores.
//!
//! Each core works down a stretch of its own, so that its vertex cache serves from one band to the
//! next. A core that runs out takes the lower half of what the other has left.

use core::ops::Range;

/// Halving stops here: below it, a band's set-up outweighs the better balance.
const FEWEST_ROWS: u16 = 4;

pub struct Rows {
    left: [Range<u16>; 2],
    shared: bool,
}

impl Rows {
    pub const fn new(height: u16, shared: bool) -> Self {
        let middle = if shared { height / 2 } else { height };
        Self {
            left: [0..middle, middle..height],
            shared,
        }
    }

    /// The next band for `core`, 0 or 1, of at most `most` rows. It is empty when all are taken.
    pub fn claim(&mut self, core: usize, most: u16) -> Range<u16> {
        let [first, second] = &mut self.left;
        let (own, other) = if core == 0 {
            (first, second)
        } else {
            (second, first)
        };
        if own.start == own.end {
            let middle = other.end - share(other.end - other.start);
            *own = middle..other.end;
            other.end = middle;
        }
        let mut count = own.end - own.start;
        if self.shared {
            // Bands shrink towards the end of the frame, so that both cores finish together.
            count = count.min(share(count + other.end - other.start));
        }
        let top = own.start;
        own.start += count.min(most);
        top..own.start
    }
}

fn share(rows: u16) -> u16 {
    (rows / 2).max(FEWEST_ROWS).min(rows)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_row_is_claimed_once_whichever_core_asks() {
        for (height, most) in [(240, 12), (135, 16), (1, 8), (7, 1)] {
            for turns in [0, u64::MAX, 0xaaaa_aaaa_aaaa_aaaa, 0x0123_4567_89ab_cdef] {
                let mut rows = Rows::new(height, true);
                let mut claims = [0; 240];
                for turn in 0..240 {
                    let band = rows.claim((turns >> (turn % 64) & 1) as usize, most);
                    assert!(band.len() <= usize::from(most));
                    band.for_each(|row| claims[usize::from(row)] += 1);
                }
                let (inside, outside) = claims.split_at(height.into());
                assert!(inside.iter().all(|&count| count == 1) && !outside.contains(&1));
            }
        }
    }

    #[test]
    fn one_core_goes_from_top_to_bottom() {
        let mut rows = Rows::new(20, false);
        assert_eq!(
            [(); 4].map(|()| rows.claim(0, 8)),
            [0..8, 8..16, 16..20, 20..20]
        );
    }
}
