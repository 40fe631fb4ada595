//! Works backward from a pass's results to the fraction bits that each node needs.
//!
//! An operand needs as many more bits than its result as the operation can magnify its error.

use super::format::{Format, whole_bits};
use crate::graph::{Graph, Id, Interval, Op};
use crate::input::Rate;

/// A sixteenth of a colour step.
pub(super) const COLOR_BITS: i32 = 12;
/// For what decides where an edge falls: a comparison, a `floor`, or a texture coordinate.
const EDGE_BITS: i32 = 16;
/// More than any narrow format has.
pub(super) const ALL_BITS: i32 = 64;

/// The bits that each node needs, by index; `None` if no root depends on it.
pub(super) fn needs(graph: &Graph, roots: &[(Id, i32)]) -> Vec<Option<i32>> {
    let mut needs = vec![None; graph.len()];
    for &(id, bits) in roots {
        needs[id.index()] = needs[id.index()].max(Some(bits));
    }
    let ids: Vec<_> = roots.iter().map(|root| root.0).collect();
    for id in graph.reachable(&ids, |_| true).into_iter().rev() {
        // Work that is done once for a draw can afford 64 bits.
        let own = if graph[id].rate <= Rate::Draw {
            ALL_BITS
        } else {
            needs[id.index()].unwrap_or(0)
        };
        needs[id.index()] = Some(own);
        for (position, operand) in graph[id].operands().iter().enumerate() {
            let bits = operand_bits(graph, id, position, own);
            needs[operand.index()] = needs[operand.index()].max(Some(bits));
        }
    }
    needs
}

/// What the operand at `position` needs, for the node to have `own` bits.
pub(super) fn operand_bits(graph: &Graph, id: Id, position: usize, own: i32) -> i32 {
    let node = &graph[id];
    let range = |position: usize| graph[node.operands()[position]].range;
    let magnified = |factor: f64| {
        own + whole_bits(Interval::point(if factor.is_nan() {
            f64::INFINITY
        } else {
            factor
        }))
    };
    let bits = match (node.op, position) {
        _ if own >= ALL_BITS && node.op != Op::Interpolate => ALL_BITS,
        (Op::Interpolate, _) => own.min(Format::of_varying(range(0)).point),
        (Op::Mul, _) => magnified(range(1 - position).largest()),
        (Op::Div, 0) => magnified(1.0 / range(1).smallest()),
        (Op::Div, _) => magnified(node.range.largest() / range(1).smallest()),
        (Op::Sqrt, _) => magnified(0.5 / range(0).smallest().sqrt()).min(2 * own.max(0)),
        (Op::Sin, _) => own + 3,
        (Op::Exp2, _) => magnified(node.range.high),
        (Op::Log2, _) => magnified(2.0 / range(0).smallest()),
        (Op::Pow, 0) if range(1).low >= 1.0 => magnified(range(1).high * node.range.high.max(1.0)),
        (Op::Floor | Op::Sample(_) | Op::SampleDepth, _) => EDGE_BITS,
        (Op::Fract, _) | (Op::Rem, 0) => own.max(EDGE_BITS),
        (Op::Less, _) => {
            // A small threshold, or small operands, ask for finer steps.
            let scales = [range(0), range(1)]
                .into_iter()
                .filter(|range| range.largest() > 0.0);
            EDGE_BITS - scales.map(whole_bits).fold(0, i32::min)
        }
        (Op::Pow | Op::Atan2 | Op::Rem | Op::Equal | Op::Slope(_), _) => ALL_BITS,
        _ => own,
    };
    bits.clamp(0, ALL_BITS)
}
