//! The [`Shader`] that interprets a pass.

use std::cell::RefCell;
use std::marker::PhantomData;
use std::sync::{Arc, OnceLock};

use serigraph::{
    Depth32, Derivatives, DrawInfo, Fragment, Fx, Pass, Rgba, Shaded, Shader, Target, Varying,
    Vec3, Vec4, Vertex, WithDepth,
};
use serigraph_ops::narrow;

use super::inputs::{self, Image, Images, MainLight};
use super::screen::{FAR, Screen};
use crate::back::interpret::{self, Inputs};
use crate::back::ir::{Instruction, Operation, Program, Register};
use crate::eval::{Binding, Placement};
use crate::graph::Slot;
use crate::input::{Axis, Input};
use crate::limits::VARYINGS;
use crate::pass::CompiledProgram;
use crate::source::Span;

#[derive(Debug)]
enum Texture {
    Image(Arc<dyn Image>),
    Grab(String),
}

/// A pass's program with its textures.
#[derive(Debug)]
pub(crate) struct Runnable {
    program: Program,
    textures: Vec<Texture>,
    reads_other_depths: bool,
    pub is_surface: bool,
    /// The first register whose value did not fit.
    overflow: OnceLock<Register>,
}

impl Runnable {
    pub fn new(
        CompiledProgram {
            program,
            slots,
            reads_other_depths,
            is_surface,
        }: CompiledProgram,
        images: &Images,
    ) -> Self {
        let texture = |binding| match binding {
            Binding::Image(name) => Texture::Image(images[&name].clone()),
            Binding::Grab(name) => Texture::Grab(name),
            Binding::Plain(_) | Binding::Depth => unreachable!("these are read without a slot"),
        };
        let textures = slots.into_iter().map(texture).collect();
        Self {
            program,
            textures,
            reads_other_depths,
            is_surface,
            overflow: OnceLock::new(),
        }
    }

    pub fn reads_depth(&self) -> bool {
        self.program
            .operations()
            .any(|operation| operation == Operation::SampleDepth)
    }

    /// The names of the copies of the frame's colours that it reads.
    pub fn grabs(&self) -> impl Iterator<Item = &str> {
        self.textures.iter().filter_map(|texture| match texture {
            Texture::Grab(name) => Some(name.as_str()),
            Texture::Image(_) => None,
        })
    }

    pub fn reads_other_pixels(&self) -> bool {
        self.reads_other_depths || self.grabs().next().is_some()
    }

    pub fn overflow(&self) -> Option<Span> {
        self.overflow
            .get()
            .map(|register| self.program.spans[register.index()])
    }
}

/// A pass with what a frame gives it.
#[derive(Clone, Copy)]
pub(crate) struct Interpreter<'a> {
    pub code: &'a Runnable,
    pub light: &'a MainLight,
    pub screen: &'a Screen,
}

impl Interpreter<'_> {
    /// A shader's varying, result and projection are part of its type, so this picks among a few types.
    pub fn with_pass<T: Target>(self, run: &mut dyn FnMut(Pass<'_, T>)) {
        let program = &self.code.program;
        match (
            program.pixel.results.depth,
            program.uses_slopes,
            program.vertex.results.len(),
        ) {
            (Some(_), ..) => {
                self.with_types::<T, Derivatives<[Fx; VARYINGS]>, WithDepth<Option<Rgba>>>(run)
            }
            (None, true, _) => self.with_types::<T, Derivatives<[Fx; VARYINGS]>, Option<Rgba>>(run),
            (None, false, ..=8) => self.with_types::<T, [Fx; 8], Option<Rgba>>(run),
            (None, false, _) => self.with_types::<T, [Fx; VARYINGS], Option<Rgba>>(run),
        }
    }

    fn with_types<T: Target, V: Lanes, O: Output>(self, run: &mut dyn FnMut(Pass<'_, T>)) {
        match self.code.program.place.results {
            Placement::Projected(_) => run(Pass::new(&Typed::<V, O, true>(self, PhantomData))),
            _ => run(Pass::new(&Typed::<V, O, false>(self, PhantomData))),
        }
    }

    fn run(self, instructions: &[Instruction], registers: &Registers, stage: Stage<'_>) {
        let inputs = StageInputs {
            interpreter: self,
            stage,
            height: registers.height,
        };
        if let Some(register) =
            interpret::run(instructions, &mut registers.values.borrow_mut(), &inputs)
        {
            self.code.overflow.get_or_init(|| register);
        }
    }

    fn place(self, registers: &Registers, vertex: Vertex<'_>) -> [Fx; 4] {
        let block = &self.code.program.place;
        self.run(&block.instructions, registers, Stage::Vertex(vertex));
        registers.numbers(block.results.coordinates())
    }

    /// The colour, unless the pixel is discarded, and the depth.
    fn shade(self, registers: &Registers, stage: Stage<'_>) -> (Option<Rgba>, Depth32) {
        let Program { discard, pixel, .. } = &self.code.program;
        self.run(&discard.instructions, registers, stage);
        if registers.get(discard.results) != 0 {
            return (None, Depth32::FAR);
        }
        self.run(&pixel.instructions, registers, stage);
        let depth = pixel
            .results
            .depth
            .map_or(FAR, |depth| registers.get(depth))
            .unsigned_abs();
        let color = pixel
            .results
            .color
            .map(|channel| narrow::to_byte(registers.get(channel)));
        (
            Some(color.into()),
            Depth32::from_bits(depth.saturating_mul(4)),
        )
    }
}

/// The values of one draw in one band.
pub(crate) struct Registers {
    values: RefCell<Vec<i64>>,
    height: u32,
}

impl Registers {
    fn get(&self, register: Register) -> i32 {
        self.values.borrow()[register.index()] as i32
    }

    /// With 0 after the last.
    fn numbers<const N: usize>(&self, registers: &[Register]) -> [Fx; N] {
        std::array::from_fn(|index| {
            Fx::from_bits(
                registers
                    .get(index)
                    .map_or(0, |&register| self.get(register)),
            )
        })
    }
}

#[derive(Clone, Copy)]
enum Stage<'a> {
    Draw(&'a DrawInfo<'a>),
    Vertex(Vertex<'a>),
    /// The varyings, and their changes to the right and downward.
    Pixel(Fragment, [&'a [Fx]; 3]),
}

struct StageInputs<'a> {
    interpreter: Interpreter<'a>,
    stage: Stage<'a>,
    height: u32,
}

impl Inputs for StageInputs<'_> {
    fn input(&self, input: Input) -> i64 {
        let value = match self.stage {
            Stage::Draw(draw) => inputs::of_draw(input, draw, self.interpreter.light),
            Stage::Vertex(vertex) => inputs::of_vertex(input, vertex),
            Stage::Pixel(at, _) => inputs::of_pixel(input, at, self.height),
        };
        value.expect("an input is read in the stage of its rate")
    }

    fn varying(&self, lane: u8, slope: Option<Axis>) -> i32 {
        let Stage::Pixel(_, [values, across, down]) = self.stage else {
            unreachable!("a varying is read at a pixel");
        };
        match slope {
            None => values[usize::from(lane)].to_bits(),
            Some(Axis::Right) => across[usize::from(lane)].to_bits(),
            Some(Axis::Up) => down[usize::from(lane)].to_bits().saturating_neg(),
        }
    }

    fn sample(&self, Slot(slot): Slot, uv: [i32; 2]) -> i32 {
        match &self.interpreter.code.textures[slot] {
            Texture::Image(image) => inputs::pack(image.sample(inputs::flipped(uv))),
            Texture::Grab(name) => self
                .interpreter
                .screen
                .grab(name)
                .expect(UNRESERVED)
                .sample(uv),
        }
    }

    fn depth(&self, uv: [i32; 2]) -> i32 {
        self.interpreter
            .screen
            .depth()
            .expect(UNRESERVED)
            .sample(uv)
    }
}

const UNRESERVED: &str = "`Compiled::reserve` is called before drawing";

/// A varying that carries a program's lanes.
trait Lanes: Varying {
    fn new(registers: &Registers, lanes: &[Register]) -> Self;

    /// As [`Stage::Pixel`] holds them.
    fn parts(&self) -> [&[Fx]; 3];
}

impl<const N: usize> Lanes for [Fx; N] {
    fn new(registers: &Registers, lanes: &[Register]) -> Self {
        registers.numbers(lanes)
    }

    fn parts(&self) -> [&[Fx]; 3] {
        [self, &[], &[]]
    }
}

impl<const N: usize> Lanes for Derivatives<[Fx; N]> {
    fn new(registers: &Registers, lanes: &[Register]) -> Self {
        Self::new(registers.numbers(lanes))
    }

    fn parts(&self) -> [&[Fx]; 3] {
        [&self.value, &self.ddx, &self.ddy]
    }
}

trait Output: Shaded {
    fn new(color: Option<Rgba>, depth: Depth32) -> Self;
}

impl Output for Option<Rgba> {
    fn new(color: Option<Rgba>, _: Depth32) -> Self {
        color
    }
}

impl Output for WithDepth<Option<Rgba>> {
    fn new(color: Option<Rgba>, depth: Depth32) -> Self {
        color.with_depth(depth)
    }
}

struct Typed<'a, V, O, const PROJECTS: bool>(Interpreter<'a>, PhantomData<fn() -> (V, O)>);

impl<V: Lanes, O: Output, const PROJECTS: bool> Shader for Typed<'_, V, O, PROJECTS> {
    type Uniforms = Registers;
    type Varying = V;
    type Output = O;
    const PROJECTS: bool = PROJECTS;

    fn uniforms(&self, draw: &DrawInfo<'_>) -> Registers {
        let program = &self.0.code.program;
        let registers = Registers {
            values: vec![0; program.spans.len()].into(),
            height: draw.size().height,
        };
        self.0.run(&program.draw, &registers, Stage::Draw(draw));
        registers
    }

    fn reach(&self) -> Fx {
        match self.0.code.program.place.results {
            // The margin is for rounding.
            Placement::Displaced { reach, .. } => {
                Fx::saturating_from_num(reach * 1.001) + 4 * Fx::DELTA
            }
            _ => Fx::ZERO,
        }
    }

    fn displace(&self, registers: &Registers, vertex: Vertex<'_>) -> Vec3 {
        let [x, y, z, _] = self.0.place(registers, vertex);
        Vec3::new(x, y, z)
    }

    fn project(&self, registers: &Registers, vertex: Vertex<'_>) -> Vec4 {
        self.0.place(registers, vertex).into()
    }

    fn vertex(&self, registers: &Registers, vertex: Vertex<'_>) -> V {
        let block = &self.0.code.program.vertex;
        self.0
            .run(&block.instructions, registers, Stage::Vertex(vertex));
        V::new(registers, &block.results)
    }

    fn fragment_with(&self, registers: &Registers, varying: V, at: Fragment) -> O {
        let (color, depth) = self.0.shade(registers, Stage::Pixel(at, varying.parts()));
        O::new(color, depth)
    }
}
