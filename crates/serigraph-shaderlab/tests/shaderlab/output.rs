//! Materials as ShaderLab text and as Rust source.

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;
use serigraph::{BlendOp, Compare, Factor, Passes, Queue, Rgba, StencilOp, Unlit};

use crate::*;

mod generated {
    include!("generated/everything.rs");
}

fn everything() -> Material {
    parse(include_str!("generated/everything.shader")).unwrap()
}

#[test]
fn generated_source_compiles_to_the_same_states() {
    let material = everything();
    let source = material.to_rust();
    assert!(
        source
            .lines()
            .eq(include_str!("generated/everything.rs").lines()),
        "everything.rs should be:\n{source}"
    );
    assert_eq!(generated::PASSES[..], states(&material));
    assert_eq!(generated::QUEUE, material.queue());
    assert_eq!(Some(generated::SHADOW_CASTER), material.shadow_caster());
    assert_eq!(Some(generated::MAIN_COLOR), material.main_color());
}

#[test]
fn names_stay_inside_their_comments() {
    let material =
        parse("Shader \"a\u{202E}\u{85}\u{1B}b\" { SubShader { Pass { Name \"c\u{2028}d\" } } }")
            .unwrap();
    assert!(
        !material
            .to_rust()
            .contains(['\u{202E}', '\u{85}', '\u{1B}', '\u{2028}'])
    );
    assert!(!material.to_string().contains(['\u{85}', '\u{1B}']));
}

#[test]
fn a_material_prints_as_shaderlab() {
    let material =
        subshader(r#"Tags { "Queue" = "2001" } Pass { Name "A" Stencil { Pass Replace Ref 2 } }"#);
    let expected = r#"Shader "Test" {
    SubShader {
        Tags { "Queue" = "Geometry+1" } // 2001
        Pass { // 0
            Name "A"
            Cull Back
            ZTest LEqual
            ZWrite On
            Blend Off
            ColorMask RGBA
            Stencil { Ref 2 Pass Replace }
        }
    }
}"#;
    assert_eq!(material.to_string(), expected);
    assert_eq!(
        states(&parse(everything().to_string()).unwrap()),
        states(&everything())
    );
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn printed_states_read_back(
        [a, b, c, d] in prop::array::uniform4(select(&Factor::ALL[..3])),
        [op, alpha_op] in prop::array::uniform2(select(&BlendOp::ALL[..])),
        [front, back] in prop::array::uniform2(select(&Compare::ALL[..])),
        [pass, fail] in prop::array::uniform2(select(&StencilOp::ALL[..])),
        [factor, units] in prop::array::uniform2(-200.0..200.0f32),
        (mask, threshold) in (0..16, 0.0..1.0f32),
    ) {
        let material = subshader(&format!(
            "Pass {{ Blend {a:?} {b:?}, {c:?} {d:?} BlendOp {op:?}, {alpha_op:?} ColorMask {mask}
                Offset {factor}, {units} AlphaTest Greater {threshold}
                Stencil {{ CompFront {front:?} CompBack {back:?} PassBack {pass:?} Fail {fail:?} }} }}"
        ));
        prop_assert_eq!(states(&parse(material.to_string()).unwrap()), states(&material));
    }
}

#[test]
fn a_file_that_blends_keeps_the_default_queue() {
    let material = subshader("Pass { ZWrite Off Blend SrcAlpha OneMinusSrcAlpha }");
    assert_eq!(material.queue(), Queue::GEOMETRY);
    assert!(
        material
            .to_rust()
            .contains("Queue = serigraph::Queue::new(2000);")
    );

    // The manual's way to use a generated module.
    let shader = Unlit::new(Rgba::WHITE);
    let passes = [serigraph::Pass::new(&shader).state(states(&material)[0])];
    let paired: Passes<'_> = Passes::new(&passes).in_queue(material.queue());
    assert_eq!(serigraph::Material::queue(&paired), Queue::GEOMETRY);
}
