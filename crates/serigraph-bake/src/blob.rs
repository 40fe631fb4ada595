//! Writes the blob that `serigraph::asset` reads. `docs/assets.md` specifies it.

use glam::{DAffine3, DVec4};

use crate::baked::{Asset, BakedMaterial};
use crate::baker::Attribute;
use crate::error::{Error, ErrorKind, Result};
use crate::geometry::grid::to_fixed;
use crate::geometry::packed::{Cluster, PackedVertex};
use crate::scene::Alpha;

const MAGIC: [u8; 4] = *b"SRGF";
const VERSION: u32 = 1;
const HEADER_WORDS: usize = 5;
/// An index that refers to nothing.
const NONE: u32 = u32::MAX;

pub(crate) const CLUSTER_BYTES: usize = 24;

pub(crate) fn encode(asset: &Asset) -> Result<Vec<u32>> {
    let mut blob = Blob::default();
    blob.mesh(asset)?;
    blob.materials(asset);
    blob.animation(asset)?;
    blob.finish()
}

#[derive(Default)]
struct Blob {
    /// Tags and contents, in order of first use.
    sections: Vec<([u8; 4], Vec<u8>)>,
}

impl Blob {
    fn section(&mut self, tag: &[u8; 4]) -> &mut Vec<u8> {
        let known = self.sections.iter().position(|section| &section.0 == tag);
        let at = known.unwrap_or(self.sections.len());
        if known.is_none() {
            self.sections.push((*tag, Vec::new()));
        }
        &mut self.sections[at].1
    }

    fn words(&mut self, tag: &[u8; 4], words: impl IntoIterator<Item = u32>) {
        self.section(tag)
            .extend(words.into_iter().flat_map(u32::to_le_bytes));
    }

    fn fixed(&mut self, tag: &[u8; 4], values: &[f64]) -> Result<()> {
        let words: Option<Vec<u32>> = values
            .iter()
            .map(|&value| Some(to_fixed(value)? as u32))
            .collect();
        let cause = "has an animated node whose position or scale fixed point cannot hold; bake it without clips";
        self.words(
            tag,
            words.ok_or_else(|| Error::new(ErrorKind::TooLarge, cause))?,
        );
        Ok(())
    }

    /// Appends to a section of loose data, and returns the first byte and the number of bytes.
    fn data(&mut self, tag: &[u8; 4], bytes: &[u8]) -> [u32; 2] {
        let section = self.section(tag);
        let start = section.len();
        section.extend_from_slice(bytes);
        section.resize(section.len().next_multiple_of(4), 0);
        [start as u32, bytes.len() as u32]
    }

    fn mesh(&mut self, asset: &Asset) -> Result<()> {
        let mesh = &asset.mesh;
        self.fixed(b"GRID", &mesh.grid.center.to_array())?;
        self.words(b"GRID", [mesh.grid.exponent as u32]);
        self.words(b"GRID", mesh.grid.half_extents.map(|steps| steps as u32));

        let vertices = mesh.vertices.iter();
        let normal = |normal: [i8; 4]| normal.map(|component| component as u8);
        self.section(b"POSN").extend(
            vertices
                .clone()
                .flat_map(|v| v.position)
                .flat_map(i16::to_le_bytes),
        );
        if mesh.attributes.has(Attribute::Normal) {
            self.section(b"NORM")
                .extend(vertices.clone().flat_map(|v| normal(v.normal)));
        }
        if asset.has_outline_normals {
            self.section(b"SMTH")
                .extend(vertices.clone().flat_map(|v| normal(v.smooth_normal)));
        }
        if mesh.attributes.has(Attribute::Uv) {
            self.section(b"TEXC").extend(
                vertices
                    .clone()
                    .flat_map(|v| v.uv)
                    .flat_map(i32::to_le_bytes),
            );
        }
        if mesh.attributes.has(Attribute::Color) {
            self.section(b"COLR")
                .extend(vertices.flat_map(|v: &PackedVertex| v.color));
        }
        self.section(b"TRIS")
            .extend_from_slice(mesh.triangles.as_flattened());
        mesh.clusters
            .iter()
            .for_each(|cluster| self.cluster(cluster));

        for facet in &asset.facets {
            let indices = facet.corners.into_iter().chain(facet.neighbors);
            self.section(b"ADJC").extend(
                indices
                    .flat_map(u16::to_le_bytes)
                    .chain(normal(facet.normal)),
            );
        }

        for part in &mesh.parts {
            let name = self.data(b"NAME", asset.part_name(part).as_bytes());
            self.words(b"ENDS", [part.clusters.end as u32]);
            self.words(b"PART", [part.key.material as u32, index(part.key.joint)]);
            self.fixed(b"PART", &part.center.to_array())?;
            self.words(b"PART", name);
        }
        Ok(())
    }

    fn cluster(
        &mut self,
        Cluster {
            vertices,
            triangles,
            bounds,
        }: &Cluster,
    ) {
        let section = self.section(b"CLUS");
        section.extend(bounds.center.into_iter().flat_map(i16::to_le_bytes));
        section.extend(bounds.radius.to_le_bytes());
        section.extend(bounds.axis.map(|component| component as u8));
        section.push(bounds.spread);
        let counts = vertices.len() | triangles.len() << 8;
        self.words(
            b"CLUS",
            [vertices.start, triangles.start, counts].map(|n| n as u32),
        );
    }

    fn materials(&mut self, asset: &Asset) {
        for BakedMaterial {
            look,
            texture,
            vertex_colors,
            texel_density,
        } in &asset.materials
        {
            let flags = u32::from(look.lit)
                | u32::from(look.double_sided) << 1
                | u32::from(*vertex_colors) << 2;
            let (mode, cutoff) = match look.alpha {
                Alpha::Opaque | Alpha::FromTexture => (0, 0),
                Alpha::Mask(cutoff) => (1, cutoff.into()),
                Alpha::Blend => (2, 0),
            };
            self.words(
                b"MATL",
                [
                    u32::from_le_bytes(look.color),
                    index(*texture),
                    flags,
                    mode,
                    cutoff,
                ],
            );
            self.words(
                b"MATL",
                [to_fixed(*texel_density).unwrap_or(i32::MAX) as u32],
            );
        }
        let all = &asset.textures.texels;
        let places: Vec<_> = (all.iter())
            .map(|texels| {
                [
                    self.data(b"TEXD", &texels.bytes),
                    self.data(b"TEXD", texels.palette.as_flattened()),
                ]
            })
            .collect();
        for texture in &asset.textures.textures {
            let (texels, [u, v]) = (&all[texture.texels], texture.wrap);
            self.words(
                b"TEXR",
                [
                    texels.format as u32,
                    texels.width,
                    texels.height,
                    texels.levels,
                ],
            );
            self.words(b"TEXR", [u as u32, v as u32, asset.filter as u32]);
            self.words(b"TEXR", places[texture.texels].into_iter().flatten());
        }
    }

    fn animation(&mut self, asset: &Asset) -> Result<()> {
        let rig = &asset.rig;
        let rows = |m: DAffine3| {
            (0..3).flat_map(move |row| m.matrix3.row(row).extend(m.translation[row]).to_array())
        };
        for joint in &rig.joints {
            let baked = rig.bake_joint(joint);
            let rest = joint
                .rotation
                .to_array()
                .into_iter()
                .chain(baked.scale.to_array());
            self.words(b"JOIN", [index(joint.parent)]);
            self.fixed(
                b"JOIN",
                &Vec::from_iter(rows(baked.mount).chain(rows(baked.unbind)).chain(rest)),
            )?;
        }
        let (mut track_count, mut key_count) = (0, 0);
        for clip in &rig.clips {
            let mut tracks: Vec<_> = clip.tracks.iter().collect();
            tracks.sort_by_key(|track| (track.joint, track.property));
            let mut duration = 0;
            for track in &tracks {
                let keys = rig.bake_track(track, asset.radius);
                for &(time, value) in &keys {
                    duration = duration.max(time);
                    self.words(b"KEYS", [time]);
                    self.fixed(b"KEYS", &DVec4::to_array(&value))?;
                }
                self.words(
                    b"TRAK",
                    [
                        track.joint as u32,
                        track.property as u32,
                        key_count,
                        keys.len() as u32,
                    ],
                );
                key_count += keys.len() as u32;
            }
            let [name, name_bytes] = self.data(b"NAME", clip.name.as_bytes());
            self.words(
                b"CLIP",
                [track_count, tracks.len() as u32, duration, name, name_bytes],
            );
            track_count += tracks.len() as u32;
        }
        Ok(())
    }

    fn finish(mut self) -> Result<Vec<u32>> {
        self.sections.retain(|(_, bytes)| !bytes.is_empty());
        let bytes = self.sections.iter().map(|(_, bytes)| bytes.len()).sum();
        Error::check_limit(bytes, i32::MAX as usize, "bytes when baked")?;

        let count = self.sections.len();
        let mut words = vec![0; HEADER_WORDS + 3 * count];
        for (entry, (tag, mut bytes)) in (HEADER_WORDS..).step_by(3).zip(self.sections) {
            let place = [
                u32::from_le_bytes(tag),
                words.len() as u32,
                bytes.len() as u32,
            ];
            words[entry..entry + 3].copy_from_slice(&place);
            bytes.resize(bytes.len().next_multiple_of(4), 0);
            words.extend(
                bytes
                    .as_chunks()
                    .0
                    .iter()
                    .map(|&word| u32::from_le_bytes(word)),
            );
        }
        words[4] = count as u32;
        let header = [
            u32::from_le_bytes(MAGIC),
            VERSION,
            words.len() as u32,
            checksum(&words[4..]),
        ];
        words[..4].copy_from_slice(&header);
        Ok(words)
    }
}

fn index(index: Option<usize>) -> u32 {
    index.map_or(NONE, |index| index as u32)
}

/// FNV-1a's constants, a word at a time. The rotation carries high bits back down.
fn checksum(words: &[u32]) -> u32 {
    words.iter().fold(0x811c_9dc5, |sum: u32, word| {
        (sum ^ word).wrapping_mul(0x0100_0193).rotate_left(13)
    })
}
