//! Warns of passes whose state shows that they cannot work.
//!
//! The stencil is followed through the passes as the set of values that a pixel can hold, starting
//! from a cleared buffer. A test that gives the same answer for all of them, although earlier passes
//! write the bits it reads, is a mistake. A test on bits that this shader never wrote is
//! not: another object may write them.

use std::collections::BTreeSet;

use serigraph::{Blend, Compare, Face, Factor, Rgba, State};

use crate::diagnostic::{Finding, Log, Span};

/// `passes` are the drawn ones, each with the place to point at.
pub(crate) fn check(passes: impl Iterator<Item = (State, Span)>, log: &mut Log) {
    let any_value: BTreeSet<u8> = (0..=u8::MAX).collect();
    let mut values = BTreeSet::from([0]);
    let mut marked_bits = 0;
    for (index, (state, span)) in passes.enumerate() {
        let stencil = state.get_stencil();
        let writes_stencil = any_value
            .iter()
            .any(|&stored| results(state, stored).any(|new| new != stored));
        let possible = outcomes(state, &any_value);
        if let Some(reason) = why_nothing_is_stored(state, &possible).filter(|_| !writes_stencil) {
            log.push(Finding::warning(
                span,
                format!("pass {index} can never change anything: {reason}"),
            ));
        } else if let ([true, false] | [false, true], [true, true]) =
            (outcomes(state, &values), possible)
        {
            let always_passes = outcomes(state, &values)[1];
            if marked_bits & stencil.get_read_mask() != 0 {
                log.push(constant_test(index, span, always_passes, &values));
            } else if !always_passes {
                values.clone_from(&any_value);
            }
        }
        if writes_stencil {
            marked_bits |= stencil.get_write_mask();
            // Triangles of one pass overlap, so its operations can run any number of times.
            let mut unvisited: Vec<u8> = values.iter().copied().collect();
            while let Some(stored) = unvisited.pop() {
                unvisited.extend(results(state, stored).filter(|&new| values.insert(new)));
            }
        }
    }
}

fn faces(state: State) -> impl Iterator<Item = Face> {
    [Face::Front, Face::Back]
        .into_iter()
        .filter(move |&face| !state.get_cull().removes(face))
}

/// Whether the stencil test can fail, and whether it can pass, on one of `values`.
fn outcomes(state: State, values: &BTreeSet<u8>) -> [bool; 2] {
    [false, true].map(|answer| {
        faces(state).any(|face| {
            values
                .iter()
                .any(|&stored| state.get_stencil().for_face(face).passes(stored) == answer)
        })
    })
}

/// What one fragment of the pass can leave in place of `stored`.
fn results(state: State, stored: u8) -> impl Iterator<Item = u8> {
    let z_test = state.get_depth().get_z_test();
    faces(state).flat_map(move |face| {
        let face = state.get_stencil().for_face(face);
        let passes = face.passes(stored);
        [
            (!passes).then(|| face.on_fail(stored)),
            (passes && z_test != Compare::Always).then(|| face.on_z_fail(stored)),
            (passes && z_test != Compare::Never).then(|| face.on_pass(stored)),
        ]
        .into_iter()
        .flatten()
    })
}

/// Why the pass stores neither colour nor depth, if it does not.
fn why_nothing_is_stored(state: State, &[_, can_pass]: &[bool; 2]) -> Option<&'static str> {
    let (blend, depth) = (state.get_blend(), state.get_depth());
    let keeps_color = !blend.writes::<Rgba>()
        || blend == Blend::new(Factor::Zero, Factor::One).color_mask(blend.get_color_mask());
    if !can_pass {
        Some("no value passes its stencil test")
    } else if depth.get_z_test() == Compare::Never {
        Some("no fragment passes its tests")
    } else if keeps_color && !depth.get_z_write() {
        Some("it writes no colour, depth or stencil")
    } else {
        None
    }
}

fn constant_test(index: usize, span: Span, always_passes: bool, values: &BTreeSet<u8>) -> Finding {
    let outcome = if always_passes {
        "passes everywhere"
    } else {
        "never passes, so the pass shows nothing"
    };
    let left = match values.len() {
        1 => "only 0".into(),
        2..=4 => format!(
            "only {}",
            values
                .iter()
                .map(u8::to_string)
                .collect::<Vec<_>>()
                .join(" or ")
        ),
        _ => "no value that changes the answer".into(),
    };
    let help = if always_passes && values.len() == 1 {
        "0 is the cleared value: mark with another `Ref`"
    } else {
        "only an operation such as `Pass Replace` writes `Ref`"
    };
    Finding::warning(span, format!("the stencil test of pass {index} {outcome}: in a cleared buffer the earlier passes leave {left}")).help(help)
}
