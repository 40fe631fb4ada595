//! Parses and validates a glTF or GLB file, and loads its buffers.

use std::path::Path;

use gltf::json::validation::{self, Checked, Validate};
use gltf::json::{self, Root};
use serde_json::Value;

use crate::error::{Error, ErrorKind, Result};
use crate::sources::{Sources, text};

const EXTENSIONS: [&str; 4] = [
    "KHR_materials_pbrSpecularGlossiness",
    "KHR_materials_unlit",
    "KHR_mesh_quantization",
    "KHR_texture_transform",
];

/// A document whose indices are all in range, with the bytes of its buffers.
pub(super) struct File<'a> {
    pub path: &'a Path,
    pub document: gltf::Document,
    buffers: Vec<Vec<u8>>,
}

impl<'a> File<'a> {
    pub fn open(path: &'a Path, sources: &mut Sources) -> Result<Self> {
        let bytes = sources.read(path)?;
        let (json, mut binary) = split_chunks(&bytes)?;
        let mut root = parse(&text(json), sources)?;
        drop_unreadable(&mut root, sources)?;
        validate(&root)?;

        let mut buffers = Vec::new();
        for (index, buffer) in root.buffers.iter().enumerate() {
            let data = match &buffer.uri {
                None => binary.take().map(<[u8]>::to_vec),
                Some(uri) => match locate(path, uri, sources)? {
                    Resource::Inline(data) => Some(data),
                    Resource::File(path) => Some(sources.read(&path)?),
                    Resource::Missing(name) => {
                        return Err(Error::io(path, format!("its buffer `{name}` is missing")));
                    }
                },
            };
            let data = data.unwrap_or_default();
            let (has, needs) = (data.len() as u64, buffer.byte_length.0);
            if has < needs {
                return Err(Error::malformed(format!(
                    "buffer {index} has {has} of its {needs} bytes"
                )));
            }
            buffers.push(data);
        }
        Ok(Self {
            path,
            document: gltf::Document::from_json_without_validation(root),
            buffers,
        })
    }

    pub fn view(&self, view: &gltf::buffer::View<'_>) -> Result<&[u8]> {
        let buffer = &self.buffers[view.buffer().index()];
        let bytes = buffer
            .get(view.offset()..)
            .and_then(|rest| rest.get(..view.length()));
        bytes.ok_or_else(|| {
            Error::malformed(format!("buffer view {} runs past its buffer", view.index()))
        })
    }
}

/// Where a URI leads.
pub(super) enum Resource {
    Inline(Vec<u8>),
    File(std::path::PathBuf),
    Missing(String),
}

pub(super) fn locate(model: &Path, uri: &str, sources: &mut Sources) -> Result<Resource> {
    if let Ok(inline) = data_url::DataUrl::process(uri) {
        let decoded = inline.decode_to_vec();
        let (data, _) =
            decoded.map_err(|cause| Error::malformed(format!("a data URI is damaged: {cause}")))?;
        return Ok(Resource::Inline(data));
    }
    let name = percent_encoding::percent_decode_str(uri).decode_utf8_lossy();
    Ok(sources
        .find(model, &name)
        .map_or_else(|| Resource::Missing(name.into_owned()), Resource::File))
}

/// The JSON of either container, and the binary chunk of a GLB. `gltf::Glb` would refuse the
/// unknown chunks that readers must skip.
fn split_chunks(bytes: &[u8]) -> Result<(&[u8], Option<&[u8]>)> {
    if !bytes.starts_with(b"glTF") {
        return Ok((bytes, None));
    }
    let cut_short = || {
        Error::malformed(format!(
            "the GLB file is cut short, at {} bytes",
            bytes.len()
        ))
    };
    let word = |at: usize| {
        let word = bytes
            .get(at..)
            .and_then(<[u8]>::first_chunk)
            .ok_or_else(cut_short)?;
        Ok(u32::from_le_bytes(*word) as usize)
    };
    let chunk = |at: usize| {
        let data = bytes
            .get(at + 8..)
            .and_then(|rest| rest.get(..word(at).ok()?));
        data.map(|data| (&bytes[at + 4..at + 8], data))
            .ok_or_else(cut_short)
    };
    match word(4)? {
        2 => {}
        version => return Err(unsupported_version(version)),
    }
    let (_, json) = chunk(12)?;
    let next = 20 + json.len();
    let binary = if next < word(8)? {
        Some(chunk(next)?)
    } else {
        None
    };
    Ok((
        json,
        binary
            .filter(|(kind, _)| kind == b"BIN\0")
            .map(|(_, data)| data),
    ))
}

fn unsupported_version(version: impl std::fmt::Display) -> Error {
    Error::new(
        ErrorKind::Unsupported,
        format!("is glTF {version}; only glTF 2 is supported"),
    )
}

fn parse(json: &str, sources: &mut Sources) -> Result<Root> {
    let invalid = |cause| Error::malformed(format!("is not valid glTF: {cause}"));
    let mut value: Value = serde_json::from_str(json.trim_end_matches('\0')).map_err(invalid)?;
    if let Some(version) = value["asset"]["version"]
        .as_str()
        .filter(|v| !v.starts_with('2'))
    {
        return Err(unsupported_version(version));
    }
    let unknown = |list: &str| -> Vec<&str> {
        let names = value[list]
            .as_array()
            .into_iter()
            .flatten()
            .filter_map(Value::as_str);
        names.filter(|name| !EXTENSIONS.contains(name)).collect()
    };
    let required = unknown("extensionsRequired").join(" and ");
    if !required.is_empty() {
        let cause =
            format!("requires the extension {required}, which is not supported; export without it");
        return Err(Error::new(ErrorKind::Unsupported, cause));
    }
    unknown("extensionsUsed")
        .into_iter()
        .for_each(|name| sources.ignore(name));

    make_integers(&mut value);
    // The specification lets a scene have no nodes and a channel no node; `gltf` does not.
    for scene in elements(&mut value, "scenes").filter_map(Value::as_object_mut) {
        scene.entry("nodes").or_insert(Value::Array(Vec::new()));
    }
    for animation in elements(&mut value, "animations") {
        if let Some(Value::Array(channels)) = animation.get_mut("channels") {
            channels.retain(|channel| !channel["target"]["node"].is_null());
        }
    }
    // Only an error from the text has a line and column.
    serde_json::from_value(value)
        .or_else(|_| serde_json::from_str(json))
        .map_err(invalid)
}

/// The specification lets an integer be written as `1.0` or `1e3`.
fn make_integers(value: &mut Value) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(make_integers),
        Value::Object(members) => members.values_mut().for_each(make_integers),
        _ => {
            if let Some(number) = value
                .as_f64()
                .filter(|&number| number == f64::from(number as u32))
            {
                *value = (number as u32).into();
            }
        }
    }
}

fn elements<'a>(object: &'a mut Value, key: &str) -> impl Iterator<Item = &'a mut Value> {
    object
        .get_mut(key)
        .and_then(Value::as_array_mut)
        .into_iter()
        .flatten()
}

/// Removes what is valid but means nothing here, and checks the indices that `gltf` trusts.
fn drop_unreadable(root: &mut Root, sources: &mut Sources) -> Result<()> {
    root.extensions_required.clear();
    let position = Checked::Valid(gltf::Semantic::Positions);
    for (index, mesh) in root.meshes.iter_mut().enumerate() {
        mesh.primitives
            .retain(|primitive| primitive.attributes.contains_key(&position));
        for primitive in &mut mesh.primitives {
            if primitive.attributes.remove(&Checked::Invalid).is_some() {
                sources.ignore("custom vertex attributes");
            }
            if primitive.attributes[&position].value() >= root.accessors.len() {
                return Err(Error::malformed(format!(
                    "mesh {index} uses an accessor that does not exist"
                )));
            }
        }
    }
    for (index, animation) in root.animations.iter_mut().enumerate() {
        animation
            .channels
            .retain(|channel| channel.target.path != Checked::Invalid);
        if animation
            .channels
            .iter()
            .any(|channel| channel.target.node.value() >= root.nodes.len())
        {
            return Err(Error::malformed(format!(
                "animation {index} moves a node that does not exist"
            )));
        }
    }
    Ok(())
}

fn validate(root: &Root) -> Result<()> {
    let mut first = None;
    root.validate(root, json::Path::new, &mut |path, fault| {
        let path = path().to_string();
        // Bounds are not used, and an accessor without a view is all zeros.
        let optional = [".min", ".max", ".bufferView", ".source"]
            .iter()
            .any(|end| path.ends_with(end));
        let fault = match fault {
            validation::Error::Missing if optional => return,
            validation::Error::Missing => "is missing",
            validation::Error::IndexOutOfBounds => "refers to something that does not exist",
            _ => "has a value that the specification does not allow",
        };
        first.get_or_insert_with(|| Error::malformed(format!("{path} {fault}")));
    });
    first.map_or(Ok(()), Err)
}
