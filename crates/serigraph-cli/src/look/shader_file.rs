//! `--shader`: a file's state, with a built-in shader in place of each pass's program.

use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, ensure};
use clap::ValueEnum;
use serigraph::asset::Part;
use serigraph::prelude::*;
use serigraph_effects::Opaque;
use serigraph_shaderlab::{self as shaderlab, Property, Reader};

use super::effect::{Effect, Settings};
use super::surface::Surface;
use super::{Layer, LookOptions};

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Program {
    Unlit,
    Lambert,
    /// The pass's colour alone.
    Flat,
    /// The same, on a mesh that is inflated along smooth normals.
    Hull,
    Dissolve,
    /// Unlit, fading to white as alpha falls.
    Multiply,
    /// Unlit, fading to mid grey.
    DoubleMultiply,
}

impl Program {
    fn named(name: &str) -> Result<Self> {
        Self::from_str(name.trim(), true).map_err(|_| {
            let values = Self::value_variants()
                .iter()
                .filter_map(Self::to_possible_value);
            let names = Vec::from_iter(values.map(|value| value.get_name().to_owned()));
            anyhow!(
                "--program: there is no shader {name:?}; choose from {}",
                names.join(", ")
            )
        })
    }

    /// The effect whose first pass has this shader.
    fn effect(self) -> Option<Effect> {
        match self {
            Self::Unlit | Self::Lambert | Self::Flat => None,
            Self::Hull => Some(Effect::Outline),
            Self::Dissolve => Some(Effect::Dissolve),
            Self::Multiply => Some(Effect::Multiply),
            Self::DoubleMultiply => Some(Effect::DoubleMultiply),
        }
    }
}

pub struct ShaderFile {
    path: PathBuf,
    material: shaderlab::Material,
    programs: Vec<Program>,
}

impl ShaderFile {
    /// Reads it, and says on stderr what stands in for its programs.
    pub fn read(path: &Path, options: &LookOptions) -> Result<Self> {
        let mut reader = Reader::new();
        for (pass, name) in &options.program {
            Program::named(name)?;
            reader = reader.program(pass, name);
        }
        let material = options.shader_options.read(reader, path)?;
        ensure!(
            !material.passes().is_empty(),
            "{}: has no pass to draw",
            path.display()
        );

        let mut programs = Vec::new();
        for (index, pass) in material.passes().iter().enumerate() {
            // A surface program is always lit, even if it only draws an outline.
            let may_be_hull = pass.modifies_vertices() && material.passes().len() > 1;
            programs.push(match pass.program() {
                shaderlab::Program::Named(name) => Program::named(name)?,
                shaderlab::Program::Lambert if !may_be_hull => Program::Lambert,
                _ if is_outline(&material, pass) => {
                    eprintln!(
                        "note: pass {index} looks like an outline, so it uses `hull` instead; \
                         --program {index}=unlit undoes that"
                    );
                    Program::Hull
                }
                shaderlab::Program::Lambert => Program::Lambert,
                _ => Program::Unlit,
            });
            if let (0, Some(cutoff)) = (pass.state().get_cutoff(), pass.cutoff_hint()) {
                eprintln!("note: pass {index} discards alpha below {cutoff} in 255");
            }
        }
        let file = Self {
            path: path.into(),
            material,
            programs,
        };
        file.tell_what_is_missing(options);
        Ok(file)
    }

    /// Some passes show only among other objects, and some need a shader that was not guessed.
    fn tell_what_is_missing(&self, options: &LookOptions) {
        let mut is_marked = options.stencil != 0;
        for (index, pass) in self.material.passes().iter().enumerate() {
            let (state, stencil) = (pass.state(), pass.state().get_stencil());
            if !options.wall
                && matches!(
                    state.get_depth().get_z_test(),
                    Compare::Greater | Compare::GEqual
                )
            {
                eprintln!(
                    "note: pass {index} draws only behind something; --wall adds an occluder"
                );
            }
            let (compare, reference) = (stencil.get_compare(Face::Front), stencil.get_reference());
            if !is_marked
                && compare != Compare::Never
                && !compare.passes((reference & stencil.get_read_mask()).into(), 0)
            {
                eprintln!(
                    "note: pass {index} draws only where another object has marked the stencil; \
                     --stencil VALUE marks it everywhere"
                );
            }
            is_marked |= [Face::Front, Face::Back].into_iter().any(|face| {
                [
                    stencil.get_pass(face),
                    stencil.get_fail(face),
                    stencil.get_z_fail(face),
                ] != [StencilOp::Keep; 3]
            });
        }
        let textures =
            (self.material.properties()).filter(|(_, value)| matches!(value, Property::Texture(_)));
        for (name, _) in textures.skip(1) {
            eprintln!(
                "note: {name} is not sampled: the model's own texture stands for the first, and there is no other"
            );
        }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn name(&self) -> String {
        self.path
            .file_name()
            .unwrap_or_default()
            .display()
            .to_string()
    }

    pub fn pass_name(&self, index: usize) -> Option<&str> {
        self.material.passes().get(index)?.name()
    }

    pub fn effects(&self) -> Vec<Effect> {
        self.programs
            .iter()
            .filter_map(|program| program.effect())
            .collect()
    }

    /// Pass `index` over one part, if there is such a pass.
    pub(super) fn layer<'a, T: Target>(
        &self,
        index: usize,
        part: &Part<'a>,
        transform: Transform,
        surface: Surface<'a>,
        settings: Settings,
        time: Angle,
    ) -> Option<Layer<'a, T>> {
        let (pass, program) = (
            self.material.passes().get(index)?,
            *self.programs.get(index)?,
        );
        let (color, state) = (pass.color().unwrap_or(Rgba::WHITE), pass.state());
        let cutoff = match state.get_cutoff() {
            0 => pass.cutoff_hint().unwrap_or(0),
            cutoff => cutoff,
        };
        let surface = if pass.is_textured() && program != Program::Flat {
            surface
        } else {
            surface.white()
        };
        let surface = surface.tinted(color).output(cutoff, pass.output_alpha());

        let layer = match program.effect() {
            None => {
                let surface = if program == Program::Lambert {
                    surface
                } else {
                    surface.unlit()
                };
                Layer::new(part.mesh(), transform, Box::new(Opaque::new(surface)), 0)
            }
            Some(effect) => {
                let (is_hull, is_dissolve) =
                    (program == Program::Hull, program == Program::Dissolve);
                let amount = number(&self.material, |name| {
                    is_dissolve && name.contains("amount")
                });
                let settings = Settings {
                    amount: settings.amount.or(amount),
                    color: (settings.color.or(is_hull.then_some(color)))
                        .or(effect.multiplies().then_some(Rgba::WHITE)),
                    line_width: settings.line_width.or(line_width(&self.material)),
                };
                effect.layer(0, part, transform, surface, settings, time)
            }
        }?;
        // The surface cuts itself out, but a dissolve's gaps are only clear.
        let gaps = u8::from(program == Program::Dissolve);
        Some(Layer {
            state: state.cutoff(gaps),
            queue: self.material.queue(),
            ..layer
        })
    }
}

/// Whether the pass has a plain colour of its own, in a file with a width.
fn is_outline(material: &shaderlab::Material, pass: &shaderlab::Pass) -> bool {
    !pass.is_textured()
        && pass.state().get_blend().get_color_mask() != ColorMask::NONE
        && (pass.color() != material.main_color() || pass.state().get_cull() == Cull::Front)
        && line_width(material).is_some()
}

fn line_width(material: &shaderlab::Material) -> Option<f64> {
    number(material, |name| {
        ["width", "thickness", "outline"]
            .iter()
            .any(|word| name.contains(word))
    })
}

/// The first number whose name, in lower case, is wanted.
fn number(material: &shaderlab::Material, is_wanted: impl Fn(&str) -> bool) -> Option<f64> {
    material.properties().find_map(|(name, value)| match value {
        Property::Number(number) if is_wanted(&name.to_lowercase()) && number.is_finite() => {
            Some(f64::from(*number))
        }
        _ => None,
    })
}
