//! Offers `serigraph-esp32c3.x` to the linker, and links this package's program with it.

use std::path::PathBuf;
use std::{env, fs, io};

fn main() -> io::Result<()> {
    let out = PathBuf::from(env::var_os("OUT_DIR").expect("Cargo sets OUT_DIR"));
    fs::write(out.join("serigraph-esp32c3.x"), include_str!("link.x"))?;
    println!("cargo::rustc-link-search={}", out.display());
    println!("cargo::rustc-link-arg-bins=-Tserigraph-esp32c3.x");
    println!("cargo::rerun-if-changed=link.x");
    Ok(())
}
