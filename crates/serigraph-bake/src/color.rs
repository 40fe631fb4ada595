//! Between linear light, in which glTF gives factors, and sRGB, in which textures and panels work.

/// From linear light to sRGB. More than 1 is 255.
pub(crate) fn encode(light: f64) -> u8 {
    let level = if light <= 0.003_130_8 {
        12.92 * light
    } else {
        1.055 * libm::pow(light, 1.0 / 2.4) - 0.055
    };
    (255.0 * level).round() as u8
}

/// From sRGB to linear light.
pub(crate) fn decode(level: u8) -> f64 {
    match f64::from(level) / 255.0 {
        level @ ..=0.040_45 => level / 12.92,
        level => libm::pow((level + 0.055) / 1.055, 2.4).min(1.0),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_level_survives_the_round_trip() {
        assert!((0..=255).all(|level| encode(decode(level)) == level));
        assert_eq!((encode(0.5), encode(7.0), decode(255)), (188, 255, 1.0));
    }
}
