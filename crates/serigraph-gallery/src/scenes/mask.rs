//! A cabinet whose four windows each look into a different room, all in the same place.

use serigraph::Error;
use serigraph::prelude::*;
use serigraph::present::Presenter;
use serigraph_effects::{Bit, Mark, Masked, Opaque, Transparent, Window};

use crate::art;
use crate::motion::{percent, placement, point};
use crate::scene::{Scene, SceneInput};
use crate::studio::{self, AZURE, CORAL, IVORY, MINT, VertexLit};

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
    name: &'static str,
    mesh: &'static Mesh<'static>,
    material: &'static dyn Material,
    /// The height of the mesh's origin, in hundredths.
    height: i16,
}

const fn room(
    bit: Bit,
    walls: &'static Ramp,
    name: &'static str,
    mesh: &'static Mesh<'static>,
    material: &'static dyn Material,
    height: i16,
) -> Room {
    Room {
        window: Window::new().mark(Mark::bit(bit)),
        walls: behind(bit, Lambert::new(walls)).cull(Cull::Front),
        name,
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
        "duck",
        &art::duck::MESH,
        &behind(Bit::B0, VertexLit),
        -85,
    ),
    room(
        Bit::B1,
        CORAL,
        "knot",
        &art::knot::MESH,
        &behind(Bit::B1, Lambert::new(MINT)),
        -10,
    ),
    room(
        Bit::B2,
        MINT,
        "crystal",
        &art::crystal::MESH,
        &behind(Bit::B2, Lambert::new(CORAL)),
        -10,
    ),
    room(
        Bit::B3,
        PLUM,
        "torus",
        &shape::TORUS,
        &behind(Bit::B3, Lambert::new(IVORY)),
        -20,
    ),
];

const GLASS: &dyn Material = &Transparent::alpha(Lambert::new(Rgba::new(190, 235, 255, 44)));

fn draw(input: SceneInput<'_>, presenter: &mut dyn Presenter) -> Result<(), Error> {
    let turn = Angle::from_ratio(input.frame, FRAMES);
    let cabinet = placement(
        percent(106),
        -turn - Angle::from_ratio(1, 14),
        point(0, 62, 0),
    );
    let eye = input.camera.transform().origin();

    // From outside, at most two windows face the camera.
    let mut slots = [DrawSlot::EMPTY; 9];
    let mut frame = studio::frame(&input, presenter, &mut slots)?;
    frame.add(
        Object::new(&art::cabinet::MESH)
            .name("cabinet")
            .material(const { &Opaque::new(VertexLit) })
            .at(cabinet),
    )?;
    for (side, room) in (0..).zip(&ROOMS) {
        let facing = Transform::rotation_y(Angle::QUARTER_TURN * side).then(cabinet);
        let pane = Transform::translation(Vec3::Z).then(facing);
        if pane.vector(Vec3::Z).dot(eye - pane.origin()) <= 0 {
            continue;
        }
        frame.add(
            Object::new(&shape::QUAD)
                .name("window")
                .material(&room.window)
                .at(pane),
        )?;
        frame.add(
            Object::new(&shape::QUAD)
                .name("glass")
                .material(GLASS)
                .at(pane),
        )?;
        frame.add(
            Object::new(&art::room::MESH)
                .name("walls")
                .material(&room.walls)
                .at(cabinet),
        )?;
        let inside = placement(percent(92), turn * 2, point(0, room.height, 0));
        frame.add(
            Object::new(room.mesh)
                .name(room.name)
                .material(room.material)
                .at(inside.then(facing)),
        )?;
    }
    studio::show(frame, &[], presenter)
}
