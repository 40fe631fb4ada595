//! A case as its JSON file has it.

use std::fmt::Debug;
use std::fs;
use std::path::Path;

use anyhow::{Context, Result, bail};
use serde::Deserialize;
use serigraph::{
    Blend, BlendOp, ColorMask, Compare, Cull, Face, Factor, Offset, State, Stencil, StencilOp,
};

#[derive(Deserialize)]
pub struct Case {
    pub width: u32,
    pub height: u32,
    pub clear: Clear,
    pub draws: Vec<Draw>,
}

#[derive(Deserialize)]
pub struct Clear {
    pub color: [u8; 4],
    pub depth: u16,
    pub stencil: u8,
}

#[derive(Deserialize)]
pub struct Draw {
    pub state: StateWords,
    pub texture: Option<Texture>,
    pub vertices: Vec<Vertex>,
    pub triangles: Vec<[u16; 3]>,
}

#[derive(Deserialize)]
pub struct Texture {
    pub width: u32,
    pub height: u32,
    pub rgba: Vec<u8>,
}

/// Position and uv are raw 16.16 numbers. The file gives the fields as a list.
#[derive(Deserialize)]
pub struct Vertex {
    pub x: i32,
    pub y: i32,
    pub z: i32,
    pub w: i32,
    pub r: u8,
    pub g: u8,
    pub b: u8,
    pub a: u8,
    pub u: i32,
    pub v: i32,
}

/// Render state in ShaderLab's words. A missing key leaves the library's default, so the cases
/// check those too.
#[derive(Deserialize)]
#[serde(rename_all = "PascalCase", deny_unknown_fields)]
pub struct StateWords {
    cull: Option<String>,
    z_test: Option<String>,
    z_write: Option<Switch>,
    offset: Option<[i16; 2]>,
    color_mask: Option<String>,
    blend: Option<[String; 4]>,
    blend_op: Option<[String; 2]>,
    stencil: Option<StencilWords>,
    cutoff: Option<u8>,
}

#[derive(Clone, Copy, Deserialize, PartialEq)]
enum Switch {
    Off,
    On,
}

#[derive(Deserialize)]
#[serde(rename_all = "PascalCase", deny_unknown_fields)]
struct StencilWords {
    r#ref: u8,
    read_mask: u8,
    write_mask: u8,
    comp_front: String,
    pass_front: String,
    fail_front: String,
    z_fail_front: String,
    comp_back: String,
    pass_back: String,
    fail_back: String,
    z_fail_back: String,
}

impl Case {
    pub fn load(file: &Path) -> Result<Self> {
        Ok(serde_json::from_str(
            fs::read_to_string(file)?.trim_start_matches('\u{feff}'),
        )?)
    }
}

impl StateWords {
    pub fn to_state(&self) -> Result<State> {
        let mut state = State::default().blend(self.to_blend()?);
        if let Some(word) = &self.cull {
            state = state.cull(named(word, [Cull::Back, Cull::Front, Cull::Off])?);
        }
        if let Some(word) = &self.z_test {
            state = state.z_test(named(word, Compare::ALL)?);
        }
        if let Some(switch) = self.z_write {
            state = state.z_write(switch == Switch::On);
        }
        if let Some([factor, units]) = self.offset {
            state = state.offset(Offset::from_ints(factor, units));
        }
        if let Some(words) = &self.stencil {
            state = state.stencil(words.to_stencil()?);
        }
        if let Some(cutoff) = self.cutoff {
            state = state.cutoff(cutoff);
        }
        Ok(state)
    }

    fn to_blend(&self) -> Result<Blend> {
        let mut blend = Blend::default();
        if let Some(words) = &self.blend {
            let [src, dst, src_alpha, dst_alpha] =
                words.each_ref().map(|word| named(word, Factor::ALL));
            blend = Blend::new(src?, dst?).alpha(src_alpha?, dst_alpha?);
        }
        if let Some([color, alpha]) = &self.blend_op {
            blend = blend
                .op(named(color, BlendOp::ALL)?)
                .alpha_op(named(alpha, BlendOp::ALL)?);
        }
        if let Some(letters) = &self.color_mask {
            let mut mask = ColorMask::NONE;
            for letter in letters.chars() {
                mask = mask.union(match letter {
                    'R' => ColorMask::R,
                    'G' => ColorMask::G,
                    'B' => ColorMask::B,
                    'A' => ColorMask::A,
                    _ => bail!("`{letter}` is not a channel"),
                });
            }
            blend = blend.color_mask(mask);
        }
        Ok(blend)
    }
}

impl StencilWords {
    fn to_stencil(&self) -> Result<Stencil> {
        let mut stencil = Stencil::reference(self.r#ref)
            .read_mask(self.read_mask)
            .write_mask(self.write_mask);
        let front = [
            &self.comp_front,
            &self.pass_front,
            &self.fail_front,
            &self.z_fail_front,
        ];
        let back = [
            &self.comp_back,
            &self.pass_back,
            &self.fail_back,
            &self.z_fail_back,
        ];
        for (face, [comp, pass, fail, z_fail]) in [(Face::Front, front), (Face::Back, back)] {
            stencil = stencil
                .compare_for(face, named(comp, Compare::ALL)?)
                .pass_for(face, named(pass, StencilOp::ALL)?)
                .fail_for(face, named(fail, StencilOp::ALL)?)
                .z_fail_for(face, named(z_fail, StencilOp::ALL)?);
        }
        Ok(stencil)
    }
}

/// The one of `all` that is spelled `word`.
fn named<T: Copy + Debug, const N: usize>(word: &str, all: [T; N]) -> Result<T> {
    let found = all.into_iter().find(|value| format!("{value:?}") == word);
    found.with_context(|| format!("`{word}` is none of {all:?}"))
}
