//! A duck that walks round a wall, for the effects that show what is hidden.

use serigraph::Error;
use serigraph::prelude::*;
use serigraph::present::{Presenter, Viewpoint};
use serigraph_effects::Opaque;

use crate::motion::{box_at, orbit, oscillate_angle, percent, placement, point};
use crate::scene::SceneInput;
use crate::{art, studio};

pub const FRAMES: u32 = 300;

/// Low enough for the wall to hide all of the duck.
pub const VIEW: Viewpoint = Viewpoint {
    eye: point(0, 270, 820),
    target: point(0, 40, 0),
    ..studio::VIEW
};

const BRICKS: &dyn Material = &Opaque::new(Lambert::new(&art::bricks::TEXTURE));

/// Draws the duck in `material`. It starts half hidden.
pub fn draw(
    material: &dyn Material,
    input: SceneInput<'_>,
    presenter: &mut dyn Presenter,
) -> Result<(), Error> {
    let mut slots = [DrawSlot::EMPTY; 3];
    let mut frame = studio::frame(&input, presenter, &mut slots)?;
    studio::plinth(&mut frame)?;
    let wall = const { box_at(point(80, 92, 12), point(0, 92, 0)) };
    frame.add(
        Object::new(&shape::CUBE)
            .name("wall")
            .material(BRICKS)
            .at(wall),
    )?;

    let time = Angle::from_ratio(input.frame, FRAMES);
    let angle = time + Angle::from_ratio(3, 5);
    let walk = placement(
        percent(100),
        angle + Angle::QUARTER_TURN,
        orbit(angle, percent(142), Fx::ZERO),
    );
    let waddle = Transform::rotation_z(oscillate_angle(time * 12, 6));
    frame.add(
        Object::new(&art::duck::MESH)
            .name("duck")
            .material(material)
            .at(waddle.then(walk)),
    )?;
    studio::show(frame, &[], presenter)
}
