//! The cameras, light, materials and backdrop that the small scenes share.

use serigraph::prelude::*;
use serigraph::present::{Presenter, Viewpoint, WithBands};
use serigraph::{Error, PreparedFrame};

use crate::art;
use crate::layout::{self, Label, Rgb565Target};
use crate::motion::point;
use crate::scene::SceneInput;

/// Looks down on the [`plinth`].
pub const VIEW: Viewpoint = Viewpoint {
    eye: point(0, 380, 820),
    target: point(0, 50, 0),
    field_of_view: Angle::from_degrees(29.0),
    near: fx(5.0),
    far: fx(13.0),
};

/// Looks along −z with little perspective. At z = 0 one unit is 40 pixels of the layout.
pub const DIAGRAM: Viewpoint = Viewpoint {
    eye: Vec3::from_ints(0, 0, 30),
    target: Vec3::ZERO,
    field_of_view: Angle::from_degrees(11.421),
    near: fx(24.0),
    far: fx(36.0),
};

pub const LIGHTING: Lighting = Lighting::new(Vec3::from_ints(-3, 6, 5), fx(0.8), fx(0.25));

pub const CORAL: &Ramp = &Ramp::between(Rgba::rgb(90, 14, 70), Rgba::rgb(255, 118, 96));
pub const MINT: &Ramp = &Ramp::between(Rgba::rgb(0, 62, 76), Rgba::rgb(104, 244, 150));
pub const AZURE: &Ramp = &Ramp::between(Rgba::rgb(26, 22, 120), Rgba::rgb(88, 176, 255));
pub const IVORY: &Ramp = &Ramp::between(Rgba::rgb(80, 74, 130), Rgba::rgb(255, 250, 240));

/// Shows light that was baked into a mesh's colours.
pub const PRELIT: Pass = Pass::new(&Unlit::new(VertexColor));

/// Vertex colours under the frame's light, with shade that turns violet instead of grey.
#[derive(Clone, Copy)]
pub struct VertexLit;

impl Shader for VertexLit {
    type Uniforms = ObjectLighting;
    type Varying = Rgba;
    type Output = Rgba;

    fn uniforms(&self, draw: &DrawInfo<'_>) -> ObjectLighting {
        draw.lighting()
    }

    fn vertex(&self, light: &ObjectLighting, vertex: Vertex<'_>) -> Rgba {
        let dark = !light.level(vertex.normal()).get();
        let shade = Rgba::rgb(!(dark / 2), !(dark - dark / 4), !(dark / 2));
        vertex.color().tinted(shade)
    }

    #[inline(always)]
    fn fragment(&self, color: Rgba, _: Fragment) -> Rgba {
        color
    }
}

/// A lit frame that does not clear its colour, because [`show`] draws a backdrop.
#[inline]
pub fn frame<'s, 'a>(
    input: &SceneInput<'_>,
    presenter: &dyn Presenter,
    slots: &'s mut [DrawSlot<'a>],
) -> Result<Frame<'s, 'a>, Error> {
    let mut frame = Frame::new(presenter.size(), &input.camera, slots)?;
    frame.set_clear(Clear::KEEP_COLOR);
    frame.set_lighting(LIGHTING);
    Ok(frame)
}

/// Adds a disc of radius 2 with its top at y = 0.
pub fn plinth(frame: &mut Frame<'_, '_>) -> Result<(), Error> {
    frame.add(
        Object::new(&art::plinth::MESH)
            .name("floor")
            .material(&PRELIT),
    )
}

/// Shows a frame between the backdrop and its labels.
#[inline]
pub fn show(
    frame: Frame<'_, '_>,
    labels: &[Label],
    presenter: &mut dyn Presenter,
) -> Result<(), Error> {
    show_over(dusk, frame, labels, presenter)
}

/// The usual backdrop.
pub fn dusk<T: Rgb565Target>(band: &mut Band<'_, '_, T>) {
    const DUSK: &[(i32, Rgba)] = &[(0, Rgba::rgb(14, 16, 40)), (240, Rgba::rgb(46, 44, 96))];
    layout::gradient(band, DUSK);
}

/// [`show`], over another backdrop.
#[inline]
pub fn show_over(
    backdrop: fn(&mut Band<'_, '_>),
    frame: Frame<'_, '_>,
    labels: &[Label],
    presenter: &mut dyn Presenter,
) -> Result<(), Error> {
    presenter.show(&with_2d(&frame.prepare(), backdrop, labels))
}

/// A frame between a backdrop and labels.
#[inline]
pub fn with_2d<'f, 'a>(
    frame: &'f PreparedFrame<'a>,
    backdrop: fn(&mut Band<'_, '_>),
    labels: &'f [Label],
) -> WithBands<'f, 'a, Format, impl Fn(&mut Band<'_, '_>) -> Result<(), Error> + Sync> {
    WithBands::new(frame, move |band| {
        backdrop(band);
        band.draw_objects()?;
        labels.iter().for_each(|label| label.draw(band));
        Ok(())
    })
}
