//! What the board shows.

use serigraph::Error;
use serigraph::asset::Model;
use serigraph::prelude::*;
use serigraph::present::Presenter;

/// Use `Stencil8` in place of `NoStencil` for masks, outlines and mirrors.
pub type Buffers = Format<Rgb565, Depth16, NoStencil>;

const FRAMES_PER_TURN: u32 = 240;

// Constants do their floating point at compile time.
const CAMERA: Camera = Camera::perspective(deg(30.0), fx(0.3), fx(1000.0)).look_at(
    Vec3::from_f32(0.0, 1.4, 3.75),
    Vec3::ZERO,
    Vec3::Y,
);
const LIGHTING: Lighting = Lighting::new(Vec3::from_ints(-1, 2, 2), fx(0.7), fx(0.3));
const BACKGROUND: Clear = Clear::color(Rgba::rgb(24, 32, 56));

/// Adds the objects of frame number `number`.
fn scene<'a>(
    frame: &mut Frame<'_, 'a, Buffers>,
    model: &'a Model<'a>,
    number: u32,
) -> Result<(), Error> {
    frame.set_clear(BACKGROUND);
    frame.set_lighting(LIGHTING);
    let turn = Angle::from_ratio(number % FRAMES_PER_TURN, FRAMES_PER_TURN);
    frame.add(Object::new(model).rotate_y(turn))
}

/// Draws that frame with every core. Each part of each object takes one of `slots`.
pub fn show<'a>(
    model: &'a Model<'a>,
    number: u32,
    slots: &mut [DrawSlot<'a, Buffers>],
    screen: &mut impl Presenter,
) -> Result<(), Error> {
    let mut frame = Frame::new(screen.size(), &CAMERA, slots)?;
    scene(&mut frame, model, number)?;
    screen.show(&frame.prepare())
}
