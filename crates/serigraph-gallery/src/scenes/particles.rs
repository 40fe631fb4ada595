//! A camp fire: two meshes of sprites, whose blend factors change as it burns.

use serigraph::Error;
use serigraph::prelude::*;
use serigraph::present::Presenter;
use serigraph_effects::{Particle, Sprite, Sprites};

use crate::art;
use crate::layout::Label;
use crate::motion::{fraction_of_turn, golden_angle, orbit, oscillate, percent, step_at, unorm8};
use crate::scene::{Scene, SceneInput};
use crate::studio::{self, PRELIT};

pub const SCENE: Scene = Scene {
    name: "particles",
    about: "Sprites that face the camera, with tint, intensity, vertex colour and blend factors",
    frames: FRAMES,
    extra_words: 0,
    view: |_| studio::VIEW,
    draw,
};

const FRAMES_EACH: u32 = 120;
const FRAMES: u32 = FRAMES_EACH * STEPS.len() as u32;

/// Blend factors, and the flames' tint.
const STEPS: [(Factor, Factor, Rgba); 3] = [
    (Factor::SrcAlpha, Factor::One, Rgba::rgb(255, 130, 40)),
    (
        Factor::SrcAlpha,
        Factor::OneMinusSrcAlpha,
        Rgba::rgb(255, 170, 70),
    ),
    (Factor::SrcAlpha, Factor::One, Rgba::rgb(50, 130, 255)),
];

const SPARK_COLORS: [Rgba; 3] = [
    Rgba::rgb(255, 200, 50),
    Rgba::rgb(255, 90, 40),
    Rgba::rgb(255, 240, 170),
];

/// One of `count` puffs that rise, shrink and redden, in a flame about 2 tall.
pub fn flame(index: usize, count: usize, time: Angle) -> Sprite {
    let age = fraction_of_turn(time + Angle::from_ratio(index as u32, count as u32));
    let (remaining, fade_in) = (Fx::ONE - age, (age * 8).min(Fx::ONE));
    let center = orbit(
        golden_angle(index) + time,
        remaining * percent(24),
        percent(30) + age * percent(160),
    );
    let color = Rgba::new(
        255,
        unorm8(percent(35) + remaining),
        unorm8(remaining),
        unorm8(fade_in * remaining * 2),
    );
    Sprite::new(center, percent(20) + remaining * percent(48), color)
}

fn spark(index: usize, time: Angle) -> Sprite {
    let life = time + golden_angle(index);
    let age = fraction_of_turn(life);
    let center = orbit(
        life + golden_angle(3 * index),
        percent(40) + age * percent(120),
        percent(30) + age * 2,
    );
    let alpha = unorm8(oscillate(life, Fx::ZERO, Fx::ONE * 3));
    Sprite::new(
        center,
        percent(11),
        SPARK_COLORS[index % 3].with_alpha(alpha),
    )
}

fn draw(input: SceneInput<'_>, presenter: &mut dyn Presenter) -> Result<(), Error> {
    let &(source, destination, tint) = step_at(&STEPS, FRAMES_EACH, input.frame);
    let time = Angle::from_ratio(input.frame, FRAMES_EACH);
    let intensity = oscillate(time, percent(120), percent(70));

    let flames = Sprites::<12>::new(&input.camera, |index| flame(index, 12, time * 3));
    let sparks = Sprites::<14>::new(&input.camera, |index| spark(index, time));
    let (flames, sparks) = (flames.mesh()?, sparks.mesh()?);
    let plain = Particle::new(&art::glow::TEXTURE).factors(source, destination);
    let fire = plain.tint(tint).intensity(intensity);

    let mut slots = [DrawSlot::EMPTY; 4];
    let mut frame = studio::frame(&input, presenter, &mut slots)?;
    studio::plinth(&mut frame)?;
    frame.add(
        Object::new(&art::hearth::MESH)
            .name("hearth")
            .material(&PRELIT),
    )?;
    // With one pivot, their order stays the same as their bounds move.
    frame.add(
        Object::new(&flames)
            .name("flames")
            .material(&fire)
            .pivot(Vec3::ZERO),
    )?;
    frame.add(
        Object::new(&sparks)
            .name("sparks")
            .material(&plain)
            .pivot(Vec3::ZERO),
    )?;
    let labels = [
        Label::new(120, 203, format_args!("{source:?} {destination:?}")),
        Label::header(format_args!(
            "intensity {:3}%",
            (intensity * 100).to_bits() >> 16
        )),
    ];
    studio::show(frame, &labels, presenter)
}
