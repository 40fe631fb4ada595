//! Moves or measures each vertex of a draw, in 32-bit multiplies.

use serigraph_raster::internal::{mul_high16, mul_wide};

use crate::math::integer::{bit_length, saturate, scale_into};
use crate::math::{Fx, NormalMatrix, Transform, Vec3};
use crate::mesh::{Grid, Normal, Vertex};

/// Measures vertices along one direction, in six 32-bit multiplies each. It serves only the draw
/// that it came from, and takes a vertex where it is [displaced](Vertex::displaced) to.
///
/// ```
/// use serigraph::{Ruler, prelude::*};
///
/// /// Snow above a height in the world.
/// struct Snowline(Fx);
///
/// impl Shader for Snowline {
///     type Uniforms = Ruler;
///     type Varying = Fx;
///     type Output = Rgba;
///
///     fn uniforms(&self, draw: &DrawInfo) -> Ruler {
///         draw.ruler(Vec3::Y * self.0, Vec3::Y)
///     }
///
///     fn vertex(&self, above: &Ruler, vertex: Vertex) -> Fx {
///         above.at(vertex)
///     }
///
///     fn fragment(&self, above: Fx, _: Fragment) -> Rgba {
///         if above > 0 { Rgba::WHITE } else { Rgba::GRAY }
///     }
/// }
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Ruler {
    /// For each step of the grid, in 2^-16 of the sum's unit.
    row: [i32; 3],
    /// The sum's unit is 2^shift of `Fx`'s steps.
    shift: u32,
    constant: Fx,
}

impl Ruler {
    /// `row · position + constant`.
    #[inline(never)]
    pub(crate) fn new(row: Vec3, constant: Fx, grid: &Grid) -> Self {
        let wide = row.to_bits().map(i64::from);
        let gain = i32::from(grid.exponent) + 16;
        let shift = (bit_length(&wide) + gain - 30).clamp(0, 30);
        let mut scaled = [0; 3];
        scale_into(&wide, shift - gain, &mut scaled);
        Self {
            row: scaled,
            shift: shift as u32,
            constant: constant.saturating_add(row.dot(grid.center)),
        }
    }

    /// The measure of a vertex.
    #[inline]
    pub fn at(&self, vertex: Vertex<'_>) -> Fx {
        self.at_point(vertex.grid_point())
    }

    #[inline(never)]
    fn at_point(&self, [x, y, z]: [i16; 3]) -> Fx {
        let [a, b, c] = self.row;
        let mut sum = mul_high16(a, x)
            .wrapping_add(mul_high16(b, y))
            .wrapping_add(mul_high16(c, z));
        if self.shift != 0 {
            sum = saturate(mul_wide(sum, 1 << (self.shift & 31)));
        }
        self.constant.saturating_add(Fx::from_bits(sum))
    }
}

/// Takes vertices from an object's space to another, in 32-bit multiplies. It serves only the draw
/// that it came from, and takes a vertex where it is [displaced](Vertex::displaced) to.
///
/// ```
/// use serigraph::{VertexMap, prelude::*};
///
/// /// A "matcap": the picture of a lit ball, looked up by the way that the surface faces.
/// struct Matcap<'a>(Texture<'a, Rgb565>);
///
/// impl Shader for Matcap<'_> {
///     type Uniforms = VertexMap;
///     type Varying = Uv;
///     type Output = Rgb565;
///
///     fn uniforms(&self, draw: &DrawInfo) -> VertexMap {
///         draw.to_view()
///     }
///
///     fn vertex(&self, view: &VertexMap, vertex: Vertex) -> Uv {
///         let normal = view.normal(vertex.normal()).to_vec3();
///         Uv::new((Fx::ONE + normal.x) >> 1, (Fx::ONE - normal.y) >> 1)
///     }
///
///     fn fragment(&self, uv: Uv, _: Fragment) -> Rgb565 {
///         self.0.sample(uv)
///     }
/// }
/// ```
#[derive(Clone, Copy, Debug)]
pub struct VertexMap {
    rulers: [Ruler; 3],
    normals: NormalMatrix,
}

impl VertexMap {
    #[inline(never)]
    pub(crate) fn new(transform: &Transform, grid: &Grid) -> Self {
        let origin = transform.origin.to_array();
        Self {
            rulers: [0, 1, 2].map(|axis| Ruler::new(transform.rows[axis], origin[axis], grid)),
            normals: NormalMatrix::new(transform),
        }
    }

    /// Where a vertex is.
    #[inline]
    pub fn position(&self, vertex: Vertex<'_>) -> Vec3 {
        let (point, [x, y, z]) = (vertex.grid_point(), &self.rulers);
        Vec3::new(x.at_point(point), y.at_point(point), z.at_point(point))
    }

    /// Which way a surface faces, also when it is stretched or mirrored. The tangent is dropped.
    #[inline]
    pub fn normal(&self, normal: Normal) -> Normal {
        Normal::along(self.normals.apply(normal.widened()))
    }

    /// Where the middle of the mesh's bounds is.
    pub(crate) fn center(&self) -> Vec3 {
        self.rulers.map(|ruler| ruler.constant).into()
    }
}
