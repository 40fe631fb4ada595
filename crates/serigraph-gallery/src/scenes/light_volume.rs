//! Three coloured lights move over a dark floor, and the camera flies into a fourth.

use serigraph::Error;
use serigraph::prelude::*;
use serigraph::present::{Presenter, Viewpoint};
use serigraph_effects::{LightVolume, Opaque};

use crate::art;
use crate::layout::Label;
use crate::motion::{box_at, orbit, oscillate, percent, placement, point};
use crate::scene::{Scene, SceneInput};
use crate::studio::{self, IVORY};

pub const SCENE: Scene = Scene {
    name: "light-volume",
    about: "Overlapping hard-edged lights, with the camera outside and inside",
    frames: FRAMES,
    extra_words: 0,
    view,
    draw,
};

const FRAMES: u32 = 480;

const LIGHTS: [(&str, LightVolume); 3] = [
    ("red light", LightVolume::anywhere(Rgba::rgb(230, 30, 40))),
    ("green light", LightVolume::anywhere(Rgba::rgb(20, 200, 50))),
    ("blue light", LightVolume::anywhere(Rgba::rgb(20, 70, 255))),
];

/// A large light that hangs over the near edge of the floor.
const LAMP: LightVolume = LightVolume::anywhere(Rgba::rgb(150, 100, 20));
const LAMP_CENTER: Vec3 = point(0, 200, 400);
const LAMP_RADIUS: Fx = fx(3.4);

const SLATE: &Ramp = &Ramp::between(Rgba::rgb(16, 16, 36), Rgba::rgb(84, 88, 128));
const STONE: &dyn Material = &Opaque::new(Lambert::new(SLATE));
const FLOOR: Pass = Pass::new(&Unlit::new((VertexColor, Rgba::rgb(120, 110, 120))));

fn view(frame: u32) -> Viewpoint {
    let nearness = oscillate(Angle::from_ratio(frame, FRAMES), Fx::ZERO, Fx::ONE);
    Viewpoint {
        eye: point(0, 500, 680) - point(0, 150, 200) * nearness,
        target: point(0, 10, 20),
        field_of_view: const { Angle::from_degrees(31.0) },
        near: Fx::ONE,
        far: Fx::ONE * 14,
    }
}

fn draw(input: SceneInput<'_>, presenter: &mut dyn Presenter) -> Result<(), Error> {
    let turn = Angle::from_ratio(input.frame, FRAMES);
    let ball = |radius, center| placement(radius, Angle::ZERO, center);

    let mut slots = [DrawSlot::EMPTY; 11];
    let mut frame = studio::frame(&input, presenter, &mut slots)?;
    frame.add(
        Object::new(&art::plinth::MESH)
            .name("floor")
            .material(&FLOOR),
    )?;
    frame.add(
        Object::new(&shape::CUBE)
            .name("block")
            .material(STONE)
            .at(const { placement(percent(32), Angle::from_degrees(30.0), point(-115, 32, 10)) }),
    )?;
    frame.add(
        Object::new(&shape::CUBE)
            .name("pillar")
            .material(STONE)
            .at(const { box_at(point(18, 60, 18), point(20, 60, -125)) }),
    )?;
    frame.add(
        Object::new(shape::sphere::<2>())
            .name("ball")
            .material(STONE)
            .at(ball(percent(38), point(115, 38, 30))),
    )?;

    for (index, (name, light)) in (0..).zip(&LIGHTS) {
        let spread = oscillate(turn * 3, percent(62), percent(105));
        let center = orbit(turn * 2 + Angle::from_ratio(index, 3), spread, percent(30));
        frame.add(
            Object::new(shape::sphere::<2>())
                .name(name)
                .material(light)
                .at(ball(percent(98), center)),
        )?;
        frame.add(
            Object::new(shape::sphere::<1>())
                .name("bulb")
                .material(const { &Opaque::new(Unlit::new(IVORY)) })
                .at(ball(percent(5), center)),
        )?;
    }
    frame.add(
        Object::new(&shape::SPHERE)
            .name("amber light")
            .material(&LAMP)
            .at(ball(LAMP_RADIUS, LAMP_CENTER)),
    )?;

    let is_inside = (input.camera.transform().origin() - LAMP_CENTER).length() < LAMP_RADIUS;
    let place = if is_inside { "inside" } else { "outside" };
    studio::show(
        frame,
        &[Label::new(120, 36, format_args!("{place} the amber light"))],
        presenter,
    )
}
