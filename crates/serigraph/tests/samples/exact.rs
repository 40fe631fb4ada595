//! Coverage, depth and the point of shading, against edge functions.

use std::sync::Mutex;

use proptest::prelude::*;
use serigraph::prelude::*;

use crate::scene::{Corners, PIXEL, SAMPLES, SIDE, Smooth, corners, draw, seeded, vertex};

fn edge([x0, y0]: [i32; 2], [x1, y1]: [i32; 2], [x, y]: [i32; 2]) -> i64 {
    i64::from(x1 - x0) * i64::from(y - y0) - i64::from(y1 - y0) * i64::from(x - x0)
}

/// The top-left rule: a point on an edge counts as lying just right of it, or else just below.
fn covers([a, b, c]: Corners, point: [i32; 2]) -> bool {
    let sign = edge(a, b, c).signum();
    [(a, b), (b, c), (c, a)].into_iter().all(|(from, to)| {
        let nudges = [from[1] - to[1], to[0] - from[0]].map(i64::from);
        [edge(from, to, point), nudges[0], nudges[1]].map(|value| value * sign) > [0; 3]
    })
}

fn interpolate([a, b, c]: Corners, values: [f64; 3], point: [i32; 2]) -> f64 {
    let weights = [edge(b, c, point), edge(c, a, point), edge(a, b, point)];
    let sum: f64 = (0..3).map(|i| weights[i] as f64 * values[i]).sum();
    sum / edge(a, b, c) as f64
}

fn samples_of(pixel: usize) -> [[i32; 2]; 4] {
    let (left, top) = ((pixel % SIDE) as i32 * PIXEL, (pixel / SIDE) as i32 * PIXEL);
    SAMPLES.map(|[x, y]| [left + x, top + y])
}

/// Notes each pixel that it shades, with its `u`.
#[derive(Default)]
struct Witness(Mutex<Vec<(usize, f64)>>);

impl Shader for Witness {
    type Uniforms = ();
    type Varying = Fx;
    type Output = Rgba;

    fn uniforms(&self, _: &DrawInfo) {}

    fn vertex(&self, (): &(), vertex: Vertex) -> Fx {
        vertex.uv().u
    }

    fn fragment(&self, u: Fx, at: Fragment) -> Rgba {
        let pixel = at.y() as usize * SIDE + at.x() as usize;
        self.0.lock().unwrap().push((pixel, u.to_num()));
        Rgba::WHITE
    }
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn each_sample_has_its_exact_coverage_and_depth(
        corners in corners(),
        z in prop::array::uniform3(-60_000..60_000),
        steep: bool,
        rows in 1..20usize,
    ) {
        let z = z.map(|z| Fx::from_bits(if steep { z } else { z / 64 }));
        let vertices = [0, 1, 2].map(|i| vertex(corners[i], z[i], 1));
        let white = Unlit::new(Rgba::WHITE);
        let drawn = draw::<Smooth>(&[(vertices, Pass::new(&white).cull(Cull::Off))], rows, |_| ());
        let steps = z.map(|z| (z.to_num::<f64>() + 1.0) / 2.0 * 65535.0);
        for (pixel, depths) in drawn.depth.chunks(4).enumerate() {
            let mut count = 0;
            for (point, depth) in samples_of(pixel).into_iter().zip(depths) {
                prop_assert_eq!(*depth != Depth16::FAR, covers(corners, point), "{:?}", point);
                if covers(corners, point) {
                    let error = f64::from(depth.to_bits()) - interpolate(corners, steps, point);
                    prop_assert!(error.abs() < 0.7, "{error} at {point:?}");
                    count += 1;
                }
            }
            prop_assert_eq!(drawn.color[pixel].r(), [0, 64, 128, 191, 255][count]);
        }
    }

    #[test]
    fn a_pixel_is_shaded_once_amid_its_covered_samples(
        corners in corners(),
        w in prop_oneof![Just([1; 3]), prop::array::uniform3(1..8)],
        general: bool,
    ) {
        let u = [0.0, 1.0, 0.25];
        let vertices = [0, 1, 2].map(|i| {
            vertex(corners[i], Fx::ZERO, w[i]).uv(Uv::new(Fx::from_num(u[i]), Fx::ZERO))
        });
        let witness = Witness::default();
        draw::<Smooth>(&[(vertices, Pass::new(&witness).cull(Cull::Off))], 5, |frame| {
            if general {
                frame.force_general_path();
            }
        });
        let mut shaded = witness.0.into_inner().unwrap();
        shaded.sort_by_key(|&(pixel, _)| pixel);
        let mut shaded = shaded.into_iter();
        let exact = |point| {
            let over_w = |values: [f64; 3]| [0, 1, 2].map(|i| values[i] / f64::from(w[i]));
            interpolate(corners, over_w(u), point) / interpolate(corners, over_w([1.0; 3]), point)
        };
        for pixel in 0..SIDE * SIDE {
            let all = samples_of(pixel);
            let covered: Vec<_> = all.into_iter().filter(|&at| covers(corners, at)).collect();
            let [a, b] = match covered[..] {
                [] => continue,
                [a] => [a, a],
                [a, b] => [a, b],
                _ => [all[0], all[3]],
            };
            let [x, y] = [(a[0] + b[0]) / 2, (a[1] + b[1]) / 2];
            let (shaded_pixel, u) = shaded.next().unwrap();
            prop_assert_eq!(shaded_pixel, pixel);
            // Between divisions, perspective may stray by a sub-pixel in a whole pixel.
            let slack = match covered.len() {
                4 => (exact([x + 2, y]) - exact([x, y])).abs(),
                _ => 0.0,
            };
            prop_assert!((u - exact([x, y])).abs() < slack + 2e-4, "{u} at {x}, {y}");
        }
        prop_assert_eq!(shaded.next(), None);
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    /// The fan mixes small, large and clipped triangles.
    #[test]
    fn a_fan_covers_every_sample_once(
        hub in prop::array::uniform2(500..1500),
        ring in prop::array::uniform4(20..1200),
        far in 3000..20_000,
    ) {
        let around = |i: usize, reach: i32| {
            let [x, y] = [[1, 1], [-1, 1], [-1, -1], [1, -1]][i % 4];
            vertex([hub[0] + x * reach, hub[1] + y * reach], Fx::ZERO, 1)
        };
        let (white, center) = (Unlit::new(Rgba::WHITE), vertex(hub, Fx::ZERO, 1));
        let count = Stencil::DEFAULT.pass(StencilOp::IncrSat);
        let pass = Pass::new(&white).cull(Cull::Off).stencil(count);
        let draws: Vec<_> = (0..4)
            .flat_map(|i| {
                let (a, b) = (around(i, ring[i]), around(i + 1, ring[(i + 1) % 4]));
                let (c, d) = (around(i + 1, far), around(i, far));
                [[center, a, b], [a, b, c], [a, c, d]].map(|triangle| (triangle, pass))
            })
            .collect();
        let drawn = draw::<Smooth>(&draws, 7, |_| ());
        prop_assert!(drawn.stencil.iter().all(|&count| count == 1));
        prop_assert!(drawn.color.iter().all(|&color| color == Rgba::WHITE));
    }
}
