//! Joins patches that fit one cluster and lie close: leftovers, and small separate pieces.

use std::collections::VecDeque;

use glam::Vec3;

use super::{MOST_TRIANGLES, MOST_VERTICES, Patch, add_distinct, morton, to_vec3};

/// How many of the following patches, in Morton order, each one is tried against.
const WINDOW: usize = 24;
/// Patches may join while they stay within this many times a full cluster's usual radius,
const REACH: f32 = 2.0;
/// or within this many times the radius of the larger.
const GROWTH: f32 = 1.25;

pub(super) fn clusters(mut patches: Vec<Patch>, positions: &[[i16; 3]]) -> Vec<Vec<u32>> {
    let radius = |patch: &Patch, center: Vec3| {
        let points = patch
            .vertices
            .iter()
            .map(|&vertex| to_vec3(positions[vertex as usize]));
        points
            .map(|point| point.distance(center))
            .fold(0.0, f32::max)
    };
    let area: f32 = patches.iter().map(|patch| patch.area).sum();
    let vertices: usize = patches.iter().map(|patch| patch.vertices.len()).sum();
    // The radius of a flat disc with a full cluster's share of the surface.
    let usual = (area / vertices as f32 * MOST_VERTICES as f32 / std::f32::consts::PI).sqrt();
    let joint_radius = |a: &Patch, b: &Patch| {
        let count = a.triangles.len() + b.triangles.len();
        let mut new = b
            .vertices
            .iter()
            .filter(|vertex| !a.vertices.contains(vertex));
        if count > MOST_TRIANGLES || new.nth(MOST_VERTICES - a.vertices.len()).is_some() {
            return None;
        }
        let center = (a.centroid_sum + b.centroid_sum) / count as f32;
        let together = radius(a, center).max(radius(b, center));
        let larger = radius(a, a.center()).max(radius(b, b.center()));
        (together <= (REACH * usual).max(GROWTH * larger)).then_some(together)
    };

    patches.sort_by_cached_key(|patch| morton(patch.center()));
    let mut waiting = VecDeque::from(patches);
    let mut clusters = Vec::new();
    while let Some(mut patch) = waiting.pop_front() {
        loop {
            let others = waiting.iter().take(WINDOW).enumerate();
            let fitting = others.filter_map(|(at, other)| Some((at, joint_radius(&patch, other)?)));
            let tightest = fitting.min_by(|a, b| a.1.total_cmp(&b.1));
            let Some(other) = tightest.and_then(|(at, _)| waiting.remove(at)) else {
                break;
            };
            add_distinct(&mut patch.vertices, &other.vertices);
            patch.triangles.extend(other.triangles);
            patch.centroid_sum += other.centroid_sum;
        }
        clusters.push(patch.triangles);
    }
    clusters
}
