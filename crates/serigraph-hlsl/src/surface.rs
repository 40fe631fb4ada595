//! Fits `library/surface.hlsl` to a surface shader, by defining its macros.

use std::collections::BTreeSet;

use crate::front::ast::{Function, Global, TypeName, Unit, Variable};
use crate::front::pragma::Pragma;
use crate::source::{Problem, Result};

/// The words of `#pragma surface`.
pub(crate) struct Surface<'a>(pub &'a Pragma);

impl Surface<'_> {
    /// The argument of an option, which is empty if it has none.
    fn option(&self, name: &str) -> Option<&str> {
        let mut options = self
            .0
            .words
            .iter()
            .skip(2)
            .map(|word| word.split_once(':').unwrap_or((word, "")));
        options
            .rfind(|(option, _)| option.eq_ignore_ascii_case(name))
            .map(|(_, argument)| argument)
    }

    pub fn premultiplies(&self) -> bool {
        let is_physical = self
            .0
            .words
            .get(1)
            .is_some_and(|model| model == "Standard" || model == "StandardSpecular");
        matches!(
            (self.option("alpha"), is_physical),
            (Some("premul"), _) | (Some("" | "auto"), true)
        )
    }

    fn problem(&self, message: impl Into<String>) -> Problem {
        Problem::new(self.0.span, message)
    }

    fn function<'u>(&self, unit: &'u Unit, name: &str) -> Result<&'u Function> {
        let names = unit.functions.iter().map(|function| &*function.name);
        find(unit, name).ok_or_else(|| {
            self.problem(format!("there is no function `{name}`"))
                .suggest(name, names)
        })
    }

    /// The name and fields of a parameter's struct.
    fn structure<'u>(
        &self,
        unit: &'u Unit,
        function: &Function,
        index: usize,
    ) -> Result<(&'u str, &'u [Variable])> {
        let wanted = function
            .parameters
            .get(index)
            .map(|parameter| &parameter.ty);
        let found = unit
            .globals
            .iter()
            .rev()
            .find_map(|global| match (global, wanted?) {
                (Global::Struct(name, fields), TypeName::Declared(wanted)) if name == wanted => {
                    Some((&**name, &fields[..]))
                }
                _ => None,
            });
        found.ok_or_else(|| {
            Problem::new(
                function.span,
                format!(
                    "parameter {} of `{}` must be a struct",
                    index + 1,
                    function.name
                ),
            )
        })
    }

    /// The `#define` lines.
    pub fn macros(&self, unit: &Unit) -> Result<String> {
        let [surface, model, ..] = &self.0.words[..] else {
            return Err(self
                .problem("expected a function and a lighting model")
                .help("as in `#pragma surface surf Lambert`"));
        };
        if self.option("tessellate").is_some() {
            return Err(self
                .problem("tessellation is not supported")
                .help("remove `tessellate:`, and use a finer mesh"));
        }
        let function = self.function(unit, surface)?;
        let ((input, fields), (output, results)) = (
            self.structure(unit, function, 0)?,
            self.structure(unit, function, 1)?,
        );
        let mut macros = vec![
            format!("SURFACE {surface}"),
            format!("INPUT {input}"),
            format!("OUTPUT {output}"),
            format!("BUMPED {}", assigns_normal(unit, function)),
            format!(
                "AMBIENT {}",
                if self.option("noambient").is_some() {
                    "0"
                } else {
                    "sg_ambient"
                }
            ),
            format!(
                "KEEPS_ALPHA {}",
                ["alpha", "keepalpha", "decal", "alphatest"]
                    .iter()
                    .any(|name| self.option(name).is_some())
            ),
        ];
        macros.extend(self.vertex_macros(unit)?);
        macros.extend(self.lighting_macros(unit, &format!("Lighting{model}"))?);
        macros.extend(
            self.option("alphatest")
                .map(|cutoff| format!("CUTOFF {cutoff}")),
        );
        macros.push(match self.option("finalcolor") {
            Some(name) => format!(
                "FINISH {}(i.own, o, color)",
                self.function(unit, name)?.name
            ),
            None => "FINISH".into(),
        });

        let (mut send, mut receive) = (String::from("SEND"), String::from("RECEIVE"));
        let mut uniforms: BTreeSet<_> = self
            .option("alphatest")
            .map(String::from)
            .into_iter()
            .collect();
        for Variable { name, semantic, .. } in fields {
            let set = ["uv", "uv2", "uv3", "uv4"].iter().find_map(|prefix| {
                name.strip_prefix(prefix)
                    .filter(|rest| rest.starts_with('_'))
                    .zip(Some(*prefix))
            });
            if let Some(value) = pixel_input(name) {
                receive += &format!(" i.own.{name} = {value};");
            } else if let Some((texture, prefix)) = set.or(name
                .strip_prefix("uv")
                .filter(|rest| rest.starts_with(char::is_uppercase))
                .zip(Some("uv")))
            {
                let coordinate = match prefix {
                    "uv2" => "texcoord1",
                    "uv3" => "texcoord2",
                    "uv4" => "texcoord3",
                    _ => "texcoord",
                };
                send += &format!(" o.own.{name}.xy = TRANSFORM_TEX(mesh.{coordinate}, {texture});");
                uniforms.insert(format!("{texture}_ST"));
            } else if matches!(semantic.as_deref(), Some("COLOR" | "COLOR0")) {
                send += &format!(" o.own.{name} = mesh.color;");
            }
        }
        if results.iter().any(|field| &*field.name == "Occlusion") {
            receive += " o.Occlusion = 1;";
        }
        let is_new = |name: &&String| {
            !unit
                .globals
                .iter()
                .any(|global| matches!(global, Global::Variable(old) if *old.name == ***name))
        };
        let declare = |name: &String| {
            format!(
                " {} {name};",
                if name.ends_with("_ST") {
                    "float4"
                } else {
                    "float"
                }
            )
        };
        macros.extend([
            send,
            receive,
            format!(
                "DECLARATIONS{}",
                uniforms
                    .iter()
                    .filter(is_new)
                    .map(declare)
                    .collect::<String>()
            ),
        ]);
        Ok(macros
            .iter()
            .map(|line| format!("#define SG_{line}\n"))
            .collect())
    }

    /// The vertex function changes a struct of its own choice, which may lack some attributes.
    fn vertex_macros(&self, unit: &Unit) -> Result<[String; 3]> {
        let Some(name) = self.option("vertex") else {
            return Ok([
                "APPDATA appdata_full".into(),
                "MODIFY".into(),
                "READ_BACK".into(),
            ]);
        };
        let function = self.function(unit, name)?;
        let (appdata, fields) = self.structure(unit, function, 0)?;
        let read_back = |field: &Variable| match &*field.name {
            name @ ("vertex" | "normal") => format!(" mesh.{name}.xyz = v.{name}.xyz;"),
            name @ ("tangent" | "color") => format!(" mesh.{name} = v.{name};"),
            name @ ("texcoord" | "texcoord1" | "texcoord2" | "texcoord3") => {
                format!(" mesh.{name}.xy = v.{name}.xy;")
            }
            _ => String::new(),
        };
        Ok([
            format!("APPDATA {appdata}"),
            format!(
                "MODIFY {name}(v{})",
                if function.parameters.len() > 1 {
                    ", o.own"
                } else {
                    ""
                }
            ),
            format!(
                "READ_BACK{}",
                fields.iter().map(read_back).collect::<String>()
            ),
        ])
    }

    fn lighting_macros(&self, unit: &Unit, name: &str) -> Result<[String; 3]> {
        let parameters = &self.function(unit, name)?.parameters;
        let takes_gi = parameters
            .last()
            .is_some_and(|last| last.ty == TypeName::Declared("UnityGI".into()));
        let arguments = match (takes_gi, parameters.len()) {
            (true, 2) => "gi",
            (true, _) => "view, gi",
            (false, 3) => "gi.light.dir, 1.0",
            (false, _) => "gi.light.dir, view, 1.0",
        };
        let illuminates = takes_gi && find(unit, &format!("{name}_GI")).is_some();
        Ok([
            format!("LIGHT {name}(o, {arguments})"),
            format!("LIGHT_ADDS_AMBIENT {takes_gi}"),
            if illuminates {
                format!("ILLUMINATE {name}_GI(o, data, gi)")
            } else {
                "ILLUMINATE".into()
            },
        ])
    }
}

fn find<'u>(unit: &'u Unit, name: &str) -> Option<&'u Function> {
    unit.functions
        .iter()
        .rfind(|function| &*function.name == name)
}

/// What fills the field of `Input` with this name, if Unity knows it.
fn pixel_input(name: &str) -> Option<&'static str> {
    Some(match name {
        "worldPos" => "i.position",
        "screenPos" => "i.screen",
        "worldNormal" => "i.normal",
        "worldRefl" => "reflect(-view, i.normal)",
        "viewDir" => "surfaceView",
        "sg_toTangent" => "toTangent",
        _ => return None,
    })
}

/// Whether a function, or one that it calls, assigns to a `Normal`. The surface is then in tangent space.
fn assigns_normal(unit: &Unit, surface: &Function) -> bool {
    let mut called: BTreeSet<&str> = BTreeSet::from([&*surface.name]);
    // Callers come after what they call.
    unit.functions.iter().rev().any(|function| {
        let is_called = called.contains(&*function.name);
        called.extend(
            function
                .uses
                .calls
                .iter()
                .filter(|_| is_called)
                .map(|name| &**name),
        );
        is_called
            && function
                .uses
                .assigned_fields
                .iter()
                .any(|field| &**field == "Normal")
    })
}
