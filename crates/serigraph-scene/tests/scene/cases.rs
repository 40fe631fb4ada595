//! Each folder of `tests/cases` has a scene, and the picture that glslang and Mesa draw of it in
//! floating point.

use serigraph::Format;
use serigraph_scene::{Loader, Scene};

use crate::{draw, draw_on, fixture, judge};

fn load(name: &str) -> Scene {
    Scene::load(
        fixture(&format!("cases/{name}/scene.json")),
        &Loader::default(),
    )
    .unwrap()
}

fn expected(name: &str) -> image::RgbImage {
    image::open(fixture(&format!("cases/{name}/expected.png")))
        .unwrap()
        .into_rgb8()
}

#[test]
fn every_case_matches_floating_point() {
    let folders = fixture("cases").read_dir().unwrap();
    let names: Vec<_> = folders
        .map(|folder| folder.unwrap().file_name().into_string().unwrap())
        .collect();
    assert_eq!(names.len(), 36);
    let mut failures = Vec::new();
    for name in &names {
        let (scene, case) = (
            load(name),
            std::fs::read(fixture(&format!("cases/{name}/case.json"))).unwrap(),
        );
        let is_noise =
            serde_json::from_slice::<serde_json::Value>(&case).unwrap()["judge"] == "statistics";
        let judge = if is_noise {
            judge::by_statistics
        } else {
            judge::by_pixels
        };
        failures.extend(
            judge(&expected(name), &draw(&scene))
                .err()
                .map(|verdict| format!("{name}: {verdict}")),
        );
        failures.extend(scene.overflow().map(|warning| warning.to_string()));
        assert_eq!(scene.needs_whole_frame(), name == "grab-pass", "{name}");
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

#[test]
fn the_judge_sees_a_wrong_picture() {
    let later = draw_on::<Format>(&load("polar"), 10, 16);
    assert!(judge::by_pixels(&expected("polar"), &later).is_err());
    assert!(judge::by_statistics(&expected("hash-noise"), &expected("value-noise")).is_err());
}

#[test]
fn bands_change_nothing() {
    for name in ["derivatives", "depth-intersection", "clip-outline"] {
        let scene = load(name);
        assert!(
            draw_on::<Format>(&scene, 0, 3) == draw_on::<Format>(&scene, 0, 240),
            "{name}"
        );
    }
}
