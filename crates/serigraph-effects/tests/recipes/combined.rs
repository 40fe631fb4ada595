//! Stencil effects with their default marks, on the same pixels.

use serigraph::prelude::*;
use serigraph_effects::{Bit, HiddenOutline, LightVolume, Mark, Masked, Silhouette, Window};

use crate::stage::*;

#[test]
fn effects_of_different_kinds_draw_as_if_each_had_a_bit_of_its_own() {
    let light = Rgba::rgb(0, 90, 0);
    let (window, wall) = (Window::new(), Masked::new(Unlit::new(Rgba::GRAY)));
    let hero = Silhouette::new(Unlit::new(Rgba::BLUE), Rgba::RED.with_alpha(128));
    let ally = HiddenOutline::new(Unlit::new(Rgba::CYAN), Rgba::YELLOW, fx(0.2));
    let draw = |materials: [&dyn Material<Screen>; 5]| {
        let shapes = [
            sheet(40),
            left_half(0),
            ball([-6, 0, -20], 14),
            ball([-3, 12, -30], 12),
            ball([0, 0, -5], 30),
        ];
        Picture::of(&Vec::from_iter(shapes.into_iter().zip(materials)))
    };
    let [a, b, c, d] = [Bit::B0, Bit::B1, Bit::B2, Bit::B3].map(Mark::bit);
    for lamp in [
        LightVolume::from_outside,
        LightVolume::anywhere,
        LightVolume::counted,
    ]
    .map(|new| new(light))
    {
        let apart = draw([
            &window.mark(a),
            &wall.mark(a),
            &hero.mark(b),
            &ally.mark(c),
            &lamp.mark(d),
        ]);
        assert_eq!(
            draw([&window, &wall, &hero, &ally, &lamp]).colors,
            apart.colors,
            "{lamp:?}"
        );

        let one = Mark::ONE;
        let shared = draw([
            &window,
            &wall,
            &hero.mark(one),
            &ally.mark(one),
            &lamp.mark(one),
        ]);
        assert_ne!(shared.colors, apart.colors, "the effects meet");
    }
}
