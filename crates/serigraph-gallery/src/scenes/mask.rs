//! A cabinet whose four windows each look into a different room, all in the same place.

use serigraph::Error;
use serigraph::prelude::*;
use serigraph_effects::{Bit, Mark, Masked, Opaque, Transparent, Window};

use crate::motion::{percent, point, stand};
use crate::studio::{self, AZURE, CORAL, Clay, IVORY, MINT};
use crate::{Scene, Shot, Stage, art};

pub const SCENE: Scene = Scene {
    name: "mask",
    about: "Stencil windows with tinted glass",
    frames: FRAMES,
    extra_words: 0,
    view: |_| studio::VIEW,
    draw,
};

const FRAMES: u32 = 400;

const PLUM: &Ramp = &Ramp::between(Rgba::rgb(40, 10, 80), Rgba::rgb(190, 110, 240));

/// What one side shows.
struct Room {
    window: Window,
    walls: Masked<Lambert<&'static Ramp>>,
    mesh: &'static Mesh<'static>,
    material: &'static dyn Material,
    /// Of the mesh's origin, in hundredths.
    height: i16,
}

const fn room(
    bit: Bit,
    walls: &'static Ramp,
    mesh: &'static Mesh<'static>,
    material: &'static dyn Material,
    height: i16,
) -> Room {
    Room {
        window: Window::new().mark(Mark::bit(bit)),
        walls: behind(bit, Lambert::new(walls)).cull(Cull::Front),
        mesh,
        material,
        height,
    }
}

const fn behind<S: Shader>(bit: Bit, surface: S) -> Masked<S> {
    Masked::new(surface).mark(Mark::bit(bit))
}

static ROOMS: [Room; 4] = [
    room(
        Bit::B0,
        AZURE,
        &art::duck::MESH,
        &behind(Bit::B0, Clay),
        -85,
    ),
    room(
        Bit::B1,
        CORAL,
        &art::knot::MESH,
        &behind(Bit::B1, Lambert::new(MINT)),
        -10,
    ),
    room(
        Bit::B2,
        MINT,
        &art::crystal::MESH,
        &behind(Bit::B2, Lambert::new(CORAL)),
        -10,
    ),
    room(
        Bit::B3,
        PLUM,
        &shape::TORUS,
        &behind(Bit::B3, Lambert::new(IVORY)),
        -20,
    ),
];

const GLASS: &dyn Material = &Transparent::alpha(Lambert::new(Rgba::new(190, 235, 255, 44)));

fn draw(shot: Shot<'_>, stage: &mut dyn Stage) -> Result<(), Error> {
    let turn = Angle::from_ratio(shot.frame, FRAMES);
    let cabinet = stand(
        percent(106),
        -turn - Angle::from_ratio(1, 14),
        point(0, 62, 0),
    );
    let eye = shot.camera.transform().origin();

    // From outside, at most two windows face the camera.
    let mut slots = [DrawSlot::EMPTY; 9];
    let mut frame = studio::frame(&shot, stage, &mut slots)?;
    frame.submit(&art::cabinet::MESH, const { &Opaque::new(Clay) }, cabinet)?;
    for (side, room) in (0..).zip(&ROOMS) {
        let facing = Transform::rotation_y(Angle::QUARTER_TURN * side).then(cabinet);
        let pane = Transform::translation(Vec3::Z).then(facing);
        if pane.vector(Vec3::Z).dot(eye - pane.origin()) <= 0 {
            continue;
        }
        frame.submit(&shape::QUAD, &room.window, pane)?;
        frame.submit(&shape::QUAD, GLASS, pane)?;
        frame.submit(&art::room::MESH, &room.walls, cabinet)?;
        let inside = stand(percent(92), turn * 2, point(0, room.height, 0));
        frame.submit(room.mesh, room.material, inside.then(facing))?;
    }
    studio::show(frame, &[], stage)
}
