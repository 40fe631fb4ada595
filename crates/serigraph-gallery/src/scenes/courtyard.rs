//! A duck that walks round a wall, for the effects that show what is hidden.

use serigraph::Error;
use serigraph::prelude::*;
use serigraph_effects::Opaque;

use crate::motion::{boxed, orbit, percent, point, stand, sway};
use crate::{Shot, Stage, View, art, studio};

pub const FRAMES: u32 = 300;

/// Low enough for the wall to hide all of the duck.
pub const VIEW: View = View {
    eye: point(0, 270, 820),
    target: point(0, 40, 0),
    ..studio::VIEW
};

const BRICKS: &dyn Material = &Opaque::new(Lambert::new(&art::bricks::TEXTURE));

/// Draws the duck in `material`. It starts half hidden.
pub fn draw(material: &dyn Material, shot: Shot<'_>, stage: &mut dyn Stage) -> Result<(), Error> {
    let mut slots = [DrawSlot::EMPTY; 3];
    let mut frame = studio::frame(&shot, stage, &mut slots)?;
    studio::plinth(&mut frame)?;
    let wall = const { boxed(point(80, 92, 12), point(0, 92, 0)) };
    frame.submit(&shape::CUBE, BRICKS, wall)?;

    let time = Angle::from_ratio(shot.frame, FRAMES);
    let angle = time + Angle::from_ratio(3, 5);
    let walk = stand(
        percent(100),
        angle + Angle::QUARTER_TURN,
        orbit(angle, percent(142), Fx::ZERO),
    );
    let waddle = Transform::rotation_z(sway(time * 12, 6));
    frame.submit(&art::duck::MESH, material, waddle.then(walk))?;
    studio::show(frame, &[], stage)
}
