//! The reduced forms against the stencil rules as OpenGL states them.

use serigraph_stencil::{Compare, Coverage, Face, FaceStencil, Stencil, StencilOp};

const MASKS: [u8; 6] = [0, 1, 0x0F, 0x80, 0xA6, 0xFF];

fn operate(op: StencilOp, reference: u8, write_mask: u8, stored: u8) -> u8 {
    let new = match op {
        StencilOp::Keep => stored,
        StencilOp::Zero => 0,
        StencilOp::Replace => reference,
        StencilOp::IncrSat => stored.saturating_add(1),
        StencilOp::DecrSat => stored.saturating_sub(1),
        StencilOp::Invert => !stored,
        StencilOp::IncrWrap => stored.wrapping_add(1),
        StencilOp::DecrWrap => stored.wrapping_sub(1),
    };
    (new & write_mask) | (stored & !write_mask)
}

/// Values on both sides of every edge: 0, 255 and the reference, 2.
fn run(len: usize) -> Vec<u8> {
    [0, 255, 2, 1, 3, 254, 0x52]
        .into_iter()
        .cycle()
        .take(len)
        .collect()
}

#[test]
fn every_test_has_the_reference_on_the_left() {
    for (compare, mask) in Compare::ALL
        .into_iter()
        .flat_map(|compare| MASKS.map(|mask| (compare, mask)))
    {
        for reference in 0..=255 {
            let face = Stencil::reference(reference)
                .read_mask(mask)
                .compare(compare)
                .for_face(Face::Back);
            for stored in 0..=255 {
                let expected = compare.passes((reference & mask).into(), (stored & mask).into());
                assert_eq!(
                    face.passes(stored),
                    expected,
                    "{reference} {compare:?} {stored}, mask {mask}"
                );
            }
        }
    }
}

#[test]
fn every_operation_works_in_every_slot_under_every_mask() {
    for (op, mask) in StencilOp::ALL
        .into_iter()
        .flat_map(|op| (0..=255).map(move |mask| (op, mask)))
    {
        // ReadMask has no say in what Replace writes.
        let base = Stencil::reference(0xC5).write_mask(mask).read_mask(1);
        let faces = [base.pass(op), base.fail(op), base.z_fail(op)]
            .map(|state| state.for_face(Face::Front));
        for stored in 0..=255 {
            for (slot, face) in faces.iter().enumerate() {
                let mut expected = [stored; 3];
                expected[slot] = operate(op, 0xC5, mask, stored);
                let found = [
                    face.on_pass(stored),
                    face.on_fail(stored),
                    face.on_z_fail(stored),
                ];
                assert_eq!(found, expected, "{op:?} on {stored}, mask {mask}");
            }
        }
    }
}

#[test]
fn test_run_equals_passes() {
    for (compare, len) in Compare::ALL
        .into_iter()
        .flat_map(|compare| (0..40).map(move |len| (compare, len)))
    {
        let (face, stored) = (
            Stencil::reference(2).compare(compare).for_face(Face::Front),
            run(len),
        );
        let passed = face.test_run(&stored);
        for i in 0..Coverage::RUN {
            assert_eq!(
                passed.contains(i),
                stored.get(i).is_some_and(|&value| face.passes(value))
            );
        }
    }
}

#[test]
fn update_run_equals_the_single_operations() {
    let all = u32::MAX;
    let splits = [
        [all, 0, 0],
        [0, all, 0],
        [0, 0, all],
        [0x7F, 0, 0],
        [0x1111_1111, 0xA222_2222, 0x4444_0C44],
    ];
    for (index, op) in StencilOp::ALL.into_iter().enumerate() {
        let (fail, z_fail) = (
            StencilOp::ALL[(index + 3) % 8],
            StencilOp::ALL[(index + 6) % 8],
        );
        for (mask, split) in MASKS
            .into_iter()
            .flat_map(|mask| splits.map(|split| (mask, split)))
        {
            let state = Stencil::reference(2)
                .write_mask(mask)
                .pass(op)
                .fail(fail)
                .z_fail(z_fail);
            let sets = split.map(Coverage::from_bits);
            for len in [0, 7, 31, 32, 40] {
                let (mut found, mut expected) = (run(len), run(len));
                state
                    .for_face(Face::Front)
                    .update_run(&mut found, sets[0], sets[1], sets[2]);
                for (i, value) in expected.iter_mut().enumerate() {
                    if let Some(slot) = sets.iter().position(|set| set.contains(i)) {
                        *value = operate([op, fail, z_fail][slot], 2, mask, *value);
                    }
                }
                assert_eq!(found, expected, "{state:?} {split:x?}");
            }
        }
    }
}

#[test]
fn faces_are_independent() {
    use StencilOp::*;
    let side = |s: Stencil, face| {
        (
            s.get_compare(face),
            s.get_pass(face),
            s.get_fail(face),
            s.get_z_fail(face),
        )
    };
    for (face, other) in [(Face::Front, Face::Back), (Face::Back, Face::Front)] {
        let one = Stencil::DEFAULT
            .compare_for(face, Compare::Less)
            .pass_for(face, Zero)
            .fail_for(face, Invert)
            .z_fail_for(face, IncrSat);
        let both = Stencil::DEFAULT
            .compare(Compare::Less)
            .pass(Zero)
            .fail(Invert)
            .z_fail(IncrSat);
        assert_eq!(side(one, face), (Compare::Less, Zero, Invert, IncrSat));
        assert_eq!(side(one, other), (Compare::Always, Keep, Keep, Keep));
        assert_eq!(one.for_face(face), both.for_face(other));
        assert_eq!(one.for_face(other), FaceStencil::default());
    }
}

#[test]
fn shared_values_have_unitys_defaults_and_read_back() {
    let shared = |s: Stencil| [s.get_reference(), s.get_read_mask(), s.get_write_mask()];
    assert_eq!(shared(Stencil::default()), [0, 255, 255]);
    assert_eq!(
        shared(
            Stencil::DEFAULT
                .read_mask(3)
                .write_mask(4)
                .with_reference(2)
        ),
        [2, 3, 4]
    );
}

#[test]
fn a_state_has_effect_if_it_can_reject_or_write() {
    let idle = Stencil::reference(9).fail(StencilOp::Zero);
    assert!(!idle.has_effect());
    assert!(!idle.pass(StencilOp::Invert).write_mask(0).has_effect());
    for face in [Face::Front, Face::Back] {
        assert!(
            idle.compare_for(face, Compare::Equal)
                .write_mask(0)
                .has_effect()
        );
        assert!(idle.pass_for(face, StencilOp::Replace).has_effect());
        assert!(idle.z_fail_for(face, StencilOp::Replace).has_effect());
    }
}
