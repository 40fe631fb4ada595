//! Chooses a mipmap level for each pixel.
//!
//! The rasterizer gives no derivatives, so the level comes from geometry. On a plane that passes
//! at distance `h` from the eye, a pixel at depth `w` spans about `k w² / h` texels along its
//! longer side. The square root of that is linear in space, so it interpolates as one number.

use super::format::TexelFormat;
use super::sampler::{Filter, Nearest, Sampler};
use crate::camera::Lens;
use crate::math::integer::saturate;
use crate::math::{RoughInverse, Transform};
use crate::{DrawInfo, Fragment, Fx, Level, ObjectLighting, Shade, Shader, Uv, Vec3, Vertex};

/// A shader that shows a texture through its mipmaps, so that it does not sparkle from afar.
///
/// Each pixel takes the nearest level. The choice goes by depth, slant and one texel density for
/// the whole surface, so it is right where the texture is spread evenly. Slant needs normals.
pub struct Mipmapped<'a, P: TexelFormat, F: Filter = Nearest> {
    sampler: Sampler<'a, P, F>,
    texel_density: Fx,
    lit: bool,
}

impl<'a, P: TexelFormat, F: Filter> Mipmapped<'a, P, F> {
    /// Without lighting. `texel_density` is the number of texels along one of the mesh's units,
    /// which a baked [`Part`](crate::asset::Part::texel_density) knows.
    pub const fn unlit(sampler: Sampler<'a, P, F>, texel_density: Fx) -> Self {
        Self {
            sampler,
            texel_density,
            lit: false,
        }
    }

    /// Like [`unlit`](Self::unlit), but lit as by [`Lambert`](crate::Lambert).
    pub const fn lambert(sampler: Sampler<'a, P, F>, texel_density: Fx) -> Self {
        Self {
            sampler,
            texel_density,
            lit: true,
        }
    }
}

impl<P: TexelFormat, F: Filter> Shader for Mipmapped<'_, P, F> {
    type Uniforms = (ObjectLighting, TexelScale);
    type Varying = (Uv, Fx, Level);
    type Output = P::Sample;

    fn uniforms(&self, draw: &DrawInfo<'_>) -> Self::Uniforms {
        (draw.lighting(), TexelScale::new(draw, self.texel_density))
    }

    fn vertex(&self, (light, scale): &Self::Uniforms, vertex: Vertex<'_>) -> Self::Varying {
        let level = if self.lit {
            light.level_at(vertex, vertex.normal())
        } else {
            Level::FULL
        };
        (vertex.uv(), scale.root_at(vertex), level)
    }

    #[inline(always)]
    fn fragment(&self, (uv, root, light): Self::Varying, _: Fragment) -> P::Sample {
        self.sampler
            .sample_level(uv, TexelScale::level(root))
            .dimmed(light)
    }
}

/// The camera in the object's space and units, or in the world's if the object is stretched.
#[derive(Debug)]
pub struct TexelScale {
    /// `None` for an orthographic camera.
    eye: Option<Vec3>,
    forward: Vec3,
    /// The texels in a pixel that faces the eye at depth 1, with 32 fractional bits. It is √2 too
    /// large, so that rounding a level down takes the nearest.
    texels: u64,
    /// Where a stretched object is.
    to_world: Option<Transform>,
}

impl TexelScale {
    /// The steepest slant that counts, as one over its cosine.
    const STEEPEST: u32 = 64;
    /// Beyond the smallest level of any texture, and small enough to square in 32 bits.
    const LARGEST_ROOT: i64 = 120 << 16;

    pub(crate) fn new(draw: &DrawInfo<'_>, texel_density: Fx) -> Self {
        let (camera, placed) = (draw.camera(), draw.transform());
        let to_world = RoughInverse::of(placed).stretches().then_some(*placed);
        let transform = to_world.map_or(*placed, |_| Transform::IDENTITY);
        let [x, y, z] = transform.rows;
        let scale = x.length().max(Fx::DELTA);
        // For a rotation with one scale, the transpose over the scale undoes the rotation.
        let over_scale = |bits: i32| {
            saturate(
                (i64::from(bits) << 16)
                    .checked_div(scale.to_bits().into())
                    .unwrap_or(0),
            )
        };
        let shrunk = |v: Vec3| Vec3::from_bits(v.to_bits().map(over_scale));
        let turned = |v: Vec3| shrunk(x).times(v.x) + shrunk(y).times(v.y) + shrunk(z).times(v.z);
        let bits = |value: Fx| u64::from(value.to_bits().unsigned_abs()).max(1);

        // The view's height at depth 1, as a fraction.
        let (eye, above, below) = match camera.lens {
            Lens::Perspective { focal_length } => (
                Some(shrunk(turned(camera.eye - transform.origin))),
                2 << 16,
                bits(focal_length),
            ),
            Lens::Orthographic { height } => (None, bits(height), bits(scale)),
        };
        let in_view =
            (bits(texel_density) * above / below).saturating_mul(Fx::SQRT_2.to_bits() as u64);
        Self {
            eye,
            forward: -turned(camera.axes[2]),
            texels: in_view / u64::from(draw.size().height.max(1)),
            to_world,
        }
    }

    /// The square root of the texels in a pixel; negative behind the eye.
    pub(crate) fn root_at(&self, vertex: Vertex<'_>) -> Fx {
        let has_normal = vertex.has_normal();
        let (mut position, mut normal) = (vertex.displaced(), vertex.normal().to_vec3());
        let mut texels = self.texels.saturating_mul(1 << 16);
        if let Some(to_world) = &self.to_world {
            // Texels are densest along the side that is stretched least.
            let [a, b] = [vertex.normal().tangent(), vertex.normal().bitangent()]
                .map(|side| to_world.vector(side.to_vec3()));
            let scale = match has_normal {
                true => a.length().min(b.length()),
                false => a.length(),
            };
            texels = (texels / scale.to_bits().max(1) as u64).saturating_mul(1 << 16);
            position = to_world.point(position);
            normal = a.normalized().cross(b.normalized()).normalized();
        }
        let normal = if has_normal { normal } else { self.forward };
        let sight = self.eye.map_or(self.forward, |eye| position - eye);
        let depth = sight.dot(self.forward).to_bits();
        let height = sight
            .dot(normal)
            .to_bits()
            .unsigned_abs()
            .max(depth.unsigned_abs() / Self::STEEPEST + 1);
        let factor = (texels / u64::from(height)).isqrt() as i64;
        let root = (i64::from(depth) * factor) >> 16;
        Fx::from_bits(root.clamp(-Self::LARGEST_ROOT, Self::LARGEST_ROOT) as i32)
    }

    #[inline(always)]
    pub(crate) fn level(root: Fx) -> u32 {
        let root = root.to_bits().unsigned_abs() >> 8;
        (root.wrapping_mul(root) >> 16 | 1).ilog2()
    }
}
