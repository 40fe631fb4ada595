//! Adds a model's parts to a frame.

use super::{Model, Pose, material};
use crate::frame::{Appearance, Overrides};
use crate::{Error, Frame, Material, Mesh, Target, Transform, Vec3};

impl<'a> Model<'a> {
    pub(crate) const fn mesh_ref(&self) -> &Mesh<'a> {
        &self.mesh
    }

    /// This is the only place that links the shaders of baked materials.
    #[inline(always)]
    pub(crate) fn own_materials<T: Target>(&self) -> &dyn Material<T> {
        &self.materials
    }

    /// Takes a part from where it rests to where it is in `pose`.
    pub(crate) fn part_pose(&self, index: usize, pose: &Pose<'_>) -> Transform {
        (self.parts.get(index)).map_or(Transform::IDENTITY, |part| pose.of_joint(part.joint))
    }
}

impl<'a, T: Target> Frame<'_, 'a, T> {
    /// Adds a model in `materials`, which are its [own](Model::own_materials). At rest, parts that
    /// share a material are one draw.
    pub(crate) fn push_model(
        &mut self,
        model: &'a Model<'a>,
        materials: &'a dyn Material<T>,
        pose: Option<&Pose<'_>>,
        overrides: &Overrides<'a>,
        transform: &Transform,
    ) -> Result<(), Error> {
        let mut first = 0;
        for parts in (model.parts).chunk_by(|a, b| pose.is_none() && a.material == b.material) {
            let [part, others @ ..] = parts else { continue };
            let record =
                (part.material.of(model.materials.records)).ok_or(Error::IndexOutOfRange)?;
            let placed = match pose {
                Some(pose) => pose.of_joint(part.joint).then(*transform),
                None => *transform,
            };
            // The blob has the centre of each part. That of several is found from their vertices.
            let center = others
                .is_empty()
                .then(|| placed.point(Vec3::from_bits(part.center)));
            let overrides = Overrides {
                queue: Some(overrides.queue.unwrap_or(material::queue(record))),
                pivot: overrides.pivot.or(center),
                ..*overrides
            };
            let appearance = Appearance {
                variant: part.material.get().unwrap_or_default() as u16,
                ..overrides.appearance(materials)
            };
            let clusters = model.mesh.part(first).start..model.mesh.part(first + others.len()).end;
            self.push_mesh(&model.mesh, clusters, &appearance, &placed)?;
            first += parts.len();
        }
        Ok(())
    }
}
