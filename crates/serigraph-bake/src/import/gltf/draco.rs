//! Primitives compressed by Draco.

use std::collections::BTreeMap;
use std::fmt::Display;

use draco_core::{
    DataType, DecodeLimits, DecoderBuffer, Mesh, MeshDecoder, PointAttribute, PointIndex,
};
use gltf::json::accessor::{ComponentType, GenericComponentType, Type};
use gltf::json::mesh::{Mode, Primitive, Semantic};
use gltf::json::validation::Checked;
use gltf::json::{Accessor, Index, Root};
use serde::Deserialize;

use super::buffers::Buffers;
use crate::error::{Error, Result};
use crate::memory;

pub(super) const EXTENSION: &str = "KHR_draco_mesh_compression";

/// No vertex has attributes of more bytes than this.
const MOST_VERTEX_BYTES: u64 = 256;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Stream {
    buffer_view: usize,
    /// The stream's identifier for each attribute that it holds.
    attributes: BTreeMap<Checked<Semantic>, u32>,
}

/// Gives each compressed primitive ordinary accessors.
pub(super) fn decompress(root: &mut Root, buffers: &mut Buffers) -> Result<()> {
    let mut meshes = std::mem::take(&mut root.meshes);
    let mut compressed = Vec::new();
    for (index, mesh) in meshes.iter_mut().enumerate() {
        for primitive in &mut mesh.primitives {
            let stream = (primitive.extensions.as_ref()).and_then(|all| all.others.get(EXTENSION));
            if let Some(stream) = stream
                && let Checked::Valid(Mode::Triangles | Mode::TriangleStrip) = primitive.mode
            {
                let stream = Stream::deserialize(stream).map_err(|cause| damaged(index, cause))?;
                compressed.push((
                    index,
                    stream,
                    declared_triangles(root, primitive),
                    primitive,
                ));
            }
        }
    }
    let counts = compressed.iter().map(|&(_, _, triangles, _)| triangles);
    memory::check_triangles(counts.fold(0, usize::saturating_add))?;

    for (index, stream, triangles, primitive) in compressed {
        // The stream may not claim more than its accessors do, which have been checked.
        let limits = DecodeLimits::default()
            .with_max_faces(triangles as u64)
            .with_max_points(3 * triangles as u64)
            .with_max_decoded_bytes(3 * triangles as u64 * MOST_VERTEX_BYTES);
        let mut source =
            DecoderBuffer::new(buffers.view(root, stream.buffer_view)?).with_limits(limits);
        let mut mesh = Mesh::new();
        (MeshDecoder::new().decode(&mut source, &mut mesh))
            .map_err(|cause| damaged(index, cause))?;

        for (semantic, accessor) in &mut primitive.attributes {
            let Some(&id) = stream.attributes.get(semantic) else {
                continue;
            };
            let declared = root.accessors[accessor.value()].clone();
            let attribute = mesh.attribute_by_unique_id(id);
            let values = attribute.and_then(|attribute| Values::of(attribute, mesh.num_points()));
            let values =
                values.ok_or_else(|| damaged(index, format!("attribute {id} cannot be read")))?;
            *accessor = values.add(declared, root, buffers);
        }
        let any = root.accessors[positions(primitive).value()].clone();
        primitive.indices = Some(Values::indices(&mesh).add(any, root, buffers));
        primitive.mode = Checked::Valid(Mode::Triangles);
    }
    root.meshes = meshes;
    Ok(())
}

/// Primitives without positions have been dropped.
fn positions(primitive: &Primitive) -> Index<Accessor> {
    primitive.attributes[&Checked::Valid(Semantic::Positions)]
}

fn declared_triangles(root: &Root, primitive: &Primitive) -> usize {
    let corners = primitive.indices.unwrap_or(positions(primitive));
    let corners = usize::try_from(root.accessors[corners.value()].count.0).unwrap_or(usize::MAX);
    match primitive.mode {
        Checked::Valid(Mode::Triangles) => corners / 3,
        _ => corners,
    }
}

/// The elements of one accessor, tightly packed.
struct Values {
    bytes: Vec<u8>,
    count: usize,
    component: ComponentType,
    shape: Type,
}

impl Values {
    fn of(attribute: &PointAttribute, count: usize) -> Option<Self> {
        let component = match attribute.data_type() {
            DataType::Int8 => ComponentType::I8,
            DataType::Uint8 => ComponentType::U8,
            DataType::Int16 => ComponentType::I16,
            DataType::Uint16 => ComponentType::U16,
            DataType::Uint32 => ComponentType::U32,
            DataType::Float32 => ComponentType::F32,
            _ => return None,
        };
        let width = usize::from(attribute.num_components());
        let shape =
            *[Type::Scalar, Type::Vec2, Type::Vec3, Type::Vec4].get(width.checked_sub(1)?)?;
        let stride = usize::try_from(attribute.byte_stride()).ok()?;
        let mut bytes = Vec::new();
        for point in 0..u32::try_from(count).ok()? {
            // Points share the values that are equal.
            let start =
                (attribute.mapped_index(PointIndex(point)).0 as usize).checked_mul(stride)?;
            let value = attribute.buffer().data().get(start..)?;
            bytes.extend_from_slice(value.get(..width * component.size())?);
        }
        Some(Self {
            bytes,
            count,
            component,
            shape,
        })
    }

    fn indices(mesh: &Mesh) -> Self {
        let corners = mesh.faces().as_flattened();
        Self {
            bytes: corners
                .iter()
                .flat_map(|point| point.0.to_le_bytes())
                .collect(),
            count: corners.len(),
            component: ComponentType::U32,
            shape: Type::Scalar,
        }
    }

    /// Adds an accessor, which is normalised if `declared` is. That one may be shared, so it stays.
    fn add(self, declared: Accessor, root: &mut Root, buffers: &mut Buffers) -> Index<Accessor> {
        let view = buffers.add(root, self.bytes);
        let accessor = Accessor {
            buffer_view: Some(root.push(view)),
            byte_offset: None,
            count: self.count.into(),
            component_type: Checked::Valid(GenericComponentType(self.component)),
            type_: Checked::Valid(self.shape),
            sparse: None,
            ..declared
        };
        root.push(accessor)
    }
}

fn damaged(mesh: usize, cause: impl Display) -> Error {
    Error::malformed(format!("the Draco data of mesh {mesh} is damaged: {cause}"))
}
