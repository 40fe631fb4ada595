//! A rectangle of values on the caller's memory: what the depth and stencil buffers are made of.

use core::fmt;

use embedded_graphics_core::geometry::{Point, Size};
use embedded_graphics_core::primitives::Rectangle;

/// One value for each pixel of a rectangle, row after row from the top.
#[derive(Debug)]
pub struct Plane<'a, T> {
    area: Rectangle,
    values: &'a mut [T],
}

impl<'a, T> Plane<'a, T> {
    /// A plane at (0, 0) on the start of `memory`, which keeps its contents.
    ///
    /// # Errors
    ///
    /// [`BufferTooSmall`] if `memory` has fewer elements than `size` has pixels.
    pub fn new(size: Size, memory: &'a mut [T]) -> Result<Self, BufferTooSmall> {
        let needed = u64::from(size.width) * u64::from(size.height);
        let error = BufferTooSmall {
            needed,
            given: memory.len(),
        };
        let values = usize::try_from(needed)
            .ok()
            .and_then(|len| memory.get_mut(..len))
            .ok_or(error)?;
        Ok(Self {
            area: Rectangle::new(Point::zero(), size),
            values,
        })
    }

    /// The same values with their top left corner at another pixel.
    #[must_use]
    pub const fn at(mut self, top_left: Point) -> Self {
        self.area.top_left = top_left;
        self
    }

    /// The pixels that have a value.
    pub const fn area(&self) -> Rectangle {
        self.area
    }

    /// The value of a pixel, if it is in the area.
    #[inline]
    pub fn get(&self, point: Point) -> Option<&T> {
        self.values.get(self.index(point)?)
    }

    /// The value of a pixel, if it is in the area.
    #[inline]
    pub fn get_mut(&mut self, point: Point) -> Option<&mut T> {
        self.values.get_mut(self.index(point)?)
    }

    /// The values of the row at `y`, if it is in the area.
    #[inline]
    pub fn row_mut(&mut self, y: i32) -> Option<&mut [T]> {
        let start = self.index(Point::new(self.area.top_left.x, y))?;
        self.values
            .get_mut(start..)?
            .get_mut(..self.area.size.width as usize)
    }

    /// Every value.
    pub const fn as_slice(&self) -> &[T] {
        self.values
    }

    /// Every value.
    pub const fn as_mut_slice(&mut self) -> &mut [T] {
        self.values
    }

    #[inline]
    fn index(&self, point: Point) -> Option<usize> {
        let within = |at: i32, start: i32, len: u32| {
            let offset = at.abs_diff(start);
            (at >= start && offset < len).then_some(offset as usize)
        };
        let Rectangle { top_left, size } = self.area;
        let x = within(point.x, top_left.x, size.width)?;
        let y = within(point.y, top_left.y, size.height)?;
        Some(y * size.width as usize + x)
    }
}

/// The memory given for a buffer has fewer elements than the buffer has pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct BufferTooSmall {
    needed: u64,
    given: usize,
}

impl fmt::Display for BufferTooSmall {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "the buffer needs {} elements and was given {}",
            self.needed, self.given
        )
    }
}

impl core::error::Error for BufferTooSmall {}

#[cfg(test)]
mod tests {
    extern crate std;
    use std::string::ToString;

    use super::*;

    #[test]
    fn values_lie_in_rows_from_the_corner() {
        let mut memory = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9];
        let mut plane = Plane::new(Size::new(3, 2), &mut memory)
            .unwrap()
            .at(Point::new(-1, 10));
        assert_eq!(
            plane.area(),
            Rectangle::new(Point::new(-1, 10), Size::new(3, 2))
        );
        for (x, y) in (-4..5).flat_map(|x| (7..15).map(move |y| (x, y))) {
            let inside = (-1..2).contains(&x) && (10..12).contains(&y);
            let expected = inside.then_some((y - 10) * 3 + x + 1);
            assert_eq!(plane.get(Point::new(x, y)).copied(), expected);
            assert_eq!(plane.get_mut(Point::new(x, y)).copied(), expected);
        }
        assert_eq!(plane.row_mut(10).unwrap(), [0, 1, 2]);
        assert_eq!(plane.row_mut(11).unwrap(), [3, 4, 5]);
        assert_eq!(plane.row_mut(12), None);
        assert_eq!(plane.as_slice(), [0, 1, 2, 3, 4, 5]);
        assert_eq!(plane.as_mut_slice(), [0, 1, 2, 3, 4, 5]);
    }

    #[test]
    fn far_points_do_not_wrap_into_the_area() {
        let mut memory = [0; 16];
        let plane = Plane::new(Size::new(4, 4), &mut memory)
            .unwrap()
            .at(Point::new_equal(i32::MAX));
        assert_eq!(plane.get(Point::new_equal(i32::MAX)), Some(&0));
        assert_eq!(plane.get(Point::new_equal(i32::MIN)), None);
    }

    #[test]
    fn short_memory_is_refused() {
        let error = Plane::new(Size::new(3, 2), &mut [0; 5]).unwrap_err();
        assert_eq!(
            error.to_string(),
            "the buffer needs 6 elements and was given 5"
        );
        assert!(Plane::new(Size::new_equal(1 << 16), &mut [0; 5]).is_err());
        assert!(Plane::new(Size::new_equal(u32::MAX), &mut [0; 5]).is_err());
        assert!(Plane::<u8>::new(Size::new(0, 7), &mut []).is_ok());
    }
}
