//! A command reaches only the passes and programs after it.

use serigraph::{Blend, ColorMask, Compare, Cull, Queue, Stencil, StencilOp};

use crate::*;

const NO_COLOR: State = DEFAULT.blend(Blend::OFF.color_mask(ColorMask::NONE));
const FADE: State = DEFAULT
    .z_write(false)
    .blend(Blend::ALPHA.color_mask(ColorMask::RGB));

fn surface(options: &str) -> String {
    format!("CGPROGRAM\n#pragma surface surf Lambert {options}\nENDCG\n")
}

#[test]
fn an_outline_draws_its_hull_first_or_last() {
    let (program, hull) = (surface(""), DEFAULT.cull(Cull::Front));
    let first = subshader(&format!("Cull Front {program} Cull Back {program}"));
    assert_eq!(states(&first), [hull, DEFAULT]);
    let last = subshader(&format!("{program} Cull Front {program}"));
    assert_eq!(states(&last), [DEFAULT, hull]);
    assert_warns(&last, &[]);
}

#[test]
fn a_depth_pre_pass_writes_depth() {
    let material = subshader(&format!("Pass {{ ColorMask 0 }} {}", surface("alpha:fade")));
    assert_eq!(states(&material), [NO_COLOR, FADE]);
    let material = subshader(&format!(
        "ColorMask 0 {} ZWrite Off Blend SrcAlpha OneMinusSrcAlpha ColorMask RGB {}",
        surface(""),
        surface("keepalpha")
    ));
    assert_eq!(states(&material), [NO_COLOR, FADE]);
}

#[test]
fn a_silhouette_changes_only_the_second_program() {
    let material = subshader(&format!(
        "Stencil {{ Ref 2 Pass Replace }} {}
         ZTest Greater Stencil {{ Ref 2 Comp NotEqual }} {}",
        surface(""),
        surface("alpha:fade")
    ));
    let mark = Stencil::reference(2);
    let hidden = FADE
        .z_test(Compare::Greater)
        .stencil(mark.compare(Compare::NotEqual));
    assert_eq!(
        states(&material),
        [DEFAULT.stencil(mark.pass(StencilOp::Replace)), hidden]
    );
}

#[test]
fn every_command_starts_where_it_is_written_and_stays_in_force() {
    for command in [
        "Cull Off",
        "ZWrite Off",
        "ZTest Always",
        "ZClip False",
        "Offset -1, -1",
        "Blend One One",
        "Blend One One BlendOp Max",
        "ColorMask A",
        "AlphaToMask On",
        "AlphaTest Greater 0.5",
        "Stencil { Ref 1 Pass Replace }",
    ] {
        let material = subshader(&format!(
            r#"Pass {{}} {command} GrabPass {{}} Pass {{ Tags {{ "LightMode" = "Meta" }} }}
               Pass {{}} Pass {{}}"#
        ));
        let changed = pass(command);
        assert_ne!(changed, DEFAULT, "{command}");
        assert_eq!(states(&material), [DEFAULT, changed, changed], "{command}");
    }
}

#[test]
fn a_shadow_caster_takes_the_state_above_it() {
    let material =
        subshader(r#"Cull Off Pass { Tags { "LightMode" = "ShadowCaster" } } Cull Front Pass {}"#);
    assert_eq!(material.shadow_caster(), Some(DEFAULT.cull(Cull::Off)));
}

#[test]
fn a_category_reaches_the_subshaders_after_the_command() {
    let material = parse(
        r#"Shader "S" {
            Category { ZClip False SubShader { Pass { Tags { "LightMode" = "Meta" } } } }
            Category {
                Cull Off ZTest Less
                SubShader { ColorMask 0 Pass { Tags { "LightMode" = "Meta" } } }
                ZTest Always
                SubShader { Pass {} }
                ZWrite Off
                SubShader { Pass {} }
            }
        }"#,
    );
    let expected = DEFAULT.cull(Cull::Off).z_test(Compare::Always);
    assert_eq!(states(&material.unwrap()), [expected]);
}

#[test]
fn a_command_that_reaches_nothing_is_a_warning() {
    let text = r#"Shader "S" { Category { SubShader { Pass {} ZWrite Off } Cull Off } }"#;
    let material = parse(text).unwrap();
    assert_eq!(states(&material), [DEFAULT]);
    assert_warns(
        &material,
        &[
            "1:45: `ZWrite` has no effect",
            "`Cull` has no effect, because no SubShader",
        ],
    );
}

#[test]
fn later_passes_inherit_the_depth_write_and_mask_of_an_alpha_option() {
    let inherited = FADE.blend(Blend::OFF.color_mask(ColorMask::RGB));
    for options in ["alpha", "alpha:fade", "alpha:blend", "alpha:premul"] {
        let material = subshader(&format!(
            "Pass {{}} ZWrite On {} Pass {{}} {} Pass {{ ZWrite On }} ColorMask RGBA Pass {{}}",
            surface(options),
            surface("")
        ));
        let states = states(&material);
        assert_eq!(states[0], DEFAULT);
        let later = [
            inherited,
            inherited,
            inherited.z_write(true),
            DEFAULT.z_write(false),
        ];
        assert_eq!(states[2..], later, "{options}");
    }
}

#[test]
fn other_options_stay_in_their_own_pass() {
    for options in ["keepalpha", "alphatest:_Cutoff", "decal:add", "decal:blend"] {
        let material = subshader(&format!("{} Pass {{}}", surface(options)));
        assert_eq!(states(&material)[1], DEFAULT, "{options}");
    }
}

#[test]
fn tags_apply_wherever_they_are_written() {
    let material = subshader(r#"Pass {} Tags { "Queue" = "Overlay" }"#);
    assert_eq!(material.queue(), Queue::OVERLAY);
    assert_warns(&material, &[]);
}
