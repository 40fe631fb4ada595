//! `serigraph shader`.

use std::fmt::Debug;
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Context, Result};
use serde_json::{Value, json};
use serigraph::{ColorMask, Face, Fx, Queue, State, Stencil};
use serigraph_hlsl::Compiler;
use serigraph_scene::Picture;
use serigraph_shaderlab::Reader;

use crate::{diagnostics, output};

/// Prints the queue and passes of a Unity ShaderLab file.
#[derive(clap::Args)]
pub struct Args {
    /// A .shader file.
    file: PathBuf,
    #[command(flatten)]
    options: ShaderOptions,
    /// Print JSON instead of ShaderLab.
    #[arg(long)]
    json: bool,
}

/// What a Unity material would set.
#[derive(Clone, clap::Args)]
pub struct ShaderOptions {
    /// Give a property a number, r,g,b,a, an image file or a word such as SrcAlpha; or turn a
    /// keyword on or off. May be repeated.
    #[arg(long, value_name = "_NAME=VALUE", value_parser = assignment)]
    set: Vec<(String, String)>,
    /// Override the shader's queue, as in Geometry+1 or 2001.
    #[arg(long)]
    queue: Option<Queue>,
}

impl ShaderOptions {
    fn reader(&self) -> Reader {
        let reader = self.queue.into_iter().fold(Reader::new(), Reader::queue);
        (self.set.iter()).fold(reader, |reader, (name, value)| reader.set(name, value))
    }

    /// The settings that name image files.
    pub fn images(&self) -> impl Iterator<Item = PathBuf> {
        self.set
            .iter()
            .filter(|(_, value)| is_image(value))
            .map(|(_, value)| value.into())
    }

    pub fn added_to(&self, compiler: Compiler) -> Result<Compiler> {
        let compiler = self.queue.into_iter().fold(compiler, Compiler::queue);
        self.set
            .iter()
            .try_fold(compiler, |compiler, (name, value)| {
                Ok(match is_image(value) {
                    true => compiler.texture(name, Arc::new(Picture::open(value.as_ref())?)),
                    false => compiler.set(name, value),
                })
            })
    }
}

fn is_image(value: &str) -> bool {
    image::ImageFormat::from_path(value).is_ok()
}

fn assignment(text: &str) -> Result<(String, String)> {
    let (name, value) = text
        .split_once('=')
        .context("expected a name, `=` and a value, as in _ZWrite=0")?;
    Ok((name.into(), value.into()))
}

pub fn run(args: &Args) -> Result<()> {
    let material = args
        .options
        .reader()
        .read(&args.file)
        .map_err(diagnostics::of_shader)?;
    diagnostics::show(material.notices());
    if !args.json {
        return output::print(&format!("{material}\n"));
    }
    let mut passes = Vec::new();
    for (index, pass) in material.passes().iter().enumerate() {
        let state = pass.state();
        for (is_set, command) in [
            (!state.get_z_clip(), "ZClip False"),
            (state.get_alpha_to_mask(), "AlphaToMask On"),
        ] {
            if is_set {
                eprintln!("note: pass {index} has `{command}`, which the JSON has no key for\n");
            }
        }
        passes.push(state_json(state));
    }
    output::print(&format!(
        "{:#}\n",
        json!({ "queue": material.queue().get(), "passes": passes })
    ))
}

/// The form of a conformance case's `state`.
fn state_json(state: State) -> Value {
    let (depth, blend) = (state.get_depth(), state.get_blend());
    let (color, alpha, mask) = (blend.get_color(), blend.get_alpha(), blend.get_color_mask());
    let mut json = json!({
        "Cull": word(state.get_cull()),
        "ZTest": word(depth.get_z_test()),
        "ZWrite": if depth.get_z_write() { "On" } else { "Off" },
        "Offset": [number(depth.get_offset().factor()), number(depth.get_offset().units())],
        "ColorMask": if mask == ColorMask::NONE { String::new() } else { mask.to_string() },
        "Blend": [word(color.src()), word(color.dst()), word(alpha.src()), word(alpha.dst())],
        "BlendOp": [word(color.op()), word(alpha.op())],
        "Stencil": stencil_json(state.get_stencil()),
    });
    if state.get_cutoff() != 0 {
        json["Cutoff"] = state.get_cutoff().into();
    }
    json
}

fn stencil_json(stencil: Stencil) -> Value {
    let mut json = json!({
        "Ref": stencil.get_reference(),
        "ReadMask": stencil.get_read_mask(),
        "WriteMask": stencil.get_write_mask(),
    });
    for face in [Face::Front, Face::Back] {
        json[format!("Comp{face:?}")] = word(stencil.get_compare(face));
        json[format!("Pass{face:?}")] = word(stencil.get_pass(face));
        json[format!("Fail{face:?}")] = word(stencil.get_fail(face));
        json[format!("ZFail{face:?}")] = word(stencil.get_z_fail(face));
    }
    json
}

/// The variants of the state's enums are named as in ShaderLab.
fn word(variant: impl Debug) -> Value {
    format!("{variant:?}").into()
}

/// The shortest decimal that reads back as `value`: `-1` and `0.1`, not `-1.0` and `0.100006`.
fn number(value: Fx) -> Value {
    value.to_string().parse().unwrap_or_default()
}
