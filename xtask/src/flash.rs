//! `cargo xtask flash`: builds a firmware and writes it to a board.

use std::ffi::{OsStr, OsString};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use anyhow::{Context, Result, bail, ensure};
use serigraph_boards::{Board, Chip};

use crate::boards;
use crate::firmware::{Files, Firmware, Options};
use crate::process::Run;

pub const ENTER_BOOT: &str = "Hold the board's BOOT (or BOOTSEL) button while you plug it into USB";

/// Build a firmware and write it to a board
#[derive(clap::Args)]
pub struct Args {
    /// The board that is plugged in
    #[arg(long, value_name = "NAME", value_parser = boards::parser())]
    board: &'static Board,
    /// How to reach it [default: the drive, else picotool; espflash for an ESP]
    #[arg(long)]
    via: Option<Route>,
    /// Where the board's drive is mounted, if it is not found by itself
    #[arg(long, value_name = "DIR", conflicts_with = "via")]
    drive: Option<PathBuf>,
    #[command(flatten)]
    options: Options,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Route {
    /// Copy the UF2 to the drive that an RP board shows in boot mode
    Drive,
    /// Raspberry Pi's picotool, to an RP board in boot mode
    Picotool,
    /// A debug probe, or the ESP32-C3's own USB port
    ProbeRs,
    /// The ESP32-C3's serial loader
    Espflash,
}

pub fn run(args: &Args) -> Result<()> {
    let files = Files::usual(args.board)?;
    let firmware = Firmware::prepare(&args.options)?;
    eprintln!("Building the firmware for {}", args.board.name);
    eprintln!("{}", firmware.build(args.board, &files)?);

    let host = Host {
        drives: args
            .drive
            .clone()
            .map_or_else(mounted_drives, |drive| vec![drive]),
        path: env::var_os("PATH").unwrap_or_default(),
    };
    let route = args.drive.as_ref().map(|_| Route::Drive).or(args.via);
    host.flash(args.board.chip, &files, route)?;
    println!("Flashed {}", args.board.name);
    Ok(())
}

fn mounted_drives() -> Vec<PathBuf> {
    let disks = sysinfo::Disks::new_with_refreshed_list();
    disks
        .iter()
        .flatten()
        .map(|disk| disk.mount_point().to_owned())
        .collect()
}

/// How to flash an image without this command.
pub fn by_hand(chip: Chip) -> String {
    match chip {
        Chip::Rp2040 | Chip::Rp2350 => format!(
            "{ENTER_BOOT}, then copy the .uf2 file to the drive that appears.\n\
             `cargo xtask flash`, with the same options, does the copying."
        ),
        Chip::Esp32c3 => "Write the .bin file with `espflash write-bin 0 FILE`.".to_owned(),
    }
}

/// The computer that the board is plugged into.
struct Host {
    drives: Vec<PathBuf>,
    /// Where programs are looked for.
    path: OsString,
}

impl Host {
    fn flash(&self, chip: Chip, files: &Files, route: Option<Route>) -> Result<()> {
        let is_esp = chip == Chip::Esp32c3;
        let route = route.unwrap_or_else(|| {
            if is_esp {
                Route::Espflash
            } else if self.boot_drives(chip).is_empty() && self.find(&PICOTOOL).is_ok() {
                Route::Picotool
            } else {
                Route::Drive
            }
        });
        let image = files.image.as_os_str();
        match (route, is_esp) {
            (Route::Drive, false) => self.copy_to_drive(chip, &files.image),
            (Route::Picotool, false) => {
                self.call(&PICOTOOL, &["load", "-u", "-v", "-x"], Some(image))
            }
            (Route::Espflash, true) => self.call(&ESPFLASH, &["write-bin", "0"], Some(image)),
            (Route::ProbeRs, _) => {
                let name = match chip {
                    Chip::Rp2040 => "RP2040",
                    Chip::Rp2350 => "RP235x",
                    Chip::Esp32c3 => "esp32c3",
                };
                self.call(
                    &PROBE_RS,
                    &["download", "--chip", name],
                    Some(files.elf.as_os_str()),
                )?;
                self.call(&PROBE_RS, &["reset", "--chip", name], None)
            }
            (_, false) => bail!(
                "an {} is flashed via drive, picotool or probe-rs",
                chip.name()
            ),
            (_, true) => bail!("an {} is flashed via espflash or probe-rs", chip.name()),
        }
    }

    /// The drives that say they are `chip`'s boot ROM.
    fn boot_drives(&self, chip: Chip) -> Vec<&PathBuf> {
        let is_chips = |drive: &&PathBuf| {
            let info = fs::read_to_string(drive.join("INFO_UF2.TXT")).unwrap_or_default();
            info.contains(&format!("Board-ID: {}", drive_label(chip)))
        };
        self.drives.iter().filter(is_chips).collect()
    }

    fn copy_to_drive(&self, chip: Chip, image: &Path) -> Result<()> {
        let drives = self.boot_drives(chip);
        ensure!(
            drives.len() < 2,
            "several boards are waiting, at {drives:?}; choose one with --drive"
        );
        let drive = drives.first().with_context(|| {
            format!(
                "found no {} in boot mode. {ENTER_BOOT}, wait for a drive called {}, and run this \
                 again. If the drive is there, name it with --drive DIR or copy {} to it. If it \
                 never mounts, {}.",
                chip.name(),
                drive_label(chip),
                image.display(),
                PICOTOOL.install
            )
        })?;
        let contents = fs::read(image)?;
        let file = fs::File::create(drive.join("serigraph.uf2"))
            .and_then(|mut file| file.write_all(&contents).map(|()| file))
            .with_context(|| format!("cannot write to {}", drive.display()))?;
        // The board restarts on its last block and takes the drive with it, so this may well fail.
        let _ = file.sync_all();
        Ok(())
    }

    fn find(&self, tool: &Tool) -> Result<PathBuf> {
        let found = which::which_in(tool.name, Some(&self.path), ".").ok();
        found.with_context(|| format!("{} is not installed; {}", tool.name, tool.install))
    }

    fn call(&self, tool: &Tool, words: &[&str], file: Option<&OsStr>) -> Result<()> {
        Command::new(self.find(tool)?)
            .args(words)
            .args(file)
            .run()
            .context(tool.when_it_fails)
    }
}

fn drive_label(chip: Chip) -> &'static str {
    if chip == Chip::Rp2350 {
        "RP2350"
    } else {
        "RPI-RP2"
    }
}

pub struct Tool {
    name: &'static str,
    pub install: &'static str,
    when_it_fails: &'static str,
}

pub const PICOTOOL: Tool = Tool {
    name: "picotool",
    install: "install picotool from https://github.com/raspberrypi/picotool",
    when_it_fails: "could not flash. Hold the board's BOOT (or BOOTSEL) button while you plug it \
                    into USB, and run this again",
};

const PROBE_RS: Tool = Tool {
    name: "probe-rs",
    install: "run `cargo install --locked probe-rs-tools`",
    when_it_fails: "could not flash. Check that the board has power and that `probe-rs list` \
                    shows your probe",
};

pub const ESPFLASH: Tool = Tool {
    name: "espflash",
    install: "run `cargo install --locked espflash`",
    when_it_fails: "could not flash. Use a USB cable that carries data, hold the board's BOOT \
                    button while you plug it in, and run this again",
};

#[cfg(test)]
mod tests;
