//! Turns a UF2 file back into the contents of flash, as the boot ROM's drive does.

use anyhow::{Result, anyhow, ensure};

use crate::system::FLASH;

pub const RP2040_FAMILY: u32 = 0xe48b_ff56;
pub const RP2350_FAMILY: u32 = 0xe48b_ff59;

const BLOCK_BYTES: usize = 512;
const PAGE_BYTES: usize = 256;

pub fn write_to_flash(image: &[u8], family: u32, flash_bytes: u32) -> Result<Vec<u8>> {
    ensure!(!image.is_empty(), "the image is empty");
    let mut flash = vec![0xff; flash_bytes as usize];
    for bytes in image.chunks(BLOCK_BYTES) {
        let block =
            uftwo::Block::from_bytes(bytes).map_err(|error| anyhow!("not a UF2 image: {error}"))?;
        ensure!(
            block.board_family_id() == Some(family),
            "the image is for another chip"
        );
        ensure!(
            block.total_blocks as usize * BLOCK_BYTES == image.len(),
            "the image is cut short"
        );
        let start = block.target_addr.wrapping_sub(FLASH) as usize;
        ensure!(
            block.data().len() == PAGE_BYTES
                && start.is_multiple_of(PAGE_BYTES)
                && start < flash.len(),
            "the block for {:#010x} is not a page of this board's flash",
            block.target_addr
        );
        flash[start..][..PAGE_BYTES].copy_from_slice(block.data());
    }
    Ok(flash)
}
