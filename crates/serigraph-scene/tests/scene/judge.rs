//! Decides whether a picture in RGB565 shows what floating point does. Colours are in steps of 1/255.

use image::RgbImage;

/// A pixel is a stray if it is this far outside the range of the 3x3 pixels round it in the other picture.
const STRAY_COLOR: i32 = 20;
const MOST_STRAYS: usize = 80;
/// The most that a channel's mean may differ over a block, beyond one step of RGB565.
const MOST_DRIFT: f64 = 6.0;
const BLOCK: u32 = 16;
const RGB565_STEPS: [f64; 3] = [255.0 / 31.0, 255.0 / 63.0, 255.0 / 31.0];

fn at(picture: &RgbImage, x: u32, y: u32, channel: usize) -> i32 {
    picture[(x.min(picture.width() - 1), y.min(picture.height() - 1))][channel].into()
}

fn places(picture: &RgbImage) -> impl Iterator<Item = (u32, u32)> {
    picture.enumerate_pixels().map(|(x, y, _)| (x, y))
}

fn is_stray(picture: &RgbImage, other: &RgbImage, x: u32, y: u32) -> bool {
    (0..3).any(|channel| {
        let near = (0..9).map(|index| {
            at(
                other,
                (x + index % 3).saturating_sub(1),
                (y + index / 3).saturating_sub(1),
                channel,
            )
        });
        let own = at(picture, x, y, channel);
        near.clone().all(|near| near - own > STRAY_COLOR)
            || near.clone().all(|near| own - near > STRAY_COLOR)
    })
}

/// Compares pixels. An edge may move by one, and colours may round.
pub fn by_pixels(expected: &RgbImage, picture: &RgbImage) -> Result<(), String> {
    let strays = places(picture)
        .filter(|&(x, y)| is_stray(picture, expected, x, y) || is_stray(expected, picture, x, y))
        .count();
    let is_corner = |&(x, y): &(u32, u32)| {
        x % (BLOCK / 2) == 0
            && y % (BLOCK / 2) == 0
            && x + BLOCK <= picture.width()
            && y + BLOCK <= picture.height()
    };
    let mut drift = 0f64;
    for (left, top) in places(picture).filter(is_corner) {
        for (channel, step) in RGB565_STEPS.into_iter().enumerate() {
            let error = |index| {
                let (x, y) = (left + index % BLOCK, top + index / BLOCK);
                (at(picture, x, y, channel) - at(expected, x, y, channel))
                    .clamp(-STRAY_COLOR, STRAY_COLOR)
            };
            let sum: i32 = (0..BLOCK * BLOCK).map(error).sum();
            drift = drift.max(f64::from(sum.abs()) / f64::from(BLOCK * BLOCK) - step);
        }
    }
    match strays <= MOST_STRAYS && drift <= MOST_DRIFT {
        true => Ok(()),
        false => Err(format!("{strays} strays, and a drift of {drift:.1}")),
    }
}

/// Compares outline, histogram and grain, for the sine hash, on which no two GPUs agree.
pub fn by_statistics(expected: &RgbImage, picture: &RgbImage) -> Result<(), String> {
    let is_drawn = |image: &RgbImage, x, y| {
        (0..3).any(|channel| (at(image, x, y, channel) - at(expected, 0, 0, channel)).abs() > 9)
    };
    let ends = |image: &RgbImage, y| {
        let mut drawn = (0..image.width()).filter(|&x| is_drawn(image, x, y));
        drawn
            .next()
            .map_or(0..0, |first| first..drawn.next_back().unwrap_or(first) + 1)
    };
    let rows = (0..picture.height()).map(|y| (ends(expected, y), ends(picture, y)));
    let outline: usize = rows
        .map(|(a, b)| {
            (0..picture.width())
                .filter(|x| a.contains(x) != b.contains(x))
                .count()
        })
        .sum();

    let sorted = |image: &RgbImage, channel| {
        let inside = places(expected).filter(|&(x, y)| is_drawn(expected, x, y));
        let mut values: Vec<_> = inside.map(|(x, y)| at(image, x, y, channel)).collect();
        values.sort_unstable();
        values
    };
    let histogram = |channel| {
        let (a, b) = (sorted(expected, channel), sorted(picture, channel));
        a.iter()
            .zip(b)
            .map(|(a, b)| f64::from((a - b).abs()))
            .sum::<f64>()
            / a.len() as f64
    };
    let histogram = (0..3).map(histogram).fold(0.0, f64::max);

    let roughness = |image: &RgbImage, (right, down)| {
        let change = |(x, y)| {
            (0..3)
                .map(|channel| {
                    (at(image, x + right, y + down, channel) - at(image, x, y, channel)).abs()
                })
                .sum::<i32>()
        };
        f64::from(places(image).map(change).sum::<i32>())
    };
    let grain = [(1, 0), (0, 1)]
        .map(|step| (roughness(picture, step) / roughness(expected, step) - 1.0).abs());
    match outline <= 300 && histogram <= 10.0 && grain.iter().all(|grain| *grain <= 0.15) {
        true => Ok(()),
        false => Err(format!(
            "outline {outline}, histogram {histogram:.1}, grain {grain:.2?}"
        )),
    }
}
