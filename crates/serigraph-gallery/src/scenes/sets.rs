//! A knot and a ball each set a stencil bit, and stripes are painted on a combination of the two.

use serigraph::Error;
use serigraph::prelude::*;
use serigraph::present::Presenter;
use serigraph_effects::{Bit, Confined, Mark, Marker, Region, ScreenSpace, StencilView, cover};

use crate::art;
use crate::layout::{Label, Layout};
use crate::motion::{fraction_of_turn, oscillate_angle, percent, placement, point, step_at};
use crate::scene::{Scene, SceneInput};
use crate::studio::{self, AZURE, CORAL};

pub const SCENE: Scene = Scene {
    name: "sets",
    about: "Union, intersection and difference in the stencil, a screen-space texture, and the buffer itself",
    frames: FRAMES,
    extra_words: 0,
    view: |_| studio::DIAGRAM,
    draw,
};

const FRAMES_EACH: u32 = 90;
const FRAMES: u32 = FRAMES_EACH * STEPS.len() as u32;

const A: Bit = Bit::B0;
const B: Bit = Bit::B1;

/// With no region, the stencil buffer is shown.
const STEPS: &[(&str, Option<Region>)] = &[
    ("knot and ball", Some(Region::intersection(A, B))),
    ("knot or ball", Some(Region::union(A, B))),
    ("knot but not ball", Some(Region::difference(A, B))),
    ("all but the knot", Some(Region::outside(Mark::bit(A)))),
    ("stencil 0, 1, 2 and 3", None),
];

static VALUES: StencilView = StencilView::new(&[
    Rgba::BLACK,
    Rgba::rgb(85, 85, 85),
    Rgba::rgb(170, 170, 170),
    Rgba::WHITE,
]);

fn draw(input: SceneInput<'_>, presenter: &mut dyn Presenter) -> Result<(), Error> {
    let &(name, region) = step_at(STEPS, FRAMES_EACH, input.frame);
    let time = Angle::from_ratio(input.frame, FRAMES_EACH);
    let tile = Size::new_equal(Layout::new(presenter.size()).length(16) as u32);
    let stripes = ScreenSpace::new(&art::stripes::TEXTURE, tile)
        .scroll(Uv::new(fraction_of_turn(time * 2), Fx::ZERO));
    let paint = region.map(|region| Confined::new(stripes, region).z_test(Compare::Always));

    let mut slots = [DrawSlot::EMPTY; 3];
    let mut frame = studio::frame(&input, presenter, &mut slots)?;
    let knot = placement(percent(180), oscillate_angle(time, 25), point(-60, 10, 0));
    let ball =
        point(90, 0, 0) + Vec3::new(time.sin() * percent(45), time.cos() * percent(30), Fx::ZERO);
    frame.add(
        Object::new(&art::knot::MESH)
            .name("knot")
            .material(const { &Marker::set(Lambert::new(CORAL), A) })
            .at(knot),
    )?;
    frame.add(
        Object::new(&shape::SPHERE)
            .name("ball")
            .material(const { &Marker::set(Lambert::new(AZURE), B) })
            .at(placement(percent(130), Angle::ZERO, ball)),
    )?;
    match &paint {
        Some(paint) => cover(&mut frame, paint)?,
        None => cover(&mut frame, &VALUES)?,
    }
    studio::show(frame, &[Label::footer(name)], presenter)
}
