//! `cargo xtask targets`: makes every bare-metal target available.

use anyhow::Result;

use crate::cross::{self, Target};

/// Get the bare-metal targets, and print how to call Cargo for each
#[derive(clap::Args)]
pub struct Args {}

pub fn run(_: &Args) -> Result<()> {
    for target in Target::ALL {
        let cargo = cross::cargo("build", target)?;
        let words: Vec<_> = cargo
            .get_args()
            .map(|word| word.to_string_lossy())
            .collect();
        println!(
            "cargo {}",
            shlex::try_join(words.iter().map(AsRef::as_ref))?
        );
    }
    Ok(())
}
