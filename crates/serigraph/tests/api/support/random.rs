//! Random scenes: every kind of geometry, shader and state, mostly in sight.

use std::array::from_fn;
use std::sync::LazyLock;

use proptest::array::{uniform2, uniform3, uniform4};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use serigraph::prelude::*;
use serigraph::{Error, PixelFormat, PreparedFrame};

use super::picture::{Banding, Picture};
use super::shapes::{BAKED_SPHERE, BAKED_TORUS, Shape, TORUS};

static NOISE: LazyLock<[u32; 128]> =
    LazyLock::new(|| from_fn(|i| (i as u32 + 1).pow(2).wrapping_mul(0x9e37_79b9)));
static NOISE_565: LazyLock<[u16; 128]> = LazyLock::new(|| NOISE.map(|bits| (bits >> 12) as u16));
static NOISE_RGBA: LazyLock<[<Rgba as PixelFormat>::Storage; 128]> =
    LazyLock::new(|| NOISE.map(|bits| Rgba::store(Rgba::from_bits(bits))));

#[derive(Clone, Debug)]
pub struct Scene {
    pub size: Size,
    pub camera: Camera,
    pub clear: Clear,
    pub lighting: Lighting,
    pub objects: Vec<Object>,
}

#[derive(Clone, Debug)]
pub struct Object {
    pub geometry: Geometry,
    pub transform: Transform,
    pub passes: Vec<(Look, State)>,
}

#[derive(Clone, Debug)]
pub enum Geometry {
    BakedTorus,
    BakedSphere,
    Torus,
    Loose(Shape),
    ClipSpace(Vec<ClipVertex>, Vec<[u16; 3]>),
}

/// A shader.
#[derive(Clone, Copy, Debug)]
pub enum Look {
    Ramp,
    Texture,
    LitTexture,
    FadedTexture(u8),
    TextureTimesColor,
    Swollen(Fx),
}

/// Moves vertices along their normals, and discards by position and facing.
struct Swollen(Fx);

impl Shader for Swollen {
    type Uniforms = ();
    type Varying = Fx;
    type Output = Option<Rgba>;

    fn uniforms(&self, _: &DrawInfo<'_>) {}

    fn vertex(&self, (): &(), vertex: Vertex<'_>) -> Fx {
        vertex.position().y
    }

    fn fragment(&self, height: Fx, at: Fragment) -> Option<Rgba> {
        let color = Rgba::new(
            (height.to_bits() >> 8) as u8,
            at.y() as u8,
            (at.depth().to_bits() >> 20) as u8,
            200,
        );
        ((at.x() + at.y()) % 3 != i32::from(at.face() == Face::Front)).then_some(color)
    }

    fn reach(&self) -> Fx {
        self.0
    }

    fn displace(&self, (): &(), vertex: Vertex<'_>) -> Vec3 {
        vertex.position() + vertex.normal().to_vec3() * self.0
    }
}

impl<T: Target> Material<T> for Object {
    fn passes(&self, run: &mut dyn FnMut(Pass<'_, T>)) {
        static RAMP: Lambert<Ramp> = Lambert::new(Ramp::new(Rgba::YELLOW));
        let texture = Texture::<Rgb565>::new(16, 8, &*NOISE_565).unwrap();
        let with_alpha = Texture::<Rgba>::new(8, 16, &*NOISE_RGBA).unwrap();
        for &(look, state) in &self.passes {
            let mut run = |pass: Pass<'_, T>| run(pass.state(state));
            match look {
                Look::Ramp => run(Pass::new(&RAMP)),
                Look::Texture => run(Pass::new(&Unlit::new(texture))),
                Look::LitTexture => run(Pass::new(&Lambert::new(texture))),
                Look::FadedTexture(opacity) => {
                    run(Pass::new(&Faded::new(Unlit::new(texture), opacity)))
                }
                Look::TextureTimesColor => run(Pass::new(&Unlit::new((with_alpha, VertexColor)))),
                Look::Swollen(reach) => run(Pass::new(&Swollen(reach))),
            }
        }
    }
}

impl Scene {
    /// Submits the scene to a frame that `adjust` has seen, and hands the result to `draw`.
    pub fn prepare<T: Target, R>(
        &self,
        adjust: impl FnOnce(&mut Frame<'_, '_, T>),
        draw: impl FnOnce(&PreparedFrame<'_, T>) -> R,
    ) -> Result<R, Error> {
        let meshes: Vec<_> = self
            .objects
            .iter()
            .map(|object| object.geometry.mesh())
            .collect();
        let mut slots: Vec<_> = self.objects.iter().map(|_| DrawSlot::EMPTY).collect();
        let mut frame = Frame::new(self.size, &self.camera, &mut slots)?;
        frame.set_clear(self.clear);
        frame.set_lighting(self.lighting);
        adjust(&mut frame);
        for (object, mesh) in self.objects.iter().zip(&meshes) {
            match &object.geometry {
                Geometry::ClipSpace(vertices, triangles) => frame
                    .add(serigraph::Object::clip_space(vertices, triangles).material(object))?,
                _ => frame.submit(mesh, object, object.transform)?,
            }
        }
        Ok(draw(&frame.prepare()))
    }

    pub fn picture<T: Target>(&self, banding: &Banding) -> Result<Picture, Error> {
        self.prepare::<T, _>(|_| {}, |frame| Picture::draw(frame, banding))
    }
}

impl Geometry {
    fn mesh(&self) -> Mesh<'_> {
        match self {
            Self::BakedTorus => *BAKED_TORUS,
            Self::BakedSphere => *BAKED_SPHERE,
            Self::Torus => TORUS.mesh(),
            Self::Loose(shape) => shape.mesh(),
            Self::ClipSpace(..) => Mesh::new(&[], &[]).unwrap(),
        }
    }
}

pub fn between(low: f32, high: f32) -> BoxedStrategy<Fx> {
    (fx(low).to_bits()..=fx(high).to_bits())
        .prop_map(Fx::from_bits)
        .boxed()
}

pub fn vector(number: BoxedStrategy<Fx>) -> impl Strategy<Value = Vec3> {
    uniform3(number).prop_map(Vec3::from)
}

pub fn rotation() -> impl Strategy<Value = Transform> {
    uniform3(any::<u32>().prop_map(Angle::from_bits)).prop_map(|[x, y, z]| {
        Transform::rotation_x(x) * Transform::rotation_y(y) * Transform::rotation_z(z)
    })
}

fn color() -> impl Strategy<Value = Rgba> {
    any::<u32>().prop_map(Rgba::from_bits)
}

fn stencil() -> impl Strategy<Value = Stencil> {
    let face = || {
        (
            select(&Compare::ALL[..]),
            uniform3(select(&StencilOp::ALL[..])),
        )
    };
    let mask = || prop_oneof![Just(255), any::<u8>()];
    (0..4u8, mask(), mask(), uniform2(face())).prop_map(|(reference, read, write, faces)| {
        let stencil = Stencil::reference(reference)
            .read_mask(read)
            .write_mask(write);
        let faces = [Face::Front, Face::Back].into_iter().zip(faces);
        faces.fold(
            stencil,
            |stencil, (face, (compare, [pass, fail, z_fail]))| {
                stencil
                    .compare_for(face, compare)
                    .pass_for(face, pass)
                    .fail_for(face, fail)
                    .z_fail_for(face, z_fail)
            },
        )
    })
}

fn blend() -> impl Strategy<Value = Blend> {
    let masks = vec![
        ColorMask::RGBA,
        ColorMask::RGB,
        ColorMask::G | ColorMask::A,
        ColorMask::NONE,
    ];
    (
        uniform4(select(&Factor::ALL[..])),
        uniform2(select(&BlendOp::ALL[..])),
        select(masks),
    )
        .prop_map(|([src, dst, src_alpha, dst_alpha], [op, alpha_op], mask)| {
            Blend::new(src, dst)
                .alpha(src_alpha, dst_alpha)
                .op(op)
                .alpha_op(alpha_op)
                .color_mask(mask)
        })
}

/// Each part is usually a common value, so that fused loops and their near misses come up often.
fn state(offset: BoxedStrategy<Fx>) -> impl Strategy<Value = State> {
    let z_test = prop_oneof![2 => Just(Compare::LEqual), 2 => Just(Compare::Less), 1 => select(&Compare::ALL[..])];
    let offset = prop_oneof![5 => Just(Offset::NONE), 1 => uniform2(offset).prop_map(|[a, b]| Offset::new(a, b))];
    let marking = Stencil::reference(1)
        .compare(Compare::GEqual)
        .pass(StencilOp::Replace);
    let stencils = vec![
        marking,
        Stencil::DEFAULT.pass(StencilOp::IncrSat),
        Stencil::DEFAULT.compare(Compare::Equal),
    ];
    let stencil = prop_oneof![4 => Just(Stencil::DEFAULT), 1 => select(stencils), 1 => stencil()];
    let presets = vec![Blend::ADDITIVE, Blend::SOFT_ADDITIVE, Blend::MULTIPLY];
    let blend = prop_oneof![4 => Just(Blend::OFF), 2 => Just(Blend::ALPHA), 1 => select(presets), 1 => blend()];
    let cutoff = prop_oneof![5 => Just(0), 1 => any::<u8>()];
    let cull = select(vec![Cull::Back, Cull::Front, Cull::Off]);
    (
        cull,
        z_test,
        any::<bool>(),
        prop::bool::weighted(0.9),
        offset,
        stencil,
        blend,
        cutoff,
    )
        .prop_map(
            |(cull, z_test, z_write, z_clip, offset, stencil, blend, cutoff)| {
                let state = State::DEFAULT
                    .cull(cull)
                    .z_test(z_test)
                    .z_write(z_write)
                    .z_clip(z_clip);
                state
                    .offset(offset)
                    .stencil(stencil)
                    .blend(blend)
                    .cutoff(cutoff)
            },
        )
}

/// An object whose coordinates, depth offsets and displacement all come from `number`.
pub fn object(
    number: BoxedStrategy<Fx>,
    transform: impl Strategy<Value = Transform>,
) -> impl Strategy<Value = Object> {
    const VERTICES: usize = 9;
    let triangles = || vec(uniform3(0..VERTICES as u16), 0..12);
    let uv = || uniform2(number.clone()).prop_map(|[u, v]| Uv::new(u, v));
    let normal = vector(number.clone()).prop_map(Normal::new);
    let attributes = (
        vec(normal, VERTICES),
        vec(uv(), VERTICES),
        vec(color(), VERTICES),
    );
    let loose = (
        vec(vector(number.clone()), VERTICES),
        attributes,
        triangles(),
    )
        .prop_map(|(positions, (normals, uvs, colors), triangles)| {
            Geometry::Loose(Shape {
                positions,
                normals,
                uvs,
                colors,
                triangles,
            })
        });
    let clip_vertex = (uniform4(number.clone()), 0..3u8, uv(), color()).prop_map(
        |([x, y, z, w], nearer, uv, color)| {
            ClipVertex::new([x, y, z, w.saturating_add(nearer.into())])
                .uv(uv)
                .color(color)
        },
    );
    let geometry = prop_oneof![
        2 => Just(Geometry::BakedTorus),
        1 => Just(Geometry::BakedSphere),
        1 => Just(Geometry::Torus),
        2 => loose,
        1 => (vec(clip_vertex, VERTICES), triangles()).prop_map(|(v, t)| Geometry::ClipSpace(v, t)),
    ];
    let look = prop_oneof![
        Just(Look::Ramp),
        Just(Look::Texture),
        Just(Look::LitTexture),
        any::<u8>().prop_map(Look::FadedTexture),
        Just(Look::TextureTimesColor),
        number.clone().prop_map(Look::Swollen),
    ];
    (geometry, transform, vec((look, state(number)), 1..3)).prop_map(
        |(geometry, transform, passes)| Object {
            geometry,
            transform,
            passes,
        },
    )
}

pub fn clear() -> impl Strategy<Value = Clear> {
    let depth = prop_oneof![3 => Just(u32::MAX), 1 => any::<u32>()].prop_map(Depth32::from_bits);
    (color(), depth, 0..3u8)
        .prop_map(|(color, depth, stencil)| Clear::color(color).depth(depth).stencil(stencil))
}

/// Objects in front of the camera, some of them across the near plane or the sides, or mirrored.
pub fn scene() -> impl Strategy<Value = Scene> {
    let scale = prop_oneof![4 => between(0.3, 2.0), 1 => between(-6.0, 6.0)];
    let transform =
        (scale, rotation(), vector(between(-1.5, 1.5))).prop_map(|(scale, turn, place)| {
            Transform::translation(place) * turn * Transform::scale(scale)
        });
    let camera = select(vec![
        Camera::perspective(Angle::from_degrees(40.0), fx(1.0), fx(10.0)),
        Camera::perspective(Angle::from_degrees(90.0), fx(0.1), fx(100.0)),
        Camera::orthographic(fx(4.0), fx(2.0), fx(6.0)),
    ]);
    let width = prop_oneof![4 => 1..100u32, 1 => 100..700u32];
    (
        width,
        1..100u32,
        camera,
        clear(),
        vec(object(between(-1.5, 1.5), transform), 1..5),
    )
        .prop_map(|(width, height, camera, clear, objects)| Scene {
            size: Size::new(width, height),
            camera: camera.look_at(Vec3::from_ints(0, 1, 4), Vec3::ZERO, Vec3::Y),
            clear,
            lighting: Lighting::DEFAULT,
            objects,
        })
}

pub fn banding() -> impl Strategy<Value = Banding> {
    let cache_words = prop_oneof![0..40usize, 40..1500usize, 1500..20_000usize];
    let first = prop_oneof![Just(Vec::new()), vec(0..1000u32, 1..8)];
    (1..40u32, cache_words, first).prop_map(|(rows, cache_words, first)| Banding {
        rows,
        cache_words,
        first,
    })
}
