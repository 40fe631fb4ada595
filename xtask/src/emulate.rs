//! `cargo xtask emulate`: runs a board's image and saves what its panel shows.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serigraph::Rgba;
use serigraph_boards::{Board, Chip};
use serigraph_emulator::Emulator;

use crate::boards;
use crate::firmware::{Files, esp, image};

/// Run the image that build-embedded made, and save what the panel shows
#[derive(clap::Args)]
pub struct Args {
    /// The board to emulate
    #[arg(long, value_name = "NAME", value_parser = boards::parser())]
    board: &'static Board,
    /// How many frames to run
    #[arg(long, value_name = "N", default_value_t = 3, value_parser = clap::value_parser!(u32).range(1..))]
    frames: u32,
    /// The folder for 0.png, 1.png and so on [default: target/emulated/NAME]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Run this UF2 or ELF file instead (RP boards only)
    #[arg(long, value_name = "FILE")]
    image: Option<PathBuf>,
}

pub fn run(args: &Args) -> Result<()> {
    let board = args.board;
    let mut emulator = match &args.image {
        Some(path) => boot_file(board, path)?,
        None => boot(board, &Files::usual(board)?)?,
    };
    let out = match &args.out {
        Some(out) => out.clone(),
        None => crate::workspace::target_dir()?
            .join("emulated")
            .join(board.name),
    };
    fs::create_dir_all(&out).with_context(|| format!("cannot create {}", out.display()))?;
    for index in 0..args.frames {
        let frame = emulator
            .next_frame()
            .with_context(|| format!("in frame {index}"))?;
        let path = out.join(format!("{index}.png"));
        save_png(board, &frame.pixels, &path)?;
        println!(
            "{}: {} bytes to the panel in {} emulated cycles",
            crate::workspace::shorten(&path).display(),
            frame.cost.bytes,
            frame.cost.cycles
        );
    }
    Ok(())
}

/// Switches on a board that has been flashed with `files`.
pub fn boot(board: &Board, files: &Files) -> Result<Box<dyn Emulator>> {
    ensure!(
        files.image.exists(),
        "there is no {}; build it with `cargo xtask build-embedded --board {}`",
        files.image.display(),
        board.name
    );
    if board.chip != Chip::Esp32c3 {
        return boot_file(board, &files.image);
    }
    esp::validate(&image::read(board, &files.image)?)?;
    eprintln!(
        "note: the ESP32-C3 has no emulator. Its image is valid; these frames come from the same \
         drawing code on a bare RISC-V core."
    );
    serigraph_emulator::boot_riscv(board, &image::read(board, &files.riscv)?)
}

pub fn boot_file(board: &Board, path: &Path) -> Result<Box<dyn Emulator>> {
    serigraph_emulator::boot_uf2(board, &image::read(board, path)?)
        .with_context(|| format!("cannot run {}", path.display()))
}

pub fn save_png(board: &Board, pixels: &[u16], path: &Path) -> Result<()> {
    let colors = pixels.iter().map(|&pixel| Rgba::from_rgb565_bits(pixel));
    let bytes: Vec<u8> = colors
        .flat_map(|color| [color.r(), color.g(), color.b()])
        .collect();
    let (width, height) = board.panel.picture_size();
    ::image::save_buffer(
        path,
        &bytes,
        width.into(),
        height.into(),
        ::image::ColorType::Rgb8,
    )
    .with_context(|| format!("cannot write {}", path.display()))
}
