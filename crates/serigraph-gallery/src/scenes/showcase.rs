//! A lighthouse on a floating island at dusk, which uses most of the effects.
//!
//! The beam and the fire are additive, and the fire lights the ground with two stencil volumes.
//! The palms are cut out, the clouds fade in two passes, the crystal dissolves, and the duck shows
//! through the tower as a silhouette. The sky and the title are drawn on each band in 2D.

mod sky;
mod water;

use serigraph::Error;
use serigraph::prelude::*;
use serigraph::present::{Presenter, Viewpoint, WithBands};
use serigraph_effects::{
    Bit, Cutout, Dissolve, LightVolume, Mark, Particle, Silhouette, Sprite, Sprites, Transparent,
    TwoPass,
};

use super::particles::flame;
use crate::art;
use crate::motion::{
    fraction_of_turn, orbit, oscillate, oscillate_angle, percent, placement, point,
};
use crate::scene::{Scene, SceneInput};
use crate::studio::{PRELIT, VertexLit};

pub const SCENE: Scene = Scene {
    name: "showcase",
    about: "A floating island at dusk that combines many effects, under a 2D title",
    frames: FRAMES,
    extra_words: 0,
    view,
    draw,
};

const FRAMES: u32 = 480;

/// These positions match `art/island.rs`.
const TOWER: Vec3 = point(-10, 0, -10);
const LANTERN: Vec3 = TOWER.plus(point(0, 154, 0));
const HEARTH: Vec3 = point(-78, 0, 82);

const PALMS: &dyn Material = &Cutout::new(Unlit::new((&art::frond::TEXTURE, VertexColor)))
    .cutoff(70)
    .cull(Cull::Off);
const BEAM: &dyn Material = &Transparent::soft_additive(Unlit::new(VertexColor)).cull(Cull::Off);
const CLOUD: &dyn Material = &TwoPass::new(Unlit::new(VertexColor), 190);
const FIRE: &dyn Material = &Particle::new(&art::glow::TEXTURE).tint(Rgba::rgb(255, 150, 50));
const FIRELIGHT: LightVolume =
    LightVolume::anywhere(Rgba::rgb(128, 38, 0)).mark(Mark::bit(Bit::B0));
const DUCK: &dyn Material = &Silhouette::new(VertexLit, Rgba::new(255, 214, 50, 150))
    .even()
    .mark(Mark::bit(Bit::B1));
const HALO: Rgba = Rgba::new(230, 255, 255, 200);
const ICE: &Ramp = &Ramp::between(Rgba::rgb(30, 110, 220), Rgba::rgb(170, 255, 250));

fn view(frame: u32) -> Viewpoint {
    Viewpoint {
        eye: orbit(
            oscillate_angle(Angle::from_ratio(frame, FRAMES), 28),
            Fx::ONE * 10,
            percent(340),
        ),
        target: point(0, 6, 0),
        field_of_view: const { Angle::from_degrees(26.0) },
        near: Fx::ONE * 6,
        far: Fx::ONE * 15,
    }
}

fn draw(input: SceneInput<'_>, presenter: &mut dyn Presenter) -> Result<(), Error> {
    let time = Angle::from_ratio(input.frame, FRAMES);
    let flames = Sprites::<6>::new(&input.camera, |index| flame(index, 6, time * 16));
    let flames = flames.mesh()?;
    let halo = Sprites::<1>::new(&input.camera, |_| {
        Sprite::new(Vec3::ZERO, percent(62), HALO)
    });
    let halo = halo.mesh()?;
    let water =
        Transparent::alpha(water::Falling::new(fraction_of_turn(time * 10))).cull(Cull::Off);
    let whole = oscillate(
        time * 2 + Angle::from_ratio(2, 7),
        percent(10),
        percent(150),
    );
    let crystal = Dissolve::new(Lambert::new(ICE), &art::noise::TEXTURE, whole)
        .border(percent(18))
        .glow(Rgba::rgb(255, 60, 200), Fx::ONE);

    let mut slots = [DrawSlot::EMPTY; 13];
    let mut frame = Frame::new(presenter.size(), &input.camera, &mut slots)?;
    frame.set_clear(Clear::KEEP_COLOR);
    frame.set_lighting(const { Lighting::new(Vec3::from_ints(6, 4, 5), fx(0.7), fx(0.4)) });
    frame.add(
        Object::new(&art::island::MESH)
            .name("island")
            .material(&PRELIT),
    )?;
    frame.add(
        Object::new(&art::palm_crowns::MESH)
            .name("palm leaves")
            .material(PALMS),
    )?;
    frame.add(
        Object::new(&art::waterfall::MESH)
            .name("waterfall")
            .material(&water),
    )?;
    frame.add(
        Object::new(&flames)
            .name("flames")
            .material(FIRE)
            // Sharing the firelight's pivot keeps the two in one order as the flames flicker.
            .pivot(Vec3::ZERO)
            .at(const { placement(percent(28), Angle::ZERO, HEARTH) }),
    )?;
    frame.add(
        Object::new(&halo)
            .name("lantern halo")
            .material(FIRE)
            .at(Transform::translation(LANTERN)),
    )?;
    add_moving_parts(&mut frame, &crystal, time)?;

    presenter.show(&WithBands::new(&frame.prepare(), |band| {
        sky::draw(band, time);
        band.draw_objects()?;
        sky::draw_title(band);
        Ok(())
    }))
}

/// Out of line, so that its transforms are off the stack while the bands are drawn.
#[inline(never)]
fn add_moving_parts<'a>(
    frame: &mut Frame<'_, 'a>,
    crystal: &'a dyn Material,
    time: Angle,
) -> Result<(), Error> {
    let sweep = time * 2 + Angle::from_ratio(1, 5);
    frame.add(
        Object::new(&art::beam::MESH)
            .name("beam")
            .material(BEAM)
            .at(placement(Fx::ONE, sweep, LANTERN)),
    )?;

    for (radius, rate) in [(34, 29), (58, 17)] {
        let radius = oscillate(time * rate, percent(radius), percent(radius + 4));
        frame.add(
            Object::new(shape::sphere::<2>())
                .name("firelight")
                .material(&FIRELIGHT)
                .at(placement(radius, Angle::ZERO, HEARTH)),
        )?;
    }

    let stroll = time * 2 - Angle::from_ratio(1, 40);
    let walk = placement(
        percent(25),
        stroll + Angle::QUARTER_TURN,
        TOWER + orbit(stroll, percent(64), Fx::ZERO),
    );
    let waddle = Transform::rotation_z(oscillate_angle(time * 32, 9));
    frame.add(
        Object::new(&art::duckling::MESH)
            .name("duck")
            .material(DUCK)
            .at(waddle.then(walk)),
    )?;

    let islet = point(182, 52, -45) + Vec3::Y * ((time * 3).sin() >> 4);
    frame.add(
        Object::new(&art::islet::MESH)
            .name("islet")
            .material(&PRELIT)
            .at(placement(percent(15), Angle::ZERO, islet)),
    )?;
    frame.add(
        Object::new(&art::crystal::MESH)
            .name("crystal")
            .material(crystal)
            .at(placement(percent(24), time * 3, islet + point(0, 30, 0))),
    )?;

    for (size, center, phase) in [
        (52, point(-140, -66, 135), time),
        (42, point(165, -62, 20), -time),
    ] {
        let drift = Vec3::X * (phase.sin() >> 2);
        frame.add(
            Object::new(&art::cloud::MESH)
                .name("cloud")
                .material(CLOUD)
                .at(placement(percent(size), Angle::ZERO, center + drift)),
        )?;
    }
    Ok(())
}
