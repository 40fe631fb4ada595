//! Shaders that read the frame or write depth, among other objects.

use std::fs;

use serigraph_scene::{Loader, Scene};

use crate::{draw, fixture};

/// Walls that fill the frame, each with its z, queue, commands before its pass, and fragment function.
fn walls(walls: &[(f32, &str, &str, &str)]) -> Scene {
    let folder = tempfile::tempdir().unwrap();
    let mut objects = Vec::new();
    for (index, (z, queue, commands, frag)) in walls.iter().enumerate() {
        let shader = format!(
            r#"Shader "Wall" {{ SubShader {{ Tags {{ "Queue" = "{queue}" }} {commands} Pass {{ CGPROGRAM
            #pragma vertex vert_img
            #pragma fragment frag
            #include "UnityCG.cginc"
            sampler2D _GrabTexture, _Once, _CameraDepthTexture, _CameraOpaqueTexture;
            {frag}
            ENDCG }} }} }}"#
        );
        fs::write(folder.path().join(format!("{index}.shader")), shader).unwrap();
        let matrix = [
            [9.0, 0.0, 0.0, 0.0],
            [0.0, 9.0, 0.0, 0.0],
            [0.0, 0.0, 1.0, *z],
            [0.0, 0.0, 0.0, 1.0],
        ];
        objects.push(serde_json::json!({ "mesh": fixture("assets/quad.obj"), "shader": format!("{index}.shader"), "matrix": matrix }));
    }
    let scene = serde_json::json!({ "size": [4, 40], "camera": { "near": 1, "far": 10 }, "objects": objects });
    fs::write(folder.path().join("scene.json"), scene.to_string()).unwrap();
    Scene::load(folder.path().join("scene.json"), &Loader::default()).unwrap()
}

fn returning(color: &str) -> String {
    format!(
        "float4 frag(v2f_img i) : SV_Target {{ float2 here = i.pos.xy / _ScreenParams.xy; return {color}; }}"
    )
}

const RED: &str = "float4 frag() : SV_Target { return float4(1, 0, 0, 1); }";

#[test]
fn a_grab_is_taken_for_each_object_unless_it_is_named() {
    for (grab, texture, expected) in [
        ("GrabPass {}", "_GrabTexture", [0, 0, 255]),
        ("GrabPass { \"_Once\" }", "_Once", [0, 255, 0]),
        ("", "_CameraOpaqueTexture", [0, 255, 0]),
    ] {
        let turn = returning(&format!("tex2D({texture}, 1 - here).brga"));
        let scene = walls(&[
            (0.0, "Geometry", "", RED),
            (1.0, "Transparent", grab, &turn),
            (2.0, "Transparent", grab, &turn),
        ]);
        assert!(
            draw(&scene).pixels().all(|pixel| pixel.0 == expected),
            "{texture}"
        );
    }
}

#[test]
fn the_depth_texture_holds_the_opaque_objects_alone() {
    for (place, needs_whole_frame) in [("here", false), ("1 - here", true)] {
        let reader = returning(&format!(
            "abs(LinearEyeDepth(tex2D(_CameraDepthTexture, {place}).r) - 5) < 0.01"
        ));
        let scene = walls(&[
            (-1.0, "Geometry", "", RED),
            (0.0, "Transparent", "", RED),
            (1.0, "Transparent", "", &reader),
        ]);
        assert_eq!(scene.needs_whole_frame(), needs_whole_frame);
        assert!(
            draw(&scene).pixels().all(|pixel| pixel.0 == [255; 3]),
            "{place}"
        );
    }
}

#[test]
fn sv_depth_moves_pixels_before_and_behind_a_wall() {
    let stripes = "float4 frag(v2f_img i, out float depth : SV_Depth) : SV_Target { depth = i.pos.z + (i.pos.x < 2 ? -0.2 : 0); return 1; }";
    let picture = draw(&walls(&[
        (0.0, "Geometry", "", RED),
        (-1.0, "Geometry", "", stripes),
    ]));
    assert!(
        picture
            .enumerate_pixels()
            .all(|(x, _, pixel)| pixel.0 == if x < 2 { [255; 3] } else { [255, 0, 0] })
    );
}
