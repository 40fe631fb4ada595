//! Draws a case with Serigraph's public API.

use anyhow::{Context, Result};
use image::ImageBuffer;
use serigraph::PixelFormat;
use serigraph::prelude::*;

use crate::buffers::Buffers;
use crate::case::{self, Case};

type Screen = Format<Rgba, Depth16, Stencil8>;

/// Odd, so that the cases cross band edges at many places.
const BAND_ROWS: usize = 7;
const CACHE_WORDS: usize = 2048;

/// A frame needs a camera, though vertices in clip space never meet it.
const CAMERA: Camera = Camera::orthographic(Fx::ONE, Fx::ZERO, Fx::ONE);

/// One draw: its vertices, and the material that shows their colours times its texture.
struct CaseDraw<'a> {
    vertices: Vec<ClipVertex>,
    triangles: &'a [[u16; 3]],
    texture: Option<Texture<'a, Rgba>>,
    state: State,
}

impl Material<Screen> for CaseDraw<'_> {
    fn passes(&self, run: &mut dyn FnMut(Pass<'_, Screen>)) {
        match self.texture {
            Some(texture) => run(Pass::new(&Unlit::new((texture, VertexColor))).state(self.state)),
            None => run(Pass::new(&Unlit::new(VertexColor)).state(self.state)),
        }
    }
}

pub fn render(case: &Case) -> Result<Buffers> {
    let texels: Vec<_> = case.draws.iter().map(texels).collect();
    let mut objects = Vec::new();
    for (draw, texels) in case.draws.iter().zip(&texels) {
        let texture = draw
            .texture
            .as_ref()
            .map(|image| Texture::new(image.width, image.height, texels));
        objects.push(CaseDraw {
            vertices: draw.vertices.iter().map(clip_vertex).collect(),
            triangles: &draw.triangles,
            texture: texture.transpose()?,
            state: draw.state.to_state()?,
        });
    }

    let mut slots: Vec<_> = objects.iter().map(|_| DrawSlot::EMPTY).collect();
    let mut frame = Frame::new(Size::new(case.width, case.height), &CAMERA, &mut slots)?;
    let depth = Depth32::from_bits(u32::from(case.clear.depth) * 0x1_0001);
    frame.set_clear(
        Clear::color(case.clear.color.into())
            .depth(depth)
            .stencil(case.clear.stencil),
    );
    for object in &objects {
        // One queue keeps the draws in the case's order.
        let triangles = Object::clip_space(&object.vertices, object.triangles);
        frame.add(triangles.material(object).queue(Queue::GEOMETRY))?;
    }
    let frame = frame.prepare();

    let pixels = case.width as usize * BAND_ROWS;
    let mut color = vec![Rgba::store(Rgba::BLACK); pixels];
    let (mut depth, mut stencil) = (vec![Depth16::FAR; pixels], vec![0; pixels]);
    let mut cache = [0; CACHE_WORDS];
    let mut painter = frame.painter(
        Scratch::new()
            .depth(&mut depth)
            .stencil(&mut stencil)
            .cache(&mut cache),
    );
    let (mut colors, mut depths, mut stencils) = (Vec::new(), Vec::new(), Vec::new());
    for top in (0..case.height).step_by(BAND_ROWS) {
        let band = painter.draw(top, &mut color)?;
        colors.extend(
            band.pixels()
                .iter()
                .flat_map(|&pixel| <[u8; 4]>::from(Rgba::load(pixel))),
        );
        depths.extend(band.depths().iter().map(|depth| depth.to_bits()));
        stencils.extend(band.stencil_values());
    }

    const SHORT: &str = "the bands do not fill the frame";
    Ok(Buffers {
        color: ImageBuffer::from_raw(case.width, case.height, colors).context(SHORT)?,
        depth: ImageBuffer::from_raw(case.width, case.height, depths).context(SHORT)?,
        stencil: ImageBuffer::from_raw(case.width, case.height, stencils).context(SHORT)?,
    })
}

fn texels(draw: &case::Draw) -> Vec<<Rgba as PixelFormat>::Storage> {
    let channels = draw
        .texture
        .iter()
        .flat_map(|texture| texture.rgba.as_chunks::<4>().0);
    channels.map(|&texel| Rgba::store(texel.into())).collect()
}

fn clip_vertex(
    &case::Vertex {
        x,
        y,
        z,
        w,
        r,
        g,
        b,
        a,
        u,
        v,
    }: &case::Vertex,
) -> ClipVertex {
    ClipVertex::new([x, y, z, w].map(Fx::from_bits))
        .color(Rgba::new(r, g, b, a))
        .uv(Uv::new(Fx::from_bits(u), Fx::from_bits(v)))
}
