//! Which SubShader is used, in which queue, and which of its passes are drawn.

use serigraph::{Blend, ColorMask, Queue, State};
use serigraph_sort::ParseQueueError;

use crate::diagnostic::{Finding, Log, Span, printable, quoted};
use crate::lint;
use crate::material::{Pass, Program};
use crate::state::Resolver;
use crate::syntax::{Code, Commands, File, Item, PassBlock, Scope, SubShader};

const QUEUES: [&str; 5] = [
    "Background",
    "Geometry",
    "AlphaTest",
    "Transparent",
    "Overlay",
];

/// When Unity runs a pass.
#[derive(Clone, Copy, PartialEq, Eq)]
enum PassKind {
    Unlit,
    Forward,
    /// Old vertex lighting, which is drawn if there is no forward pass.
    Vertex,
    ShadowCaster,
    Other,
}

const LIGHT_MODES: [(&str, PassKind); 7] = [
    ("Always", PassKind::Unlit),
    ("SRPDefaultUnlit", PassKind::Unlit),
    ("ForwardBase", PassKind::Forward),
    ("UniversalForward", PassKind::Forward),
    ("UniversalForwardOnly", PassKind::Forward),
    ("Vertex", PassKind::Vertex),
    ("ShadowCaster", PassKind::ShadowCaster),
];

/// A SubShader with its inheritance and references resolved.
#[derive(Default)]
pub(crate) struct ResolvedSubShader {
    pub(crate) queue: Queue,
    pub(crate) passes: Vec<Pass>,
    pub(crate) shadow_caster: Option<State>,
    pub(crate) skipped_light_modes: Vec<String>,
}

impl Resolver<'_> {
    /// `queue` overrides the file's.
    pub(crate) fn resolve(&mut self, file: &File<'_>, queue: Option<Queue>) -> ResolvedSubShader {
        match choose(file, self.log) {
            Some(subshader) => self.subshader(file, subshader, queue),
            None => ResolvedSubShader {
                queue: queue.unwrap_or_default(),
                ..ResolvedSubShader::default()
            },
        }
    }

    /// `includes` are the include blocks that the pass sees, outermost first.
    fn program(
        &mut self,
        block: &PassBlock<'_>,
        commands: &Commands<'_>,
        includes: [&Code; 4],
    ) -> Program {
        if let Some(Some(fog)) = &commands.fog {
            self.log.push(Finding::warning(
                fog.clone(),
                "`Fog` is not read from a shader file",
            ));
        }
        let own = block.program.as_ref().map_or(&[][..], |code| &code.blocks);
        let Some(&(language, _)) = own.last() else {
            return Program::FixedFunction(self.fixed_function(commands));
        };
        for include in includes.iter().filter(|include| include.surface.is_some()) {
            let finding = Finding::warning(
                include.span.clone(),
                "`#pragma surface` is not read from an include block",
            );
            self.log.push(finding.help("move it into the program"));
        }
        let blocks = includes
            .iter()
            .flat_map(|include| &include.blocks)
            .chain(own);
        Program::Written(
            language,
            blocks
                .filter(|block| block.0 == language)
                .map(|block| block.1.clone())
                .collect(),
        )
    }

    fn subshader<'a>(
        &mut self,
        file: &File<'a>,
        subshader: &SubShader<'a>,
        queue: Option<Queue>,
    ) -> ResolvedSubShader {
        let no_category = Scope::default();
        let (category, own) = (
            subshader
                .category
                .map_or(&no_category, |index| &file.categories[index]),
            &subshader.scope,
        );
        let mut inherited = file.category_commands(subshader);
        for (scope, child) in [(own, "pass"), (category, "SubShader")] {
            if let Some((keyword, span)) = scope.trailing_command() {
                let message = format!("`{keyword}` has no effect, because no {child} follows it");
                self.log
                    .push(Finding::warning(span, message).help("state applies in file order"));
            }
        }
        for (_, span) in [own, category]
            .into_iter()
            .filter_map(|scope| scope.light_mode.as_ref())
        {
            self.log.push(Finding::warning(
                span.clone(),
                "`LightMode` has no effect outside the tags of a Pass",
            ));
        }
        let queue = queue.unwrap_or_else(|| {
            read_queue(if own.queue.is_some() { own } else { category }, self.log)
        });
        let has_forward = blocks(subshader).any(|block| kind(block) == PassKind::Forward);

        let mut resolved = ResolvedSubShader {
            queue,
            ..ResolvedSubShader::default()
        };
        let mut spans = Vec::new();
        let mut grabs = Vec::new();
        for item in &subshader.items {
            let block = match item {
                Item::Pass(block) => block,
                Item::Grab(texture) => {
                    grabs.push((*texture).to_owned());
                    continue;
                }
                Item::Use(name, span) => {
                    self.log.push(left_out(name, span.clone()));
                    continue;
                }
            };
            if let Some((_, span)) = &block.scope.queue {
                let finding =
                    Finding::warning(span.clone(), "`Queue` has no effect in the tags of a Pass");
                self.log
                    .push(finding.help("move it to the tags of the SubShader"));
            }
            inherited = block.preceding.within(&inherited);
            let commands = block.scope.commands.within(&inherited);
            let kind = kind(block);
            if kind == PassKind::ShadowCaster {
                resolved.shadow_caster = Some(self.state(&commands, block.program.as_ref()));
            }
            if matches!(kind, PassKind::Other | PassKind::ShadowCaster)
                || kind == PassKind::Vertex && has_forward
            {
                self.log.push(not_drawn(block));
                resolved.skipped_light_modes.extend(
                    block
                        .scope
                        .light_mode
                        .iter()
                        .map(|(mode, _)| printable(mode)),
                );
                continue;
            }
            let state = self.state(&commands, block.program.as_ref());
            if block
                .program
                .as_ref()
                .and_then(|code| code.surface.as_ref())
                .is_some_and(|surface| surface.adds_shadow)
            {
                let depth_only = State::DEFAULT.blend(Blend::OFF.color_mask(ColorMask::NONE));
                resolved
                    .shadow_caster
                    .get_or_insert(depth_only.cull(state.get_cull()).cutoff(state.get_cutoff()));
            }
            let includes = [
                &file.includes,
                &category.includes,
                &own.includes,
                &block.scope.includes,
            ];
            resolved.passes.push(Pass {
                name: block.scope.name.map(printable),
                state,
                program: self.program(block, &commands, includes),
                is_forward: kind == PassKind::Forward,
                grabs: std::mem::take(&mut grabs),
                span: block
                    .program
                    .as_ref()
                    .map_or(&block.scope.span, |code| &code.span)
                    .clone(),
            });
            spans.push(
                commands
                    .stencil
                    .map_or(block.scope.span.clone(), |stencil| stencil.span),
            );
        }
        if resolved.passes.is_empty() {
            self.log.push(Finding::warning(
                own.span.clone(),
                "this SubShader has no pass to draw",
            ));
        }
        lint::check(resolved.passes.iter().map(Pass::state).zip(spans), self.log);
        resolved
    }
}

/// The first SubShader that is meant for a forward render, or else the first.
fn choose<'f, 'a>(file: &'f File<'a>, log: &mut Log) -> Option<&'f SubShader<'a>> {
    if file.subshaders.is_empty() {
        log.push(match &file.fallback {
            Some((name, span)) => {
                let message = format!(
                    "nothing is drawn: there is no SubShader, and the fallback {} is another file",
                    quoted(name)
                );
                Finding::warning(span.clone(), message)
            }
            None => Finding::error(None, "the Shader has no SubShader"),
        });
    }
    let draws = |item: &Item| match item {
        Item::Pass(block) => !matches!(kind(block), PassKind::Other | PassKind::ShadowCaster),
        Item::Grab(_) | Item::Use(..) => true,
    };
    let index = file
        .subshaders
        .iter()
        .position(|subshader| subshader.items.iter().any(draws))
        .unwrap_or(0);
    let (chosen, count) = (file.subshaders.get(index)?, file.subshaders.len());
    if count > 1 {
        log.push(Finding::note(
            chosen.scope.span.clone(),
            format!("of the {count} SubShaders, only this one is used"),
        ));
    }
    Some(chosen)
}

fn blocks<'a>(subshader: &'a SubShader<'a>) -> impl Iterator<Item = &'a PassBlock<'a>> {
    subshader.items.iter().filter_map(|item| {
        if let Item::Pass(block) = item {
            Some(&**block)
        } else {
            None
        }
    })
}

fn kind(block: &PassBlock<'_>) -> PassKind {
    match block.scope.light_mode {
        None if block
            .program
            .as_ref()
            .is_some_and(|code| code.surface.is_some()) =>
        {
            PassKind::Forward
        }
        None | Some(("", _)) => PassKind::Unlit,
        Some((mode, _)) => LIGHT_MODES
            .iter()
            .find(|(name, _)| name.eq_ignore_ascii_case(mode))
            .map_or(PassKind::Other, |&(_, kind)| kind),
    }
}

fn not_drawn(block: &PassBlock<'_>) -> Finding {
    let (mode, span) = block.scope.light_mode.clone().unwrap_or_default();
    let finding = Finding::note(
        span,
        format!(
            "this {} pass is not drawn: it is no part of a forward render with one light",
            quoted(mode)
        ),
    );
    // Unity has many more modes than these, so suggest one only for a one-letter typo.
    let is_near = |name: &&str| {
        mode.len() < 32
            && strsim::damerau_levenshtein(&mode.to_lowercase(), &name.to_lowercase()) == 1
    };
    finding.suggest(
        mode,
        LIGHT_MODES.iter().map(|&(name, _)| name).filter(is_near),
    )
}

fn left_out(name: &str, span: Span) -> Finding {
    let message = format!(
        "`UsePass` is not supported: the pass {} is left out",
        quoted(name)
    );
    match name.to_ascii_lowercase().ends_with("/shadowcaster") {
        true => Finding::note(span, message),
        false => Finding::warning(span, message).help("copy that Pass into this file"),
    }
}

fn read_queue(scope: &Scope<'_>, log: &mut Log) -> Queue {
    let Some((text, span)) = scope.queue.clone() else {
        return Queue::GEOMETRY;
    };
    text.parse().unwrap_or_else(|error: ParseQueueError| {
        let name = text.split(['+', '-']).next().unwrap_or_default().trim();
        let not_a_queue = format!("{} is not a queue", quoted(text));
        log.push(match error {
            // Authors often confuse this tag with `RenderType`, and mean `Geometry`.
            _ if text.eq_ignore_ascii_case("Opaque") => {
                Finding::warning(span, format!("{not_a_queue}, so `Geometry` is used"))
            }
            ParseQueueError::UnknownName => Finding::error(span, not_a_queue)
                .help(error.to_string())
                .suggest(name, QUEUES),
            _ => Finding::error(span, not_a_queue).help(error.to_string()),
        });
        Queue::GEOMETRY
    })
}
