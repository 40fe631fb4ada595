//! Node animation: joints and clips, and their conversion to what fixed point can play.
//!
//! Triangles are stored where they rest, and a joint carries them from there to their pose. Those
//! of a node that is hidden or tiny at rest would lose their shape, so they are stored enlarged.
//!
//! A file may scale by a thousand at one node and by a thousandth at the next; each joint's space
//! is therefore rescaled to the baked model's units, which keeps every number near one.

use glam::{DAffine3, DQuat, DVec3, DVec4};
pub(crate) use serigraph_format::Property;

/// The most by which the keys may stray from the file's curve: about a tenth of a degree, a
/// thousandth of a scale, or a thousandth of the model's radius.
const TOLERANCE: f64 = 1e-3;
/// One span of a curve becomes at most 2^5 straight ones.
const MOST_HALVINGS: u32 = 5;
/// A node that grows by more than this along an axis is stored enlarged. Growth magnifies the
/// rounding of positions and normals.
const MOST_GROWTH: f64 = 8.0;
/// An axis with less than this share of the largest scale has no inverse in fixed point.
const FLAT: f64 = 1e-3;

#[derive(Default)]
pub(crate) struct Rig {
    /// Parents first.
    pub joints: Vec<Joint>,
    pub clips: Vec<Clip>,
}

/// An animated node, at rest.
pub(crate) struct Joint {
    pub name: String,
    /// The nearest animated ancestor.
    pub parent: Option<usize>,
    /// From the space of the node's parent to the model's, with every joint at its stored scale.
    pub above: DAffine3,
    pub translation: DVec3,
    pub rotation: DQuat,
    pub scale: DVec3,
    /// The scale at which its triangles are stored. No axis is zero.
    pub stored_scale: DVec3,
}

pub(crate) struct Clip {
    pub name: String,
    pub tracks: Vec<Track>,
}

pub(crate) struct Track {
    pub joint: usize,
    pub property: Property,
    pub curve: Curve,
}

/// At least one key, in order of time.
pub(crate) struct Curve {
    /// Seconds.
    pub times: Vec<f64>,
    /// For a cubic curve, in-tangent, value and out-tangent of each key.
    pub values: Vec<DVec4>,
    pub interpolation: Interpolation,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Interpolation {
    Step,
    Linear,
    Cubic,
}

/// A joint as the device has it. Its pose is `parent's pose * mount * translation * rotation *
/// scale`, with no translation at rest, and its triangles are drawn by `pose * unbind`.
pub(crate) struct BakedJoint {
    pub mount: DAffine3,
    pub unbind: DAffine3,
    pub scale: DVec3,
}

/// Milliseconds, and a value that the device interpolates in a straight line.
pub(crate) type Key = (u32, DVec4);

impl Joint {
    /// The scale at which to store the triangles of a node that rests at `scale`, and whose clips
    /// take it up to `largest` along each axis.
    pub fn scale_to_store(scale: DVec3, largest: DVec3) -> DVec3 {
        let largest = largest.max(scale.abs());
        let is_flat = largest.cmple(DVec3::splat(FLAT * largest.max_element()));
        if !is_flat.any() && largest.cmple(MOST_GROWTH * scale.abs()).all() {
            return scale;
        }
        let full = Some(largest.max_element()).filter(|&full| full > 0.0);
        DVec3::select(is_flat, DVec3::splat(full.unwrap_or(1.0)), largest).copysign(scale + 0.0)
    }

    /// From the node's space to the model's, at its stored scale.
    pub fn world(&self) -> DAffine3 {
        self.above * self.local(self.stored_scale)
    }

    fn local(&self, scale: DVec3) -> DAffine3 {
        DAffine3::from_scale_rotation_translation(scale, self.rotation, self.translation)
    }

    /// The model units in one unit of the parent node's space, and of the node's own.
    fn units(&self) -> (f64, f64) {
        let largest = |m: DAffine3| {
            m.x_axis
                .length()
                .max(m.y_axis.length())
                .max(m.z_axis.length())
        };
        (largest(self.above), largest(self.world()))
    }

    fn stored_pose(&self) -> DAffine3 {
        self.world() * DAffine3::from_scale(DVec3::splat(self.units().1.recip()))
    }
}

impl Rig {
    /// For each joint whose triangles are stored enlarged, what takes them to where they rest.
    pub fn to_rest(&self) -> Vec<Option<DAffine3>> {
        let mut all: Vec<Option<DAffine3>> = Vec::new();
        for joint in &self.joints {
            let inherited = joint.parent.and_then(|parent| all[parent]);
            let own = || joint.above * joint.local(joint.scale) * joint.world().inverse();
            all.push(match joint.stored_scale == joint.scale {
                true => inherited,
                false => Some(inherited.unwrap_or_default() * own()),
            });
        }
        all
    }

    pub fn bake_joint(&self, joint: &Joint) -> BakedJoint {
        let (outer, inner) = joint.units();
        let parent = joint.parent.map_or(DAffine3::IDENTITY, |parent| {
            self.joints[parent].stored_pose()
        });
        let origin = joint.above * DAffine3::from_translation(joint.translation);
        BakedJoint {
            mount: parent.inverse() * origin * DAffine3::from_scale(DVec3::splat(outer.recip())),
            unbind: joint.stored_pose().inverse(),
            scale: joint.scale * (outer / inner),
        }
    }

    /// The keys of a track, for a model of the given radius.
    pub fn bake_track(&self, track: &Track, radius: f64) -> Vec<Key> {
        let joint = &self.joints[track.joint];
        let (outer, inner) = joint.units();
        let convert = |value: DVec4| match track.property {
            Property::Translation => (value - joint.translation.extend(0.0)) * outer,
            Property::Rotation => value.normalize_or(DVec4::W),
            Property::Scale => value * (outer / inner),
        };
        let tolerance = if track.property == Property::Translation {
            TOLERANCE * radius
        } else {
            TOLERANCE
        };

        let curve = &track.curve;
        let mut fitter = Fitter {
            keys: Vec::new(),
            property: track.property,
            tolerance,
        };
        fitter.push(curve.times[0], convert(curve.value(0)));
        for (span, ends) in curve.times.windows(2).enumerate() {
            let at = |share: f64| {
                (
                    ends[0] + (ends[1] - ends[0]) * share,
                    convert(curve.between(span, share, track.property)),
                )
            };
            fitter.follow(&at, 0.0, 1.0, MOST_HALVINGS);
            fitter.push(ends[1], convert(curve.value(span + 1)));
        }
        fitter.keys
    }
}

impl Curve {
    pub fn value(&self, key: usize) -> DVec4 {
        self.values[if self.interpolation == Interpolation::Cubic {
            3 * key + 1
        } else {
            key
        }]
    }

    /// The value at `s`, from 0 to 1, of the way from one key to the next.
    fn between(&self, key: usize, s: f64, property: Property) -> DVec4 {
        let (from, to) = (self.value(key), self.value(key + 1));
        match self.interpolation {
            Interpolation::Step => from,
            Interpolation::Linear if property == Property::Rotation => {
                let [from, to] = [from, to].map(|q| DQuat::from_vec4(q.normalize_or(DVec4::W)));
                from.slerp(to, s).into()
            }
            Interpolation::Linear => from.lerp(to, s),
            Interpolation::Cubic => {
                let third = (self.times[key + 1] - self.times[key]) / 3.0;
                let leaving = from + self.values[3 * key + 2] * third;
                let arriving = to - self.values[3 * key + 3] * third;
                let r = 1.0 - s;
                from * (r * r * r) + (leaving * r + arriving * s) * (3.0 * r * s) + to * (s * s * s)
            }
        }
    }
}

/// Replaces a curve by straight spans. A step becomes two keys at one time.
struct Fitter {
    keys: Vec<Key>,
    property: Property,
    tolerance: f64,
}

impl Fitter {
    fn follow(&mut self, at: &impl Fn(f64) -> (f64, DVec4), from: f64, to: f64, halvings: u32) {
        let (start, (time, end)) = (at(from).1, at(to));
        let strays = |share: f64| {
            let mut straight = start.lerp(self.nearest(end, start), share);
            if self.property == Property::Rotation {
                straight = straight.normalize_or(DVec4::W);
            }
            self.nearest(at(from + (to - from) * share).1, straight)
                .distance(straight)
                > self.tolerance
        };
        if halvings > 0 && [0.25, 0.5, 0.75].into_iter().any(strays) {
            let middle = from.midpoint(to);
            self.follow(at, from, middle, halvings - 1);
            self.follow(at, middle, to, halvings - 1);
        } else {
            self.push(time, end);
        }
    }

    /// A quaternion and its negative are one rotation; the nearer gives the shorter way round.
    fn nearest(&self, value: DVec4, to: DVec4) -> DVec4 {
        if self.property == Property::Rotation && value.dot(to) < 0.0 {
            -value
        } else {
            value
        }
    }

    fn push(&mut self, seconds: f64, value: DVec4) {
        let time = (seconds * 1000.0).round() as u32;
        let value = self
            .keys
            .last()
            .map_or(value, |last| self.nearest(value, last.1));
        let same = |key: &Key| key.1.distance(value) < self.tolerance / 1000.0;
        match &mut self.keys[..] {
            [.., last] if last.0 == time && same(last) => {}
            [.., before, last] if same(before) && same(last) => last.0 = time,
            _ => self.keys.push((time, value)),
        }
    }
}
