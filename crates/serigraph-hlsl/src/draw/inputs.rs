//! Where each [`Input`] comes from.

use std::collections::BTreeMap;
use std::fmt::Debug;
use std::sync::Arc;

use serigraph::prelude::Size;
use serigraph::{DrawInfo, Face, Fragment, Fx, Normal, Rgba, Uv, Vec3, Vertex};
use serigraph_ops::narrow;

use crate::input::{Axis, Input, TIME_BITS};

/// What a texture holds.
pub trait Image: Debug + Send + Sync {
    /// In texels.
    fn size(&self) -> Size;

    /// The colour at `uv`, where (0, 0) is the top left corner. It may lie outside the image.
    fn sample(&self, uv: Uv) -> Rgba;
}

/// By the name of their texture.
pub(crate) type Images = BTreeMap<String, Arc<dyn Image>>;

/// The directional light and the ambient colour that Unity's variables hold. A channel may exceed 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MainLight {
    /// The way to the light, of any length.
    pub toward: Vec3,
    /// Red, green and blue.
    pub color: Vec3,
    /// Red, green and blue.
    pub ambient: Vec3,
}

fn bits(number: Fx) -> i64 {
    number.to_bits().into()
}

fn component(vector: Vec3, index: u8) -> i64 {
    bits([vector.x, vector.y, vector.z][usize::from(index)])
}

/// `None` unless the input is the same for a whole draw.
pub(super) fn of_draw(input: Input, draw: &DrawInfo<'_>, light: &MainLight) -> Option<i64> {
    let (object, camera) = (draw.transform(), draw.camera().transform());
    let cell = |index: u8| (usize::from(index / 3), usize::from(index % 3));
    Some(match input {
        Input::ObjectAxes(index) => bits(object.to_rows()[cell(index).0][cell(index).1]),
        Input::ObjectOrigin(index) => component(object.origin(), index),
        Input::CameraAxes(index) => bits(camera.to_rows()[cell(index).1][cell(index).0]),
        Input::Eye(index) => component(camera.origin(), index),
        Input::Zoom(0) => bits(draw.projection().rows[0].x),
        Input::Zoom(_) => bits(draw.projection().rows[1].y),
        Input::Near => bits(draw.camera().near()),
        Input::Far => bits(draw.camera().far()),
        Input::IsOrthographic => (draw.projection().rows[3].w != Fx::ZERO).into(),
        Input::Size(0) => draw.size().width.into(),
        Input::Size(_) => draw.size().height.into(),
        Input::Time => {
            let seconds = draw.time().as_secs() % (1 << TIME_BITS);
            ((seconds << 32) + (u64::from(draw.time().subsec_nanos()) << 32) / 1_000_000_000) as i64
        }
        Input::LightDirection(index) => component(light.toward.normalized(), index),
        Input::LightColor(index) => component(light.color, index),
        Input::Ambient(index) => component(light.ambient, index),
        _ => return None,
    })
}

/// `None` unless the input is an attribute.
pub(super) fn of_vertex(input: Input, vertex: Vertex<'_>) -> Option<i64> {
    let direction = |normal: Normal, index| component(normal.to_vec3(), index);
    Some(match input {
        Input::Position(index) => component(vertex.position(), index),
        Input::Normal(index) => direction(vertex.normal(), index),
        Input::Tangent(index) => direction(vertex.normal().tangent(), index),
        Input::Bitangent(index) => direction(vertex.normal().bitangent(), index),
        Input::Uv(0) => bits(vertex.uv().u),
        Input::Uv(_) => bits(vertex.uv().v),
        Input::Color(index) => narrow::channel(pack(vertex.color()), index).into(),
        _ => return None,
    })
}

/// `None` unless the input belongs to a pixel. `height` is the frame's.
pub(super) fn of_pixel(input: Input, at: Fragment, height: u32) -> Option<i64> {
    Some(match input {
        Input::Pixel(Axis::Right) => at.x().into(),
        Input::Pixel(Axis::Up) => i64::from(height) - 1 - i64::from(at.y()),
        Input::IsFront => (at.face() == Face::Front).into(),
        _ => return None,
    })
}

/// Red goes in the low byte.
pub(super) fn pack(color: Rgba) -> i32 {
    i32::from_le_bytes(color.into())
}

/// Unity's v runs up. A coordinate on the line between two rows takes the upper one, as there.
pub(super) fn flipped([u, v]: [i32; 2]) -> Uv {
    Uv::new(Fx::from_bits(u), Fx::from_bits(0xffff_i32.wrapping_sub(v)))
}
