//! `cargo xtask build-embedded`: the libraries for every bare-metal target, and the firmware.

use std::fs;
use std::process::Command;

use anyhow::Result;
use serigraph_boards::{BOARDS, Board};

use crate::cross::{self, Target};
use crate::firmware::{Files, Firmware, Options};
use crate::process::Run;
use crate::{boards, flash, workspace};

/// Build the no_std crates for every bare-metal target, and firmware into target/firmware
#[derive(clap::Args)]
pub struct Args {
    /// Build only for this board
    #[arg(long, value_name = "NAME", value_parser = boards::parser())]
    board: Option<&'static Board>,
    #[command(flatten)]
    options: Options,
}

pub fn run(args: &Args) -> Result<()> {
    let firmware = Firmware::prepare(&args.options)?;
    let boards = args.board.map_or(BOARDS, std::slice::from_ref);
    for board in boards {
        eprintln!("Building the firmware for {}", board.name);
        let files = Files::usual(board)?;
        let usage = firmware.build(board, &files)?;
        println!("{}: {usage}", workspace::shorten(&files.image).display());
    }
    for target in Target::ALL {
        eprintln!("Building the no_std crates for {target}");
        for_libraries("build", target)?.run()?;
    }

    let mut advice: Vec<_> = boards
        .iter()
        .map(|board| flash::by_hand(board.chip))
        .collect();
    advice.dedup();
    println!("\n{}", advice.join("\n"));
    Ok(())
}

/// Cargo for every crate of `crates/` that declares `no_std`.
pub fn for_libraries(subcommand: &str, target: Target) -> Result<Command> {
    let mut cargo = cross::cargo(subcommand, target)?;
    cargo.args(["--quiet", "--release"]);
    for entry in fs::read_dir(workspace::root().join("crates"))? {
        let entry = entry?;
        let source = fs::read_to_string(entry.path().join("src/lib.rs")).unwrap_or_default();
        if source
            .lines()
            .any(|line| line.starts_with("#![") && line.contains("no_std"))
        {
            cargo.arg("--package").arg(entry.file_name());
        }
    }
    Ok(cargo)
}
