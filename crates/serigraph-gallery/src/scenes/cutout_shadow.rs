//! A fern and a bubble cast shadows on the floor as the sun goes round.

use serigraph::Error;
use serigraph::prelude::*;
use serigraph::present::Presenter;
use serigraph_effects::{Cutout, ShadowCaster, ShadowMap, ShadowView, Shadowed, Transparent};

use crate::art;
use crate::layout::Label;
use crate::motion::{orbit, oscillate, percent, placement, point};
use crate::scene::{Scene, SceneInput};
use crate::studio::{self, AZURE, PRELIT};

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
const POT: Transform = placement(percent(80), Angle::ZERO, Vec3::ZERO);

fn draw(input: SceneInput<'_>, presenter: &mut dyn Presenter) -> Result<(), Error> {
    let turn = Angle::from_ratio(input.frame, FRAMES);
    let to_light = orbit(
        turn - const { Angle::from_degrees(130.0) },
        percent(65),
        Fx::ONE,
    );
    let fern = placement(percent(80), -turn, Vec3::ZERO);
    let height = oscillate(turn * 3, percent(55), percent(95));
    let bubble = placement(
        percent(30),
        Angle::ZERO,
        orbit(turn * 2 - Angle::QUARTER_TURN, percent(135), height),
    );

    let mut slots = [DrawSlot::EMPTY; 4];
    let mut frame = studio::frame(&input, presenter, &mut slots)?;
    let map = cast(to_light, fern, bubble, input.extra)?;
    let floor = Shadowed::new(SAND, map).soft();
    let floor = Pass::new(&floor);
    let leaves = Cutout::new(Unlit::new((&art::frond::TEXTURE, VertexColor)))
        .cutoff(CUTOFF)
        .cull(Cull::Off);
    const GLASS: &dyn Material = &Transparent::alpha(Faded::new(Lambert::new(AZURE), 150));

    frame.set_lighting(Lighting::new(to_light, percent(92), percent(20)));
    frame.add(Object::new(&art::dais::MESH).name("floor").material(&floor))?;
    frame.add(
        Object::new(&art::pot::MESH)
            .name("pot")
            .material(&PRELIT)
            .at(POT),
    )?;
    frame.add(
        Object::new(&art::fern::MESH)
            .name("fern")
            .material(&leaves)
            .at(fern),
    )?;
    frame.add(
        Object::new(shape::sphere::<2>())
            .name("bubble")
            .material(GLASS)
            .at(bubble),
    )?;
    studio::show(
        frame,
        &[Label::footer(format_args!("shadow map"))],
        presenter,
    )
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
    casters.add(
        Object::new(&art::pot::MESH)
            .material(&ShadowCaster::SOLID)
            .at(POT),
    )?;
    casters.add(Object::new(&art::fern::MESH).material(&leaves).at(fern))?;
    casters.add(
        Object::new(shape::sphere::<2>())
            .material(&ShadowCaster::SOLID)
            .at(bubble),
    )?;

    let (depths, scratch) = memory
        .split_at_mut_checked(TEXELS / 2)
        .ok_or(Error::FramebufferSize)?;
    sun.render(
        casters,
        bytemuck::cast_slice_mut(depths),
        bytemuck::cast_slice_mut(scratch),
    )
}
