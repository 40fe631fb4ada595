//! Scenes as plain data, random ones, and drawing them with any amount of memory.

use bytemuck::Zeroable;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use serigraph::prelude::*;
use serigraph::{Error, PreparedFrame};

pub const WIDTH: usize = 76;
pub const HEIGHT: usize = 24;
pub const BACKGROUND: Rgba = Rgba::rgb(16, 32, 64);
const CAMERA: Camera = Camera::perspective(Angle::from_degrees(30.0), fx(1.0), fx(30.0)).look_at(
    Vec3::from_ints(0, 0, 6),
    Vec3::ZERO,
    Vec3::Y,
);

pub type Narrow = Format<Rgb565Be, Depth16, Stencil8>;
pub type Smooth = Format<Rgb565, Depth16, Stencil8, serigraph::Msaa4>;
pub type Wide = Format<Rgba, Depth32, Stencil8>;

pub const FADE: State = State::DEFAULT
    .cull(Cull::Off)
    .z_write(false)
    .blend(Blend::ALPHA);
pub const UNSEEN: State = FADE.blend(Blend::OFF.color_mask(ColorMask::NONE));

#[derive(Clone, Debug)]
pub struct Item {
    /// Three for each triangle, in the world.
    pub corners: Vec<(Vec3, Rgba)>,
    pub pivot: Vec3,
    pub queue: Queue,
    pub passes: Vec<State>,
    /// Whether its shader discards some fragments.
    pub has_holes: bool,
}

/// Shows vertex colours, and tells `watch` of each fragment that it keeps.
pub struct Tinted<'a, const HOLES: bool>(pub &'a (dyn Fn(Fragment, Rgba) + Sync));

macro_rules! tinted {
    ($holes:literal, $output:ty, $wrap:expr) => {
        impl Shader for Tinted<'_, $holes> {
            type Uniforms = ();
            type Varying = Rgba;
            type Output = $output;

            fn uniforms(&self, _: &DrawInfo<'_>) {}

            fn vertex(&self, (): &(), vertex: Vertex<'_>) -> Rgba {
                vertex.color()
            }

            fn fragment(&self, color: Rgba, at: Fragment) -> $output {
                let is_kept = !$holes || (at.x() + color.r() as i32) % 5 != 0;
                if is_kept {
                    self.0(at, color);
                }
                $wrap(is_kept, color)
            }
        }
    };
}

tinted!(false, Rgba, |_, color| color);
tinted!(true, Option<Rgba>, bool::then_some);

struct Watched<'a>(&'a Item, &'a (dyn Fn(Fragment, Rgba) + Sync));

impl<T: Target> Material<T> for Watched<'_> {
    fn queue(&self) -> Queue {
        self.0.queue
    }

    fn passes(&self, run: &mut dyn FnMut(Pass<'_, T>)) {
        let (whole, holed) = (Tinted::<false>(self.1), Tinted::<true>(self.1));
        for &state in &self.0.passes {
            run(match self.0.has_holes {
                true => Pass::new(&holed).state(state),
                false => Pass::new(&whole).state(state),
            });
        }
    }
}

pub fn new_frame<'s, 'a, T: Target>(slots: &'s mut [DrawSlot<'a, T>]) -> Frame<'s, 'a, T> {
    let mut frame = Frame::new(Size::new(WIDTH as u32, HEIGHT as u32), &CAMERA, slots).unwrap();
    frame.set_clear(Clear::color(BACKGROUND));
    frame
}

/// Calls `then` with a frame of `objects`. With a `watch`, it takes the general path, which shades
/// each fragment once.
pub fn with_frame<T: Target, R>(
    objects: &[Item],
    watch: Option<&(dyn Fn(Fragment, Rgba) + Sync)>,
    then: impl FnOnce(&PreparedFrame<'_, T>) -> R,
) -> R {
    let parts: Vec<(Vec<_>, Vec<_>)> = (objects.iter())
        .map(|object| {
            object
                .corners
                .iter()
                .map(|&(at, color)| (at - object.pivot, color))
                .unzip()
        })
        .collect();
    let triangles: Vec<_> = (0..100).map(|i| [3 * i, 3 * i + 1, 3 * i + 2]).collect();
    let meshes: Vec<_> = (parts.iter())
        .map(|(points, colors)| Mesh::new(points, &triangles[..points.len() / 3])?.colors(colors))
        .collect::<Result<_, _>>()
        .unwrap();
    let materials: Vec<_> = (objects.iter())
        .map(|object| Watched(object, watch.unwrap_or(&|_, _| ())))
        .collect();
    let mut slots: Vec<_> = objects.iter().map(|_| DrawSlot::EMPTY).collect();
    let mut frame = new_frame(&mut slots);
    if watch.is_some() {
        frame.force_general_path();
    }
    for (mesh, material) in meshes.iter().zip(&materials) {
        frame
            .add(
                Object::new(mesh)
                    .material(material)
                    .translate(material.0.pivot)
                    .pivot(Vec3::ZERO),
            )
            .unwrap();
    }
    then(&frame.prepare())
}

/// Rows in a band, and words of pool and of cache.
#[derive(Clone, Copy, Debug)]
pub struct Memory {
    pub rows: usize,
    pub pool: usize,
    pub cache: usize,
}

pub const PLENTY: Memory = Memory {
    rows: HEIGHT,
    pool: 200_000,
    cache: 0,
};

/// With a pool that is this many words above some least size.
pub fn memory() -> impl Strategy<Value = Memory> {
    let pool = prop_oneof![Just(0), 0..300usize, 0..6000usize];
    let cache = prop_oneof![0..400usize, Just(4000)];
    (1..=HEIGHT, pool, cache).prop_map(|(rows, pool, cache)| Memory { rows, pool, cache })
}

pub struct Buffers<T: Target> {
    pub color: Vec<T::Storage>,
    pub depth: Vec<T::Depth>,
    pub stencil: Vec<u8>,
}

impl<T: Target> Buffers<T> {
    pub fn paint(
        frame: &PreparedFrame<'_, T>,
        order: Order<T>,
        memory: Memory,
    ) -> Result<Self, Error> {
        let length = memory.rows * frame.size().width as usize;
        let samples = length * T::SAMPLES;
        let (mut color, mut depth) = (
            vec![Zeroable::zeroed(); length],
            vec![Zeroable::zeroed(); samples],
        );
        let mut colors = vec![Zeroable::zeroed(); samples];
        let (mut stencil, mut cache, mut pool) = (
            vec![9; samples],
            vec![9; memory.cache],
            vec![9; memory.pool],
        );
        let scratch = Scratch::new()
            .depth(&mut depth)
            .stencil(&mut stencil)
            .samples(&mut colors);
        let mut painter = frame.painter(scratch.cache(&mut cache).sort(order, &mut pool));
        let mut all = Self {
            color: Vec::new(),
            depth: Vec::new(),
            stencil: Vec::new(),
        };
        for top in (0..frame.size().height).step_by(memory.rows) {
            let band = painter.draw(top, &mut color)?;
            all.color.extend(band.pixels());
            all.depth.extend(band.depths());
            all.stencil.extend(band.stencil_values());
        }
        Ok(all)
    }

    pub fn draw(objects: &[Item], order: Order<T>, memory: Memory) -> Result<Self, Error> {
        with_frame(objects, None, |frame| Self::paint(frame, order, memory))
    }

    /// The first pixel whose colour differs, as column and row.
    pub fn differs_from(&self, color: &[T::Storage]) -> Option<[usize; 2]> {
        assert_eq!(self.color.len(), color.len());
        let differs = |(a, b)| bytemuck::bytes_of::<T::Storage>(a) != bytemuck::bytes_of(b);
        let index = self.color.iter().zip(color).position(differs)?;
        Some([index % WIDTH, index / WIDTH])
    }
}

pub fn color() -> impl Strategy<Value = Rgba> {
    any::<[u8; 4]>().prop_map(|[r, g, b, a]| Rgba::new(r, g, b, a))
}

/// In 64ths of a unit.
fn point(reach: [i32; 3]) -> impl Strategy<Value = Vec3> {
    let along = |axis: usize| (-reach[axis]..=reach[axis]).prop_map(|n| Fx::from_bits(n << 10));
    (along(0), along(1), along(2)).prop_map(|(x, y, z)| Vec3::new(x, y, z))
}

pub fn pivot() -> impl Strategy<Value = Vec3> {
    point([200; 3])
}

/// Small, large, or reaching past the near plane.
fn triangle() -> impl Strategy<Value = Vec<(Vec3, Rgba)>> {
    let corners = |reach| vec((point(reach), color()), 3);
    let corners =
        prop_oneof![3 => corners([60; 3]), 6 => corners([500, 150, 130]), 1 => corners([500; 3])];
    (point([150, 50, 100]), corners).prop_map(|(center, corners)| {
        corners
            .iter()
            .map(|&(at, color)| (center + at, color))
            .collect()
    })
}

pub fn blend() -> impl Strategy<Value = Blend> {
    let factor = || select(&Factor::ALL[..]);
    let mask = select(&[ColorMask::RGBA, ColorMask::G, ColorMask::NONE][..]);
    prop_oneof![
        5 => Just(Blend::ALPHA),
        3 => select(&[Blend::OFF, Blend::ADDITIVE, Blend::MULTIPLY, Blend::SOFT_ADDITIVE][..]),
        2 => (factor(), factor(), select(&BlendOp::ALL[..]), mask)
            .prop_map(|(src, dst, op, mask)| Blend::new(src, dst).op(op).color_mask(mask)),
    ]
}

pub fn state() -> impl Strategy<Value = State> {
    let compare = || select(&Compare::ALL[..]);
    let op = || select(&StencilOp::ALL[..]);
    let stencil = prop_oneof![
        6 => Just(Stencil::DEFAULT),
        1 => (0..2u8, compare()).prop_map(|(value, test)| Stencil::reference(value).compare(test)),
        2 => (0..2u8, compare(), op(), op(), op()).prop_map(|(value, test, pass, fail, z_fail)| {
            Stencil::reference(value).compare(test).pass(pass).fail(fail).z_fail(z_fail)
        }),
    ];
    let z_test = prop_oneof![4 => Just(Compare::LEqual), 1 => compare()];
    let units = prop_oneof![6 => Just(0), 1 => any::<i16>()];
    let cull = select(&[Cull::Off, Cull::Off, Cull::Back, Cull::Front][..]);
    let cutoff = prop_oneof![5 => Just(0), 1 => any::<u8>()];
    (blend(), stencil, z_test, any::<bool>(), units, cull, cutoff).prop_map(
        |(blend, stencil, z_test, z_write, units, cull, cutoff)| {
            let depth = State::DEFAULT
                .z_test(z_test)
                .z_write(z_write)
                .offset(Offset::from_ints(0, units));
            depth
                .blend(blend)
                .stencil(stencil)
                .cull(cull)
                .cutoff(cutoff)
        },
    )
}

/// An opaque object, then transparent ones in `queues`. Some share a mesh, so that depths tie.
pub fn objects(queues: &'static [u16]) -> impl Strategy<Value = Vec<Item>> {
    let passes = prop_oneof![3 => vec(state(), 1), 1 => vec(state(), 2..4)];
    let triangles = prop_oneof![8 => vec(triangle(), 1..4), 1 => vec(triangle(), 17..22)];
    let object = (triangles, pivot(), select(queues), passes, 0..5u8, 0..5u8);
    vec(object, 3..8).prop_map(|all| {
        let mut objects: Vec<Item> = Vec::new();
        for (triangles, pivot, queue, passes, holes, twin) in all {
            let mut corners = triangles.concat();
            if let (0, Some(last)) = (twin, objects.last()) {
                let colors = corners.iter().map(|corner| corner.1).cycle();
                corners = last
                    .corners
                    .iter()
                    .map(|corner| corner.0)
                    .zip(colors)
                    .collect();
            }
            objects.push(Item {
                corners,
                pivot,
                queue: Queue::new(queue),
                passes,
                has_holes: holes == 0,
            });
        }
        let marks = Stencil::reference(1).pass(StencilOp::Replace);
        objects[0].passes = vec![State::DEFAULT.cull(Cull::Off).stencil(marks)];
        objects[0].queue = Queue::GEOMETRY;
        objects
    })
}
