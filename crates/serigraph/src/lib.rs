//! A GPU's render pipeline, in fixed point, for chips with no GPU.
//!
//! Submit meshes with materials to a [`Frame`], then draw it a few rows at a time into memory
//! that you own. There is no heap and no framebuffer, and a frame's bytes are the same on every
//! CPU, for any band height and any number of threads.
//!
//! ```
//! use embedded_graphics::{mock_display::MockDisplay, prelude::{Point, RgbColor}};
//! use serigraph::prelude::*;
//!
//! type Screen = Format<Rgb565, Depth16, NoStencil>;
//!
//! const CORNERS: [Vec3; 3] = [
//!     Vec3::from_ints(-1, -1, 0),
//!     Vec3::from_ints(1, -1, 0),
//!     Vec3::from_ints(0, 1, 0),
//! ];
//! const RED: Pass<Screen> = Pass::new(&Unlit::new(Rgb565::RED));
//! const CAMERA: Camera = Camera::perspective(Angle::from_degrees(60.0), fx(1.0), fx(10.0))
//!     .look_at(Vec3::from_ints(0, 0, 3), Vec3::ZERO, Vec3::Y);
//!
//! # fn main() -> Result<(), Box<dyn std::error::Error>> {
//! let mut display = MockDisplay::new();
//! let triangle = Mesh::new(&CORNERS, &[[0, 1, 2]])?;
//!
//! let mut slots = [DrawSlot::EMPTY; 4];
//! let mut frame = Frame::new(Size::new(64, 64), &CAMERA, &mut slots)?;
//! frame.submit(&triangle, &RED, Transform::IDENTITY)?;
//! let frame = frame.prepare();
//!
//! // Eight rows at a time.
//! let (mut color, mut depth) = ([0; 64 * 8], [Depth16::FAR; 64 * 8]);
//! frame.painter(Scratch::new().depth(&mut depth)).render(&mut color, &mut display)?;
//! assert_eq!(display.get_pixel(Point::new(32, 32)), Some(Rgb565::RED));
//! # Ok(())
//! # }
//! ```
//!
//! Space is right-handed with +y up, and front faces are counter-clockwise, as in glTF. Render
//! state has ShaderLab's words and Unity's defaults.

#![no_std]
#![forbid(unsafe_code)]
#![warn(missing_debug_implementations)]

#[cfg(any(feature = "std", test))]
extern crate std;

pub mod asset;
mod background;
mod band;
mod camera;
mod changes;
mod debug;
mod draw;
mod error;
#[cfg(test)]
mod exact;
mod frame;
mod geometry;
mod light;
mod lights;
mod material;
pub mod math;
mod mesh;
#[cfg(feature = "std")]
mod overdraw;
mod painter;
mod samples;
mod shader;
pub mod shape;
pub mod texture;
#[cfg(feature = "std")]
#[doc(hidden)]
#[expect(
    missing_debug_implementations,
    reason = "only the command line uses it"
)]
pub mod trace;
#[cfg(feature = "std")]
mod workers;

pub use background::Background;
pub use band::Band;
pub use camera::Camera;
pub use changes::{Changes, Footprint, ShownRow};
pub use draw::{Extrusion, Flat, Lines, Order, Points};
pub use error::{Error, RenderError};
pub use frame::{Clear, DrawSlot, Frame, PreparedFrame};
pub use light::{Lighting, ObjectLighting};
pub use lights::{Light, Lights};
pub use material::{Material, Pass, Passes};
pub use math::{Angle, Fx, Transform, Vec2, Vec3, Vec4, fx};
pub use mesh::{ClipVertex, Facet, Mesh, Normal, Vertex};
pub use painter::{Painter, Scratch};
pub use serigraph_blend::{Blend, BlendOp, ColorMask, Factor, Source};
pub use serigraph_core::{Color, Compare, Face, PixelFormat, Rgb565, Rgb565Be, Rgba, mul8};
pub use serigraph_depth::{Depth16, Depth32, DepthState, DepthValue, Offset};
pub use serigraph_raster::{
    Cull, DepthFormat, Dithered, Format, Fragment, Level, Msaa4, NoDepth, NoMsaa, NoStencil,
    SampleFormat, Shaded, State, Stencil8, StencilFormat, Target, TiledUv, Uv, Varying,
    WithOpacity,
};
pub use serigraph_sort::Queue;
pub use serigraph_stencil::{Stencil, StencilOp};
pub use shader::{DrawInfo, Faded, Lambert, Paint, Ramp, Shade, Shader, Unlit, VertexColor};
pub use shader::{Fog, Fogged, Glossy, Lit, Ruler, VertexMap};
pub use texture::Texture;
#[cfg(feature = "std")]
pub use workers::Workers;

/// The names that most programs use.
///
/// embedded-graphics has an `Angle` and a `Transform` too. Beside its prelude, name these two:
///
/// ```
/// use embedded_graphics::prelude::*;
/// use serigraph::{Angle, Transform, prelude::*};
///
/// let turn = Transform::rotation_z(Angle::QUARTER_TURN);
/// assert_eq!(turn.point(Vec3::X), Vec3::Y);
/// assert_eq!(Point::new(3, 4) + Size::new(1, 1), Point::new(4, 5));
/// ```
pub mod prelude {
    pub use embedded_graphics_core::draw_target::DrawTarget;
    pub use embedded_graphics_core::geometry::Size;

    pub use crate::{
        Angle, Band, Blend, BlendOp, Camera, Clear, ClipVertex, ColorMask, Compare, Cull, Depth16,
        Depth32, Dithered, DrawInfo, DrawSlot, Face, Factor, Faded, Format, Fragment, Frame, Fx,
        Lambert, Level, Lighting, Material, Mesh, Msaa4, NoDepth, NoMsaa, NoStencil, Normal,
        ObjectLighting, Offset, Order, Paint, Pass, Passes, Queue, Ramp, Rgb565, Rgb565Be, Rgba,
        Scratch, Shade, Shaded, Shader, State, Stencil, Stencil8, StencilOp, Target, Texture,
        Transform, Unlit, Uv, Vec2, Vec3, Vec4, Vertex, VertexColor, fx, shape,
    };
}
