//! One pass of an effect, as a material of its own.

use serigraph::prelude::*;
use serigraph::trace::Label;

/// One pass over one mesh.
pub(super) struct Layer<'a, T: Target> {
    pub mesh: Mesh<'a>,
    pub transform: Transform,
    /// The pass takes its shader from pass `index` of this.
    pub source: Box<dyn Material<T> + 'a>,
    pub index: usize,
    pub state: State,
    pub queue: Queue,
    pub label: Label,
}

impl<'a, T: Target> Layer<'a, T> {
    pub fn new(
        mesh: Mesh<'a>,
        transform: Transform,
        source: Box<dyn Material<T> + 'a>,
        index: usize,
    ) -> Option<Self> {
        let mut states = Vec::new();
        source.passes(&mut |pass| states.push(pass.get_state()));
        Some(Self {
            mesh,
            transform,
            state: *states.get(index)?,
            queue: source.queue(),
            source,
            index,
            label: Label::default(),
        })
    }

    /// For something that stands beside the model.
    pub fn named(mut self, name: &str) -> Self {
        self.label.name = name.into();
        self.label.pass = Some(format!("pass {}", self.index));
        self.label.parts = Some(0..0);
        self
    }
}

impl<T: Target> Material<T> for Layer<'_, T> {
    fn label(&self) -> Label {
        self.label.clone()
    }

    fn queue(&self) -> Queue {
        self.queue
    }

    fn passes(&self, run: &mut dyn FnMut(Pass<'_, T>)) {
        let mut index = 0;
        self.source.passes(&mut |pass| {
            if index == self.index {
                run(pass.state(self.state));
            }
            index += 1;
        });
    }
}
