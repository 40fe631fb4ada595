//! Files as people save them.

use serigraph::Cull;

use crate::*;

#[test]
fn encoding_line_ends_and_case_change_nothing() {
    for path in recipes() {
        let text = std::fs::read_to_string(&path)
            .unwrap()
            .replace("\r\n", "\n");
        let clean = parse(&text).unwrap();
        let utf16 = |order: fn(u16) -> [u8; 2]| {
            format!("\u{FEFF}{text}")
                .encode_utf16()
                .flat_map(order)
                .collect()
        };
        // Shift JIS, whose second bytes include `\`, `{` and `[`.
        let legacy = |line: &str| [line.as_bytes(), b" // \x95\x5C\x83\x7B\x81\x5B\x83\n"].concat();
        let same_text: [Vec<u8>; 5] = [
            format!("\u{FEFF}{text}").into(),
            text.replace('\n', "\r\n").into(),
            text.replace('\n', "\r").into(),
            utf16(u16::to_le_bytes),
            utf16(u16::to_be_bytes),
        ];
        for bytes in same_text {
            assert_eq!(parse(bytes).unwrap(), clean, "{path:?}");
        }
        let same_state: [Vec<u8>; 4] = [
            text.lines().flat_map(legacy).collect(),
            text.to_uppercase().into(),
            text.to_lowercase().into(),
            text.replace(' ', "\u{A0}").into(),
        ];
        for bytes in same_state {
            let material = parse(bytes).unwrap();
            assert_eq!(
                (material.queue(), states(&material)),
                (clean.queue(), states(&clean)),
                "{path:?}"
            );
        }
    }
}

#[test]
fn comments_and_strings_open_nothing() {
    let commands =
        "// CGPROGRAM { \" ZWrite Off\n Name \"/* CGPROGRAM } //\" Cull/* ZTest Less /* */Off";
    assert_eq!(pass(commands), DEFAULT.cull(Cull::Off));
}

#[test]
fn program_code_is_skipped_to_its_end_word() {
    for (start, end) in [("CG", "ENDCG"), ("HLSL", "ENDHLSL"), ("GLSL", "ENDGLSL")] {
        let code = format!("}} }} \" [ ' ZWrite Off MY_{end} {end}S // {end}\n /* {end} */ a / b;");
        let commands = format!("{start}INCLUDE {code}{end} {start}PROGRAM {code}{end} Cull Off");
        assert_eq!(pass(&commands), DEFAULT.cull(Cull::Off));
    }
}
