//! Running other programs, with errors that name them.

use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};

/// How long a check waits for another process before it fails.
pub const PATIENCE: Duration = Duration::from_secs(60);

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

/// Ends a process that a failing test would leave behind.
pub struct Guard(pub Child);

impl Drop for Guard {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

/// Polls another process until `condition` holds.
pub fn wait_until(what: &str, mut condition: impl FnMut() -> Result<bool>) -> Result<()> {
    let start = Instant::now();
    while !condition()? {
        if start.elapsed() > PATIENCE {
            bail!("gave up waiting for {what}");
        }
        std::thread::sleep(Duration::from_millis(100));
    }
    Ok(())
}
