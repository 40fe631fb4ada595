//! Decoded images, and resizing them.

use crate::scene::WHITE;

/// sRGB with straight alpha, top row first. Never empty.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Picture {
    pub width: u32,
    pub height: u32,
    pub pixels: Vec<[u8; 4]>,
}

impl Picture {
    pub fn white(width: u32, height: u32) -> Self {
        Self {
            width,
            height,
            pixels: vec![WHITE; width as usize * height as usize],
        }
    }

    pub fn is_opaque(&self) -> bool {
        self.pixels.iter().all(|pixel| pixel[3] == 255)
    }

    pub fn make_opaque(&mut self) {
        self.pixels.iter_mut().for_each(|pixel| pixel[3] = 255);
    }

    /// Replaces red, green and blue by what `convert` makes of each channel's number and level.
    pub fn map_colors(&mut self, convert: impl Fn(usize, u8) -> u8) {
        for channel in 0..3 {
            let table: [u8; 256] = std::array::from_fn(|level| convert(channel, level as u8));
            for pixel in &mut self.pixels {
                pixel[channel] = table[usize::from(pixel[channel])];
            }
        }
    }

    /// Each new pixel is the old one at its centre, so no new colours appear.
    pub fn sampled(&self, width: u32, height: u32) -> Self {
        let centers =
            |from: u32, to: u32| (0..to).map(move |new| ((2 * new + 1) * from / (2 * to)) as usize);
        let row = |y: usize| {
            centers(self.width, width).map(move |x| self.pixels[y * self.width as usize + x])
        };
        Self {
            width,
            height,
            pixels: centers(self.height, height).flat_map(row).collect(),
        }
    }

    /// Each new pixel is the mean of the area that it covers, so that the cells of an atlas stay
    /// apart. Colours are weighted by alpha, so that those of clear pixels count for nothing.
    pub fn resized(&self, width: u32, height: u32) -> Self {
        if (width, height) == (self.width, self.height) {
            return self.clone();
        }
        let (columns, rows) = (overlaps(self.width, width), overlaps(self.height, height));
        let area = u64::from(self.width) * u64::from(self.height);
        let mut pixels = Vec::with_capacity(columns.len() * rows.len());
        for row in &rows {
            for column in &columns {
                let (mut red, mut green, mut blue, mut alpha) = (0, 0, 0, 0);
                for &(y, tall) in row {
                    let line = &self.pixels[y * self.width as usize..];
                    for &(x, wide) in column {
                        let [r, g, b, a] = line[x];
                        let weight = tall * wide * a as u64;
                        red += weight * r as u64;
                        green += weight * g as u64;
                        blue += weight * b as u64;
                        alpha += weight;
                    }
                }
                let mean = |sum: u64, total: u64| ((sum + total / 2) / total.max(1)) as u8;
                pixels.push([
                    mean(red, alpha),
                    mean(green, alpha),
                    mean(blue, alpha),
                    mean(alpha, area),
                ]);
            }
        }
        Self {
            width,
            height,
            pixels,
        }
    }

    /// Gives each clear pixel the colour of its visible neighbours, which is what bilinear
    /// filtering will mix in at an edge. Other clear pixels become black.
    pub fn spread_colors(&mut self) {
        let (width, height) = (self.width as usize, self.height as usize);
        for at in 0..self.pixels.len() {
            if self.pixels[at][3] != 0 {
                continue;
            }
            let (mut sum, mut total) = ([0u32; 3], 0);
            for y in (0..3).map(|dy| (at / width + height + dy - 1) % height) {
                for x in (0..3).map(|dx| (at + width + dx - 1) % width) {
                    let [r, g, b, a] = self.pixels[y * width + x].map(u32::from);
                    sum = [sum[0] + r * a, sum[1] + g * a, sum[2] + b * a];
                    total += a;
                }
            }
            let [r, g, b] = sum.map(|sum| (sum / total.max(1)) as u8);
            self.pixels[at] = [r, g, b, 0];
        }
    }
}

/// For each of `to` pixels, those of `from` that it overlaps and by how much, in all `from`.
fn overlaps(from: u32, to: u32) -> Vec<Vec<(usize, u64)>> {
    let (from, to) = (u64::from(from), u64::from(to));
    let covered = |new: u64| {
        let (start, end) = (new * from, (new + 1) * from);
        let overlap = |old: u64| (old as usize, end.min((old + 1) * to) - start.max(old * to));
        (start / to..end.div_ceil(to)).map(overlap).collect()
    };
    (0..to).map(covered).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn row(pixels: &[[u8; 4]]) -> Picture {
        Picture {
            width: pixels.len() as u32,
            height: 1,
            pixels: pixels.to_vec(),
        }
    }

    #[test]
    fn resizing_weighs_by_area() {
        let grey = |level| [level, level, level, 255];
        assert_eq!(
            row(&[0, 90, 240].map(grey)).resized(2, 1),
            row(&[30, 190].map(grey))
        );
        assert_eq!(
            row(&[0, 90, 240].map(grey)).resized(4, 1),
            row(&[0, 60, 140, 240].map(grey))
        );
    }

    #[test]
    fn the_colour_of_clear_pixels_never_shows() {
        let (red, hidden) = ([255, 0, 0, 255], [0, 255, 0, 0]);
        let mut half = row(&[red, hidden, hidden, hidden]).resized(2, 1);
        half.spread_colors();
        assert_eq!(half, row(&[[255, 0, 0, 128], [255, 0, 0, 0]]));
    }
}
