//! The queue that a material gets by default, and the order within one.

use proptest::collection::vec;
use proptest::prelude::*;
use serigraph::prelude::*;

use crate::support::*;

const TINTS: [Rgba; 4] = [Rgba::RED, Rgba::GREEN, Rgba::BLUE, Rgba::WHITE];
const SHADERS: [Unlit<Rgba>; 4] = [tint(0), tint(1), tint(2), tint(3)];
const GLASS: [Pass<Screen>; 4] = [
    glass(&SHADERS[0]),
    glass(&SHADERS[1]),
    glass(&SHADERS[2]),
    glass(&SHADERS[3]),
];

const fn tint(index: usize) -> Unlit<Rgba> {
    Unlit::new(TINTS[index].with_alpha(128))
}

const fn glass(shader: &Unlit<Rgba>) -> Pass<'_, Screen> {
    Pass::new(shader)
        .cull(Cull::Off)
        .z_write(false)
        .blend(Blend::ALPHA)
}

/// A user's material, which names no queue.
struct Own<'a>(&'a [Pass<'a, Screen>]);

impl Material<Screen> for Own<'_> {
    fn passes(&self, run: &mut dyn FnMut(Pass<'_, Screen>)) {
        self.0.iter().copied().for_each(run);
    }
}

/// Up to four panes, one behind another in any order, and a white wall behind them.
fn panes() -> impl Strategy<Value = (Eye, Vec<Quad>)> {
    let distances = Just(vec![6.0, 9.0, 12.0, 15.0]).prop_shuffle();
    (Eye::any(), distances, vec(vector(1.0), 2..=4)).prop_map(|(eye, distances, shifts)| {
        let panes = distances
            .into_iter()
            .zip(shifts)
            .map(|(distance, shift)| Quad {
                center: eye.point(add(shift, [0.0, 0.0, distance])),
                ..eye.square(0.0, 2.5, 0.0)
            });
        (eye, panes.chain([eye.square(20.0, 9.0, 0.0)]).collect())
    })
}

/// Each pixel is its panes, blended from far to near over the wall.
#[track_caller]
fn assert_blended(picture: &Picture, eye: &Eye, quads: &[Quad]) {
    let mut deepest = 0;
    for (pixel, hits) in eye.cast(quads) {
        deepest = deepest.max(hits.len());
        let exact = hits.iter().rfold([0.0; 3], |behind, &(quad, _)| {
            match quad + 1 == quads.len() {
                true => [255.0; 3],
                false => times(
                    add(
                        behind,
                        [Rgba::r, Rgba::g, Rgba::b].map(|channel| channel(TINTS[quad]).into()),
                    ),
                    0.5,
                ),
            }
        });
        let seen = Rgba::from(picture.colors[pixel]);
        let error = minus([seen.r(), seen.g(), seen.b()].map(f64::from), exact);
        assert!(
            error.iter().all(|error| error.abs() < 12.0),
            "pixel {pixel}: {seen:?} for {exact:?}"
        );
    }
    assert_eq!(deepest, quads.len());
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn glass_with_no_queue_is_blended_over_what_is_behind_it((eye, quads) in panes(), kind in 0..3) {
        let passes = GLASS.map(|pass| [pass]);
        let (lists, own) = (passes.each_ref().map(|pass| Passes::new(pass)), passes.each_ref().map(|pass| Own(pass)));
        let (wall, panes) = quads.split_last().unwrap();
        let picture = Picture::of(&eye.camera(), |frame| {
            for (index, pane) in panes.iter().enumerate() {
                let materials: [&dyn Material<Screen>; 3] = [&passes[index][0], &lists[index], &own[index]];
                frame.add(pane.object(materials[kind as usize]))?;
            }
            frame.add(wall.object(&WHITE))
        })?;
        assert_blended(&picture, &eye, &quads);
    }

    /// The origins are far from the vertices, or are the same for all.
    #[test]
    fn meshes_and_parts_are_sorted_by_the_centres_of_their_bounds(
        (eye, quads) in panes(),
        origins in vec(vector(60.0), 4),
        kind in 0..4,
    ) {
        let (wall, panes) = quads.split_last().unwrap();
        let materials = Vec::from_iter(GLASS[..panes.len()].iter().map(|pass| pass as &dyn Material<Screen>));
        let shifted = |(pane, &origin): (&Quad, &V)| mesh_of(&[Quad { center: minus(pane.center, origin), ..*pane }]);
        let (apart, together) = (Vec::from_iter(panes.iter().zip(&origins).map(shifted)), mesh_of(panes));
        let model = bake(panes.chunks(1));
        let parts = Vec::from_iter(model.parts().map(|part| part.mesh()));
        let picture = Picture::of(&eye.camera(), |frame| {
            frame.add(wall.object(&WHITE))?;
            match kind {
                0 => frame.add(Object::new(&together).materials(&materials)),
                1 => frame.add(Object::new(model).materials(&materials)),
                2 => parts.iter().zip(&materials).try_for_each(|(mesh, &material)| frame.add(Object::new(mesh).material(material))),
                _ => (0..panes.len()).try_for_each(|index| frame.submit(&apart[index], materials[index], Transform::translation(fixed(origins[index])))),
            }
        })?;
        assert_blended(&picture, &eye, &quads);
    }
}

#[test]
fn only_a_blended_pass_that_nothing_opaque_backs_makes_a_material_transparent() {
    let (solid, glass) = (WHITE.cull(Cull::Back), GLASS[0].cull(Cull::Back));
    let no_color = Blend::OFF.color_mask(ColorMask::NONE);
    for (passes, queue) in [
        (&[solid][..], Queue::GEOMETRY),
        (&[solid.z_write(false)], Queue::GEOMETRY),
        (&[glass.z_write(true)], Queue::GEOMETRY),
        (
            &[glass.blend(Blend::ALPHA.color_mask(ColorMask::NONE))],
            Queue::GEOMETRY,
        ),
        (&[solid, glass], Queue::GEOMETRY),
        (&[glass], Queue::TRANSPARENT),
        (&[glass.blend(Blend::MULTIPLY)], Queue::TRANSPARENT),
        (
            &[glass.blend(Blend::OFF.op(BlendOp::Max))],
            Queue::TRANSPARENT,
        ),
        (&[solid.blend(no_color), glass], Queue::TRANSPARENT),
        (&[solid, glass.cull(Cull::Off)], Queue::TRANSPARENT),
        (&[solid, glass.z_test(Compare::Greater)], Queue::TRANSPARENT),
    ] {
        assert_eq!(
            [Own(passes).queue(), Passes::new(passes).queue()],
            [queue; 2],
            "{passes:?}"
        );
        if let [pass] = passes {
            assert_eq!(pass.queue(), queue, "{pass:?}");
        }
        assert_eq!(
            Passes::new(passes).in_queue(Queue::GEOMETRY).queue(),
            Queue::GEOMETRY
        );
    }
}

#[test]
fn objects_that_share_a_pivot_draw_in_the_order_added() {
    let eye = Eye::new([0.0; 3], [0.0, 0.0, -1.0], [0.0, 1.0, 0.0]);
    let [near, far] = [5.0, 9.0].map(|distance| mesh_of(&[eye.square(distance, 9.0, 0.0)]));
    let [red, green] = [RED, GREEN].map(|pass| pass.z_write(false));
    let picture = Picture::of(&eye.camera(), |frame| {
        [(&near, &red), (&far, &green)]
            .into_iter()
            .try_for_each(|(mesh, pass)| {
                frame.add(
                    Object::new(mesh)
                        .material(pass)
                        .queue(Queue::OVERLAY)
                        .pivot(Vec3::ZERO),
                )
            })
    });
    assert_eq!(
        picture.unwrap().colors,
        [Rgba::GREEN.to_rgb565(); SIDE * SIDE]
    );
}
