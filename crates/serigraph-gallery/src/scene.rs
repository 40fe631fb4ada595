//! The description of a scene.

use serigraph::Error;
use serigraph::prelude::*;
use serigraph::present::{Presenter, Viewpoint};

/// An animation whose every frame is a function of its number.
///
/// It is plain data, so a firmware that picks one in a `const` links no other.
#[derive(Clone, Copy)]
pub struct Scene {
    /// What `--scene` calls it.
    pub name: &'static str,
    /// One line on what it shows.
    pub about: &'static str,
    /// After how many frames it repeats.
    pub frames: u32,
    /// Memory that it needs for a whole frame, such as a shadow map.
    pub extra_words: usize,
    /// Where a frame is seen from.
    pub view: fn(frame: u32) -> Viewpoint,
    /// Builds a frame, on the stack and without floating point, and shows it on the presenter.
    pub draw: fn(SceneInput<'_>, &mut dyn Presenter) -> Result<(), Error>,
}

/// The input from which a scene builds one frame.
pub struct SceneInput<'a> {
    /// The frame's number, below [`Scene::frames`].
    pub frame: u32,
    /// The scene's own camera, unless a viewer has moved it.
    pub camera: Camera,
    /// At least [`Scene::extra_words`], with any contents.
    pub extra: &'a mut [u32],
}

impl Scene {
    /// Shows frame number `frame`, which wraps round, from the scene's own view.
    pub fn show(
        &self,
        frame: u32,
        extra: &mut [u32],
        presenter: &mut dyn Presenter,
    ) -> Result<(), Error> {
        self.show_from(&self.view_at(frame), frame, extra, presenter)
    }

    /// The scene's own view of frame number `frame`, which wraps round.
    pub fn view_at(&self, frame: u32) -> Viewpoint {
        (self.view)(frame % self.frames)
    }

    /// Shows a frame from another view.
    pub fn show_from(
        &self,
        view: &Viewpoint,
        frame: u32,
        extra: &mut [u32],
        presenter: &mut dyn Presenter,
    ) -> Result<(), Error> {
        let camera = view.camera(presenter.size());
        (self.draw)(
            SceneInput {
                frame: frame % self.frames,
                camera,
                extra,
            },
            presenter,
        )
    }
}
