//! Adds a model's parts to a frame.

use super::{Model, Pose, material};
use crate::frame::Appearance;
use crate::{Error, Frame, Target, Transform, Vec3};

impl<'a, T: Target> Frame<'_, 'a, T> {
    /// Adds a model at rest, in its own materials. Each material takes a slot, and is sorted in
    /// its own queue by the middle of its triangles.
    pub fn submit_model(
        &mut self,
        model: &'a Model<'a>,
        transform: Transform,
    ) -> Result<(), Error> {
        let mut first = 0;
        for alike in model.parts.chunk_by(|a, b| a.material == b.material) {
            self.submit_run(model, first, first + alike.len() - 1, &transform)?;
            first += alike.len();
        }
        Ok(())
    }

    /// Adds a model in a pose from one of its clips. Each part takes a slot.
    pub fn submit_posed(
        &mut self,
        model: &'a Model<'a>,
        pose: &Pose<'_>,
        transform: Transform,
    ) -> Result<(), Error> {
        model
            .parts
            .iter()
            .enumerate()
            .try_for_each(|(index, part)| {
                self.submit_run(
                    model,
                    index,
                    index,
                    &pose.of_joint(part.joint).then(transform),
                )
            })
    }

    /// Adds the parts from `first` to `last`, which share a material, as one draw.
    fn submit_run(
        &mut self,
        model: &'a Model<'a>,
        first: usize,
        last: usize,
        transform: &Transform,
    ) -> Result<(), Error> {
        let part = model.parts.get(first).ok_or(Error::IndexOutOfRange)?;
        let record = (part.material.of(model.materials.records)).ok_or(Error::IndexOutOfRange)?;
        let appearance = Appearance {
            material: &model.materials,
            variant: part.material.get().unwrap_or_default() as u16,
            queue: material::queue(record),
            pivot: transform.point(Vec3::from_bits(part.center)),
        };
        let clusters = model.mesh.part(first).start..model.mesh.part(last).end;
        self.submit_range(&model.mesh, clusters, &appearance, transform)
    }
}
