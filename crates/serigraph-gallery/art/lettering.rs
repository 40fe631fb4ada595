//! The project's name, in a stencil of straight lines and arcs.

use glam::{Vec2, Vec3, vec2};
use image::RgbaImage;

use crate::images::paint;
use crate::solid::{cos, sin};

/// One stroke of a letter, in a box that is 1 tall with +y up.
type Stroke = Vec<Vec2>;

fn line(points: &[(f32, f32)]) -> Stroke {
    points.iter().map(|&point| point.into()).collect()
}

/// Angles are in turns, counter-clockwise from +x.
fn arc(center: (f32, f32), radii: (f32, f32), from: f32, to: f32) -> Stroke {
    let angles = (0..=16).map(|step| from + (to - from) * step as f32 / 16.0);
    let at = |angle| Vec2::from(center) + Vec2::from(radii) * vec2(cos(angle), sin(angle));
    angles.map(at).collect()
}

/// Each letter's width and strokes.
fn letters() -> [(f32, Vec<Stroke>); 9] {
    let stem = |x| line(&[(x, 0.0), (x, 1.0)]);
    let bowl = arc((0.3, 0.72), (0.3, 0.28), 0.25, -0.25);
    let p = [line(&[(0.0, 0.0), (0.0, 1.0)]), bowl, line(&[(0.0, 0.44)])].concat();
    let r = vec![p.clone(), line(&[(0.28, 0.44), (0.62, 0.0)])];
    let s = [
        arc((0.31, 0.755), (0.29, 0.245), 0.08, 0.72),
        arc((0.31, 0.255), (0.31, 0.255), 0.22, -0.43),
    ];
    let e = line(&[(0.55, 1.0), (0.0, 1.0), (0.0, 0.0), (0.55, 0.0)]);
    let g = [
        arc((0.46, 0.5), (0.46, 0.5), 0.14, 0.98),
        line(&[(0.52, 0.44)]),
    ];
    let a = line(&[(0.0, 0.0), (0.41, 1.0), (0.82, 0.0)]);
    [
        (0.64, vec![s.concat()]),
        (0.55, vec![e, line(&[(0.0, 0.52), (0.46, 0.52)])]),
        (0.62, r.clone()),
        (0.0, vec![stem(0.0)]),
        (0.92, vec![g.concat()]),
        (0.52, r),
        (0.74, vec![a, line(&[(0.13, 0.3), (0.69, 0.3)])]),
        (0.56, vec![p]),
        (
            0.7,
            vec![stem(0.0), stem(0.7), line(&[(0.0, 0.52), (0.7, 0.52)])],
        ),
    ]
}

/// White on clear, 256 by 32.
pub fn title() -> RgbaImage {
    const HEIGHT: f32 = 22.0;
    const GAP: f32 = 0.72;
    const HALF_STROKE: f32 = 2.0;

    let (mut segments, mut pen) = (Vec::new(), 0.0);
    for (width, strokes) in letters() {
        let pairs = strokes.iter().flat_map(|stroke| stroke.windows(2));
        segments.extend(pairs.map(|pair| [pair[0], pair[1]].map(|point| point + vec2(pen, 0.0))));
        pen += width + GAP;
    }
    paint(256, 32, |at| {
        let point = (at - 0.5) * vec2(256.0, -32.0) / HEIGHT + vec2((pen - GAP) / 2.0, 0.5);
        let distances = segments.iter().map(|&[a, b]| {
            let along = (point - a).dot(b - a) / (b - a).length_squared();
            point.distance(a.lerp(b, along.clamp(0.0, 1.0)))
        });
        (
            Vec3::ONE,
            HALF_STROKE + 0.5 - HEIGHT * distances.fold(f32::MAX, f32::min),
        )
    })
}
