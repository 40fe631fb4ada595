//! Guesses at what a pass's program does, from the names it uses, to choose a Rust shader for it.

use serigraph::{Blend, Factor, Rgba, State};

use crate::diagnostic::{Finding, printable, quoted};
use crate::material::{OutputAlpha, Pass, Program, Property};
use crate::state::Resolver;
use crate::syntax::{Code, Commands, PassBlock, Surface, SurfaceAlpha, Value};
use crate::values::to_rgba;

/// Names whose use shows that a program is lit.
const LIGHTING_WORDS: [&str; 4] = [
    "_WorldSpaceLightPos0",
    "_LightColor0",
    "GetMainLight",
    "ShadeVertexLights",
];

/// A drawn pass, with what it inherits.
pub(crate) struct PassInfo<'a> {
    pub(crate) index: usize,
    pub(crate) block: &'a PassBlock<'a>,
    pub(crate) commands: &'a Commands<'a>,
    /// The include blocks that the pass's program sees.
    pub(crate) includes: &'a [&'a Code],
    pub(crate) state: State,
    /// Whether its `LightMode` is a lit one.
    pub(crate) is_lit: bool,
    /// Whether the SubShader's tags mark a cut-out.
    pub(crate) is_cutout: bool,
    /// The shader that the user named for it.
    pub(crate) named: Option<&'a str>,
}

impl PassInfo<'_> {
    fn surface(&self) -> Option<&Surface> {
        self.block.program.as_ref()?.surface.as_ref()
    }

    /// Whether the pass itself names `word`.
    fn names(&self, word: &str) -> bool {
        match &self.block.program {
            Some(code) => code.mentions(word),
            None => self
                .commands
                .fixed_inputs
                .as_ref()
                .is_some_and(|inputs| inputs.contains(word)),
        }
    }

    /// Whether the pass or an include block names one of `words`.
    fn may_use(&self, words: &[&str]) -> bool {
        let code = self
            .block
            .program
            .iter()
            .flat_map(|program| self.includes.iter().copied().chain([program]));
        code.into_iter()
            .any(|code| words.iter().any(|word| code.mentions(word)))
    }
}

impl Resolver<'_> {
    /// Chooses how a pass is shaded, and tells the user.
    pub(crate) fn pass(&mut self, info: &PassInfo<'_>) -> Pass {
        let is_lit = match info.block.program {
            Some(_) => info.is_lit || info.may_use(&LIGHTING_WORDS),
            None => self.get(&info.commands.lighting, false),
        };
        let program = match info.named {
            Some(name) => Program::Named(name.into()),
            None if is_lit => Program::Lambert,
            None => Program::Unlit,
        };
        let (color, is_textured) = self.color_and_texture(info);
        let pass = Pass {
            name: info.block.scope.name.map(printable),
            state: info.state,
            program,
            color,
            is_textured,
            modifies_vertices: info
                .surface()
                .is_some_and(|surface| surface.has_vertex_function),
            output_alpha: output_alpha(info),
            cutoff_hint: self.cutoff_hint(info),
        };
        self.report(info, &pass);
        pass
    }

    /// The pass's colour, and whether it has a texture.
    fn color_and_texture(&self, info: &PassInfo<'_>) -> (Option<Rgba>, bool) {
        let main = self.values.main_color();
        let named = || self.values.iter().filter(|(name, _)| info.names(name));
        let is_texture = |(_, value): (&str, &Property)| matches!(value, Property::Texture(_));
        let color = main
            .filter(|(name, _)| info.names(name))
            .map(|(_, color)| color)
            .or_else(|| named().find_map(|(name, _)| self.values.color(name)));
        let is_textured = named().any(is_texture);
        match (&info.block.program, &info.commands.color) {
            (None, Some(Value::Literal(channels, _))) => (Some(to_rgba(*channels)), is_textured),
            (None, Some(Value::Reference(name, _))) => (self.values.color(name), is_textured),
            // The program's body is in an include.
            (Some(_), _) if color.is_none() && !is_textured => (
                main.map(|(_, color)| color),
                self.values.iter().any(is_texture),
            ),
            _ => (color.or(main.map(|(_, color)| color)), is_textured),
        }
    }

    fn cutoff_hint(&self, info: &PassInfo<'_>) -> Option<u8> {
        if info.block.program.is_none() || info.state.get_cutoff() != 0 {
            return None;
        }
        let declared = self.values.iter().find_map(|(name, value)| match value {
            Property::Number(cutoff) if name.eq_ignore_ascii_case("_Cutoff") => Some(*cutoff),
            _ => None,
        });
        let cutoff = if info.is_cutout {
            declared.unwrap_or(0.5)
        } else {
            declared.filter(|_| discards(info))?
        };
        Some((cutoff * 255.0).ceil() as u8)
    }

    fn report(&mut self, info: &PassInfo<'_>, pass: &Pass) {
        let index = info.index;
        let shader = match &pass.program {
            Program::Unlit => "the built-in unlit shader".into(),
            Program::Lambert => "the built-in Lambert shader".into(),
            Program::Named(name) => format!("the shader {}", quoted(name)),
        };
        if let Some(Some(fog)) = &info.commands.fog {
            self.log.push(Finding::warning(
                fog.clone(),
                "`Fog` is not read from a shader file",
            ));
        }
        let Some(code) = &info.block.program else {
            self.log.push(match &info.commands.fixed_function {
                Some((keyword, span)) => Finding::note(
                    span.clone(),
                    format!("`{keyword}` is approximated: pass {index} uses {shader}"),
                ),
                None => Finding::note(
                    info.block.scope.span.clone(),
                    format!("pass {index} has no program code: it uses {shader}"),
                ),
            });
            return;
        };
        self.log.push(Finding::note(
            code.span.clone(),
            format!("program code is not compiled: pass {index} uses {shader}"),
        ));
        for include in info
            .includes
            .iter()
            .filter(|include| include.surface.is_some())
        {
            let finding = Finding::warning(
                include.span.clone(),
                "`#pragma surface` is not read from an include block",
            );
            self.log.push(finding.help("move it into the program"));
        }
        if discards(info) && info.named.is_none() && info.state.get_cutoff() == 0 {
            let finding = Finding::warning(
                code.span.clone(),
                format!("pass {index} may discard pixels, which its state does not show"),
            );
            self.log.push(finding.help(match pass.cutoff_hint {
                Some(cutoff) => {
                    format!("an alpha cutoff of {cutoff} in 255 probably does the same")
                }
                None => "give the pass a cutoff, or a Rust shader that discards".into(),
            }));
        }
    }
}

fn discards(info: &PassInfo<'_>) -> bool {
    info.may_use(&["clip", "discard"])
}

fn output_alpha(info: &PassInfo<'_>) -> OutputAlpha {
    let premultiplied = Blend::new(Factor::One, Factor::OneMinusSrcAlpha).get_color();
    match info.surface() {
        Some(surface) if surface.alpha == SurfaceAlpha::Opaque => OutputAlpha::Opaque,
        _ if info.state.get_blend().get_color() == premultiplied => OutputAlpha::Premultiplied,
        _ => OutputAlpha::Straight,
    }
}
