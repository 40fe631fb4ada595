//! The RP chips' DMA channels, as far as feeding the SPI block needs them.

use anyhow::{Result, ensure};

/// Where the chips' control words differ.
pub struct ControlBits {
    pub chain_to: u32,
    pub request: u32,
    pub byte_swap: u32,
    pub busy: u32,
}

const READ_ADDRESS: usize = 0;
const WRITE_ADDRESS: usize = 1;
const COUNT: usize = 2;
const CONTROL: usize = 3;

/// A channel's four registers appear in four orders. Writing the last of a row starts it.
const ALIASES: [[usize; 4]; 4] = [
    [READ_ADDRESS, WRITE_ADDRESS, COUNT, CONTROL],
    [CONTROL, READ_ADDRESS, WRITE_ADDRESS, COUNT],
    [CONTROL, COUNT, READ_ADDRESS, WRITE_ADDRESS],
    [CONTROL, WRITE_ADDRESS, COUNT, READ_ADDRESS],
];

const INTERRUPT_ENABLE: u32 = 0x404;
const INTERRUPT_STATUS: u32 = 0x40c;
/// On the RP2040. Embassy aborts every transfer that it drops, finished or not.
const ABORT: u32 = 0x444;

/// One word for the SPI block to send.
pub struct Fetch {
    pub address: u32,
    pub bytes: usize,
    pub swapped: bool,
}

pub struct Dma {
    bits: &'static ControlBits,
    /// The only destination modelled, and the request line that paces it.
    destination: u32,
    request: u32,
    channels: [[u32; 4]; 16],
    running: Option<usize>,
    /// A bit for each channel.
    finished: u32,
    interrupt_enable: u32,
}

impl Dma {
    pub fn new(bits: &'static ControlBits, destination: u32, request: u32) -> Self {
        Self {
            bits,
            destination,
            request,
            channels: [[0; 4]; 16],
            running: None,
            finished: 0,
            interrupt_enable: 0,
        }
    }

    /// Whether `DMA_IRQ_0` is raised.
    pub fn interrupts(&self) -> bool {
        self.read(INTERRUPT_STATUS) != 0
    }

    pub fn read(&self, offset: u32) -> u32 {
        match offset {
            INTERRUPT_ENABLE => self.interrupt_enable,
            INTERRUPT_STATUS => self.finished & self.interrupt_enable,
            _ => self.read_channel(offset),
        }
    }

    pub fn write(&mut self, offset: u32, value: u32) -> Result<()> {
        match offset {
            INTERRUPT_ENABLE => self.interrupt_enable = value,
            INTERRUPT_STATUS => self.finished &= !value,
            ABORT => self.running = self.running.filter(|channel| value >> channel & 1 == 0),
            _ => self.write_channel(offset, value)?,
        }
        Ok(())
    }

    fn read_channel(&self, offset: u32) -> u32 {
        let (channel, register) = locate(offset);
        let busy = register == CONTROL && self.running == Some(channel);
        let value = self
            .channels
            .get(channel)
            .map_or(0, |registers| registers[register]);
        value | u32::from(busy) << self.bits.busy
    }

    fn write_channel(&mut self, offset: u32, value: u32) -> Result<()> {
        let (channel, register) = locate(offset);
        ensure!(
            channel < self.channels.len(),
            "DMA register {offset:#x} is not modelled"
        );
        ensure!(
            self.running.is_none(),
            "DMA was reprogrammed during a transfer"
        );
        self.channels[channel][register] = value;

        let [_, destination, count, control] = self.channels[channel];
        if offset % 16 == 12 && control & 1 == 1 && count > 0 {
            ensure!(
                destination == self.destination
                    && control >> self.bits.request & 63 == self.request,
                "DMA must write to the panel's SPI block, paced by its transmit request"
            );
            ensure!(
                control >> self.bits.chain_to & 15 == channel as u32,
                "chained DMA is not modelled"
            );
            self.running = Some(channel);
        }
        Ok(())
    }

    /// Advances the running transfer by one word.
    pub fn next_fetch(&mut self) -> Option<Fetch> {
        let [address, _, count, control] = &mut self.channels[self.running?];
        let fetch = Fetch {
            address: *address,
            bytes: 1 << (*control >> 2 & 3),
            swapped: *control >> self.bits.byte_swap & 1 == 1,
        };
        if *control >> 4 & 1 == 1 {
            *address += fetch.bytes as u32;
        }
        *count -= 1;
        if *count == 0 {
            self.finished |= 1 << self.running.take()?;
        }
        Some(fetch)
    }
}

fn locate(offset: u32) -> (usize, usize) {
    let word = offset as usize / 4;
    (word / 16, ALIASES[word / 4 % 4][word % 4])
}
