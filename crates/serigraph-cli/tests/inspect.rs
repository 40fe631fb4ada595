//! `serigraph inspect`, `--msaa` and `--dither`, run as a user does. `cargo xtask test-inspect`
//! opens the page in a browser.

use std::collections::HashSet;
use std::fs;
use std::io::Read;
use std::process::Command;

use base64::prelude::{BASE64_STANDARD, Engine};
use image::{Rgb, RgbImage};
use serde_json::{Value, json};
use serigraph_gallery::SCENES;
use tempfile::TempDir;

const HOSTILE: &str = "</script><b>\"&amp;<!--";
const OCTAHEDRON: &str = "v 1 0 0\nv -1 0 0\nv 0 1 0\nv 0 -1 0\nv 0 0 1\nv 0 0 -1\ns 1
f 1 3 5\nf 3 2 5\nf 2 4 5\nf 4 1 5\nf 3 1 6\nf 2 3 6\nf 4 2 6\nf 1 4 6\n";
const SHADER: &str = r#"Shader "Test" { SubShader { Tags { "Queue" = "Geometry+7" }
    Pass { Name "Marks" Stencil { Ref 3 Pass Replace } }
    Pass { Name "Elsewhere" Stencil { Ref 3 Comp NotEqual } }
    Pass { Name "Behind" ZTest Greater }
} }"#;

/// A working folder that holds `gem.obj` and `test.shader`.
struct Folder(TempDir);

impl Folder {
    fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        let model = format!("usemtl {HOSTILE}\n{OCTAHEDRON}");
        fs::write(folder.path().join("gem.obj"), model).unwrap();
        fs::write(folder.path().join("test.shader"), SHADER).unwrap();
        Self(folder)
    }

    /// The file that was written, or else stderr.
    fn run(&self, arguments: &str, file: &str) -> Result<Vec<u8>, String> {
        let output = Command::new(env!("CARGO_BIN_EXE_serigraph"))
            .args(arguments.split_whitespace().chain(["-o", file]))
            .current_dir(self.0.path())
            .output()
            .unwrap();
        match output.status.success() {
            true => Ok(fs::read(self.0.path().join(file)).unwrap()),
            false => Err(String::from_utf8(output.stderr).unwrap()),
        }
    }

    fn render(&self, arguments: &str) -> RgbImage {
        let png = self.run(&format!("render --size 96x64 {arguments}"), "out.png");
        image::load_from_memory(&png.unwrap()).unwrap().into_rgb8()
    }

    fn inspect(&self, arguments: &str) -> Page {
        let html = self.run(&format!("inspect --size 96x64 {arguments}"), "out.html");
        Page(String::from_utf8(html.unwrap()).unwrap())
    }
}

struct Page(String);

impl Page {
    fn data(&self, id: &str) -> Value {
        let rest = self.0.split_once(&format!("id=\"{id}\">")).unwrap().1;
        serde_json::from_str(rest.split_once("</script>").unwrap().0).unwrap()
    }

    fn last_picture(&self) -> RgbImage {
        let (changes, mut picture) = (&self.data("columns")["changes"], RgbImage::new(96, 64));
        let [pixels, words] = ["pixel", "colorAndStencil"].map(|name| column(&changes[name]));
        for (pixel, word) in pixels.into_iter().zip(words) {
            let [r, g, b, _] = word.to_le_bytes();
            picture[(pixel % 96, pixel / 96)] = Rgb([r, g, b]);
        }
        picture
    }
}

fn column(text: &Value) -> Vec<u32> {
    let packed = BASE64_STANDARD.decode(text.as_str().unwrap()).unwrap();
    let mut bytes = Vec::new();
    let mut decoder = flate2::read::ZlibDecoder::new(&packed[..]);
    decoder.read_to_end(&mut bytes).unwrap();
    let (count, mut word) = (bytes.len() / 4, 0u32);
    Vec::from_iter((0..count).map(|index| {
        let difference = u32::from_le_bytes([0, 1, 2, 3].map(|byte| bytes[byte * count + index]));
        word = word.wrapping_add(difference);
        word
    }))
}

#[test]
fn the_last_picture_is_the_one_that_render_writes() {
    let folder = Folder::new();
    let scenes = SCENES
        .iter()
        .map(|scene| format!("--scene {} --frame 130", scene.name));
    let others = [
        "--scene showcase --sort triangle",
        "--scene showcase --sort pixel",
        "gem.obj --yaw 20 --zoom 2",
        "gem.obj --dither --effect dissolve",
        "gem.obj --msaa --effect hidden-outline",
        "gem.obj --msaa --dither --effect alpha --sort triangle",
        "gem.obj --effect two-pass --sort pixel",
    ];
    for options in scenes.chain(others.map(String::from)) {
        let is_same = folder.inspect(&options).last_picture() == folder.render(&options);
        assert!(is_same, "{options}");
    }
}

#[test]
fn the_passes_of_a_shader_file_have_their_queue_state_and_counts() {
    let folder = Folder::new();
    // The model is convex, so each pass has one fragment wherever it shows.
    let plain = folder.render("gem.obj");
    let area = plain
        .pixels()
        .filter(|&&pixel| pixel != plain[(0, 0)])
        .count();
    let summary = folder
        .inspect("gem.obj --shader test.shader")
        .data("summary");
    let passes = summary["passes"].as_array().unwrap().iter().map(|pass| {
        let keys = ["name", "cutOut", "failedStencil", "failedDepth", "written"];
        Value::from_iter(keys.map(|key| pass[key].clone()))
    });
    assert_eq!(
        Value::from_iter(passes),
        json!([
            ["pass 0: Marks", 0, 0, 0, area],
            ["pass 1: Elsewhere", 0, area, 0, 0],
            ["pass 2: Behind", 0, 0, area, 0],
        ])
    );
    assert_eq!(summary["draws"][2]["queue"], 2007);
    assert_eq!(summary["passes"][2]["state"][1], "ZTest Greater");
}

#[test]
fn names_stay_text() {
    let page = Folder::new().inspect("gem.obj");
    assert_eq!(
        page.data("summary")["draws"][0]["name"],
        format!("gem.obj › {HOSTILE}")
    );
    assert!(!page.0.contains("<b>") && !page.0.contains("<!--"));
}

#[test]
fn draws_are_named_after_their_model_node_and_material() {
    let folder = Folder::new();
    let face = "f 1 3 5";
    let bolts = ["a", "b", "c", "d", "e"]
        .map(|name| format!("o {name}\n{face}\n"))
        .concat();
    let corners = OCTAHEDRON.split_once("s 1").unwrap().0;
    let model = format!(
        "mtllib car.mtl\n{corners}o Screen\nusemtl Glass\n{face}\no Body\nusemtl Paint\n{face}\nusemtl Steel\n{bolts}"
    );
    let materials = "newmtl Glass\nKd 0 0 1\nd 0.5\nnewmtl Paint\nKd 1 0 0\nnewmtl Steel\nKd 0 1 0";
    fs::write(folder.0.path().join("car.obj"), model).unwrap();
    fs::write(folder.0.path().join("car.mtl"), materials).unwrap();

    let parts = [
        "car.obj › Body › Paint",
        "car.obj › Screen › Glass",
        "car.obj › a, b, c and 2 more › Steel",
    ];
    for (options, others) in [("", None), ("--effect alpha --wall", Some("wall"))] {
        let summary = folder
            .inspect(&format!("car.obj {options}"))
            .data("summary");
        let draws = summary["draws"].as_array().unwrap();
        let mut names = Vec::from_iter(draws.iter().map(|draw| draw["name"].as_str().unwrap()));
        names.sort();
        assert_eq!(
            names,
            Vec::from_iter(parts.into_iter().chain(others)),
            "{options}"
        );
        let all_bolts = json!(["a", "b", "c", "d", "e"]);
        assert!(
            draws
                .iter()
                .any(|draw| draw["source"]["nodes"] == all_bolts)
        );
    }

    let summary = folder.inspect("--scene silhouette").data("summary");
    assert_eq!(summary["draws"][2]["name"], "duck");
}

#[test]
fn multisampling_softens_edges_and_dithering_mixes_shades() {
    let folder = Folder::new();
    let colors =
        |options: &str| HashSet::<Rgb<u8>>::from_iter(folder.render(options).pixels().copied());
    let flat = "gem.obj --shader test.shader";
    assert_eq!(colors(flat).len(), 2);
    // None, one, two, three or all of the samples.
    assert_eq!(colors(&format!("{flat} --msaa")).len(), 5);

    let changes_along_rows = |options: &str| {
        let picture = folder.render(options);
        let pixels = picture.as_chunks::<3>().0;
        pixels.windows(2).filter(|pair| pair[0] != pair[1]).count()
    };
    for model in [
        "gem.obj --zoom 2",
        "gem.obj --zoom 2 --msaa --effect outline",
    ] {
        assert!(changes_along_rows(&format!("{model} --dither")) > changes_along_rows(model));
    }
}

#[test]
fn what_cannot_be_done_is_refused_by_name() {
    let folder = Folder::new();
    for (arguments, file, cause) in [
        (
            "render gem.obj --msaa --sort pixel",
            "a.png",
            "--sort triangle",
        ),
        (
            "inspect gem.obj --msaa --sort pixel",
            "a.html",
            "--sort triangle",
        ),
        ("render --scene jewel --dither", "a.png", "need a model"),
        ("inspect gem.obj", "gem.obj", "must be a .html file"),
        ("inspect gem.obj --size 2049x9", "a.html", "up to 2048"),
    ] {
        let error = folder.run(arguments, file).unwrap_err();
        assert!(error.contains(cause), "{error}");
    }
}
