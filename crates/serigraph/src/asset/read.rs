//! Finds a model's slices in a blob, and checks that they agree with each other.

use super::Model;
use super::blob::{Blob, Span, get, some};
use super::clip::Rig;
use super::material::Materials;
use crate::mesh::{Attributes, Cluster, Grid, Positions, Topology};
use crate::{Mesh, Vec3};

const MOST_VERTICES: u8 = 48;
const MOST_TRIANGLES: u8 = 64;

pub(super) const fn model(blob: Blob<'_>) -> Option<Model<'_>> {
    let positions: &[[i16; 3]] = some!(blob.records::<i16, 3, _>(b"POSN"));
    let triangles: &[[u8; 3]] = some!(blob.records::<u8, 3, _>(b"TRIS"));
    let clusters: &[Cluster] = some!(blob.records::<u32, 6, _>(b"CLUS"));
    let attributes = Attributes {
        grid: some!(grid(some!(blob.section(b"GRID")))),
        positions: Positions::OnGrid(positions),
        normals: some!(one_each(blob.section(b"NORM"), positions)),
        uvs: some!(one_each(blob.records::<u32, 2, _>(b"TEXC"), positions)),
        colors: some!(one_each(blob.section(b"COLR"), positions)),
    };
    let part_ends = some!(blob.section(b"ENDS"));
    let model = Model {
        mesh: Mesh {
            attributes,
            topology: Topology::Clustered {
                clusters,
                triangles,
            },
            part_ends,
        },
        outline_normals: some!(one_each(blob.section(b"SMTH"), positions)),
        facets: some!(blob.records::<u16, 8, _>(b"ADJC")),
        parts: some!(blob.records::<u32, 7, _>(b"PART")),
        materials: Materials {
            records: some!(blob.records::<u32, 6, _>(b"MATL")),
            textures: some!(blob.records::<u32, 11, _>(b"TEXR")),
            texel_data: some!(blob.section(b"TEXD")),
        },
        rig: Rig {
            joints: some!(blob.records::<u32, 32, _>(b"JOIN")),
            clips: some!(blob.records::<u32, 5, _>(b"CLIP")),
            tracks: some!(blob.records::<u32, 4, _>(b"TRAK")),
            keys: some!(blob.records::<u32, 5, _>(b"KEYS")),
        },
        names: some!(blob.section(b"NAME")),
    };
    if part_ends.len() != model.parts.len() || model.materials.records.len() > u16::MAX as usize {
        return None;
    }

    let mut index = 0;
    while let Some(cluster) = get(clusters, index) {
        some!(
            Span {
                first: cluster.first_vertex,
                count: cluster.vertex_count as u32
            }
            .of(positions)
        );
        some!(
            Span {
                first: cluster.first_triangle,
                count: cluster.triangle_count as u32
            }
            .of(triangles)
        );
        if cluster.vertex_count > MOST_VERTICES || cluster.triangle_count > MOST_TRIANGLES {
            return None;
        }
        index += 1;
    }
    index = 0;
    while index < model.parts.len() {
        some!(model.part(index));
        index += 1;
    }
    index = 0;
    while let Some(texture) = get(model.materials.textures, index) {
        some!(texture.image(model.materials.texel_data));
        index += 1;
    }
    index = 0;
    while index < model.rig.clips.len() {
        some!(model.clip(index));
        index += 1;
    }
    Some(model)
}

const fn grid(words: &[i32]) -> Option<Grid> {
    match *words {
        [
            x,
            y,
            z,
            exponent @ -30..=0,
            wide @ 0..=32767,
            high @ 0..=32767,
            deep @ 0..=32767,
        ] => Some(Grid {
            center: Vec3::from_bits([x, y, z]),
            half: [wide as i16, high as i16, deep as i16],
            exponent: exponent as i8,
        }),
        _ => None,
    }
}

/// An attribute is absent, or has an element for each vertex.
const fn one_each<'a, E>(attribute: Option<&'a [E]>, positions: &[[i16; 3]]) -> Option<&'a [E]> {
    match attribute {
        Some(elements) if elements.is_empty() || elements.len() == positions.len() => attribute,
        _ => None,
    }
}
