use std::vec::Vec;

use proptest::prelude::*;

use super::*;
use crate::exact::seeded;
use crate::{Fx, PixelFormat, Rgb565, Rgba, Uv, fx};

fn uv(u: f32, v: f32) -> Uv {
    Uv::new(fx(u), fx(v))
}

#[test]
fn samples_the_nearest_texel_and_repeats() {
    let texture = Texture::<Rgb565>::new(4, 2, &[0, 1, 2, 3, 4, 5, 6, 7]).unwrap();
    let texel = |u, v| Rgb565::store(texture.sample(uv(u, v)));
    assert_eq!(
        [texel(0.0, 0.0), texel(0.49, 0.49), texel(0.5, 0.5)],
        [0, 1, 6]
    );
    assert_eq!([texel(-0.01, 3.0), texel(7.3, -0.2)], [3, 5]);
}

#[test]
fn a_plain_sampler_agrees_with_its_texture_at_any_size() {
    for (width, height) in [(1, 1), (2, 8), (4096, 2), (1, 4096)] {
        let texels: Vec<u16> = (0..width as u16 * height as u16).collect();
        let texture = Texture::<Rgb565>::new(width, height, &texels).unwrap();
        for at in (-500..500).map(|i| uv(i as f32 * 65.53, i as f32 * -0.0173)) {
            assert_eq!(texture.sampler().sample(at), texture.sample(at));
        }
    }
}

#[test]
fn each_axis_wraps_in_its_own_way() {
    let [row, column] =
        [(4, 1), (1, 4)].map(|(w, h)| Texture::<Gray8>::new(w, h, &[0, 1, 2, 3]).unwrap());
    for (wrap, expected) in [
        (Wrap::Repeat, [3, 0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3, 0]),
        (Wrap::Clamp, [0, 0, 0, 0, 0, 0, 1, 2, 3, 3, 3, 3, 3, 3]),
        (Wrap::Mirror, [3, 3, 2, 1, 0, 0, 1, 2, 3, 3, 2, 1, 0, 0]),
    ] {
        for (along, expected) in (-5..).map(|texel| (texel as f32 + 0.5) / 4.0).zip(expected) {
            assert_eq!(
                row.sampler()
                    .wrap(wrap, Wrap::Repeat)
                    .sample(uv(along, 0.0))
                    .r(),
                expected
            );
            assert_eq!(
                column
                    .sampler()
                    .wrap(Wrap::Repeat, wrap)
                    .sample(uv(0.0, along))
                    .r(),
                expected
            );
        }
    }
}

#[test]
fn formats_decode() {
    const PALETTE: [Rgba; 2] = [Rgba::RED, Rgba::BLUE];
    let halves = [uv(0.0, 0.0), uv(0.5, 0.0)];
    let four = Texture::<Palette4>::new(2, 1, &[0x01])
        .unwrap()
        .palette(&PALETTE);
    assert_eq!(halves.map(|at| four.sample(at)), [Rgba::BLUE, Rgba::RED]);
    let eight = Texture::<Palette8>::new(2, 1, &[1, 2])
        .unwrap()
        .palette(&PALETTE);
    assert_eq!(
        halves.map(|at| eight.sample(at)),
        [Rgba::BLUE, Rgba::TRANSPARENT]
    );
    assert_eq!(
        Texture::<Alpha8>::new(1, 1, &[9])
            .unwrap()
            .sample(halves[1]),
        Rgba::new(255, 255, 255, 9)
    );
}

#[test]
fn bilinear_filtering_is_within_rounding_of_arithmetic() {
    let corners = [
        Rgba::WHITE,
        Rgba::new(0, 90, 255, 0),
        Rgba::new(200, 0, 16, 99),
        Rgba::BLACK,
    ];
    let packed = corners.map(|color| Rgb565::store(color.to_rgb565()));
    let wide = Texture::<Rgba>::new(2, 2, &corners)
        .unwrap()
        .sampler()
        .bilinear();
    let narrow = Texture::<Rgb565>::new(2, 2, &packed)
        .unwrap()
        .sampler()
        .bilinear();
    for (x, y) in (0..=32).flat_map(|x| (0..=32).map(move |y| (x as f32 / 32.0, y as f32 / 32.0))) {
        let exact = |[a, b, c, d]: [f32; 4]| (a + (b - a) * x) * (1.0 - y) + (c + (d - c) * x) * y;
        let at = uv(0.25 + x / 2.0, 0.25 + y / 2.0);
        for shift in [0, 8, 16, 24] {
            let channel = |color: Rgba| (color.to_bits() >> shift & 255) as f32;
            assert!((channel(wide.sample(at)) - exact(corners.map(channel))).abs() <= 1.0);
        }
        for (shift, mask) in [(0, 31), (5, 63), (11, 31)] {
            let channel = |bits: u16| f32::from(bits >> shift & mask);
            assert!(
                (channel(Rgb565::store(narrow.sample(at))) - exact(packed.map(channel))).abs()
                    <= 1.0
            );
        }
    }
}

#[test]
fn levels_follow_one_another() {
    let texels = [0, 0, 0, 0, 0, 0, 0, 1, 2, 3, 4];
    let sampler = Texture::<Gray8>::new(4, 2, &texels).unwrap().sampler();
    assert_eq!(
        [0, 1, 2, 99].map(|level| sampler.sample_level(uv(0.9, 0.9), level).r()),
        [1, 3, 4, 4]
    );
    for (width, height, length) in [(4, 2, 10), (3, 1, 3), (0, 0, 0), (8192, 1, 11)] {
        assert!(Texture::<Gray8>::new(width, height, &texels[..length]).is_err());
    }
}

#[test]
fn a_texture_of_any_format_and_one_of_a_fixed_size_give_the_same_texels() {
    let words = [0x7654_3210, 0xfedc_ba98];
    let palette: Vec<Rgba> = (0..16).map(|red| Rgba::rgb(red, 0, 0)).collect();
    let bytes: &[u8] = bytemuck::cast_slice(&words);
    let four = Texture::<Palette4>::new(8, 2, bytes)
        .unwrap()
        .palette(&palette);
    let layout = Layout::new(8, 2).unwrap();
    let any = Texture::of_any_format(Palette4::CODE, layout, &words).palette(&palette);
    let gray = Texture::<Gray8>::new(2, 4, bytes).unwrap();
    for at in (-40..40).map(|i| uv(i as f32 * 0.13, i as f32 * 0.31)) {
        let expected = four.sampler().sample(at);
        assert_eq!([four.sample(at), any.sample(at)], [expected; 2]);
        let chosen = any.sampler().filter(FilterMode::Bilinear);
        assert_eq!(chosen.sample(at), four.sampler().bilinear().sample(at));
        assert_eq!(
            gray.fixed::<2, 4>().unwrap().sample(at),
            gray.sampler().sample(at)
        );
    }
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn wrapping_is_right_for_any_coordinate(bits: i32, down in 0..20, side_bits in 0..=12, is_down: bool) {
        let side = 1u32 << side_bits;
        let value = |texel: u32| (texel * 37 + texel / 256) as u8;
        let texels: Vec<u8> = (0..side).map(value).collect();
        let along = Fx::from_bits(bits >> down);
        let (width, height, at) = match is_down {
            true => (1, side, Uv::new(Fx::MIN, along)),
            false => (side, 1, Uv::new(along, Fx::MAX)),
        };
        let texture = Texture::<Gray8>::new(width, height, &texels).unwrap();
        let (side, place) = (f64::from(side), along.to_num::<f64>() * f64::from(side));
        for wrap in [Wrap::Repeat, Wrap::Clamp, Wrap::Mirror] {
            let texel = |index: f64| {
                let within = match (wrap, index.rem_euclid(2.0 * side)) {
                    (Wrap::Clamp, _) => index.clamp(0.0, side - 1.0),
                    (Wrap::Mirror, pair) if pair >= side => 2.0 * side - 1.0 - pair,
                    (_, pair) => pair % side,
                };
                f64::from(value(within as u32))
            };
            let sampler = texture.sampler().wrap(wrap, wrap);
            prop_assert_eq!(f64::from(sampler.sample(at).r()), texel(place.floor()));
            let left = (place - 0.5).floor();
            let mixed = texel(left) + (texel(left + 1.0) - texel(left)) * (place - 0.5 - left);
            prop_assert!((f64::from(sampler.bilinear().sample(at).r()) - mixed).abs() <= 1.5);
        }
    }
}
