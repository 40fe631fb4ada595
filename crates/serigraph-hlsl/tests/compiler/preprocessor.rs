//! Macros, conditions and includes.

use std::fs;
use std::path::Path;

use crate::*;

#[test]
fn macros_follow_the_rules_of_c() {
    for (macros, expression, expected) in [
        (
            "#define TWICE(x) ((x) + \\\n (x)) // so\n#define N TWICE",
            "N(N(one))",
            4.0,
        ),
        ("static float a = 2;\n#define a (a * 10)", "a", 20.0),
        (
            "static float ab = 3;\n#define JOIN(x, y) x ## y\n#define a 9",
            "JOIN(a, b) + JOIN(1, 5) + JOIN(, 2)",
            20.0,
        ),
        (
            "#define ALL(first, ...) first(__VA_ARGS__)",
            "ALL(max, float2(5, 1).x, 2)",
            5.0,
        ),
        (
            "#define F (x)\n#define G() 4\nstatic float x = 3;",
            "F + G()",
            7.0,
        ),
        (
            "#define V 2\n#if V > 2 || defined(W)\n?\n#elif defined V && !W && (V << 1) == 4\n#define R 1\n#else\n#error no\n#endif",
            "R",
            1.0,
        ),
        (
            "#if 0\n#if it's\n#else\n#bad\n#endif\n#endif\n#define U\n#undef U\n#ifndef U\n  #  define R 6 /* a\nb */\n#endif",
            "R",
            6.0,
        ),
    ] {
        assert_gives(macros, &format!("return {expression};"), expected);
    }
}

fn write(root: &Path, name: &str, contents: impl AsRef<[u8]>) {
    fs::create_dir_all(root.join(name).parent().unwrap()).unwrap();
    fs::write(root.join(name), contents).unwrap();
}

fn including(root: &Path, shader: &str, name: &str, compiler: Compiler) -> Result<Compiled, Error> {
    write(
        root,
        shader,
        file(
            "",
            &pass(&format!(
                "#include \"{name}\"\nfloat4 frag() : SV_Target {{ return SHADE; }}"
            )),
        ),
    );
    compiler.compile(root.join(shader))
}

#[test]
fn includes_are_found_as_unity_on_windows_finds_them() {
    let folder = tempfile::tempdir().unwrap();
    let root = folder.path();
    write(
        root,
        "Game/Assets/My Lib/Outer.cginc",
        "\u{feff}#pragma once\r\n#include \"outer.cginc\"\r\n#include \"inner.hlsl\"\r\n",
    );
    let utf16: Vec<_> = "\u{feff}#define SHADE 1"
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    write(root, "Game/Assets/My Lib/Inner.hlsl", utf16);
    for name in ["../My Lib/Outer.cginc", "Assets\\my lib\\OUTER.cginc"] {
        let compiled =
            including(root, "Game/Assets/Shaders/a.shader", name, Compiler::new()).unwrap();
        assert_eq!(
            (draw(&compiled)[0], compiled.files().count()),
            ([255; 3], 3)
        );
    }
}

#[test]
fn nothing_outside_the_allowed_folders_is_read() {
    let folder = tempfile::tempdir().unwrap();
    let root = folder.path();
    write(root, "other/shade.cginc", "#define SHADE 1");
    let mut names = vec![
        "../other/shade.cginc".to_owned(),
        root.join("other/shade.cginc").display().to_string(),
    ];
    #[cfg(unix)]
    {
        fs::create_dir(root.join("own")).unwrap();
        std::os::unix::fs::symlink(root.join("other/shade.cginc"), root.join("own/link.cginc"))
            .unwrap();
        names.push("link.cginc".into());
    }
    for name in names {
        let (line, message) = error_of(including(root, "own/a.shader", &name, Compiler::new()));
        assert!(
            line == 2 && message.contains("is outside the shader's folder"),
            "{message}"
        );
        assert!(
            including(
                root,
                "own/a.shader",
                &name,
                Compiler::new().include(root.join("other"))
            )
            .is_ok()
        );
    }
}

#[test]
fn an_error_in_an_include_shows_that_file() {
    let folder = tempfile::tempdir().unwrap();
    write(folder.path(), "bad.cginc", "\n\nfloat f() { return 1 }");
    let error = including(folder.path(), "a.shader", "bad.cginc", Compiler::new())
        .unwrap_err()
        .to_string();
    assert!(
        error.contains("bad.cginc:3:20") && error.contains("expected `;`"),
        "{error}"
    );

    write(folder.path(), "self.cginc", "#include \"self.cginc\"");
    assert!(
        error_of(including(
            folder.path(),
            "a.shader",
            "self.cginc",
            Compiler::new()
        ))
        .1
        .contains("nested more than 32")
    );
}
