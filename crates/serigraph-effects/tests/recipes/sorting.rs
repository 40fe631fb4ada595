//! Cutouts, two-pass transparency, and the four sorting problems with their remedies.

use serigraph::prelude::*;
use serigraph_effects::{Cutout, Opaque, Queued, Transparent, TwoPass};

use crate::stage::*;

/// Red on the left and clear on the right.
fn half_red() -> Unlit<Texture<'static, Rgba>> {
    Unlit::new(Texture::new(2, 1, &[Rgba::RED, Rgba::TRANSPARENT]).unwrap())
}

const BLUE: Unlit<Rgba> = Unlit::new(Rgba::BLUE);

/// Left and right, with `front` nearer than `back` but sorted before it.
fn sides(front: &dyn Material<Screen>, back: &dyn Material<Screen>) -> [Rgba; 2] {
    let picture = Picture::of_frame::<Rgba>(&CAMERA, |frame| {
        submit(frame, &[(sheet(0), back)]);
        let (mesh, place) = sheet(20);
        let near = Object::new(mesh).material(front).at(place);
        frame.add(near.pivot(Vec3::from_ints(0, 0, -1))).unwrap();
    });
    [picture.at(-9, 0), picture.at(9, 0)]
}

#[test]
fn a_cutout_keeps_alpha_from_the_cutoff_up_and_is_opaque_there() {
    let texels = [0, 127, 128, 255].map(|alpha| Rgba::RED.with_alpha(alpha));
    let cutout = Cutout::new(Unlit::new(Texture::<Rgba>::new(4, 1, &texels).unwrap()));
    assert_eq!(Material::<Screen>::queue(&cutout), Queue::ALPHA_TEST);
    for (material, kept) in [
        (cutout, [false, false, true, true]),
        (cutout.cutoff(1), [false, true, true, true]),
        (cutout.cutoff(255), [false, false, false, true]),
    ] {
        let picture = Picture::of(&[(sheet(0), &material)]);
        for (x, kept) in [-24, -8, 8, 24].into_iter().zip(kept) {
            assert_eq!(picture.at(x, 0), if kept { Rgba::RED } else { BACKGROUND });
            assert_eq!(picture.depth_at(x, 0) < 1.0, kept);
        }
    }
}

#[test]
fn cutouts_look_right_in_any_order() {
    for queue in [2449, 2450, 2451] {
        let back = Queued::new(Cutout::new(BLUE), Queue::new(queue));
        assert_eq!(
            sides(&Cutout::new(half_red()), &back),
            [Rgba::RED, Rgba::BLUE]
        );
    }
}

#[test]
fn two_passes_blend_each_pixel_once_with_the_nearest_surface() {
    let lit = Lambert::new(Rgba::WHITE);
    let solid = Picture::of(&[(ring(), &Opaque::new(lit))]);
    let faded = Picture::of(&[(ring(), &TwoPass::new(lit, 128))]);
    for (solid, &faded) in solid.colors.iter().zip(&faded.colors) {
        assert_near(faded, [solid.r() / 2; 3], 1);
    }
}

#[test]
fn problem_1_one_pass_is_denser_where_a_mesh_overlaps_itself() {
    let white = Unlit::new(Rgba::WHITE);
    let twice = |material: &dyn Material<Screen>| {
        let picture = Picture::of(&[(ring(), material)]);
        picture
            .colors
            .iter()
            .filter(|color| color.r() > 180)
            .count()
    };
    assert!(twice(&Transparent::alpha(Faded::new(white, 128))) > 50);
    assert_eq!(twice(&TwoPass::new(white, 128)), 0);
}

#[test]
fn problem_2_z_write_punches_a_hole_even_with_clear_texels() {
    let front = Transparent::alpha(half_red()).z_write(true);
    let back = Transparent::alpha(BLUE).z_write(true);
    assert_eq!(sides(&front, &back), [Rgba::RED, BACKGROUND]);

    let right = [Rgba::RED, Rgba::BLUE];
    assert_eq!(sides(&Cutout::new(half_red()), &back), right);
    assert_eq!(sides(&Queued::new(front, Queue::new(3001)), &back), right);
    assert_eq!(sides(&front, &Opaque::new(BLUE)), right);
}

#[test]
fn z_test_always_fills_the_hole_but_covers_opaque_objects() {
    let always = Transparent::alpha(BLUE).z_test(Compare::Always);
    assert_eq!(
        sides(&Transparent::alpha(half_red()).z_write(true), &always)[1],
        Rgba::BLUE
    );
    assert_eq!(sides(&flat(Rgba::RED), &always), [Rgba::BLUE; 2]);
}

#[test]
fn problem_3_without_z_write_the_surface_behind_is_painted_over() {
    let (front, back) = (Transparent::alpha(half_red()), Transparent::alpha(BLUE));
    assert_eq!(sides(&front, &back), [Rgba::BLUE; 2]);

    let right = [Rgba::RED, Rgba::BLUE];
    assert_eq!(sides(&Cutout::new(half_red()), &back), right);
    assert_eq!(sides(&Queued::new(front, Queue::new(3001)), &back), right);
}

#[test]
fn problem_4_the_mix_depends_on_which_centre_is_nearer() {
    let [red, blue] = [Rgba::RED, Rgba::BLUE].map(|color| Unlit::new(color.with_alpha(128)));
    let mix = |blend, red_z| {
        let (red, blue) = (Transparent::new(red, blend), Transparent::new(blue, blend));
        Picture::of(&[(sheet(red_z), &red), (sheet(0), &blue)]).at(0, 0)
    };
    assert_near(mix(Blend::ALPHA, -1), [64, 0, 128], 1);
    assert_near(mix(Blend::ALPHA, 1), [128, 0, 64], 1);
    assert_eq!(mix(Blend::ADDITIVE, -1), mix(Blend::ADDITIVE, 1));
}
