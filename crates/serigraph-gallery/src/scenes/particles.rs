//! A camp fire: two meshes of sprites, whose blend factors change as it burns.

use serigraph::Error;
use serigraph::prelude::*;
use serigraph_effects::{Particle, Sprite, Sprites};

use crate::motion::{byte, orbit, percent, progress, scatter, slide, swing};
use crate::page::Label;
use crate::studio::{self, PRELIT};
use crate::{Scene, Shot, Stage, art};

pub const SCENE: Scene = Scene {
    name: "particles",
    about: "Sprites that face the camera, with tint, intensity, vertex colour and blend factors",
    frames: FRAMES,
    extra_words: 0,
    view: |_| studio::VIEW,
    draw,
};

const FRAMES_EACH: u32 = 120;
const FRAMES: u32 = FRAMES_EACH * LOOKS.len() as u32;

/// Blend factors, and the flames' tint.
const LOOKS: [(Factor, Factor, Rgba); 3] = [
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
    let age = progress(time + Angle::from_ratio(index as u32, count as u32));
    let (young, kindled) = (Fx::ONE - age, (age * 8).min(Fx::ONE));
    let center = orbit(
        scatter(index) + time,
        young * percent(24),
        percent(30) + age * percent(160),
    );
    let color = Rgba::new(
        255,
        byte(percent(35) + young),
        byte(young),
        byte(kindled * young * 2),
    );
    Sprite::new(center, percent(20) + young * percent(48), color)
}

fn spark(index: usize, time: Angle) -> Sprite {
    let life = time + scatter(index);
    let age = progress(life);
    let center = orbit(
        life + scatter(3 * index),
        percent(40) + age * percent(120),
        percent(30) + age * 2,
    );
    let alpha = byte(swing(life, Fx::ZERO, Fx::ONE * 3));
    Sprite::new(
        center,
        percent(11),
        SPARK_COLORS[index % 3].with_alpha(alpha),
    )
}

fn draw(shot: Shot<'_>, stage: &mut dyn Stage) -> Result<(), Error> {
    let &(source, destination, tint) = slide(&LOOKS, FRAMES_EACH, shot.frame);
    let time = Angle::from_ratio(shot.frame, FRAMES_EACH);
    let intensity = swing(time, percent(120), percent(70));

    let flames = Sprites::<12>::new(&shot.camera, |index| flame(index, 12, time * 3));
    let sparks = Sprites::<14>::new(&shot.camera, |index| spark(index, time));
    let (flames, sparks) = (flames.mesh()?, sparks.mesh()?);
    let plain = Particle::new(&art::glow::TEXTURE).factors(source, destination);
    let fire = plain.tint(tint).intensity(intensity);

    let mut slots = [DrawSlot::EMPTY; 4];
    let mut frame = studio::frame(&shot, stage, &mut slots)?;
    studio::plinth(&mut frame)?;
    frame.submit(&art::hearth::MESH, &PRELIT, Transform::IDENTITY)?;
    frame.submit(&flames, &fire, Transform::IDENTITY)?;
    frame.submit(&sparks, &plain, Transform::IDENTITY)?;
    let labels = [
        Label::new(120, 203, format_args!("{source:?} {destination:?}")),
        Label::heading(format_args!(
            "intensity {:3}%",
            (intensity * 100).to_bits() >> 16
        )),
    ];
    studio::show(frame, &labels, stage)
}
