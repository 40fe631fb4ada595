//! The `serigraph` command that a check or a board command runs.

use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result};

use crate::process::Run;
use crate::workspace;

#[derive(Default, clap::Args)]
pub struct CommandLine {
    /// Test this `serigraph` program, instead of building one [default: $XTASK_SERIGRAPH]
    #[arg(long, value_name = "FILE")]
    program: Option<PathBuf>,
}

impl CommandLine {
    /// Where it is, as an absolute path.
    pub fn find_or_build(&self) -> Result<PathBuf> {
        let from_ci = std::env::var_os("XTASK_SERIGRAPH").map(PathBuf::from);
        if let Some(program) = self.program.clone().or(from_ci) {
            return (program.canonicalize()).with_context(|| program.display().to_string());
        }
        Command::new(env!("CARGO"))
            .args(["build", "--quiet", "--package", "serigraph-cli"])
            .current_dir(workspace::root())
            .run()?;
        Ok(workspace::target_dir()?.join("debug/serigraph"))
    }
}
