//! An orange ball, lit and unlit, in each blend preset as the light dims and brightens.

use serigraph::prelude::*;
use serigraph::present::Presenter;
use serigraph::{Error, PixelFormat};
use serigraph_effects::{Multiply, Transparent};

use crate::layout::{self, Label, Layout};
use crate::motion::{oscillate, percent, placement, unorm8};
use crate::scene::{Scene, SceneInput};
use crate::studio;

pub const SCENE: Scene = Scene {
    name: "blend-presets",
    about: "All six blend presets, lit and unlit, as the light dims",
    frames: FRAMES,
    extra_words: 0,
    view: |_| studio::DIAGRAM,
    draw,
};

const FRAMES: u32 = 180;

const ORANGE: Rgba = Rgba::new(240, 120, 40, 178);

/// A name, and the lit and unlit materials.
type Preset = (&'static str, [&'static dyn Material; 2]);

macro_rules! preset {
    ($name:literal, $material:path) => {
        (
            $name,
            [
                &$material(Lambert::new(ORANGE)),
                &$material(Unlit::new(ORANGE)),
            ],
        )
    };
}

const PRESETS: [Preset; 6] = [
    preset!("alpha", Transparent::alpha),
    preset!("additive", Transparent::additive),
    preset!("One One", Transparent::additive_without_alpha),
    preset!("soft add", Transparent::soft_additive),
    preset!("multiply", Multiply::new),
    preset!("double", Multiply::double),
];

/// The middle of a preset's pair, in the layout.
const fn cell(index: usize) -> (i16, i16) {
    (50 + 70 * (index % 3) as i16, 80 + 70 * (index / 3) as i16)
}

fn draw(input: SceneInput<'_>, presenter: &mut dyn Presenter) -> Result<(), Error> {
    let mut slots = [DrawSlot::EMPTY; 12];
    let mut frame = studio::frame(&input, presenter, &mut slots)?;
    let light = oscillate(Angle::from_ratio(input.frame, FRAMES), Fx::ONE, Fx::ZERO);
    frame.set_lighting(Lighting::new(
        Vec3::from_ints(-3, 5, 6),
        light * percent(85),
        light >> 2,
    ));

    for (index, (name, materials)) in PRESETS.iter().enumerate() {
        for (&material, shift) in materials.iter().zip([-13, 13]) {
            let (x, y) = cell(index);
            let center = Vec3::from_ints(x + shift - 120, 120 - y + shift / 2, 0) * (Fx::ONE / 40);
            frame.add(
                Object::new(shape::sphere::<2>())
                    .name(name)
                    .material(material)
                    .at(placement(percent(48), Angle::ZERO, center)),
            )?;
        }
    }
    let labels = core::array::from_fn::<_, 8, _>(|index| match PRESETS.get(index) {
        Some((name, _)) => Label::new(cell(index).0, cell(index).1 + 34, name),
        None if index == PRESETS.len() => Label::header("lit, then unlit"),
        None => Label::footer(format_args!(
            "light {:3}%",
            u32::from(unorm8(light)) * 100 / 255
        )),
    });
    studio::show_over(stripes, frame, &labels, presenter)
}

/// Draws light and dark stripes, since some presets show only over one of them.
fn stripes(band: &mut Band<'_, '_>) {
    const COLORS: [Rgba; 2] = [Rgba::rgb(100, 150, 200), Rgba::rgb(36, 52, 100)];
    let layout = Layout::of(band);
    for (y, row) in layout::rows(band) {
        let color = COLORS[((layout.row(y) - 10).div_euclid(35) & 1) as usize];
        row.fill(Rgb565::store(color.to_rgb565()));
    }
}
