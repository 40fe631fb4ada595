//! Adds sRGB colours in linear light.

use crate::Rgba;

/// The light of each sRGB level, where 65,535 is full.
static LIGHT: [u16; 256] = {
    let mut table = [0; 256];
    let mut level = 0;
    while level < 256 {
        table[level] = (65535.0 * decode(level as f64 / 255.0) + 0.5) as u16;
        level += 1;
    }
    table
};

/// The sRGB curve. A `const fn` has no powers, so x^2.4 is x² times Newton's fifth root of x².
const fn decode(level: f64) -> f64 {
    if level <= 0.040_45 {
        return level / 12.92;
    }
    let base = (level + 0.055) / 1.055;
    let (square, mut root, mut steps) = (base * base, 1.0, 0);
    while steps < 16 {
        root = (4.0 * root + square / (root * root * root * root)) / 5.0;
        steps += 1;
    }
    square * root
}

/// Adds emission to a colour, as baked materials do. The sum is rounded to the nearest sRGB level,
/// and has the alpha of `base`.
#[inline(never)]
pub fn add_in_linear_light(base: Rgba, emission: Rgba) -> Rgba {
    Rgba::new(
        sum(base.r(), emission.r()),
        sum(base.g(), emission.g()),
        sum(base.b(), emission.b()),
        base.a(),
    )
}

#[inline(never)]
fn sum(a: u8, b: u8) -> u8 {
    if a == 0 || b == 0 {
        return a | b;
    }
    let light = |level: u8| u32::from(LIGHT[usize::from(level)]);
    let twice = 2 * (light(a) + light(b));
    // The highest level that is nearer to the sum than the level below it is.
    let (mut level, mut bit) = (0, 128);
    while bit > 0 {
        if light(level | bit) + light((level | bit) - 1) <= twice {
            level |= bit;
        }
        bit >>= 1;
    }
    level
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_sum_is_the_nearest_level_to_the_true_one() {
        let light = |level: u8| match f64::from(level) / 255.0 {
            level @ ..=0.040_45 => level / 12.92,
            level => libm::pow((level + 0.055) / 1.055, 2.4),
        };
        for (a, b) in (0..=255).flat_map(|a| (0..=a).map(move |b| (a, b))) {
            let exact = match (light(a) + light(b)).min(1.0) {
                total @ ..=0.003_130_8 => 12.92 * total,
                total => 1.055 * libm::pow(total, 1.0 / 2.4) - 0.055,
            };
            assert!(
                (f64::from(sum(a, b)) - 255.0 * exact).abs() < 0.6,
                "{a} {b}"
            );
        }
    }
}
