//! Any program text is compiled or refused, and whatever is said of it can be printed.

#![no_main]

use serigraph_hlsl::Compiler;

const START: &[u8] = b"Shader \"s\" { SubShader { Pass { CGPROGRAM
#pragma vertex vert_img
#pragma fragment frag
#include \"UnityCG.cginc\"
";

libfuzzer_sys::fuzz_target!(|code: &[u8]| {
    match Compiler::new().compile_text("fuzzed.shader", [START, code, b"\nENDCG } } }"].concat()) {
        Ok(compiled) => {
            for notice in compiled.notices() {
                assert!(!notice.to_string().is_empty());
            }
        }
        Err(error) => assert!(!error.diagnostics().is_empty() && !error.to_string().is_empty()),
    }
});
