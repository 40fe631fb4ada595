//! Draws a baked model with a compiled shader.

use std::path::Path;
use std::sync::Arc;

use serigraph::asset::{Model, Part};
use serigraph::{Frame, Fx, Material, Object, Rgba, State, Target, Vec3};
use serigraph_bake::Baker;
use serigraph_hlsl::{Bounds, Compiled, CompiledMaterial, Compiler, Diagnostic, MainLight, Screen};

use crate::error::Error;
use crate::picture::Picture;

/// A shader, compiled with the texture and colour of each part of a model.
#[derive(Debug)]
pub struct Shading {
    /// One for each different texture and colour.
    shaders: Vec<Compiled>,
    /// For each part, which of them it takes.
    choices: Vec<usize>,
}

impl Shading {
    /// `baker`, set to keep all that a shader may depend on.
    pub const fn baker(baker: Baker) -> Baker {
        baker.tangents_where_possible().keep_order()
    }

    /// Compiles `shader` for a model. The model gives the bounds of positions and texture
    /// coordinates, and `bounds` the rest.
    ///
    /// # Errors
    ///
    /// If the shader cannot be compiled.
    pub fn new(
        model: &Model<'_>,
        shader: &Path,
        compiler: &Compiler,
        bounds: Bounds,
    ) -> Result<Self, Error> {
        let compiler = compiler.clone().bounds(bounds_of(model, bounds));
        let (mut looks, mut shading) = (
            Vec::new(),
            Self {
                shaders: Vec::new(),
                choices: Vec::new(),
            },
        );
        for part in model.parts() {
            let look = (part.texture_index(), part.color());
            if !looks.contains(&look) {
                looks.push(look);
                shading
                    .shaders
                    .push(fed(compiler.clone(), model, &part).compile(shader)?);
            }
            shading
                .choices
                .extend(looks.iter().position(|other| *other == look));
        }
        Ok(shading)
    }

    /// The render state of each pass.
    pub fn states(&self) -> impl Iterator<Item = State> {
        let passes = self
            .shaders
            .iter()
            .take(1)
            .flat_map(|shader| shader.shader_lab().passes());
        passes.map(|pass| pass.state())
    }

    /// Where the picture may differ from Unity's.
    pub fn notices(&self) -> impl Iterator<Item = &Diagnostic> {
        self.shaders.iter().flat_map(Compiled::notices)
    }

    /// See [`Compiled::overflow`].
    pub fn overflow(&self) -> Option<Diagnostic> {
        self.shaders.iter().find_map(Compiled::overflow)
    }

    /// The shader's file and all that it includes.
    pub fn files(&self) -> impl Iterator<Item = &Path> {
        self.shaders.iter().take(1).flat_map(Compiled::files)
    }

    /// See [`Compiled::needs_whole_frame`].
    pub fn needs_whole_frame(&self) -> bool {
        self.shaders.iter().any(Compiled::needs_whole_frame)
    }

    /// See [`Compiled::reserve`].
    pub fn reserve(&self, screen: &mut Screen) {
        self.shaders
            .iter()
            .for_each(|shader| shader.reserve(screen));
    }

    /// The materials for one frame.
    pub fn materials<'a>(&'a self, light: MainLight, screen: &'a Screen) -> Materials<'a> {
        let of_part = |pass, choice: &usize| {
            self.shaders[*choice]
                .material(light, screen)
                .only_pass(pass)
        };
        Materials(
            (0..self.states().count())
                .map(|pass| {
                    self.choices
                        .iter()
                        .map(|choice| of_part(pass, choice))
                        .collect()
                })
                .collect(),
        )
    }
}

/// A part that is plain white has no look of its own, so the shader keeps its default colour.
fn fed(mut compiler: Compiler, model: &Model<'_>, part: &Part<'_>) -> Compiler {
    let image = part.texture_index().and_then(|index| model.image(index));
    if image.is_some() || part.color() != Rgba::WHITE {
        compiler = compiler
            .main_color(<[u8; 4]>::from(part.color()).map(|channel| f32::from(channel) / 255.0));
    }
    image.into_iter().fold(compiler, |compiler, image| {
        compiler.main_texture(Arc::new(Picture::of_baked(&image)))
    })
}

fn bounds_of(model: &Model<'_>, others: Bounds) -> Bounds {
    let (mut position, mut uv) = (Fx::DELTA, Fx::ONE);
    let largest = |most: Fx, number: Fx| most.max(number.saturating_abs());
    for vertex in model.mesh().vertices() {
        position = vertex
            .position()
            .to_array()
            .into_iter()
            .fold(position, largest);
        uv = [vertex.uv().u, vertex.uv().v].into_iter().fold(uv, largest);
    }
    // A pass that displaces vertices rounds them again.
    Bounds {
        position: position.to_num::<f64>() * 1.001 + 0.001,
        uv: uv.to_num(),
        ..others
    }
}

/// A [`Shading`]'s material for each pass and part, in one frame.
#[derive(Debug)]
pub struct Materials<'a>(Vec<Vec<CompiledMaterial<'a>>>);

impl Materials<'_> {
    /// The draw slots that [`add`](Self::add) takes.
    pub fn draw_count(&self) -> usize {
        self.0.iter().map(Vec::len).sum()
    }

    /// Adds `object`, which is the model that was shaded. It is sorted by its origin, as in Unity,
    /// and each pass covers all its parts before the next starts.
    ///
    /// # Errors
    ///
    /// As for [`Frame::add`].
    pub fn add<'a, T: Target>(
        &'a self,
        frame: &mut Frame<'_, 'a, T>,
        object: Object<'_, 'a, T>,
    ) -> Result<(), serigraph::Error> {
        self.0.iter().try_for_each(|pass| {
            let materials: Vec<_> = pass
                .iter()
                .map(|material| material as &dyn Material<T>)
                .collect();
            frame.add(object.materials(&materials).pivot(Vec3::ZERO))
        })
    }
}
