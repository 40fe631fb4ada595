//! Moves the camera round what it looks at.

use std::f64::consts::{FRAC_PI_2, TAU};

use serigraph::present::Viewpoint;
use serigraph::{Angle, Fx, Vec3};

use crate::options::within;

pub const LEAST_ZOOM: f64 = 0.1;
pub const MOST_ZOOM: f64 = 50.0;
/// Just short of straight down, where the picture would have no up.
const STEEPEST: f64 = FRAC_PI_2 - 0.002;
/// The near plane stays at least this share of the way to the target, for the sake of 16-bit depth.
const NEAREST: f64 = 1.0 / 16.0;

/// A change to a subject's own view.
#[derive(Clone, Copy, Debug, PartialEq, clap::Args)]
#[command(next_help_heading = "Camera")]
pub struct Orbit {
    /// Move the camera round to the right.
    #[arg(long, value_name = "DEGREES", default_value_t = 0.0, allow_negative_numbers = true, value_parser = within(-360.0..=360.0))]
    pub yaw: f64,
    /// Move the camera up and over. Models are seen from 20 degrees above to begin with.
    #[arg(long, value_name = "DEGREES", default_value_t = 0.0, allow_negative_numbers = true, value_parser = within(-180.0..=180.0))]
    pub pitch: f64,
    /// Move the camera this many times closer.
    #[arg(long, value_name = "FACTOR", default_value_t = 1.0, value_parser = within(LEAST_ZOOM..=MOST_ZOOM))]
    pub zoom: f64,
    /// The field of view from top to bottom. The camera moves to keep the subject's size.
    #[arg(long, value_name = "DEGREES", value_parser = within(2.0..=150.0))]
    pub fov: Option<f64>,
}

impl Orbit {
    pub const NONE: Self = Self {
        yaw: 0.0,
        pitch: 0.0,
        zoom: 1.0,
        fov: None,
    };

    /// The planes follow the camera, so that they hold the same sphere round the target.
    pub fn apply(self, view: Viewpoint) -> Viewpoint {
        // A board's view must reach the renderer untouched by floating point.
        if self == Self::NONE {
            return view;
        }
        let [x, y, z] = (view.eye - view.target).to_array().map(Fx::to_num::<f64>);
        let before = x.hypot(y).hypot(z);
        let radius = (before - view.near.to_num::<f64>()).max(view.far.to_num::<f64>() - before);

        let own_fov = f64::from(view.field_of_view.to_bits()) / 2f64.powi(32) * TAU;
        let fov = self.fov.map_or(own_fov, f64::to_radians);
        let distance = before * (own_fov / 2.0).sin() / (fov / 2.0).sin() / self.zoom;
        let yaw = x.atan2(z) + self.yaw.to_radians();
        let pitch = (y.atan2(x.hypot(z)) + self.pitch.to_radians()).clamp(-STEEPEST, STEEPEST);
        let direction = [
            yaw.sin() * pitch.cos(),
            pitch.sin(),
            yaw.cos() * pitch.cos(),
        ];
        Viewpoint {
            eye: view.target
                + Vec3::from(direction.map(|along| Fx::saturating_from_num(along * distance))),
            target: view.target,
            field_of_view: Angle::from_radians(fov as f32),
            near: Fx::saturating_from_num((distance - radius).max(distance * NEAREST)),
            far: Fx::saturating_from_num(distance + radius),
        }
    }
}

#[cfg(test)]
mod tests {
    use serigraph::fx;

    use super::*;

    #[test]
    fn the_planes_follow_the_camera() {
        let eye = Vec3::from_ints(0, 1, 8);
        let view = Viewpoint {
            eye,
            target: Vec3::Y,
            field_of_view: Angle::QUARTER_TURN,
            near: fx(7.0),
            far: fx(9.0),
        };
        let moved = Orbit {
            yaw: 90.0,
            zoom: 2.0,
            ..Orbit::NONE
        }
        .apply(view);
        assert_eq!(
            (moved.eye, moved.near, moved.far),
            (Vec3::from_ints(4, 1, 0), fx(3.0), fx(5.0))
        );
        assert_eq!(
            Orbit {
                zoom: 8.0,
                ..Orbit::NONE
            }
            .apply(view)
            .near,
            fx(0.0625)
        );
    }
}
