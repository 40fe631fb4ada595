//! The order of fragments and of triangles, against the standard library's sort.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serigraph_sort::{FragmentPool, Pacer, PoolFull, Run, TriangleList};

/// First pixel, depth, slope, tag and fragments.
type Line = (u32, u32, i32, u32, Vec<u32>);
/// Each pixel's tags and fragments, in the order of blending.
type Picture = BTreeMap<u32, Vec<(u32, u32)>>;

/// Small numbers make ties and crossings common, and large ones make depths wrap.
fn lines() -> impl Strategy<Value = Vec<Line>> {
    let depth = prop_oneof![100..104u32, 0..200u32, any::<u32>()];
    let slope = prop_oneof![Just(0), -4..5, any::<i32>()];
    vec(
        (0..40u32, depth, slope, 0..2u32, vec(0..3u32, 0..30)),
        0..24,
    )
}

fn expected(lines: &[Line]) -> Picture {
    let mut all = Vec::new();
    for (first, depth, slope, tag, fragments) in lines {
        for (step, &fragment) in (0..).zip(fragments) {
            let depth = depth.wrapping_add_signed(slope.wrapping_mul(step as i32));
            all.push((first + step, Reverse(depth), *tag, fragment));
        }
    }
    all.sort();
    let mut picture = Picture::new();
    for (pixel, _, tag, fragment) in all {
        picture.entry(pixel).or_default().push((tag, fragment));
    }
    picture
}

fn push(pool: &mut FragmentPool, line: &Line) -> Result<(), PoolFull> {
    let (pixel, depth, slope, tag, ref fragments) = *line;
    pool.push(Run::new(pixel, depth).slope(slope).tag(tag), fragments)
}

fn drained(pool: &mut FragmentPool) -> Picture {
    let mut picture = Picture::new();
    pool.drain(|first, tag, fragments| {
        assert!(!fragments.is_empty());
        for (pixel, &fragment) in (first..).zip(fragments) {
            picture.entry(pixel).or_default().push((tag, fragment));
        }
    });
    picture
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(5),
        failure_persistence: None,
        ..ProptestConfig::with_cases(1000)
    })]

    #[test]
    fn each_pixel_meets_its_fragments_in_order(lines in lines(), piece in 1..40usize) {
        let mut words = [7; 6000];
        let mut pool = FragmentPool::new(&mut words);
        for (first, depth, slope, tag, fragments) in &lines {
            for (step, piece) in (0..).step_by(piece).zip(fragments.chunks(piece)) {
                let depth = depth.wrapping_add_signed(slope.wrapping_mul(step as i32));
                push(&mut pool, &(first + step, depth, *slope, *tag, piece.to_vec()))?;
            }
        }
        prop_assert_eq!(drained(&mut pool), expected(&lines));
        prop_assert_eq!((pool.used(), drained(&mut pool)), (0, Picture::new()));
    }

    #[test]
    fn a_refused_run_leaves_the_pool_as_it_was(mut lines in lines(), capacity in 0..200usize) {
        let mut words = vec![0; capacity];
        let mut pool = FragmentPool::new(&mut words);
        lines.retain(|line| push(&mut pool, line).is_ok());
        prop_assert_eq!(drained(&mut pool), expected(&lines));
    }

    /// Each run ends one step of depth short of wrapping, on the last depth, or one past it.
    #[test]
    fn room_is_reserved_unless_depth_wraps(
        slope in (any::<i32>(), 0..32).prop_map(|(slope, shift)| slope >> shift),
        count in prop_oneof![1..5usize, 250..600usize],
        margin in -1..2i64,
    ) {
        let rise = i64::from(slope) * (count as i64 - 1);
        let last = if slope < 0 { margin } else { i64::from(u32::MAX) - margin };
        let depth = (last - rise).clamp(0, u32::MAX.into());
        let mut words = [0; 700];
        let mut pool = FragmentPool::new(&mut words);
        let room = pool.reserve(Run::new(0, depth as u32).slope(slope), count).map(|room| room.len());
        prop_assert_eq!(room, u32::try_from(depth + rise).is_ok().then_some(count));
        prop_assert_eq!(pool.used(), room.map_or(0, FragmentPool::words_for));
    }

    #[test]
    fn triangles_come_far_to_near_and_ties_keep_their_order(
        mut triangles in vec((prop_oneof![0..6u32, any::<u32>()], vec(any::<u32>(), 0..5)), 0..80),
        capacity in 0..600usize,
    ) {
        let mut words = vec![0; capacity];
        let mut list = TriangleList::new(&mut words);
        triangles.retain(|(depth, contents)| {
            let fits = list.used() + TriangleList::words_for(contents.len()) <= capacity;
            let pushed = list.push(*depth, contents.len()).map(|room| room.copy_from_slice(contents));
            assert_eq!(pushed.is_ok(), fits);
            fits
        });
        triangles.sort_by_key(|&(depth, _)| Reverse(depth));
        prop_assert!(list.sort().eq(triangles.iter().map(|(_, contents)| contents)));
    }

    #[test]
    fn pieces_cover_every_pixel_up_to_one_that_cannot_fit(
        costs in vec(0..20usize, 60),
        width in prop::sample::select(vec![1, 4, 15, 60]),
        capacity in 15..400usize,
    ) {
        let mut done = 0;
        let result = Pacer::new().cover(width, 60 / width, capacity, |pixels| {
            assert_eq!(pixels.start, done);
            let is_whole_rows = pixels.start % width == 0 && pixels.end % width == 0;
            assert!(is_whole_rows || pixels.start / width == (pixels.end - 1) / width);
            let used = costs[pixels.clone()].iter().sum();
            (used <= capacity).then(|| done = pixels.end).map(|()| used).ok_or(PoolFull)
        });
        let too_deep = costs.iter().position(|&cost| cost > capacity);
        prop_assert_eq!((result.is_err(), done), (too_deep.is_some(), too_deep.unwrap_or(60)));
    }
}

#[test]
fn a_run_that_continues_the_last_takes_only_its_fragments() {
    let mut words = [0; FragmentPool::words_for(5)];
    let mut pool = FragmentPool::new(&mut words);
    assert_eq!(pool.push(Run::new(3, 100).slope(-2), &[1, 2]), Ok(()));
    assert_eq!(pool.push(Run::new(5, 96).slope(-2), &[3, 4, 5]), Ok(()));
    assert_eq!(pool.push(Run::new(8, 90).slope(-2), &[6]), Err(PoolFull));
}

#[test]
fn the_last_pixels_and_huge_lengths_are_refused() {
    let mut words = [0; 64];
    let mut pool = FragmentPool::new(&mut words);
    assert_eq!(pool.push(Run::new(u32::MAX, 0), &[1]), Err(PoolFull));
    assert_eq!(pool.push(Run::new(u32::MAX - 2, 0), &[1, 2]), Err(PoolFull));
    assert_eq!(pool.reserve(Run::new(u32::MAX - 2, 0), 2), None);
    let twins = [2, 1].map(|fragment| (u32::MAX - 2, 0, 0, 0, vec![fragment]));
    twins.iter().for_each(|line| push(&mut pool, line).unwrap());
    assert_eq!(drained(&mut pool), expected(&twins));
    assert!(TriangleList::new(&mut words).push(0, usize::MAX).is_err());
}

#[test]
fn a_run_whose_depth_wraps_needs_room_for_each_fragment_alone() {
    let mut words = [0; 3 * FragmentPool::words_for(1)];
    let mut pool = FragmentPool::new(&mut words);
    let wrapping = Run::new(0, u32::MAX).slope(1);
    assert_eq!(pool.push(wrapping, &[1; 4]), Err(PoolFull));
    assert_eq!(pool.push(wrapping, &[1; 3]), Ok(()));
    assert!(PoolFull.to_string().contains("more words"));
}

#[test]
fn pieces_halve_to_fit_and_then_double_up_to_seven_eighths_of_the_pool() {
    // Rows of 10 pixels. Those of the first row take 32 words of 160, and the rest take 2.
    let mut attempts = Vec::new();
    let result = Pacer::new().cover(10, 24, 160, |pixels| {
        attempts.push(pixels.len());
        let used = pixels.map(|pixel| if pixel < 10 { 32 } else { 2 }).sum();
        (used <= 160).then_some(used).ok_or(PoolFull)
    });
    assert_eq!(result, Ok(()));
    let (refused, dense, sparse) = (
        [240, 120, 60, 30, 10],
        [5, 4, 1],
        [4, 6, 10, 30, 60, 70, 50],
    );
    assert_eq!(attempts, [&refused[..], &dense, &sparse].concat());
}
