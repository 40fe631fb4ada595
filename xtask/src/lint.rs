//! `cargo xtask lint`: rustfmt and Clippy for the code that a workspace build leaves out.

use std::process::Command;

use anyhow::{Context, Result};

use crate::build_embedded::for_libraries;
use crate::cross::{self, Target};
use crate::firmware::Program;
use crate::process::Run;
use crate::workspace;

/// Run rustfmt and Clippy on the firmware, and Clippy on the no_std crates for each target
#[derive(clap::Args)]
pub struct Args {}

pub fn run(_: &Args) -> Result<()> {
    for target in Target::ALL {
        deny_warnings(for_libraries("clippy", target)?).context(target)?;
    }
    for program in Program::ALL {
        check_format(&format!("examples/boards/{}", program.folder()))?;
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

    check_format("xtask/esp-image")?;
    let mut clippy = cargo_in("xtask/esp-image");
    clippy
        .args(["clippy", "--quiet"])
        .env("CARGO_TARGET_DIR", workspace::target_dir()?);
    deny_warnings(clippy)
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
