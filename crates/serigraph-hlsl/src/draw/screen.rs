//! Copies of the frame, for `_CameraDepthTexture` and `GrabPass`.

use std::collections::BTreeMap;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicI32};

use serigraph::prelude::Size;
use serigraph::{Depth32, Readback, Rgba};

use super::inputs::pack;

/// A depth of 1, with 30 fraction bits.
pub(super) const FAR: i32 = 1 << 30;

/// What shaders read of the frame that they are drawn in. It takes no memory until one
/// [reserves](crate::Compiled::reserve) some. Make a new one for each frame.
#[derive(Debug)]
pub struct Screen {
    size: Size,
    depth: Option<Snapshot>,
    grabs: BTreeMap<String, Snapshot>,
}

impl Screen {
    /// For a frame of this size.
    pub fn new(size: Size) -> Self {
        Self {
            size,
            depth: None,
            grabs: BTreeMap::new(),
        }
    }

    pub(crate) fn reserve_depth(&mut self) {
        self.depth
            .get_or_insert_with(|| Snapshot::new(self.size, Kind::Depth));
    }

    pub(crate) fn reserve_grab(&mut self, name: &str) {
        let kind = if name == "_GrabTexture" {
            Kind::LatestColor
        } else {
            Kind::FirstColor
        };
        self.grabs
            .entry(name.into())
            .or_insert_with(|| Snapshot::new(self.size, kind));
    }

    pub(crate) fn depth(&self) -> Option<&Snapshot> {
        self.depth.as_ref()
    }

    pub(crate) fn grab(&self, name: &str) -> Option<&Snapshot> {
        self.grabs.get(name)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Kind {
    /// Copied once a frame.
    Depth,
    /// Copied once a frame, as a `GrabPass` with a name is.
    FirstColor,
    /// Copied for each object.
    LatestColor,
}

/// One buffer's values. They are atomic because each thread that draws a band fills its own rows.
#[derive(Debug)]
pub(crate) struct Snapshot {
    kind: Kind,
    size: Size,
    /// From the top left.
    values: Vec<AtomicI32>,
    is_copied: Vec<AtomicBool>,
}

impl Snapshot {
    fn new(size: Size, kind: Kind) -> Self {
        let size = Size::new(size.width.max(1), size.height.max(1));
        let values = (0..size.width as usize * size.height as usize)
            .map(|_| AtomicI32::new(if kind == Kind::Depth { FAR } else { 0 }))
            .collect();
        Self {
            kind,
            size,
            values,
            is_copied: (0..size.height).map(|_| AtomicBool::new(false)).collect(),
        }
    }

    /// The nearest pixel to a place with 16 fraction bits, where v runs up.
    pub(super) fn sample(&self, [u, v]: [i32; 2]) -> i32 {
        let pixel = |along: i32, side: u32| {
            ((i64::from(along) * i64::from(side)) >> 16).clamp(0, i64::from(side) - 1) as usize
        };
        let row = self.size.height as usize - 1 - pixel(v, self.size.height);
        self.values[row * self.size.width as usize + pixel(u, self.size.width)].load(Relaxed)
    }
}

impl Readback for Snapshot {
    fn row(&self, y: u32, pixels: &mut dyn Iterator<Item = (Rgba, Depth32)>) {
        let Some(is_copied) = self.is_copied.get(y as usize) else {
            return;
        };
        if is_copied.swap(true, Relaxed) && self.kind != Kind::LatestColor {
            return;
        }
        let width = self.size.width as usize;
        for (value, (color, depth)) in self.values[y as usize * width..][..width]
            .iter()
            .zip(pixels)
        {
            let bits = if self.kind == Kind::Depth {
                depth.to_bits().div_ceil(4) as i32
            } else {
                pack(color)
            };
            value.store(bits, Relaxed);
        }
    }
}
