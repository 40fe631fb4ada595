//! The display boards that Serigraph's firmware knows.
//!
//! A board is only data. The firmware sets up its chip from it, `serigraph` builds and flashes
//! by it, and the emulator wires its panel model from it.

#![no_std]
#![forbid(unsafe_code)]

mod description;

pub use description::{Board, Chip, ColorOrder, Controller, Panel, Pins, Rotation};

const MIB: u32 = 1024 * 1024;

/// Every board that `--board` can name.
pub const BOARDS: &[Board] = &[
    RP2040_LCD_1_28,
    RP2040_TOUCH_LCD_1_28,
    PICO_LCD_1_3,
    PICO_DISPLAY,
    PICO_DISPLAY_2,
    RP2350_LCD_1_28,
    ESP32C3_2424S012,
];

const ROUND_GC9A01: Panel = Panel {
    controller: Controller::Gc9a01,
    size: (240, 240),
    offset: (0, 0),
    rotation: Rotation::Deg0,
    mirrored: false,
    color_order: ColorOrder::Bgr,
    inverted: true,
    round: true,
};

const SQUARE_ST7789: Panel = Panel {
    controller: Controller::St7789,
    rotation: Rotation::Deg90,
    color_order: ColorOrder::Rgb,
    round: false,
    ..ROUND_GC9A01
};

/// Waveshare RP2040-LCD-1.28.
pub const RP2040_LCD_1_28: Board = Board {
    name: "rp2040-lcd-1.28",
    product: "Waveshare RP2040-LCD-1.28",
    chip: Chip::Rp2040,
    flash_bytes: 2 * MIB,
    panel: ROUND_GC9A01,
    pins: Pins {
        sck: 10,
        mosi: 11,
        cs: 9,
        dc: 8,
        reset: Some(12),
        backlight: 25,
    },
    spi_hz: 62_500_000,
};

/// Waveshare RP2040-Touch-LCD-1.28.
pub const RP2040_TOUCH_LCD_1_28: Board = Board {
    name: "rp2040-touch-lcd-1.28",
    product: "Waveshare RP2040-Touch-LCD-1.28",
    pins: Pins {
        reset: Some(13),
        ..RP2040_LCD_1_28.pins
    },
    ..RP2040_LCD_1_28
};

/// A Raspberry Pi Pico under a Waveshare Pico-LCD-1.3.
pub const PICO_LCD_1_3: Board = Board {
    name: "pico-lcd-1.3",
    product: "Pico with Waveshare Pico-LCD-1.3",
    panel: SQUARE_ST7789,
    pins: Pins {
        backlight: 13,
        ..RP2040_LCD_1_28.pins
    },
    ..RP2040_LCD_1_28
};

/// A Raspberry Pi Pico under a Pimoroni Pico Display Pack.
pub const PICO_DISPLAY: Board = Board {
    name: "pico-display",
    product: "Pico with Pimoroni Pico Display",
    chip: Chip::Rp2040,
    flash_bytes: 2 * MIB,
    panel: Panel {
        size: (135, 240),
        offset: (52, 40),
        ..SQUARE_ST7789
    },
    pins: Pins {
        sck: 18,
        mosi: 19,
        cs: 17,
        dc: 16,
        reset: None,
        backlight: 20,
    },
    spi_hz: 62_500_000,
};

/// A Raspberry Pi Pico under a Pimoroni Pico Display Pack 2.0.
pub const PICO_DISPLAY_2: Board = Board {
    name: "pico-display-2",
    product: "Pico with Pimoroni Pico Display 2.0",
    panel: Panel {
        size: (240, 320),
        ..SQUARE_ST7789
    },
    ..PICO_DISPLAY
};

/// Waveshare RP2350-LCD-1.28.
pub const RP2350_LCD_1_28: Board = Board {
    name: "rp2350-lcd-1.28",
    product: "Waveshare RP2350-LCD-1.28",
    chip: Chip::Rp2350,
    flash_bytes: 4 * MIB,
    spi_hz: 75_000_000,
    ..RP2040_LCD_1_28
};

/// The round ESP32-C3 board sold as ESP32-2424S012.
pub const ESP32C3_2424S012: Board = Board {
    name: "esp32c3-2424s012",
    product: "ESP32-2424S012",
    chip: Chip::Esp32c3,
    flash_bytes: 4 * MIB,
    panel: ROUND_GC9A01,
    pins: Pins {
        sck: 6,
        mosi: 7,
        cs: 10,
        dc: 2,
        reset: None,
        backlight: 3,
    },
    spi_hz: 80_000_000,
};

/// The board of [`BOARDS`] with this name.
pub const fn find(name: &str) -> Option<&'static Board> {
    let mut rest = BOARDS;
    while let [board, others @ ..] = rest {
        if board.name.eq_ignore_ascii_case(name) {
            return Some(board);
        }
        rest = others;
    }
    None
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_board_is_found_by_its_own_name() {
        for board in BOARDS {
            assert_eq!(find(board.name), Some(board));
        }
        assert_eq!(find("PICO-Display"), Some(&PICO_DISPLAY));
        assert_eq!(find("pico"), None);
    }

    #[test]
    fn the_glass_lies_within_the_controllers_memory() {
        for Board { name, panel, .. } in BOARDS {
            let (columns, rows) = panel.controller.memory_size();
            assert!(panel.offset.0 + panel.size.0 <= columns, "{name}");
            assert!(panel.offset.1 + panel.size.1 <= rows, "{name}");
        }
    }

    #[test]
    fn no_pin_has_two_jobs() {
        for Board { name, pins, .. } in BOARDS {
            let mut taken = 0_u64;
            for pin in pins.outputs().chain([pins.sck, pins.mosi]) {
                assert_eq!(taken >> pin & 1, 0, "{name}: GPIO {pin}");
                taken |= 1 << pin;
            }
        }
    }

    #[test]
    fn rp_boards_use_the_clock_and_transmit_pins_of_one_spi_block() {
        for board in BOARDS.iter().filter(|board| board.chip != Chip::Esp32c3) {
            assert!(board.pins.rp_spi_block().is_some(), "{}", board.name);
        }
        let across_blocks = Pins {
            mosi: 19,
            ..RP2040_LCD_1_28.pins
        };
        assert_eq!(across_blocks.rp_spi_block(), None);
    }
}
