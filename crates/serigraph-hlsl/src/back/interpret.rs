//! Runs the integer program.

use serigraph_ops::{function, integer, narrow, wide};

use super::ir::{Instruction, Operation, Register, Width};
use crate::graph::Slot;
use crate::input::{Axis, Input};

/// What instructions read from outside. Numbers have the points that `ir` and `input` give.
pub(crate) trait Inputs {
    fn input(&self, input: Input) -> i64;
    fn varying(&self, lane: u8, slope: Option<Axis>) -> i32;
    /// Red in the low byte.
    fn sample(&self, slot: Slot, uv: [i32; 2]) -> i32;
    fn depth(&self, uv: [i32; 2]) -> i32;
}

/// Gives the first register whose value did not fit. Division by zero, and what follows from it, is
/// infinite on a GPU too, and does not count.
pub(crate) fn run(
    instructions: &[Instruction],
    registers: &mut [i64],
    inputs: &impl Inputs,
) -> Option<Register> {
    let (mut overflow, mut has_infinity) = (None, false);
    for instruction in instructions {
        let operands = instruction
            .operands
            .map(|operand| registers[operand.index()]);
        let result = execute(instruction.operation, operands, inputs);
        let is_at_limit = match instruction.operation {
            Operation::Input(input) => result != inputs.input(input),
            Operation::ToNarrow(_) => result.abs() == i64::from(i32::MAX),
            _ => result.unsigned_abs() == wide::MAX.unsigned_abs(),
        };
        if is_at_limit {
            has_infinity |= operands
                .iter()
                .any(|operand| wide::abs(*operand) == wide::MAX)
                || matches!(
                    instruction.operation,
                    Operation::Div(_) | Operation::Constant(_)
                );
            overflow = overflow.or((!has_infinity).then_some(instruction.result));
        }
        registers[instruction.result.index()] = result;
    }
    overflow
}

#[inline(always)]
fn execute(operation: Operation, operands: [i64; 4], inputs: &impl Inputs) -> i64 {
    let [a, b, c, _] = operands;
    // A narrow number is kept with its sign extended.
    let (x, y) = (a as i32, b as i32);
    match operation {
        Operation::Constant(value) => value,
        Operation::Input(input) => wide::min(wide::max(inputs.input(input), a), b),
        Operation::Varying(lane) => inputs.varying(lane, None).into(),
        Operation::Slope(lane, axis) => inputs.varying(lane, Some(axis)).into(),
        Operation::Add(Width::Narrow) => narrow::add(x, y).into(),
        Operation::Add(Width::Wide) => wide::add(a, b),
        Operation::Sub(Width::Narrow) => narrow::sub(x, y).into(),
        Operation::Sub(Width::Wide) => wide::sub(a, b),
        Operation::Min(Width::Narrow) => narrow::min(x, y).into(),
        Operation::Min(Width::Wide) => wide::min(a, b),
        Operation::Max(Width::Narrow) => narrow::max(x, y).into(),
        Operation::Max(Width::Wide) => wide::max(a, b),
        Operation::Abs(Width::Narrow) => narrow::abs(x).into(),
        Operation::Abs(Width::Wide) => wide::abs(a),
        Operation::Floor(Width::Narrow, point) => narrow::floor(x, point).into(),
        Operation::Floor(Width::Wide, point) => wide::floor(a, point),
        Operation::Fract(Width::Narrow, point) => narrow::fract(x, point).into(),
        Operation::Fract(Width::Wide, point) => wide::fract(a, point),
        Operation::Shift(Width::Narrow, down) => narrow::shift(x, down).into(),
        Operation::Shift(Width::Wide, down) => wide::shift(a, down),
        Operation::ToNarrow(down) => wide::to_narrow(a, down).into(),
        Operation::Wrap(down) => wide::wrap(a, down).into(),
        Operation::MulShort => narrow::mul(x, y).into(),
        Operation::MulLong(down) => narrow::mul_long(x, y, down).into(),
        Operation::MulWide(down) => wide::mul(a, b, down),
        Operation::Div(up) => wide::div(a, b, up),
        Operation::Rem => wide::rem(a, b),
        Operation::Less => (a < b).into(),
        Operation::Equal => (a == b).into(),
        Operation::Select => {
            if a != 0 {
                b
            } else {
                c
            }
        }
        Operation::Sqrt { from, to } => function::sqrt(a, from, to),
        Operation::Length { from, to } => function::length(operands, from, to),
        Operation::Sin => function::sin(x).into(),
        Operation::Exp2 { to } => function::exp2(a, to),
        Operation::Log2 { from } => function::log2(a, from),
        Operation::Pow { from, to } => function::pow(a, b, from, to),
        Operation::Atan2 => function::atan2(a, b),
        Operation::Integer(operator, signedness) => integer::apply(operator, signedness, a, b),
        Operation::Sample(slot) => inputs.sample(slot, [x, y]).into(),
        Operation::Channel(channel) => narrow::channel(x, channel).into(),
        Operation::SampleDepth => inputs.depth([x, y]).into(),
    }
}
