//! `esp-image ELF MEGABYTES`: writes bootloader, partition table and application to standard
//! output, as one image for address 0.

use std::io::Write;
use std::{env, fs, io};

use anyhow::{Result, bail};
use espflash::flasher::{FlashData, FlashFrequency, FlashMode, FlashSettings};
use espflash::image_format::idf::{IdfBootloaderFormat, check_idf_bootloader};
use espflash::target::{Chip, XtalFrequency};

fn main() -> Result<()> {
    let [_, elf, megabytes] = &env::args_os().collect::<Vec<_>>()[..] else {
        bail!("usage: esp-image ELF MEGABYTES");
    };
    let elf = fs::read(elf)?;
    check_idf_bootloader(&elf).map_err(anyhow::Error::msg)?;
    let size = format!("{}MB", megabytes.display()).parse()?;
    // Every module can do two data lines.
    let settings = FlashSettings::new(
        Some(FlashMode::Dio),
        Some(size),
        Some(FlashFrequency::_80Mhz),
    );
    let flash = FlashData::new(settings, 0, None, Chip::Esp32c3, XtalFrequency::_40Mhz);

    let mut image = Vec::new();
    for segment in IdfBootloaderFormat::new(&elf, &flash, None, None, None, None)?.flash_segments()
    {
        image.resize(segment.addr as usize, 0xff);
        image.extend_from_slice(&segment.data);
    }
    Ok(io::stdout().write_all(&image)?)
}
