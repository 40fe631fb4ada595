//! Plays node animation, in fixed point and with no memory of its own.

use core::time::Duration;

use serigraph_format::{self as format, Index, Joint, Key, Property, Track};

use super::field::{name, some, transform};
use crate::{Fx, Transform, Vec3};

/// All of a model's animation.
#[derive(Clone, Copy, Debug)]
pub(super) struct Rig<'a> {
    pub joints: &'a [Joint],
    pub clips: &'a [format::Clip],
    pub tracks: &'a [Track],
    pub keys: &'a [Key],
}

impl<'a> Rig<'a> {
    pub const fn clip(self, record: &format::Clip, names: &'a [u8]) -> Option<Clip<'a>> {
        Some(Clip {
            name: some!(name(record.name, names)),
            milliseconds: record.milliseconds,
            joints: self.joints,
            tracks: some!(record.tracks.of(self.tracks)),
            keys: self.keys,
        })
    }
}

/// An animation that moves a model's parts.
#[derive(Clone, Copy, Debug)]
pub struct Clip<'a> {
    name: &'a str,
    milliseconds: u32,
    joints: &'a [Joint],
    tracks: &'a [Track],
    keys: &'a [Key],
}

impl<'a> Clip<'a> {
    /// Its name in the model's file.
    pub const fn name(&self) -> &'a str {
        self.name
    }

    /// The time of its last key.
    pub const fn duration(&self) -> Duration {
        Duration::from_millis(self.milliseconds as u64)
    }

    /// The pose at `time`, to the millisecond. After the end, the last pose holds.
    pub fn at(&self, time: Duration) -> Pose<'a> {
        Pose {
            clip: *self,
            milliseconds: milliseconds(time).min(self.milliseconds.into()) as u32,
        }
    }

    /// The pose at `time` when the clip repeats for ever.
    pub fn looped(&self, time: Duration) -> Pose<'a> {
        let within = milliseconds(time).checked_rem(self.milliseconds.into());
        Pose {
            clip: *self,
            milliseconds: within.unwrap_or(0) as u32,
        }
    }
}

fn milliseconds(time: Duration) -> u64 {
    time.as_secs()
        .saturating_mul(1000)
        .saturating_add(time.subsec_millis().into())
}

/// One moment of a [`Clip`].
#[derive(Clone, Copy, Debug)]
pub struct Pose<'a> {
    clip: Clip<'a>,
    milliseconds: u32,
}

impl Pose<'_> {
    pub(super) fn of_joint(&self, mut next: Index) -> Transform {
        let mut joints = self.clip.joints;
        let mut pose =
            (next.of(joints)).map_or(Transform::IDENTITY, |joint| transform(joint.unbind));
        // Looking only among earlier joints ends the walk, whatever the blob says.
        while let Some(index) = next.get()
            && let Some((earlier, [joint, ..])) = joints.split_at_checked(index)
        {
            pose = pose
                .then(self.local(index as u32, joint))
                .then(transform(joint.mount));
            (joints, next) = (earlier, joint.parent);
        }
        pose
    }

    fn local(&self, index: u32, joint: &Joint) -> Transform {
        let (mut translation, mut scale) = (Vec3::ZERO, Vec3::from_bits(joint.scale));
        let mut rotation = joint.rotation.map(Fx::from_bits);
        let tracks = self.clip.tracks.iter().skip(
            self.clip
                .tracks
                .partition_point(|track| track.joint < index),
        );
        for track in tracks.take_while(|track| track.joint == index) {
            let keys = track.keys.of(self.clip.keys).unwrap_or_default();
            match (
                Property::from_code(track.property),
                interpolate(keys, self.milliseconds),
            ) {
                (Some(Property::Translation), Some([x, y, z, _])) => {
                    translation = Vec3::new(x, y, z)
                }
                (Some(Property::Rotation), Some(quaternion)) => rotation = quaternion,
                (Some(Property::Scale), Some([x, y, z, _])) => scale = Vec3::new(x, y, z),
                _ => {}
            }
        }
        let [x, y, z] = axes(rotation);
        Transform::from_axes(
            x.times(scale.x),
            y.times(scale.y),
            z.times(scale.z),
            translation,
        )
    }
}

/// In a straight line between the keys on either side. The baker has turned curves into those.
fn interpolate(keys: &[Key], time: u32) -> Option<[Fx; 4]> {
    let (past, future) =
        keys.split_at_checked(keys.partition_point(|key| key.milliseconds <= time))?;
    let (from, to) = match (past.last(), future.first()) {
        (Some(from), Some(to)) => (from, to),
        (only, None) | (None, only) => return Some(only?.value.map(Fx::from_bits)),
    };
    let elapsed = u64::from(time.wrapping_sub(from.milliseconds)) << 16;
    let share = elapsed
        .checked_div(to.milliseconds.wrapping_sub(from.milliseconds).into())?
        .min(1 << 16);
    let mut value = from.value;
    for (value, to) in value.iter_mut().zip(to.value) {
        let step = ((i64::from(to) - i64::from(*value)) * share as i64) >> 16;
        *value = value.wrapping_add(step as i32);
    }
    Some(value.map(Fx::from_bits))
}

/// Where a quaternion takes the axes. Dividing by its squared length stands in for normalising.
fn axes([x, y, z, w]: [Fx; 4]) -> [Vec3; 3] {
    let along = Vec3::new(x, y, z);
    let square = along.dot(along).saturating_add(w.saturating_mul(w));
    let doubled = along.times(
        Fx::from_bits(2 << 16)
            .checked_div(square)
            .unwrap_or(Fx::ZERO),
    );
    [Vec3::X, Vec3::Y, Vec3::Z].map(|axis| {
        let turn = doubled.cross(axis);
        axis + turn.times(w) + along.cross(turn)
    })
}
