//! 2D drawing on a multisampled band, and the band's memory.

use embedded_graphics::pixelcolor::BinaryColor;
use embedded_graphics::prelude::*;
use embedded_graphics::primitives::Rectangle;
use serigraph::Error;
use serigraph::prelude::*;

use crate::scene::{Draw, PIXEL, SIDE, Smooth, paint, vertex, with_frame};

const WHITE: Pass<Smooth> = Pass::new(&Unlit::new(Rgba::WHITE)).cull(Cull::Off);
/// Two of its samples are covered by [`left_part`].
const EDGE: usize = 10;

/// Covers the frame left of the middle of column [`EDGE`].
fn left_part(pass: Pass<'_, Smooth>) -> [Draw<'_, Smooth>; 1] {
    let x = EDGE as i32 * PIXEL + PIXEL / 2;
    let corners = [[x, -2000], [x, 4000], [-2000, 1000]];
    [(corners.map(|at| vertex(at, Fx::ZERO, 1)), pass)]
}

fn columns(left: i32, width: u32) -> Rectangle {
    Rectangle::new(Point::new(left, 0), Size::new(width, SIDE as u32))
}

#[test]
fn an_edge_blends_with_the_backdrop_and_an_overlay_is_kept() {
    let work = |band: &mut Band<Smooth>| {
        if band.rows().start < 30 {
            band.fill_solid(&columns(5, 20), Rgba::RED).unwrap();
        }
        band.draw_objects().unwrap();
        band.fill_solid(&columns(0, 1), Rgba::BLUE).unwrap();
    };
    let drawn = with_frame(&left_part(WHITE), |_| (), |frame| paint(frame, 3, work));
    for (y, row) in drawn.color.chunks(SIDE).enumerate() {
        let (edge, behind) = match y < 30 {
            true => (Rgba::rgb(255, 128, 128), Rgba::RED),
            false => (Rgba::GRAY, Rgba::BLACK),
        };
        let found = [0, EDGE - 1, EDGE, EDGE + 1, 40].map(|x| row[x]);
        assert_eq!(found, [Rgba::BLUE, Rgba::WHITE, edge, behind, Rgba::BLACK]);
    }
}

#[test]
fn kept_colours_lie_under_the_edge() {
    let mut color = [Rgba::RED; SIDE * 2];
    color[SIDE..].fill(Rgba::BLUE);
    let keep = |frame: &mut Frame<Smooth>| frame.set_clear(Clear::KEEP_COLOR);
    with_frame(&left_part(WHITE), keep, |frame| {
        let (mut depth, mut stencil) = ([Depth16::NEAR; SIDE * 4], [0; SIDE * 4]);
        let mut samples = [Rgba::GREEN; SIDE * 4];
        let scratch = Scratch::new().depth(&mut depth).stencil(&mut stencil);
        let mut painter = frame.painter(scratch.samples(&mut samples));
        for (top, row) in (0..).zip(color.chunks_mut(SIDE)) {
            painter.draw(top, row).unwrap();
        }
    });
    assert_eq!(color[EDGE..][..2], [Rgba::rgb(255, 128, 128), Rgba::RED]);
    assert_eq!(
        color[SIDE + EDGE..][..2],
        [Rgba::rgb(128, 128, 255), Rgba::BLUE]
    );
}

#[test]
fn a_mask_drawn_first_reaches_every_sample() {
    let work = |band: &mut Band<Smooth>| {
        for left in [3, EDGE as i32] {
            let (mut stencil, mark) = (band.stencil().unwrap(), StencilOp::Replace);
            let mut writer = stencil.writer(Stencil::reference(1).pass(mark));
            writer
                .fill_solid(&columns(left, 2), BinaryColor::On)
                .unwrap();
        }
        assert_eq!(band.stencil_values().len(), band.pixels().len());
        band.draw_objects().unwrap();
    };
    let masked = WHITE.stencil(Stencil::reference(1).compare(Compare::Equal));
    let drawn = with_frame(&left_part(masked), |_| (), |frame| paint(frame, 5, work));
    for row in drawn.color.chunks(SIDE) {
        let reds: Vec<_> = row[..12].iter().map(|color| color.r()).collect();
        assert_eq!(reds, [0, 0, 0, 255, 255, 0, 0, 0, 0, 0, 128, 0]);
    }
}

#[test]
fn a_band_needs_four_of_everything_for_each_pixel() {
    let rows = |[depth, stencil, samples]: [usize; 3]| {
        let (mut depth, mut stencil) = (vec![Depth16::FAR; depth], vec![0; stencil]);
        let (mut samples, mut color) = (vec![Rgba::BLACK; samples], [Rgba::BLACK; SIDE * 9]);
        let scratch = Scratch::new().depth(&mut depth).stencil(&mut stencil);
        let scratch = scratch.samples(&mut samples);
        with_frame::<Smooth, _>(
            &[],
            |_| (),
            |frame| {
                let mut painter = frame.painter(scratch);
                painter.draw(0, &mut color).map(|band| band.rows().end)
            },
        )
    };
    let (short, long) = (SIDE * 4 - 1, SIDE * 12);
    assert_eq!(rows([short, long, long]), Err(Error::DepthBufferTooSmall));
    assert_eq!(rows([long, short, long]), Err(Error::StencilBufferTooSmall));
    assert_eq!(rows([long, long, short]), Err(Error::SampleBufferTooSmall));
    assert_eq!(rows([long, long, long - 1]), Ok(2));
}

#[cfg(feature = "std")]
#[test]
fn workers_bring_their_own_samples() {
    with_frame(
        &left_part(WHITE),
        |_| (),
        |frame| {
            let mut color = vec![Rgba::RED; SIDE * SIDE];
            let mut workers = serigraph::Workers::new(2.try_into().unwrap()).unwrap();
            workers.draw(frame, &mut color).unwrap();
            assert_eq!(
                color,
                paint(frame, 1, |band| band.draw_objects().unwrap()).color
            );
        },
    );
}
