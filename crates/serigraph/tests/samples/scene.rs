//! Random triangles whose corners lie exactly on the sub-pixel grid, and a way to draw them.

use bytemuck::Zeroable;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serigraph::prelude::*;
use serigraph::{DepthValue, PreparedFrame};

pub const SIDE: usize = 64;
/// Sub-pixels in a pixel.
pub const PIXEL: i32 = 32;
/// Vulkan's standard sample locations, in sub-pixels from a pixel's top left corner.
pub const SAMPLES: [[i32; 2]; 4] = [[12, 4], [28, 12], [4, 20], [20, 28]];

pub type Smooth = Format<Rgba, Depth16, Stencil8, Msaa4>;

pub fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(4),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

/// Sub-pixels from the frame's top left corner.
pub type Corners = [[i32; 2]; 3];

/// From specks to triangles that leave the frame, slivers, and edges that run through samples.
pub fn corners() -> impl Strategy<Value = Corners> {
    let sizes = prop::sample::select([8, 40, 300, 495, 2000].as_slice());
    let center = prop::array::uniform2(-40..SIDE as i32 * PIXEL + 40);
    let grids = prop::sample::select([1, 4].as_slice());
    (sizes, center, grids, 0..4).prop_flat_map(|(size, [x, y], grid, kind)| {
        let offsets = prop::array::uniform3(prop::array::uniform2(-size..=size));
        offsets.prop_map(move |[a, b, mut c]| {
            if kind == 0 {
                c = [0, 1].map(|axis| (a[axis] + b[axis]) / 2 + c[axis] % 8);
            }
            [a, b, c].map(|[right, down]| [x + right, y + down].map(|at| at / grid * grid))
        })
    })
}

/// `z` runs from −1 to 1.
pub fn vertex([x, y]: [i32; 2], z: Fx, w: i32) -> ClipVertex {
    let to_clip = |at: i32| Fx::from_num(at) / (SIDE as i32 * PIXEL / 2) - Fx::ONE;
    ClipVertex::new([to_clip(x), -to_clip(y), z, Fx::ONE].map(|value| value * w))
}

/// Every pixel, and every sample of depth and stencil.
#[derive(PartialEq)]
pub struct Buffers<T: Target> {
    pub color: Vec<T::Storage>,
    pub depth: Vec<T::Depth>,
    pub stencil: Vec<u8>,
}

pub type Draw<'a, T> = ([ClipVertex; 3], Pass<'a, T>);

/// Draws `draws` in order, in bands of `rows`.
pub fn draw<'a, T: Target>(
    draws: &'a [Draw<'a, T>],
    rows: usize,
    set_up: impl FnOnce(&mut Frame<'_, 'a, T>),
) -> Buffers<T> {
    with_frame(draws, set_up, |frame| {
        paint(frame, rows, |band| band.draw_objects().unwrap())
    })
}

pub fn with_frame<'a, T: Target, R>(
    draws: &'a [Draw<'a, T>],
    set_up: impl FnOnce(&mut Frame<'_, 'a, T>),
    work: impl FnOnce(&PreparedFrame<'_, T>) -> R,
) -> R {
    let camera = Camera::perspective(Angle::from_degrees(60.0), fx(1.0), fx(10.0));
    let mut slots = [DrawSlot::EMPTY; 32];
    let mut frame = Frame::new(Size::new_equal(SIDE as u32), &camera, &mut slots).unwrap();
    for (vertices, pass) in draws {
        frame
            .add(Object::clip_space(vertices, &[[0, 1, 2]]).material(pass))
            .unwrap();
    }
    set_up(&mut frame);
    work(&frame.prepare())
}

pub fn paint<T: Target>(
    frame: &PreparedFrame<'_, T>,
    rows: usize,
    work: impl Fn(&mut Band<'_, '_, T>),
) -> Buffers<T> {
    let length = SIDE * rows * T::SAMPLES;
    let (mut depth, mut stencil) = (vec![T::Depth::NEAR; length], vec![99; length]);
    let (mut samples, mut cache) = (vec![Zeroable::zeroed(); length], [0; 500]);
    let scratch = Scratch::new().depth(&mut depth).stencil(&mut stencil);
    let mut painter = frame.painter(scratch.samples(&mut samples).cache(&mut cache));
    let mut all = Buffers {
        color: vec![Zeroable::zeroed(); SIDE * SIDE],
        depth: Vec::new(),
        stencil: Vec::new(),
    };
    for (index, color) in all.color.chunks_mut(SIDE * rows).enumerate() {
        let mut band = painter.clear((index * rows) as u32, color).unwrap();
        work(&mut band);
        all.depth.extend(band.depths());
        all.stencil.extend(band.stencil_values());
    }
    all
}
