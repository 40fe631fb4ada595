//! glTF animations, as clips of the joints that carry rigid meshes.

use glam::DVec4;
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
        let name = animation
            .name()
            .map_or_else(|| format!("clip {}", animation.index()), str::to_owned);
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
