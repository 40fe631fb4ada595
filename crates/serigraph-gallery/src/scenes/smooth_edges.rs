//! One still life, on a multisampled and dithered target and on a plain one in turn.

use serigraph::prelude::*;
use serigraph::present::{Presenter, WithBands};
use serigraph::{Error, shape};

use crate::layout::{Label, Rgb565Target};
use crate::motion::{percent, placement, point, step_at};
use crate::scene::{Scene, SceneInput};
use crate::{art, studio};

pub const SCENE: Scene = Scene {
    name: "smooth-edges",
    about: "Multisampling, alpha to coverage and dithering, switched on and off",
    frames: FRAMES,
    extra_words: 0,
    view: |_| studio::VIEW,
    draw,
};

const FRAMES: u32 = 480;
const FRAMES_EACH: u32 = 60;

type Plain = Format<Rgb565, Depth16, NoStencil>;
type Smooth = Dithered<Format<Rgb565, Depth16, NoStencil, Msaa4>>;

fn draw(input: SceneInput<'_>, presenter: &mut dyn Presenter) -> Result<(), Error> {
    let draw = step_at(
        &[draw_on::<Smooth>, draw_on::<Plain>],
        FRAMES_EACH,
        input.frame,
    );
    draw(input, presenter)
}

fn draw_on<T: Rgb565Target>(
    input: SceneInput<'_>,
    presenter: &mut dyn Presenter,
) -> Result<(), Error> {
    let is_smooth = T::SAMPLES > 1;
    let prelit = Pass::new(&const { Unlit::new(VertexColor) });
    let ivory = Pass::new(&const { Lambert::new(Rgba::rgb(255, 244, 228)) });
    let azure = Pass::new(&const { Lambert::new(Rgba::rgb(88, 150, 255)) });
    let frond = Unlit::new(Leaf);
    let leaves = match is_smooth {
        true => Pass::new(&frond).alpha_to_mask(true),
        false => Pass::new(&frond).cutoff(128),
    }
    .cull(Cull::Off);

    let mut slots = [DrawSlot::<T>::EMPTY; 5];
    let mut frame = Frame::new(presenter.size(), &input.camera, &mut slots)?;
    frame.set_clear(Clear::KEEP_COLOR);
    frame.set_lighting(studio::LIGHTING);
    let turn = Angle::from_ratio(input.frame, FRAMES);
    frame.add(
        Object::new(&art::plinth::MESH)
            .name("floor")
            .material(&prelit),
    )?;
    let plant = placement(percent(75), turn, point(-65, 0, -45));
    frame.add(
        Object::new(&art::pot::MESH)
            .name("pot")
            .material(&prelit)
            .at(plant),
    )?;
    frame.add(
        Object::new(&art::fern::MESH)
            .name("fern")
            .material(&leaves)
            .at(plant),
    )?;
    // Where these two cut each other, only the samples' depths make the edge.
    let spot = point(80, 62, 75);
    let tumble = Transform::rotation_x(turn + Angle::from_ratio(1, 12));
    let cube = tumble.then(placement(
        percent(44),
        turn + Angle::from_ratio(1, 10),
        spot,
    ));
    frame.add(
        Object::new(&shape::CUBE)
            .name("cube")
            .material(&ivory)
            .at(cube),
    )?;
    frame.add(
        Object::new(shape::sphere::<2>())
            .name("ball")
            .material(&azure)
            .at(placement(percent(58), Angle::ZERO, spot)),
    )?;

    let label = Label::footer(if is_smooth {
        "4x MSAA, dithered"
    } else {
        "plain"
    });
    presenter.show(&WithBands::new(&frame.prepare(), |band| {
        studio::dusk(band);
        band.draw_objects()?;
        label.draw(band);
        Ok(())
    }))
}

/// The fern's texture and colours, with alpha steepened about a half. Only the rim of a leaf is
/// then partly covered.
struct Leaf;

impl Paint for Leaf {
    type Varying = (Uv, Rgba);
    type Color = Rgba;

    fn vertex(&self, vertex: Vertex<'_>) -> Self::Varying {
        (vertex.uv(), vertex.color())
    }

    #[inline(always)]
    fn color(&self, (uv, tint): Self::Varying) -> Rgba {
        let color = art::frond::TEXTURE.sample(uv).tinted(tint);
        color.with_alpha(color.a().saturating_sub(64).saturating_mul(2))
    }
}
