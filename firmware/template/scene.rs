//! What the board shows.

use serigraph::Error;
use serigraph::asset::Model;
use serigraph::prelude::*;
use serigraph_display::Stage;

/// Use `Stencil8` in place of `NoStencil` for masks, outlines and mirrors.
pub type Buffers = Format<Rgb565, Depth16, NoStencil>;

const FRAMES_PER_TURN: u32 = 240;

// Constants do their floating point at compile time.
const CAMERA: Camera = Camera::perspective(Angle::from_degrees(30.0), fx(2.8), fx(5.2)).look_at(
    Vec3::from_f32(0.0, 1.4, 3.75),
    Vec3::ZERO,
    Vec3::Y,
);
const LIGHTING: Lighting = Lighting::new(Vec3::from_ints(-1, 2, 2), fx(0.7), fx(0.3));
const BACKGROUND: Clear = Clear::color(Rgba::rgb(24, 32, 56));

/// Draws frame number `number`. Each part of each object takes one of `slots`.
pub fn show<'a>(
    model: &'a Model<'a>,
    number: u32,
    slots: &mut [DrawSlot<'a, Buffers>],
    screen: &mut impl Stage,
) -> Result<(), Error> {
    let mut frame = Frame::new(screen.size(), &CAMERA, slots)?;
    frame.set_clear(BACKGROUND);
    frame.set_lighting(LIGHTING);
    let turn = Angle::from_ratio(number % FRAMES_PER_TURN, FRAMES_PER_TURN);
    frame.submit_model(model, Transform::rotation_y(turn))?;
    screen.show(&frame.prepare())
}
