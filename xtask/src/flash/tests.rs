use serigraph_boards::RP2040_LCD_1_28;
use tempfile::TempDir;

use super::*;

/// A computer whose drives and programs are in a temporary folder.
struct Bench {
    folder: TempDir,
    host: Host,
    files: Files,
}

impl Bench {
    fn new() -> Self {
        let folder = tempfile::Builder::new()
            .prefix("a bench")
            .tempdir()
            .unwrap();
        let files = Files::within(folder.path(), &RP2040_LCD_1_28);
        fs::write(&files.image, "image").unwrap();
        let host = Host {
            drives: vec![folder.path().into()],
            path: folder.path().into(),
        };
        Self {
            folder,
            host,
            files,
        }
    }

    fn plug_in(&mut self, board_id: &str) -> PathBuf {
        let drive = self
            .folder
            .path()
            .join(format!("drive {}", self.host.drives.len()));
        fs::create_dir(&drive).unwrap();
        let info = format!("UF2 Bootloader v3.0\r\nBoard-ID: {board_id}\r\n");
        fs::write(drive.join("INFO_UF2.TXT"), info).unwrap();
        self.host.drives.push(drive.clone());
        drive.join("serigraph.uf2")
    }

    fn flash(&self, chip: Chip, route: Option<Route>) -> Result<(), String> {
        self.host
            .flash(chip, &self.files, route)
            .map_err(|error| format!("{error:#}"))
    }
}

#[test]
fn the_image_goes_to_the_drive_of_the_right_chip() {
    let mut bench = Bench::new();
    let (rp2040, rp2350) = (bench.plug_in("RPI-RP2"), bench.plug_in("RP2350"));
    bench.flash(Chip::Rp2350, None).unwrap();
    assert_eq!(fs::read(rp2350).unwrap(), b"image");
    assert!(!rp2040.exists());
}

#[test]
fn two_waiting_boards_are_both_left_alone() {
    let mut bench = Bench::new();
    let copies = [bench.plug_in("RPI-RP2"), bench.plug_in("RPI-RP2")];
    assert!(
        bench
            .flash(Chip::Rp2040, None)
            .unwrap_err()
            .contains("--drive")
    );
    assert!(!copies.iter().any(|copy| copy.exists()));
}

#[test]
fn without_a_board_or_a_tool_it_says_what_to_press_or_install() {
    let bench = Bench::new();
    for (chip, route, advice) in [
        (Chip::Rp2040, None, "Hold the board's BOOT"),
        (Chip::Rp2350, None, "a drive called RP2350"),
        (Chip::Rp2040, Some(Route::Picotool), "install picotool"),
        (
            Chip::Rp2040,
            Some(Route::ProbeRs),
            "cargo install --locked probe-rs-tools",
        ),
        (
            Chip::Rp2040,
            Some(Route::Espflash),
            "via drive, picotool or probe-rs",
        ),
        (Chip::Esp32c3, None, "cargo install --locked espflash"),
        (
            Chip::Esp32c3,
            Some(Route::Drive),
            "via espflash or probe-rs",
        ),
    ] {
        let message = bench.flash(chip, route).unwrap_err();
        assert!(message.contains(advice), "{message}");
    }
}

/// The stand-ins are shell scripts. One test runs them all, because a script cannot be run while
/// another test's child process still has it open for writing.
#[cfg(unix)]
#[test]
fn each_tool_gets_its_arguments_and_its_failure_is_explained() {
    use std::os::unix::fs::PermissionsExt;

    let mut bench = Bench::new();
    let folder = bench.folder.path().to_owned();
    let log = folder.join("log");
    let install = |status: u8| {
        for name in ["picotool", "probe-rs", "espflash"] {
            let script =
                format!("#!/bin/sh\nprintf '%s|' {name} \"$@\" >>{log:?}\nexit {status}\n");
            fs::write(folder.join(name), script).unwrap();
            fs::set_permissions(folder.join(name), fs::Permissions::from_mode(0o755)).unwrap();
        }
    };
    let calls = |bench: &Bench, chip, route| {
        fs::write(&log, "").unwrap();
        bench.flash(chip, route).unwrap();
        fs::read_to_string(&log).unwrap()
    };
    let (image, elf) = (bench.files.image.display(), bench.files.elf.display());

    install(0);
    assert_eq!(
        calls(&bench, Chip::Rp2040, None),
        format!("picotool|load|-u|-v|-x|{image}|")
    );
    assert_eq!(
        calls(&bench, Chip::Esp32c3, None),
        format!("espflash|write-bin|0|{image}|")
    );
    assert_eq!(
        calls(&bench, Chip::Rp2350, Some(Route::ProbeRs)),
        format!("probe-rs|download|--chip|RP235x|{elf}|probe-rs|reset|--chip|RP235x|")
    );

    install(1);
    for chip in [Chip::Rp2040, Chip::Esp32c3] {
        assert!(bench.flash(chip, None).unwrap_err().contains("BOOT"));
    }
    bench.plug_in("RPI-RP2");
    assert_eq!(
        calls(&bench, Chip::Rp2040, None),
        "",
        "the drive comes before picotool"
    );
}
