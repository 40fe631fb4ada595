//! The types that describe a board.

/// A chip wired to an SPI panel.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Board {
    /// Its name for `--board`.
    pub name: &'static str,
    /// The vendor's product name.
    pub product: &'static str,
    /// The microcontroller.
    pub chip: Chip,
    /// The size of its flash.
    pub flash_bytes: u32,
    /// The display.
    pub panel: Panel,
    /// How the display is wired.
    pub pins: Pins,
    /// The fastest SPI clock to use. The chip takes the next one down that it can make.
    pub spi_hz: u32,
}

/// A microcontroller that Serigraph has firmware for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Chip {
    /// Two Cortex-M0+ cores at 125 MHz.
    Rp2040,
    /// Two Cortex-M33 cores at 150 MHz.
    Rp2350,
    /// One RV32IMC core at 160 MHz.
    Esp32c3,
}

impl Chip {
    /// The maker's name for it.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Rp2040 => "RP2040",
            Self::Rp2350 => "RP2350",
            Self::Esp32c3 => "ESP32-C3",
        }
    }

    /// The RAM that a program can use.
    pub const fn ram_bytes(self) -> u32 {
        1024 * match self {
            Self::Rp2040 => 264,
            Self::Rp2350 => 520,
            Self::Esp32c3 => 313,
        }
    }
}

/// The GPIO numbers of the display's wires.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pins {
    /// SPI clock.
    pub sck: u8,
    /// SPI data to the panel.
    pub mosi: u8,
    /// Chip select, active low.
    pub cs: u8,
    /// Low for a command, high for data.
    pub dc: u8,
    /// Reset, active low. Without it the panel is reset by a command.
    pub reset: Option<u8>,
    /// Backlight, active high.
    pub backlight: u8,
}

impl Pins {
    /// The pins that software drives, as opposed to the SPI block.
    pub fn outputs(&self) -> impl Iterator<Item = u8> {
        [self.cs, self.dc, self.backlight]
            .into_iter()
            .chain(self.reset)
    }

    /// Which SPI block of an RP chip, 0 or 1, reaches both `sck` and `mosi`.
    pub const fn rp_spi_block(&self) -> Option<usize> {
        // The functions repeat every four pins as RX, CS, SCK, TX; the block changes every eight.
        let block = self.sck / 8 % 2;
        if self.sck % 4 == 2 && self.mosi % 4 == 3 && self.mosi / 8 % 2 == block {
            Some(block as usize)
        } else {
            None
        }
    }
}

/// A piece of glass and its controller.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Panel {
    /// The chip on the glass.
    pub controller: Controller,
    /// Columns and rows of the glass, before rotation.
    pub size: (u16, u16),
    /// The column and row of the controller's memory at which the glass starts, before rotation.
    pub offset: (u16, u16),
    /// How far the picture is turned clockwise on the glass.
    pub rotation: Rotation,
    /// Whether the glass shows the controller's columns from right to left.
    pub mirrored: bool,
    /// The order of the glass's colour filters.
    pub color_order: ColorOrder,
    /// Whether the glass needs inversion switched on to show true colours, as IPS panels do.
    pub inverted: bool,
    /// Whether only the inscribed circle has pixels.
    pub round: bool,
}

impl Panel {
    /// The width and height of the picture.
    pub const fn picture_size(&self) -> (u16, u16) {
        match self.rotation {
            Rotation::Deg0 | Rotation::Deg180 => self.size,
            Rotation::Deg90 | Rotation::Deg270 => (self.size.1, self.size.0),
        }
    }
}

/// A display controller.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Controller {
    /// GalaxyCore GC9A01.
    Gc9a01,
    /// Sitronix ST7789.
    St7789,
}

impl Controller {
    /// The maker's name for it.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Gc9a01 => "GC9A01",
            Self::St7789 => "ST7789",
        }
    }

    /// Columns and rows of its frame memory.
    pub const fn memory_size(self) -> (u16, u16) {
        match self {
            Self::Gc9a01 => (240, 240),
            Self::St7789 => (240, 320),
        }
    }
}

/// A clockwise turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rotation {
    /// None.
    Deg0,
    /// A quarter turn.
    Deg90,
    /// A half turn.
    Deg180,
    /// Three quarters of a turn.
    Deg270,
}

/// The order of a pixel's colour filters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ColorOrder {
    /// Red first.
    Rgb,
    /// Blue first.
    Bgr,
}
