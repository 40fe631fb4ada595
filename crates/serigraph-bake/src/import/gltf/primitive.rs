//! The vertices and triangles of one glTF primitive.

use glam::{DAffine3, DVec2, DVec3};
use gltf::accessor::Dimensions;
use gltf::mesh::Mode;
use gltf::{Accessor, Primitive, Semantic};

use super::document::File;
use super::material::{UvMapping, to_srgb};
use crate::error::{Error, Result};
use crate::scene::{Smoothing, Surface, Triangle, Vertex, WHITE, transform_normal};

/// Where one instance of a mesh stands.
pub(super) struct Instance<'a> {
    pub world: DAffine3,
    /// The matrix of each joint of its skin, which replaces `world`.
    pub skin: Option<Vec<DAffine3>>,
    pub morph_weights: &'a [f32],
}

/// The number of triangles, without reading any data.
pub(super) fn triangle_count(primitive: &Primitive<'_>) -> usize {
    let corners = primitive
        .indices()
        .or(primitive.get(&Semantic::Positions))
        .map_or(0, |a| a.count());
    match primitive.mode() {
        Mode::Triangles => corners / 3,
        Mode::TriangleStrip | Mode::TriangleFan => corners.saturating_sub(2),
        _ => 0,
    }
}

pub(super) fn add_to(
    surface: &mut Surface,
    file: &File<'_>,
    primitive: &Primitive<'_>,
    instance: &Instance<'_>,
    mapping: UvMapping,
) -> Result<()> {
    let count = primitive
        .get(&Semantic::Positions)
        .map_or(0, |accessor| accessor.count());
    let attributes = Attributes { file, count };
    let mut positions = attributes.read::<3>(primitive.get(&Semantic::Positions))?;
    let mut normals = attributes.read::<3>(primitive.get(&Semantic::Normals))?;
    for (target, &weight) in primitive.morph_targets().zip(instance.morph_weights) {
        for (values, shifts) in [
            (&mut positions, target.positions()),
            (&mut normals, target.normals()),
        ] {
            let shifts = attributes.read::<3>(shifts.filter(|_| weight != 0.0))?;
            for (value, shift) in values
                .as_flattened_mut()
                .iter_mut()
                .zip(shifts.as_flattened())
            {
                *value += shift * f64::from(weight);
            }
        }
    }
    let uvs = attributes.read::<2>(primitive.get(&Semantic::TexCoords(mapping.set)))?;
    let colors = match primitive.get(&Semantic::Colors(0)) {
        Some(rgb) if rgb.dimensions() == Dimensions::Vec3 => attributes
            .read(Some(rgb))?
            .into_iter()
            .map(|[r, g, b]| [r, g, b, 1.0])
            .collect(),
        rgba => attributes.read::<4>(rgba)?,
    };
    let skinned = match &instance.skin {
        Some(joints) => attributes.skin(primitive, joints)?,
        None => Vec::new(),
    };
    let matrix = |i: usize| skinned.get(i).unwrap_or(&instance.world);
    surface.has_uvs |= !uvs.is_empty();
    surface.has_colors |= !colors.is_empty();

    let vertex = |i: usize| {
        let normal = normals.get(i).map_or(DVec3::ZERO, |&normal| normal.into());
        let uv = uvs.get(i).map_or(DVec2::ZERO, |&uv| uv.into());
        Vertex {
            position: matrix(i).transform_point3(positions[i].into()),
            normal: transform_normal(matrix(i).matrix3, normal).as_vec3(),
            uv: mapping.transform.transform_point2(uv.as_vec2()),
            color: colors.get(i).map_or(WHITE, |&color| to_srgb(color)),
        }
    };
    let vertices: Vec<Vertex> = (0..count).map(vertex).collect();
    let indices: Vec<usize> = match primitive.indices() {
        Some(indices) => file
            .read(&indices)?
            .into_iter()
            .map(|[index]| index as usize)
            .collect(),
        None => (0..count).collect(),
    };
    if let Some(index) = indices.iter().find(|&&index| index >= count) {
        return Err(Error::malformed(format!(
            "a triangle uses vertex {index} of a primitive that has {count}"
        )));
    }
    surface
        .triangles
        .extend((0..triangle_count(primitive)).map(|i| {
            let picks = match primitive.mode() {
                Mode::TriangleStrip => [i, i + 1 + i % 2, i + 2 - i % 2],
                Mode::TriangleFan => [i + 1, i + 2, 0],
                _ => [3 * i, 3 * i + 1, 3 * i + 2],
            };
            let [a, b, c] = picks.map(|pick| indices[pick]);
            let mirrored = matrix(a).matrix3.determinant() < 0.0;
            let corners = if mirrored { [a, c, b] } else { [a, b, c] }.map(|i| vertices[i]);
            // The specification asks for flat shading where normals are left out.
            Triangle {
                corners,
                smoothing: Smoothing::Flat,
            }
        }));
    Ok(())
}

/// Reads attributes that must each have one element for every vertex.
struct Attributes<'a> {
    file: &'a File<'a>,
    count: usize,
}

impl Attributes<'_> {
    /// Empty for an attribute that is absent.
    fn read<const N: usize>(&self, accessor: Option<Accessor<'_>>) -> Result<Vec<[f64; N]>> {
        match accessor {
            None => Ok(Vec::new()),
            Some(accessor) if accessor.count() == self.count => self.file.read(&accessor),
            Some(accessor) => {
                let (index, has, needs) = (accessor.index(), accessor.count(), self.count);
                Err(Error::malformed(format!(
                    "accessor {index} has {has} elements for {needs} vertices"
                )))
            }
        }
    }

    /// Each vertex's weighted mean of joint matrices; empty if the primitive has no weights.
    fn skin(&self, primitive: &Primitive<'_>, joints: &[DAffine3]) -> Result<Vec<DAffine3>> {
        let mut sums = Vec::new();
        for set in (0..).take_while(|&set| primitive.get(&Semantic::Joints(set)).is_some()) {
            let indices = self.read::<4>(primitive.get(&Semantic::Joints(set)))?;
            let weights = self.read::<4>(primitive.get(&Semantic::Weights(set)))?;
            sums.resize(weights.len(), (DAffine3::ZERO, 0.0));
            for ((sum, total), (indices, weights)) in
                sums.iter_mut().zip(indices.iter().zip(weights))
            {
                for (&index, weight) in indices
                    .iter()
                    .zip(weights)
                    .filter(|&(_, weight)| weight > 0.0)
                {
                    let missing = || {
                        Error::malformed(format!(
                            "a vertex follows joint {index}, which its skin lacks"
                        ))
                    };
                    let joint = joints.get(index as usize).ok_or_else(missing)?;
                    sum.matrix3 += joint.matrix3 * weight;
                    sum.translation += joint.translation * weight;
                    *total += weight;
                }
            }
        }
        let mean = |(sum, total): (DAffine3, f64)| match total > 0.0 {
            true => DAffine3::from_mat3_translation(sum.matrix3 / total, sum.translation / total),
            false => DAffine3::IDENTITY,
        };
        Ok(sums.into_iter().map(mean).collect())
    }
}
