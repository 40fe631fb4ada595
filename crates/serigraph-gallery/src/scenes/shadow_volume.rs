//! A lamp moves among blocks and a ring, whose shadows sweep the floor.

use serigraph::prelude::*;
use serigraph::present::Presenter;
use serigraph::{Error, Facet, Flat, Light};
use serigraph_effects::{ShadowTint, ShadowVolume};

use crate::layout::Label;
use crate::motion::{box_at, orbit, oscillate, percent, placement, point};
use crate::scene::{Scene, SceneInput};
use crate::studio::{self, AZURE, CORAL, MINT};

pub const SCENE: Scene = Scene {
    name: "shadow-volume",
    about: "Stencil shadows, which need no map",
    frames: FRAMES,
    extra_words: 0,
    view: |_| studio::VIEW,
    draw,
};

const FRAMES: u32 = 480;

const RING: &Mesh = shape::torus::<1, 28>();
static RING_FACETS: [Facet; 64] = facets(RING);
static CUBE_FACETS: [Facet; 12] = facets(&shape::CUBE);

static TINT: ShadowTint = ShadowTint::new(Rgba::rgb(112, 104, 170));
const BULB: Pass = Pass::new(&Unlit::new(Rgba::rgb(255, 244, 200)));
const FACETED: Pass = Pass::flat(&Flat::new(Lambert::new(CORAL)));
const GREEN: Pass = Pass::new(&Lambert::new(MINT));
const BLUE: Pass = Pass::new(&Lambert::new(AZURE));

const fn facets<const N: usize>(mesh: &Mesh<'_>) -> [Facet; N] {
    match Facet::find(mesh) {
        Ok(facets) => facets,
        Err(_) => panic!("the mesh has another number of triangles"),
    }
}

fn draw(input: SceneInput<'_>, presenter: &mut dyn Presenter) -> Result<(), Error> {
    let turn = Angle::from_ratio(input.frame, FRAMES);
    let height = oscillate(turn * 2, percent(215), percent(170));
    let lamp = orbit(
        turn - const { Angle::from_degrees(110.0) },
        percent(95),
        height,
    );
    let light = Light::point(lamp, Rgba::WHITE, Fx::MAX);
    // Long enough to reach the floor's edge.
    let volume = |facets| ShadowVolume::new(facets, light, percent(450));
    let (of_ring, of_cube) = (volume(&RING_FACETS[..]), volume(&CUBE_FACETS[..]));

    let tumble = Transform::rotation_x(turn * 3 + const { Angle::from_degrees(20.0) });
    let ring = tumble.then(placement(percent(58), turn * 2, point(0, 75, 10)));
    let block = const { placement(percent(26), Angle::from_degrees(30.0), point(-110, 26, 60)) };
    let pillar = const { box_at(point(15, 50, 15), point(110, 50, -30)) };

    let mut slots = [DrawSlot::EMPTY; 9];
    let mut frame = studio::frame(&input, presenter, &mut slots)?;
    frame.set_lighting(Lighting::new(lamp, percent(55), percent(50)));
    studio::plinth(&mut frame)?;
    for (name, volume_name, mesh, surface, shadow, placed) in [
        ("ring", "ring's volume", RING, &FACETED, &of_ring, ring),
        (
            "block",
            "block's volume",
            &shape::CUBE,
            &GREEN,
            &of_cube,
            block,
        ),
        (
            "pillar",
            "pillar's volume",
            &shape::CUBE,
            &BLUE,
            &of_cube,
            pillar,
        ),
    ] {
        frame.add(Object::new(mesh).name(name).material(surface).at(placed))?;
        frame.add(
            Object::new(mesh)
                .name(volume_name)
                .material(shadow)
                .at(placed),
        )?;
    }
    TINT.submit(&mut frame)?;
    frame.add(
        Object::new(shape::sphere::<1>())
            .name("bulb")
            .material(&BULB)
            .at(placement(percent(8), Angle::ZERO, lamp)),
    )?;
    studio::show(
        frame,
        &[Label::footer(format_args!("stencil shadows"))],
        presenter,
    )
}
