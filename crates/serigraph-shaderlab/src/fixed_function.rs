//! Writes the Cg for a pass that has no program, from its fixed-function commands.

use std::collections::BTreeSet;

use crate::diagnostic::Finding;
use crate::state::Resolver;
use crate::syntax::{Commands, Kind, Token, Value};

const TEMPLATE: &str = r#"
#pragma vertex vert
#pragma fragment frag
#include "UnityCG.cginc"
struct v2f { float4 position : SV_POSITION; float4 primary; float3 highlight; float2 uv; };
v2f vert(appdata_full v) {
    v2f o = { UnityObjectToClipPos(v.vertex), (float4)1, (float3)0, v.texcoord.xy };
    float4 diffuse = 0, ambient = 0, specular = 0, emission = 0, shininess = 0;
    float3 normal = UnityObjectToWorldNormal(v.normal), light = _WorldSpaceLightPos0.xyz;
    VERTEX
    o.primary = saturate(o.primary);
    return o;
}
float4 frag(v2f i) : SV_Target {
    float4 primary = i.primary, previous = primary, texel, constant, next;
    FRAGMENT
    return previous + float4(i.highlight, 0);
}
"#;

const LIGHT: &str = "
    o.primary = float4(emission.rgb + ambient.rgb * unity_AmbientSky.rgb
        + diffuse.rgb * _LightColor0.rgb * max(dot(normal, light), 0), diffuse.a);
    float peak = dot(normal, normalize(light + normalize(WorldSpaceViewDir(v.vertex))));
    o.highlight = saturate(specular.rgb * _LightColor0.rgb * pow(saturate(peak), shininess.x * 128)) * (dot(normal, light) > 0);";

/// The uniforms that the code names, as declarations.
type Uniforms = BTreeSet<String>;

impl Resolver<'_> {
    pub(crate) fn fixed_function(&mut self, commands: &Commands<'_>) -> String {
        let mut uniforms = Uniforms::new();
        let mut vertex = match &commands.color {
            Some(Value::Literal([r, g, b, a], _)) => {
                format!("o.primary = float4({r:?}, {g:?}, {b:?}, {a:?});")
            }
            Some(Value::Reference(name, _)) => {
                format!("o.primary = {};", uniform("float4", name, &mut uniforms))
            }
            None if commands.binds_color == Some(true) || commands.color_material.is_some() => {
                "o.primary = v.color;".into()
            }
            None => String::new(),
        };
        if self.get(&commands.lighting, false) {
            for (name, operand) in entries(
                commands.material.unwrap_or_default(),
                &["diffuse", "ambient", "specular", "emission", "shininess"],
            ) {
                vertex += &format!("{name} = {};", self.color(operand, &mut uniforms));
            }
            vertex += match commands.color_material {
                Some(kind) if kind.eq_ignore_ascii_case("Emission") => "emission = v.color;",
                Some(_) => "ambient = diffuse = v.color;",
                None => "",
            };
            vertex += LIGHT;
            if !self.get(&commands.separate_specular, false) {
                vertex += "o.primary.rgb += o.highlight; o.highlight = 0;";
            }
        }
        let mut fragment = String::new();
        for (name, block) in commands.textures.iter().flatten() {
            let texture = uniform("sampler2D", name, &mut uniforms);
            uniform("float4", &format!("{name}_ST"), &mut uniforms);
            fragment += &format!(
                "texel = tex2D({texture}, TRANSFORM_TEX(i.uv, {texture})); next = texel * previous;"
            );
            let mut entries = entries(block, &["constantcolor", "combine", "matrix"]);
            entries.sort_by_key(|(name, _)| *name == "combine");
            for (name, operands) in entries {
                fragment += &match name {
                    "constantcolor" => {
                        format!("constant = {};", self.color(operands, &mut uniforms))
                    }
                    "combine" => self.combiner(operands),
                    _ => self.not_understood(operands),
                };
            }
            fragment += "previous = saturate(next);";
        }
        let (head, tail) = TEMPLATE.split_once("FRAGMENT").unwrap_or_default();
        [
            uniforms.into_iter().collect(),
            head.replace("VERTEX", &vertex),
            fragment,
            tail.into(),
        ]
        .concat()
    }

    /// `[_Name]`, a number, or numbers in brackets.
    fn color(&mut self, tokens: &[Token<'_>], uniforms: &mut Uniforms) -> String {
        let part = |token: &Token| match token.kind {
            Kind::Number(number) => Some(format!("{number:?}")),
            Kind::Bracket(name) => Some(uniform("float4", name, uniforms)),
            _ => None,
        };
        match &tokens.iter().filter_map(part).collect::<Vec<_>>()[..] {
            [one] => one.clone(),
            [r, g, b] => format!("float4(({r}).x, ({g}).x, ({b}).x, 1)"),
            [r, g, b, a] => format!("float4(({r}).x, ({g}).x, ({b}).x, ({a}).x)"),
            _ => self.not_understood(tokens) + "0",
        }
    }

    /// A formula for the colour, and after a comma one for alpha.
    fn combiner(&mut self, tokens: &[Token<'_>]) -> String {
        let words = |tokens: &[Token]| {
            let word = |token: &Token| match token.kind {
                Kind::Word(word) => word.to_ascii_lowercase(),
                Kind::Symbol(symbol) => symbol.into(),
                _ => "?".into(),
            };
            tokens.iter().map(word).collect::<Vec<_>>()
        };
        let formulas = tokens.split(|token| matches!(token.kind, Kind::Symbol(',')));
        let assign = |(tokens, target)| match formula(
            &words(tokens).iter().map(String::as_str).collect::<Vec<_>>(),
        ) {
            Some(formula) => format!("next.{target} = ({formula}).{target};"),
            None => self.not_understood(tokens),
        };
        formulas.zip(["rgba", "a"]).map(assign).collect()
    }

    fn not_understood(&mut self, tokens: &[Token<'_>]) -> String {
        let span = tokens.first().map(|token| token.span.clone());
        self.log.push(Finding::warning(
            span,
            "this fixed-function setting is not understood, and is left out",
        ));
        String::new()
    }
}

/// Declares a uniform. Anything but a plain name is made one, so that no other code gets in.
fn uniform(ty: &str, name: &str, uniforms: &mut Uniforms) -> String {
    let name = name.replace(|c: char| !c.is_ascii_alphanumeric(), "_");
    uniforms.insert(format!("{ty} {name};"));
    name
}

/// Each of `names` in a block, with the tokens that follow it.
fn entries<'t, 'a>(
    block: &'t [Token<'a>],
    names: &[&'static str],
) -> Vec<(&'static str, &'t [Token<'a>])> {
    let name = |token: &Token| {
        names
            .iter()
            .copied()
            .find(|name| matches!(token.kind, Kind::Word(word) if word.eq_ignore_ascii_case(name)))
    };
    let entries = block[..block.len().saturating_sub(1)].chunk_by(|_, next| name(next).is_none());
    entries
        .filter_map(|entry| Some((name(&entry[0])?, &entry[1..])))
        .collect()
}

fn formula(words: &[&str]) -> Option<String> {
    match words {
        [rest @ .., "double"] => Some(format!("({}) * 2", operation(rest)?)),
        [rest @ .., "quad"] => Some(format!("({}) * 4", operation(rest)?)),
        _ => operation(words),
    }
}

fn operation(words: &[&str]) -> Option<String> {
    let (a, rest) = source(words)?;
    Some(match rest {
        [] => a,
        ["lerp", "(", rest @ ..] => {
            let (weight, rest) = source(rest)?;
            format!("lerp({}, {a}, {weight}.a)", source(rest.get(1..)?)?.0)
        }
        ["+", "-", rest @ ..] => format!("{a} + {} - 0.5", source(rest)?.0),
        [sign @ ("+" | "-"), rest @ ..] => format!("{a} {sign} {}", source(rest)?.0),
        ["*", rest @ ..] => match source(rest)? {
            (b, []) => format!("{a} * {b}"),
            (b, ["+", rest @ ..]) => format!("{a} * {b}.a + {}", source(rest)?.0),
            _ => return None,
        },
        _ => return None,
    })
}

/// A colour with its modifiers, and the words after it.
fn source<'w>(words: &'w [&'w str]) -> Option<(String, &'w [&'w str])> {
    let (start, words) = words
        .strip_prefix(&["one", "-"])
        .map_or(("(", words), |rest| ("(1 - ", rest));
    let (name, rest) = match words {
        ["texture", rest @ ..] => ("texel", rest),
        [name @ ("previous" | "primary" | "constant"), rest @ ..] => (*name, rest),
        _ => return None,
    };
    let (end, rest) = rest
        .strip_prefix(&["alpha"])
        .map_or((")", rest), |rest| (".aaaa)", rest));
    Some(([start, name, end].concat(), rest))
}
