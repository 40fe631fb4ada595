//! Three coloured lights wander over a dark floor, and the camera flies into a fourth.

use serigraph::Error;
use serigraph::prelude::*;
use serigraph_effects::{LightVolume, Opaque};

use crate::motion::{boxed, orbit, percent, point, stand, swing};
use crate::page::Label;
use crate::studio::{self, IVORY};
use crate::{Scene, Shot, Stage, View, art};

pub const SCENE: Scene = Scene {
    name: "light-volume",
    about: "Overlapping hard-edged lights, with the camera outside and inside",
    frames: FRAMES,
    extra_words: 0,
    view,
    draw,
};

const FRAMES: u32 = 480;

const LIGHTS: [LightVolume; 3] = [
    LightVolume::anywhere(Rgba::rgb(230, 30, 40)),
    LightVolume::anywhere(Rgba::rgb(20, 200, 50)),
    LightVolume::anywhere(Rgba::rgb(20, 70, 255)),
];

/// A large light that hangs over the near edge of the floor.
const LAMP: LightVolume = LightVolume::anywhere(Rgba::rgb(150, 100, 20));
const LAMP_CENTER: Vec3 = point(0, 200, 400);
const LAMP_RADIUS: Fx = fx(3.4);

const SLATE: &Ramp = &Ramp::between(Rgba::rgb(16, 16, 36), Rgba::rgb(84, 88, 128));
const STONE: &dyn Material = &Opaque::new(Lambert::new(SLATE));
const FLOOR: Pass = Pass::new(&Unlit::new((VertexColor, Rgba::rgb(120, 110, 120))));

fn view(frame: u32) -> View {
    let nearness = swing(Angle::from_ratio(frame, FRAMES), Fx::ZERO, Fx::ONE);
    View {
        eye: point(0, 500, 680) - point(0, 150, 200) * nearness,
        target: point(0, 10, 20),
        field_of_view: const { Angle::from_degrees(31.0) },
        near: Fx::ONE,
        far: Fx::ONE * 14,
    }
}

fn draw(shot: Shot<'_>, stage: &mut dyn Stage) -> Result<(), Error> {
    let turn = Angle::from_ratio(shot.frame, FRAMES);
    let ball = |radius, center| stand(radius, Angle::ZERO, center);

    let mut slots = [DrawSlot::EMPTY; 11];
    let mut frame = studio::frame(&shot, stage, &mut slots)?;
    frame.submit(&art::plinth::MESH, &FLOOR, Transform::IDENTITY)?;
    frame.submit(
        &shape::CUBE,
        STONE,
        const { stand(percent(32), Angle::from_degrees(30.0), point(-115, 32, 10)) },
    )?;
    frame.submit(
        &shape::CUBE,
        STONE,
        const { boxed(point(18, 60, 18), point(20, 60, -125)) },
    )?;
    frame.submit(
        shape::sphere::<2>(),
        STONE,
        ball(percent(38), point(115, 38, 30)),
    )?;

    for (index, light) in (0..).zip(&LIGHTS) {
        let spread = swing(turn * 3, percent(62), percent(105));
        let center = orbit(turn * 2 + Angle::from_ratio(index, 3), spread, percent(30));
        frame.submit(shape::sphere::<2>(), light, ball(percent(98), center))?;
        frame.submit(
            shape::sphere::<1>(),
            const { &Opaque::new(Unlit::new(IVORY)) },
            ball(percent(5), center),
        )?;
    }
    frame.submit(&shape::SPHERE, &LAMP, ball(LAMP_RADIUS, LAMP_CENTER))?;

    let is_inside = (shot.camera.transform().origin() - LAMP_CENTER).length() < LAMP_RADIUS;
    let place = if is_inside { "inside" } else { "outside" };
    studio::show(
        frame,
        &[Label::new(120, 36, format_args!("{place} the amber light"))],
        stage,
    )
}
