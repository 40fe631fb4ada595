//! Any bytes are read or refused, and whatever is said of them can be printed.

#![no_main]

use serigraph_shaderlab::{Reader, commands};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    match Reader::new().parse("fuzzed.shader", bytes) {
        Ok(material) => {
            assert!(material.to_rust().contains("PASSES"));
            for pass in material.passes() {
                assert!(!commands(pass.state()).is_empty());
            }
            for notice in material.notices() {
                assert!(!notice.to_string().is_empty());
            }
        }
        Err(error) => assert!(!error.diagnostics().is_empty() && !error.to_string().is_empty()),
    }
});
