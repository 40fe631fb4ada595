//! Reads a blob by its description in `docs/assets.md`, independently of the renderer.

use glam::{Vec2, Vec3};
use serigraph_bake::Baked;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Corner {
    pub position: Vec3,
    pub normal: Vec3,
    pub outline_normal: Vec3,
    pub uv: Vec2,
    pub color: [u8; 4],
}

/// Colour, texture, flags, alpha mode and cutoff.
pub type Material = ([u8; 4], Option<u32>, u32, u32, u32);

pub struct Decoded(Vec<u32>);

impl Decoded {
    pub fn new(baked: &Baked) -> Self {
        Self(baked.words().to_vec())
    }

    pub fn bytes(&self, tag: &[u8; 4]) -> Vec<u8> {
        let table = &self.0[5..].as_chunks::<3>().0[..self.0[4] as usize];
        let entry = table.iter().find(|entry| entry[0].to_le_bytes() == *tag);
        let [_, start, length] = entry.unwrap_or(&[0; 3]).map(|word| word as usize);
        self.0[start..]
            .iter()
            .flat_map(|word| word.to_le_bytes())
            .take(length)
            .collect()
    }

    pub fn records<const N: usize>(&self, tag: &[u8; 4]) -> Vec<[u32; N]> {
        let words: Vec<u32> = self
            .bytes(tag)
            .as_chunks()
            .0
            .iter()
            .map(|&word| u32::from_le_bytes(word))
            .collect();
        words.as_chunks().0.to_vec()
    }

    pub fn vertices(&self) -> Vec<Corner> {
        let fixed = |word: u32| word as i32 as f32 / 65536.0;
        let [x, y, z, exponent, ..] = self.records::<7>(b"GRID")[0];
        let (center, step) = (Vec3::from([x, y, z].map(fixed)), 2f32.powi(exponent as i32));
        let [normals, outline, colors] =
            [b"NORM", b"SMTH", b"COLR"].map(|tag| self.records::<1>(tag));
        let uvs = self.records::<2>(b"TEXC");
        let unit = |[word]: &[u32; 1]| {
            Vec3::from_slice(&word.to_le_bytes().map(|byte| f32::from(byte as i8) / 127.0))
        };
        let corner = |(i, p): (usize, &[u8; 6])| Corner {
            position: center
                + step
                    * Vec3::from(
                        [0, 2, 4].map(|at| f32::from(i16::from_le_bytes([p[at], p[at + 1]]))),
                    ),
            normal: normals.get(i).map(unit).unwrap_or_default(),
            outline_normal: outline.get(i).map(unit).unwrap_or_default(),
            uv: uvs
                .get(i)
                .map(|uv| uv.map(fixed).into())
                .unwrap_or_default(),
            color: colors.get(i).map_or([255; 4], |[word]| word.to_le_bytes()),
        };
        self.bytes(b"POSN")
            .as_chunks()
            .0
            .iter()
            .enumerate()
            .map(corner)
            .collect()
    }

    /// Those of the parts, without their copies.
    pub fn triangles(&self) -> Vec<[Corner; 3]> {
        let (vertices, indices) = (self.vertices(), self.bytes(b"TRIS"));
        let mut triangles = Vec::new();
        let [end] = *self.records::<1>(b"ENDS").last().unwrap_or(&[0]);
        let clusters = self.records::<6>(b"CLUS").into_iter().take(end as usize);
        for [.., first_vertex, first_triangle, counts] in clusters {
            let own = &indices.as_chunks::<3>().0[first_triangle as usize..]
                [..(counts >> 8 & 255) as usize];
            triangles.extend(
                own.iter()
                    .map(|t| t.map(|i| vertices[first_vertex as usize + usize::from(i)])),
            );
        }
        triangles
    }

    pub fn positions(&self) -> Vec<[[f32; 3]; 3]> {
        self.triangles()
            .iter()
            .map(|triangle| triangle.map(|corner| corner.position.to_array()))
            .collect()
    }

    pub fn materials(&self) -> Vec<Material> {
        let unpack = |[color, texture, flags, mode, cutoff, _]: [u32; 6]| {
            (
                color.to_le_bytes(),
                (texture != u32::MAX).then_some(texture),
                flags,
                mode,
                cutoff,
            )
        };
        self.records(b"MATL").into_iter().map(unpack).collect()
    }

    /// Format, width, height, levels, and wrapping in u and v.
    pub fn textures(&self) -> Vec<[u32; 6]> {
        self.records::<11>(b"TEXR")
            .iter()
            .map(|record| *record.first_chunk().unwrap())
            .collect()
    }
}

/// Along the normal of the front face, with the triangle's area as its length.
pub fn area([a, b, c]: &[Corner; 3]) -> Vec3 {
    (b.position - a.position).cross(c.position - a.position) / 2.0
}
