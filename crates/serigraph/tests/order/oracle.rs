//! Order by pixel as its documentation states it: a list for each pixel, and the standard sort.
//!
//! It takes each pass's fragments from a shader that watches the pass being drawn alone, and uses
//! nothing of the sorting under test.

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::sync::Mutex;

use serigraph::prelude::*;
use serigraph::{DepthValue, PixelFormat, Source};

use crate::scene::{Buffers, FADE, HEIGHT, Item, PLENTY, WIDTH, with_frame};

pub struct Expected<T: Target> {
    pub color: Vec<T::Storage>,
    /// The most fragments that one queue blends at one pixel.
    pub deepest: usize,
}

struct Layer<C> {
    depth: Depth32,
    pass: usize,
    blend: Blend,
    source: Source<C>,
}

pub fn by_pixel<T: Target>(objects: &[Item]) -> Expected<T> {
    let before = |queue: Queue| {
        let earlier: Vec<_> = objects
            .iter()
            .filter(|o| o.queue < queue)
            .cloned()
            .collect();
        Buffers::<T>::draw(&earlier, Order::BY_OBJECT, PLENTY).unwrap()
    };
    let (mut color, mut deepest) = (before(Queue::new(2501)).color, 0);
    let queues: BTreeSet<_> = objects.iter().map(|object| object.queue).collect();
    for queue in queues.into_iter().filter(|queue| queue.is_transparent()) {
        let buffers = before(queue);
        let mut pixels: Vec<_> = (0..WIDTH * HEIGHT).map(|_| Vec::new()).collect();
        for object in objects.iter().filter(|object| object.queue == queue) {
            add_layers(object, &buffers, &mut pixels);
        }
        for (stored, mut layers) in color.iter_mut().zip(pixels) {
            deepest = deepest.max(layers.len());
            layers.sort_by_key(|layer| {
                let look = (layer.source.alpha(), color_rank(layer.source));
                (
                    Reverse(layer.depth),
                    layer.pass,
                    blend_rank(layer.blend),
                    look,
                )
            });
            for Layer { blend, source, .. } in layers {
                *stored = T::Pixel::store(blend.apply(source, T::Pixel::load(*stored)));
            }
        }
    }
    Expected { color, deepest }
}

/// Tests an object against a copy of the buffers, which no other object sees.
fn add_layers<T: Target>(object: &Item, buffers: &Buffers<T>, pixels: &mut [Vec<Layer<T::Color>>]) {
    let (mut depths, mut stencils) = (buffers.depth.clone(), buffers.stencil.clone());
    for (pass, state) in object.passes.iter().enumerate() {
        let (blend, test) = (state.get_blend(), state.get_depth());
        let bias = test.get_offset().bias::<T::Depth>(0);
        for (at, color) in fragments::<T>(object, state.get_cull()) {
            if color.a() < state.get_cutoff() {
                continue;
            }
            let index = at.y() as usize * WIDTH + at.x() as usize;
            let (stencil, stored) = (
                state.get_stencil().for_face(at.face()),
                &mut stencils[index],
            );
            let fine = in_steps_of_depth16(at.depth());
            let own = if T::Depth::BITS == 16 {
                fine
            } else {
                at.depth()
            };
            let depth =
                T::Depth::from_depth32(bias.apply(T::Depth::from_depth32(own).to_depth32()));
            if !stencil.passes(*stored) {
                *stored = stencil.on_fail(*stored);
            } else if !test.passes(depth, depths[index]) {
                *stored = stencil.on_z_fail(*stored);
            } else {
                *stored = stencil.on_pass(*stored);
                if pass + 1 < object.passes.len() {
                    test.write(depth, &mut depths[index]);
                }
                pixels[index].extend(blend.writes::<T::Color>().then(|| Layer {
                    depth: bias.apply(fine),
                    pass,
                    blend,
                    source: color.into(),
                }));
            }
        }
    }
}

/// Every fragment of an object's triangles, in their order.
fn fragments<T: Target>(object: &Item, cull: Cull) -> Vec<(Fragment, Rgba)> {
    let alone = Item {
        passes: vec![FADE.z_test(Compare::Always).cull(cull)],
        ..object.clone()
    };
    let seen = Mutex::new(Vec::new());
    let watch = |at, color| seen.lock().unwrap().push((at, color));
    with_frame::<T, _>(&[alone], Some(&watch), |frame| {
        Buffers::paint(frame, Order::BY_OBJECT, PLENTY)
    })
    .unwrap();
    seen.into_inner().unwrap()
}

/// The depth as 16.16 steps, plus the half step that makes a 16-bit buffer round to nearest.
fn in_steps_of_depth16(depth: Depth32) -> Depth32 {
    let bits = depth.to_bits();
    Depth32::from_bits(bits - bits / 65537 + 0x8000)
}

fn blend_rank(blend: Blend) -> impl Ord {
    let channels = [ColorMask::R, ColorMask::G, ColorMask::B, ColorMask::A];
    let equations = [blend.get_color(), blend.get_alpha()];
    (
        channels.map(|channel| blend.get_color_mask().contains(channel)),
        equations.map(|equation| {
            [
                equation.src() as u8,
                equation.dst() as u8,
                equation.op() as u8,
            ]
        }),
    )
}

fn color_rank<C: serigraph::Color>(source: Source<C>) -> [u8; 3] {
    let color = source.color().to_rgba();
    match C::HAS_ALPHA {
        true => [color.b(), color.g(), color.r()],
        false => [color.r(), color.g(), color.b()],
    }
}
