use core::f64::consts::PI;
use std::collections::HashMap;
use std::vec::Vec;

use super::*;
use crate::Vertex;
use crate::exact::{cross, dot, floats, minus, unit};
use crate::mesh::{Cluster, Topology};

fn all() -> [&'static Mesh<'static>; 9] {
    [
        &QUAD,
        &CUBE,
        &SPHERE,
        &TORUS,
        sphere::<1>(),
        sphere::<4>(),
        torus::<1, 50>(),
        torus::<2, 1>(),
        torus::<4, 25>(),
    ]
}

fn triangles<'a>(mesh: &'a Mesh<'a>) -> Vec<(Cluster, [Vertex<'a>; 3])> {
    let Topology::Clustered {
        clusters,
        triangles,
    } = mesh.topology
    else {
        panic!("not clustered");
    };
    let of_cluster = |cluster: &Cluster| {
        let cluster = *cluster;
        let own = &triangles[cluster.first_triangle as usize..][..cluster.triangle_count.into()];
        own.iter().map(move |corners| {
            let vertex = |corner| {
                Vertex::new(
                    &mesh.attributes,
                    cluster.first_vertex as usize + usize::from(corner),
                )
            };
            (cluster, corners.map(vertex))
        })
    };
    clusters.iter().flat_map(of_cluster).collect()
}

fn positions(vertices: [Vertex<'_>; 3]) -> [[f64; 3]; 3] {
    vertices.map(|vertex| floats(vertex.position()))
}

#[test]
fn bounds_and_cones_hold_every_triangle() {
    for mesh in all() {
        let grid = mesh.attributes.grid;
        for (cluster, vertices) in triangles(mesh) {
            let [a, b, c] = positions(vertices);
            for position in [a, b, c] {
                let offset = minus(position, floats(grid.position(cluster.center)));
                assert!(dot(offset, offset).sqrt() * 16384.0 <= f64::from(cluster.radius));
                assert!((0..3).all(|i| position[i].abs() * 16384.0 <= f64::from(grid.half[i])));
            }
            if cluster.spread < 255 {
                let facing = unit(cross(minus(b, a), minus(c, a)));
                let cosine = dot(facing, unit(cluster.axis.map(f64::from)));
                assert!(cosine.min(1.0).acos() <= (f64::from(cluster.spread) / 255.0).asin());
            }
        }
    }
}

#[test]
fn solids_are_closed_and_have_their_volumes() {
    let torus_volume = 2.0 * PI * PI * 0.75 * 0.25 * 0.25;
    for (mesh, expected) in [
        (&CUBE, 8.0),
        (sphere::<4>(), 4.0 / 3.0 * PI),
        (torus::<4, 25>(), torus_volume),
    ] {
        let (mut edges, mut volume) = (HashMap::new(), 0.0);
        for (_, vertices) in triangles(mesh) {
            let [a, b, c] = positions(vertices);
            volume += dot(a, cross(b, c)) / 6.0;
            for i in 0..3 {
                let edge = (vertices[i].position(), vertices[(i + 1) % 3].position());
                assert_eq!(edges.insert(edge, ()), None);
            }
        }
        assert!(edges.keys().all(|&(a, b)| edges.contains_key(&(b, a))));
        assert!((volume / expected - 1.0).abs() < 0.04);
    }
    let counts = [&QUAD, &CUBE, &SPHERE, &TORUS].map(Mesh::triangle_count);
    assert_eq!(counts, [2, 12, 528, 576]);
}

#[test]
fn normals_point_out_and_tangents_follow_the_texture() {
    for mesh in [&QUAD, &CUBE, sphere::<4>(), torus::<4, 25>()] {
        for (_, vertices) in triangles(mesh) {
            let [a, b, c] = positions(vertices);
            let facing = unit(cross(minus(b, a), minus(c, a)));
            let [u, v] = [|uv: Uv| uv.u, |uv: Uv| uv.v]
                .map(|axis| vertices.map(|vertex| axis(vertex.uv()).to_num::<f64>()));
            // The direction in which one coordinate stays the same.
            let level = |[p, q, r]: [f64; 3]| {
                unit([0, 1, 2].map(|i| (b[i] - a[i]) * (r - p) - (c[i] - a[i]) * (q - p)))
            };
            for vertex in vertices {
                // A triangle is up to 11.25 degrees from its corner each way, and 0.95 is 18 degrees.
                let normal = vertex.normal();
                assert!(dot(floats(normal.to_vec3()), facing) > 0.95);
                // With v downwards, a texture that is not mirrored runs clockwise.
                assert!(dot(floats(normal.tangent().to_vec3()), level(v)) < -0.95);
                assert!(dot(floats(normal.bitangent().to_vec3()), level(u)) < -0.95);
            }
        }
    }
}
