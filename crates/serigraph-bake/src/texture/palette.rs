//! Reduces pixels to a palette, by k-means. `quantette` would do, but for having no alpha.

use std::collections::BTreeMap;

const ROUNDS: usize = 6;
/// About as many colours as one round looks at.
const SAMPLE: usize = 4096;

type Color = [u8; 4];

pub(super) fn count_colors(pixels: &[Color]) -> BTreeMap<Color, u64> {
    let mut counts = BTreeMap::new();
    pixels
        .iter()
        .for_each(|&pixel| *counts.entry(pixel).or_default() += 1);
    counts
}

/// At most `size` colours, and each pixel's index among them. Exact if the pixels have no more
/// colours than that; otherwise clear pixels still stay clear, and opaque ones opaque.
pub(super) fn reduce(pixels: &[Color], size: usize) -> (Vec<Color>, Vec<u8>) {
    let counts = count_colors(pixels);
    let palette = if counts.len() <= size {
        counts.keys().copied().collect()
    } else {
        choose(pixels, size)
    };
    let indices: BTreeMap<Color, u8> = counts
        .keys()
        .map(|&color| (color, nearest(&palette, color) as u8))
        .collect();
    (palette, pixels.iter().map(|pixel| indices[pixel]).collect())
}

/// Shares the palette among clear, translucent and opaque pixels, and chooses for each apart.
fn choose(pixels: &[Color], size: usize) -> Vec<Color> {
    let mut classes: [Vec<Color>; 3] = Default::default();
    pixels
        .iter()
        .for_each(|&pixel| classes[class(pixel)].push(pixel));
    let [clear, translucent, opaque] = classes;
    let visible = (translucent.len() + opaque.len()).max(1);

    let mut palette = train(&clear, 1);
    let room = size - palette.len();
    let share =
        (room * translucent.len() / visible).clamp(2, room - usize::from(!opaque.is_empty()));
    palette.extend(train(&translucent, share));
    palette.extend(train(&opaque, size - palette.len()));
    palette
}

fn class(color: Color) -> usize {
    usize::from(color[3] > 0) + usize::from(color[3] == 255)
}

fn train(pixels: &[Color], size: usize) -> Vec<Color> {
    let counts = count_colors(pixels);
    if counts.len() <= size {
        return counts.into_keys().collect();
    }
    // Evenly spaced pixels, so that a colour counts by the area that it covers.
    let spaced = pixels.iter().copied().step_by((pixels.len() / SAMPLE) | 1);
    let sample = if counts.len() <= SAMPLE {
        counts
    } else {
        count_colors(&Vec::from_iter(spaced))
    };
    let mut palette = seeds(&sample, size);
    for _ in 0..ROUNDS {
        let mut sums = vec![([0u64; 4], 0u64); size];
        for (color, count) in &sample {
            let (sum, total) = &mut sums[nearest(&palette, *color)];
            (0..4).for_each(|channel| sum[channel] += u64::from(color[channel]) * count);
            *total += count;
        }
        for (entry, (sum, total)) in palette
            .iter_mut()
            .zip(sums)
            .filter(|(_, (_, total))| *total > 0)
        {
            *entry = sum.map(|sum| ((sum + total / 2) / total) as u8);
        }
    }
    palette
}

/// Each seed is the colour that those before it serve worst.
fn seeds(counts: &BTreeMap<Color, u64>, size: usize) -> Vec<Color> {
    let mut errors: Vec<_> = counts
        .iter()
        .map(|(&color, &count)| (color, count, u32::MAX))
        .collect();
    let mut seeds = Vec::new();
    while seeds.len() < size
        && let Some(&(seed, ..)) = errors
            .iter()
            .max_by_key(|&&(_, count, error)| count * u64::from(error))
    {
        errors
            .iter_mut()
            .for_each(|(color, _, error)| *error = distance(*color, seed).min(*error));
        seeds.push(seed);
    }
    seeds
}

fn nearest(palette: &[Color], color: Color) -> usize {
    (0..palette.len())
        .min_by_key(|&index| distance(palette[index], color))
        .unwrap_or(0)
}

/// Squared, and larger between classes than it can be within one.
fn distance(x: Color, y: Color) -> u32 {
    let [r, g, b, a] = [
        x[0] as i32 - y[0] as i32,
        x[1] as i32 - y[1] as i32,
        x[2] as i32 - y[2] as i32,
        x[3] as i32 - y[3] as i32,
    ];
    (r * r + g * g + b * b + a * a) as u32 + if class(x) == class(y) { 0 } else { 1 << 20 }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_gradient_stays_close_and_keeps_its_holes() {
        let pixels: Vec<Color> = (0..4096u32)
            .map(|i| {
                [
                    (i % 64 * 4) as u8,
                    (i / 64 * 4) as u8,
                    90,
                    if i % 7 == 0 { 0 } else { 255 },
                ]
            })
            .collect();
        // An even split of the square of colours into 15 or 255 cells errs by 33 or 8 at most.
        for (size, mean_error) in [(16, 20), (256, 5)] {
            let (palette, indices) = reduce(&pixels, size);
            assert!(palette.len() <= size);
            let pairs = pixels
                .iter()
                .zip(indices)
                .map(|(pixel, index)| (pixel, palette[usize::from(index)]));
            assert!(pairs.clone().all(|(pixel, entry)| pixel[3] == entry[3]));
            let errors: Vec<u32> = (pairs.filter(|(pixel, _)| pixel[3] > 0))
                .flat_map(|(pixel, entry)| [0, 1].map(|c| u32::from(pixel[c].abs_diff(entry[c]))))
                .collect();
            assert!(
                errors.iter().sum::<u32>() <= mean_error * errors.len() as u32,
                "{size} colours"
            );
        }
    }
}
