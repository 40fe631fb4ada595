//! The bytes of a glTF file's buffers.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use gltf::json::{self, Index, Root};

use crate::error::{Error, Result};
use crate::search::Purpose;
use crate::sources::{ALLOW_FOLDER, Sources};

/// Where a URI leads.
pub(super) enum Resource {
    Inline(Vec<u8>),
    /// The name of a file.
    File(String),
}

impl Resource {
    pub fn at(uri: &str) -> Result<Self> {
        let Ok(inline) = data_url::DataUrl::process(uri) else {
            let name = Vec::from_iter(percent_encoding::percent_decode_str(uri));
            return Ok(Self::File(crate::text::text(&name).into_owned()));
        };
        let damaged = |cause| Error::malformed(format!("a data URI is damaged: {cause}"));
        Ok(Self::Inline(inline.decode_to_vec().map_err(damaged)?.0))
    }
}

/// One entry for each of the document's buffers. Those that name one file share its bytes.
pub(super) struct Buffers(Vec<Rc<Vec<u8>>>);

impl Buffers {
    /// Loads the buffers whose index is `needed`; the others are empty. `chunk` is a GLB's own.
    pub fn load(
        root: &Root,
        needed: &HashSet<usize>,
        mut chunk: Option<&[u8]>,
        model: &Path,
        sources: &mut Sources,
    ) -> Result<Self> {
        let mut files: HashMap<PathBuf, Rc<Vec<u8>>> = HashMap::new();
        let mut buffers = Vec::new();
        for (index, buffer) in root.buffers.iter().enumerate() {
            if !needed.contains(&index) {
                buffers.push(Rc::default());
                continue;
            }
            let data = match buffer.uri.as_deref().map(Resource::at).transpose()? {
                None => Rc::new(chunk.take().unwrap_or_default().to_vec()),
                Some(Resource::Inline(data)) => Rc::new(data),
                Some(Resource::File(name)) => {
                    let Some(path) = sources.find(model, &name, Purpose::Data) else {
                        let cause = format!("its buffer `{name}` is missing; {ALLOW_FOLDER}");
                        return Err(Error::io(model, cause));
                    };
                    if !files.contains_key(&path) {
                        files.insert(path.clone(), Rc::new(sources.read(&path)?));
                    }
                    Rc::clone(&files[&path])
                }
            };
            let (has, needs) = (data.len() as u64, buffer.byte_length.0);
            if has < needs {
                return Err(Error::malformed(format!(
                    "buffer {index} has {has} of its {needs} bytes"
                )));
            }
            buffers.push(data);
        }
        Ok(Self(buffers))
    }

    /// The size of the largest buffer.
    pub fn most_bytes(&self) -> usize {
        self.0.iter().map(|data| data.len()).max().unwrap_or(0)
    }

    pub fn range(&self, buffer: usize, offset: u64, length: u64) -> Option<&[u8]> {
        let rest = self.0.get(buffer)?.get(usize::try_from(offset).ok()?..)?;
        rest.get(..usize::try_from(length).ok()?)
    }

    /// The bytes of the buffer view with this `index`.
    pub fn view(&self, root: &Root, index: usize) -> Result<&[u8]> {
        let bytes = root.buffer_views.get(index).and_then(|view| {
            let offset = view.byte_offset.unwrap_or_default().0;
            self.range(view.buffer.value(), offset, view.byte_length.0)
        });
        bytes.ok_or_else(|| Error::malformed(format!("buffer view {index} runs past its buffer")))
    }

    /// Adds decompressed bytes to the document, and returns a view of them all.
    pub fn add(&mut self, root: &mut Root, data: Vec<u8>) -> json::buffer::View {
        let byte_length = data.len().into();
        self.0.push(Rc::new(data));
        let buffer: Index<json::Buffer> = root.push(json::Buffer {
            byte_length,
            name: None,
            uri: None,
            extensions: None,
            extras: Default::default(),
        });
        json::buffer::View {
            buffer,
            byte_length,
            byte_offset: None,
            byte_stride: None,
            name: None,
            target: None,
            extensions: None,
            extras: Default::default(),
        }
    }
}
