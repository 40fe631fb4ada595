//! Buffer views compressed by meshoptimizer, as gltfpack writes them.

use gltf::json::{self, Root};
use meshoptimizer_rs::{Workspace, codec};
use serde::Deserialize;

use super::buffers::Buffers;
use crate::error::{Error, Result};
use crate::{limits, memory};

/// The second adds a newer vertex stream and a filter for colours to the first.
pub(super) const EXTENSIONS: [&str; 2] = ["EXT_meshopt_compression", "KHR_meshopt_compression"];

/// Where the compressed bytes of a view are, and what they stand for.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Stream {
    pub buffer: usize,
    #[serde(default)]
    byte_offset: u64,
    byte_length: u64,
    byte_stride: usize,
    count: usize,
    mode: Mode,
    #[serde(default)]
    filter: Filter,
}

#[derive(Deserialize)]
#[serde(rename_all = "UPPERCASE")]
enum Mode {
    Attributes,
    Triangles,
    Indices,
}

#[derive(Default, Deserialize)]
#[serde(rename_all = "UPPERCASE")]
enum Filter {
    #[default]
    None,
    Octahedral,
    Quaternion,
    Exponential,
    Color,
}

/// For each buffer view, its stream if it is compressed.
pub(super) fn streams(root: &Root) -> Result<Vec<Option<Stream>>> {
    let stream = |(index, view): (usize, &json::buffer::View)| {
        let given = |name: &&str| view.extensions.as_ref()?.others.get(*name);
        let stream = EXTENSIONS.iter().find_map(given).map(Stream::deserialize);
        stream.transpose().map_err(|cause| damaged(index, cause))
    };
    root.buffer_views.iter().enumerate().map(stream).collect()
}

/// Points each compressed view at its decompressed bytes.
pub(super) fn decompress(
    root: &mut Root,
    streams: &[Option<Stream>],
    buffers: &mut Buffers,
) -> Result<()> {
    let sizes = streams
        .iter()
        .flatten()
        .map(|stream| stream.count.saturating_mul(stream.byte_stride));
    let total = sizes.fold(0, usize::saturating_add);
    Error::check_limit(
        total,
        limits::FILE_BYTES as usize,
        "bytes once decompressed",
    )?;
    memory::check(total, "its decompressed buffers")?;

    for (index, stream) in streams.iter().enumerate() {
        let Some(stream) = stream else { continue };
        let source = buffers.range(stream.buffer, stream.byte_offset, stream.byte_length);
        let source = source.ok_or_else(|| damaged(index, "it runs past its buffer"))?;
        let data = stream
            .decode(source)
            .map_err(|cause| damaged(index, cause))?;
        root.buffer_views[index] = json::buffer::View {
            byte_stride: root.buffer_views[index].byte_stride,
            ..buffers.add(root, data)
        };
    }
    Ok(())
}

impl Stream {
    fn decode(&self, source: &[u8]) -> std::result::Result<Vec<u8>, meshoptimizer_rs::Error> {
        let (count, stride, workspace) = (self.count, self.byte_stride, &mut Workspace::default());
        let decode = match self.mode {
            Mode::Attributes => codec::decode_vertex_buffer_into,
            Mode::Triangles => codec::decode_index_buffer_into,
            Mode::Indices => codec::decode_index_sequence_into,
        };
        // Zeroed pages cost nothing until they are written, so a false count fails quickly.
        let mut data = vec![0; count * stride];
        decode(&mut data, count, stride, source, workspace)?;
        let unfilter = match self.filter {
            Filter::None => return Ok(data),
            Filter::Octahedral => codec::decode_filter_oct,
            Filter::Quaternion => codec::decode_filter_quat,
            Filter::Exponential => codec::decode_filter_exp,
            Filter::Color => codec::decode_filter_color,
        };
        unfilter(&mut data, count, stride, workspace)?;
        Ok(data)
    }
}

fn damaged(view: usize, cause: impl std::fmt::Display) -> Error {
    Error::malformed(format!(
        "the meshopt data of buffer view {view} is damaged: {cause}"
    ))
}
