//! A planet burns away to its core, and grows back.

use serigraph::Error;
use serigraph::prelude::*;
use serigraph::present::Presenter;
use serigraph_effects::{Dissolve, Opaque};

use crate::layout::Label;
use crate::motion::{oscillate, percent};
use crate::scene::{Scene, SceneInput};
use crate::{art, studio};

pub const SCENE: Scene = Scene {
    name: "dissolve",
    about: "An 8-bit noise texture eats a surface away, with an over-bright border",
    frames: FRAMES,
    extra_words: 0,
    view: |_| studio::DIAGRAM,
    draw,
};

const FRAMES: u32 = 360;

const EMBER: &Ramp = &Ramp::between(Rgba::rgb(30, 6, 30), Rgba::rgb(150, 36, 44));

fn draw(input: SceneInput<'_>, presenter: &mut dyn Presenter) -> Result<(), Error> {
    let turn = Angle::from_ratio(input.frame, FRAMES);
    let amount = oscillate(turn * 2 + Angle::from_ratio(1, 3), Fx::ZERO, percent(102)).min(Fx::ONE);
    let surface = Lambert::new(art::planet::TEXTURE.sampler().bilinear());
    let crust = Dissolve::new(surface, art::noise::TEXTURE.sampler().bilinear(), amount)
        .border(percent(13))
        .glow(Rgba::rgb(255, 70, 0), Fx::ONE * 2);

    let mut slots = [DrawSlot::EMPTY; 2];
    let mut frame = studio::frame(&input, presenter, &mut slots)?;
    frame.set_lighting(const { Lighting::new(Vec3::from_ints(-3, 4, 6), fx(0.75), fx(0.4)) });
    let spin = Transform::rotation_y(turn)
        .then(const { Transform::rotation_z(Angle::from_degrees(-20.0)) });
    let sized = |radius| spin.then(Transform::scale(percent(radius)));
    frame.add(
        Object::new(&shape::SPHERE)
            .name("core")
            .material(const { &Opaque::new(Lambert::new(EMBER)) })
            .at(sized(150)),
    )?;
    frame.add(
        Object::new(shape::sphere::<4>())
            .name("crust")
            .material(&crust)
            .at(sized(200)),
    )?;
    let footer = Label::footer(format_args!("amount {:3}%", (amount * 100).to_bits() >> 16));
    studio::show(frame, &[footer], presenter)
}
