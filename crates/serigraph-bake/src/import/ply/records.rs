//! The container of PLY: a header that lists elements and their properties, then the records of
//! each element, as text or binary.

use std::str::SplitWhitespace;

use crate::error::{Error, Result};
use crate::import::statements::{first_word, lines, number};
use crate::text::text;

const END_HEADER: &[u8] = b"end_header";

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Scalar {
    I8,
    U8,
    I16,
    U16,
    I32,
    U32,
    F32,
    F64,
}

impl Scalar {
    fn parse(name: &str) -> Result<Self> {
        Ok(match name {
            "char" | "int8" => Self::I8,
            "uchar" | "uint8" => Self::U8,
            "short" | "int16" => Self::I16,
            "ushort" | "uint16" => Self::U16,
            "int" | "int32" => Self::I32,
            "uint" | "uint32" => Self::U32,
            "float" | "float32" => Self::F32,
            "double" | "float64" => Self::F64,
            _ => return Err(Error::malformed(format!("`{name:.30}` is not a PLY type"))),
        })
    }
}

pub(super) struct Property {
    /// In lower case.
    pub name: String,
    pub scalar: Scalar,
    /// The type of its length, if it is a list.
    length: Option<Scalar>,
}

pub(super) struct Element {
    /// In lower case.
    pub name: String,
    pub count: usize,
    pub properties: Vec<Property>,
}

impl Element {
    /// The place in a record of the first of `names` that is a property.
    pub fn find(&self, names: &[&str]) -> Option<usize> {
        let place = |name: &&str| self.properties.iter().position(|known| known.name == *name);
        names.iter().find_map(place)
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Format {
    Text,
    LittleEndian,
    BigEndian,
}

pub(super) struct Header {
    pub format: Format,
    pub elements: Vec<Element>,
    /// The images of MeshLab's `comment TextureFile` lines.
    pub textures: Vec<String>,
}

impl Header {
    /// Returns the bytes after the header too.
    pub fn parse(bytes: &[u8]) -> Result<(Self, &[u8])> {
        let is_end = |window: &[u8]| {
            matches!(window[0], b'\n' | b'\r') && window[1..].eq_ignore_ascii_case(END_HEADER)
        };
        let end = bytes.windows(1 + END_HEADER.len()).position(is_end);
        let end =
            end.ok_or_else(|| Error::malformed("is not a PLY file: it has no `end_header`"))?;
        let mut header = Self {
            format: Format::Text,
            elements: Vec::new(),
            textures: Vec::new(),
        };
        for (number, line) in lines(&text(&bytes[..end])) {
            header
                .add_line(line)
                .map_err(|error| error.at_line(number))?;
        }
        // Binary data may begin with the byte of a line feed, so just one line ending is taken.
        let mut body = &bytes[end + 1 + END_HEADER.len()..];
        while let [b' ' | b'\t', rest @ ..] = body {
            body = rest;
        }
        let body = match body {
            [b'\r', b'\n', rest @ ..] if bytes[end] == b'\n' => rest,
            [b'\r' | b'\n', rest @ ..] => rest,
            _ => body,
        };
        Ok((header, body))
    }

    fn add_line(&mut self, line: &str) -> Result<()> {
        let lower = line.to_ascii_lowercase();
        let unreadable = || Error::malformed(format!("`{line:.60}` is not a line of a PLY header"));
        match Vec::from_iter(lower.split_whitespace())[..] {
            ["format", "ascii", ..] => self.format = Format::Text,
            ["format", "binary_little_endian", ..] => self.format = Format::LittleEndian,
            ["format", "binary_big_endian", ..] => self.format = Format::BigEndian,
            ["comment", "texturefile", _, ..] => {
                let name = first_word(first_word(line).1).1;
                self.textures.push(name.trim_matches('"').to_owned());
            }
            ["element", name, count] => self.elements.push(Element {
                name: name.to_owned(),
                count: count.parse().map_err(|_| unreadable())?,
                properties: Vec::new(),
            }),
            ["property", ref types @ .., name] => {
                let (length, scalar) = match *types {
                    [scalar] => (None, scalar),
                    ["list", length, scalar] => (Some(Scalar::parse(length)?), scalar),
                    _ => return Err(unreadable()),
                };
                let (name, scalar) = (name.to_owned(), Scalar::parse(scalar)?);
                let element = self.elements.last_mut().ok_or_else(unreadable)?;
                element.properties.push(Property {
                    name,
                    scalar,
                    length,
                });
            }
            ["format" | "element" | "property", ..] => return Err(unreadable()),
            // Comments, which some exporters write with no keyword.
            _ => {}
        }
        Ok(())
    }
}

/// The values after the header that have yet to be read.
pub(super) enum Body<'a> {
    Text(SplitWhitespace<'a>),
    LittleEndian(&'a [u8]),
    BigEndian(&'a [u8]),
}

impl Body<'_> {
    /// Calls `visit` with each record of `element`: for each property, its one value or its list.
    /// A word that is not a number is NaN.
    pub fn each_record(
        &mut self,
        element: &Element,
        mut visit: impl FnMut(&[Vec<f64>]) -> Result<()>,
    ) -> Result<()> {
        let mut record = vec![Vec::new(); element.properties.len()];
        // Records with no properties take no bytes, so nothing would bound their number.
        let count = if record.is_empty() { 0 } else { element.count };
        for index in 0..count {
            self.read_record(element, &mut record).ok_or_else(|| {
                let name = &element.name;
                Error::malformed(format!(
                    "the PLY file is cut short or damaged, at `{name:.30}` {index} of {count}"
                ))
            })?;
            visit(&record)?;
        }
        Ok(())
    }

    fn read_record(&mut self, element: &Element, record: &mut [Vec<f64>]) -> Option<()> {
        for (property, values) in element.properties.iter().zip(record) {
            let length = match property.length {
                Some(scalar) => as_index(self.value(scalar)?)?,
                None => 1,
            };
            values.clear();
            for _ in 0..length {
                values.push(self.value(property.scalar)?);
            }
        }
        Some(())
    }

    fn value(&mut self, scalar: Scalar) -> Option<f64> {
        if let Self::Text(words) = self {
            return Some(number(words.next()?).unwrap_or(f64::NAN));
        }
        Some(match scalar {
            Scalar::I8 => i8::from_le_bytes(self.bytes()?).into(),
            Scalar::U8 => u8::from_le_bytes(self.bytes()?).into(),
            Scalar::I16 => i16::from_le_bytes(self.bytes()?).into(),
            Scalar::U16 => u16::from_le_bytes(self.bytes()?).into(),
            Scalar::I32 => i32::from_le_bytes(self.bytes()?).into(),
            Scalar::U32 => u32::from_le_bytes(self.bytes()?).into(),
            Scalar::F32 => f32::from_le_bytes(self.bytes()?).into(),
            Scalar::F64 => f64::from_le_bytes(self.bytes()?),
        })
    }

    /// The next binary value, least significant byte first.
    fn bytes<const N: usize>(&mut self) -> Option<[u8; N]> {
        let (Self::LittleEndian(rest) | Self::BigEndian(rest)) = self else {
            return None;
        };
        let mut bytes: [u8; N] = rest.split_off(..N)?.try_into().ok()?;
        if matches!(self, Self::BigEndian(_)) {
            bytes.reverse();
        }
        Some(bytes)
    }
}

/// `None` unless `value` is a whole number from 0 up.
pub(super) fn as_index(value: f64) -> Option<usize> {
    (value >= 0.0 && value.fract() == 0.0).then_some(value as usize)
}
