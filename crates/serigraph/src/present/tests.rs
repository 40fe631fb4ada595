//! Presenters against a picture that can be worked out by hand.

use std::num::NonZeroUsize;
use std::vec;
use std::vec::Vec;

use super::*;
use crate::Error;
use crate::prelude::*;

const SIZE: Size = Size::new(20, 50);

/// Two white squares, one over the other, from column 5 to 15 and from row 20 to 30.
fn with_frame(check: impl FnOnce(&dyn AnyFrame)) {
    const WHITE: Pass = Pass::new(&Unlit::new(Rgba::WHITE));
    let camera = Camera::orthographic(fx(10.0), fx(-1.0), fx(1.0));
    let mut slots = [DrawSlot::EMPTY; 2];
    let mut frame = Frame::new(SIZE, &camera, &mut slots).unwrap();
    for _ in 0..2 {
        frame
            .submit(&shape::QUAD, &WHITE, Transform::IDENTITY)
            .unwrap();
    }
    check(&frame.prepare());
}

fn expected(inside: u16) -> Vec<u16> {
    let is_inside =
        |index: usize| (5..15).contains(&(index % 20)) && (20..30).contains(&(index / 20));
    Vec::from_iter((0..1000).map(|index| if is_inside(index) { inside } else { 0 }))
}

#[test]
fn any_threads_and_bands_fill_every_pixel() {
    with_frame(|frame| {
        for (threads, rows) in [(1, 7), (2, 1), (3, 32), (60, 1000)] {
            let [threads, rows] = [threads, rows].map(|count| NonZeroUsize::new(count).unwrap());
            let mut workers: Workers = Workers::new(threads).unwrap().band_rows(rows);
            for (view, inside) in [(None, 0xffff), (Some(DebugView::Overdraw), 2)] {
                let mut pixels = vec![0x1234; 1000];
                workers.draw_any(frame, &mut pixels, view, None).unwrap();
                assert_eq!(pixels, expected(inside));
            }
        }
    });
}

#[test]
fn a_framebuffer_shows_a_frame_of_its_own_size_only() {
    with_frame(|frame| {
        let (mut pixels, mut scratch) = (vec![0x1234; 1000], [0; 100]);
        let mut show = |size| Framebuffer::new(size, &mut pixels, &mut scratch)?.show(frame);
        assert_eq!(show(Size::new(50, 20)), Err(Error::FramebufferSize));
        assert_eq!(show(SIZE), Ok(()));
        assert_eq!(pixels, expected(0xffff));
    });
}
