//! Unity's variables, surface shaders and fixed-function passes.

use crate::*;

#[test]
fn the_variables_describe_a_left_handed_world() {
    for (expression, expected) in [
        ("_WorldSpaceCameraPos.z", -2.0),
        (
            "_WorldSpaceLightPos0.z + _LightColor0.g * 10 + UNITY_LIGHTMODEL_AMBIENT.r * 800",
            104.2,
        ),
        ("UnityObjectToViewPos(float3(0, 0, one)).z", -3.0),
        ("mul(unity_WorldToCamera, float4(0, 0, one, 1)).z", 3.0),
        ("mul(unity_CameraToWorld, float4(0, 0, one, 1)).z", -1.0),
        ("UnityObjectToClipPos(float3(0, 0, 3 * one)).z", 5.0),
        (
            "mul(unity_CameraInvProjection, UnityObjectToClipPos(float3(0, 0, one))).z",
            -3.0,
        ),
        ("LinearEyeDepth(one) + Linear01Depth(0)", 5.2),
        ("_ScreenParams.z + _ProjectionParams.z * 10", 51.125),
        ("_Time.x + _SinTime.w", 0.05 + 1f64.sin()),
    ] {
        assert_gives("", &format!("return {expression};"), expected);
    }
}

#[test]
fn time_is_as_smooth_after_a_month() {
    let program = "Pass { CGPROGRAM\n#pragma vertex vert\n#pragma fragment frag
        struct V { float4 p : SV_POSITION; float2 uv : TEXCOORD0; };
        V vert(float4 p : POSITION, float2 uv : TEXCOORD0) { V o = { UnityObjectToClipPos(p), (uv + _Time.y * 0.25) * 3 }; return o; }
        float4 frag(V v) : SV_Target { return float4(frac(v.uv.x), sin(v.uv.x * 2) * 0.5 + 0.5, frac(_Time.w * 50), 1); } ENDCG }";
    let compiled = Compiler::new()
        .compile_text("a.shader", file("", program))
        .unwrap();
    for frame in 0..4 {
        let time = Duration::from_secs(31 * 86_400) + Duration::from_millis(1 + 33 * frame);
        for (x, pixel) in draw_at(&compiled, time).into_iter().enumerate() {
            let u = ((x as f64 + 0.5) / 8.0 + time.as_secs_f64() * 0.25) * 3.0;
            let expected = [
                u.fract(),
                (u * 2.0).sin() * 0.5 + 0.5,
                (time.as_secs_f64() * 150.0).fract(),
            ];
            assert!(
                pixel
                    .iter()
                    .zip(expected)
                    .all(|(found, expected)| (f64::from(*found) - 255.0 * expected).abs() < 1.0),
                "{pixel:?} {expected:?}"
            );
        }
    }
    assert!(compiled.overflow().is_none());
}

/// The square's normal has a cosine of 0.8 with the light, and the ambient colour is 1/8.
fn assert_draws(subshader: &str, expected: [f64; 3]) {
    let properties = r#"_Tint ("", Color) = (0.5, 0.5, 1, 0.25) _Map ("", 2D) = "gray" {}"#;
    let pixel = draw(
        &Compiler::new()
            .compile_text("a.shader", file(properties, subshader))
            .unwrap(),
    )[0];
    let is_near =
        |(found, expected): (&u8, f64)| (f64::from(*found) - 255.0 * expected).abs() < 1.5;
    assert!(
        pixel.iter().zip(expected).all(is_near),
        "{subshader}: {pixel:?}"
    );
}

#[test]
fn surface_options_change_the_wrapper() {
    let own = "float4 LightingOwn(SurfaceOutput s, UnityGI gi) { return gi.light.color.rgbb + gi.indirect.diffuse.r; }
        void LightingOwn_GI(SurfaceOutput s, UnityGIInput data, inout UnityGI gi) { gi.light.color *= data.atten / 2; }";
    for (options, globals, body, expected) in [
        ("Lambert", "", "", [0.925, 0.525, 0.325]),
        (
            "Lambert noambient alpha:fade",
            "",
            "o.Alpha = 0.5;",
            [0.4, 0.2, 0.1],
        ),
        (
            "Lambert noambient",
            "void lean(inout SurfaceOutput o) { o.Normal = float3(0, 1, 0); }",
            "lean(o);",
            [0.6, 0.3, 0.15],
        ),
        (
            "Lambert finalcolor:swap",
            "void swap(Input i, SurfaceOutput o, inout fixed4 c) { c = c.bgra; }",
            "",
            [0.325, 0.525, 0.925],
        ),
        ("Own", own, "", [0.625, 0.375, 0.25]),
        (
            "Lambert noambient vertex : turn",
            "struct Own { float4 vertex : POSITION; float3 normal : NORMAL; };
            void turn(inout Own v, out Input o) { v.normal = float3(0, 1, 0); o.own = 0.25; }",
            "o.Emission = i.own;",
            [0.85, 0.55, 0.4],
        ),
    ] {
        let program = format!(
            "CGPROGRAM\n#pragma surface surf {options}\nstruct Input {{ float own; }}; {globals}
            void surf(Input i, inout SurfaceOutput o) {{ o.Albedo = 1; {body} }}\nENDCG"
        );
        assert_draws(&program, expected);
    }
}

#[test]
fn the_universal_pipeline_has_the_main_light() {
    let program = r#"Pass { HLSLPROGRAM
        #pragma vertex vert
        #pragma fragment frag
        #include "Packages/com.unity.render-pipelines.universal/ShaderLibrary/Lighting.hlsl"
        #include "Packages/com.unity.render-pipelines.universal/ShaderLibrary/SurfaceInput.hlsl"
        void vert(float3 p : POSITION, float3 n : NORMAL, out float4 clip : SV_POSITION, out float3 normal : TEXCOORD3) {
            clip = GetVertexPositionInputs(p).positionCS;
            normal = GetVertexNormalInputs(n).normalWS;
        }
        half4 frag(float3 n : TEXCOORD3) : SV_Target {
            InputData at = (InputData)0;
            at.normalWS = n;
            at.bakedGI = SampleSH(n);
            SurfaceData surface = (SurfaceData)0;
            surface.albedo = Alpha(1, 1, 0);
            return UniversalFragmentBlinnPhong(at, surface);
        }
        ENDHLSL }"#;
    assert_draws(program, [0.925, 0.525, 0.325]);
}

#[test]
fn fixed_function_passes_are_drawn() {
    for (commands, expected) in [
        ("", [1.0; 3]),
        ("Color (0, 0.5, 1)", [0.0, 0.5, 1.0]),
        (
            "Lighting On Material { Diffuse [_Tint] Ambient (1, 1, 1, 1) Emission (0, 0.1, 0) }",
            [0.525, 0.425, 0.325],
        ),
        ("Color [_Tint] SetTexture [_Map] {}", [0.25, 0.25, 0.5]),
        (
            "Color [_Tint] SetTexture [_Map] { combine texture * primary DOUBLE, texture }",
            [0.5, 0.5, 1.0],
        ),
        (
            "SetTexture [_Map] { combine texture } SetTexture [_] { constantColor [_Tint] combine constant lerp (constant) one - previous }",
            [0.5, 0.5, 0.625],
        ),
    ] {
        assert_draws(&format!("Pass {{ {commands} }}"), expected);
    }
}
