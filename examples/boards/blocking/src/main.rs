//! Serigraph on any embedded-graphics display, with no DMA and no second core.
//!
//! [`draw`] serves every `DrawTarget`. The rest starts the panel of an RP2040-LCD-1.28.

#![no_std]
#![no_main]

use embedded_graphics::draw_target::DrawTarget;
use embedded_hal::digital::OutputPin;
use embedded_hal_bus::spi::ExclusiveDevice;
use mipidsi::interface::{Interface, SpiInterface};
use mipidsi::options::{ColorInversion, ColorOrder};
use panic_halt as _;
use rp2040_hal::fugit::RateExtU32;
use rp2040_hal::gpio::FunctionSpi;
use rp2040_hal::{self as hal, Clock};
use serigraph::RenderError;
use serigraph::prelude::*;

type Screen = Format<Rgb565, Depth16, NoStencil>;

const BAND_PIXELS: usize = 240 * 16;
const GOLD: Pass<Screen> = Pass::new(&Lambert::new(Ramp::new(Rgba::rgb(255, 190, 60))));
const CAMERA: Camera = Camera::perspective(Angle::from_degrees(30.0), fx(2.5), fx(5.5)).look_at(
    Vec3::from_ints(0, 0, 4),
    Vec3::ZERO,
    Vec3::Y,
);

fn draw<D: DrawTarget<Color = Rgb565>>(
    display: &mut D,
    turn: Angle,
) -> Result<(), RenderError<D::Error>> {
    let mut slots = [DrawSlot::EMPTY];
    let mut frame = Frame::new(display.bounding_box().size, &CAMERA, &mut slots)?;
    frame.submit(&shape::TORUS, &GOLD, Transform::rotation_x(turn))?;
    let frame = frame.prepare();

    let (mut color, mut depth) = ([0; BAND_PIXELS], [Depth16::FAR; BAND_PIXELS]);
    let mut cache = [0; 2000];
    let scratch = Scratch::new().depth(&mut depth).cache(&mut cache);
    frame.painter(scratch).render(&mut color, display)
}

#[unsafe(link_section = ".boot2")]
#[used]
static LOADER: [u8; 256] = rp2040_boot2::BOOT_LOADER_W25Q080;

#[hal::entry]
fn main() -> ! {
    let mut chip = hal::pac::Peripherals::take().unwrap();
    let resets = &mut chip.RESETS;
    let clocks = hal::clocks::init_clocks_and_plls(
        12_000_000,
        chip.XOSC,
        chip.CLOCKS,
        chip.PLL_SYS,
        chip.PLL_USB,
        resets,
        &mut hal::Watchdog::new(chip.WATCHDOG),
    )
    .unwrap();
    let mut timer = hal::Timer::new(chip.TIMER, resets, &clocks);
    let bank = hal::Sio::new(chip.SIO).gpio_bank0;
    let pins = hal::gpio::Pins::new(chip.IO_BANK0, chip.PADS_BANK0, bank, resets);

    let wires = (
        pins.gpio11.into_function::<FunctionSpi>(),
        pins.gpio10.into_function::<FunctionSpi>(),
    );
    let bus = hal::Spi::<_, _, _, 8>::new(chip.SPI1, wires).init(
        resets,
        clocks.peripheral_clock.freq(),
        62_500.kHz(),
        embedded_hal::spi::MODE_0,
    );
    let Ok(device) = ExclusiveDevice::new_no_delay(bus, pins.gpio9.into_push_pull_output());
    let mut buffer = [0; 512];
    let interface = SpiInterface::new(device, pins.gpio8.into_push_pull_output(), &mut buffer);
    let mut display = mipidsi::Builder::new(mipidsi::models::GC9A01, interface)
        .reset_pin(pins.gpio12.into_push_pull_output())
        .color_order(ColorOrder::Bgr)
        .invert_colors(ColorInversion::Inverted)
        .init(&mut timer)
        .unwrap();
    let Ok(()) = pins.gpio25.into_push_pull_output().set_high();

    loop {
        for step in 0..120 {
            draw(&mut display, Angle::from_ratio(step, 120)).unwrap();
            // SAFETY: NOP changes nothing. It tells `cargo xtask emulate` that a frame has ended.
            unsafe { display.dcs() }.send_command(0x00, &[]).unwrap();
        }
    }
}
