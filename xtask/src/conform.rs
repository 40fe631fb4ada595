//! `cargo xtask conform`: renders conformance cases and compares them with Mesa's results.

use std::path::PathBuf;
use std::process::Command;

use anyhow::Result;

use crate::process::Run;
use crate::workspace;

/// Render a folder of conformance cases, and compare the results with Mesa's
#[derive(clap::Args)]
pub struct Args {
    /// A folder like crates/serigraph-conformance/cases
    cases: PathBuf,
    /// Where to write each case's colour, depth and stencil as PNG files
    out: PathBuf,
}

pub fn run(args: &Args) -> Result<()> {
    // A program of its own, built with overflow checks, keeps the renderer out of xtask's build.
    Command::new("cargo")
        .args([
            "run",
            "--quiet",
            "--package=serigraph-conformance",
            "--manifest-path",
        ])
        .arg(workspace::root().join("Cargo.toml"))
        .arg("--")
        .args([&args.cases, &args.out])
        .run()
}
