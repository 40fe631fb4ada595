//! `serigraph emulate`.

use std::io::Cursor;
use std::path::PathBuf;

use anyhow::{Context, Error, Result, ensure};
use image::{ImageFormat, Rgb, RgbImage};
use serigraph::Rgba;
use serigraph_bake::Outputs;
use serigraph_boards::{Board, Chip};
use serigraph_emulator::{Emulator, StackOverflow};
use serigraph_firmware::{Cache, Image, Usage};

use super::options::default_image;
use crate::{options, output};

/// Runs firmware in an emulator, and saves what the panel shows.
#[derive(clap::Args)]
pub struct Args {
    /// The board to emulate.
    #[arg(long, value_name = "NAME", value_parser = options::board())]
    board: &'static Board,
    /// The image or ELF file to run [default: NAME.uf2 or NAME.bin, as `build` writes it]
    #[arg(long, value_name = "FILE")]
    image: Option<PathBuf>,
    /// How many frames to run.
    #[arg(long, value_name = "N", default_value_t = 3, value_parser = clap::value_parser!(u32).range(1..))]
    frames: u32,
    /// The folder for 0.png, 1.png and so on.
    #[arg(long, value_name = "DIR", default_value = "frames")]
    out: PathBuf,
}

pub fn run(args: &Args) -> Result<()> {
    let board = args.board;
    let path = args.image.clone().unwrap_or_else(|| default_image(board));
    ensure!(
        args.image.is_some() || path.exists(),
        "there is no {}; make it with `serigraph build --board {}`, or name a file with --image",
        path.display(),
        board.name
    );
    let cache = Cache::of_user()?;
    let image = Image::read(board, &path, &cache)?;
    let mut emulator =
        boot(board, &image, &cache).with_context(|| format!("cannot run {}", path.display()))?;

    let mut outputs = Outputs::new([&path]);
    let (mut report, mut stacks) = (String::new(), [0; 2]);
    for index in 0..args.frames {
        let frame = emulator
            .next_frame()
            .map_err(|error| explain(error, index))?;
        let picture = args.out.join(format!("{index}.png"));
        outputs.add(&picture, png(board, &frame.pixels)?)?;
        let cost = frame.cost;
        stacks = [0, 1].map(|core| cost.stack_bytes[core].max(stacks[core]));
        report += &format!(
            "{}: {} bytes to the panel in {} emulated cycles\n",
            picture.display(),
            cost.bytes,
            cost.cycles
        );
    }
    output::commit(outputs)?;

    report += &match stacks {
        [first, 0] => format!("stack: {first} bytes deep\n"),
        [first, second] => format!("stack: {first} bytes deep on core 0, {second} on core 1\n"),
    };
    if let Some(elf) = image.elf() {
        report += &format!("{}\n", Usage::of(board, elf)?);
    }
    output::print(&report)
}

fn boot(board: &Board, image: &Image, cache: &Cache) -> Result<Box<dyn Emulator>> {
    if board.chip != Chip::Esp32c3 {
        return serigraph_emulator::boot_uf2(board, image.bytes());
    }
    let stand_in = image.stand_in(cache)?;
    eprintln!(
        "note: the ESP32-C3 has no emulator. Its image is valid; these frames come from the same \
         drawing code on a bare RISC-V core."
    );
    serigraph_emulator::boot_riscv(board, stand_in.bytes())
}

fn explain(error: Error, frame: u32) -> Error {
    if error.is::<StackOverflow>() {
        anyhow::anyhow!("in frame {frame}: {error:#}. In a project, raise STACK_BYTES in build.rs")
    } else {
        error.context(format!("in frame {frame}"))
    }
}

fn png(board: &Board, pixels: &[u16]) -> Result<Vec<u8>> {
    let (width, height) = board.panel.picture_size();
    let picture = RgbImage::from_fn(width.into(), height.into(), |x, y| {
        let color = Rgba::from_rgb565_bits(pixels[(y * u32::from(width) + x) as usize]);
        Rgb([color.r(), color.g(), color.b()])
    });
    let mut bytes = Cursor::new(Vec::new());
    picture.write_to(&mut bytes, ImageFormat::Png)?;
    Ok(bytes.into_inner())
}
