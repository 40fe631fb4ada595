//! `cargo xtask boards`: lists the boards.

use anyhow::Result;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use serigraph_boards::{BOARDS, Board};

use crate::firmware::image;

/// List the boards that firmware can be built for
#[derive(clap::Args)]
pub struct Args {}

pub fn run(_: &Args) -> Result<()> {
    for board in BOARDS {
        let (width, height) = board.panel.picture_size();
        let shape = if board.panel.round { "round" } else { "" };
        println!(
            "{:<22} {:<8}  {} {width}x{height} {shape:<5}  .{}  {}",
            board.name,
            board.chip.name(),
            board.panel.controller.name(),
            image::extension(board.chip),
            board.product,
        );
    }
    Ok(())
}

/// Parses the value of `--board`.
pub fn parser() -> impl TypedValueParser<Value = &'static Board> {
    PossibleValuesParser::new(BOARDS.iter().map(|board| board.name))
        .try_map(|name| serigraph_boards::find(&name).ok_or("no such board"))
}
