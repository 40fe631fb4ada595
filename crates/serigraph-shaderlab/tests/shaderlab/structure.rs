//! Inheritance, SubShaders, tags and which passes are drawn.

use serigraph::{Blend, ColorMask, Compare, Cull, Queue, Stencil, StencilOp};

use crate::*;

fn names(material: &Material) -> Vec<&str> {
    material.passes().iter().filter_map(Pass::name).collect()
}

fn with_modes(modes: &[&str]) -> Material {
    let passes = modes
        .iter()
        .map(|mode| format!(r#"Pass {{ Name "{mode}" Tags {{ "LIGHTMODE" = "{mode}" }} }}"#));
    subshader(&passes.collect::<String>())
}

#[test]
fn the_innermost_mention_wins_and_passes_do_not_leak() {
    let material = parse(
        r#"Shader "A/B" { Category {
            Tags { "Queue" = "Overlay" }
            Cull Off ZTest Less Blend SrcAlpha One
            SubShader {
                Tags { "RenderType" = "Opaque" } LOD 100
                ZTest Greater
                Pass { ZTest Equal Blend Off ZWrite On }
                ZWrite Off
                Pass { ColorMask RGB }
            }
        } }"#,
    )
    .unwrap();
    let outer = DEFAULT.cull(Cull::Off);
    let second = outer
        .z_test(Compare::Greater)
        .z_write(false)
        .blend(Blend::ADDITIVE.color_mask(ColorMask::RGB));
    assert_eq!(states(&material), [outer.z_test(Compare::Equal), second]);
    assert_eq!((material.name(), material.queue()), ("A/B", Queue::OVERLAY));
}

#[test]
fn an_inner_stencil_block_replaces_the_outer() {
    let material =
        subshader("Stencil { Ref 3 Pass Replace } Pass {} Pass { Stencil { Comp Equal } }");
    let expected = [
        Stencil::reference(3).pass(StencilOp::Replace),
        Stencil::DEFAULT.compare(Compare::Equal),
    ];
    assert_eq!(
        states(&material),
        expected.map(|stencil| DEFAULT.stencil(stencil))
    );
}

#[test]
fn queues() {
    let text = |queue| {
        file(
            "",
            &format!(r#"Tags {{ "Other"="x" "queue"="{queue}" }} Pass {{ Blend One One }}"#),
        )
    };
    for (queue, number) in [
        ("Geometry+1", 2001),
        ("transparent - 499", 2501),
        ("AlphaTest", 2450),
        ("3100", 3100),
    ] {
        assert_eq!(parse(text(queue)).unwrap().queue().get(), number);
    }
    assert_eq!(subshader("Pass { Blend One One }").queue(), Queue::GEOMETRY);
    assert_warns(&parse(text("Opaque")).unwrap(), &["`Geometry` is used"]);
    assert_fails(
        parse(text("Transparnet+1")),
        &["did you mean `Transparent`?"],
    );
    assert_fails(parse(text("Geometry+x")), &["whole number"]);
    let overridden = Reader::new()
        .queue(Queue::BACKGROUND)
        .parse("test.shader", text("Overlay"));
    assert_eq!(overridden.unwrap().queue(), Queue::BACKGROUND);
}

#[test]
fn misplaced_and_misspelt_tags_have_no_effect() {
    let material = subshader(
        r#"Tags { "LightMode" = "Meta" "Qeue" = "Overlay" } Pass { Tags { "Queue" = "Overlay" } }"#,
    );
    assert_eq!(
        (material.queue(), material.passes().len()),
        (Queue::GEOMETRY, 1)
    );
    assert_warns(
        &material,
        &[
            "`LightMode` has no effect",
            "did you mean `Queue`?",
            "`Queue` has no effect",
        ],
    );
}

#[test]
fn only_forward_passes_are_drawn() {
    let drawn = [
        "Always",
        "SRPDefaultUnlit",
        "forwardbase",
        "UniversalForward",
        "UniversalForwardOnly",
    ];
    let others = [
        "ForwardAdd",
        "Vertex",
        "VertexLM",
        "ShadowCaster",
        "Deferred",
        "DepthOnly",
        "Meta",
        "ForwardBse",
    ];
    let material = with_modes(&[&others[..], &drawn].concat());
    assert_eq!(names(&material), drawn);
    for mode in others {
        assert_notes(&material, &format!("this `{mode}` pass is not drawn"));
    }
    assert_notes(&material, "did you mean `ForwardBase`?");
    assert_eq!(
        names(&with_modes(&["Vertex", "VertexLM", "ShadowCaster"])),
        ["Vertex"]
    );
    assert_warns(&with_modes(&["Meta"]), &["no pass to draw"]);
}

#[test]
fn the_shadow_caster_is_kept_apart() {
    let material =
        subshader(r#"Cull Off Pass {} Pass { Tags { "LightMode" = "ShadowCaster" } ZTest Less }"#);
    assert_eq!(
        material.shadow_caster(),
        Some(DEFAULT.cull(Cull::Off).z_test(Compare::Less))
    );
    assert_eq!(subshader("Pass {}").shadow_caster(), None);
}

#[test]
fn the_first_subshader_that_draws_is_used() {
    let material = parse(
        r#"Shader "S" {
            SubShader { PackageRequirements { "a.b": "[1, 2)" } Pass { Tags { "LightMode" = "GBuffer" } } }
            Category { Cull Front }
            Category { Cull Off SubShader { Pass { Name "Second" } } }
            SubShader { Pass { Name "Third" } }
            Fallback Off CustomEditor "E" CustomEditorForRenderPipeline "E" "P" Dependency "A" = "B"
        }"#,
    )
    .unwrap();
    assert_eq!(
        (names(&material), states(&material)),
        (vec!["Second"], vec![DEFAULT.cull(Cull::Off)])
    );
    assert_notes(&material, "test.shader:4:33: of the 3 SubShaders");
}

#[test]
fn what_needs_another_file_is_reported() {
    let material = subshader(r#"UsePass "Toon/Basic/OUTLINE" Pass {}"#);
    assert_eq!(states(&material), [DEFAULT]);
    assert_warns(&material, &["`Toon/Basic/OUTLINE` is left out"]);

    let only_fallback = parse(r#"Shader "S" { FallBack "Diffuse" }"#).unwrap();
    assert_eq!(states(&only_fallback), []);
    assert_warns(&only_fallback, &["the fallback `Diffuse`"]);
    assert_fails(parse(r#"Shader "S" {}"#), &["no SubShader"]);
}
