//! What every scene must do. The modules check what each scene's picture must show.

mod blending;
mod depth;
mod picture;
mod showcase;
mod stencil;

use serigraph::prelude::Size;
use serigraph_gallery::{SCENES, find};

use crate::picture::{UNWRITTEN, render};

#[test]
fn each_is_found_by_its_own_name() {
    for scene in SCENES {
        assert_eq!(find(scene.name).map(|found| found.about), Some(scene.about));
    }
}

#[test]
fn a_board_and_a_desktop_get_the_same_bytes_on_every_panel() {
    for scene in SCENES {
        for (frame, (width, height)) in [
            (0, (240, 240)),
            (47, (240, 135)),
            (131, (320, 240)),
            (200, (135, 240)),
        ] {
            let size = Size::new(width, height);
            let same = render(scene, frame, size, 3000) == render(scene, frame, size, 200_000);
            assert!(same, "{}, frame {frame}", scene.name);
        }
    }
}

#[test]
fn each_moves_and_then_repeats() {
    for scene in SCENES {
        let [first, later, again] = [0, scene.frames / 7, scene.frames]
            .map(|frame| render(scene, frame, Size::new(96, 96), 4096));
        assert!(first != later && first == again, "{}", scene.name);
    }
}

#[test]
fn every_pixel_of_an_extreme_shape_is_written() {
    for (width, height) in [(1, 1), (1, 2000), (2000, 1)] {
        for scene in SCENES {
            let pixels = render(scene, u32::MAX, Size::new(width, height), 50_000);
            assert!(
                !pixels.contains(&UNWRITTEN),
                "{} at {width}x{height}",
                scene.name
            );
        }
    }
}

/// Overflow checks are on in tests, and a full queue is an error.
#[test]
fn every_frame_draws() {
    for scene in SCENES {
        for frame in 0..scene.frames {
            let pixels = render(scene, frame, Size::new(24, 16), 4096);
            let is_blank = pixels.chunks(24).all(|row| row[2..] == row[..22]);
            assert!(!is_blank, "{}, frame {frame}", scene.name);
        }
    }
}
