//! Squares that face the camera, many to a mesh.

use serigraph::Error;
use serigraph::prelude::*;

/// One square of [`Sprites`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sprite {
    center: Vec3,
    radius: Fx,
    color: Rgba,
}

impl Sprite {
    /// A square that reaches `radius` to each side of `center`, with this vertex colour.
    pub const fn new(center: Vec3, radius: Fx, color: Rgba) -> Self {
        Self {
            center,
            radius,
            color,
        }
    }
}

/// `N` squares that face a camera, each showing a whole texture. They take 64 bytes apiece and
/// one draw slot in all, and are drawn in the order given.
///
/// Submit them with a transform that only moves or scales: a turn would face them elsewhere.
///
/// ```
/// use serigraph::prelude::*;
/// use serigraph_effects::{Particle, Sprite, Sprites};
///
/// let camera = Camera::perspective(Angle::from_degrees(40.0), fx(1.0), fx(20.0))
///     .look_at(Vec3::from_ints(4, 3, 5), Vec3::ZERO, Vec3::Y);
/// let trail = Sprites::<8>::new(&camera, |index| {
///     Sprite::new(Vec3::Y * (fx(0.2) * index as i32), fx(0.1), Rgba::YELLOW)
/// });
/// let (mesh, material) = (trail.mesh()?, Particle::new(Rgba::WHITE));
///
/// let mut slots = [DrawSlot::<Format>::EMPTY; 1];
/// let mut frame = Frame::new(Size::new(64, 64), &camera, &mut slots)?;
/// frame.add(Object::new(&mesh).material(&material))?;
/// # Ok::<(), serigraph::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Sprites<const N: usize> {
    /// Counter-clockwise from the bottom left.
    positions: [[Vec3; 4]; N],
    colors: [[Rgba; 4]; N],
}

impl<const N: usize> Sprites<N> {
    const UVS: &'static [[Uv; 4]; N] = &[[
        Uv::new(Fx::ZERO, Fx::ONE),
        Uv::new(Fx::ONE, Fx::ONE),
        Uv::new(Fx::ONE, Fx::ZERO),
        Uv::new(Fx::ZERO, Fx::ZERO),
    ]; N];

    const TRIANGLES: &'static [[[u16; 3]; 2]; N] = &{
        assert!(N <= 1 << 14, "a mesh holds at most 16,384 sprites");
        let mut triangles = [[[0; 3]; 2]; N];
        let mut index = 0;
        while index < N {
            let first = 4 * index as u16;
            triangles[index] = [[first, first + 1, first + 2], [first, first + 2, first + 3]];
            index += 1;
        }
        triangles
    };

    /// Asks `sprite` for each index from 0 to `N − 1`. More than 16,384 do not compile.
    pub fn new(camera: &Camera, mut sprite: impl FnMut(usize) -> Sprite) -> Self {
        let view = camera.transform();
        let (right, up) = (view.vector(Vec3::X), view.vector(Vec3::Y));
        let mut sprites = Self {
            positions: [[Vec3::ZERO; 4]; N],
            colors: [[Rgba::WHITE; 4]; N],
        };
        let squares = sprites.positions.iter_mut().zip(&mut sprites.colors);
        for (index, (corners, colors)) in squares.enumerate() {
            let Sprite {
                center,
                radius,
                color,
            } = sprite(index);
            let (rising, falling) = ((right + up) * radius, (right - up) * radius);
            *corners = [-rising, falling, rising, -falling].map(|corner| center + corner);
            *colors = [color; 4];
        }
        sprites
    }

    /// The squares as a mesh. The error is [`Mesh::new`]'s, and does not arise.
    pub fn mesh(&self) -> Result<Mesh<'_>, Error> {
        Mesh::new(
            self.positions.as_flattened(),
            Self::TRIANGLES.as_flattened(),
        )?
        .uvs(Self::UVS.as_flattened())?
        .colors(self.colors.as_flattened())
    }
}
