//! Bad input: where the error points, what it suggests, and the limits.

use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::RngSeed;

use crate::*;

#[test]
fn an_error_shows_its_line_and_the_nearest_word() {
    let error =
        parse("\u{FEFF}Shader \"A\" {\r\n SubShader { Pass {\r\n  /* é */ ZTest Graeter\r\n} } }")
            .unwrap_err();
    let expected = "\
error: expected a comparison, found `Graeter`
 --> test.shader:3:17
  |
3 |   /* é */ ZTest Graeter
  |                 ^^^^^^^
  |
  = help: did you mean `Greater`?";
    assert_eq!(error.to_string(), expected);
    assert_eq!(format!("{error:?}"), expected);
    assert_eq!(error.diagnostics()[0].position(), Some((3, 17)));
}

#[test]
fn every_mistake_is_reported_once() {
    let text = r#"Shader "A" {
        Properties {
            _A ("", Flaot) = 1
            _B ("", Color) = (1, 2)
        }
        SubShader {
            Pas { Cull Off }
            Pass {
                ZWrit Off
                Cul Back
                Blend SrcAlpah One ZTest
                Cull Off;
                Stencil { Ref 256 Comp LessEqual
                          Pas Keep }
                ColorMask RGBX
                Offset 1 1
                Offset 1e9, 0
                ZTest [_A + 1]
            }
        }
    }"#;
    assert_fails(
        parse(text),
        &[
            "3:21: expected a property's type, found `Flaot`; did you mean `Float`?",
            "4:30: expected 3 or 4 numbers",
            "7:13: expected a command that belongs in `SubShader`, found `Pas`; did you mean `Pass`?",
            "did you mean `ZWrite`?",
            "did you mean `Cull`?",
            "did you mean `SrcAlpha`?",
            "expected a comparison, found `Cull`; use one of",
            "no semicolons",
            "0 to 255, found `256`",
            "did you mean `LEqual`?",
            "belongs in `Stencil`, found `Pas`",
            "letters of `RGBA`",
            "expected `,`",
            "-32768 to 32767",
            "a property's name in brackets",
        ],
    );
}

#[test]
fn what_is_left_open_is_named() {
    for (text, error) in [
        (
            &b""[..],
            "1:1: expected `Shader`, found the end of the file",
        ),
        (
            b"Shader \"A\" { SubShader { }",
            "1:12: this `{` is never closed",
        ),
        (b"Shader \"A\" { } }", "1:16: this `}` closes nothing"),
        (
            b"Shader \"A\" { } Fallback Off",
            "expected the end of the file",
        ),
        (b"Shader \"A {\n\"", "1:8: this string is not closed"),
        (b"Shader \"A\" { /* }", "1:14: this comment is never closed"),
        (b"Shader \"A\" { Cull [_A }", "this `[` is never closed"),
        (
            b"Shader \"A\" { HLSLINCLUDE ENDCG }",
            "`HLSLINCLUDE` has no `ENDHLSL`",
        ),
        ("Shader “A” { }".as_bytes(), "curly quote"),
        (b"Shader\xA0\"A\" { }", "not UTF-8"),
        (b"S\0h\0", "UTF-16 with no byte-order mark"),
        (b"\x1B[32mShader", "colour codes"),
        (
            b"Shader \"A\" { Properties { [HDR _A\n[HDR] _B } }",
            "1:27: this `[` is never closed",
        ),
    ] {
        assert_fails(parse(text), &[error]);
    }
}

#[test]
fn limits_are_stated() {
    let limit = 4 << 20;
    let mut largest = file("", "Pass {}").into_bytes();
    largest.resize(limit, b' ');
    assert!(parse(&largest).is_ok());
    largest.push(b' ');
    assert_fails(parse(&largest), &["larger than 4 MiB"]);

    assert_fails(
        parse("{".repeat(limit)),
        &["1:33: blocks are nested more than 32 deep"],
    );
    assert_eq!(subshader(&"Pass {}".repeat(256)).passes().len(), 256);
    assert_fails(
        parse(file("", &"Pass {}".repeat(300))),
        &["more than 256 passes"],
    );
    assert_fails(
        parse(format!("Shader \"A\" {{ {} }}", "SubShader {}".repeat(300))),
        &["more than 256 SubShaders"],
    );
    assert_fails(
        parse(file(&"_A (\"\", Int) = 0\n".repeat(5000), "")),
        &["more than 4096 properties"],
    );

    let flood = parse(file("", &"Cull Cull ".repeat(10_000))).unwrap_err();
    assert_eq!(flood.diagnostics().len(), 51);
    assert!(
        flood
            .to_string()
            .contains("only the first 50 errors are shown")
    );
}

#[test]
fn a_file_that_cannot_be_read_is_named() {
    let folder = tempfile::tempdir().unwrap();
    assert_fails(
        Reader::new().read(folder.path().join("no such.shader")),
        &["no such.shader: cannot read the file"],
    );
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 2000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn damaged_files_give_a_material_or_an_error_that_names_the_file(
        recipe: Index,
        edits in prop::collection::vec((any::<Index>(), 0..12usize, "[{}\\[\\]\"/*(),=.\n\t\0é界 a1-]{0,3}"), 1..4),
    ) {
        let mut bytes = std::fs::read(recipe.get(&recipes())).unwrap();
        for (at, len, text) in edits {
            let start = at.index(bytes.len());
            bytes.splice(start..(start + len).min(bytes.len()), text.bytes());
        }
        let diagnostics = match parse(bytes) {
            Ok(material) => material.notices().to_vec(),
            Err(error) => error.diagnostics().to_vec(),
        };
        for diagnostic in diagnostics {
            prop_assert!(diagnostic.to_string().contains("--> test.shader"));
        }
    }
}
