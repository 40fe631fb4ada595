//! Parses and validates a glTF or GLB file, and loads its buffers.

use std::path::Path;

use gltf::json::validation::{self, Checked, Validate};
use gltf::json::{self, Root};
use serde_json::Value;

use super::buffers::Buffers;
use super::{draco, extensions, meshopt};
use crate::error::{Error, ErrorKind, Result};
use crate::sources::Sources;
use crate::text::text;

/// A document whose indices are all in range, with the bytes of its buffers. Nothing in it is
/// compressed any more.
pub(super) struct File<'a> {
    pub path: &'a Path,
    pub document: gltf::Document,
    pub buffers: Buffers,
    /// The bytes of the file itself or, if there are more, those of its largest buffer.
    pub size: usize,
}

impl<'a> File<'a> {
    pub fn open(path: &'a Path, sources: &mut Sources) -> Result<Self> {
        let bytes = sources.read(path)?;
        let (json, chunk) = split_chunks(&bytes)?;
        let mut root = parse(&text(json), sources)?;
        drop_unreadable(&mut root, sources)?;
        validate(&root)?;

        // A compressed view's own buffer is a fallback, which usually has no bytes.
        let streams = meshopt::streams(&root)?;
        let needed = (root.buffer_views.iter().zip(&streams))
            .map(|(view, stream)| {
                stream
                    .as_ref()
                    .map_or(view.buffer.value(), |stream| stream.buffer)
            })
            .collect();
        let mut buffers = Buffers::load(&root, &needed, chunk, path, sources)?;
        meshopt::decompress(&mut root, &streams, &mut buffers)?;
        draco::decompress(&mut root, &mut buffers)?;
        Ok(Self {
            path,
            document: gltf::Document::from_json_without_validation(root),
            size: bytes.len().max(buffers.most_bytes()),
            buffers,
        })
    }

    pub fn view(&self, view: &gltf::buffer::View<'_>) -> Result<&[u8]> {
        self.buffers.view(self.document.as_json(), view.index())
    }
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
    let mut value: Value = serde_json::from_str(json).map_err(invalid)?;
    if let Some(version) = value["asset"]["version"]
        .as_str()
        .filter(|v| !v.starts_with('2'))
    {
        return Err(unsupported_version(version));
    }
    extensions::check(&value, sources)?;

    make_integers(&mut value);
    elements(&mut value, "textures").for_each(extensions::choose_source);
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
