//! What the targets share: drawing a whole frame, and a model from a blob.

use core::time::Duration;

use bytemuck::Zeroable;
use serigraph::asset::Model;
use serigraph::prelude::*;
use serigraph::{DepthValue, Error, PreparedFrame};

/// Colour, depth and stencil.
pub type Buffers<T> = (
    Vec<<T as Target>::Storage>,
    Vec<<T as Target>::Depth>,
    Vec<u8>,
);

/// How a frame is cut up, none of which may change it.
#[derive(Clone, Copy, Debug)]
pub struct Banding {
    pub rows: usize,
    pub cache_words: usize,
    pub pool_words: usize,
}

impl Banding {
    pub const WHOLE: Self = Self {
        rows: 8192,
        cache_words: 0,
        pool_words: 1 << 16,
    };
}

pub fn draw<T: Target>(
    frame: &PreparedFrame<'_, T>,
    order: Order<T>,
    banding: Banding,
) -> Result<Buffers<T>, Error> {
    let Size { width, height } = frame.size();
    let pixels = width as usize * banding.rows.min(height as usize);
    let mut color = vec![Zeroable::zeroed(); pixels];
    let mut samples = vec![Zeroable::zeroed(); pixels * T::SAMPLES];
    let (mut depth, mut stencil) = (vec![T::Depth::NEAR; samples.len()], vec![9; samples.len()]);
    let (mut cache, mut pool) = (vec![7; banding.cache_words], vec![7; banding.pool_words]);
    let scratch = Scratch::new()
        .depth(&mut depth)
        .stencil(&mut stencil)
        .samples(&mut samples);
    let mut painter = frame.painter(scratch.cache(&mut cache).sort(order, &mut pool));

    let mut all = (Vec::new(), Vec::new(), Vec::new());
    for top in (0..height).step_by(banding.rows) {
        let band = painter.draw(top, &mut color)?;
        all.0.extend(band.pixels());
        all.1.extend(band.depths());
        all.2.extend(band.stencil_values());
    }
    Ok(all)
}

/// Draws a model at rest, and in the first of its clips.
pub fn draw_model(model: &Model<'_>) {
    type Screen = Format<Rgb565, Depth16, NoStencil>;
    const CAMERA: Camera = Camera::perspective(Angle::from_degrees(60.0), fx(0.5), fx(9.0))
        .look_at(Vec3::from_ints(1, 1, 2), Vec3::ZERO, Vec3::Y);
    let mut slots = vec![DrawSlot::EMPTY; 2 * model.draw_count()];
    let mut frame = Frame::<Screen>::new(Size::new(24, 16), &CAMERA, &mut slots).unwrap();
    // A damaged blob may put a part anywhere.
    let check = |added| assert!(matches!(added, Ok(()) | Err(serigraph::Error::OutOfRange)));
    check(frame.add(Object::new(model)));
    if let Some(clip) = model.clip(0) {
        let pose = clip.looped(Duration::from_millis(700));
        check(frame.add(Object::new(model).pose(&pose)));
    }
    let banding = Banding {
        rows: 5,
        cache_words: 900,
        pool_words: 0,
    };
    draw(&frame.prepare(), Order::BY_OBJECT, banding).unwrap();
}
