//! Any vertices, matrices, state and size draw or are refused, and the same in bands as whole.

#![no_main]

use arbitrary::{Result, Unstructured};
use serigraph::prelude::*;
use serigraph::{Error, Lines, Points};
use serigraph_fuzz::{Banding, Buffers, draw};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut input = Input(Unstructured::new(bytes));
    let _ = match input.0.arbitrary() {
        Ok(true) => scene::<Format<Rgba, Depth32, Stencil8, Msaa4>>(&mut input),
        _ => scene::<Format>(&mut input),
    };
});

struct Input<'a>(Unstructured<'a>);

impl Input<'_> {
    /// Of any magnitude, and most often near 1.
    fn number(&mut self) -> Result<Fx> {
        Ok(Fx::from_bits(match self.0.arbitrary::<u8>()? {
            shift @ ..32 => self.0.arbitrary::<i32>()? >> shift,
            _ => i32::from(self.0.arbitrary::<i16>()?) << 2,
        }))
    }

    fn vector(&mut self) -> Result<Vec3> {
        Ok(Vec3::new(self.number()?, self.number()?, self.number()?))
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> Result<T> {
        self.0.choose(choices).copied()
    }

    fn camera(&mut self) -> Result<Camera> {
        let (near, far) = (self.number()?, self.number()?);
        let camera = match self.0.int_in_range(0..=2)? {
            0 => return Ok(USUAL_CAMERA),
            1 => Camera::perspective(Angle::from_bits(self.0.arbitrary()?), near, far),
            _ => Camera::orthographic(self.number()?, near, far),
        };
        Ok(camera.look_at(self.vector()?, self.vector()?, self.vector()?))
    }

    fn state(&mut self) -> Result<State> {
        let mut state = State::DEFAULT.cull(self.pick(&[Cull::Off, Cull::Back, Cull::Front])?);
        for _ in 0..self.0.int_in_range(0..=4)? {
            state = match self.0.int_in_range(0..=8)? {
                0 => state.z_test(self.pick(&Compare::ALL)?),
                1 => state.z_write(false),
                2 => state.z_clip(false),
                3 => state.offset(Offset::new(self.number()?, self.number()?)),
                4 => state.blend(Blend::ALPHA).z_write(false),
                5 => state.blend(
                    Blend::new(self.pick(&Factor::ALL)?, self.pick(&Factor::ALL)?)
                        .op(self.pick(&BlendOp::ALL)?),
                ),
                6 => state.cutoff(self.0.arbitrary()?),
                7 => state.alpha_to_mask(true),
                _ => {
                    let stencil =
                        Stencil::reference(self.0.arbitrary()?).compare(self.pick(&Compare::ALL)?);
                    let stencil = stencil.pass(self.pick(&StencilOp::ALL)?);
                    state.stencil(stencil.z_fail(self.pick(&StencilOp::ALL)?))
                }
            };
        }
        Ok(state)
    }
}

const USUAL_CAMERA: Camera = Camera::perspective(Angle::from_degrees(60.0), fx(0.5), fx(9.0))
    .look_at(Vec3::from_ints(0, 0, 3), Vec3::ZERO, Vec3::Y);
const TRIANGLES: [[u16; 3]; 3] = [[0, 1, 2], [2, 1, 3], [3, 4, 0]];

static TEXELS: [u16; 4] = [0x001f, 0x07e0, 0xf800, 0xffff];

fn scene<T: Target>(input: &mut Input<'_>) -> Result<()> {
    let [short, long] = [
        input.0.int_in_range(1..=48)?,
        input.0.int_in_range(0..=8193)?,
    ];
    let size = match input.0.arbitrary::<u8>()? {
        1 => Size::new(long, 1 + short % 2),
        2 => Size::new(1 + short % 2, long),
        _ => Size::new(short, 1 + long % 48),
    };
    let banding = Banding {
        rows: input.0.int_in_range(1..=20)?,
        cache_words: input.0.int_in_range(0..=3000)?,
        pool_words: input.0.int_in_range(0..=1000)?,
    };
    let order = input.pick(&[Order::BY_OBJECT, Order::BY_TRIANGLE, Order::BY_PIXEL])?;
    let camera = input.camera()?;

    let (mut positions, mut uvs, mut corners) = (Vec::new(), Vec::new(), Vec::new());
    for _ in 0..5 {
        let (at, uv) = (input.vector()?, Uv::new(input.number()?, input.number()?));
        corners.push(ClipVertex::new([at.x, at.y, at.z, input.number()?]).uv(uv));
        positions.push(at);
        uvs.push(uv);
    }
    let loose = Mesh::new(&positions, &TRIANGLES)
        .unwrap()
        .uvs(&uvs)
        .unwrap();
    let mesh = input.pick(&[&loose, &shape::CUBE, shape::sphere::<1>()])?;
    let transform = Transform::from_axes(
        input.vector()?,
        input.vector()?,
        input.vector()?,
        input.vector()?,
    );

    let texture = Texture::<Rgb565>::new(2, 2, &TEXELS).unwrap();
    let surface = Faded::new(Lambert::new(texture), 150);
    let lines = Lines::wireframe(surface).width(input.0.arbitrary()?);
    let points = Points::new(surface).size(input.0.arbitrary()?);
    let kinds = [
        Pass::new(&surface),
        Pass::lines(&lines),
        Pass::points(&points),
    ];
    let (mut passes, mut chosen) = (Vec::new(), Vec::new());
    for _ in 0..3 {
        let kind = input.0.choose_index(kinds.len())?;
        passes.push(kinds[kind].state(input.state()?));
        chosen.push(kind);
    }
    let first = Passes::new(&passes[..1]).in_queue(Queue::new(input.0.arbitrary()?));
    let second = Passes::new(&passes[1..]).in_queue(Queue::TRANSPARENT);

    let mut slots = [DrawSlot::EMPTY; 2];
    let mut frame = match Frame::<T>::new(size, &camera, &mut slots) {
        Err(Error::FrameSize | Error::Camera) => return Ok(()),
        frame => frame.unwrap(),
    };
    frame.set_lighting(Lighting::new(
        input.vector()?,
        input.number()?,
        input.number()?,
    ));
    let [placed, unplaced] = input.pick(&[[&first, &second], [&second, &first]])?;
    let added = frame.submit(mesh, placed, transform);
    assert!(matches!(added, Ok(()) | Err(serigraph::Error::OutOfRange)));
    frame
        .add(Object::clip_space(&corners, &TRIANGLES).material(unplaced))
        .unwrap();
    let frame = frame.prepare();
    let banded = match draw(&frame, order, banding) {
        Err(Error::PoolTooSmall | Error::MultisampledByPixel) => return Ok(()),
        banded => banded.unwrap(),
    };
    let whole = draw(&frame, order, Banding::WHOLE).unwrap();
    let differs = (0..whole.1.len()).find(|&at| {
        let sample =
            |(color, depth, stencil): &Buffers<T>| (color[at / T::SAMPLES], depth[at], stencil[at]);
        sample(&banded) != sample(&whole)
    });
    assert_eq!(
        differs, None,
        "{size:?} {banding:?} {chosen:?} {camera:?} {transform:?} {mesh:?} {passes:?} {corners:?}"
    );
    Ok(())
}
