//! Warnings about passes that cannot work, and silence about those that can.

use crate::*;

fn passes(passes: &[&str]) -> Material {
    subshader(
        &passes
            .iter()
            .map(|commands| format!("Pass {{ {commands} }}\n"))
            .collect::<String>(),
    )
}

#[test]
fn an_outline_whose_mark_is_never_written() {
    let material = passes(&[
        "ColorMask 0",
        "ZWrite Off Stencil { Ref 0 Comp Equal Fail Zero ZFail Zero }",
        "ZTest GEqual ZWrite Off Stencil { Ref 1 Comp Equal }",
    ]);
    assert_warns(
        &material,
        &["test.shader:4:32: the stencil test of pass 2 never passes"],
    );
}

#[test]
fn a_light_volume_that_marks_with_the_cleared_value() {
    let material = passes(&[
        "Cull Front ZTest Greater ZWrite Off ColorMask 0 Stencil { Ref 0 Pass Replace }",
        "ZWrite Off Blend OneMinusDstColor One Stencil { Ref 0 Comp Equal Pass Zero ZFail Zero }",
    ]);
    assert_warns(&material, &["pass 1 passes everywhere"]);
}

#[test]
fn marks_that_do_not_match_their_test() {
    assert_warns(
        &passes(&["Stencil { Ref 1 }", "Stencil { Ref 1 Comp Equal }"]),
        &["`Ref` alone does nothing"],
    );
    assert_warns(
        &passes(&[
            "Stencil { Ref 2 Pass Replace }",
            "Stencil { Ref 1 Comp Equal }",
        ]),
        &["only 0 or 2"],
    );
}

#[test]
fn a_pass_that_changes_nothing() {
    for commands in [
        "Stencil { Ref 1 Comp Never Pass Replace }",
        "Stencil { Ref 0 Comp Greater }",
        "Cull Front Stencil { CompBack Never FailFront Invert }",
        "ZTest Never Stencil { Ref 1 Pass Replace }",
        "ColorMask 0 ZWrite Off ZTest Always Stencil { Ref 1 ZFail Replace }",
        "Blend Zero One ZWrite Off",
    ] {
        assert_warns(&passes(&[commands]), &["can never change anything"]);
    }
}

#[test]
fn marks_may_come_from_other_objects_or_from_overlap() {
    for commands in [
        &[
            "Stencil { Ref 1 Comp Equal Pass IncrSat }",
            "Stencil { Ref 7 Comp Equal }",
        ][..],
        &[
            "Stencil { Ref 2 WriteMask 2 Pass Replace }",
            "Stencil { Ref 1 ReadMask 1 Comp Equal }",
        ],
        &["Stencil { Pass IncrSat }", "Stencil { Ref 3 Comp Equal }"],
        &["Stencil { Ref 1 Comp NotEqual }"],
    ] {
        assert_warns(&passes(commands), &[]);
    }
}

#[test]
fn no_recipe_gets_a_warning() {
    for path in recipes() {
        assert_warns(&Reader::new().read(path).unwrap(), &[]);
    }
}
