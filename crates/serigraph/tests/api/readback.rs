//! Passes that read the frame back, and shaders that give their own depths.

use std::sync::Mutex;

use serigraph::prelude::*;
use serigraph::{Depth32, Msaa4, Readback, Shaded, WithDepth};

use crate::support::picture::{Banding, Picture};
use crate::support::{Screen, WHITE};

const SIZE: Size = Size::new(48, 40);
/// Its range is long enough to be fitted.
const CAMERA: Camera = Camera::perspective(deg(40.0), fx(0.05), fx(500.0)).look_at(
    Vec3::from_ints(0, 0, 4),
    Vec3::ZERO,
    Vec3::Y,
);

#[derive(Default)]
struct Rows(Mutex<Vec<(u32, Row)>>);

type Row = Vec<(Rgba, Depth32)>;

impl Readback for Rows {
    fn row(&self, y: u32, pixels: &mut dyn Iterator<Item = (Rgba, Depth32)>) {
        self.0.lock().unwrap().push((y, pixels.collect()));
    }
}

#[test]
fn a_readback_sees_every_row_as_it_stands() {
    let rows = Rows::default();
    let (reader, cover) = (
        Pass::read_back(&rows),
        WHITE.z_test(Compare::Always).z_write(false),
    );
    let after = Picture::of(SIZE, &CAMERA, |frame| {
        frame.add(Object::new(&shape::SPHERE))?;
        frame.add(
            Object::new(&shape::QUAD)
                .material(&reader)
                .scale(fx(0.01))
                .queue(Queue::TRANSPARENT),
        )?;
        frame.add(
            Object::new(&shape::QUAD)
                .material(&cover)
                .queue(Queue::OVERLAY),
        )
    });
    let before = Picture::of(SIZE, &CAMERA, |frame| {
        frame.add(Object::new(&shape::SPHERE))
    });

    let mut rows = rows.0.into_inner().unwrap();
    rows.sort_by_key(|row| row.0);
    rows.dedup();
    assert_eq!(rows.len(), SIZE.height as usize);
    for (x, y, pixel) in after.iter() {
        let (color, depth) = rows[y as usize].1[x as usize];
        assert_eq!(
            (color, depth.to_bits()),
            (before.at(x, y).color, pixel.depth)
        );
    }
}

/// Red, and just behind the near plane in even columns; in odd ones, just before the far plane.
struct Comb;

const COMB_DEPTHS: [u32; 2] = [0x1000_1000, 0xfffe_fffe];

impl Shader for Comb {
    type Uniforms = ();
    type Varying = ();
    type Output = Option<WithDepth<Rgba>>;

    fn uniforms(&self, _: &DrawInfo<'_>) {}

    fn vertex(&self, (): &(), _: Vertex<'_>) {}

    fn fragment(&self, (): (), at: Fragment) -> Self::Output {
        (at.y() != 20)
            .then_some(Rgba::RED.with_depth(Depth32::from_bits(COMB_DEPTHS[at.x() as usize % 2])))
    }
}

fn comb_and_wall(comb_queue: Queue) -> Picture {
    let (comb, wall) = (
        Pass::<Screen>::new(&Comb),
        Pass::new(&const { Unlit::new(Rgba::WHITE) }),
    );
    let mut slots = [DrawSlot::EMPTY; 2];
    let mut frame = Frame::new(SIZE, &CAMERA, &mut slots).unwrap();
    frame
        .add(Object::new(&shape::QUAD).material(&wall).scale(fx(9.0)))
        .unwrap();
    frame
        .add(
            Object::new(&shape::QUAD)
                .material(&comb)
                .scale(fx(9.0))
                .translate(-Vec3::Z)
                .queue(comb_queue),
        )
        .unwrap();
    Picture::draw(&frame.prepare(), &Banding::USUAL)
}

#[test]
fn a_shaders_own_depth_is_tested_and_written() {
    for queue in [Queue::BACKGROUND, Queue::OVERLAY] {
        let picture = comb_and_wall(queue);
        for (x, y, pixel) in picture.iter() {
            let is_comb = x % 2 == 0 && y != 20;
            assert_eq!(
                (pixel.color == Rgba::RED, pixel.depth == COMB_DEPTHS[0]),
                (is_comb, is_comb),
                "{x} {y}"
            );
        }
    }
}

#[test]
fn every_sample_takes_the_shaders_depth() {
    let (comb, wall) = (
        Pass::new(&Comb),
        Pass::new(&const { Unlit::new(Rgba::WHITE) }),
    );
    let mut slots = [DrawSlot::EMPTY; 2];
    let mut frame =
        Frame::<Format<Rgba, Depth16, Stencil8, Msaa4>>::new(SIZE, &CAMERA, &mut slots).unwrap();
    frame
        .add(Object::new(&shape::QUAD).material(&wall).scale(fx(9.0)))
        .unwrap();
    frame
        .add(
            Object::new(&shape::QUAD)
                .material(&comb)
                .scale(fx(9.0))
                .translate(-Vec3::Z),
        )
        .unwrap();
    let (frame, mut words, mut row) = (
        frame.prepare(),
        vec![0; 8192],
        [Rgba::BLACK; SIZE.width as usize],
    );
    let scratch = Scratch::divide(&mut words, Size::new(SIZE.width, 1)).0;
    frame.painter(scratch).draw(7, &mut row).unwrap();
    assert!(
        row.as_chunks()
            .0
            .iter()
            .all(|pair| *pair == [Rgba::RED, Rgba::WHITE])
    );
}
