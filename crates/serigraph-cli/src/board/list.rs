//! `serigraph boards`.

use anyhow::Result;
use serigraph_boards::BOARDS;
use serigraph_firmware::image;

use crate::output;

pub fn run() -> Result<()> {
    let lines = BOARDS.iter().map(|board| {
        let (width, height) = board.panel.picture_size();
        let shape = if board.panel.round { "round" } else { "" };
        format!(
            "{:<22} {:<8}  {} {width}x{height} {shape:<5}  .{}  {}\n",
            board.name,
            board.chip.name(),
            board.panel.controller.name(),
            image::extension(board.chip),
            board.product,
        )
    });
    output::print(&String::from_iter(lines))
}
