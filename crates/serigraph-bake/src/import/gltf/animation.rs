//! glTF animations, as clips of the joints that carry rigid meshes.

use glam::{DVec3, DVec4};
use gltf::animation::{self, Channel};

use super::document::File;
use crate::error::{Error, Result};
use crate::limits;
use crate::rig::{Clip, Curve, Interpolation, Property, Track};
use crate::sources::Sources;

/// `joint_of` gives the joint of each node. Clips that move no joint are listed as ignored.
pub(super) fn clips(
    file: &File<'_>,
    joint_of: &[Option<usize>],
    sources: &mut Sources,
) -> Result<Vec<Clip>> {
    let mut clips = Vec::new();
    let mut keys = 0usize;
    for animation in file.document.animations() {
        let name = name_of(&animation);
        let mut tracks = Vec::new();
        for channel in animation.channels() {
            let property = match channel.target().property() {
                animation::Property::Translation => Property::Translation,
                animation::Property::Rotation => Property::Rotation,
                animation::Property::Scale => Property::Scale,
                animation::Property::MorphTargetWeights => continue,
            };
            if let Some(joint) = joint_of[channel.target().node().index()] {
                keys = keys.saturating_add(channel.sampler().input().count());
                Error::check_limit(keys, limits::ELEMENTS, "animation keys")?;
                tracks.push(Track {
                    joint,
                    property,
                    curve: curve(file, &channel, property, &name)?,
                });
            }
        }
        if tracks.is_empty() {
            sources.ignore(format!("the clip `{name}`"));
        } else {
            clips.push(Clip { name, tracks });
        }
    }
    Ok(clips)
}

/// For each node that `is_wanted`, the most that any clip scales it along each axis; or zero.
pub(super) fn largest_scales(file: &File<'_>, is_wanted: &[bool]) -> Result<Vec<DVec3>> {
    let (mut largest, mut keys) = (vec![DVec3::ZERO; is_wanted.len()], 0usize);
    for animation in file.document.animations() {
        for channel in animation.channels() {
            let node = channel.target().node().index();
            if is_wanted[node] && channel.target().property() == animation::Property::Scale {
                keys = keys.saturating_add(channel.sampler().input().count());
                Error::check_limit(keys, limits::ELEMENTS, "animation keys")?;
                let curve = curve(file, &channel, Property::Scale, &name_of(&animation))?;
                let sizes = (0..curve.times.len()).map(|key| curve.value(key).truncate().abs());
                largest[node] = sizes.fold(largest[node], DVec3::max);
            }
        }
    }
    Ok(largest)
}

fn name_of(animation: &gltf::Animation<'_>) -> String {
    (animation.name()).map_or_else(|| format!("clip {}", animation.index()), str::to_owned)
}

fn curve(file: &File<'_>, channel: &Channel<'_>, property: Property, clip: &str) -> Result<Curve> {
    let sampler = channel.sampler();
    let times = file.read::<1>(&sampler.input())?.into_flattened();
    let values: Vec<DVec4> = match property {
        Property::Rotation => file
            .read(&sampler.output())?
            .into_iter()
            .map(DVec4::from_array)
            .collect(),
        _ => file
            .read(&sampler.output())?
            .into_iter()
            .map(|[x, y, z]| DVec4::new(x, y, z, 0.0))
            .collect(),
    };
    let (interpolation, values_per_key) = match sampler.interpolation() {
        animation::Interpolation::Step => (Interpolation::Step, 1),
        animation::Interpolation::Linear => (Interpolation::Linear, 1),
        animation::Interpolation::CubicSpline => (Interpolation::Cubic, 3),
    };
    let fault = if times.is_empty() || values.len() != times.len() * values_per_key {
        "different numbers of times and values"
    } else if !times.iter().all(|time| time.is_finite())
        || !values.iter().all(|value| value.is_finite())
    {
        "a key that is infinite or not a number"
    } else if !times.is_sorted() {
        "keys that are out of order"
    } else {
        return Ok(Curve {
            times,
            values,
            interpolation,
        });
    };
    Err(Error::malformed(format!("the clip `{clip}` has {fault}")))
}
