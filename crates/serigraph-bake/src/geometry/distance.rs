//! How far apart two surfaces are.

use glam::Vec3;

type Triangle = [Vec3; 3];

/// The most triangles in a leaf of the hierarchy.
const LEAF: usize = 8;

/// The Hausdorff distance: the farthest that a point of either surface is from the other. It is
/// sampled at corners, the middles of edges and centroids. Neither surface may be empty.
pub(super) fn hausdorff(a: Vec<Triangle>, b: Vec<Triangle>) -> f32 {
    let (a, b) = (Hierarchy::new(a), Hierarchy::new(b));
    let mut farthest = 0f32;
    for (from, to) in [(&b, &a), (&a, &b)] {
        for &[p, q, r] in &from.triangles {
            let middles = [p.midpoint(q), q.midpoint(r), r.midpoint(p)];
            for point in [p, q, r, (p + q + r) / 3.0].into_iter().chain(middles) {
                let mut nearest = f32::INFINITY;
                to.search(0, &to.triangles, point, farthest, &mut nearest);
                farthest = farthest.max(nearest);
            }
        }
    }
    farthest.sqrt()
}

/// A bounding volume hierarchy. Node `n` divides its triangles in halves, for nodes `2n + 1` and
/// `2n + 2`.
struct Hierarchy {
    triangles: Vec<Triangle>,
    boxes: Vec<[Vec3; 2]>,
}

impl Hierarchy {
    fn new(mut triangles: Vec<Triangle>) -> Self {
        fn divide(node: usize, triangles: &mut [Triangle], boxes: &mut [[Vec3; 2]]) {
            let corners = triangles.as_flattened().iter();
            let [low, high] = corners.fold([Vec3::INFINITY, Vec3::NEG_INFINITY], |[a, b], &p| {
                [a.min(p), b.max(p)]
            });
            boxes[node] = [low, high];
            if triangles.len() > LEAF {
                let (axis, half) = ((high - low).max_position(), triangles.len() / 2);
                let along = |[a, b, c]: &Triangle| a[axis] + b[axis] + c[axis];
                triangles.select_nth_unstable_by(half, |a, b| along(a).total_cmp(&along(b)));
                divide(2 * node + 1, &mut triangles[..half], boxes);
                divide(2 * node + 2, &mut triangles[half..], boxes);
            }
        }
        let leaves = triangles.len().div_ceil(LEAF).next_power_of_two();
        let mut boxes = vec![[Vec3::ZERO; 2]; 2 * leaves];
        divide(0, &mut triangles, &mut boxes);
        Self { triangles, boxes }
    }

    /// Lowers `nearest` to the squared distance from `point` to the node's `triangles`, but stops
    /// once it is `enough` or less.
    fn search(&self, node: usize, own: &[Triangle], point: Vec3, enough: f32, nearest: &mut f32) {
        let to_box = |node: usize| {
            let [low, high] = self.boxes[node];
            point.distance_squared(point.max(low).min(high))
        };
        if *nearest <= enough || to_box(node) >= *nearest {
            return;
        }
        if own.len() <= LEAF {
            let distances = own.iter().map(|triangle| squared_distance(point, triangle));
            *nearest = distances.fold(*nearest, f32::min);
            return;
        }
        let (first, second) = own.split_at(own.len() / 2);
        let mut children = [(2 * node + 1, first), (2 * node + 2, second)];
        if to_box(children[1].0) < to_box(children[0].0) {
            children.reverse();
        }
        for (child, own) in children {
            self.search(child, own, point, enough, nearest);
        }
    }
}

fn squared_distance(point: Vec3, &[a, b, c]: &Triangle) -> f32 {
    let (normal, edges) = ((b - a).cross(c - a), [(a, b), (b, c), (c, a)]);
    let is_inside = |&(from, to): &(Vec3, Vec3)| (to - from).cross(point - from).dot(normal) > 0.0;
    if edges.iter().all(is_inside) {
        let height = (point - a).dot(normal.normalize_or_zero());
        return height * height;
    }
    let to_edge = |(from, to): (Vec3, Vec3)| {
        let share =
            (point - from).dot(to - from) / from.distance_squared(to).max(f32::MIN_POSITIVE);
        point.distance_squared(from.lerp(to, share.clamp(0.0, 1.0)))
    };
    edges.map(to_edge).into_iter().fold(f32::INFINITY, f32::min)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_spike_and_a_filled_gap_both_count() {
        let tile = |x: u8| [Vec3::ZERO, Vec3::X, Vec3::Y].map(|p| p + Vec3::X * f32::from(x));
        let row = Vec::from_iter((0..41).map(tile));
        let mut spiked = row.clone();
        spiked[17][2].z = 3.0;
        assert_eq!(hausdorff(spiked, row.clone()), 3.0);

        // Tile 9 ends at x = 10 and tile 14 starts at x = 14, so the point (12, 1) is farthest.
        let mut gapped = row.clone();
        gapped.drain(10..14);
        assert_eq!(hausdorff(gapped, row), 2.0);
    }
}
