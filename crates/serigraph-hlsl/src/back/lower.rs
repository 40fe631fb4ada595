//! Gives each node of the graph a format, and writes the instructions that compute it.

use std::collections::HashMap;

use serigraph_ops::function::POINT;

use super::format::{Format, NARROW_BITS, whole_bits};
use super::ir::{Block, Instruction, Operation, Program, Register, Shading, Width};
use super::precision::{self, ALL_BITS, COLOR_BITS};
use crate::eval::{Placement, Stages};
use crate::graph::{Graph, Id, Interval, Op};
use crate::input::Rate;
use crate::limits;
use crate::source::{Problem, Result, Span};

/// The format of the pipeline's own numbers.
const FX: Format = Format::narrow(16);
const WHOLE: Format = Format::narrow(0);
const DEPTH: Format = Format::narrow(30);

/// A value, as an integer in a register.
#[derive(Clone, Copy)]
struct Number {
    register: Register,
    format: Format,
}

struct Lowering<'a> {
    graph: &'a Graph,
    needs: Vec<Option<i32>>,
    numbers: HashMap<Id, Number>,
    /// By register.
    instructions: Vec<(Instruction, Rate, Span)>,
    shared: HashMap<(Operation, [Register; 4]), Register>,
    varyings: Vec<Register>,
    /// Of the node being lowered.
    span: Span,
}

/// Adds a warning for each constant that fixed point cannot hold.
pub(crate) fn lower(
    graph: &Graph,
    stages: &Stages,
    warnings: &mut Vec<Problem>,
) -> Result<Program> {
    let mut roots = vec![(stages.is_discarded, 0)];
    roots.extend(stages.color.map(|id| (id, COLOR_BITS)));
    roots.extend(stages.depth.map(|id| (id, ALL_BITS)));
    roots.extend(
        stages
            .placement
            .coordinates()
            .iter()
            .map(|&id| (id, FX.point + 2)),
    );
    let mut lowering = Lowering {
        graph,
        needs: precision::needs(graph, &roots),
        numbers: HashMap::new(),
        instructions: Vec::new(),
        shared: HashMap::new(),
        varyings: Vec::new(),
        span: graph.span,
    };
    lowering.constant(0);
    let ids: Vec<_> = roots.iter().map(|root| root.0).collect();
    for id in graph.reachable(&ids, |node| node.rate > Rate::Build) {
        lowering.span = graph[id].span;
        warnings.extend(
            check_constants(graph, id)
                .filter(|warning| warnings.len() < 50 && !warnings.contains(warning)),
        );
        let number = lowering.node(id)?;
        lowering.numbers.insert(id, number);
    }
    Ok(lowering.finish(stages))
}

/// A huge constant that is only compared or chosen stands for infinity, and does no harm.
fn check_constants(graph: &Graph, id: Id) -> Option<Problem> {
    let node = &graph[id];
    let value = node
        .operands()
        .iter()
        .filter_map(|&id| graph.value(id))
        .find(|value| {
            Format::holding(Interval::point(*value), ALL_BITS)
                .encode(*value)
                .abs()
                == i64::MAX
        })?;
    let message = format!("fixed point cannot hold {value:e}, so the picture may be wrong");
    matches!(node.op, Op::Mul | Op::Div | Op::Rem)
        .then(|| Problem::new(node.span, message).help("keep values within ±8e9"))
}

impl Lowering<'_> {
    fn emit(&mut self, operation: Operation, operands: &[Register]) -> Register {
        let padded = std::array::from_fn(|index| operands.get(index).copied().unwrap_or_default());
        let rate = match operation {
            Operation::Input(input) => input.rate(),
            Operation::Varying(_) | Operation::Slope(..) => Rate::Pixel,
            _ => operands
                .iter()
                .map(|operand| self.instructions[operand.index()].1)
                .fold(Rate::Draw, Rate::max),
        };
        *self.shared.entry((operation, padded)).or_insert_with(|| {
            let result = Register(self.instructions.len() as u32);
            self.instructions.push((
                Instruction {
                    operation,
                    operands: padded,
                    result,
                },
                rate,
                self.span,
            ));
            result
        })
    }

    fn constant(&mut self, value: i64) -> Register {
        self.emit(Operation::Constant(value), &[])
    }

    fn convert(&mut self, Number { register, format }: Number, to: Format) -> Register {
        let down = format.point - to.point;
        match (format.width, to.width) {
            (Width::Wide, Width::Narrow) => self.emit(Operation::ToNarrow(down), &[register]),
            _ if down == 0 => register,
            (_, width) => self.emit(Operation::Shift(width, down), &[register]),
        }
    }

    /// A node in a format that is known to hold it.
    fn operand(&mut self, id: Id, format: Format) -> Register {
        match self.graph.value(id) {
            Some(value) => self.constant(format.encode(value)),
            None => self.convert(self.numbers[&id], format),
        }
    }

    /// A node in 32 bits that may not hold it. It saturates.
    fn output(&mut self, id: Id, format: Format) -> Register {
        if whole_bits(self.graph[id].range) + format.point <= NARROW_BITS {
            return self.operand(id, format);
        }
        let number = self.own(id);
        self.span = self.graph[id].span;
        self.emit(
            Operation::ToNarrow(number.format.point - format.point),
            &[number.register],
        )
    }

    /// A node in whatever format it already has.
    fn own(&mut self, id: Id) -> Number {
        self.numbers.get(&id).copied().unwrap_or_else(|| {
            let format = self.format(&[id], ALL_BITS);
            Number {
                register: self.operand(id, format),
                format,
            }
        })
    }

    /// A format that holds all these nodes.
    fn format(&self, ids: &[Id], needed: i32) -> Format {
        let range = ids.iter().fold(Interval::point(0.0), |range, &id| {
            range.union(self.graph[id].range)
        });
        match ids.iter().all(|&id| self.graph[id].is_whole) {
            true => Format::of_whole_numbers(range),
            false => Format::holding(range, needed),
        }
    }

    fn apply(&mut self, operation: Operation, operands: &[Id], format: Format) -> Register {
        let registers: Vec<_> = operands
            .iter()
            .map(|&id| self.operand(id, format))
            .collect();
        self.emit(operation, &registers)
    }

    fn node(&mut self, id: Id) -> Result<Number> {
        let (graph, needed) = (self.graph, self.needs[id.index()].unwrap_or(ALL_BITS));
        let (node, operands) = (&graph[id], graph[id].operands());
        let operand_bits = |position| precision::operand_bits(graph, id, position, needed);
        // For results of the functions, which work in 64 bits.
        let wide = Format::wide(self.format(&[id], ALL_BITS).point);
        let (register, format) = match node.op {
            Op::Constant(_) => return Ok(self.own(id)),
            Op::Input(input) => {
                let format = if input.point() > FX.point {
                    Format::wide(input.point())
                } else {
                    Format::narrow(input.point())
                };
                let ends =
                    [node.range.low, node.range.high].map(|end| self.constant(format.encode(end)));
                (self.emit(Operation::Input(input), &ends), format)
            }
            Op::Interpolate | Op::Slope(_) => {
                let format = Format::of_varying(graph[operands[0]].range);
                let lane = self.lane(operands[0], format)?;
                let operation = if let Op::Slope(axis) = node.op {
                    Operation::Slope(lane, axis)
                } else {
                    Operation::Varying(lane)
                };
                (self.emit(operation, &[]), format)
            }
            Op::Add | Op::Sub | Op::Min | Op::Max | Op::Abs | Op::Rem => {
                let needed = (0..operands.len()).map(operand_bits).fold(needed, i32::max);
                let format = self.format(&[operands, &[id]].concat(), needed);
                let operation = match node.op {
                    Op::Add => Operation::Add(format.width),
                    Op::Sub => Operation::Sub(format.width),
                    Op::Min => Operation::Min(format.width),
                    Op::Max => Operation::Max(format.width),
                    Op::Abs => Operation::Abs(format.width),
                    _ => Operation::Rem,
                };
                (self.apply(operation, operands, format), format)
            }
            Op::Mul => return Ok(self.product(id, needed, [0, 1].map(operand_bits))),
            Op::Div => {
                let [a, b] = [0, 1].map(|position| self.own(operands[position]));
                let quotient = self.emit(
                    Operation::Div(wide.point + b.format.point - a.format.point),
                    &[a.register, b.register],
                );
                (self.held(quotient, node.range, wide), wide)
            }
            Op::Floor | Op::Fract => {
                // The point must lie within the word.
                let format = self.format(&[operands[0], Id::ONE], operand_bits(0));
                match node.op {
                    Op::Floor => (
                        self.apply(
                            Operation::Floor(format.width, format.point),
                            operands,
                            format,
                        ),
                        Format { point: 0, ..format },
                    ),
                    _ => (
                        self.apply(
                            Operation::Fract(format.width, format.point),
                            operands,
                            format,
                        ),
                        format,
                    ),
                }
            }
            Op::Less | Op::Equal => {
                let operation = if node.op == Op::Less {
                    Operation::Less
                } else {
                    Operation::Equal
                };
                (
                    self.apply(operation, operands, self.format(operands, operand_bits(0))),
                    WHOLE,
                )
            }
            Op::Select => {
                let format = self.format(&operands[1..], needed);
                let registers = [
                    self.operand(operands[0], WHOLE),
                    self.operand(operands[1], format),
                    self.operand(operands[2], format),
                ];
                (self.emit(Operation::Select, &registers), format)
            }
            Op::Sqrt => {
                let a = self.own(operands[0]);
                (
                    self.emit(
                        Operation::Sqrt {
                            from: a.format.point,
                            to: wide.point,
                        },
                        &[a.register],
                    ),
                    wide,
                )
            }
            Op::Length => {
                let format = self.format(operands, needed);
                (
                    self.apply(
                        Operation::Length {
                            from: format.point,
                            to: wide.point,
                        },
                        operands,
                        format,
                    ),
                    wide,
                )
            }
            Op::Sin => {
                let angle = self.wrapped(operands[0], 32);
                (self.emit(Operation::Sin, &[angle]), Format::narrow(POINT))
            }
            Op::Exp2 => (
                self.apply(
                    Operation::Exp2 { to: wide.point },
                    operands,
                    Format::wide(POINT),
                ),
                wide,
            ),
            Op::Log2 => {
                let a = self.own(operands[0]);
                let logarithm = self.emit(
                    Operation::Log2 {
                        from: a.format.point,
                    },
                    &[a.register],
                );
                (
                    self.held(logarithm, node.range, Format::wide(POINT)),
                    Format::wide(POINT),
                )
            }
            Op::Pow => {
                let (base, exponent) = (
                    self.own(operands[0]),
                    self.operand(operands[1], Format::wide(POINT)),
                );
                (
                    self.emit(
                        Operation::Pow {
                            from: base.format.point,
                            to: wide.point,
                        },
                        &[base.register, exponent],
                    ),
                    wide,
                )
            }
            Op::Atan2 => (
                self.apply(Operation::Atan2, operands, self.format(operands, ALL_BITS)),
                Format::wide(POINT),
            ),
            Op::Integer(operator, signedness) => (
                self.apply(
                    Operation::Integer(operator, signedness),
                    operands,
                    Format::wide(0),
                ),
                self.format(&[id], 0),
            ),
            Op::Sample(_) | Op::SampleDepth => {
                let uv = [0, 1].map(|position| self.wrapped(operands[position], FX.point));
                match node.op {
                    Op::Sample(slot) => (self.emit(Operation::Sample(slot), &uv), WHOLE),
                    _ => (self.emit(Operation::SampleDepth, &uv), DEPTH),
                }
            }
            Op::Channel(channel) => (self.apply(Operation::Channel(channel), operands, WHOLE), FX),
        };
        Ok(Number { register, format })
    }

    /// The low 32 bits of a node with `point` fraction bits.
    fn wrapped(&mut self, id: Id, point: i32) -> Register {
        let number = self.own(id);
        self.emit(
            Operation::Wrap(number.format.point - point),
            &[number.register],
        )
    }

    /// Near a pole, a rounding error could take a result far outside the range that later formats rely on.
    fn held(&mut self, register: Register, range: Interval, format: Format) -> Register {
        if !range.largest().is_finite() {
            return register;
        }
        let [low, high] = [range.low, range.high].map(|end| self.constant(format.encode(end)));
        let raised = self.emit(Operation::Max(Width::Wide), &[register, low]);
        self.emit(Operation::Min(Width::Wide), &[raised, high])
    }

    /// The cheapest multiplication that keeps the bits that are needed.
    fn product(&mut self, id: Id, needed: i32, operand_bits: [i32; 2]) -> Number {
        let (graph, format) = (self.graph, self.format(&[id], needed));
        let operands = [0, 1].map(|position| graph[id].operands()[position]);
        let formats =
            [0, 1].map(|position| self.format(&[operands[position]], operand_bits[position]));
        if [format, formats[0], formats[1]]
            .iter()
            .any(|format| format.width == Width::Wide)
        {
            let [a, b] = operands.map(|id| self.own(id));
            let down = a.format.point + b.format.point - format.point;
            let register = self.emit(Operation::MulWide(down), &[a.register, b.register]);
            return Number {
                register,
                format: Format::wide(format.point),
            };
        }
        let least = [0, 1].map(|position| operand_bits[position].min(formats[position].point));
        let spare = NARROW_BITS
            - least[0]
            - least[1]
            - operands
                .iter()
                .map(|&id| whole_bits(graph[id].range))
                .sum::<i32>();
        if spare < 0 {
            let registers =
                [0, 1].map(|position| self.operand(operands[position], formats[position]));
            let register = self.emit(
                Operation::MulLong(formats[0].point + formats[1].point - format.point),
                &registers,
            );
            return Number { register, format };
        }
        let first = (least[0]
            + if formats[1].point == 0 {
                spare
            } else {
                spare / 2
            })
        .min(formats[0].point);
        let points = [
            first,
            (least[0] + least[1] + spare - first).min(formats[1].point),
        ];
        let registers = [0, 1]
            .map(|position| self.operand(operands[position], Format::narrow(points[position])));
        Number {
            register: self.emit(Operation::MulShort, &registers),
            format: Format::narrow(points[0] + points[1]),
        }
    }

    /// The varying that carries a vertex's value.
    fn lane(&mut self, id: Id, format: Format) -> Result<u8> {
        let register = self.output(id, format);
        let lane = self
            .varyings
            .iter()
            .position(|old| *old == register)
            .unwrap_or_else(|| {
                self.varyings.push(register);
                self.varyings.len() - 1
            });
        if lane == limits::VARYINGS {
            let message = format!(
                "more than {} numbers pass from the vertex function to the fragment function",
                limits::VARYINGS
            );
            return Err(Problem::new(self.graph[id].span, message)
                .help("work some of them out in the fragment function"));
        }
        Ok(lane as u8)
    }

    /// The instructions that `roots` need, at `rate`, less those that are `done`. It adds them to those.
    fn schedule(&self, roots: &[Register], rate: Rate, done: &mut [bool]) -> Vec<Instruction> {
        let mut is_live = vec![false; self.instructions.len()];
        roots.iter().for_each(|root| is_live[root.index()] = true);
        let mut block = Vec::new();
        for (index, (instruction, own_rate, _)) in self.instructions.iter().enumerate().rev() {
            if is_live[index] {
                instruction
                    .operands
                    .iter()
                    .for_each(|operand| is_live[operand.index()] = true);
                if *own_rate == rate && !std::mem::replace(&mut done[index], true) {
                    block.push(*instruction);
                }
            }
        }
        block.reverse();
        block
    }

    fn finish(mut self, stages: &Stages) -> Program {
        let placement = match stages.placement {
            Placement::Unmoved => Placement::Unmoved,
            Placement::Displaced { position, reach } => Placement::Displaced {
                position: position.map(|id| self.output(id, FX)),
                reach,
            },
            Placement::Projected(clip) => Placement::Projected(clip.map(|id| self.output(id, FX))),
        };
        let is_discarded = self.operand(stages.is_discarded, WHOLE);
        let shading = Shading {
            color: stages.color.map(|id| self.operand(id, FX)),
            depth: stages.depth.map(|id| self.operand(id, DEPTH)),
        };
        let shaded: Vec<_> = shading.color.into_iter().chain(shading.depth).collect();
        let all = [
            placement.coordinates(),
            &self.varyings,
            &[is_discarded],
            &shaded,
        ]
        .concat();

        let none = || vec![false; self.instructions.len()];
        let mut at_pixel = none();
        Program {
            spans: self.instructions.iter().map(|(.., span)| *span).collect(),
            draw: self.schedule(&all, Rate::Draw, &mut none()),
            place: Block {
                instructions: self.schedule(placement.coordinates(), Rate::Vertex, &mut none()),
                results: placement,
            },
            vertex: Block {
                instructions: self.schedule(&self.varyings, Rate::Vertex, &mut none()),
                results: self.varyings.clone(),
            },
            discard: Block {
                instructions: self.schedule(&[is_discarded], Rate::Pixel, &mut at_pixel),
                results: is_discarded,
            },
            pixel: Block {
                instructions: self.schedule(&shaded, Rate::Pixel, &mut at_pixel),
                results: shading,
            },
            uses_slopes: self
                .shared
                .keys()
                .any(|(operation, _)| matches!(operation, Operation::Slope(..))),
        }
    }
}
