//! HLSL's types. A value of any of them is a flat list of scalars.

use std::fmt;
use std::rc::Rc;

use crate::source::Name;

/// In the order of promotion. `half` and `fixed` are `Float`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Scalar {
    Bool,
    Int,
    Uint,
    Float,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Shape {
    /// A scalar is a vector of 1.
    Vector(usize),
    /// Rows and columns, stored row by row.
    Matrix(usize, usize),
}

impl Shape {
    pub const SCALAR: Self = Self::Vector(1);

    pub fn size(self) -> usize {
        match self {
            Self::Vector(length) => length,
            Self::Matrix(rows, columns) => rows * columns,
        }
    }

    /// The shape in which two operands meet: a scalar is spread, and the longer is cut.
    pub fn common(self, other: Self) -> Option<Self> {
        match (self, other) {
            (_, _) if other.size() == 1 => Some(self),
            (_, _) if self.size() == 1 => Some(other),
            (Self::Vector(a), Self::Vector(b)) => Some(Self::Vector(a.min(b))),
            (Self::Matrix(a, b), Self::Matrix(c, d)) => Some(Self::Matrix(a.min(c), b.min(d))),
            _ => (self.size() == other.size()).then_some(self),
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Type {
    Void,
    Numeric(Scalar, Shape),
    /// In the built-in library, a float of any shape. All such arguments of a call take one shape.
    Generic,
    Texture,
    Sampler,
    /// Anything that a script fills, by the name of its type. It may be declared but not used.
    Buffer(Name),
    Array(Rc<Type>, usize),
    Struct(Rc<Struct>),
}

#[derive(Debug)]
pub(crate) struct Struct {
    pub name: Name,
    pub fields: Vec<Field>,
    pub size: usize,
    /// How many structs and arrays lie within one another in it.
    pub depth: usize,
}

impl PartialEq for Struct {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

#[derive(Debug)]
pub(crate) struct Field {
    pub name: Name,
    pub ty: Type,
    pub semantic: Option<Name>,
    pub is_flat: bool,
    /// Where its scalars start among the struct's.
    pub offset: usize,
}

impl Type {
    pub const fn scalar(scalar: Scalar) -> Self {
        Self::Numeric(scalar, Shape::SCALAR)
    }

    pub const fn floats(length: usize) -> Self {
        Self::Numeric(Scalar::Float, Shape::Vector(length))
    }

    /// The type that a word names without having been declared.
    pub fn built_in(name: &str) -> Option<Self> {
        const SCALARS: [(&str, Scalar); 11] = [
            ("float", Scalar::Float),
            ("half", Scalar::Float),
            ("fixed", Scalar::Float),
            ("double", Scalar::Float),
            ("min16float", Scalar::Float),
            ("min10float", Scalar::Float),
            ("int", Scalar::Int),
            ("min16int", Scalar::Int),
            ("uint", Scalar::Uint),
            ("min16uint", Scalar::Uint),
            ("bool", Scalar::Bool),
        ];
        if let Some((rest, scalar)) = SCALARS
            .iter()
            .find_map(|(word, scalar)| Some((name.strip_prefix(word)?, *scalar)))
        {
            let count = |digit: u8| usize::from(digit - b'0');
            return match *rest.as_bytes() {
                [] => Some(Shape::SCALAR),
                [length @ b'1'..=b'4'] => Some(Shape::Vector(count(length))),
                [rows @ b'1'..=b'4', b'x', columns @ b'1'..=b'4'] => {
                    Some(Shape::Matrix(count(rows), count(columns)))
                }
                _ => None,
            }
            .map(|shape| Self::Numeric(scalar, shape));
        }
        Some(
            match name.trim_end_matches("_half").trim_end_matches("_float") {
                "void" => Self::Void,
                "vector" => Self::floats(4),
                "matrix" => Self::Numeric(Scalar::Float, Shape::Matrix(4, 4)),
                "sg_generic" => Self::Generic,
                "sampler" | "sampler1D" | "sampler2D" | "sampler3D" | "samplerCUBE"
                | "Texture1D" | "Texture2D" | "Texture3D" | "TextureCube" | "Texture2DArray" => {
                    Self::Texture
                }
                "SamplerState" | "SamplerComparisonState" => Self::Sampler,
                "Buffer"
                | "StructuredBuffer"
                | "ByteAddressBuffer"
                | "RWBuffer"
                | "RWStructuredBuffer"
                | "RWByteAddressBuffer"
                | "AppendStructuredBuffer"
                | "ConsumeStructuredBuffer"
                | "RWTexture2D"
                | "RWTexture3D" => Self::Buffer(name.into()),
                _ => return None,
            },
        )
    }

    /// How many scalars a value has.
    pub fn size(&self) -> usize {
        match self {
            Self::Void | Self::Generic => 0,
            Self::Numeric(_, shape) => shape.size(),
            Self::Texture | Self::Sampler | Self::Buffer(_) => 1,
            Self::Array(element, length) => element.size().saturating_mul(*length),
            Self::Struct(definition) => definition.size,
        }
    }

    pub fn depth(&self) -> usize {
        match self {
            Self::Array(element, _) => element.depth() + 1,
            Self::Struct(definition) => definition.depth,
            _ => 0,
        }
    }

    /// The kind of each scalar. A texture is its number.
    pub fn scalars(&self) -> Vec<Scalar> {
        match self {
            _ if self.size() == 0 => Vec::new(),
            Self::Numeric(scalar, shape) => vec![*scalar; shape.size()],
            Self::Array(element, length) => element.scalars().repeat(*length),
            Self::Struct(definition) => definition
                .fields
                .iter()
                .flat_map(|field| field.ty.scalars())
                .collect(),
            _ => vec![Scalar::Int],
        }
    }
}

impl fmt::Display for Type {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Void => f.write_str("void"),
            Self::Generic => f.write_str("floatN"),
            Self::Texture => f.write_str("sampler2D"),
            Self::Sampler => f.write_str("SamplerState"),
            Self::Buffer(name) => f.write_str(name),
            Self::Array(element, length) => write!(f, "{element}[{length}]"),
            Self::Struct(definition) => f.write_str(&definition.name),
            Self::Numeric(scalar, shape) => {
                f.write_str(["bool", "int", "uint", "float"][*scalar as usize])?;
                match shape {
                    Shape::Vector(1) => Ok(()),
                    Shape::Vector(length) => write!(f, "{length}"),
                    Shape::Matrix(rows, columns) => write!(f, "{rows}x{columns}"),
                }
            }
        }
    }
}
