//! Serigraph under Embassy, on an RP2040-LCD-1.28: one band is drawn while the last is awaited.

#![no_std]
#![no_main]

use embassy_executor::Spawner;
use embassy_futures::join::join;
use embassy_rp::gpio::{Level, Output};
use embassy_rp::peripherals::{DMA_CH0, SPI1};
use embassy_rp::spi::{self, Async, Spi};
use embassy_rp::{bind_interrupts, dma};
use embedded_hal_bus::spi::ExclusiveDevice;
use mipidsi::interface::SpiInterface;
use mipidsi::options::{ColorInversion, ColorOrder};
use panic_halt as _;
use serigraph::Error;
use serigraph::prelude::*;

/// High byte first, so that a band can go out as bytes just as it lies in memory.
type Screen = Format<Rgb565Be, Depth16, NoStencil>;

const SIDE: u32 = 240;
const BAND_ROWS: u32 = 16;
const BAND_PIXELS: usize = (SIDE * BAND_ROWS) as usize;
const GOLD: Pass<Screen> = Pass::new(&Lambert::new(Ramp::new(Rgba::rgb(255, 190, 60))));
const CAMERA: Camera = Camera::perspective(Angle::from_degrees(30.0), fx(2.5), fx(5.5)).look_at(
    Vec3::from_ints(0, 0, 4),
    Vec3::ZERO,
    Vec3::Y,
);

async fn draw(panel: &mut Panel, turn: Angle) -> Result<(), Error> {
    let mut slots = [DrawSlot::EMPTY];
    let mut frame = Frame::new(Size::new(SIDE, SIDE), &CAMERA, &mut slots)?;
    frame.submit(&shape::TORUS, &GOLD, Transform::rotation_x(turn))?;
    let frame = frame.prepare();

    let (mut depth, mut cache) = ([Depth16::FAR; BAND_PIXELS], [0; 2000]);
    let mut painter = frame.painter(Scratch::new().depth(&mut depth).cache(&mut cache));
    let [mut ready, mut next] = [&mut [0; BAND_PIXELS], &mut [0; BAND_PIXELS]];

    panel.start_frame().await;
    painter.draw(0, ready)?;
    for top in (BAND_ROWS..SIDE).step_by(BAND_ROWS as usize) {
        // `join` polls in order: DMA has started by the time that drawing takes the core.
        let drawing = async { painter.draw(top, next).map(drop) };
        join(panel.send(bytemuck::cast_slice(ready)), drawing)
            .await
            .1?;
        (ready, next) = (next, ready);
    }
    panel.send(bytemuck::cast_slice(ready)).await;
    panel.end_frame().await;
    Ok(())
}

/// The awaiting driver. The panel stays selected.
struct Panel {
    spi: Spi<'static, SPI1, Async>,
    dc: Output<'static>,
}

impl Panel {
    async fn start_frame(&mut self) {
        const CASET: u8 = 0x2a;
        const RASET: u8 = 0x2b;
        const RAMWR: u8 = 0x2c;
        for axis in [CASET, RASET] {
            self.command(axis).await;
            self.send(&(SIDE - 1).to_be_bytes()).await;
        }
        self.command(RAMWR).await;
    }

    /// A panel ignores NOP, and `cargo xtask emulate` takes it for the end of a frame.
    async fn end_frame(&mut self) {
        self.command(0x00).await;
    }

    async fn command(&mut self, code: u8) {
        self.dc.set_low();
        self.send(&[code]).await;
        self.dc.set_high();
    }

    async fn send(&mut self, bytes: &[u8]) {
        self.spi.write(bytes).await.unwrap();
    }
}

bind_interrupts!(struct Interrupts {
    DMA_IRQ_0 => dma::InterruptHandler<DMA_CH0>;
});

#[embassy_executor::main]
async fn main(_spawner: Spawner) {
    let chip = embassy_rp::init(Default::default());
    let mut config = spi::Config::default();
    config.frequency = 62_500_000;
    let mut spi = Spi::new_txonly(
        chip.SPI1,
        chip.PIN_10,
        chip.PIN_11,
        chip.DMA_CH0,
        Interrupts,
        config,
    );
    let mut dc = Output::new(chip.PIN_8, Level::Low);
    let mut cs = Output::new(chip.PIN_9, Level::High);
    let mut reset = Output::new(chip.PIN_12, Level::Low);

    // Start-up happens once, so `mipidsi` may block for it.
    let Ok(device) = ExclusiveDevice::new_no_delay(&mut spi, &mut cs);
    mipidsi::Builder::new(
        mipidsi::models::GC9A01,
        SpiInterface::new(device, &mut dc, &mut []),
    )
    .reset_pin(&mut reset)
    .color_order(ColorOrder::Bgr)
    .invert_colors(ColorInversion::Inverted)
    .init(&mut embassy_time::Delay)
    .unwrap();
    cs.set_low();
    let _backlight = Output::new(chip.PIN_25, Level::High);

    let mut panel = Panel { spi, dc };
    loop {
        for step in 0..120 {
            draw(&mut panel, Angle::from_ratio(step, 120))
                .await
                .unwrap();
        }
    }
}
