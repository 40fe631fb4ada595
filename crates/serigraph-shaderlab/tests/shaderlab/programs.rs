//! What is read from program code, and where each pass's code lies.

use serigraph::{Blend, ColorMask, Cull, Factor};
use serigraph_shaderlab::{Language, Program};

use crate::*;

const PROPERTIES: &str = r#"
    _Line ("", Color) = (1, 0, 0, 1)  _Color ("", Color) = (0, 0, 1, 1)
    _MainTex ("", 2D) = "" {}  _Cutoff ("", Range(0, 1)) = 0.25"#;

fn read(body: &str) -> Material {
    parse(file(PROPERTIES, body)).unwrap()
}

fn surface(commands: &str, options: &str) -> Material {
    read(&format!(
        "{commands} CGPROGRAM\n// #pragma surface surf Lambert decal:add\n #pragma surface surf {options}\nENDCG"
    ))
}

#[test]
fn surface_options_imply_state() {
    let opaque = DEFAULT.cull(Cull::Off);
    let blended = |blend: Blend| opaque.z_write(false).blend(blend);
    let fade = blended(Blend::ALPHA.color_mask(ColorMask::RGB));
    let premultiplied =
        blended(Blend::new(Factor::One, Factor::OneMinusSrcAlpha).color_mask(ColorMask::RGB));
    for (options, state) in [
        ("Standard fullforwardshadows // alpha", opaque),
        ("Lambert keepalpha", opaque),
        ("Standard alpha:fade keepalpha", fade),
        ("Standard \\\n alpha : blend", fade),
        ("Lambert alpha", fade),
        ("BlinnPhong alpha:auto", fade),
        ("Standard alpha", premultiplied),
        ("StandardSpecular alpha:auto", premultiplied),
        ("Lambert /* alpha:fade */ alpha:premul", premultiplied),
        ("Lambert decal:add", blended(Blend::ADDITIVE_WITHOUT_ALPHA)),
        ("Lambert decal:blend", fade),
        (
            "Lambert alphatest:_Cutoff",
            opaque
                .cutoff(64)
                .blend(Blend::OFF.color_mask(ColorMask::RGB)),
        ),
    ] {
        let material = surface("Cull Off ZWrite On", options);
        assert_eq!(states(&material), [state], "{options}");
        assert_eq!(material.queue().get(), 2000);
    }
}

#[test]
fn a_written_blend_needs_keepalpha() {
    let blend = "Blend SrcAlpha OneMinusSrcAlpha";
    assert_warns(&surface(blend, "Lambert"), &["outputs alpha 1"]);
    let kept = surface(blend, "Lambert keepalpha");
    assert_warns(&kept, &[]);
    assert_eq!(states(&kept), [DEFAULT.blend(Blend::ALPHA)]);
}

#[test]
fn addshadow_casts_with_the_cutoff() {
    let caster = DEFAULT
        .cull(Cull::Off)
        .cutoff(64)
        .blend(Blend::OFF.color_mask(ColorMask::NONE));
    assert_eq!(
        surface("Cull Off", "Lambert addshadow alphatest:_Cutoff").shadow_caster(),
        Some(caster)
    );
    assert_eq!(surface("", "Lambert").shadow_caster(), None);
}

#[test]
fn a_surface_shader_keeps_its_place_among_passes() {
    let material =
        read("Pass { Cull Front } CGPROGRAM\n#pragma surface s Lambert\nENDCG Pass { Cull Off }");
    assert_eq!(
        states(&material),
        [Cull::Front, Cull::Back, Cull::Off].map(|cull| DEFAULT.cull(cull))
    );
    let hidden = read("CGINCLUDE\n#pragma surface s Lambert alpha\nENDCG CGPROGRAM ENDCG");
    assert_warns(&hidden, &["not read from an include"]);
}

#[test]
fn a_pass_sees_the_include_blocks_of_its_own_language() {
    let material = read(
        "HLSLINCLUDE a ENDHLSL Pass { HLSLPROGRAM b ENDHLSL HLSLINCLUDE c ENDHLSL } CGINCLUDE d ENDCG",
    );
    let Program::Written(Language::Hlsl, blocks) = material.passes()[0].program() else {
        panic!("{:?}", material.passes());
    };
    let code: String = blocks
        .iter()
        .map(|block| &material.text()[block.clone()])
        .collect();
    assert_eq!(code, " a  c  b ");
}

#[test]
fn a_grab_belongs_to_the_next_pass() {
    let material = read(r#"Pass {} GrabPass { Name "First" } GrabPass { "_Behind" } Pass {}"#);
    let grabs: Vec<_> = material.passes().iter().map(|pass| pass.grabs()).collect();
    assert_eq!(grabs, [&[][..], &["_GrabTexture", "_Behind"]]);
}
