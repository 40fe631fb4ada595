//! Shadows from a picture of depths that is taken from the light.

use serigraph::prelude::*;
use serigraph::{Error, VertexMap};

use crate::no_color::NO_COLOR;

/// The target of the frame that casters are submitted to.
pub type ShadowTarget = Format<Rgb565, Depth16, NoStencil>;

/// A sphere of the world, as a directional light sees it.
///
/// ```
/// use serigraph::prelude::*;
/// use serigraph_effects::{ShadowCaster, ShadowView, Shadowed};
///
/// const SUN: ShadowView = ShadowView::new(Vec3::from_ints(2, 3, 6), Vec3::ZERO, fx(2.0), 64);
///
/// let mut slots = [DrawSlot::EMPTY; 1];
/// let mut casters = SUN.frame(&mut slots)?;
/// casters.add(Object::new(&shape::TORUS).material(&ShadowCaster::SOLID))?;
/// let (mut depths, mut scratch) = ([Depth16::FAR; 64 * 64], [0; 64 * 16]);
/// let map = SUN.render(casters, &mut depths, &mut scratch)?;
///
/// let floor = Shadowed::new(Rgba::WHITE, map).soft();
/// # let _: Pass = Pass::new(&floor);
/// # Ok::<(), serigraph::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct ShadowView {
    camera: Camera,
    side: u16,
}

impl ShadowView {
    /// A map of `side` by `side` texels that covers `radius` round `center`. Casters between that
    /// sphere and the light count too, and whatever is off the map's sides is lit.
    pub const fn new(to_light: Vec3, center: Vec3, radius: Fx, side: u16) -> Self {
        let height = radius.saturating_add(radius);
        let camera = Camera::orthographic(height, radius.saturating_neg(), radius);
        Self {
            camera: camera
                .look_at(center, center.minus(to_light), Vec3::Y)
                .pin_depth_range(),
            side,
        }
    }

    /// An empty frame to submit [`ShadowCaster`]s to.
    pub fn frame<'s, 'a>(
        &self,
        slots: &'s mut [DrawSlot<'a, ShadowTarget>],
    ) -> Result<Frame<'s, 'a, ShadowTarget>, Error> {
        let mut frame = Frame::new(Size::new_equal(self.side.into()), &self.camera, slots)?;
        frame.set_clear(Clear::KEEP_COLOR);
        Ok(frame)
    }

    /// Draws the casters of this view's [`frame`](Self::frame) into `depths`, which has `side²`
    /// elements. `scratch` holds at least a row, and more rows are quicker; a band's colour buffer
    /// will do.
    #[inline(never)]
    pub fn render<'m>(
        &self,
        casters: Frame<'_, '_, ShadowTarget>,
        depths: &'m mut [Depth16],
        scratch: &mut [u16],
    ) -> Result<ShadowMap<'m>, Error> {
        let (casters, side) = (casters.prepare(), usize::from(self.side));
        if depths.len() != side * side || casters.size() != Size::new_equal(side as u32) {
            return Err(Error::FramebufferSize);
        }
        let mut top = 0;
        while let Some(rest @ [_, ..]) = depths.get_mut(top as usize * side..) {
            let mut painter = casters.painter(Scratch::new().depth(rest));
            top = painter.draw(top, scratch)?.rows().end;
        }
        let radius = self.camera.far();
        let size = Vec3::from_ints(2, -2, -2) * radius;
        let middle = Transform::translation(Vec3::from_ints(-1, 1, 1) * radius);
        let to_world = Transform::scale_axes(size)
            .then(middle)
            .then(self.camera.transform());
        Ok(ShadowMap {
            depths,
            side: self.side,
            from_world: to_world.inverse().ok_or(Error::Camera)?,
            bias: Fx::ZERO,
        }
        .bias(const { fx(1.5) }))
    }
}

/// Writes an object's depths into a shadow map, from both its faces.
///
/// A leaf keeps its shape if its caster has its shader's alpha and its cutoff. A faded surface
/// may cast in the same way.
///
/// ```
/// use serigraph::prelude::*;
/// use serigraph_effects::ShadowCaster;
///
/// let texels = [Rgba::GREEN, Rgba::TRANSPARENT];
/// let leaf = ShadowCaster::new(Unlit::new(Texture::<Rgba>::new(2, 1, &texels)?)).cutoff(128);
/// # let _: &dyn Material = &leaf;
/// # Ok::<(), serigraph::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct ShadowCaster<S> {
    surface: S,
    cutoff: u8,
}

impl ShadowCaster<Unlit<Rgba>> {
    /// For an object with no holes, whose shader moves no vertices.
    pub const SOLID: Self = Self::new(Unlit::new(Rgba::WHITE));
}

impl<S: Shader> ShadowCaster<S> {
    /// Casts from wherever `surface` puts its vertices and does not discard.
    pub const fn new(surface: S) -> Self {
        Self { surface, cutoff: 0 }
    }

    /// Sets the least alpha that casts.
    pub const fn cutoff(mut self, cutoff: u8) -> Self {
        self.cutoff = cutoff;
        self
    }
}

impl<T: Target, S: Shader> Material<T> for ShadowCaster<S> {
    fn passes(&self, run: &mut dyn FnMut(Pass<'_, T>)) {
        let state = State::DEFAULT.cull(Cull::Off).z_clip(false).blend(NO_COLOR);
        run(Pass::new(&self.surface).state(state.cutoff(self.cutoff)));
    }
}

/// The depths of the casters nearest to a light, from [`ShadowView::render`]. Use it through
/// [`Shadowed`], or in a shader of your own as that one does.
#[derive(Clone, Copy, Debug)]
pub struct ShadowMap<'a> {
    depths: &'a [Depth16],
    side: u16,
    /// To the unit cube: across, down, and away from the light.
    from_world: Transform,
    /// In that cube.
    bias: Fx,
}

impl ShadowMap<'_> {
    /// Sets how many texels receivers are lifted along their normals, from 1.5. With too few they
    /// shade themselves in stripes, and with too many shadows part from their casters.
    pub fn bias(mut self, texels: Fx) -> Self {
        self.bias = Fx::from_bits(texels.to_bits() / i32::from(self.side.max(1)));
        self
    }

    /// The uniforms that [`place`](Self::place) needs.
    pub fn uniforms(&self, draw: &DrawInfo<'_>) -> VertexMap {
        draw.to_space(&self.from_world)
    }

    /// Where a vertex is on the map, as a varying.
    #[inline]
    pub fn place(&self, uniforms: &VertexMap, vertex: Vertex<'_>) -> [Fx; 3] {
        let (at, normal) = (
            uniforms.position(vertex).to_array(),
            uniforms.normal(vertex.normal()).to_bits(),
        );
        [0, 1, 2].map(|axis| {
            let lift = self.bias.to_bits().wrapping_mul(normal[axis].into()) >> 7;
            Fx::from_bits(at[axis].to_bits().saturating_add(lift))
        })
    }

    /// Full light or none, by the nearest texel.
    #[inline(always)]
    pub fn hard(&self, place: [Fx; 3]) -> Level {
        match self.locate(place) {
            Some(([x, y], depth)) if !self.is_lit(x >> 16, y >> 16, depth) => Level::DARK,
            _ => Level::FULL,
        }
    }

    /// The light that the four nearest texels let through, weighted by distance.
    #[inline(always)]
    pub fn soft(&self, place: [Fx; 3]) -> Level {
        let Some((texel, depth)) = self.locate(place) else {
            return Level::FULL;
        };
        let [x, y] = texel.map(|along| along.saturating_sub(1 << 15));
        let (left, right) = (
            x >> 16,
            ((x >> 16) + 1).min(u32::from(self.side).saturating_sub(1)),
        );
        let (across, down) = ((x >> 8) & 255, (y >> 8) & 255);
        let row = |y: u32| {
            u32::from(self.is_lit(left, y, depth)) * (256 - across)
                + u32::from(self.is_lit(right, y, depth)) * across
        };
        let sum = row(y >> 16) * (256 - down) + row((y >> 16) + 1) * down;
        Level::new(((sum * 255) >> 16) as u8)
    }

    /// The column and row with 16 fractional bits, and the depth; `None` off the map.
    #[inline(always)]
    fn locate(&self, [u, v, depth]: [Fx; 3]) -> Option<([u32; 2], Depth16)> {
        let (u, v) = (
            u16::try_from(u.to_bits()).ok()?,
            u16::try_from(v.to_bits()).ok()?,
        );
        let depth = Depth16::from_bits(depth.to_bits().clamp(0, 0xffff) as u16);
        Some((
            [u, v].map(|along| u32::from(along) * u32::from(self.side)),
            depth,
        ))
    }

    #[inline(always)]
    fn is_lit(&self, x: u32, y: u32, depth: Depth16) -> bool {
        let index = (y * u32::from(self.side) + x) as usize;
        self.depths
            .get(index)
            .is_none_or(|&nearest| depth <= nearest)
    }
}

/// [`Lambert`], with only the ambient light left where a [`ShadowMap`] says so. Give the frame's
/// [`Lighting`] the map's direction.
#[derive(Clone, Copy, Debug)]
pub struct Shadowed<'a, P, const SOFT: bool = false> {
    paint: P,
    map: ShadowMap<'a>,
}

impl<'a, P: Paint> Shadowed<'a, P> {
    /// A shader for `paint`, whose shadows have the map's square edges.
    pub const fn new(paint: P, map: ShadowMap<'a>) -> Self {
        Self { paint, map }
    }

    /// Blurs the edges over a texel, for four look-ups at each pixel in place of one.
    pub fn soft(self) -> Shadowed<'a, P, true> {
        let Self { paint, map } = self;
        Shadowed { paint, map }
    }
}

impl<P: Paint, const SOFT: bool> Shader for Shadowed<'_, P, SOFT> {
    type Uniforms = (ObjectLighting, VertexMap);
    /// The paint, the level in shadow and out of it, and the place on the map.
    type Varying = (P::Varying, Level, Level, [Fx; 3]);
    type Output = P::Color;

    fn uniforms(&self, draw: &DrawInfo<'_>) -> Self::Uniforms {
        (draw.lighting(), self.map.uniforms(draw))
    }

    fn vertex(&self, (light, to_map): &Self::Uniforms, vertex: Vertex<'_>) -> Self::Varying {
        // A surface that faces nowhere gets the ambient light alone.
        let ambient = light.level(const { Normal::new(Vec3::ZERO) });
        let place = self.map.place(to_map, vertex);
        (
            self.paint.vertex(vertex),
            ambient,
            light.level_at(vertex, vertex.normal()),
            place,
        )
    }

    #[inline(always)]
    fn fragment(&self, (own, ambient, lit, place): Self::Varying, _: Fragment) -> P::Color {
        let share = if SOFT {
            self.map.soft(place)
        } else {
            self.map.hard(place)
        };
        let direct = serigraph::mul8(lit.get().saturating_sub(ambient.get()), share.get());
        self.paint.lit(own, Level::new(ambient.get() + direct))
    }
}
