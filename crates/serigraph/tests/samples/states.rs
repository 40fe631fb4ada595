//! Every render state. Sample `s` of a multisampled frame must be what a single-sampled frame
//! shows when the triangles are moved so that its pixel centres fall on that sample.

use embedded_graphics::prelude::RgbColor;
use proptest::prelude::*;
use proptest::sample::select;
use serigraph::prelude::*;

use crate::scene::{Buffers, Corners, PIXEL, SAMPLES, SIDE, corners, draw, seeded, vertex};

fn states() -> impl Strategy<Value = State> {
    use {Compare::*, StencilOp::*};
    let compare = || {
        select(&[
            Never, Less, Equal, LEqual, Greater, NotEqual, GEqual, Always,
        ])
    };
    let op = || {
        select(&[
            Keep, Zero, Replace, IncrSat, DecrSat, Invert, IncrWrap, DecrWrap,
        ])
    };
    let stencil = (0..3u8, compare(), op(), op(), op(), op()).prop_map(
        |(reference, compare, pass, fail, z_fail, back)| {
            let stencil = Stencil::reference(reference).compare(compare).pass(pass);
            stencil.fail(fail).z_fail(z_fail).pass_for(Face::Back, back)
        },
    );
    let blend = select(vec![
        Blend::OFF,
        Blend::ALPHA,
        Blend::SOFT_ADDITIVE,
        Blend::new(Factor::DstColor, Factor::SrcAlpha).op(BlendOp::Sub),
        Blend::OFF.color_mask(ColorMask::NONE),
    ]);
    let opaque = State::DEFAULT.cull(Cull::Off);
    let rest = (
        compare(),
        any::<bool>(),
        select(&[0, 0, 128]),
        -1..2i16,
        any::<bool>(),
    );
    prop_oneof![
        Just(opaque),
        Just(State::DEFAULT.z_test(Less)),
        Just(opaque.blend(Blend::ALPHA).z_write(false)),
        stencil
            .clone()
            .prop_map(move |stencil| opaque.stencil(stencil)),
        (stencil, blend, rest).prop_map(move |(stencil, blend, rest)| {
            let (z_test, z_write, cutoff, units, alpha_to_mask) = rest;
            let state = opaque
                .stencil(stencil)
                .blend(blend)
                .z_test(z_test)
                .z_write(z_write);
            let offset = Offset::from_ints(0, units);
            state
                .cutoff(cutoff)
                .offset(offset)
                .alpha_to_mask(alpha_to_mask)
        }),
    ]
}

/// A triangle of one colour and one depth, which are therefore the same wherever it is shaded.
type Flat = (Corners, i32, Rgba, State);

fn flats() -> impl Strategy<Value = Vec<Flat>> {
    let color = any::<u32>().prop_map(Rgba::from_bits);
    prop::collection::vec((corners(), -2..3, color, states()), 1..24)
}

/// Discards every third diagonal.
struct Hatched(Rgba);

impl Shader for Hatched {
    type Uniforms = ();
    type Varying = ();
    type Output = Option<Rgba>;

    fn uniforms(&self, _: &DrawInfo) {}

    fn vertex(&self, (): &(), _: Vertex) {}

    fn fragment(&self, (): (), at: Fragment) -> Option<Rgba> {
        ((at.x() + at.y()) % 3 != 0).then_some(self.0)
    }
}

fn draw_flats<T: Target>(flats: &[Flat], [right, down]: [i32; 2], rows: usize) -> Buffers<T> {
    let shaders: Vec<_> = flats
        .iter()
        .map(|flat| (Unlit::new(flat.2), Hatched(flat.2)))
        .collect();
    let draws: Vec<_> = (flats.iter().zip(&shaders))
        .map(|(&(corners, z, color, state), (plain, hatched))| {
            let pass = if color.r() < 64 {
                Pass::new(hatched)
            } else {
                Pass::new(plain)
            };
            let z = Fx::from_num(z) / 4;
            (
                corners.map(|[x, y]| vertex([x + right, y + down], z, 1)),
                pass.state(state),
            )
        })
        .collect();
    draw(&draws, rows, |frame| {
        frame.set_clear(Clear::color(Rgba::rgb(40, 90, 200)).stencil(1))
    })
}

fn check<Smooth, Plain, const N: usize>(
    flats: &[Flat],
    rows: usize,
    channels: impl Fn(Smooth::Storage) -> [u8; N],
) where
    Smooth: Target,
    Plain: Target<Storage = Smooth::Storage, Depth = Smooth::Depth>,
{
    let smooth = draw_flats::<Smooth>(flats, [0, 0], rows);
    let mut sums = vec![[0; N]; SIDE * SIDE];
    for (sample, position) in SAMPLES.into_iter().enumerate() {
        // Alpha to coverage takes samples in this order.
        let least_alpha = [32, 160, 224, 96][sample];
        let mut flats = flats.to_vec();
        flats.retain(|flat| !flat.3.get_alpha_to_mask() || flat.2.a() >= least_alpha);
        let plain = draw_flats::<Plain>(&flats, position.map(|at| PIXEL / 2 - at), SIDE);
        assert!(smooth.depth.iter().skip(sample).step_by(4).eq(&plain.depth));
        assert!(
            smooth
                .stencil
                .iter()
                .skip(sample)
                .step_by(4)
                .eq(&plain.stencil)
        );
        for (sum, color) in sums.iter_mut().zip(plain.color) {
            *sum = std::array::from_fn(|i| sum[i] + u32::from(channels(color)[i]));
        }
    }
    for (sum, color) in sums.into_iter().zip(smooth.color) {
        assert_eq!(channels(color), sum.map(|sum| ((sum + 2) / 4) as u8));
    }
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn samples_match_four_moved_frames_in_rgba(flats in flats(), rows in 1..20usize) {
        type With<M> = Format<Rgba, Depth32, Stencil8, M>;
        check::<With<Msaa4>, With<NoMsaa>, _>(&flats, rows, |color| color.to_bits().to_le_bytes());
    }

    #[test]
    fn samples_match_four_moved_frames_in_rgb565(flats in flats(), rows in 1..20usize) {
        type With<M> = Format<Rgb565Be, Depth16, Stencil8, M>;
        type Bare<M> = Format<Rgb565Be, NoDepth, NoStencil, M>;
        let channels = |stored| {
            let color = <Rgb565Be as serigraph::PixelFormat>::load(stored);
            [color.r(), color.g(), color.b()]
        };
        check::<With<Msaa4>, With<NoMsaa>, _>(&flats, rows, channels);
        check::<Bare<Msaa4>, Bare<NoMsaa>, _>(&flats, rows, channels);
    }

    /// Also, a second pass with another shader meets the depths of the first.
    #[test]
    fn bytes_do_not_depend_on_the_band_or_the_loop(
        triangles in prop::collection::vec(
            (corners(), prop::array::uniform3((-99_000..99_000, 1..6, any::<u32>())), states()),
            1..12,
        ),
        rows in 1..9usize,
    ) {
        type Smooth = Format<Rgba, Depth16, Stencil8, Msaa4>;
        let (colored, white) = (Unlit::new(VertexColor), Unlit::new(Rgba::WHITE));
        let draws: Vec<_> = triangles.iter().map(|&(corners, values, state)| {
            let vertices = [0, 1, 2].map(|i| {
                let (z, w, color) = values[i];
                vertex(corners[i], Fx::from_bits(z), w).color(Rgba::from_bits(color))
            });
            (vertices, Pass::<Smooth>::new(&colored).state(state))
        }).collect();
        let whole = draw(&draws, SIDE, |frame| frame.force_general_path());
        let banded = draw(&draws, rows, |_| ());
        prop_assert!((whole.color, whole.depth, whole.stencil) == (banded.color, banded.depth, banded.stencil));

        for (vertices, _) in draws {
            let count = Stencil::DEFAULT.pass(StencilOp::IncrSat).z_fail(StencilOp::IncrSat);
            let first = Pass::<Smooth>::new(&white).cull(Cull::Off).stencil(count);
            let differs = Stencil::reference(128).write_mask(128).z_fail(StencilOp::Replace);
            let second = Pass::new(&colored).cull(Cull::Off).z_test(Compare::Equal).stencil(differs);
            let drawn = draw(&[(vertices, first), (vertices, second)], rows, |_| ());
            // Snapping may fold a clipped sliver over itself, and a sample there has two depths.
            prop_assert!(!drawn.stencil.contains(&(128 + 1)));
        }
    }
}
