//! The grammar of types, variables and functions.

use super::ast::{Function, Global, Modifiers, TypeName, Variable};
use super::lexer::Token;
use super::parser::Parser;
use super::types::{Scalar, Shape, Type};
use crate::source::{Name, Problem, Result, Span};

const MODIFIERS: [&str; 21] = [
    "static",
    "const",
    "uniform",
    "in",
    "out",
    "inout",
    "nointerpolation",
    "inline",
    "extern",
    "volatile",
    "precise",
    "shared",
    "groupshared",
    "row_major",
    "column_major",
    "linear",
    "centroid",
    "noperspective",
    "sample",
    "unorm",
    "snorm",
];

impl Parser {
    /// Adds the declarations in `tokens` to the unit.
    pub fn parse(&mut self, tokens: Vec<Token>, origin: Span) -> Result<()> {
        self.start(tokens, origin);
        while self.peek(0).is_some() {
            self.global()?;
        }
        Ok(())
    }

    fn global(&mut self) -> Result<()> {
        self.skip_attributes()?;
        if self.accept(";") {
            return Ok(());
        }
        if self.accept("cbuffer") {
            self.skip_past("{")?;
            while !self.accept("}") {
                self.nested(Self::global)?;
            }
            return Ok(());
        }
        let is_typedef = self.accept("typedef");
        let (modifiers, ty) = (self.modifiers(), self.type_name()?);
        if self.text(1) == "(" && self.is_word(0) {
            return self.function(ty);
        }
        for variable in self.variables(modifiers, &ty)? {
            if is_typedef {
                self.type_names.insert(variable.name.clone());
            }
            self.unit.globals.push(if is_typedef {
                Global::Typedef(variable)
            } else {
                Global::Variable(variable)
            });
        }
        Ok(())
    }

    /// Whether a declaration comes next, and not an expression.
    pub(super) fn is_declaration(&self) -> bool {
        let has_arguments =
            self.text(1) == "<" && self.type_at(0).is_some() && self.type_at(2).is_some();
        has_arguments || self.is_word(0) && self.is_word(1)
    }

    pub(super) fn modifiers(&mut self) -> Modifiers {
        let mut modifiers = Modifiers::default();
        while MODIFIERS.contains(&self.text(0)) && self.is_word(1) {
            match self.text(0) {
                "static" => modifiers.is_static = true,
                "const" => modifiers.is_const = true,
                "uniform" => modifiers.is_uniform = true,
                "in" => modifiers.is_in = true,
                "out" => modifiers.is_out = true,
                "inout" => (modifiers.is_in, modifiers.is_out) = (true, true),
                "nointerpolation" => modifiers.is_flat = true,
                _ => {}
            }
            self.advance();
        }
        modifiers
    }

    pub(super) fn type_name(&mut self) -> Result<TypeName> {
        if self.accept("struct") {
            return self.nested(Self::structure);
        }
        if self.accept("unsigned") {
            return Ok(match self.nested(Self::type_name)? {
                TypeName::BuiltIn(Type::Numeric(_, shape)) => {
                    TypeName::BuiltIn(Type::Numeric(Scalar::Uint, shape))
                }
                other => other,
            });
        }
        let Some(ty) = self.type_at(0) else {
            let (name, span) = self.word("a type")?;
            let known = self.type_names.iter().map(|name| &**name).chain([
                "float",
                "float2",
                "float3",
                "float4",
                "sampler2D",
            ]);
            let problem = Problem::new(
                span,
                format!("`{name}` is not a type or a macro that is known here"),
            );
            return Err(problem
                .help("declare it, or include the file that does")
                .suggest(&name, known));
        };
        self.advance();
        if !self.accept("<") {
            return Ok(ty);
        }
        // `vector<float, 3>` and `matrix<float, 3, 3>`. A texture's or a buffer's argument changes nothing.
        let count = |ahead| {
            self.text(ahead)
                .parse()
                .ok()
                .filter(|count| (1..=4).contains(count))
        };
        let ty = match (&ty, self.type_at(0), count(2)) {
            (
                TypeName::BuiltIn(Type::Numeric(..)),
                Some(TypeName::BuiltIn(Type::Numeric(scalar, _))),
                Some(rows),
            ) => {
                let shape =
                    count(4).map_or(Shape::Vector(rows), |columns| Shape::Matrix(rows, columns));
                TypeName::BuiltIn(Type::Numeric(scalar, shape))
            }
            _ => ty,
        };
        self.skip_past(">")?;
        Ok(ty)
    }

    fn structure(&mut self) -> Result<TypeName> {
        let name = match self.text(0) {
            "{" => format!("struct {}", self.unit.globals.len()).into(),
            _ => self.word("the struct's name")?.0,
        };
        if self.accept("{") {
            let mut fields = Vec::new();
            while !self.accept("}") {
                if self.accept(";") {
                    continue;
                }
                let (modifiers, ty) = (self.modifiers(), self.type_name()?);
                if self.text(1) == "(" {
                    let problem =
                        Problem::new(self.span(), "a function inside a struct is not supported");
                    return Err(problem.help("move it outside, and pass it the struct"));
                }
                fields.extend(self.variables(modifiers, &ty)?);
            }
            self.type_names.insert(name.clone());
            self.unit.globals.push(Global::Struct(name.clone(), fields));
        }
        Ok(TypeName::Declared(name))
    }

    /// What follows a type, up to and including the semicolon.
    pub(super) fn variables(
        &mut self,
        modifiers: Modifiers,
        ty: &TypeName,
    ) -> Result<Vec<Variable>> {
        let mut variables = Vec::new();
        while self.text(0) != ";" && (variables.is_empty() || self.accept(",")) {
            variables.push(self.variable(modifiers, ty.clone())?);
        }
        self.expect(";")?;
        Ok(variables)
    }

    fn variable(&mut self, modifiers: Modifiers, ty: TypeName) -> Result<Variable> {
        let (name, span) = self.word("a name")?;
        let mut lengths = Vec::new();
        while self.accept("[") {
            lengths.push(
                (self.text(0) != "]")
                    .then(|| self.expression())
                    .transpose()?,
            );
            self.expect("]")?;
        }
        let semantic = self.semantic()?;
        if ty == TypeName::BuiltIn(Type::Sampler) && self.accept("{") {
            self.skip_past("}")?;
        }
        let initializer = self.accept("=").then(|| self.initializer()).transpose()?;
        Ok(Variable {
            modifiers,
            ty,
            name,
            lengths,
            semantic,
            initializer,
            span,
        })
    }

    /// In upper case. `register(…)` and `packoffset(…)` are not semantics.
    fn semantic(&mut self) -> Result<Option<Name>> {
        let mut semantic = None;
        while self.accept(":") {
            let (name, _) = self.word("a semantic")?;
            match self.accept("(") {
                true => self.skip_past(")")?,
                false => semantic = Some(name.to_ascii_uppercase().into()),
            }
        }
        Ok(semantic)
    }

    fn function(&mut self, result: TypeName) -> Result<()> {
        let (name, span) = self.word("a name")?;
        self.expect("(")?;
        if self.text(1) == ")" {
            self.accept("void");
        }
        let parameters = self.list(")", |parser| {
            let (modifiers, ty) = (parser.modifiers(), parser.type_name()?);
            parser.variable(modifiers, ty)
        })?;
        let semantic = self.semantic()?;
        // A prototype adds nothing, since a call may name a later function.
        if !self.accept(";") {
            let body = self.block()?;
            let uses = std::mem::take(&mut self.uses);
            self.unit.functions.push(Function {
                result,
                name,
                parameters,
                semantic,
                body,
                uses,
                span,
            });
        }
        Ok(())
    }
}
