//! The blocks of a file: Shader, Category, SubShader and Pass.

use serigraph::ColorMask;
use winnow::combinator::{alt, opt, separated_pair};
use winnow::prelude::*;

use super::commands::{self, Commands};
use super::grammar::{
    self, Head, Parsed, Tokens, block, expected, keyword, next, number, string, symbol,
};
use super::lexer::{Kind, Token};
use super::program::{Code, SurfaceAlpha};
use super::properties::{self, Declaration};
use super::value::Value;
use crate::diagnostic::{Finding, Log, Span};

const MAX_SUBSHADERS: usize = 256;
const MAX_PASSES: usize = 256;

const INCLUDES: &[&str] = &["CGINCLUDE", "HLSLINCLUDE", "GLSLINCLUDE"];
const PROGRAMS: &[&str] = &["CGPROGRAM", "HLSLPROGRAM", "GLSLPROGRAM"];
const SCOPE: &[&str] = &["Tags", "Name", "LOD", "PackageRequirements"];
#[rustfmt::skip]
const SHADER: &[&str] = &[
    "Properties", "Category", "SubShader", "Fallback", "CustomEditor", "CustomEditorForRenderPipeline",
    "Dependency",
];

#[derive(Debug, Default)]
pub(crate) struct File<'a> {
    pub(crate) name: &'a str,
    pub(crate) properties: Vec<Declaration<'a>>,
    pub(crate) includes: Code,
    pub(crate) categories: Vec<Scope<'a>>,
    pub(crate) subshaders: Vec<SubShader<'a>>,
    pub(crate) fallback: Option<(&'a str, Span)>,
}

/// What a Category, a SubShader and a Pass can all hold.
#[derive(Debug, Default)]
pub(crate) struct Scope<'a> {
    /// The keyword that opens it.
    pub(crate) span: Span,
    pub(crate) name: Option<&'a str>,
    /// A Pass's own commands. In a Category or SubShader, each child takes the commands above it,
    /// and only those after the last child are left here.
    pub(crate) commands: Commands<'a>,
    /// The first of [`commands`](Self::commands).
    first_command: Option<(&'static str, Span)>,
    pub(crate) includes: Code,
    /// The two tags that affect the picture. They apply to the whole block.
    pub(crate) queue: Option<(&'a str, Span)>,
    pub(crate) light_mode: Option<(&'a str, Span)>,
}

#[derive(Debug)]
pub(crate) struct SubShader<'a> {
    /// An index into [`File::categories`].
    pub(crate) category: Option<usize>,
    /// The Category's commands between the previous SubShader and this one.
    pub(crate) preceding: Commands<'a>,
    pub(crate) scope: Scope<'a>,
    pub(crate) items: Vec<Item<'a>>,
}

#[derive(Debug)]
pub(crate) enum Item<'a> {
    /// A `Pass`, or a program written directly in the SubShader.
    Pass(Box<PassBlock<'a>>),
    /// A `GrabPass`, with the name of its texture.
    Grab(&'a str),
    Use(&'a str, Span),
}

#[derive(Debug)]
pub(crate) struct PassBlock<'a> {
    /// The SubShader's commands between the previous pass and this one.
    pub(crate) preceding: Commands<'a>,
    pub(crate) scope: Scope<'a>,
    pub(crate) program: Option<Code>,
}

/// Parses as much of the file as it can. Errors go to `log`.
pub(crate) fn parse<'a>(tokens: &'a [Token<'a>], log: &mut Log) -> File<'a> {
    let mut file = File::default();
    let input = &mut Tokens::new(tokens);
    match (keyword("`Shader`", &["Shader"]), string, block).parse_next(input) {
        Ok((_, name, body)) => {
            file.name = name;
            file.parse(body, log);
            if !matches!(next(input).kind, Kind::End) {
                log.push(
                    expected("the end of the file", input)
                        .help("the `}` before this one ends the Shader"),
                );
            }
        }
        Err(error) => log.push(error),
    }
    file
}

impl<'a> File<'a> {
    fn parse(&mut self, tokens: &'a [Token<'a>], log: &mut Log) {
        grammar::commands(
            tokens,
            "Shader",
            &[SHADER, INCLUDES].concat(),
            log,
            |head, input, log| {
                match head.keyword {
                    "Properties" => properties::parse(block(input)?, &mut self.properties, log),
                    "Category" => self.parse_category(head.span, block(input)?, log),
                    "SubShader" => {
                        let subshader = SubShader::parse(head.span, block(input)?, log);
                        self.add(subshader)?
                    }
                    "Fallback" => {
                        let off = keyword(
                            "a shader's name in double quotes, or `Off`",
                            &["Off", "False"],
                        );
                        self.fallback = alt((string.map(Some), off.value(None)))
                            .parse_next(input)?
                            .map(|name| (name, head.span));
                    }
                    "CustomEditor" => _ = string(input)?,
                    "CustomEditorForRenderPipeline" => _ = (string, string).parse_next(input)?,
                    "Dependency" => {
                        _ = separated_pair(string, symbol('='), string).parse_next(input)?
                    }
                    _ => self.includes.add(head),
                }
                Ok(())
            },
        );
    }

    fn parse_category(&mut self, span: Span, tokens: &'a [Token<'a>], log: &mut Log) {
        let index = self.categories.len();
        let mut scope = Scope::new(span);
        grammar::commands(
            tokens,
            "Category",
            &scope_keywords(&["SubShader"]),
            log,
            |head, input, log| match head.keyword {
                "SubShader" => self.add(SubShader {
                    category: Some(index),
                    preceding: scope.take_commands(),
                    ..SubShader::parse(head.span, block(input)?, log)
                }),
                _ => scope.parse(head, input, log),
            },
        );
        // A Category without a SubShader has no effect.
        if self
            .subshaders
            .last()
            .is_some_and(|last| last.category == Some(index))
        {
            self.categories.push(scope);
        }
    }

    /// The Category's commands above `subshader`, which must be one of this file's.
    pub(crate) fn category_commands(&self, subshader: &SubShader<'a>) -> Commands<'a> {
        let start = subshader.scope.span.start;
        self.subshaders
            .iter()
            .filter(|other| other.category == subshader.category && other.scope.span.start <= start)
            .fold(Commands::default(), |above, other| {
                other.preceding.within(&above)
            })
    }

    fn add(&mut self, subshader: SubShader<'a>) -> Parsed<()> {
        if self.subshaders.len() == MAX_SUBSHADERS {
            return Err(Finding::error(
                None,
                format!("there are more than {MAX_SUBSHADERS} SubShaders"),
            ));
        }
        self.subshaders.push(subshader);
        Ok(())
    }
}

impl<'a> SubShader<'a> {
    fn parse(span: Span, tokens: &'a [Token<'a>], log: &mut Log) -> Self {
        let (mut scope, mut items) = (Scope::new(span), Vec::new());
        let keywords = scope_keywords(&[&["Pass", "GrabPass", "UsePass"], PROGRAMS].concat());
        grammar::commands(tokens, "SubShader", &keywords, log, |head, input, log| {
            let item = match head.keyword {
                "Pass" => Item::Pass(Box::new(PassBlock {
                    preceding: scope.take_commands(),
                    ..PassBlock::parse(head.span, block(input)?, log)
                })),
                "GrabPass" => Item::Grab(grabbed_texture(block(input)?)),
                "UsePass" => Item::Use(string(input)?, head.span),
                _ if PROGRAMS.contains(&head.keyword) => {
                    let pass = PassBlock::of_program(head, scope.take_commands());
                    Item::Pass(pass.into())
                }
                _ => return scope.parse(head, input, log),
            };
            if items.len() == MAX_PASSES {
                return Err(Finding::error(
                    scope.span.clone(),
                    format!("this SubShader has more than {MAX_PASSES} passes"),
                ));
            }
            items.push(item);
            Ok(())
        });
        Self {
            category: None,
            preceding: Commands::default(),
            scope,
            items,
        }
    }
}

impl<'a> PassBlock<'a> {
    /// The pass that replaces a program written directly in a SubShader.
    ///
    /// For a transparent surface program, Unity writes `ZWrite Off ColorMask RGB` in the SubShader,
    /// so later passes inherit both. It writes `Blend` inside the generated pass.
    fn of_program(head: Head<'a>, mut preceding: Commands<'a>) -> Self {
        let mut code = Code::default();
        code.add(head.clone());
        let alpha = code.surface.as_ref().map(|surface| surface.alpha);
        if let Some(SurfaceAlpha::Fade | SurfaceAlpha::Premultiplied) = alpha {
            preceding.z_write = Some(Value::Literal(false, head.span.clone()));
            preceding.color_mask = Some(Value::Literal(ColorMask::RGB, head.span.clone()));
        }
        Self {
            preceding,
            scope: Scope::new(head.span),
            program: Some(code),
        }
    }

    fn parse(span: Span, tokens: &'a [Token<'a>], log: &mut Log) -> Self {
        let mut pass = Self {
            preceding: Commands::default(),
            scope: Scope::new(span),
            program: None,
        };
        grammar::commands(
            tokens,
            "Pass",
            &scope_keywords(PROGRAMS),
            log,
            |head, input, log| {
                if !PROGRAMS.contains(&head.keyword) {
                    return pass.scope.parse(head, input, log);
                }
                pass.program.get_or_insert_default().add(head);
                Ok(())
            },
        );
        pass
    }
}

/// The string that stands alone, and not after `Name`.
fn grabbed_texture<'a>(tokens: &[Token<'a>]) -> &'a str {
    let name = |(index, token): (usize, &Token<'a>)| match token.kind {
        Kind::String(name) if index == 0 || !matches!(tokens[index - 1].kind, Kind::Word(_)) => {
            Some(name)
        }
        _ => None,
    };
    tokens
        .iter()
        .enumerate()
        .find_map(name)
        .filter(|name| !name.is_empty())
        .unwrap_or("_GrabTexture")
}

fn scope_keywords(own: &[&'static str]) -> Vec<&'static str> {
    [own, commands::KEYWORDS, SCOPE, INCLUDES].concat()
}

impl<'a> Scope<'a> {
    fn new(span: Span) -> Self {
        Self {
            span,
            ..Self::default()
        }
    }

    /// In a Category or SubShader, the first command after the last child, which reaches no pass.
    pub(crate) fn trailing_command(&self) -> Option<(&'static str, Span)> {
        self.first_command.clone()
    }

    fn take_commands(&mut self) -> Commands<'a> {
        self.first_command = None;
        std::mem::take(&mut self.commands)
    }

    fn parse(&mut self, head: Head<'a>, input: &mut Tokens<'a>, log: &mut Log) -> Parsed<()> {
        match head.keyword {
            "Tags" => grammar::entries(block(input)?, &[], log, |input, log| {
                self.parse_tag(input, log)
            }),
            "Name" => self.name = Some(string(input)?),
            "LOD" => _ = number(input)?,
            "PackageRequirements" => _ = block(input)?,
            _ if INCLUDES.contains(&head.keyword) => self.includes.add(head),
            _ => {
                self.first_command
                    .get_or_insert((head.keyword, head.span.clone()));
                self.commands.parse(head, input, log)?;
            }
        }
        Ok(())
    }

    fn parse_tag(&mut self, input: &mut Tokens<'a>, log: &mut Log) -> Parsed<()> {
        let key_span = next(input).span.clone();
        let (key, ()) = (string.map(str::trim), symbol('=')).parse_next(input)?;
        let span = next(input).span.clone();
        let (value, _) = (string.map(str::trim), opt(symbol(','))).parse_next(input)?;
        match key.to_ascii_lowercase().as_str() {
            "queue" => self.queue = Some((value, span)),
            "lightmode" => self.light_mode = Some((value, span)),
            // Unknown tags are legal, so a typo would otherwise go unnoticed.
            other => {
                let is_near = |known: &&str| {
                    *known == "Queue" && other == "renderqueue"
                        || other.len() < 16
                            && strsim::damerau_levenshtein(other, &known.to_lowercase()) == 1
                };
                if let Some(known) = ["Queue", "LightMode"].into_iter().find(is_near) {
                    log.push(
                        Finding::warning(key_span, format!("the tag `{key}` has no effect"))
                            .help(format!("did you mean `{known}`?")),
                    );
                }
            }
        }
        Ok(())
    }
}
