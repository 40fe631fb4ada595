//! The integer program of a pass. Every choice of format is made by the time it exists, so whatever
//! runs it gives the same bits.

use serigraph_ops::integer::{Operator, Signedness};

use crate::eval::Placement;
use crate::graph::Slot;
use crate::input::{Axis, Input};
use crate::source::Span;

/// The result of one instruction. It is written once.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Register(pub u32);

impl Register {
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// Which module of `serigraph_ops` an operation is from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Width {
    Narrow,
    Wide,
}

/// Those that compute are the functions of `serigraph_ops` with the same names and arguments.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Operation {
    Constant(i64),
    /// An input, held between the two operands.
    Input(Input),
    Varying(u8),
    Slope(u8, Axis),
    Add(Width),
    Sub(Width),
    Min(Width),
    Max(Width),
    Abs(Width),
    Floor(Width, i32),
    Fract(Width, i32),
    Shift(Width, i32),
    ToNarrow(i32),
    Wrap(i32),
    MulShort,
    MulLong(i32),
    MulWide(i32),
    Div(i32),
    Rem,
    Less,
    Equal,
    Select,
    Sqrt {
        from: i32,
        to: i32,
    },
    Length {
        from: i32,
        to: i32,
    },
    Sin,
    Exp2 {
        to: i32,
    },
    Log2 {
        from: i32,
    },
    Pow {
        from: i32,
        to: i32,
    },
    Atan2,
    Integer(Operator, Signedness),
    /// Coordinates have 16 fraction bits, and v runs up.
    Sample(Slot),
    Channel(u8),
    /// The result has 30 fraction bits.
    SampleDepth,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Instruction {
    pub operation: Operation,
    /// Those that it does not take are register 0, which holds 0.
    pub operands: [Register; 4],
    pub result: Register,
}

/// Instructions, and the registers that hold their results.
#[derive(Clone, Debug)]
pub(crate) struct Block<T> {
    pub instructions: Vec<Instruction>,
    pub results: T,
}

#[derive(Clone, Debug)]
pub(crate) struct Program {
    /// The source of each register.
    pub spans: Vec<Span>,
    /// Runs first, once for a draw. Every other block may read its registers.
    pub draw: Vec<Instruction>,
    /// Coordinates have 16 fraction bits.
    pub place: Block<Placement<Register>>,
    /// The varyings.
    pub vertex: Block<Vec<Register>>,
    /// Whether the pixel is discarded.
    pub discard: Block<Register>,
    /// Runs after `discard`, and may read its registers.
    pub pixel: Block<Shading>,
    pub uses_slopes: bool,
}

impl Program {
    pub fn operations(&self) -> impl Iterator<Item = Operation> {
        let blocks = [
            &self.draw,
            &self.place.instructions,
            &self.vertex.instructions,
            &self.discard.instructions,
            &self.pixel.instructions,
        ];
        blocks
            .into_iter()
            .flatten()
            .map(|instruction| instruction.operation)
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Shading {
    /// With 16 fraction bits.
    pub color: [Register; 4],
    /// With 30.
    pub depth: Option<Register>,
}
