//! What cannot be drawn as written is said, with its line.

use crate::*;

const FRAG: &str = "float4 frag(v2f_img i) : SV_Target";

#[test]
fn errors_show_the_line_and_what_to_do() {
    for (code, expected) in [
        (
            "#pragma geometry grow".into(),
            "a geometry stage is not supported; put",
        ),
        (
            "#include \"Missing.cginc\"".into(),
            "cannot find `Missing.cginc`",
        ),
        ("#error stop here".into(), "stop here"),
        ("#if 1".into(), "no `#endif`"),
        ("flaot4 tint;".into(), "did you mean `float4`?"),
        (
            format!("StructuredBuffer<float> data; {FRAG} {{ return data[0]; }}"),
            "only a script can fill",
        ),
        (
            format!("float4 tint; {FRAG} {{ return tnit; }}"),
            "did you mean `tint`?",
        ),
        (
            format!("{FRAG} {{ return saturat(1); }}"),
            "did you mean `saturate`?",
        ),
        (
            format!("{FRAG} {{ return i.uv.xyzw; }}"),
            "`float2` has no `xyzw`",
        ),
        (
            format!("{FRAG} {{ return i.uv; }}"),
            "expected `float4`, found `float2`",
        ),
        (
            format!("{FRAG} {{ return float4(1, 2, 3); }}"),
            "takes 4 numbers, not 3",
        ),
        (
            format!("{FRAG} {{ return cross(i.uv, i.uv).x; }}"),
            "no `cross` takes (float2, float2)",
        ),
        (
            format!("{FRAG} {{ return TRANSFORM_TEX(i.uv, _Map).x; }}"),
            "`_Map_ST` is not declared",
        ),
        (
            format!("{FRAG} {{ return asuint(i.uv.x); }}"),
            "the bits of a float",
        ),
        (format!("{FRAG} {{ break; return 1; }}"), "outside any loop"),
        (
            "float4 frag() { return 1; }".into(),
            "gives no colour; mark",
        ),
    ] {
        let (line, message) = error_of(compile(&code));
        assert!(
            line == 2 && message.contains(expected),
            "{code}: {line} {message}"
        );
    }
}

#[test]
fn what_a_script_would_set_is_a_warning_only_if_it_is_read() {
    let compiled = compile(&format!("float _Unused, _Height = 3; sampler2D _Map;\n{FRAG} {{ return _Height + tex2D(_Map, i.uv); }}")).unwrap();
    let messages: Vec<_> = compiled
        .notices()
        .iter()
        .map(|notice| notice.message())
        .collect();
    assert!(
        matches!(messages[..], [height, map] if height.starts_with("`_Height` is 0") && map.starts_with("`_Map` is grey")),
        "{messages:?}"
    );
    assert_eq!(draw(&compiled)[0], [128; 3]);
}

#[test]
fn a_loop_with_no_known_end_runs_and_is_a_warning() {
    for repeat in ["while (sum < 1) {", "while (true) { if (sum >= 1) break;"] {
        let compiled = compile(&format!("{FRAG} {{ float sum = 0, turns = 0;\n{repeat} sum += 1 / (i.pos.x * 4); turns++; }} return turns / 255; }}")).unwrap();
        assert_eq!(draw(&compiled)[0], [2; 3]);
        assert!(
            matches!(compiled.notices(), [only] if only.position().unwrap().0 == 3 && only.message().contains("stops after 256"))
        );
    }
}

#[test]
fn what_unity_would_add_is_one_note() {
    let surface = "CGPROGRAM\n#pragma surface surf Lambert\nstruct Input { float x; }; void surf(Input i, inout SurfaceOutput o) {}\nENDCG";
    let text = file(
        "",
        &format!("{surface} {surface} }} Fallback \"Diffuse\" SubShader {{"),
    );
    let compiled = Compiler::new().compile_text("a.shader", text).unwrap();
    let [note] = compiled.notices() else {
        panic!("{:?}", compiled.notices())
    };
    assert!(
        ["shadows", "further lights", "`Diffuse`"]
            .iter()
            .all(|part| note.message().contains(part)),
        "{note}"
    );
}

#[test]
fn a_value_that_does_not_fit_is_reported_with_its_line() {
    let overflow = |value: &str| {
        let compiled = compile(&format!(
            "{FRAG} {{\nfloat x = {value};\nreturn frac(x); }}"
        ))
        .unwrap();
        draw(&compiled);
        let warning = compiled.overflow().or(compiled.notices().first().cloned());
        warning.map(|warning| warning.position().unwrap().0)
    };
    assert_eq!(overflow("exp(i.pos.x * 9)"), Some(3));
    assert_eq!(overflow("i.uv.x * 1e15"), Some(3));
    assert_eq!(overflow("exp(i.pos.x)"), None);
    assert_eq!(overflow("min(1e20, 3 / (i.pos.x - 0.5) * 2)"), None);
}
