//! The values of properties, and the reading of references to them.

use std::collections::{BTreeSet, HashMap};

use serigraph::Rgba;

use crate::diagnostic::{Finding, Log, Span, quoted};
use crate::keywords;
use crate::material::Property;
use crate::syntax::{Declaration, Operand, Value};

/// Unity supplies this one: `LEqual` for an interface in the world, `Always` for an overlay.
const GUI_Z_TEST: &str = "unity_GUIZTestMode";

/// How many properties an unknown reference is compared with. A file can hold thousands of each.
const MAX_SUGGESTED: usize = 256;

/// The declared defaults, overridden by the user's settings.
pub(crate) struct Values<'a> {
    declarations: &'a [Declaration<'a>],
    values: HashMap<&'a str, Property>,
}

impl<'a> Values<'a> {
    /// `referenced` holds the names that the state uses, which can be set without being declared.
    pub(crate) fn new(
        declarations: &'a [Declaration<'a>],
        referenced: &BTreeSet<&str>,
        settings: &'a [(String, String)],
        log: &mut Log,
    ) -> Self {
        let mut values: HashMap<_, _> = declarations
            .iter()
            .map(|d| (d.name, d.default.clone()))
            .collect();
        for (name, text) in settings {
            let (old, is_referenced) = (
                values.get(name.as_str()),
                referenced.contains(name.as_str()),
            );
            let refuse = |reason| {
                Finding::error(
                    None,
                    format!("cannot set {} to {}: {reason}", quoted(name), quoted(text)),
                )
            };
            if old.is_none() && !is_referenced {
                let names = declarations
                    .iter()
                    .map(|d| d.name)
                    .chain(referenced.iter().copied());
                log.push(refuse("the file has no such property").suggest(name, names));
                continue;
            }
            let declared = declarations
                .iter()
                .rfind(|declaration| declaration.name == name);
            let named = declared.and_then(|declaration| keywords::number_of(declaration, text));
            match named.map_or_else(
                || setting(old, is_referenced, text),
                |number| Ok(Property::Number(number)),
            ) {
                Ok(value) => _ = values.insert(name, value),
                Err(reason) => log.push(refuse(reason)),
            }
        }
        Self {
            declarations,
            values,
        }
    }

    /// The declared properties with their values.
    pub(crate) fn iter(&self) -> impl Iterator<Item = (&'a str, &Property)> {
        self.declarations
            .iter()
            .map(|declaration| (declaration.name, &self.values[declaration.name]))
    }

    /// The names of the properties with an attribute, and then `usual`.
    fn marked(&self, attribute: &str, usual: [&'a str; 2]) -> impl Iterator<Item = &'a str> {
        let is_marked = move |declaration: &&Declaration| {
            declaration
                .attributes
                .iter()
                .any(|found| found.eq_ignore_ascii_case(attribute))
        };
        self.declarations
            .iter()
            .filter(is_marked)
            .map(|declaration| declaration.name)
            .chain(usual)
    }

    pub(crate) fn main_color(&self) -> Option<(&'a str, Rgba)> {
        self.marked("MainColor", ["_Color", "_BaseColor"])
            .find_map(|name| Some((name, self.color(name)?)))
    }

    pub(crate) fn main_texture(&self) -> Option<&'a str> {
        self.marked("MainTexture", ["_MainTex", "_BaseMap"])
            .find(|name| matches!(self.values.get(name), Some(Property::Texture(_))))
    }

    pub(crate) fn keywords(&self) -> Vec<String> {
        let keyword = |declaration: &Declaration| match self.values[declaration.name] {
            Property::Number(value) => keywords::enabled(declaration, value),
            _ => None,
        };
        self.declarations.iter().filter_map(keyword).collect()
    }

    pub(crate) fn color(&self, name: &str) -> Option<Rgba> {
        if let Property::Color(channels) = self.values.get(name)? {
            Some(to_rgba(*channels))
        } else {
            None
        }
    }

    /// A command's value with any reference resolved, or `None` after an error.
    pub(crate) fn read<T: Operand>(&self, value: &Value<'_, T>, log: &mut Log) -> Option<T> {
        match value {
            Value::Literal(operand, _) => Some(*operand),
            Value::Reference(name, span) => self
                .look_up(name, span, log)
                .map_err(|error| log.push(error))
                .ok(),
        }
    }

    fn look_up<T: Operand>(&self, name: &str, span: &Span, log: &mut Log) -> Result<T, Finding> {
        let value = self.values.get(name).cloned().unwrap_or_else(|| {
            let name_and = |rest| {
                format!(
                    "{} is not declared or set, so it reads as {rest}",
                    quoted(name)
                )
            };
            if name.eq_ignore_ascii_case(GUI_Z_TEST) {
                log.push(
                    Finding::note(span.clone(), name_and("`LEqual`"))
                        .help("set it to `Always` for an overlay"),
                );
                return Property::Word("LEqual".into());
            }
            log.push(
                Finding::warning(span.clone(), name_and("0"))
                    .suggest(name, self.iter().map(|(name, _)| name).take(MAX_SUGGESTED)),
            );
            Property::Number(0.0)
        });
        let wrong = |found: &str| {
            Finding::error(
                span.clone(),
                format!("expected {}, but {} is {found}", T::WHAT, quoted(name)),
            )
        };
        match value {
            Property::Number(number) => {
                T::from_number(number).ok_or_else(|| match T::WORDS.len() {
                    0 => wrong(&number.to_string()),
                    count => wrong(&number.to_string())
                        .help(format!("the numbers for these are 0 to {}", count - 1)),
                })
            }
            Property::Word(word) => {
                T::from_word(&word).ok_or_else(|| wrong(&quoted(&word)).suggest(&word, T::words()))
            }
            Property::Color(_) => Err(wrong("a colour")),
            Property::Vector(_) => Err(wrong("a vector")),
            Property::Texture(_) => Err(wrong("a texture")),
        }
    }
}

pub(crate) fn to_rgba(channels: [f32; 4]) -> Rgba {
    channels
        .map(|channel| (channel * 255.0).round() as u8)
        .into()
}

/// `#rrggbb` or `#rrggbbaa`.
fn hex_color(text: &str) -> Option<[f32; 4]> {
    let digits = text
        .strip_prefix('#')
        .filter(|digits| matches!(digits.len(), 6 | 8))?;
    let bits = u32::from_str_radix(&format!("{digits:f<8}"), 16).ok()?;
    Some(bits.to_be_bytes().map(|byte| f32::from(byte) / 255.0))
}

/// Reads `text` as a value of the same type as `old`, or says why it is not one.
fn setting(
    old: Option<&Property>,
    is_referenced: bool,
    text: &str,
) -> Result<Property, &'static str> {
    let number = |text: &str| text.trim().parse().ok().and_then(f32::from_number);
    let vector = || {
        if let Some(color) = hex_color(text) {
            return Ok(color);
        }
        let components: Option<Vec<_>> = text
            .trim_matches(['(', ')'])
            .split(',')
            .map(number)
            .collect();
        match components.as_deref() {
            Some(&[a, b, c]) => Ok([a, b, c, 1.0]),
            Some(&[a, b, c, d]) => Ok([a, b, c, d]),
            _ => Err("it takes 3 or 4 numbers, such as 1,0.5,0,1, or a colour such as #ff8000"),
        }
    };
    match (old, number(text)) {
        (Some(Property::Color(_)), _) => vector().map(Property::Color),
        (Some(Property::Vector(_)), _) => vector().map(Property::Vector),
        (Some(Property::Texture(_)), _) => {
            Err("it is a texture, and only numbers, colours and vectors can be set")
        }
        (_, Some(number)) => Ok(Property::Number(number)),
        _ if is_referenced && text.starts_with(char::is_alphabetic) => {
            Ok(Property::Word(text.into()))
        }
        _ => Err("it takes a number"),
    }
}
