//! `cargo xtask test-inspect`: runs the browser tests in `test_inspect/`.
//!
//! They are in Python because the system packages Selenium with a driver that matches its Chromium,
//! and so the Rust build needs no browser client.

use std::path::{self, PathBuf};
use std::process::Command;

use anyhow::Result;

use crate::command_line::CommandLine;
use crate::process::Run;
use crate::workspace;

/// Tests the page of `serigraph inspect` in headless Chromium.
///
/// On Debian it needs: chromium chromium-driver python3-selenium python3-pil.
#[derive(clap::Args)]
pub struct Args {
    /// Save a picture of the page after each test in this folder.
    #[arg(long, value_name = "DIR")]
    png: Option<PathBuf>,
    #[command(flatten)]
    command_line: CommandLine,
}

pub fn run(args: &Args) -> Result<()> {
    // Another Python on PATH would not see the system's packages.
    let mut python = Command::new("/usr/bin/python3");
    python
        .args(["-B", "-m", "unittest", "--verbose"])
        .current_dir(workspace::root().join("xtask/src/test_inspect"))
        .env("SERIGRAPH", args.command_line.find_or_build()?);
    if let Some(folder) = &args.png {
        python.env("SCREENSHOTS", path::absolute(folder)?);
    }
    python.run()
}
