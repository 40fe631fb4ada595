//! Building, reading and printing states and sources.

use serigraph_blend::{Blend, BlendOp, ColorMask, Equation, Factor, Rgb565, Rgba, Source};

#[test]
fn builders_set_colour_and_alpha_apart() {
    let terms = |equation: Equation| (equation.src(), equation.dst(), equation.op());
    let both = |blend: Blend| [terms(blend.get_color()), terms(blend.get_alpha())];
    assert_eq!(
        both(Blend::default()),
        [(Factor::One, Factor::Zero, BlendOp::Add); 2]
    );

    let blend = Blend::new(Factor::DstColor, Factor::SrcAlpha).op(BlendOp::Sub);
    let color = (Factor::DstColor, Factor::SrcAlpha, BlendOp::Sub);
    assert_eq!(both(blend), [color; 2]);
    let apart = blend
        .alpha(Factor::Zero, Factor::One)
        .alpha_op(BlendOp::Max);
    assert_eq!(
        both(apart),
        [color, (Factor::Zero, Factor::One, BlendOp::Max)]
    );
    assert_eq!(Blend::ALPHA.op(BlendOp::Min).op(BlendOp::Add), Blend::ALPHA);
}

#[test]
fn masks_print_as_in_shaderlab() {
    assert_eq!(ColorMask::default().to_string(), "RGBA");
    assert_eq!(ColorMask::NONE.to_string(), "0");
    assert_eq!(
        (ColorMask::A | ColorMask::G | ColorMask::A).to_string(),
        "GA"
    );
    assert_eq!(format!("{:?}", ColorMask::RGB), "ColorMask(RGB)");
}

#[test]
fn an_alpha_mask_writes_nothing_in_rgb565() {
    let writes = |mask| {
        let blend = Blend::ALPHA.color_mask(mask);
        (blend.writes::<Rgb565>(), blend.writes::<Rgba>())
    };
    assert_eq!(writes(ColorMask::NONE), (false, false));
    assert_eq!(writes(ColorMask::A), (false, true));
    assert_eq!(writes(ColorMask::B), (true, true));
}

#[test]
fn a_source_is_one_word_of_colour_and_alpha() {
    let narrow = Source::new(Rgb565::new(31, 2, 3), 200);
    assert_eq!(
        (narrow.color(), narrow.alpha(), size_of_val(&narrow)),
        (Rgb565::new(31, 2, 3), 200, 4)
    );
    let wide = Source::new(Rgba::new(1, 2, 3, 4), 200);
    assert_eq!(format!("{wide:?}"), "Source(Rgba(1, 2, 3, 200), 200)");
    assert_eq!(Source::<Rgba>::default(), Rgba::TRANSPARENT.into());
}
