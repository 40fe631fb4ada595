//! A small picture whose pixels are named by their centres, with the origin in the middle and +y up.

use serigraph::prelude::*;

pub const SIDE: usize = 64;
/// One unit is one pixel, from z = 50 to −50.
pub const FLAT_ON: Camera = Camera::orthographic(fx(64.0), fx(-50.0), fx(50.0));
/// One unit is one pixel at z = −32.
pub const IN_DEPTH: Camera = Camera::perspective(Angle::QUARTER_TURN, fx(2.0), fx(50.0));

pub type Screen = Format<Rgba, Depth16, NoStencil>;
pub type Object<'a> = (&'a Mesh<'a>, &'a dyn Material<Screen>, Transform);

#[derive(PartialEq)]
pub struct Plot {
    colors: Vec<Rgba>,
    depths: Vec<Depth16>,
}

impl Plot {
    pub fn of(camera: &Camera, objects: &[Object<'_>]) -> Self {
        Self::of_frame(camera, |frame| {
            for &(mesh, material, transform) in objects {
                frame.submit(mesh, material, transform).unwrap();
            }
        })
    }

    /// Also asserts that bands and the cache change nothing.
    pub fn of_frame<'a>(camera: &Camera, fill: impl FnOnce(&mut Frame<'_, 'a, Screen>)) -> Self {
        let mut slots = [DrawSlot::EMPTY; 4];
        let mut frame = Frame::new(Size::new_equal(SIDE as u32), camera, &mut slots).unwrap();
        fill(&mut frame);
        let frame = frame.prepare();
        let [whole, cached, uncached] = [(SIDE, 0), (5, 2000), (16, 0)].map(|(rows, words)| {
            let (mut color, mut depth) = (
                vec![Rgba::BLACK; rows * SIDE],
                vec![Depth16::FAR; rows * SIDE],
            );
            let mut cache = vec![0; words];
            let mut painter = frame.painter(Scratch::new().depth(&mut depth).cache(&mut cache));
            let (mut colors, mut depths) = (Vec::new(), Vec::new());
            for top in (0..SIDE as u32).step_by(rows) {
                let band = painter.draw(top, &mut color).unwrap();
                colors.extend(band.pixels());
                depths.extend(band.depths());
            }
            Self { colors, depths }
        });
        assert!(whole == cached && whole == uncached, "the bands show");
        whole
    }

    pub fn at(&self, x: f32, y: f32) -> Rgba {
        self.colors[index(x, y)]
    }

    pub fn depth_at(&self, x: f32, y: f32) -> f32 {
        f32::from(self.depths[index(x, y)].to_bits()) / 65535.0
    }

    pub fn count(&self, color: Rgba) -> usize {
        self.colors.iter().filter(|&&seen| seen == color).count()
    }
}

fn index(x: f32, y: f32) -> usize {
    (32.0 - y) as usize * SIDE + (32.0 + x) as usize
}

pub fn pixels() -> impl Iterator<Item = (f32, f32)> {
    (0..SIDE * SIDE).map(|index| ((index % SIDE) as f32 - 31.5, (index / SIDE) as f32 - 31.5))
}

pub fn gray(color: Rgba) -> f32 {
    color.g().into()
}

/// The same sequence each time, over all 32 bits.
pub fn scattered() -> impl FnMut() -> i32 {
    let mut state = 1u64;
    move || {
        state = state
            .wrapping_mul(6_364_136_223_846_793_005)
            .wrapping_add(1);
        (state >> 32) as i32
    }
}
