//! A display fed through `Changes` shows the same as one that is sent everything.

use std::convert::Infallible;

use embedded_graphics::prelude::{
    Dimensions, DrawTarget, Drawable, OriginDimensions, Pixel, Point, PointsIter, Primitive,
    RgbColor,
};
use embedded_graphics::primitives::{PrimitiveStyle, Rectangle};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serigraph::prelude::*;
use serigraph::{Changes, Error, ShownRow};

type Screen = Format<Rgb565, NoDepth, NoStencil>;

const CORNERS: [Vec3; 3] = [
    Vec3::from_f32(-0.2, -0.2, 0.0),
    Vec3::from_f32(0.2, -0.2, 0.0),
    Vec3::from_f32(0.0, 0.2, 0.0),
];
const RED: Pass<Screen> = Pass::new(&Unlit::new(Rgb565::RED));

struct Panel {
    size: Size,
    pixels: Vec<Rgb565>,
    received: usize,
}

impl Panel {
    fn new(size: Size) -> Self {
        let pixels = vec![Rgb565::MAGENTA; (size.width * size.height) as usize];
        Self {
            size,
            pixels,
            received: 0,
        }
    }

    fn visible(&self, round: bool) -> Vec<Rgb565> {
        let (width, height) = (self.size.width as i32, self.size.height as i32);
        let on_glass = |point: &Point| {
            let (x, y) = (2 * point.x + 1 - width, 2 * point.y + 1 - height);
            !round || x * x + y * y <= width.max(height).pow(2)
        };
        let points = self.bounding_box().points().filter(on_glass);
        points
            .map(|point| self.pixels[(point.y * width + point.x) as usize])
            .collect()
    }
}

impl OriginDimensions for Panel {
    fn size(&self) -> Size {
        self.size
    }
}

impl DrawTarget for Panel {
    type Color = Rgb565;
    type Error = Infallible;

    fn draw_iter<I: IntoIterator<Item = Pixel<Rgb565>>>(
        &mut self,
        pixels: I,
    ) -> Result<(), Infallible> {
        for Pixel(point, color) in pixels {
            assert!(self.bounding_box().contains(point));
            self.pixels[(point.y * self.size.width as i32 + point.x) as usize] = color;
            self.received += 1;
        }
        Ok(())
    }
}

/// A triangle and a 2D label on a background.
#[derive(Clone, Debug)]
struct Shot {
    position: (f32, f32),
    label: (i32, i32),
    clear: Clear,
    band_rows: u32,
}

impl Shot {
    /// Draws it on `panel` through `changes`, and returns a panel that was sent all of it.
    fn show(&self, changes: &mut Changes<'_>, panel: &mut Panel) -> Panel {
        let triangle = Mesh::new(&CORNERS, &[[0, 1, 2]]).unwrap();
        let camera = Camera::orthographic(fx(2.0), fx(-1.0), fx(1.0));
        let mut slots = [DrawSlot::EMPTY];
        let mut frame = Frame::new(panel.size, &camera, &mut slots).unwrap();
        frame.set_clear(self.clear);
        let place = Vec3::from_f32(self.position.0, self.position.1, 0.0);
        frame
            .submit(&triangle, &RED, Transform::translation(place))
            .unwrap();
        let frame = frame.prepare();

        let mut whole = Panel::new(panel.size);
        let mut painter = frame.painter(Scratch::new());
        let label = Rectangle::new(self.label.into(), Size::new(5, 3));
        for top in (0..panel.size.height).step_by(self.band_rows as usize) {
            // What a frame that keeps the colour buffer is drawn over.
            let mut color = vec![top as u16; (panel.size.width * self.band_rows) as usize];
            let mut band = painter.draw(top, &mut color).unwrap();
            let Ok(()) = label
                .into_styled(PrimitiveStyle::with_fill(Rgb565::WHITE))
                .draw(&mut band);
            let Ok(()) = changes.send(&band, panel);
            let Ok(()) = band.send(&mut whole);
        }
        whole
    }
}

fn shots() -> impl Strategy<Value = Vec<Shot>> {
    let clear = prop_oneof![
        6 => Just(Clear::color(Rgba::BLUE)),
        1 => Just(Clear::color(Rgba::TRANSPARENT)),
        1 => Just(Clear::KEEP_COLOR),
    ];
    let shot = (
        (-1.5..1.5_f32, -1.5..1.5_f32),
        (-9..60, -9..60),
        clear,
        1..20_u32,
    )
        .prop_map(|(position, label, clear, band_rows)| Shot {
            position,
            label,
            clear,
            band_rows,
        });
    prop::collection::vec(shot, 1..8)
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn the_panel_shows_the_same(width in 1..50_u32, height in 1..50_u32, round: bool, shots in shots()) {
        let mut panel = Panel::new(Size::new(width, height));
        let mut rows = [ShownRow::UNKNOWN; 50];
        let changes = Changes::new(panel.size, &mut rows).unwrap();
        let mut changes = if round { changes.round() } else { changes };
        for shot in shots {
            let whole = shot.show(&mut changes, &mut panel);
            prop_assert_eq!(panel.visible(round), whole.visible(round));
        }
    }
}

/// The share of a 240x240 frame that is sent for each shot.
fn shares<const N: usize>(round: bool, shots: [(f32, Rgba); N]) -> [f32; N] {
    let mut panel = Panel::new(Size::new(240, 240));
    let mut rows = [ShownRow::UNKNOWN; 240];
    let changes = Changes::new(panel.size, &mut rows).unwrap();
    let mut changes = if round { changes.round() } else { changes };
    shots.map(|(x, color)| {
        let shot = Shot {
            position: (x, 0.0),
            label: (-9, -9),
            clear: Clear::color(color),
            band_rows: 12,
        };
        shot.show(&mut changes, &mut panel);
        std::mem::take(&mut panel.received) as f32 / (240.0 * 240.0)
    })
}

#[test]
fn a_small_moving_object_sends_little_and_an_empty_frame_nothing() {
    let [first, moved, left, empty] = shares(false, [0.0, 0.1, 9.0, 9.0].map(|x| (x, Rgba::BLUE)));
    assert_eq!((first, empty), (1.0, 0.0));
    // The triangle's box is 4% of the frame.
    assert!(
        (0.04..0.1).contains(&moved) && (0.04..0.1).contains(&left),
        "{moved} {left}"
    );
}

#[test]
fn a_round_panel_is_spared_most_of_its_corners() {
    let [first, recolored] = shares(true, [(0.0, Rgba::BLUE), (0.0, Rgba::GREEN)]);
    assert_eq!(first, 1.0);
    // The circle is 78.5% of the square, and bands cover it in steps.
    assert!((0.785..0.85).contains(&recolored), "{recolored}");
}

#[test]
fn bad_sizes_are_errors() {
    let mut rows = [ShownRow::UNKNOWN; 4];
    assert_eq!(
        Changes::new(Size::new(4, 5), &mut rows).err(),
        Some(Error::TooFewShownRows)
    );
    assert_eq!(
        Changes::new(Size::new(0, 4), &mut rows).err(),
        Some(Error::FrameSize)
    );
}
