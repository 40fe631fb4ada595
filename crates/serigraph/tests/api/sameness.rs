//! One picture everywhere: how a frame is drawn changes none of its bytes.

use std::num::NonZeroUsize;

use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;
use serigraph::prelude::*;
use serigraph::{PixelFormat, Workers};

use crate::support::picture::{Banding, Picture};
use crate::support::random::{Scene, banding, scene};
use crate::support::{Screen, seeded};

/// The usual target of a display board.
type Board = Format<Rgb565Be, Depth16, NoStencil>;
type Wide = Format<Rgba, Depth32, Stencil8>;
type Bare = Format<Rgb565, NoDepth, NoStencil>;

fn bands_match_the_whole<T: Target>(scene: &Scene, banding: &Banding) {
    let whole = scene.picture::<T>(&Banding::WHOLE).unwrap();
    scene.picture::<T>(banding).unwrap().assert_same(&whole);
}

/// The vector loops take part only on a CPU that has them. Except on the general path, a pass whose
/// state has a kernel is drawn as a firmware draws it: with no general path to fall back on.
fn every_path_matches<T: Target>(scene: &Scene) {
    let picture = |choose: fn(&mut Frame<'_, '_, T>)| {
        scene
            .prepare(choose, |frame| Picture::draw(frame, &Banding::USUAL))
            .unwrap()
    };
    let general = picture(|frame| frame.force_general_path());
    picture(|frame| frame.force_run_path()).assert_same(&general);
    picture(|frame| frame.force_scalar_path()).assert_same(&general);
    picture(|_| {}).assert_same(&general);
}

fn framebuffer<T: Target<Storage = u16>>(scene: &Scene, mut workers: Workers<T>) -> Vec<u16> {
    let mut pixels = vec![0; (scene.size.width * scene.size.height) as usize];
    // Twice, since workers keep their memory from frame to frame.
    for _ in 0..2 {
        scene
            .prepare(|_| {}, |frame| workers.draw(frame, &mut pixels))
            .unwrap()
            .unwrap();
    }
    pixels
}

proptest! {
    #![proptest_config(seeded(192))]

    #[test]
    fn band_height_band_order_and_cache_size_change_nothing(scene in scene(), banding in banding()) {
        bands_match_the_whole::<Screen>(&scene, &banding);
        bands_match_the_whole::<Board>(&scene, &banding);
        bands_match_the_whole::<Wide>(&scene, &banding);
        bands_match_the_whole::<Bare>(&scene, &banding);
    }

    #[test]
    fn kernels_and_fused_loops_match_the_general_path(scene in scene()) {
        every_path_matches::<Screen>(&scene);
        every_path_matches::<Board>(&scene);
        every_path_matches::<Wide>(&scene);
        every_path_matches::<Bare>(&scene);
    }

    #[test]
    fn threads_match_one_painter(scene in scene(), threads in 1..5usize, rows in 1..40usize) {
        let [threads, rows] = [threads, rows].map(|count| NonZeroUsize::new(count).unwrap());
        let drawn = framebuffer::<Screen>(&scene, Workers::new(threads).unwrap().band_rows(rows));
        let expected = scene.picture::<Screen>(&Banding::WHOLE).unwrap();
        for ((x, y, pixel), stored) in expected.iter().zip(drawn) {
            assert_eq!(stored, Rgb565::store(pixel.color.to_rgb565()), "at ({x}, {y})");
        }
    }

    #[test]
    fn big_endian_memory_holds_the_same_colours_high_byte_first(mut scene in scene()) {
        for (_, state) in scene.objects.iter_mut().flat_map(|object| &mut object.passes) {
            *state = state.stencil(Stencil::DEFAULT);
        }
        let native = framebuffer::<Screen>(&scene, Workers::new(NonZeroUsize::MIN).unwrap());
        let big = framebuffer::<Board>(&scene, Workers::new(NonZeroUsize::MIN).unwrap());
        for (index, (native, big)) in native.iter().zip(big).enumerate() {
            assert_eq!(big.to_ne_bytes(), native.to_be_bytes(), "pixel {index}");
        }
    }
}

/// Empty pictures would pass every test above.
#[test]
fn most_random_scenes_show_something() {
    let (scenes, mut runner) = (scene(), TestRunner::new(seeded(1)));
    let busy = (0..100).filter(|_| {
        let scene = scenes.new_tree(&mut runner).unwrap().current();
        let picture = scene.picture::<Screen>(&Banding::WHOLE).unwrap();
        10 * picture.count(|pixel| pixel.color != picture.at(0, 0).color) > picture.pixels.len()
    });
    assert!(busy.count() > 50);
}
