//! Takes one pass out of a material.

use serigraph::prelude::*;

/// One pass of another material, in that material's queue.
///
/// Objects that share a queue and a centre draw in the order added, so each pass can have a mesh of
/// its own. To run a pass over several meshes before the next, give them one `Object::pivot`.
///
/// ```
/// use serigraph::prelude::*;
/// use serigraph_effects::{OnePass, Outline};
///
/// const INKED: Outline<Lambert<Rgba>> =
///     Outline::outer(Lambert::new(Rgba::WHITE), Rgba::BLACK, fx(0.05));
///
/// /// The line needs the smooth normals of `Model::outline_mesh`. The surface keeps its hard edges.
/// fn draw<'a>(
///     frame: &mut Frame<'_, 'a>,
///     mesh: &'a Mesh<'a>,
///     outline_mesh: &'a Mesh<'a>,
/// ) -> Result<(), serigraph::Error> {
///     frame.add(Object::new(outline_mesh).material(const { &OnePass::new(INKED, 0) }))?;
///     frame.add(Object::new(mesh).material(const { &OnePass::new(INKED, 1) }))
/// }
/// ```
#[derive(Clone, Copy, Debug)]
pub struct OnePass<M> {
    material: M,
    index: usize,
}

impl<M> OnePass<M> {
    /// Pass `index` of `material`, counted from 0. Past the last pass, it draws nothing.
    pub const fn new(material: M, index: usize) -> Self {
        Self { material, index }
    }
}

impl<T: Target, M: Material<T>> Material<T> for OnePass<M> {
    fn queue(&self) -> Queue {
        self.material.queue()
    }

    fn passes(&self, run: &mut dyn FnMut(Pass<'_, T>)) {
        let mut index = 0;
        self.material.passes(&mut |pass| {
            if index == self.index {
                run(pass);
            }
            index += 1;
        });
    }
}
