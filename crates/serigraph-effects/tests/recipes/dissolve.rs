//! The dissolve, against its formula, for every value of noise.

use serigraph::prelude::*;
use serigraph_effects::{Dissolve, Opaque};

use crate::stage::*;

const BASE: Rgba = Rgba::rgb(40, 80, 120);
const BEHIND: Rgba = Rgba::rgb(0, 200, 0);
/// (255, 60, 10) × 2 added to the base, and clamped.
const GLOWING: [u8; 3] = [255, 200, 140];

/// What each of the 256 values of noise shows.
fn dissolved<P: serigraph::PixelFormat>(amount: Fx, width: Fx) -> Vec<Rgba> {
    let texels: Vec<_> = (0..=255).map(|red| Rgba::rgb(red, 255 - red, 9)).collect();
    let noise = Texture::<Rgba>::new(16, 16, &texels).unwrap();
    let material = Dissolve::new(Unlit::new(BASE), noise, amount)
        .border(width)
        .glow(Rgba::rgb(255, 60, 10), fx(2.0));
    let picture = Picture::of_frame::<P>(&CAMERA, |frame| {
        frame.set_clear(Clear::color(BEHIND));
        submit(frame, &[(sheet(0), &material)]);
    });
    (0..256)
        .map(|n| picture.at(n % 16 * 4 - 30, 30 - n / 16 * 4))
        .collect()
}

#[test]
fn every_texel_follows_the_formula() {
    for amount in [0.0, 0.03, 0.31, 0.5, 0.875, 0.999, 1.0] {
        for width in [0.0, 0.07, 0.25, 2.0] {
            let wide = dissolved::<Rgba>(fx(amount), fx(width));
            let packed = dissolved::<Rgb565>(fx(amount), fx(width));
            for n in 0..256 {
                let noise = n as f32 / 255.0;
                let expected = match (noise <= amount, (noise + width).min(1.0) <= amount) {
                    (false, _) => [0, 200, 0],
                    (true, false) => GLOWING,
                    (true, true) => [40, 80, 120],
                };
                assert_near(wide[n], expected, 0);
                assert_near(packed[n], expected, 8);
            }
        }
    }
}

#[test]
fn amounts_beyond_the_ends_are_held_to_them() {
    for width in [Fx::MIN, fx(0.1), Fx::MAX] {
        assert_eq!(dissolved::<Rgba>(Fx::MAX, width), [BASE; 256]);
        assert_eq!(
            dissolved::<Rgba>(Fx::MIN, width),
            dissolved::<Rgba>(Fx::ZERO, width)
        );
    }
}

#[test]
fn a_dissolve_hides_its_own_far_side_and_stores_no_depth_in_gaps() {
    let lit = Lambert::new(BASE);
    let (whole, gone) = (
        Dissolve::new(lit, Rgba::GRAY, Fx::ONE),
        Dissolve::new(lit, Rgba::GRAY, fx(0.4)),
    );
    let opaque = Picture::of(&[(ring(), &Opaque::new(lit))]);
    for (whole, gone) in [(whole, gone), (whole.solid(), gone.solid())] {
        assert_eq!(Picture::of(&[(ring(), &whole)]), opaque);
        assert_eq!(Picture::of(&[(ring(), &gone)]), Picture::of(&[]));
    }
    assert_eq!(
        Picture::of(&[(ring(), &whole.layered())]).depths,
        Picture::of(&[]).depths
    );
}
