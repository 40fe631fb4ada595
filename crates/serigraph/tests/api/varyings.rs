//! What reaches a pixel, against a ray caster in floating point.

use std::array::from_fn;

use proptest::prelude::*;
use serigraph::math::Scalar;
use serigraph::prelude::*;
use serigraph::{Derivatives, Fog, Fogged, Varying};

use crate::support::picture::{Banding, Picture};
use crate::support::rays::{Lens, Point, View, corners};
use crate::support::seeded;
use crate::support::shapes::vec3;

/// Its colours hold any 32 bits.
type Raw = Format<Rgba, Depth32, Stencil8>;

const TRIANGLES: [[u16; 3]; 2] = [[0, 1, 2], [0, 2, 3]];

/// Shows a number that it reads from its varying, which it makes from a vertex's position.
struct Probe<V>(Box<dyn Fn(Vec3) -> V + Sync>, Reader<V>);

type Reader<V> = fn(V, Fragment) -> Fx;

impl<V: Varying> Shader for Probe<V> {
    type Uniforms = ();
    type Varying = V;
    type Output = Rgba;

    fn uniforms(&self, _: &DrawInfo<'_>) {}

    fn vertex(&self, (): &(), vertex: Vertex<'_>) -> V {
        self.0(vertex.position())
    }

    fn fragment(&self, varying: V, at: Fragment) -> Rgba {
        Rgba::from_bits(self.1(varying, at).to_bits() as u32)
    }
}

/// A square of ground, `half` each way from the origin, and a camera that looks at it.
#[derive(Clone, Copy, Debug)]
struct Ground {
    half: f64,
    view: View,
}

/// From a patch of a few pixels to a plain that passes under the camera.
fn ground() -> impl Strategy<Value = Ground> {
    let lens = prop_oneof![4 => Just(Lens::Degrees(60.0)), 1 => Just(Lens::Height(6.0))];
    (-1..9i32, 0.0..360.0f64, 15.0..80.0f64, lens).prop_map(|(power, yaw, down, lens)| {
        let mut view = View {
            size: Size::new(64, 48),
            lens,
            near: 0.3,
            far: 1000.0,
            eye: [0.0; 3],
            yaw,
            pitch: -down,
        };
        view.eye = view.axes()[2].map(|along| -5.0 * along);
        let half = 2f64.powi(power);
        Ground { half, view }
    })
}

impl Ground {
    fn positions(&self) -> [Vec3; 4] {
        [[-1.0, 1.0], [1.0, 1.0], [1.0, -1.0], [-1.0, -1.0]]
            .map(|[x, z]| vec3([x * self.half, 0.0, z * self.half]))
    }

    /// Checks each pixel that is well inside the ground. `check` gets what it shows, and the points
    /// that rays meet at its centre and an eighth of a pixel away, from top left to bottom right.
    fn check(&self, shader: &impl Shader, mut check: impl FnMut(Rgba, [Point; 5])) {
        let positions = self.positions();
        let mesh = Mesh::new(&positions, &TRIANGLES).unwrap();
        let (pass, mut slots) = (Pass::<Raw>::new(shader), [DrawSlot::EMPTY]);
        let mut frame = Frame::new(self.view.size, &self.view.camera(), &mut slots).unwrap();
        frame.add(Object::new(&mesh).material(&pass)).unwrap();
        let (picture, mut count) = (Picture::draw(&frame.prepare(), &Banding::USUAL), 0);
        for (x, y, pixel) in picture.iter() {
            let hits = self.view.around(x, y, &corners(&positions, &TRIANGLES));
            if hits.iter().all(Option::is_some) {
                check(pixel.color, hits.map(|hit| hit.unwrap().point));
                count += 1;
            }
        }
        assert!(count > 5, "the ground is out of sight");
    }

    /// Checks that each pixel shows a value that `exact` has within an eighth of a pixel of it.
    fn assert_shows(&self, shader: &impl Shader, slack: f64, exact: impl Fn(Point) -> f64) {
        self.check(shader, |color, points| {
            assert_among(number(color), points.map(&exact), slack);
        });
    }

    fn distance(&self, point: Point) -> f64 {
        let forward = self.view.axes()[2];
        (0..3)
            .map(|i| (point[i] - self.view.eye[i]) * forward[i])
            .sum()
    }
}

fn number(color: Rgba) -> f64 {
    Fx::from_bits(color.to_bits() as i32).to_num()
}

#[track_caller]
fn assert_among(found: f64, exact: [f64; 5], slack: f64) {
    let is_among = exact.iter().any(|exact| found <= exact + slack)
        && exact.iter().any(|exact| found >= exact - slack);
    assert!(is_among, "{found} is not among {exact:?}");
}

serigraph::varying! {
    struct Largest {
        light: Level,
        color: Rgba,
        uv: Uv,
        flat: Vec2,
        place: Vec3,
        clip: Vec4,
        many: [Fx; 15],
        last: Scalar,
    }
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn a_number_is_right_over_its_whole_range(ground in ground(), ends: [i32; 2], down in 0..16) {
        // The largest scale reaches both ends of the type.
        let [low, high] = match down {
            0 => [Fx::MIN, Fx::MAX],
            _ => ends.map(|bits| Fx::from_bits(bits >> (down - 1))),
        }.map(Fx::to_num::<f64>);
        let exact = move |x: f64| low + (high - low) * (x / ground.half + 1.0) / 2.0;
        let probe = Probe(
            Box::new(move |at| (Level::FULL, Fx::saturating_from_num(exact(at.x.to_num())))),
            |(_, number), _| number,
        );
        let slack = 0.0002 + low.abs().max(high.abs()) / 20_000.0;
        ground.assert_shows(&probe, slack, |point| exact(point[0]));
    }

    #[test]
    fn a_struct_carries_thirty_two_numbers(ground in ground(), field in 0..4usize) {
        let make = |at: Vec3| Largest {
            light: Level::new(77),
            color: Rgba::rgb(1, 2, 3),
            uv: Uv::new(at.z, at.z),
            flat: [at.z, at.x].into(),
            place: at,
            clip: [at.z, at.z, at.z, at.x].into(),
            many: from_fn(|index| if index == 9 { at.x } else { at.z }),
            last: Scalar(at.x),
        };
        let readers: [Reader<Largest>; 4] = [
            |all, _| all.flat.y + all.uv.v - all.place.z,
            |all, _| all.clip.w + Fx::from(all.light.get()) - fx(77.0),
            |all, _| all.many[9] + Fx::from(all.color.b()) - fx(3.0),
            |all, _| all.last.0,
        ];
        ground.assert_shows(&Probe(Box::new(make), readers[field]), 0.001 + ground.half / 5000.0, |point| point[0]);
    }

    #[test]
    fn derivatives_are_the_change_from_pixel_to_pixel(ground in ground(), scale in 1..100i32) {
        let make = move |at: Vec3| (Level::DARK, Derivatives::new(Vec2::from([at.z, at.x * scale])));
        let readers: [Reader<(Level, Derivatives<Vec2>)>; 2] =
            [|(_, with), _| with.ddx.y, |(_, with), _| with.ddy.y];
        for (axis, read) in readers.into_iter().enumerate() {
            ground.check(&Probe(Box::new(make), read), |color, points| {
                let [center, a, b, c, d] = points.map(|point| point[0] * f64::from(scale));
                let exact = [2.0 * (b - a + d - c), 2.0 * (c - a + d - b)];
                // At the horizon a pixel spans too much for any difference to stand for it.
                if ground.distance(points[0]) < 30.0 {
                    let slack = 0.001 + 0.03 * exact[0].hypot(exact[1]);
                    assert!((number(color) - exact[axis]).abs() < slack, "{} for {exact:?} at {center}", number(color));
                }
            });
        }
    }

    #[test]
    fn w_is_the_distance_in_front_of_the_camera(ground in ground()) {
        let probe = Probe(Box::new(|_| ()), |(), at| at.w());
        ground.assert_shows(&probe, 0.005, |point| ground.distance(point));
    }

    #[test]
    fn fog_follows_each_pixels_own_distance(ground in ground(), start in 0.0..12.0f64, depth in -6..10i32) {
        let end = start + 2f64.powi(depth);
        let fog = Fog::linear(Rgba::WHITE, Fx::from_num(start), Fx::from_num(end));
        ground.check(&Fogged::new(Unlit::new(Rgba::BLACK), fog), |color, points| {
            let share = |point| 255.0 * ((ground.distance(point) - start) / (end - start)).clamp(0.0, 1.0);
            assert_among(color.g().into(), points.map(share), 2.0);
        });
    }
}
