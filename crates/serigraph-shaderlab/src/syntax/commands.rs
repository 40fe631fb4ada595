//! The commands that a Category, a SubShader and a Pass can all hold.

use serigraph::{ColorMask, Compare, Cull, Factor, Fx};
use winnow::combinator::{opt, separated_pair};
use winnow::prelude::*;

use super::grammar::{
    self, Head, Parsed, Tokens, block, bracket, keyword, next, number, symbol, word,
};
use super::lexer::{Kind, Token};
use super::operand::{Comparison, Operand, Operation};
use super::properties::vector;
use super::stencil::{self, StencilBlock};
use super::value::{Value, value};
use crate::diagnostic::{Finding, Log, Span};

#[rustfmt::skip]
pub(super) const KEYWORDS: &[&str] = &[
    "Cull", "ZWrite", "ZTest", "ZClip", "Offset", "Blend", "BlendOp", "ColorMask", "AlphaToMask",
    "Conservative", "Stencil",
    // The fixed-function pipeline.
    "AlphaTest", "Lighting", "Color", "Fog", "Material", "SetTexture", "BindChannels", "ColorMaterial",
    "SeparateSpecular",
];

/// The source and destination factors for colour, then for alpha.
pub(crate) type BlendFactors<'a> = [Value<'a, Factor>; 4];

/// Declares [`Commands`], whose every field is `None` until its command is mentioned.
macro_rules! commands {
    ($($(#[$doc:meta])* $field:ident: $type:ty,)*) => {
        /// The last value of each command in a sequence of commands.
        #[derive(Clone, Debug, Default)]
        pub(crate) struct Commands<'a> {
            $($(#[$doc])* pub(crate) $field: Option<$type>,)*
        }

        impl Commands<'_> {
            /// These commands, and any inherited ones that they do not override.
            pub(crate) fn within(&self, outer: &Self) -> Self {
                Self { $($field: self.$field.as_ref().or(outer.$field.as_ref()).cloned(),)* }
            }
        }
    };
}

commands! {
    cull: Value<'a, Cull>,
    z_write: Value<'a, bool>,
    z_test: Value<'a, Comparison>,
    z_clip: Value<'a, bool>,
    offset: (Value<'a, Fx>, Value<'a, Fx>),
    /// `Some(None)` is `Blend Off`.
    blend: Option<BlendFactors<'a>>,
    blend_op: [Value<'a, Operation>; 2],
    color_mask: Value<'a, ColorMask>,
    alpha_to_mask: Value<'a, bool>,
    conservative: Value<'a, bool>,
    stencil: StencilBlock<'a>,
    /// `Some(None)` is `AlphaTest Off`.
    alpha_test: Option<(Value<'a, Comparison>, Value<'a, f32>)>,
    lighting: Value<'a, bool>,
    color: Value<'a, [f32; 4]>,
    /// Where fog is asked for. `Some(None)` is `Fog { Mode Off }`.
    fog: Option<Span>,
    material: &'a [Token<'a>],
    color_material: &'a str,
    separate_specular: Value<'a, bool>,
    /// Each `SetTexture`: its texture, and its block.
    textures: Vec<(&'a str, &'a [Token<'a>])>,
    /// Whether `BindChannels` takes the vertex colours.
    binds_color: bool,
}

impl<'a> Commands<'a> {
    /// Parses what follows one of [`KEYWORDS`].
    pub(super) fn parse(
        &mut self,
        head: Head<'a>,
        input: &mut Tokens<'a>,
        log: &mut Log,
    ) -> Parsed<()> {
        let mut is_first_target = |target: Option<u8>| {
            if let Some(target @ 1..) = target {
                let message = format!(
                    "`{}` for render target {target} is ignored: there is one colour buffer",
                    head.keyword
                );
                log.push(Finding::note(head.span.clone(), message));
            }
            target.unwrap_or(0) == 0
        };
        match head.keyword {
            "Cull" => self.cull = Some(value(input)?),
            "ZWrite" => self.z_write = Some(value(input)?),
            "ZTest" => self.z_test = Some(value(input)?),
            "ZClip" => self.z_clip = Some(value(input)?),
            "Offset" => {
                self.offset = Some(separated_pair(value, symbol(','), value).parse_next(input)?)
            }
            "Blend" => {
                let (target, factors) = (opt(target), blend).parse_next(input)?;
                if is_first_target(target) {
                    self.blend = Some(factors);
                }
            }
            "BlendOp" => {
                let target = opt(target).parse_next(input)?;
                let color = value(input)?;
                let alpha = if grammar::has(',', input)? {
                    value(input)?
                } else {
                    color.clone()
                };
                if is_first_target(target) {
                    self.blend_op = Some([color, alpha]);
                }
            }
            "ColorMask" => {
                let (mask, target) = (value, opt(target)).parse_next(input)?;
                if is_first_target(target) {
                    self.color_mask = Some(mask);
                }
            }
            "AlphaToMask" => self.alpha_to_mask = Some(value(input)?),
            "Conservative" => self.conservative = Some(value(input)?),
            "Stencil" => self.stencil = Some(stencil::parse(head.span, block(input)?, log)),
            _ => self.parse_fixed_function(head, input)?,
        }
        Ok(())
    }

    fn parse_fixed_function(&mut self, head: Head<'a>, input: &mut Tokens<'a>) -> Parsed<()> {
        match head.keyword {
            "AlphaTest" => {
                self.alpha_test = Some(match value(input)? {
                    Value::Literal(None, _) => None,
                    // These two compare with nothing, so the threshold may be left out.
                    Value::Literal(fixed @ Some(Compare::Always | Compare::Never), span) => {
                        let threshold = opt(value)
                            .parse_next(input)?
                            .unwrap_or(Value::Literal(0.0, span.clone()));
                        Some((Value::Literal(fixed, span), threshold))
                    }
                    compare => Some((compare, value(input)?)),
                });
            }
            "Lighting" => self.lighting = Some(value(input)?),
            "Color" => {
                let span = next(input).span.clone();
                self.color = Some(match opt(bracket).parse_next(input)? {
                    Some(name) => Value::Reference(name, span),
                    None => Value::Literal(vector(input)?, span),
                });
            }
            "Fog" => {
                let is_off = |token: &Token| matches!(token.kind, Kind::Word(word) if bool::from_word(word) == Some(false));
                self.fog = Some((!block(input)?.iter().any(is_off)).then_some(head.span));
            }
            "BindChannels" => {
                let is_color = |token: &Token| matches!(token.kind, Kind::String(name) if name.eq_ignore_ascii_case("Color"));
                self.binds_color = Some(block(input)?.iter().any(is_color));
            }
            "SeparateSpecular" => self.separate_specular = Some(value(input)?),
            "ColorMaterial" => {
                self.color_material =
                    Some(word("`AmbientAndDiffuse` or `Emission`").parse_next(input)?)
            }
            "Material" => self.material = Some(block(input)?),
            _ => self
                .textures
                .get_or_insert_default()
                .push((bracket(input)?, block(input)?)),
        }
        Ok(())
    }
}

/// The index of a render target.
fn target(input: &mut Tokens<'_>) -> Parsed<u8> {
    number
        .verify_map(u8::from_number)
        .verify(|&target| target < 8)
        .parse_next(input)
}

fn blend<'a>(input: &mut Tokens<'a>) -> Parsed<Option<BlendFactors<'a>>> {
    if opt(keyword("`Off`", &["Off", "False"]))
        .parse_next(input)?
        .is_some()
    {
        return Ok(None);
    }
    let color = (value, value).parse_next(input)?;
    let alpha = if grammar::has(',', input)? {
        (value, value).parse_next(input)?
    } else {
        color.clone()
    };
    Ok(Some([color.0, color.1, alpha.0, alpha.1]))
}
