//! A compiled shader, and the material that draws with it.

use std::path::Path;

use serigraph::trace::Label;
use serigraph::{Pass, Queue, State, Target};
use serigraph_shaderlab::{Diagnostic, Material, Severity};

use crate::draw::{Images, Interpreter, MainLight, Runnable, Screen};
use crate::pass::CompiledProgram;
use crate::settings::OPAQUE_TEXTURE;
use crate::source::{Problem, Sources};

/// A `.shader` file whose passes are ready to draw.
#[derive(Debug)]
pub struct Compiled {
    pub(crate) material: Material,
    pub(crate) passes: Vec<CompiledPass>,
    pub(crate) notices: Vec<Diagnostic>,
    pub(crate) sources: Sources,
}

#[derive(Debug)]
pub(crate) struct CompiledPass {
    state: State,
    grabs: Vec<String>,
    pub code: Runnable,
}

impl CompiledPass {
    pub fn new(
        pass: &serigraph_shaderlab::Pass,
        program: CompiledProgram,
        images: &Images,
    ) -> Self {
        // A surface shader tests its own alpha, before the lighting can change it.
        let state = if program.is_surface {
            pass.state().cutoff(0)
        } else {
            pass.state()
        };
        Self {
            state,
            grabs: pass.grabs().into(),
            code: Runnable::new(program, images),
        }
    }
}

impl Compiled {
    /// The file's properties, queue and render state.
    pub fn shader_lab(&self) -> &Material {
        &self.material
    }

    /// Where the picture may differ from Unity's. Show them to the user.
    pub fn notices(&self) -> &[Diagnostic] {
        &self.notices
    }

    /// The file and all that it includes.
    pub fn files(&self) -> impl Iterator<Item = &Path> {
        self.sources.paths().map(|path| path.as_path())
    }

    /// Whether it reads the screen away from the pixel that it shades, as `GrabPass` may. Draw the
    /// frame as one band if it does.
    pub fn needs_whole_frame(&self) -> bool {
        self.passes
            .iter()
            .any(|pass| pass.code.reads_other_pixels())
    }

    /// Makes room in `screen` for what it reads of the frame. Do so for every shader before drawing any.
    pub fn reserve(&self, screen: &mut Screen) {
        for pass in &self.passes {
            pass.code.grabs().for_each(|name| screen.reserve_grab(name));
            if pass.code.reads_depth() {
                screen.reserve_depth();
            }
        }
    }

    /// The material for one frame.
    pub fn material<'a>(&'a self, light: MainLight, screen: &'a Screen) -> CompiledMaterial<'a> {
        CompiledMaterial {
            compiled: self,
            light,
            screen,
            only: None,
        }
    }

    /// A warning with the line of a value that fixed point could not hold, if drawing has met one.
    pub fn overflow(&self) -> Option<Diagnostic> {
        let span = self.passes.iter().find_map(|pass| pass.code.overflow())?;
        let problem = Problem::new(
            span,
            "fixed point cannot hold a value here, so the picture may be wrong",
        );
        let help =
            "keep values within ±8e9, and those that the vertex function gives within ±32767";
        Some(self.sources.locate(Severity::Warning, &problem.help(help)))
    }
}

/// A [`Compiled`] shader with a frame's light and screen.
#[derive(Clone, Copy, Debug)]
pub struct CompiledMaterial<'a> {
    compiled: &'a Compiled,
    light: MainLight,
    screen: &'a Screen,
    only: Option<usize>,
}

impl CompiledMaterial<'_> {
    /// The same, with only one of the file's passes, counted from 0.
    #[must_use]
    pub fn only_pass(self, index: usize) -> Self {
        Self {
            only: Some(index),
            ..self
        }
    }
}

impl<T: Target> serigraph::Material<T> for CompiledMaterial<'_> {
    fn queue(&self) -> Queue {
        self.compiled.material.queue()
    }

    fn label(&self) -> Label {
        let material = &self.compiled.material;
        let pass = |index: usize| match material.passes().get(index).and_then(|pass| pass.name()) {
            Some(name) => format!("pass {index}: {name}"),
            None => format!("pass {index}"),
        };
        Label {
            name: material.name().into(),
            pass: self.only.map(pass),
            ..Label::default()
        }
    }

    fn passes(&self, run: &mut dyn FnMut(Pass<'_, T>)) {
        // Unity fills these before the first object that is sorted from far to near.
        if self.compiled.material.queue().is_transparent() {
            let copies = [self.screen.depth(), self.screen.grab(OPAQUE_TEXTURE)];
            copies
                .into_iter()
                .flatten()
                .for_each(|copy| run(Pass::read_back(copy)));
        }
        for pass in self
            .compiled
            .passes
            .iter()
            .skip(self.only.unwrap_or(0))
            .take(self.only.map_or(usize::MAX, |_| 1))
        {
            pass.grabs
                .iter()
                .filter_map(|name| self.screen.grab(name))
                .for_each(|grab| run(Pass::read_back(grab)));
            Interpreter {
                code: &pass.code,
                light: &self.light,
                screen: self.screen,
            }
            .with_pass(&mut |own| run(own.state(pass.state)));
        }
    }
}
