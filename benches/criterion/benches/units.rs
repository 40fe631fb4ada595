//! Each unit alone: `cargo bench -p serigraph-benches --bench units`.
//!
//! States pass through `black_box`, so these time the path that serves a state known only at run time.

use std::hint::black_box;
use std::iter::zip;

use criterion::{BatchSize, BenchmarkId, Criterion, Throughput};
use serigraph_blend::{
    Blend, BlendOp, Color, ColorMask, Factor, PixelFormat, Rgb565, Rgba, Source,
};
use serigraph_depth::{Compare, Coverage, Depth16, Depth32, DepthState, DepthValue};
use serigraph_sort::{Distance, I16F16, Queue, RenderQueue, Slot};
use serigraph_stencil::{Face, Stencil, StencilOp};

/// One band of a 240-pixel screen.
const PIXELS: usize = 240 * 16;
const RUN: usize = Coverage::RUN;

/// The same scattered values on every run, from a xorshift generator.
fn noise<T>(seed: u32, len: usize, make: impl Fn(u32) -> T) -> Vec<T> {
    let step = |x: &u32| {
        let x = x ^ (x << 13);
        let x = x ^ (x >> 17);
        Some(x ^ (x << 5))
    };
    std::iter::successors(Some(seed), step)
        .skip(8)
        .take(len)
        .map(make)
        .collect()
}

/// Times `work` on a fresh copy of `buffer`, so that no iteration sees the last one's results.
fn band<T: Clone>(
    c: &mut Criterion,
    unit: &str,
    name: &str,
    buffer: &[T],
    work: impl Fn(&mut [T]),
) {
    c.benchmark_group(unit)
        .throughput(Throughput::Elements(PIXELS as u64))
        .bench_function(name, |b| {
            b.iter_batched_ref(
                || buffer.to_vec(),
                |buffer| work(black_box(buffer)),
                BatchSize::LargeInput,
            );
        });
}

fn depth<D: DepthValue>(c: &mut Criterion, unit: &str) {
    let [incoming, stored] = [1, 2].map(|seed| {
        noise(seed, PIXELS, |bits| {
            D::from_depth32(Depth32::from_bits(bits))
        })
    });
    for (name, state) in [
        ("test and write", DepthState::DEFAULT),
        (
            "test only",
            DepthState::DEFAULT.z_test(Compare::Greater).z_write(false),
        ),
    ] {
        band(c, unit, name, &stored, |stored| {
            let state = black_box(state);
            for (incoming, stored) in zip(incoming.chunks(RUN), stored.chunks_mut(RUN)) {
                let passed = black_box(state.test_run(incoming, stored));
                state.write_run(incoming, stored, passed);
            }
        });
    }
}

fn stencil(c: &mut Criterion) {
    let stored = noise(1, PIXELS, |bits| bits as u8 & 1);
    let equal = Stencil::reference(1).compare(Compare::Equal);
    for (name, state) in [
        ("mark", Stencil::reference(1).pass(StencilOp::Replace)),
        ("mask", equal),
        (
            "count",
            equal.pass(StencilOp::IncrSat).fail(StencilOp::DecrWrap),
        ),
    ] {
        band(c, "stencil", name, &stored, |stored| {
            let face = black_box(state).for_face(Face::Front);
            for stored in stored.chunks_mut(RUN) {
                let passed = black_box(face.test_run(stored));
                face.update_run(
                    stored,
                    passed,
                    Coverage::first(RUN).without(passed),
                    Coverage::NONE,
                );
            }
        });
    }
}

fn blend<P: PixelFormat>(c: &mut Criterion, unit: &str) {
    let src = noise(1, PIXELS, |bits| Source::from(Rgba::from_bits(bits)));
    let dst = noise(2, PIXELS, |bits| {
        P::store(Color::from_rgba(Rgba::from_bits(bits)))
    });
    for (name, state) in [
        ("off", Blend::OFF),
        ("alpha", Blend::ALPHA),
        ("additive", Blend::ADDITIVE),
        ("soft additive", Blend::SOFT_ADDITIVE),
        ("multiply", Blend::MULTIPLY),
        ("masked", Blend::ALPHA.color_mask(ColorMask::R)),
        (
            "general",
            Blend::new(Factor::SrcColor, Factor::DstAlpha).op(BlendOp::RevSub),
        ),
    ] {
        band(c, unit, name, &dst, |dst| {
            for (src, dst) in zip(src.chunks(RUN), dst.chunks_mut(RUN)) {
                black_box(state).apply_run::<P>(src, dst, black_box(Coverage::first(RUN)));
            }
        });
    }
}

fn sort(c: &mut Criterion) {
    let mut group = c.benchmark_group("sort");
    for len in [16, 256, 4096] {
        let draws = noise(1, len, |bits| {
            let queue = if bits & 1 == 0 {
                Queue::GEOMETRY
            } else {
                Queue::TRANSPARENT
            };
            (queue, Distance::new(I16F16::from_bits(bits as i32)))
        });
        // Items about the size of a frame's draws.
        let mut slots = vec![Slot::<[u32; 38]>::EMPTY; len];
        group.throughput(Throughput::Elements(len as u64));
        group.bench_function(BenchmarkId::new("push and sort", len), |b| {
            b.iter(|| {
                let mut list = RenderQueue::new(&mut slots);
                for &(queue, distance) in black_box(&draws) {
                    list.push(queue, distance, [0; 38])
                        .expect("there is a slot for each draw");
                }
                black_box(list.sort());
            });
        });
    }
}

fn main() {
    let mut criterion = Criterion::default().configure_from_args();
    depth::<Depth16>(&mut criterion, "depth16");
    depth::<Depth32>(&mut criterion, "depth32");
    stencil(&mut criterion);
    blend::<Rgb565>(&mut criterion, "blend rgb565");
    blend::<Rgba>(&mut criterion, "blend rgba");
    sort(&mut criterion);
    criterion.final_summary();
}
