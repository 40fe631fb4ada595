//! Puts blended triangles in an order that is from far to near, wherever the eye is.
//!
//! The result is a binary space partitioning tree, which the renderer walks with no memory of its
//! own. Back faces become triangles of their own, and all are drawn with back faces culled. Many
//! shapes then have one order that suits every view: a convex shell, nested shells or parallel
//! panes. A set with such an order is a leaf, and only other sets are divided by a plane.

mod cut;
mod face;
mod occlusion;
mod plane;

use self::cut::Cuts;
pub(crate) use self::face::Face;
pub(crate) use self::plane::Plane;
use super::bounding_sphere;
use super::connectivity::Components;
use crate::scene::Triangle;

/// The share of the faces, and of their area, that a leaf's order may have wrong in a mean view.
const TOLERANCE: f64 = 0.002;
/// A leaf is allowed the error of at least this share of all faces. Otherwise saddles, which have
/// no exact order at any scale, would be divided down to single triangles.
const LEAST_SHARE: f64 = 1.0 / 64.0;
/// A face is cut if it reaches through a plane by more than this share of its component's size.
const CUT_SHARE: f64 = 1.0 / 128.0;
/// Ordering a leaf compares every pair of its faces. This bounds the faces in a leaf,
const LARGEST_LEAF: usize = 1024;
/// and this the pairs in all leaves, unless leaves would be smaller than a cluster.
const PAIRS: usize = 1 << 21;
const SMALLEST_LIMIT: usize = 48;
const DEEPEST: u32 = 32;
/// The most triangles that are tested for being convex.
const LARGEST_CONVEX: usize = 8192;

/// Leaves of type `L`. The first child of a split is behind its plane.
pub(crate) enum Tree<L> {
    Leaf(L),
    Split(Plane, Box<[Tree<L>; 2]>),
}

impl<L> Tree<L> {
    /// Trees that are drawn in the order given, as one. There must be at least one.
    pub fn sequence(mut trees: Vec<Self>) -> Self {
        if trees.len() == 1 {
            return trees.remove(0);
        }
        let later = trees.split_off(trees.len() / 2);
        Self::Split(Plane::NONE, Box::new([trees, later].map(Self::sequence)))
    }

    /// Those behind each plane come first.
    pub fn leaves(&self) -> Vec<&L> {
        match self {
            Self::Leaf(leaf) => vec![leaf],
            Self::Split(_, sides) => sides.iter().flat_map(Self::leaves).collect(),
        }
    }

    /// Converts the leaves, in the order of [`leaves`](Self::leaves).
    pub fn map<M>(self, convert: &mut impl FnMut(L) -> M) -> Tree<M> {
        match self {
            Self::Leaf(leaf) => Tree::Leaf(convert(leaf)),
            Self::Split(plane, sides) => {
                Tree::Split(plane, Box::new(sides.map(|side| side.map(convert))))
            }
        }
    }
}

impl Tree<Vec<Face>> {
    /// Every face of the result is one-sided. `faces` are in the order that coplanar ones keep.
    pub fn new(mut faces: Vec<Face>) -> Self {
        faces.retain(|face| face.area() > 0.0);
        let components = Components::new(faces.iter().map(|face| &face.triangle));
        for (face, size) in faces.iter_mut().zip(components.sizes()) {
            face.overhang = CUT_SHARE * size;
        }
        let mut builder = Builder {
            cuts: Cuts::new(faces.len() / 2 + 256),
            largest_leaf: (PAIRS / faces.len().max(1)).clamp(SMALLEST_LIMIT, LARGEST_LEAF),
            least_count: LEAST_SHARE * faces.len() as f64,
            least_area: LEAST_SHARE * faces.iter().map(Face::area).sum::<f64>(),
        };
        let tree = builder.build(faces, DEEPEST);
        // A cut also divides the neighbour across each edge, which may be in a finished leaf.
        tree.map(&mut |faces| {
            let pieces = faces.into_iter().flat_map(|face| builder.cuts.pieces(face));
            pieces.collect()
        })
    }

    /// The most runs of faces with the same part, in any view. Each takes a draw slot.
    pub fn runs(&self) -> usize {
        self.runs_and_only_part().0
    }

    fn runs_and_only_part(&self) -> (usize, Option<usize>) {
        match self {
            Self::Leaf(faces) => {
                let runs = faces.chunk_by(|a, b| a.part == b.part).count();
                (runs, (runs == 1).then(|| faces[0].part))
            }
            Self::Split(_, sides) => match sides.each_ref().map(Self::runs_and_only_part) {
                [one @ (_, Some(_)), other] if one == other => one,
                [(behind, _), (in_front, _)] => (behind + in_front, None),
            },
        }
    }
}

struct Builder {
    cuts: Cuts,
    largest_leaf: usize,
    least_count: f64,
    least_area: f64,
}

impl Builder {
    fn build(&mut self, faces: Vec<Face>, depth: u32) -> Tree<Vec<Face>> {
        let allowed = occlusion::Error {
            faces: TOLERANCE * self.least_count.max(faces.len() as f64),
            area: TOLERANCE * self.least_area.max(faces.iter().map(Face::area).sum()),
        };
        if faces.len() <= self.largest_leaf
            && let Some(ordered) = occlusion::order(&faces, allowed)
        {
            return Tree::Leaf(ordered);
        }
        let Some(plane) = Plane::dividing(&faces).filter(|_| depth > 0) else {
            return Tree::Leaf(self.best_order(&faces));
        };
        match self.cuts.divide(faces, &plane) {
            [all, none] | [none, all] if none.is_empty() => Tree::Leaf(self.best_order(&all)),
            sides => Tree::Split(
                plane,
                Box::new(sides.map(|side| self.build(side, depth - 1))),
            ),
        }
    }

    /// For faces that no plane divides.
    fn best_order(&self, faces: &[Face]) -> Vec<Face> {
        let ordered = |some| occlusion::order(some, occlusion::Error::ANY).unwrap_or_default();
        faces.chunks(self.largest_leaf).flat_map(ordered).collect()
    }
}

/// The shapes that need no tree.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Shape {
    /// In one plane, so any order is right.
    Flat,
    /// On a convex hull and facing out, so it is enough to draw back faces before front faces.
    Convex,
    /// Any other, or one that is too large to test.
    Other,
}

impl Shape {
    pub fn of(triangles: &[Triangle]) -> Self {
        if triangles.len() > LARGEST_CONVEX {
            return Self::Other;
        }
        let all = Vec::from_iter(triangles.iter().flat_map(Triangle::positions));
        let (_, firsts) = super::weld(all.iter().copied().map(super::position_key));
        let points = Vec::from_iter(firsts.into_iter().map(|first| all[first].to_array()));
        // Text formats round positions by about this much.
        let margin = 1e-4 * bounding_sphere(all.iter().copied()).1;
        let mut shape = Self::Flat;
        for triangle in triangles {
            let normal = triangle.area_vector().normalize_or_zero();
            let offset = normal.dot(triangle.corners[0].position);
            for [x, y, z] in &points {
                let height = normal.x * x + normal.y * y + normal.z * z - offset;
                if height > margin {
                    return Self::Other;
                } else if height < -margin {
                    shape = Self::Convex;
                }
            }
        }
        shape
    }
}
