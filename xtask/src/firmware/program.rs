//! The programs of `firmware`, and how Cargo builds each.

use std::path::PathBuf;
use std::process::Command;

use anyhow::Result;
use serigraph_boards::Chip;

use crate::cross::{self, Target};
use crate::workspace;

#[derive(Clone, Copy)]
pub enum Program {
    Rp2040,
    Rp2350,
    Esp32c3,
    Riscv,
    Blocking,
    Embassy,
}

impl Program {
    pub const ALL: [Self; 6] = [
        Self::Rp2040,
        Self::Rp2350,
        Self::Esp32c3,
        Self::Riscv,
        Self::Blocking,
        Self::Embassy,
    ];

    /// The firmware for boards with this chip.
    pub fn of(chip: Chip) -> Self {
        match chip {
            Chip::Rp2040 => Self::Rp2040,
            Chip::Rp2350 => Self::Rp2350,
            Chip::Esp32c3 => Self::Esp32c3,
        }
    }

    pub fn target(self) -> Target {
        match self {
            Self::Rp2040 | Self::Blocking | Self::Embassy => Target::ThumbV6m,
            Self::Rp2350 => Target::ThumbV8m,
            Self::Esp32c3 | Self::Riscv => Target::Riscv32imc,
        }
    }

    /// Its folder within `firmware`, which is also the name of its binary.
    pub fn folder(self) -> &'static str {
        match self {
            Self::Rp2040 | Self::Rp2350 => "rp",
            Self::Esp32c3 => "esp32c3",
            Self::Riscv => "riscv",
            Self::Blocking => "blocking",
            Self::Embassy => "embassy",
        }
    }

    /// Its folder, from the top of the checkout.
    pub fn path(self) -> String {
        match self {
            Self::Blocking | Self::Embassy => format!("examples/boards/{}", self.folder()),
            _ => format!("firmware/{}", self.folder()),
        }
    }

    pub fn cargo(self, subcommand: &str) -> Result<Command> {
        let features = match self {
            Self::Rp2040 => "demo,rp2040",
            Self::Rp2350 => "demo,rp2350",
            Self::Esp32c3 => "demo",
            Self::Riscv | Self::Blocking | Self::Embassy => "",
        };
        let manifest = format!("{}/Cargo.toml", self.path());
        let mut cargo = cross::cargo(subcommand, self.target())?;
        cargo.args([
            "--quiet",
            "--release",
            "--manifest-path",
            &manifest,
            "--features",
            features,
        ]);
        Ok(cargo)
    }

    /// Where `cargo("build")` leaves it.
    pub fn elf(self) -> Result<PathBuf> {
        let folder = workspace::target_dir()?.join(self.target().triple());
        Ok(folder.join("release").join(self.folder()))
    }
}
