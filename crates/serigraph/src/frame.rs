//! Collects a frame's objects and puts them in order.

use core::ops::Range;

use embedded_graphics_core::geometry::Size;
use serigraph_raster::internal::{Loops, MAX_SIDE, Viewport};
use serigraph_sort::{Distance, RenderQueue, Slot, Sorted};

use crate::draw::{Draw, Geometry, UNBOUNDED};
use crate::geometry::{ClipMatrix, View};
use crate::mesh::indices_fit;
use crate::{
    Background, Camera, ClipVertex, Depth32, Error, Format, Fx, Lighting, Material, Mesh, Painter,
    Queue, Rgba, Scratch, Target, Transform, Vec3,
};

/// Room for one object in a [`Frame`]. Make an array of `DrawSlot::EMPTY`.
pub type DrawSlot<'a, T = Format> = Slot<Draw<'a, T>>;

/// What the buffers hold before anything is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[must_use]
pub struct Clear {
    pub(crate) color: Option<Rgba>,
    pub(crate) depth: Depth32,
    pub(crate) stencil: u8,
}

impl Clear {
    /// Leaves the colour buffer as it is, so that the frame is drawn over it. Depth starts at the
    /// far plane, and stencil at 0.
    pub const KEEP_COLOR: Self = Self {
        color: None,
        depth: Depth32::FAR,
        stencil: 0,
    };

    /// This colour, the far plane and stencil 0.
    pub const fn color(color: Rgba) -> Self {
        Self {
            color: Some(color),
            ..Self::KEEP_COLOR
        }
    }

    /// Sets the depth. A 16-bit buffer takes the top 16 bits.
    pub const fn depth(self, depth: Depth32) -> Self {
        Self { depth, ..self }
    }

    /// Sets the stencil value.
    pub const fn stencil(self, stencil: u8) -> Self {
        Self { stencil, ..self }
    }
}

impl Default for Clear {
    fn default() -> Self {
        Self::color(Rgba::BLACK)
    }
}

/// What all of a frame's draws share.
#[derive(Clone, Copy)]
pub(crate) struct Setting {
    pub view: View,
    pub lighting: Lighting,
    pub clear: Clear,
    pub loops: Loops,
}

/// A list of objects to draw. Nothing is drawn until it is [prepared](Self::prepare).
///
/// Queues draw in rising order. Within one, objects draw from near to far by the distance to
/// their pivot, or from far to near above queue 2500; ties keep the order of submission.
pub struct Frame<'s, 'a, T: Target = Format> {
    setting: Setting,
    queue: RenderQueue<'s, Draw<'a, T>>,
}

/// How an object looks and when it is drawn.
pub(crate) struct Appearance<'a, T: Target> {
    pub material: &'a dyn Material<T>,
    /// See `Material::passes_of`.
    pub variant: u16,
    pub queue: Queue,
    /// In the world.
    pub pivot: Vec3,
}

impl<'s, 'a, T: Target> Frame<'s, 'a, T> {
    /// An empty frame, up to 8192 pixels each way, with room for an object in each slot. It
    /// clears to black and has [`Lighting::DEFAULT`].
    pub fn new(
        size: Size,
        camera: &Camera,
        slots: &'s mut [DrawSlot<'a, T>],
    ) -> Result<Self, Error> {
        check_size(size)?;
        let viewport = Viewport {
            width: size.width as i32,
            height: size.height as i32,
        };
        let setting = Setting {
            view: View::new(camera, viewport)?,
            lighting: Lighting::DEFAULT,
            clear: Clear::default(),
            loops: Loops::Fastest,
        };
        Ok(Self {
            setting,
            queue: RenderQueue::new(slots),
        })
    }

    /// Sets what the buffers start from.
    pub fn set_clear(&mut self, clear: Clear) {
        self.setting.clear = clear;
    }

    /// Sets the light.
    pub fn set_lighting(&mut self, lighting: Lighting) {
        self.setting.lighting = lighting;
    }

    /// Sends every pass down the general path, which tests compare the fused loops with.
    #[doc(hidden)]
    pub fn force_general_path(&mut self) {
        self.setting.loops = Loops::General;
    }

    /// Keeps every pass from the vector loops, which tests compare with the scalar ones.
    #[doc(hidden)]
    pub fn force_scalar_path(&mut self) {
        self.setting.loops = Loops::Scalar;
    }

    /// Adds a mesh. One that is out of sight takes no slot.
    pub fn submit(
        &mut self,
        mesh: &'a Mesh<'a>,
        material: &'a dyn Material<T>,
        transform: Transform,
    ) -> Result<(), Error> {
        self.submit_range(
            mesh,
            mesh.whole(),
            &Appearance::of(material, &transform),
            &transform,
        )
    }

    /// Adds a mesh with a material for each of its parts. Each part takes a slot, and is sorted
    /// in its own material's queue.
    pub fn submit_parts(
        &mut self,
        mesh: &'a Mesh<'a>,
        materials: &[&'a dyn Material<T>],
        transform: Transform,
    ) -> Result<(), Error> {
        if materials.len() != mesh.part_count() {
            return Err(Error::MaterialCount);
        }
        materials
            .iter()
            .enumerate()
            .try_for_each(|(part, &material)| {
                self.submit_range(
                    mesh,
                    mesh.part(part),
                    &Appearance::of(material, &transform),
                    &transform,
                )
            })
    }

    /// Adds triangles that are already in clip space. They are sorted as if at the eye, so in one
    /// queue such lists draw in the order given.
    pub fn submit_clip_space(
        &mut self,
        vertices: &'a [ClipVertex],
        triangles: &'a [[u16; 3]],
        material: &'a dyn Material<T>,
    ) -> Result<(), Error> {
        if !indices_fit(triangles, vertices.len()) {
            return Err(Error::IndexOutOfRange);
        }
        self.submit_unplaced(
            vertices,
            triangles,
            material,
            material.queue(),
            Distance::ZERO,
        )
    }

    fn submit_unplaced(
        &mut self,
        vertices: &'a [ClipVertex],
        triangles: &'a [[u16; 3]],
        material: &'a dyn Material<T>,
        queue: Queue,
        distance: Distance,
    ) -> Result<(), Error> {
        let draw = Draw {
            geometry: Geometry::ClipSpace(vertices, triangles),
            range: 0..triangles.len() as u32,
            material,
            variant: 0,
            transform: Transform::IDENTITY,
            matrix: ClipMatrix::default(),
            rows: self.setting.view.all_rows(),
        };
        self.queue
            .push(queue, distance, draw)
            .map_err(|_| Error::QueueFull)
    }

    /// Adds a background, at the end of queue 2500. It takes a slot.
    pub fn submit_background(&mut self, background: &'a Background) -> Result<(), Error> {
        let (queue, distance) = match T::HAS_DEPTH {
            true => (
                Queue::new(2500),
                Distance::between([Fx::MIN; 3], [Fx::MAX; 3]),
            ),
            false => (Queue::new(0), Distance::new(Fx::MIN)),
        };
        self.submit_unplaced(&[], &[], &background.0, queue, distance)
    }

    /// Adds some of a mesh's clusters or listed triangles.
    #[inline(never)]
    pub(crate) fn submit_range(
        &mut self,
        mesh: &'a Mesh<'a>,
        range: Range<u32>,
        &Appearance {
            material,
            variant,
            queue,
            pivot,
        }: &Appearance<'a, T>,
        transform: &Transform,
    ) -> Result<(), Error> {
        let (mut reach, mut z_clip) = (Fx::ZERO, true);
        material.passes_of(variant, &mut |pass| {
            reach = reach.max(pass.program.reach().saturating_abs());
            z_clip &= pass.state.get_z_clip();
        });
        let (view, grid) = (&self.setting.view, &mesh.attributes.grid);
        let mut matrix = ClipMatrix::new(view, transform, grid);
        let rows = match reach {
            _ if reach == Fx::ZERO => matrix.extent().rows(view.viewport, z_clip),
            // No reach in the object's units would do: a transform may shrink it to nothing.
            _ if reach == UNBOUNDED => Some(view.all_rows()),
            _ => (ClipMatrix::new(view, transform, &grid.grown(reach)).extent())
                .rows(view.viewport, z_clip),
        };
        let Some(rows) = rows else {
            return Ok(());
        };
        matrix.mirrored = transform.rough_inverse().1;
        let geometry = Geometry::Mesh(mesh);
        let draw = Draw {
            geometry,
            range,
            material,
            variant,
            transform: *transform,
            matrix,
            rows,
        };
        self.queue
            .push(queue, view.distance(pivot), draw)
            .map_err(|_| Error::QueueFull)
    }

    /// Sorts the objects.
    pub fn prepare(self) -> PreparedFrame<'s, T> {
        PreparedFrame {
            setting: self.setting,
            draws: self.queue.sort(),
        }
    }
}

pub(crate) fn check_size(size: Size) -> Result<(), Error> {
    let fits = |side| (1..=MAX_SIDE).contains(&side);
    if fits(size.width) && fits(size.height) {
        Ok(())
    } else {
        Err(Error::FrameSize)
    }
}

impl<'a, T: Target> Appearance<'a, T> {
    fn of(material: &'a dyn Material<T>, transform: &Transform) -> Self {
        Self {
            material,
            variant: 0,
            queue: material.queue(),
            pivot: transform.origin,
        }
    }
}

/// A frame that is ready to draw. It is immutable and `Sync`, so any number of cores or threads
/// can draw its bands, each with a [`Painter`] of its own.
pub struct PreparedFrame<'a, T: Target = Format> {
    pub(crate) setting: Setting,
    pub(crate) draws: Sorted<'a, Draw<'a, T>>,
}

impl<T: Target> PreparedFrame<'_, T> {
    /// The frame's width and height.
    pub fn size(&self) -> Size {
        let Viewport { width, height } = self.setting.view.viewport;
        Size::new(width as u32, height as u32)
    }

    /// Something to draw bands with.
    #[inline(always)]
    pub fn painter<'p>(&'p self, scratch: Scratch<'p, T>) -> Painter<'p, T> {
        Painter::new(self, scratch)
    }
}
