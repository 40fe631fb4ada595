//! A small stage with no perspective, where one unit is one pixel.
//!
//! The origin is the middle of the picture, +y is up, and depth runs from 0 at z = 50 to 1 at −50.

use serigraph::prelude::*;
use serigraph::{Color, PixelFormat};

pub const SIDE: usize = 64;
pub const BACKGROUND: Rgba = Rgba::BLACK;
pub const CAMERA: Camera = Camera::orthographic(fx(SIDE as f32), fx(0.0), fx(100.0)).look_at(
    Vec3::from_ints(0, 0, 50),
    Vec3::ZERO,
    Vec3::Y,
);

pub type Screen<P = Rgba> = Format<P, Depth16, Stencil8>;
pub type Item<'a, P = Rgba> = (Shape<'a>, &'a dyn Material<Screen<P>>);
pub type Shape<'a> = (&'a Mesh<'a>, Transform);

/// `shape::QUAD`, reaching `radius` each way from a centre.
pub fn square(center: [i16; 3], radius: i16) -> Shape<'static> {
    placed(&shape::QUAD, center, radius)
}

/// Covers the stage.
pub fn sheet(z: i16) -> Shape<'static> {
    square([0, 0, z], 32)
}

/// Covers what lies left of the middle.
pub fn left_half(z: i16) -> Shape<'static> {
    square([-32, 0, z], 32)
}

pub fn ball(center: [i16; 3], radius: i16) -> Shape<'static> {
    placed(&shape::SPHERE, center, radius)
}

/// A ring of radius 24 at the origin, tilted so that its near side hides some of its far side.
pub fn ring() -> Shape<'static> {
    let tilt = Transform::rotation_x(Angle::from_degrees(15.0));
    (&shape::TORUS, tilt.then(Transform::scale(fx(24.0))))
}

pub fn placed<'a>(mesh: &'a Mesh<'a>, [x, y, z]: [i16; 3], scale: i16) -> Shape<'a> {
    let moved = Transform::translation(Vec3::from_ints(x, y, z));
    (mesh, Transform::scale(scale.into()).then(moved))
}

#[derive(Debug, PartialEq)]
pub struct Picture {
    pub colors: Vec<Rgba>,
    pub depths: Vec<Depth16>,
    pub stencil: Vec<u8>,
}

impl Picture {
    pub fn of(objects: &[Item<'_>]) -> Self {
        Self::over(BACKGROUND, objects)
    }

    pub fn over(background: Rgba, objects: &[Item<'_>]) -> Self {
        Self::of_frame::<Rgba>(&CAMERA, |frame| {
            frame.set_clear(Clear::color(background));
            submit(frame, objects);
        })
    }

    pub fn of_frame<'a, P: PixelFormat>(
        camera: &Camera,
        fill: impl FnOnce(&mut Frame<'_, 'a, Screen<P>>),
    ) -> Self {
        let mut slots = [DrawSlot::EMPTY; 8];
        let mut frame = Frame::new(Size::new_equal(SIDE as u32), camera, &mut slots).unwrap();
        fill(&mut frame);
        let mut colors = vec![P::store(P::Color::from_rgba(BACKGROUND)); SIDE * SIDE];
        let (mut depths, mut stencil) = (vec![Depth16::FAR; SIDE * SIDE], vec![0; SIDE * SIDE]);
        let scratch = Scratch::new().depth(&mut depths).stencil(&mut stencil);
        frame
            .prepare()
            .painter(scratch)
            .draw(0, &mut colors)
            .unwrap();
        let opaque = |&stored| P::load(stored).to_rgba().with_alpha(255);
        Self {
            colors: colors.iter().map(opaque).collect(),
            depths,
            stencil,
        }
    }

    /// The pixel above and to the right of a point.
    pub fn at(&self, x: i32, y: i32) -> Rgba {
        self.colors[index(x, y)]
    }

    pub fn depth_at(&self, x: i32, y: i32) -> f32 {
        f32::from(self.depths[index(x, y)].to_bits()) / 65535.0
    }

    pub fn count(&self, color: Rgba) -> usize {
        self.colors.iter().filter(|&&seen| seen == color).count()
    }
}

pub fn submit<'a, P: PixelFormat>(frame: &mut Frame<'_, 'a, Screen<P>>, objects: &[Item<'a, P>]) {
    for &((mesh, transform), material) in objects {
        frame.submit(mesh, material, transform).unwrap();
    }
}

pub fn index(x: i32, y: i32) -> usize {
    (31 - y) as usize * SIDE + (32 + x) as usize
}

/// Every pixel, as [`Picture::at`] names it.
pub fn pixels() -> impl Iterator<Item = (i32, i32)> {
    (-32..32).flat_map(|y| (-32..32).map(move |x| (x, y)))
}

/// From the origin to a pixel's centre.
pub fn radius(x: i32, y: i32) -> f32 {
    (x as f32 + 0.5).hypot(y as f32 + 0.5)
}

pub const fn flat(color: Rgba) -> serigraph_effects::Opaque<Unlit<Rgba>> {
    serigraph_effects::Opaque::new(Unlit::new(color))
}

#[track_caller]
pub fn assert_near(seen: Rgba, expected: [u8; 3], tolerance: u8) {
    let channels = [seen.r(), seen.g(), seen.b()];
    assert!(
        (channels.iter().zip(expected))
            .all(|(seen, expected)| seen.abs_diff(expected) <= tolerance),
        "{channels:?} is not {expected:?}"
    );
}
