//! Turns an ELF file into what a chip's loader takes.

use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result};
use elf2flash_core::NoProgress;
use elf2flash_core::boards::{BoardInfo, RP2040, RP2350};
use serigraph_boards::{Board, Chip};

use crate::process::Run;
use crate::workspace;

pub fn extension(chip: Chip) -> &'static str {
    match chip {
        Chip::Rp2040 | Chip::Rp2350 => "uf2",
        Chip::Esp32c3 => "bin",
    }
}

/// Reads an image, or makes one from an ELF file.
pub fn read(board: &Board, path: &Path) -> Result<Vec<u8>> {
    let bytes = fs::read(path).with_context(|| format!("cannot read {}", path.display()))?;
    if bytes.starts_with(&object::elf::ELFMAG) {
        from_elf(board, &bytes)
    } else {
        Ok(bytes)
    }
}

pub fn from_elf(board: &Board, elf: &[u8]) -> Result<Vec<u8>> {
    match board.chip {
        Chip::Rp2040 => uf2(elf, &RP2040),
        Chip::Rp2350 => uf2(elf, &RP2350),
        Chip::Esp32c3 => merged_bin(elf, board),
    }
}

/// The emulator's RISC-V core is that of the RP2350.
pub fn riscv_uf2(elf: &[u8]) -> Result<Vec<u8>> {
    uf2(elf, &RP2350)
}

fn uf2(elf: &[u8], family: &dyn BoardInfo) -> Result<Vec<u8>> {
    let mut image = Vec::new();
    elf2flash_core::elf2uf2(elf, &mut image, family, NoProgress).context("cannot make a UF2")?;
    Ok(image)
}

fn merged_bin(elf: &[u8], board: &Board) -> Result<Vec<u8>> {
    let file = tempfile::NamedTempFile::new()?;
    fs::write(&file, elf)?;
    let image = Command::new("cargo")
        .args(["run", "--quiet", "--manifest-path"])
        .arg(workspace::root().join("xtask/esp-image/Cargo.toml"))
        .env("CARGO_TARGET_DIR", workspace::target_dir()?)
        .arg("--")
        .arg(file.path())
        .arg((board.flash_bytes >> 20).to_string())
        .read_bytes()
        .context("cannot make an ESP image")?;
    super::esp::validate(&image)?;
    Ok(image)
}
