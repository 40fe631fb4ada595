//! Transforms and animation curves, in integer arithmetic.

use serigraph::prelude::*;

/// `value` hundredths. Unlike `fx`, it needs no floating point outside a `const`.
pub const fn percent(value: i16) -> Fx {
    Fx::from_bits(((value as i32) << 16) / 100)
}

/// A point, in hundredths.
pub const fn point(x: i16, y: i16, z: i16) -> Vec3 {
    Vec3::new(percent(x), percent(y), percent(z))
}

/// Scales by `size`, turns about the y axis and then moves to `position`.
pub const fn placement(size: Fx, heading: Angle, position: Vec3) -> Transform {
    let turned = Transform::rotation_y(heading).then(Transform::scale(size));
    turned.then(Transform::translation(position))
}

/// Scales a built-in shape to these half extents, and moves it to `center`.
pub const fn box_at(half: Vec3, center: Vec3) -> Transform {
    Transform::scale_axes(half).then(Transform::translation(center))
}

/// A point on a horizontal circle, from +z towards +x.
pub fn orbit(angle: Angle, radius: Fx, height: Fx) -> Vec3 {
    Vec3::new(angle.sin() * radius, height, angle.cos() * radius)
}

/// Eases from `from` at angle 0 to `to` at a half turn, and back.
pub fn oscillate(angle: Angle, from: Fx, to: Fx) -> Fx {
    from + (to - from) * ((Fx::ONE - angle.cos()) >> 1)
}

/// Oscillates between `-degrees` and `degrees`, starting at 0.
pub fn oscillate_angle(angle: Angle, degrees: i32) -> Angle {
    Angle::from_turns(angle.sin() * degrees / 360)
}

/// An angle as a fraction of a turn, from 0 up to 1.
pub const fn fraction_of_turn(angle: Angle) -> Fx {
    Fx::from_bits((angle.to_bits() >> 16) as i32)
}

/// An amount from 0 to 1, in 255ths.
pub fn unorm8(amount: Fx) -> u8 {
    (amount.to_bits() >> 8).clamp(0, 255) as u8
}

/// Angles that spread evenly however many are taken: multiples of the golden angle.
pub fn golden_angle(index: usize) -> Angle {
    Angle::from_bits(0x9e37_79b9) * index as u32
}

/// The step that is shown at `frame`, if each lasts `frames_each`.
pub fn step_at<S>(steps: &[S], frames_each: u32, frame: u32) -> &S {
    &steps[(frame / frames_each) as usize % steps.len()]
}
