//! A scene that uses all four units.
//!
//! Depth hides the glass behind the jewel. Stencil keeps the reflections on the mirror. Blend
//! makes glass and reflections translucent, and sort draws them from far to near.

mod shapes;

use serigraph::Error;
use serigraph::prelude::*;
use serigraph::present::{Presenter, Viewpoint};

use crate::scene::{Scene, SceneInput};
use shapes::{CRYSTAL, DISC, JEWEL, RIM};

pub const SCENE: Scene = Scene {
    name: "jewel",
    about: "A jewel and coloured glass over a mirror: depth, stencil, blend and sort together",
    frames: FRAMES,
    extra_words: 0,
    view: |_| VIEW,
    draw,
};

const FRAMES: u32 = 360;

const VIEW: Viewpoint = Viewpoint {
    eye: Vec3::from_f32(0.0, 2.9, 5.6),
    target: Vec3::from_f32(0.0, 0.5, 0.0),
    field_of_view: Angle::from_degrees(37.5),
    near: fx(3.5),
    far: fx(9.5),
};

/// The mirror marks its pixels and writes no depth, since depth would hide the reflections below it.
const MIRROR: Passes = Passes::new(&[Pass::new(&Unlit::new(Rgba::rgb(38, 54, 92).to_rgb565()))
    .z_write(false)
    .stencil(Stencil::reference(1).pass(StencilOp::Replace))])
.in_queue(Queue::BACKGROUND);
const IN_MIRROR: Stencil = Stencil::reference(1).compare(Compare::Equal);

const SILVER: Pass = Pass::new(&Lambert::new(Ramp::between(
    Rgba::rgb(30, 36, 60),
    Rgba::rgb(215, 226, 245),
)));

const GOLD: Ramp = Ramp::between(Rgba::rgb(120, 30, 0), Rgba::rgb(255, 226, 110));

/// Shows the far side through the near one.
struct Glass(Faded<Lambert<Ramp>>);

impl Material for Glass {
    fn queue(&self) -> Queue {
        Queue::TRANSPARENT
    }

    fn passes(&self, run: &mut dyn FnMut(Pass<'_>)) {
        let side = Pass::new(&self.0).z_write(false).blend(Blend::ALPHA);
        run(side.cull(Cull::Front));
        run(side);
    }
}

/// The material of a mirrored copy. Its queue comes before that of the glass.
struct Reflection(Faded<Lambert<Ramp>>);

impl Material for Reflection {
    fn queue(&self) -> Queue {
        Queue::TRANSPARENT.offset(-1)
    }

    fn passes(&self, run: &mut dyn FnMut(Pass<'_>)) {
        let pass = Pass::new(&self.0).z_write(false);
        run(pass.stencil(IN_MIRROR).blend(Blend::ALPHA));
    }
}

const fn faded(ramp: Ramp, opacity: u8) -> Faded<Lambert<Ramp>> {
    Faded::new(Lambert::new(ramp), opacity)
}

const fn glass(dark: Rgba, bright: Rgba) -> (Glass, Reflection) {
    (
        Glass(faded(Ramp::between(dark, bright), 100)),
        Reflection(faded(Ramp::between(dark, bright), 112)),
    )
}

const JEWEL_MATERIALS: (Pass, Reflection) =
    (Pass::new(&Lambert::new(GOLD)), Reflection(faded(GOLD, 150)));
const CRYSTAL_MATERIALS: &[(Glass, Reflection); 3] = &[
    glass(Rgba::rgb(0, 70, 160), Rgba::rgb(110, 255, 255)),
    glass(Rgba::rgb(130, 0, 70), Rgba::rgb(255, 130, 190)),
    glass(Rgba::rgb(0, 100, 50), Rgba::rgb(170, 255, 130)),
];

fn draw(input: SceneInput<'_>, presenter: &mut dyn Presenter) -> Result<(), Error> {
    let mut slots = [DrawSlot::EMPTY; 10];
    let mut frame = Frame::new(presenter.size(), &input.camera, &mut slots)?;
    frame.set_clear(Clear::color(const { Rgba::rgb(12, 14, 28) }));
    frame.set_lighting(const { Lighting::new(Vec3::from_ints(-4, 2, 6), fx(0.85), fx(0.2)) });
    frame.add(Object::new(&DISC).name("mirror").material(&MIRROR))?;
    frame.add(Object::new(&RIM).name("rim").material(&SILVER))?;

    let mut place = |[name, reflection_name]: [&'static str; 2],
                     mesh: &'static Mesh<'static>,
                     material,
                     reflection,
                     transform: Transform| {
        const UPSIDE_DOWN: Transform = Transform::scale_axes(Vec3::from_ints(1, -1, 1));
        frame.add(
            Object::new(mesh)
                .name(name)
                .material(material)
                .at(transform),
        )?;
        frame.add(
            Object::new(mesh)
                .name(reflection_name)
                .material(reflection)
                .at(transform.then(UPSIDE_DOWN)),
        )
    };
    let turn = Angle::from_ratio(input.frame, FRAMES);
    let spin = Transform::rotation_y(-turn)
        .then(const { Transform::rotation_z(Angle::from_degrees(-9.0)) });
    let hover = const { Transform::translation(Vec3::from_f32(0.0, 1.12, 0.0)) };
    place(
        ["jewel", "jewel's reflection"],
        &JEWEL,
        &JEWEL_MATERIALS.0,
        &JEWEL_MATERIALS.1,
        spin.then(hover),
    )?;

    for (index, (glass, reflection)) in (0..).zip(CRYSTAL_MATERIALS) {
        let phase = turn + Angle::from_ratio(5 + 16 * index, 48);
        let height = const { fx(0.72) } + (phase * 2).sin() / 8;
        let orbit = Transform::rotation_y(turn * 2)
            .then(Transform::translation(Vec3::new(
                Fx::ZERO,
                height,
                const { fx(1.25) },
            )))
            .then(Transform::rotation_y(phase));
        place(
            ["crystal", "crystal's reflection"],
            &CRYSTAL,
            glass,
            reflection,
            orbit,
        )?;
    }
    presenter.show(&frame.prepare())
}
