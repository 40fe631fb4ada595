//! A fern and a bubble throw their shapes on the floor as the sun goes round.

use serigraph::Error;
use serigraph::prelude::*;
use serigraph_effects::{Cutout, ShadowCaster, ShadowMap, ShadowView, Shadowed, Transparent};

use crate::motion::{orbit, percent, point, stand, swing};
use crate::page::Label;
use crate::studio::{self, AZURE, PRELIT};
use crate::{Scene, Shot, Stage, art};

pub const SCENE: Scene = Scene {
    name: "cutout-shadow",
    about: "A shadow map whose casters honour the cutoff",
    frames: FRAMES,
    extra_words: (TEXELS + SCRATCH) / 2,
    view: |_| studio::VIEW,
    draw,
};

const FRAMES: u32 = 360;
const SIDE: u16 = 128;
const TEXELS: usize = SIDE as usize * SIDE as usize;
const SCRATCH: usize = SIDE as usize * 16;
const CUTOFF: u8 = 128;

const SAND: &Ramp = &Ramp::between(Rgba::rgb(52, 36, 110), Rgba::rgb(255, 226, 176));
const POT: Transform = stand(percent(80), Angle::ZERO, Vec3::ZERO);

fn draw(shot: Shot<'_>, stage: &mut dyn Stage) -> Result<(), Error> {
    let turn = Angle::from_ratio(shot.frame, FRAMES);
    let to_light = orbit(
        turn - const { Angle::from_degrees(130.0) },
        percent(65),
        Fx::ONE,
    );
    let fern = stand(percent(80), -turn, Vec3::ZERO);
    let height = swing(turn * 3, percent(55), percent(95));
    let bubble = stand(
        percent(30),
        Angle::ZERO,
        orbit(turn * 2 - Angle::QUARTER_TURN, percent(135), height),
    );

    let mut slots = [DrawSlot::EMPTY; 4];
    let mut frame = studio::frame(&shot, stage, &mut slots)?;
    let map = cast(to_light, fern, bubble, shot.extra)?;
    let floor = Shadowed::new(SAND, map).soft();
    let floor = Pass::new(&floor);
    let leaves = Cutout::new(Unlit::new((&art::frond::TEXTURE, VertexColor)))
        .cutoff(CUTOFF)
        .cull(Cull::Off);
    const GLASS: &dyn Material = &Transparent::alpha(Faded::new(Lambert::new(AZURE), 150));

    frame.set_lighting(Lighting::new(to_light, percent(92), percent(20)));
    frame.submit(&art::dais::MESH, &floor, Transform::IDENTITY)?;
    frame.submit(&art::pot::MESH, &PRELIT, POT)?;
    frame.submit(&art::fern::MESH, &leaves, fern)?;
    frame.submit(shape::sphere::<2>(), GLASS, bubble)?;
    studio::show(frame, &[Label::footing(format_args!("shadow map"))], stage)
}

/// Out of line, so that its slots are off the stack when the picture is drawn.
#[inline(never)]
fn cast(
    to_light: Vec3,
    fern: Transform,
    bubble: Transform,
    memory: &mut [u32],
) -> Result<ShadowMap<'_>, Error> {
    let sun = ShadowView::new(to_light, point(0, 20, 0), percent(180), SIDE);
    let leaves = ShadowCaster::new(Unlit::new(&art::frond::TEXTURE)).cutoff(CUTOFF);
    let mut slots = [DrawSlot::EMPTY; 3];
    let mut casters = sun.frame(&mut slots)?;
    casters.submit(&art::pot::MESH, &ShadowCaster::SOLID, POT)?;
    casters.submit(&art::fern::MESH, &leaves, fern)?;
    casters.submit(shape::sphere::<2>(), &ShadowCaster::SOLID, bubble)?;

    let (depths, scratch) = memory
        .split_at_mut_checked(TEXELS / 2)
        .ok_or(Error::FramebufferSize)?;
    sun.render(
        casters,
        bytemuck::cast_slice_mut(depths),
        bytemuck::cast_slice_mut(scratch),
    )
}
