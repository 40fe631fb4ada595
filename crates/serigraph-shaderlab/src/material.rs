//! A shader file after its properties are given values.

use serigraph::{Queue, Rgba, State};

use crate::diagnostic::Diagnostic;

/// A shader file with values for its properties: a queue, and the passes to draw in it.
///
/// It displays as ShaderLab with every pass's state spelled out.
#[derive(Clone, Debug, PartialEq)]
pub struct Material {
    pub(crate) name: String,
    pub(crate) queue: Queue,
    pub(crate) passes: Vec<Pass>,
    pub(crate) shadow_caster: Option<State>,
    pub(crate) properties: Vec<(String, Property)>,
    pub(crate) main_color: Option<Rgba>,
    pub(crate) notices: Vec<Diagnostic>,
    /// The file that it was read from, for Cargo to watch.
    pub(crate) path: Option<std::path::PathBuf>,
}

impl Material {
    /// The name that follows `Shader`.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The queue.
    pub fn queue(&self) -> Queue {
        self.queue
    }

    /// The passes of a forward colour render with one light, in order. There may be none.
    pub fn passes(&self) -> &[Pass] {
        &self.passes
    }

    /// The state of the `ShadowCaster` pass, or of the one that `addshadow` implies.
    pub fn shadow_caster(&self) -> Option<State> {
        self.shadow_caster
    }

    /// The colour marked `[MainColor]`, or else `_Color`, clamped.
    pub fn main_color(&self) -> Option<Rgba> {
        self.main_color
    }

    /// The declared properties and their values, in the order of the file.
    pub fn properties(&self) -> impl Iterator<Item = (&str, &Property)> {
        self.properties
            .iter()
            .map(|(name, value)| (name.as_str(), value))
    }

    /// The value of a declared property.
    pub fn property(&self, name: &str) -> Option<&Property> {
        self.properties()
            .find(|&(declared, _)| declared == name)
            .map(|(_, value)| value)
    }

    /// The warnings and notes, in the order of the text. Show them to the user.
    pub fn notices(&self) -> &[Diagnostic] {
        &self.notices
    }
}

/// The value of a property.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Property {
    /// A `Float`, `Int`, `Integer` or `Range`.
    Number(f32),
    /// Red, green, blue and alpha, with 1 as full. A channel may exceed 1.
    Color([f32; 4]),
    /// A `Vector`.
    Vector([f32; 4]),
    /// A texture of any kind, by the name of its default, such as `white`.
    Texture(String),
    /// A number that was [set](crate::Reader::set) by one of ShaderLab's words, such as `SrcAlpha`.
    Word(String),
}

/// One pass of a [`Material`].
///
/// [`state`](Self::state) is what the file says. The rest is guessed from the names that the program
/// uses, to help choose a Rust shader for it.
#[derive(Clone, Debug, PartialEq)]
pub struct Pass {
    pub(crate) name: Option<String>,
    pub(crate) state: State,
    pub(crate) program: Program,
    pub(crate) color: Option<Rgba>,
    pub(crate) is_textured: bool,
    pub(crate) modifies_vertices: bool,
    pub(crate) output_alpha: OutputAlpha,
    pub(crate) cutoff_hint: Option<u8>,
}

impl Pass {
    /// The pass's `Name`.
    pub fn name(&self) -> Option<&str> {
        self.name.as_deref()
    }

    /// The render state.
    pub fn state(&self) -> State {
        self.state
    }

    /// The shader to draw it with.
    pub fn program(&self) -> &Program {
        &self.program
    }

    /// The colour that the program uses: the main colour if it names that or none, or else the first
    /// that it names, such as an outline's.
    pub fn color(&self) -> Option<Rgba> {
        self.color
    }

    /// Whether the program seems to use a texture.
    pub fn is_textured(&self) -> bool {
        self.is_textured
    }

    /// Whether it is a surface program with a `vertex:` function, as an outline's hull is.
    pub fn modifies_vertices(&self) -> bool {
        self.modifies_vertices
    }

    /// What the shader should do with its alpha before blending.
    pub fn output_alpha(&self) -> OutputAlpha {
        self.output_alpha
    }

    /// A cutoff for [`State::cutoff`], if the program seems to cut out by itself with `clip`.
    pub fn cutoff_hint(&self) -> Option<u8> {
        self.cutoff_hint
    }
}

/// The Rust shader that replaces a pass's program.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Program {
    /// The built-in unlit shader.
    Unlit,
    /// The built-in Lambert shader, for a lit pass.
    Lambert,
    /// The one given to [`Reader::program`](crate::Reader::program).
    Named(String),
}

/// How a pass outputs the alpha that its shader computes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum OutputAlpha {
    /// It is output as it is.
    Straight,
    /// The colour is multiplied by it, because the blend does not.
    Premultiplied,
    /// It is replaced by 1, after any cutoff, as an opaque surface shader does.
    Opaque,
}
