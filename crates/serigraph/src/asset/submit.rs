//! Adds a model's parts to a frame.

use core::ops::Range;

use serigraph_format::{Draw, Part};

use super::{Model, Pose, material};
use crate::frame::{Appearance, Overrides};
use crate::geometry::ClipMatrix;
use crate::mesh::{Eye, FarToNear};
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

    /// A part's clusters, and what takes them to where they are in `pose`.
    pub(crate) fn posed_part(
        &self,
        index: usize,
        pose: &Pose<'_>,
    ) -> (&Mesh<'a>, Range<u32>, Transform) {
        let moved =
            (self.parts.get(index)).map_or(Transform::IDENTITY, |part| pose.of_joint(part.joint));
        match self.enlarged(index) {
            Some(clusters) => (&self.copies, clusters.range(), moved),
            None => (&self.mesh, self.mesh.part(index), moved),
        }
    }

    fn part_of(&self, cluster: u32) -> Result<&'a Part, Error> {
        let cluster = self.clusters().get(cluster as usize);
        let part = cluster.and_then(|cluster| self.parts.get(usize::from(cluster.part)));
        part.ok_or(Error::IndexOutOfRange)
    }

    /// How many clusters at the start of `range` belong to one part.
    fn run_length(&self, range: &Range<u32>) -> u32 {
        let clusters = self
            .clusters()
            .get(range.start as usize..range.end as usize);
        let mut runs = clusters
            .unwrap_or_default()
            .chunk_by(|a, b| a.part == b.part);
        runs.next().map_or(range.len(), <[_]>::len) as u32
    }

    fn blends(&self, part: &Part) -> bool {
        let record = part.material.of(self.materials.records);
        record.is_some_and(|record| material::queue(record).is_transparent())
    }
}

/// A model that is being added, in its [own materials](Model::own_materials).
struct Submission<'a, 'o, T: Target> {
    model: &'a Model<'a>,
    materials: &'a dyn Material<T>,
    pose: Option<&'o Pose<'o>>,
    overrides: &'o Overrides<'a>,
    transform: &'o Transform,
}

impl<'a, T: Target> Submission<'a, '_, T> {
    fn transform(&self, part: &Part) -> Transform {
        match self.pose {
            Some(pose) => pose.of_joint(part.joint).then(*self.transform),
            None => *self.transform,
        }
    }

    /// `center` is in the world.
    fn appearance(
        &self,
        part: &Part,
        is_front_only: bool,
        center: Vec3,
    ) -> Result<Appearance<'a, T>, Error> {
        let own = &self.model.materials;
        let (Some(index), Some(record)) = (part.material.get(), part.material.of(own.records))
        else {
            return Err(Error::IndexOutOfRange);
        };
        let overrides = Overrides {
            queue: Some(self.overrides.queue.unwrap_or(material::queue(record))),
            pivot: Some(self.overrides.pivot.unwrap_or(center)),
            ..*self.overrides
        };
        Ok(Appearance {
            variant: own.variant(index, is_front_only),
            ..overrides.appearance(self.materials)
        })
    }

    /// At rest, opaque parts that share a material are one draw.
    fn push_parts(&self, frame: &mut Frame<'_, 'a, T>) -> Result<(), Error> {
        let (model, mut first) = (self.model, 0);
        let joins = |a: &Part, b: &Part| {
            self.pose.is_none() && a.material == b.material && !model.blends(a)
        };
        for parts in model.parts.chunk_by(joins) {
            let [part, others @ ..] = parts else { continue };
            let transform = self.transform(part);
            let center = transform.point(Vec3::from_bits(part.center));
            let mut appearance = self.appearance(part, false, center)?;
            // The blob has the centre of each part, and not that of several.
            if !others.is_empty() {
                appearance.pivot = self.overrides.pivot;
            }
            let clusters = model.mesh.part(first).start..model.mesh.part(first + others.len()).end;
            frame.push_mesh(&model.mesh, clusters, &appearance, &transform)?;
            first += parts.len();
        }
        Ok(())
    }

    fn push_draw(&self, frame: &mut Frame<'_, 'a, T>, draw: &Draw) -> Result<(), Error> {
        let (model, clusters) = (self.model, draw.clusters.range());
        let transform = self.transform(model.part_of(clusters.start)?);
        let center = transform.point(Vec3::from_bits(draw.center));
        let mesh = match draw.has(Draw::SORTED | Draw::ENLARGED) {
            true => &model.copies,
            false => &model.mesh,
        };
        // Each run of one part takes a slot. The runs share a pivot, so the frame keeps their order.
        let mut pieces = FarToNear::new(mesh.splits, clusters, frame.eye(mesh, &transform));
        while let Some(mut piece) =
            pieces.next(&|piece| model.run_length(piece) as usize == piece.len())
        {
            while !piece.is_empty() {
                let run = piece.start..piece.start + model.run_length(&piece);
                let part = model.part_of(run.start)?;
                let appearance = self.appearance(part, draw.has(Draw::FRONT_ONLY), center)?;
                piece.start = run.end;
                frame.push_mesh(mesh, run, &appearance, &transform)?;
            }
        }
        Ok(())
    }
}

impl<'a, T: Target> Frame<'_, 'a, T> {
    /// Adds a model in `materials`, which are its [own](Model::own_materials).
    pub(crate) fn push_model(
        &mut self,
        model: &'a Model<'a>,
        materials: &'a dyn Material<T>,
        pose: Option<&Pose<'_>>,
        overrides: &Overrides<'a>,
        transform: &Transform,
    ) -> Result<(), Error> {
        let submission = Submission {
            model,
            materials,
            pose,
            overrides,
            transform,
        };
        if model.draws.is_empty() {
            return submission.push_parts(self);
        }
        let wanted = if pose.is_some() {
            Draw::POSED
        } else {
            Draw::AT_REST
        };
        let mut draws = model.draws.iter().filter(|draw| draw.has(wanted));
        draws.try_for_each(|draw| submission.push_draw(self, draw))
    }

    /// Where the viewer is on a mesh's grid. Only a sorted mesh needs to know.
    fn eye(&self, mesh: &Mesh<'_>, transform: &Transform) -> Eye {
        if mesh.splits.is_empty() {
            return [0; 4];
        }
        let mut matrix = ClipMatrix::new(&self.shared.view, transform, &mesh.attributes.grid);
        matrix.mirrored = transform.mirrors();
        matrix.eye()
    }
}
