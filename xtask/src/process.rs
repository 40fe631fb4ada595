//! Running other programs, with errors that name them.

use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};

/// Ways to run a [`Command`] that treat a non-zero exit as an error.
pub trait Run {
    /// Runs to completion, passing its output through.
    fn run(&mut self) -> Result<()>;

    /// Runs to completion and returns its standard output. Standard error passes through.
    fn read_bytes(&mut self) -> Result<Vec<u8>>;

    /// Like [`read_bytes`](Self::read_bytes), for text.
    fn read(&mut self) -> Result<String> {
        Ok(String::from_utf8_lossy(&self.read_bytes()?).into_owned())
    }
}

impl Run for Command {
    fn run(&mut self) -> Result<()> {
        self.stdout(Stdio::inherit()).read().map(drop)
    }

    fn read_bytes(&mut self) -> Result<Vec<u8>> {
        let program = self.get_program().display().to_string();
        let output = self
            .stderr(Stdio::inherit())
            .output()
            .with_context(|| format!("cannot run {program}"))?;
        ensure!(
            output.status.success(),
            "{program} failed ({})",
            output.status
        );
        Ok(output.stdout)
    }
}
