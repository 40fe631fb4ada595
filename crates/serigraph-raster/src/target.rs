//! The one type that names what is drawn into.

use core::fmt::Debug;
use core::marker::PhantomData;

use bytemuck::Pod;
use serigraph_core::{Color, PixelFormat, Rgb565};
use serigraph_depth::{Depth16, Depth32, DepthValue};

mod sealed {
    pub trait Sealed {}
}
use sealed::Sealed;

/// The formats of a frame's buffers. It is a [`Format`], which may be [`Dithered`].
///
/// Passes are generic over it, so a firmware holds the loops for its own target only.
pub trait Target: Sealed + 'static {
    /// How colours are laid out in memory.
    type Pixel: PixelFormat<Color = Self::Color, Storage = Self::Storage>;
    /// A pixel's colour.
    type Color: Color;
    /// An element of the colour buffer.
    type Storage: Pod + Debug + Eq + Send + Sync;
    /// An element of the depth buffer.
    type Depth: DepthValue;
    /// Without a depth buffer every depth test passes, as in OpenGL.
    const HAS_DEPTH: bool;
    /// Without a stencil buffer every stencil test passes, as in OpenGL.
    const HAS_STENCIL: bool;
    /// Samples in a pixel, 1 or 4. Each has an element in the depth and stencil buffers.
    const SAMPLES: usize;
    /// Whether it is [`Dithered`].
    const DITHERS: bool = false;
}

/// A [`Target`] with colours `C` (`Rgb565`, `Rgb565Be` or `Rgba`), depths `D` (`Depth16`,
/// `Depth32` or [`NoDepth`]), stencil `S` ([`Stencil8`] or [`NoStencil`]) and multisampling `M`
/// ([`NoMsaa`] or [`Msaa4`]).
#[derive(Clone, Copy, Debug)]
pub struct Format<C = Rgb565, D = Depth16, S = Stencil8, M = NoMsaa>(PhantomData<(C, D, S, M)>);

impl<C, D, S, M> Sealed for Format<C, D, S, M> {}

impl<C, D, S, M> Target for Format<C, D, S, M>
where
    C: PixelFormat,
    D: DepthFormat,
    S: StencilFormat,
    M: SampleFormat,
{
    type Pixel = C;
    type Color = C::Color;
    type Storage = C::Storage;
    type Depth = D::Value;
    const HAS_DEPTH: bool = D::PRESENT;
    const HAS_STENCIL: bool = S::PRESENT;
    const SAMPLES: usize = M::COUNT;
}

/// An RGB565 target on which smooth shading shows no bands.
///
/// An `Rgba` from a shader is [dithered](serigraph_core::Rgba::dithered) instead of rounded, before
/// it is blended. A colour that is RGB565 already stays as it is, so light an `Rgba` rather than a
/// `Ramp`. The materials of a baked model do that by themselves.
#[derive(Clone, Copy, Debug)]
pub struct Dithered<T = Format>(PhantomData<T>);

impl<T> Sealed for Dithered<T> {}

impl<T: Target<Color = Rgb565>> Target for Dithered<T> {
    type Pixel = T::Pixel;
    type Color = Rgb565;
    type Storage = T::Storage;
    type Depth = T::Depth;
    const HAS_DEPTH: bool = T::HAS_DEPTH;
    const HAS_STENCIL: bool = T::HAS_STENCIL;
    const SAMPLES: usize = T::SAMPLES;
    const DITHERS: bool = true;
}

/// The depth part of a [`Format`].
pub trait DepthFormat: Sealed + 'static {
    #[doc(hidden)]
    type Value: DepthValue;
    #[doc(hidden)]
    const PRESENT: bool = true;
}

/// A [`Format`] without a depth buffer.
#[derive(Clone, Copy, Debug)]
pub enum NoDepth {}

impl Sealed for Depth16 {}
impl Sealed for Depth32 {}
impl Sealed for NoDepth {}

impl DepthFormat for Depth16 {
    type Value = Self;
}

impl DepthFormat for Depth32 {
    type Value = Self;
}

impl DepthFormat for NoDepth {
    type Value = Depth16;
    const PRESENT: bool = false;
}

/// The stencil part of a [`Format`].
pub trait StencilFormat: Sealed + 'static {
    #[doc(hidden)]
    const PRESENT: bool;
}

/// A [`Format`] with an 8-bit stencil buffer.
#[derive(Clone, Copy, Debug)]
pub enum Stencil8 {}

/// A [`Format`] without a stencil buffer.
#[derive(Clone, Copy, Debug)]
pub enum NoStencil {}

impl Sealed for Stencil8 {}
impl Sealed for NoStencil {}

impl StencilFormat for Stencil8 {
    const PRESENT: bool = true;
}

impl StencilFormat for NoStencil {
    const PRESENT: bool = false;
}

/// The multisampling part of a [`Format`].
pub trait SampleFormat: Sealed + 'static {
    #[doc(hidden)]
    const COUNT: usize;
}

/// A [`Format`] with one sample, at the centre of each pixel.
#[derive(Clone, Copy, Debug)]
pub enum NoMsaa {}

/// A [`Format`] with smooth edges. Each pixel has four samples with their own coverage, depth,
/// stencil and colour, and shows their mean. The shader runs once for each pixel of a triangle.
#[derive(Clone, Copy, Debug)]
pub enum Msaa4 {}

impl Sealed for NoMsaa {}
impl Sealed for Msaa4 {}

impl SampleFormat for NoMsaa {
    const COUNT: usize = 1;
}

impl SampleFormat for Msaa4 {
    const COUNT: usize = crate::pattern::SAMPLES;
}

/// Sub-pixels from the centre of a target's pixel to its farthest sample, along either axis.
#[inline(always)]
pub(crate) const fn sample_reach<T: Target>() -> i32 {
    match T::SAMPLES {
        1 => 0,
        _ => crate::pattern::REACH,
    }
}
