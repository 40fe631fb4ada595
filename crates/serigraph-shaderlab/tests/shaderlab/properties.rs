//! Properties, references to them, and settings.

use serigraph::{
    Blend, BlendOp, ColorMask, Compare, Cull, Factor, Offset, Rgba, Stencil, StencilOp,
};
use serigraph_shaderlab::Property;

use crate::*;

fn with(commands: &str, value: impl ToString) -> Result<Material, Error> {
    Reader::new()
        .set("_X", value)
        .parse("test.shader", file("", &format!("Pass {{ {commands} }}")))
}

fn state_with(commands: &str, value: impl ToString) -> State {
    with(commands, value).unwrap().passes()[0].state()
}

#[test]
fn every_type_is_read() {
    let material = parse(file(
        r#"
        [Header(It's "free" text, with {braces. )] [Enum(Off,0,On,1)] _A ("A // (a)", float) = -1.5f
        _B("B",RANGE(-1, .5))=1e-05 _C ("C", Int) = 4.0
        _Color ("", Color) = (1, 0, 0, 0)
        [HDR][MainColor] _Tint ("", Color) = (2, .5, -1)
        _V ("", Vector) = (1, 2, 3, 4)
        _T ("", 2D) = "white" { LightmapMode } _U ("", 2DArray) = "" _W ("", any) = "bump" {}"#,
        "Pass {}",
    ))
    .unwrap();
    let names: Vec<_> = material.properties().map(|(name, _)| name).collect();
    assert_eq!(
        names,
        ["_A", "_B", "_C", "_Color", "_Tint", "_V", "_T", "_U", "_W"]
    );
    for (name, value) in [
        ("_A", Property::Number(-1.5)),
        ("_B", Property::Number(0.00001)),
        ("_Tint", Property::Color([2.0, 0.5, -1.0, 1.0])),
        ("_V", Property::Vector([1.0, 2.0, 3.0, 4.0])),
        ("_T", Property::Texture("white".into())),
    ] {
        assert_eq!(material.property(name), Some(&value));
    }
    assert_eq!(material.property("_a"), None);
    assert_eq!(material.main_color(), Some(Rgba::rgb(255, 128, 0)));
}

#[test]
fn numbers_follow_unitys_enums() {
    for (number, factor) in Factor::ALL.into_iter().enumerate() {
        assert_eq!(
            state_with("Blend [_X][_X]", number).get_blend(),
            Blend::new(factor, factor)
        );
    }
    for (number, op) in BlendOp::ALL.into_iter().enumerate() {
        assert_eq!(
            state_with("Blend One Zero BlendOp [_X]", number).get_blend(),
            Blend::OFF.op(op)
        );
    }
    for (number, op) in StencilOp::ALL.into_iter().enumerate() {
        assert_eq!(
            state_with("Stencil { Pass [_X] }", number).get_stencil(),
            Stencil::DEFAULT.pass(op)
        );
    }
    for (number, compare) in [Compare::Always]
        .into_iter()
        .chain(Compare::ALL)
        .enumerate()
    {
        assert_eq!(state_with("ZTest [ _X ]", number), DEFAULT.z_test(compare));
    }
    for (number, cull) in [Cull::Off, Cull::Front, Cull::Back].into_iter().enumerate() {
        assert_eq!(state_with("Cull [_X]", number), DEFAULT.cull(cull));
    }
    for (number, mask) in [
        (1, ColorMask::A),
        (2, ColorMask::B),
        (8, ColorMask::R),
        (14, ColorMask::RGB),
    ] {
        assert_eq!(
            state_with("ColorMask [_X]", number)
                .get_blend()
                .get_color_mask(),
            mask
        );
    }
    assert_eq!(
        state_with("Offset [_X], [_X]", -3),
        DEFAULT.offset(Offset::from_ints(-3, -3))
    );
    assert_eq!(
        state_with("AlphaTest Greater [_X]", 0.5),
        DEFAULT.cutoff(128)
    );
    assert_warns(
        &with("Blend One One BlendOp [_X]", 21).unwrap(),
        &["`BlendOp Multiply`"],
    );
    assert_warns(
        &with("Blend One One BlendOp [_X]", 35).unwrap(),
        &["`BlendOp HSLLuminosity`"],
    );
}

#[test]
fn settings_replace_defaults() {
    let text = file(
        r#"_Src ("", Float) = 1 _Dst ("", Float) = 0 _Color ("", Color) = (1, 1, 1, 1) _Gloss ("", Float) = 0
           _Tex ("", 2D) = "" {}"#,
        "Pass { Blend [_Src] [_Dst] }",
    );
    let read = |reader: Reader| reader.parse("test.shader", &text);
    assert_eq!(states(&read(Reader::new()).unwrap()), [DEFAULT]);

    let reader = Reader::new()
        .set("_Src", 2)
        .set("_Src", "srcalpha")
        .set("_Dst", " 10.0")
        .set("_Color", "(0, 0, 1)");
    let faded = read(reader).unwrap();
    assert_eq!(states(&faded), [DEFAULT.blend(Blend::ALPHA)]);
    assert_eq!(faded.main_color(), Some(Rgba::BLUE));

    for (name, value, error) in [
        ("_src", "1", "no such property; did you mean `_Src`?"),
        (
            "_Src",
            "11",
            "expected a blend factor, but `_Src` is 11; the numbers for these are 0 to 10",
        ),
        ("_Src", "1.5", "`_Src` is 1.5"),
        ("_Src", "SrcAlfa", "did you mean `SrcAlpha`?"),
        ("_Src", "", "takes a number"),
        ("_Gloss", "One", "takes a number"),
        ("_Gloss", "NaN", "takes a number"),
        ("_Color", "1,0", "3 or 4 numbers"),
        ("_Tex", "1", "texture"),
    ] {
        assert_fails(read(Reader::new().set(name, value)), &[error]);
    }
}

#[test]
fn an_unset_name_reads_as_zero_and_is_reported_once() {
    let material = parse(file(
        r#"_Cull ("", Float) = 1"#,
        "Cull [_cull] Pass {} Pass {}",
    ))
    .unwrap();
    assert_eq!(states(&material), [DEFAULT.cull(Cull::Off); 2]);
    assert_warns(&material, &["reads as 0; did you mean `_Cull`?"]);
}

#[test]
fn unitys_interface_depth_test_is_lequal() {
    let material = subshader("ZTest [unity_GUIZTestMode] Pass {}");
    assert_eq!(states(&material), [DEFAULT]);
    assert_warns(&material, &[]);
}

#[test]
fn a_reference_needs_a_number() {
    assert_fails(
        parse(file(r#"_C ("", Color) = (0,0,0,0)"#, "Pass { Cull [_C] }")),
        &["`_C` is a colour"],
    );
    assert_fails(
        with("Stencil { Ref [_X] }", 256),
        &["0 to 255, but `_X` is 256"],
    );
}
