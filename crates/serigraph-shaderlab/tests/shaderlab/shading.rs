//! What is read from program code, and the shaders that stand in for it.

use serigraph::{Blend, ColorMask, Cull, Factor, Rgba};
use serigraph_shaderlab::{OutputAlpha, Program};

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
    use OutputAlpha::*;
    let opaque = DEFAULT.cull(Cull::Off);
    let blended = |blend: Blend| opaque.z_write(false).blend(blend);
    let fade = blended(Blend::ALPHA.color_mask(ColorMask::RGB));
    let premultiplied =
        blended(Blend::new(Factor::One, Factor::OneMinusSrcAlpha).color_mask(ColorMask::RGB));
    for (options, state, alpha) in [
        ("Standard fullforwardshadows // alpha", opaque, Opaque),
        ("Lambert keepalpha", opaque, Straight),
        ("Standard alpha:fade keepalpha", fade, Straight),
        ("Standard \\\n alpha : blend", fade, Straight),
        ("Lambert alpha", fade, Straight),
        ("BlinnPhong alpha:auto", fade, Straight),
        ("Standard alpha", premultiplied, Premultiplied),
        ("StandardSpecular alpha:auto", premultiplied, Premultiplied),
        (
            "Lambert /* alpha:fade */ alpha:premul",
            premultiplied,
            Premultiplied,
        ),
        (
            "Lambert decal:add",
            blended(Blend::ADDITIVE_WITHOUT_ALPHA),
            Straight,
        ),
        ("Lambert decal:blend", fade, Straight),
        (
            "Lambert alphatest:_Cutoff",
            opaque
                .cutoff(64)
                .blend(Blend::OFF.color_mask(ColorMask::RGB)),
            Opaque,
        ),
    ] {
        let material = surface("Cull Off ZWrite On", options);
        let pass = &material.passes()[0];
        assert_eq!(
            (pass.state(), pass.output_alpha(), pass.program()),
            (state, alpha, &Program::Lambert),
            "{options}"
        );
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
fn each_pass_gets_a_shader_colour_and_texture() {
    use Program::*;
    let (red, blue, green) = (Some(Rgba::RED), Some(Rgba::BLUE), Some(Rgba::GREEN));
    for (body, expected) in [
        (
            "CGPROGRAM _Line /* _Color _MainTex */ ENDCG",
            (Unlit, red, false),
        ),
        (
            "CGPROGRAM _Line _Color _MainTex _LightColor0 ENDCG",
            (Lambert, blue, true),
        ),
        (
            r#"Tags { "LightMode" = "ForwardBase" } HLSLPROGRAM #include "a.hlsl" ENDHLSL"#,
            (Lambert, blue, true),
        ),
        ("Color (0, 1, 0)", (Unlit, green, false)),
        (
            "Color [_Line] SetTexture [_MainTex] { combine texture +- primary }",
            (Unlit, red, true),
        ),
        (
            "Lighting On SeparateSpecular On ColorMaterial Emission Material { Diffuse [_Line] }",
            (Lambert, red, false),
        ),
        (
            r#"BindChannels { Bind "Color", color }"#,
            (Unlit, blue, false),
        ),
    ] {
        let material = read(&format!("Pass {{ {body} }}"));
        let pass = &material.passes()[0];
        assert_notes(
            &material,
            if expected.0 == Unlit {
                "built-in unlit shader"
            } else {
                "built-in Lambert shader"
            },
        );
        assert_eq!(
            (pass.program().clone(), pass.color(), pass.is_textured()),
            expected,
            "{body}"
        );
    }
}

#[test]
fn a_cut_in_program_code_is_a_hint_and_a_warning() {
    let clipping = read("CGINCLUDE clip(a - _Cutoff); ENDCG Pass { CGPROGRAM ENDCG }");
    assert_eq!(
        (clipping.passes()[0].cutoff_hint(), states(&clipping)),
        (Some(64), vec![DEFAULT])
    );
    assert_warns(&clipping, &["may discard pixels"]);

    let hint = |material: Material| material.passes()[0].cutoff_hint();
    assert_eq!(
        hint(read("Pass { CGPROGRAM UnityObjectToClipPos(v); ENDCG }")),
        None
    );
    assert_eq!(hint(subshader("Pass { CGPROGRAM discard; ENDCG }")), None);
    for tag in [
        r#""Queue" = "AlphaTest""#,
        r#""RenderType" = "TransparentCutout""#,
    ] {
        assert_eq!(
            hint(subshader(&format!(
                "Tags {{ {tag} }} Pass {{ CGPROGRAM ENDCG }}"
            ))),
            Some(128)
        );
    }
}

#[test]
fn the_user_names_shaders_by_pass_name_or_index() {
    let text = file(
        "",
        r#"Pass { Tags { "LightMode" = "Meta" } } Pass { Name "Hull" } Pass {} Pass { CGPROGRAM ENDCG }"#,
    );
    let material = Reader::new()
        .program("HULL", "inflate")
        .program("2", "glow")
        .parse("test.shader", &text)
        .unwrap();
    let programs: Vec<_> = material
        .passes()
        .iter()
        .map(|pass| pass.program().clone())
        .collect();
    assert_eq!(
        programs,
        [
            Program::Named("inflate".into()),
            Program::Unlit,
            Program::Named("glow".into())
        ]
    );
    assert_notes(&material, "not compiled: pass 2 uses the shader `glow`");
    assert_fails(
        Reader::new()
            .program("3", "glow")
            .parse("test.shader", &text),
        &["the passes are 0 or `Hull`, 1, 2"],
    );
}
