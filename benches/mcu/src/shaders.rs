//! Draws a cube in each of several shaders, to show what one more costs in flash.
//!
//! `cargo xtask bench-growth` builds it with one shader, and with 16 more.

#![no_std]
#![no_main]

#[expect(dead_code, reason = "nothing is timed or sent")]
mod machine;

use serigraph::Error;
use serigraph::prelude::*;

const SIDE: u32 = 32;
const PIXELS: usize = (SIDE * SIDE) as usize;
const CAMERA: Camera = Camera::perspective(deg(30.0), fx(1.0), fx(10.0)).look_at(
    Vec3::from_ints(2, 2, 4),
    Vec3::ZERO,
    Vec3::Y,
);

/// Lit stripes. Each `KIND` compiles to code of its own, whose body is a few dozen instructions.
struct Stripes<const KIND: i32>;

impl<const KIND: i32> Shader for Stripes<KIND> {
    type Uniforms = ObjectLighting;
    type Varying = (Uv, Level);
    type Output = Rgb565;

    fn uniforms(&self, draw: &DrawInfo<'_>) -> ObjectLighting {
        draw.lighting()
    }

    fn vertex(&self, light: &ObjectLighting, vertex: Vertex<'_>) -> (Uv, Level) {
        let (uv, slide) = (vertex.uv(), Fx::from_bits(KIND));
        let uv = Uv::new(uv.u + slide, uv.v);
        (uv, light.level_at(vertex, vertex.normal()))
    }

    fn fragment(&self, (uv, level): (Uv, Level), _: Fragment) -> Rgb565 {
        let stripe = (uv.u.to_bits() + KIND * uv.v.to_bits()) >> 10;
        Rgb565::new(31, stripe as u8 & 63, KIND as u8).dimmed(level)
    }
}

macro_rules! passes {
    ($($kind:literal)*) => { &[$(Pass::new(&Stripes::<$kind>)),*] };
}

const PASSES: &[Pass] = match option_env!("SERIGRAPH_MORE_SHADERS") {
    Some(_) => passes!(2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18),
    None => passes!(2),
};

fn main() -> Result<(), Error> {
    let (mut colors, mut depths) = ([0; PIXELS], [Depth16::NEAR; PIXELS]);
    let mut stencils = [0; PIXELS];
    for (pass, kind) in PASSES.iter().zip(2..) {
        let mut slots = [DrawSlot::EMPTY; 1];
        let mut frame = Frame::new(Size::new_equal(SIDE), &CAMERA, &mut slots)?;
        frame.set_lighting(Lighting::new(Vec3::Y, Fx::ZERO, Fx::ONE));
        frame.add(Object::new(&shape::CUBE).material(pass))?;
        let (frame, scratch) = (frame.prepare(), Scratch::new().depth(&mut depths));
        (frame.painter(scratch.stencil(&mut stencils))).draw(0, &mut colors)?;
        // Under full light, the blue of the middle pixel tells which shader drew it.
        assert!(colors[PIXELS / 2 + SIDE as usize / 2] & 31 == kind);
    }
    Ok(())
}
