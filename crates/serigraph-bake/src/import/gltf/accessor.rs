//! Reads accessors of any component type: interleaved, sparse or normalised.
//!
//! `gltf`'s own iterators panic on an accessor of an unexpected type, and know no quantised ones.

use gltf::Accessor;
use gltf::accessor::DataType;
use gltf::accessor::sparse::IndexType;

use super::document::File;
use crate::error::{Error, ErrorKind, Result};
use crate::limits;

/// `count` elements of `width` components each.
#[derive(Clone, Copy)]
struct Layout {
    component: DataType,
    normalized: bool,
    width: usize,
    count: usize,
}

impl File<'_> {
    /// The elements of an accessor that must have `N` components.
    pub fn read<const N: usize>(&self, accessor: &Accessor<'_>) -> Result<Vec<[f64; N]>> {
        let fault =
            |cause: &str| Error::malformed(format!("accessor {} {cause}", accessor.index()));
        let layout = Layout {
            component: accessor.data_type(),
            normalized: accessor.normalized(),
            width: accessor.dimensions().multiplicity(),
            count: accessor.count(),
        };
        if layout.width != N {
            return Err(fault(&format!(
                "has {} components where {N} are needed",
                layout.width
            )));
        }
        Error::check_limit(layout.count, limits::ELEMENTS, "elements in one accessor")?;
        let overrun = || fault("does not fit its buffer view");

        let mut elements = match accessor.view() {
            Some(view) => layout
                .decode(self.view(&view)?, accessor.offset(), view.stride())
                .ok_or_else(overrun)?,
            // Zeros take no bytes, but those of a sound file go with vertices or keys that do.
            None if layout.count > self.size => {
                let cause = format!(
                    "accessor {} claims {} elements, but has no data",
                    accessor.index(),
                    layout.count
                );
                return Err(Error::new(ErrorKind::TooLarge, cause));
            }
            None => vec![[0.0; N]; layout.count],
        };
        if let Some(sparse) = accessor.sparse() {
            let (indices, values, count) = (sparse.indices(), sparse.values(), sparse.count());
            let component = match indices.index_type() {
                IndexType::U8 => DataType::U8,
                IndexType::U16 => DataType::U16,
                IndexType::U32 => DataType::U32,
            };
            let indices = Layout {
                component,
                normalized: false,
                width: 1,
                count,
            }
            .decode::<1>(self.view(&indices.view())?, indices.offset(), None);
            let values = Layout { count, ..layout }.decode(
                self.view(&values.view())?,
                values.offset(),
                None,
            );
            for ([index], value) in indices
                .ok_or_else(overrun)?
                .into_iter()
                .zip(values.ok_or_else(overrun)?)
            {
                *elements
                    .get_mut(index as usize)
                    .ok_or_else(|| fault("has a sparse index past its end"))? = value;
            }
        }
        Ok(elements)
    }
}

impl Layout {
    fn decode<const N: usize>(
        self,
        view: &[u8],
        offset: usize,
        stride: Option<usize>,
    ) -> Option<Vec<[f64; N]>> {
        let Some(last) = self.count.checked_sub(1) else {
            return Some(Vec::new());
        };
        let size = self.component.size();
        let stride = stride.unwrap_or(size * N);
        let bytes = view
            .get(offset..)?
            .get(..last.checked_mul(stride)?.checked_add(size * N)?)?;
        let element =
            |i: usize| std::array::from_fn(|c| self.component(&bytes[i * stride + c * size..]));
        Some((0..self.count).map(element).collect())
    }

    fn component(self, b: &[u8]) -> f64 {
        let (value, full): (f64, f64) = match self.component {
            DataType::I8 => ((b[0] as i8).into(), 127.0),
            DataType::U8 => (b[0].into(), 255.0),
            DataType::I16 => (i16::from_le_bytes([b[0], b[1]]).into(), 32767.0),
            DataType::U16 => (u16::from_le_bytes([b[0], b[1]]).into(), 65535.0),
            DataType::U32 => return u32::from_le_bytes([b[0], b[1], b[2], b[3]]).into(),
            DataType::F32 => return f32::from_le_bytes([b[0], b[1], b[2], b[3]]).into(),
        };
        if self.normalized {
            (value / full).max(-1.0)
        } else {
            value
        }
    }
}
