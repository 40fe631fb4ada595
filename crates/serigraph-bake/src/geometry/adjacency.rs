//! Which triangles meet at each edge, for shadow volumes.

use std::collections::HashMap;

use serigraph_format::Facet;

use super::packed::PackedMesh;
use super::vertex::pack_normal;
use crate::error::{Error, Result};

const NONE: u16 = Facet::NO_NEIGHBOR;

/// One for each triangle. An edge is paired with at most one other, which has the same ends and
/// runs the other way, so the volume of any mesh is closed.
pub(crate) fn facets(mesh: &PackedMesh) -> Result<Vec<Facet>> {
    let clusters = mesh.part_clusters();
    let (triangles, vertices) =
        (clusters.last()).map_or((0, 0), |last| (last.triangles.end, last.vertices.end));
    Error::check_limit(triangles, NONE.into(), "triangles with adjacency")?;
    Error::check_limit(vertices, 1 << 16, "vertices with adjacency")?;
    let mut facets: Vec<Facet> = Vec::with_capacity(triangles);
    let mut waiting: HashMap<_, Vec<(usize, usize)>> = HashMap::new();
    for cluster in clusters {
        for triangle in &mesh.triangles[cluster.triangles.clone()] {
            let corners = triangle.map(|corner| cluster.vertices.start + usize::from(corner));
            let points = corners.map(|corner| mesh.vertices[corner].place());
            let [a, b, c] = corners.map(|corner| mesh.vertices[corner].point());
            let index = facets.len();
            facets.push(Facet {
                corners: corners.map(|corner| corner as u16),
                neighbors: [NONE; 3],
                normal: pack_normal((b - a).cross(c - a).normalize_or_zero().as_vec3()),
            });
            for edge in 0..3 {
                let (from, to) = (points[edge], points[(edge + 1) % 3]);
                match waiting.get_mut(&(to, from)).and_then(Vec::pop) {
                    Some((other, its_edge)) => {
                        facets[other].neighbors[its_edge] = index as u16;
                        facets[index].neighbors[edge] = other as u16;
                    }
                    None => waiting.entry((from, to)).or_default().push((index, edge)),
                }
            }
        }
    }
    Ok(facets)
}
