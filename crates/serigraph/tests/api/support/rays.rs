//! A ray caster in floating point, which says what a pixel should show.

use std::array::from_fn;

use serigraph::prelude::*;

use super::picture::Picture;
use super::shapes::vec3;

pub type Point = [f64; 3];

/// How far from a pixel's centre, in pixels, the rasterizer may have taken its sample.
const MARGIN: f64 = 0.125;

#[derive(Clone, Copy, Debug)]
pub enum Lens {
    Degrees(f64),
    Height(f64),
}

/// A camera and a frame's size. +y is up.
#[derive(Clone, Copy, Debug)]
pub struct View {
    pub size: Size,
    pub lens: Lens,
    pub near: f64,
    pub far: f64,
    pub eye: Point,
    /// Degrees turned left from -z.
    pub yaw: f64,
    /// Degrees above the horizon, short of 90.
    pub pitch: f64,
}

/// Where a ray meets a triangle.
#[derive(Clone, Copy, Debug)]
pub struct Hit {
    pub point: Point,
    /// In steps of a 16-bit depth buffer.
    pub depth: f64,
}

fn minus(a: Point, b: Point) -> Point {
    from_fn(|i| a[i] - b[i])
}

fn dot(a: Point, b: Point) -> f64 {
    (0..3).map(|i| a[i] * b[i]).sum()
}

fn cross(a: Point, b: Point) -> Point {
    from_fn(|i| a[(i + 1) % 3] * b[(i + 2) % 3] - a[(i + 2) % 3] * b[(i + 1) % 3])
}

/// The corners of each triangle of a mesh.
pub fn corners(positions: &[Vec3], triangles: &[[u16; 3]]) -> Vec<[Point; 3]> {
    let point = |index| positions[usize::from(index)].to_array().map(Fx::to_num);
    triangles
        .iter()
        .map(|triangle| triangle.map(point))
        .collect()
}

impl View {
    /// Right, up and forwards.
    pub fn axes(&self) -> [Point; 3] {
        let ((sin, cos), (rise, run)) = (
            self.yaw.to_radians().sin_cos(),
            self.pitch.to_radians().sin_cos(),
        );
        let (right, forward) = ([cos, 0.0, -sin], [-sin * run, rise, -cos * run]);
        [right, cross(right, forward), forward]
    }

    pub fn camera(&self) -> Camera {
        let (near, far) = (Fx::from_num(self.near), Fx::from_num(self.far));
        let camera = match self.lens {
            Lens::Degrees(degrees) => {
                Camera::perspective(Angle::from_degrees(degrees as f32), near, far)
            }
            Lens::Height(height) => Camera::orthographic(Fx::from_num(height), near, far),
        };
        let target = from_fn(|i| self.eye[i] + 100.0 * self.axes()[2][i]);
        camera.look_at(vec3(self.eye), vec3(target), Vec3::Y)
    }

    /// The nearest hit between the planes, through a point measured in pixels from the top left.
    fn cast(&self, x: f64, y: f64, triangles: &[[Point; 3]]) -> Option<Hit> {
        let ([right, up, forward], Self { near, far, .. }) = (self.axes(), *self);
        let (width, height) = (f64::from(self.size.width), f64::from(self.size.height));
        let across: Point =
            from_fn(|i| (right[i] * (2.0 * x - width) + up[i] * (height - 2.0 * y)) / height);
        let (origin, direction): (Point, Point) = match self.lens {
            Lens::Degrees(degrees) => (
                self.eye,
                from_fn(|i| forward[i] + across[i] * (degrees / 2.0).to_radians().tan()),
            ),
            Lens::Height(height) => (from_fn(|i| self.eye[i] + across[i] * height / 2.0), forward),
        };
        let distance = triangles
            .iter()
            .filter_map(|triangle| {
                let [a, b, c] = triangle.map(|corner| minus(corner, origin));
                let sides =
                    [cross(a, b), cross(b, c), cross(c, a)].map(|normal| dot(normal, direction));
                let is_inside =
                    sides.iter().all(|&side| side >= 0.0) || sides.iter().all(|&side| side <= 0.0);
                is_inside.then(|| dot(a, cross(b, c)) / sides.iter().sum::<f64>())
            })
            .filter(|distance| (near..=far).contains(distance))
            .min_by(f64::total_cmp)?;
        let linear = (distance - near) / (far - near);
        let depth = match self.lens {
            Lens::Degrees(_) => linear * far / distance,
            Lens::Height(_) => linear,
        };
        Some(Hit {
            point: from_fn(|i| origin[i] + distance * direction[i]),
            depth: 65535.0 * depth,
        })
    }

    /// The hits at a pixel's centre and at the corners of its margin.
    pub fn around(&self, x: u32, y: u32, triangles: &[[Point; 3]]) -> [Option<Hit>; 5] {
        [
            (0.0, 0.0),
            (-MARGIN, -MARGIN),
            (MARGIN, -MARGIN),
            (-MARGIN, MARGIN),
            (MARGIN, MARGIN),
        ]
        .map(|(dx, dy)| self.cast(f64::from(x) + 0.5 + dx, f64::from(y) + 0.5 + dy, triangles))
    }

    /// Checks a picture of `triangles` in the `COUNT` pass, where they do not overlap: a pixel
    /// whose rays all hit is drawn once at their depth, and one whose rays all miss is not drawn.
    /// Returns how many pixels are of the first kind.
    #[track_caller]
    pub fn assert_shows(
        &self,
        picture: &Picture,
        triangles: &[[Point; 3]],
        depth_steps: f64,
    ) -> usize {
        let mut covered = 0;
        for (x, y, pixel) in picture.iter() {
            let depths: Vec<_> = self
                .around(x, y, triangles)
                .iter()
                .flatten()
                .map(|hit| hit.depth)
                .collect();
            let is_right = match depths.len() {
                0 => pixel.stencil == 0 || self.is_near_a_sliver(x, y, triangles),
                5 => {
                    covered += 1;
                    let drawn = f64::from(pixel.depth16());
                    pixel.stencil == 1
                        && depths.iter().any(|depth| drawn <= depth + depth_steps)
                        && depths.iter().any(|depth| drawn >= depth - depth_steps)
                }
                _ => pixel.stencil <= 1,
            };
            let (times, depth) = (pixel.stencil, pixel.depth16());
            assert!(
                is_right,
                "({x}, {y}) is drawn {times} times at depth {depth}; rays hit at {depths:.1?} in {self:?}"
            );
        }
        covered
    }

    /// Five rays can all miss something thinner than the margin.
    fn is_near_a_sliver(&self, x: u32, y: u32, triangles: &[[Point; 3]]) -> bool {
        let near = |pixel| {
            (-40..=40).map(move |step| f64::from(pixel) + 0.5 + MARGIN * f64::from(step) / 40.0)
        };
        near(x).any(|x| near(y).any(|y| self.cast(x, y, triangles).is_some()))
    }
}
