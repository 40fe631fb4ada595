//! A triangle that is being sorted.

use glam::DVec3;

use crate::scene::Triangle;

#[derive(Clone, Copy)]
pub(crate) struct Face {
    pub triangle: Triangle,
    /// The number of the part that gives it its material.
    pub part: usize,
    pub(super) is_two_sided: bool,
    /// How far it may reach through a plane without being cut.
    pub(super) overhang: f64,
}

impl Face {
    pub fn new(triangle: Triangle, part: usize, is_two_sided: bool) -> Self {
        Self {
            triangle,
            part,
            is_two_sided,
            overhang: 0.0,
        }
    }

    pub(super) fn area(&self) -> f64 {
        self.triangle.area_vector().length()
    }

    pub(super) fn centroid(&self) -> DVec3 {
        self.triangle.positions().into_iter().sum::<DVec3>() / 3.0
    }

    /// Its front alone, or its back as the front of a reversed triangle.
    pub(super) fn side(mut self, is_back: bool) -> Self {
        if is_back {
            self.triangle.corners.swap(1, 2);
            for corner in &mut self.triangle.corners {
                corner.normal = -corner.normal;
            }
        }
        Self {
            is_two_sided: false,
            ..self
        }
    }
}
