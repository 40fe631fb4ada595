//! The benchmark scenes, on Serigraph's public API, for microcontrollers and desktops alike.
//!
//! The build script bakes `benches/workloads`, or the folder that `SERIGRAPH_SCENES` names. Each
//! scene is a type, so a program that names one holds only that one's code and assets.

#![no_std]
#![forbid(unsafe_code)]

pub mod custom;

use serigraph::prelude::*;
use serigraph::{Error, PreparedFrame};

include!(concat!(env!("OUT_DIR"), "/scenes.rs"));

/// The scene at this place in [`NAMES`].
pub struct Numbered<const N: usize>;

/// One mesh in one material, drawn once or many times in each of [`FRAMES`] frames.
pub trait Scene: 'static {
    /// RGB565 and 16-bit depth, with stencil only if the scene uses it.
    type Screen: Target<Storage = u16, Depth = Depth16>;
    /// What each object is.
    const MESH: &'static Mesh<'static>;
    /// How each object looks.
    const MATERIAL: &'static dyn Material<Self::Screen>;
    /// Where each object is, frame after frame.
    const POSES: &'static [Transform];
    /// Flash that the baked mesh and texture take.
    const BAKED_BYTES: usize;
    /// How transparent surfaces are sorted, if that needs a pool.
    const ORDER: Option<Order<Self::Screen>>;
    /// Objects in a frame.
    const OBJECTS: usize = Self::POSES.len() / FRAMES;

    /// Submits and sorts the frame at `index`. There must be a slot for each object.
    fn prepare<'s>(
        index: usize,
        size: Size,
        slots: &'s mut [DrawSlot<'static, Self::Screen>],
    ) -> Result<PreparedFrame<'s, Self::Screen>, Error> {
        let mut frame = Frame::new(size, &CAMERA, slots)?;
        frame.set_clear(CLEAR);
        frame.set_lighting(LIGHTING);
        for &pose in Self::POSES
            .iter()
            .skip(index * Self::OBJECTS)
            .take(Self::OBJECTS)
        {
            frame.submit(Self::MESH, Self::MATERIAL, pose)?;
        }
        Ok(frame.prepare())
    }
}

/// Something to do with a scene that is chosen at run time; see [`visit`].
pub trait Visitor {
    /// What comes of it.
    type Output;

    /// Does it with scene `S`.
    fn visit<S: Scene>(self) -> Self::Output;
}

/// The number of the scene called `name`, for choosing one at compile time.
pub const fn number(name: &str) -> Option<usize> {
    let mut number = 0;
    while number < NAMES.len() {
        if same(NAMES[number].as_bytes(), name.as_bytes()) {
            return Some(number);
        }
        number += 1;
    }
    None
}

const fn same(a: &[u8], b: &[u8]) -> bool {
    match (a, b) {
        ([x, a @ ..], [y, b @ ..]) => *x == *y && same(a, b),
        _ => a.is_empty() && b.is_empty(),
    }
}

const fn vector([x, y, z]: [i32; 3]) -> Vec3 {
    Vec3::new(Fx::from_bits(x), Fx::from_bits(y), Fx::from_bits(z))
}

const fn pose([a, b, c]: [[i32; 4]; 3]) -> Transform {
    const fn row([x, y, z, w]: [i32; 4]) -> [Fx; 4] {
        [
            Fx::from_bits(x),
            Fx::from_bits(y),
            Fx::from_bits(z),
            Fx::from_bits(w),
        ]
    }
    Transform::from_rows([row(a), row(b), row(c)])
}
