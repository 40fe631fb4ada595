//! Draws whole frames, and casts rays through the same scenes in floating point.

use std::fmt::Write;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use serigraph::asset::Model;
use serigraph::prelude::*;
use serigraph::{DepthRange, Error, PixelFormat};

pub type Screen = Format<Rgb565, Depth16, NoStencil>;
pub type V = [f64; 3];

pub const SIDE: usize = 64;
/// Rays go through every fifth pixel, to keep the tests quick.
const STRIDE: usize = 5;
pub const SIZE: Size = Size::new_equal(SIDE as u32);

pub const WHITE: Pass<Screen> = Pass::new(&Unlit::new(Rgba::WHITE)).cull(Cull::Off);
pub const RED: Pass<Screen> = Pass::new(&Unlit::new(Rgba::RED)).cull(Cull::Off);
pub const GREEN: Pass<Screen> = Pass::new(&Unlit::new(Rgba::GREEN)).cull(Cull::Off);

pub fn seeded(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    }
}

pub fn add(a: V, b: V) -> V {
    [0, 1, 2].map(|i| a[i] + b[i])
}

pub fn times(a: V, factor: f64) -> V {
    a.map(|along| along * factor)
}

pub fn minus(a: V, b: V) -> V {
    add(a, times(b, -1.0))
}

pub fn dot(a: V, b: V) -> f64 {
    (0..3).map(|i| a[i] * b[i]).sum()
}

fn cross(a: V, b: V) -> V {
    [(1, 2), (2, 0), (0, 1)].map(|(i, j)| a[i] * b[j] - a[j] * b[i])
}

fn unit(a: V) -> V {
    times(a, dot(a, a).sqrt().recip())
}

pub fn fixed(a: V) -> Vec3 {
    a.map(Fx::saturating_from_num).into()
}

pub fn vector(reach: f64) -> impl Strategy<Value = V> {
    prop::array::uniform3(-reach..reach)
}

/// A camera with Unity's default planes. It has a 60 degree lens, or else sees `height` units.
#[derive(Clone, Copy, Debug)]
pub struct Eye {
    pub at: V,
    /// Right, up and forwards.
    pub axes: [V; 3],
    pub height: Option<f64>,
}

impl Eye {
    pub const NEAR: f64 = 0.3;
    pub const FAR: f64 = 1000.0;

    pub fn new(at: V, forward: V, up: V) -> Self {
        let forward = unit(forward);
        let right = unit(cross(forward, up));
        Self {
            at,
            axes: [right, cross(right, forward), forward],
            height: None,
        }
    }

    /// Anywhere near the origin, facing any way along the ground, a little pitched and rolled.
    pub fn any() -> impl Strategy<Value = Self> {
        (vector(50.0), 0.0..6.3f64, -0.08..0.08, vector(0.18)).prop_map(
            |(at, yaw, rise, [x, _, z])| Self::new(at, [yaw.sin(), rise, yaw.cos()], [x, 1.0, z]),
        )
    }

    pub fn camera(&self) -> Camera {
        let (near, far) = (fx(Self::NEAR as f32), fx(Self::FAR as f32));
        let camera = match self.height {
            Some(height) => Camera::orthographic(Fx::from_num(height), near, far),
            None => Camera::perspective(deg(60.0), near, far),
        };
        camera.look_at(
            fixed(self.at),
            fixed(self.point([0.0, 0.0, 50.0])),
            fixed(self.axes[1]),
        )
    }

    /// A vector that is given as right, up and forwards.
    pub fn turned(&self, local: V) -> V {
        (0..3).fold([0.0; 3], |sum, i| add(sum, times(self.axes[i], local[i])))
    }

    pub fn point(&self, local: V) -> V {
        add(self.at, self.turned(local))
    }

    /// A square across the line of sight, turned by `slant` about the vertical.
    pub fn square(&self, distance: f64, half: f64, slant: f64) -> Quad {
        Quad {
            center: self.point([0.0, 0.0, distance]),
            sides: [[slant.cos(), 0.0, slant.sin()], [0.0, 1.0, 0.0]]
                .map(|side| self.turned(times(side, half))),
        }
    }

    /// The quads that are seen at a point of the screen, with their distances, from near to far.
    pub fn hits(&self, [x, y]: [f64; 2], quads: &[Quad]) -> Vec<(usize, f64)> {
        let [x, y] = [2.0 * x / SIDE as f64 - 1.0, 1.0 - 2.0 * y / SIDE as f64];
        let tangent = 30f64.to_radians().tan();
        let (from, ray) = match self.height {
            Some(height) => (self.point(times([x, y, 0.0], height / 2.0)), self.axes[2]),
            None => (self.at, self.turned([x * tangent, y * tangent, 1.0])),
        };
        let hits = quads.iter().enumerate().filter_map(|(index, quad)| {
            let normal = cross(quad.sides[0], quad.sides[1]);
            let distance = dot(minus(quad.center, from), normal) / dot(ray, normal);
            let hit = minus(add(from, times(ray, distance)), quad.center);
            let is_inside =
                (quad.sides.iter()).all(|&side| dot(hit, side).abs() <= dot(side, side));
            (is_inside && (Self::NEAR..Self::FAR).contains(&distance)).then_some((index, distance))
        });
        let mut hits = Vec::from_iter(hits);
        hits.sort_by(|a, b| a.1.total_cmp(&b.1));
        hits
    }

    /// The hits at each pixel that is a quarter of a pixel or more from any edge.
    pub fn cast(&self, quads: &[Quad]) -> Vec<(usize, Vec<(usize, f64)>)> {
        let pixels = (0..SIDE * SIDE).step_by(STRIDE).filter_map(|pixel| {
            let at = |x, y| {
                self.hits(
                    [(pixel % SIDE) as f64 + x, (pixel / SIDE) as f64 + y],
                    quads,
                )
            };
            let hits = at(0.5, 0.5);
            let is_alike = |(x, y)| {
                at(x, y)
                    .iter()
                    .map(|hit| hit.0)
                    .eq(hits.iter().map(|hit| hit.0))
            };
            let corners = [(0.25, 0.25), (0.75, 0.25), (0.25, 0.75), (0.75, 0.75)];
            corners.into_iter().all(is_alike).then_some((pixel, hits))
        });
        pixels.collect()
    }
}

/// A rectangle that reaches each of `sides` either way from its centre.
#[derive(Clone, Copy, Debug)]
pub struct Quad {
    pub center: V,
    pub sides: [V; 2],
}

impl Quad {
    pub fn corners(&self) -> [V; 4] {
        [[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]].map(|[u, v]| {
            add(
                self.center,
                add(times(self.sides[0], u), times(self.sides[1], v)),
            )
        })
    }

    pub fn transform(&self) -> Transform {
        let [u, v] = self.sides;
        Transform::from_axes(
            fixed(u),
            fixed(v),
            fixed(unit(cross(u, v))),
            fixed(self.center),
        )
    }

    pub fn object<'o, 'a>(&self, material: &'a dyn Material<Screen>) -> Object<'o, 'a, Screen> {
        Object::new(&shape::QUAD)
            .material(material)
            .at(self.transform())
    }
}

/// One mesh of quads, with a part for each.
pub fn mesh_of(quads: &[Quad]) -> Mesh<'static> {
    let positions = Vec::from_iter(quads.iter().flat_map(Quad::corners).map(fixed));
    let starts = (0..quads.len() as u16).map(|quad| 4 * quad);
    let triangles =
        Vec::from_iter(starts.flat_map(|at| [[at, at + 1, at + 2], [at, at + 2, at + 3]]));
    let ends = Vec::from_iter((1..=quads.len() as u32).map(|quad| 2 * quad));
    let mesh = Mesh::new(positions.leak(), triangles.leak()).unwrap();
    mesh.parts(ends.leak()).unwrap()
}

/// A baked model with a part, in an opaque material of its own, for each list of quads.
pub fn bake<'q>(parts: impl IntoIterator<Item = &'q [Quad]>) -> &'static Model<'static> {
    let (mut obj, mut mtl) = (String::from("mtllib quads.mtl\n"), String::new());
    for (part, quads) in parts.into_iter().enumerate() {
        writeln!(
            mtl,
            "newmtl m{part}\nKd {} {} 1",
            (part % 50) as f64 / 50.0,
            (part / 50) as f64 / 50.0
        )
        .unwrap();
        writeln!(obj, "usemtl m{part}").unwrap();
        for quad in quads {
            for [x, y, z] in quad.corners() {
                writeln!(obj, "v {x} {y} {z}").unwrap();
            }
            obj += "f -4 -3 -2 -1\n";
        }
    }
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("quads.obj"), obj).unwrap();
    std::fs::write(folder.path().join("quads.mtl"), mtl).unwrap();
    let baked = serigraph_bake::Baker::new()
        .bake(folder.path().join("quads.obj"))
        .unwrap();
    Box::leak(Box::new(
        Model::open(baked.words().to_vec().leak()).unwrap(),
    ))
}

pub struct Picture {
    pub colors: Vec<Rgb565>,
    pub depths: Vec<Depth16>,
    pub range: DepthRange,
}

impl Picture {
    /// Draws in bands of 4 rows.
    pub fn of<'a>(
        camera: &Camera,
        scene: impl FnOnce(&mut Frame<'_, 'a, Screen>) -> Result<(), Error>,
    ) -> Result<Self, Error> {
        let mut slots = vec![DrawSlot::EMPTY; 1024];
        let mut frame = Frame::new(SIZE, camera, &mut slots)?;
        scene(&mut frame)?;
        let frame = frame.prepare();
        let (mut words, mut color) = ([0; 2000], [0; 4 * SIDE]);
        let mut painter = frame.painter(Scratch::divide(&mut words, Size::new(SIZE.width, 4)).0);
        let (mut colors, mut depths) = (Vec::new(), Vec::new());
        for top in (0..SIZE.height).step_by(4) {
            let band = painter.draw(top, &mut color)?;
            colors.extend(band.pixels().iter().map(|&stored| Rgb565::load(stored)));
            depths.extend(band.depths());
        }
        Ok(Self {
            colors,
            depths,
            range: frame.depth_range(),
        })
    }

    /// Each pixel has the colour of the nearest quad, or black. Returns each quad's area.
    #[track_caller]
    pub fn assert_shows(&self, eye: &Eye, quads: &[Quad], colors: &[Rgba]) -> Vec<usize> {
        let mut counts = vec![0; quads.len()];
        for (pixel, hits) in eye.cast(quads) {
            let expected = hits.first().map_or(Rgba::BLACK, |&(quad, _)| {
                counts[quad] += STRIDE;
                colors[quad]
            });
            assert_eq!(
                self.colors[pixel],
                expected.to_rgb565(),
                "pixel {pixel}: {hits:?}"
            );
        }
        counts
    }
}
