//! Each state command, in each of its forms.

use serigraph::Factor::*;
use serigraph::{
    Blend, BlendOp, ColorMask, Compare, Cull, Face, Factor, Fx, Offset, Stencil, StencilOp,
};

use crate::*;

#[test]
fn single_commands() {
    let masked = |mask| DEFAULT.blend(Blend::OFF.color_mask(mask));
    for (commands, expected) in [
        ("", DEFAULT),
        (
            "Cull Off ZWrite Off ZTest Always",
            DEFAULT
                .cull(Cull::Off)
                .z_write(false)
                .z_test(Compare::Always),
        ),
        ("Cull Off Cull Front", DEFAULT.cull(Cull::Front)),
        (
            "ZWrite False ZClip Off AlphaToMask True",
            DEFAULT.z_write(false).z_clip(false).alpha_to_mask(true),
        ),
        ("ZTest Off", DEFAULT.z_test(Compare::Always)),
        ("ZTest Disabled", DEFAULT.z_test(Compare::Always)),
        (
            "ZTest 0 ZWrite 0",
            DEFAULT.z_test(Compare::Always).z_write(false),
        ),
        ("Offset -1,-2", DEFAULT.offset(Offset::from_ints(-1, -2))),
        ("Offset - 1, +2.", DEFAULT.offset(Offset::from_ints(-1, 2))),
        (
            "Offset .5, 25e-2",
            DEFAULT.offset(Offset::new(Fx::lit("0.5"), Fx::lit("0.25"))),
        ),
        ("ColorMask 0", masked(ColorMask::NONE)),
        ("ColorMask argb", DEFAULT),
        ("ColorMask BR 0", masked(ColorMask::R | ColorMask::B)),
        ("ColorMask G ColorMask 0 1", masked(ColorMask::G)),
    ] {
        assert_eq!(pass(commands), expected, "{commands}");
    }
}

#[test]
fn blend_forms() {
    for (commands, expected) in [
        ("Blend One One Blend Off", Blend::OFF),
        ("Blend SrcAlpha OneMinusSrcAlpha", Blend::ALPHA),
        (
            "Blend SrcAlpha One, Zero DstAlpha",
            Blend::ADDITIVE.alpha(Zero, DstAlpha),
        ),
        (
            "Blend 0 SrcAlpha One Blend 1 Off Blend 7 One One",
            Blend::ADDITIVE,
        ),
        (
            "BlendOp RevSub Blend SrcAlpha One",
            Blend::ADDITIVE.op(BlendOp::RevSub),
        ),
        (
            "Blend One Zero BlendOp 0 Min, Max BlendOp 2 Sub",
            Blend::OFF.op(BlendOp::Min).alpha_op(BlendOp::Max),
        ),
        ("Blend Off BlendOp Max", Blend::OFF),
    ] {
        assert_eq!(pass(commands).get_blend(), expected, "{commands}");
    }
}

#[test]
fn every_word_names_its_variant() {
    for compare in Compare::ALL {
        assert_eq!(pass(&format!("ZTest {compare:?}")), DEFAULT.z_test(compare));
    }
    for op in StencilOp::ALL {
        assert_eq!(
            pass(&format!("Stencil {{ ZFail {op:?} }}")).get_stencil(),
            Stencil::DEFAULT.z_fail(op)
        );
    }
    for (factor, op) in Factor::ALL
        .into_iter()
        .zip(BlendOp::ALL.into_iter().cycle())
    {
        assert_eq!(
            pass(&format!("Blend {factor:?} One BlendOp {op:?}")).get_blend(),
            Blend::new(factor, One).op(op)
        );
    }
}

#[test]
fn stencil_keys() {
    use StencilOp::*;
    let shared =
        pass("Stencil { fail invert WriteMask 6 Comp GEqual Ref 4 ReadMask 5 Pass Replace }");
    let expected = Stencil::reference(4)
        .read_mask(5)
        .write_mask(6)
        .compare(Compare::GEqual)
        .pass(Replace)
        .fail(Invert);
    assert_eq!(shared.get_stencil(), expected);

    for face in [Face::Front, Face::Back] {
        let keys = format!(
            "Stencil {{ Comp{face:?} Less Pass{face:?} Zero Fail{face:?} IncrSat ZFail{face:?} DecrWrap }}"
        );
        let one = Stencil::DEFAULT
            .compare_for(face, Compare::Less)
            .pass_for(face, Zero);
        assert_eq!(
            pass(&keys).get_stencil(),
            one.fail_for(face, IncrSat).z_fail_for(face, DecrWrap)
        );
    }
}

#[test]
fn a_plain_stencil_key_wins_with_a_warning() {
    let material = subshader("Pass { Stencil { Comp Equal CompBack Never } }");
    assert_eq!(
        states(&material),
        [DEFAULT.stencil(Stencil::DEFAULT.compare(Compare::Equal))]
    );
    assert_warns(&material, &["`CompBack` is ignored"]);
}

#[test]
fn a_disabled_stencil_test_runs_no_operation() {
    assert!(
        !pass("Stencil { Comp Disabled Pass IncrSat }")
            .get_stencil()
            .has_effect()
    );
}

#[test]
fn alpha_tests_become_the_least_alpha_kept() {
    for (test, cutoff) in [
        ("Off", 0),
        ("Always", 0),
        ("Greater 0", 1),
        ("GEqual 0", 0),
        ("Greater .5", 128),
        ("GEqual 0.2", 51),
        ("Greater 0.2", 52),
        ("NotEqual 0", 1),
        ("Equal 1", 255),
    ] {
        assert_eq!(
            pass(&format!("AlphaTest {test} Cull Off")),
            DEFAULT.cutoff(cutoff).cull(Cull::Off),
            "{test}"
        );
    }
    assert_eq!(
        pass("AlphaTest Greater 1 Stencil { Fail Invert }"),
        DEFAULT.z_test(Compare::Never)
    );
}

#[test]
fn program_code_turns_the_alpha_test_off_for_its_pass() {
    let material = subshader("AlphaTest Greater 0.5 Pass { CGPROGRAM ENDCG } Pass {}");
    assert_eq!(states(&material), [DEFAULT, DEFAULT.cutoff(128)]);
    assert_notes(&material, "`AlphaTest` is ignored");
}

#[test]
fn what_cannot_be_honoured_is_reported() {
    for (commands, warning) in [
        ("Conservative True", "conservative"),
        (
            "Blend One One BlendOp LogicalXor",
            "`BlendOp LogicalXor` is not supported",
        ),
        ("BlendOp Max", "without `Blend`"),
        ("AlphaTest Less 0.5", "`AlphaTest Less` is not supported"),
        ("Fog { Color (1, 0, 0, 1) }", "`Fog`"),
    ] {
        assert_warns(&subshader(&format!("Pass {{ {commands} }}")), &[warning]);
    }
    let harmless = subshader(
        "Pass { Conservative False Fog { Mode Off } Lighting Off BlendOp Add Blend 1 One One }",
    );
    assert_warns(&harmless, &[]);
    assert_notes(&harmless, "render target 1");
}
