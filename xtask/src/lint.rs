//! `cargo xtask lint`: rustfmt and Clippy for the code that a workspace build leaves out.

use std::process::Command;

use anyhow::{Context, Result};

use crate::build_embedded::for_libraries;
use crate::cross::{self, Target};
use crate::firmware::Program;
use crate::process::Run;
use crate::workspace;

/// Each library's features, which must build one at a time.
const FEATURES: [(&str, &str); 11] = [
    ("serigraph-core", "defmt"),
    ("serigraph-depth", "defmt"),
    ("serigraph-stencil", "defmt"),
    ("serigraph-blend", "defmt"),
    ("serigraph-sort", "defmt"),
    ("serigraph-raster", "defmt"),
    ("serigraph-raster", "simd"),
    ("serigraph-raster", "trace"),
    ("serigraph", "defmt"),
    ("serigraph", "std"),
    ("serigraph-stage", "probe"),
];

/// Run rustfmt and Clippy on the firmware, and Clippy on each target and each feature
#[derive(clap::Args)]
pub struct Args {}

pub fn run(_: &Args) -> Result<()> {
    for target in Target::ALL {
        deny_warnings(for_libraries("clippy", target)?).context(target)?;
    }
    for (package, feature) in FEATURES {
        let mut clippy = match feature {
            "defmt" => {
                let mut clippy = cross::cargo("clippy", Target::ThumbV6m)?;
                // The profile used above, whose dependencies are already checked.
                clippy.arg("--release");
                clippy
            }
            _ => clippy_in(".")?,
        };
        clippy.args(["--quiet", "--package", package, "--features", feature]);
        deny_warnings(clippy).with_context(|| format!("{package} with {feature} alone"))?;
    }
    for program in Program::ALL {
        check_format(&program.path())?;
        deny_warnings(program.cargo("clippy")?).context(program.folder())?;
    }

    check_format("benches/mcu")?;
    let mut clippy = cross::cargo("clippy", Target::ThumbV6m)?;
    clippy.args([
        "--quiet",
        "--release",
        "--manifest-path",
        "benches/mcu/Cargo.toml",
    ]);
    deny_warnings(clippy)?;

    for folder in ["xtask/esp-image", "fuzz"] {
        check_format(folder)?;
        let mut clippy = clippy_in(folder)?;
        // Clippy links nothing, so libFuzzer's C++ need not be compiled.
        clippy.env("CUSTOM_LIBFUZZER_PATH", "unused/libfuzzer.a");
        clippy.arg("--quiet");
        deny_warnings(clippy).context(folder)?;
    }
    Ok(())
}

fn clippy_in(folder: &str) -> Result<Command> {
    let mut clippy = cargo_in(folder);
    clippy
        .arg("clippy")
        .env("CARGO_TARGET_DIR", workspace::target_dir()?);
    Ok(clippy)
}

fn cargo_in(folder: &str) -> Command {
    let mut cargo = Command::new("cargo");
    cargo.current_dir(workspace::root().join(folder));
    cargo
}

fn check_format(folder: &str) -> Result<()> {
    cargo_in(folder)
        .args(["fmt", "--check"])
        .run()
        .with_context(|| format!("{folder} is not formatted"))
}

fn deny_warnings(mut clippy: Command) -> Result<()> {
    clippy.args(["--", "-D", "warnings"]).run()
}
