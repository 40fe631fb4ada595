//! Whatever a blob, mesh or texture constructor accepts can be used.

#![no_main]

use arbitrary::{Result, Unstructured};
use serigraph::Facet;
use serigraph::asset::Model;
use serigraph::prelude::*;
use serigraph::texture::{Gray8, Palette4, TexelFormat, Wrap};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut input = Unstructured::new(bytes);
    let _ = match bytes {
        [b'S', b'R', b'G', b'F', ..] => return blob(bytes),
        [first, ..] if first % 4 == 0 => texture::<Palette4>(&mut input),
        [first, ..] if first % 4 == 1 => texture::<Gray8>(&mut input),
        [first, ..] if first % 4 == 2 => texture::<Rgb565>(&mut input),
        _ => mesh(&mut input),
    };
});

/// The checksum is made right, or nothing behind it would be reached.
fn blob(bytes: &[u8]) {
    let mut words = Vec::from_iter(bytes.as_chunks().0.iter().copied().map(u32::from_le_bytes));
    if let [_, _, length, checksum, rest @ ..] = &mut words[..] {
        *length = rest.len() as u32 + 4;
        let step = |sum: u32, word: &u32| (sum ^ word).wrapping_mul(0x0100_0193).rotate_left(13);
        *checksum = rest.iter().fold(0x811c_9dc5, step);
    }
    if let Ok(model) = Model::open(&words) {
        assert_eq!(model.parts().count(), model.part_count());
        serigraph_fuzz::draw_model(&model);
    }
}

fn texture<P: TexelFormat>(input: &mut Unstructured<'_>) -> Result<()> {
    let (_, sides, length, uv, level): (u8, [i8; 2], u16, [i32; 2], u32) = input.arbitrary()?;
    let [width, height] = sides.map(|side| {
        if side < 0 {
            1 << (side & 31)
        } else {
            side as u32
        }
    });
    let texels = vec![bytemuck::Zeroable::zeroed(); length.into()];
    if let Ok(texture) = Texture::<P>::new(width, height, &texels) {
        assert_eq!((texture.width(), texture.height()), (width, height));
        let wrap = *input.choose(&[Wrap::Repeat, Wrap::Clamp, Wrap::Mirror])?;
        let (sampler, uv) = (texture.sampler().wrap(wrap, wrap), bytemuck::cast(uv));
        let nearest = sampler.sample_level(uv, level).widened();
        assert_eq!(
            sampler.bilinear().sample_level(uv, level).widened(),
            nearest
        );
    }
    Ok(())
}

fn mesh(input: &mut Unstructured<'_>) -> Result<()> {
    let (_, positions): (u8, Vec<[i32; 3]>) = input.arbitrary()?;
    let (triangles, ends): (Vec<[u8; 3]>, Vec<u8>) = input.arbitrary()?;
    let triangles = Vec::from_iter(triangles.iter().map(|corners| corners.map(u16::from)));
    let ends = Vec::from_iter(ends.into_iter().map(u32::from));
    let positions: &[Vec3] = bytemuck::cast_slice(&positions);
    for pair in positions.windows(2) {
        let normal = Normal::new(pair[0]).with_tangent(pair[1], pair[0]);
        assert!(normal.tangent().dot(normal.bitangent()) < fx(0.1));
    }
    if let Ok(mesh) = Mesh::new(positions, &triangles).and_then(|mesh| mesh.parts(&ends)) {
        assert_eq!(mesh.part_count(), ends.len().max(1));
        assert_eq!(Facet::find::<3>(&mesh).is_ok(), triangles.len() == 3);
    }
    Ok(())
}
