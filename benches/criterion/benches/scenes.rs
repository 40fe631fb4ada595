//! Each scene on one thread: `cargo bench -p serigraph-benches --bench scenes`.
//!
//! An iteration is a whole frame, and the frames come in turn.

use std::hint::black_box;
use std::num::NonZeroUsize;

use criterion::Criterion;
use serigraph_bench_desktop::{FRAMES, NAMES, Player};

fn main() {
    let mut criterion = Criterion::default().configure_from_args();
    for &name in NAMES {
        let mut group = criterion.benchmark_group(name);
        for (width, height) in [(240, 240), (1280, 720)] {
            let mut player = Player::new(name, width, height, NonZeroUsize::MIN).unwrap();
            let mut index = 0;
            group.bench_function(format!("{width}x{height}"), |b| {
                b.iter(|| {
                    index = (index + 1) % FRAMES;
                    black_box(player.draw(index).unwrap());
                });
            });
        }
    }
    criterion.final_summary();
}
