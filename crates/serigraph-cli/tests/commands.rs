//! Runs the program as a user does.

use std::fs;
use std::path::Path;
use std::process::Command;

use image::{Rgb, RgbImage};
use serigraph::asset::Model;
use serigraph::prelude::*;
use serigraph_bake::Baker;
use serigraph_gallery::{Framebuffer, SCENES, Turntable};
use tempfile::TempDir;

const CUBE: &str = "v -1 -1 -1\nv 1 -1 -1\nv 1 1 -1\nv -1 1 -1\nv -1 -1 1\nv 1 -1 1\nv 1 1 1\nv -1 1 1\nvt 0.5 0.5\n\
    f 4 3 2 1\nf 5/1 6/1 7/1 8/1\nf 1 2 6 5\nf 2 3 7 6\nf 3 4 8 7\nf 4 1 5 8\n";

/// A working folder that holds `cube.obj`, and `tiles.gltf` with its clip `rise`.
struct Desk(TempDir);

impl Desk {
    fn new() -> Self {
        let desk = Self(tempfile::tempdir().unwrap());
        fs::write(desk.path("cube.obj"), CUBE).unwrap();
        let tiles = Path::new(env!("CARGO_MANIFEST_DIR"))
            .join("../serigraph-bake/tests/fixtures/tiles.gltf");
        fs::copy(tiles, desk.path("tiles.gltf")).unwrap();
        desk
    }

    fn path(&self, name: &str) -> std::path::PathBuf {
        self.0.path().join(name)
    }

    /// Stdout on success, and otherwise stderr.
    fn run(&self, arguments: &str) -> Result<String, String> {
        let mut command = Command::new(env!("CARGO_BIN_EXE_serigraph"));
        command
            .args(arguments.split_whitespace())
            .current_dir(self.0.path());
        let output = command
            .env_remove("DISPLAY")
            .env_remove("WAYLAND_DISPLAY")
            .env_remove("WAYLAND_SOCKET")
            .output()
            .unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        if output.status.success() {
            Ok(text(output.stdout))
        } else {
            Err(text(output.stderr))
        }
    }

    fn render(&self, arguments: &str) -> RgbImage {
        self.run(&format!("render {arguments} -o out.png")).unwrap();
        image::open(self.path("out.png"))
            .unwrap()
            .as_rgb8()
            .expect("8-bit RGB")
            .clone()
    }
}

#[test]
fn a_model_renders_as_the_firmware_draws_it() {
    let desk = Desk::new();
    let baked = Baker::standalone().bake(desk.path("tiles.gltf")).unwrap();
    let model = Model::open(baked.words()).unwrap();
    let (mut pixels, mut scratch) = (vec![0; 50 * 70], vec![0; 500]);
    let mut stage = Framebuffer::new(Size::new(50, 70), &mut pixels, &mut scratch).unwrap();
    Turntable::show(&model, 7, &mut [DrawSlot::EMPTY; 3], &mut stage).unwrap();
    let expected = pixels
        .into_iter()
        .map(Rgba::from_rgb565_bits)
        .flat_map(|color| [color.r(), color.g(), color.b()]);
    let expected = Vec::from_iter(expected);
    for work in [
        "",
        "--band-rows 1 --threads 3",
        "--band-rows 999 --threads 1",
    ] {
        assert_eq!(
            *desk.render(&format!("tiles.gltf --size 50x70 --frame 7 {work}")),
            expected
        );
    }
}

#[test]
fn every_listed_scene_renders() {
    let desk = Desk::new();
    let list = desk.run("scenes").unwrap();
    assert_eq!(list.lines().count(), SCENES.len());
    for name in list.lines() {
        let picture = desk.render(&format!("--scene {name} --board pico-display"));
        assert_eq!(picture.dimensions(), (240, 135));
        assert!(
            picture.pixels().any(|pixel| *pixel != picture[(0, 0)]),
            "{name}"
        );
    }
}

#[test]
fn a_texture_can_be_named() {
    let desk = Desk::new();
    RgbImage::from_pixel(3, 3, Rgb([0, 255, 0]))
        .save(desk.path("green.png"))
        .unwrap();
    assert!(matches!(
        desk.render("cube.obj --texture green.png")[(120, 120)],
        Rgb([0, 80..=255, 0])
    ));
}

#[test]
fn the_camera_moves() {
    let desk = Desk::new();
    // The cube starts turned by 30 degrees, and is seen from 20 above.
    let covered = |camera| {
        let picture = desk.render(&format!(
            "cube.obj --yaw 30 --pitch -20 --buffer overdraw {camera}"
        ));
        picture
            .pixels()
            .filter(|pixel| **pixel == Rgb([32, 64, 200]))
            .count() as f64
    };
    // Only one face shows; it is 2/√3 wide, and 1/√3 nearer than the centre.
    for (camera, distance) in [("", 4.0), ("--zoom 0.5", 8.0)] {
        let side =
            240.0 / 3f64.sqrt() / (distance - 1.0 / 3f64.sqrt()) / 14.75f64.to_radians().tan();
        assert!((covered(camera).sqrt() - side).abs() < 1.5, "{camera}");
    }
}

#[test]
fn depth_and_stencil_can_be_shown() {
    let desk = Desk::new();
    let depth = desk.render("cube.obj --frame 10 --pitch -20 --buffer depth");
    // An edge faces the camera.
    let [background, side, edge] = [0, 70, 120].map(|x| depth[(x, 120)].0[0]);
    assert!(
        background == 0 && (48..200).contains(&side) && edge > 250,
        "{side} {edge}"
    );
    assert!(
        desk.render("cube.obj --buffer stencil")
            .iter()
            .all(|&byte| byte == 0)
    );
    assert!(
        desk.render("--scene jewel --buffer stencil")
            .iter()
            .any(|&byte| byte != 0)
    );
}

#[test]
fn a_gif_holds_one_loop() {
    let desk = Desk::new();
    for (arguments, count, hundredths) in [
        ("cube.obj --frames 7", 7, 800),
        ("tiles.gltf --clip RISE", 30, 100),
    ] {
        desk.run(&format!("render {arguments} --size 32x32 -o out.gif"))
            .unwrap();
        let decoder = gif::DecodeOptions::new()
            .read_info(fs::File::open(desk.path("out.gif")).unwrap())
            .unwrap();
        let frames = Vec::from_iter(decoder.into_iter().map(Result::unwrap));
        assert_eq!(frames.len(), count);
        assert_eq!(
            frames.iter().map(|frame| frame.delay).sum::<u16>(),
            hundredths
        );
        assert_ne!(frames[0].buffer, frames[count / 2].buffer);
    }
}

#[test]
fn bad_input_gets_one_line_and_leaves_the_output_alone() {
    let desk = Desk::new();
    fs::write(desk.path("bad.obj"), "v 0 0 0\nf 1 2 3").unwrap();
    fs::write(desk.path("bad.glb"), "glTF").unwrap();
    fs::write(desk.path("out.png"), "earlier").unwrap();
    for (arguments, message) in [
        ("bad.obj", "error: bad.obj:2: a face uses vertex 2,"),
        ("bad.glb", "error: bad.glb: the GLB file is cut short"),
        ("gone.obj", "error: gone.obj: cannot be read:"),
        (
            "cube.obj --texture bad.obj",
            "error: bad.obj: the image `bad` is not a PNG or JPEG",
        ),
        (
            "tiles.gltf --clip run",
            "error: tiles.gltf: has no clip \"run\"; it has [\"rise\"]",
        ),
    ] {
        let printed = desk
            .run(&format!("render {arguments} -o out.png"))
            .unwrap_err();
        assert!(
            printed.starts_with(message) && printed.lines().count() == 1,
            "{printed}"
        );
    }
    assert_eq!(fs::read(desk.path("out.png")).unwrap(), b"earlier");
    assert_eq!(fs::read_dir(desk.0.path()).unwrap().count(), 5);
}

#[test]
fn bake_writes_a_blob_and_reports_its_size() {
    let desk = Desk::new();
    let report = desk
        .run("bake cube.obj --without normals,uvs -o assets/cube.rs")
        .unwrap();
    assert!(
        report.contains("triangles 12, vertices 8, clusters 1"),
        "{report}"
    );
    let bytes = fs::metadata(desk.path("assets/cube.bin")).unwrap().len();
    assert!(report.ends_with(&format!(" {bytes}  bytes of flash in all\n")));
    assert!(
        fs::read_to_string(desk.path("assets/cube.rs"))
            .unwrap()
            .contains("\"cube.bin\"")
    );
}

/// Windows and macOS always have a display.
#[cfg(target_os = "linux")]
#[test]
fn with_no_display_the_viewer_writes_a_picture() {
    let desk = Desk::new();
    assert!(desk.run("").unwrap().ends_with("serigraph.png\n"));
    let written = image::open(desk.path("serigraph.png")).unwrap().into_rgb8();
    assert_eq!(written, desk.render(&format!("--scene {}", SCENES[0].name)));
}

#[test]
fn sorting_by_triangle_or_pixel_mends_faces_that_are_in_the_wrong_order() {
    let desk = Desk::new();
    let materials = "newmtl glass\nKd 1 1 1\nd 0.6\n";
    fs::write(desk.path("glass.mtl"), materials).unwrap();
    // Two panes, the first in front, whose normals light them differently.
    let panes = "mtllib glass.mtl\nusemtl glass\nvn 0 0 1\nvn 0 -1 0\n\
        v -1 -1 0.3\nv 1 -1 0.3\nv 0 1 0.3\nv -1 -1 -0.3\nv 1 -1 -0.3\nv 0 1 -0.3\n";
    let (front, back) = ("f 1//1 2//1 3//1\n", "f 4//2 5//2 6//2\n");
    fs::write(desk.path("wrong.obj"), [panes, front, back].concat()).unwrap();
    fs::write(desk.path("right.obj"), [panes, back, front].concat()).unwrap();

    let right = desk.render("right.obj");
    assert!(desk.render("wrong.obj --sort object") == desk.render("wrong.obj"));
    assert!(desk.render("wrong.obj") != right);
    assert!(desk.render("wrong.obj --sort triangle") == right);
    assert!(desk.render("wrong.obj --sort Pixel --band-rows 3 --threads 2") == right);
    let refusal = desk.run("render wrong.obj --sort best -o out.png");
    assert!(refusal.unwrap_err().contains("object, triangle, pixel"));
}

#[test]
fn only_the_left_of_the_glass_scene_is_in_object_order() {
    let desk = Desk::new();
    let halves = |picture: RgbImage| {
        [0, 120].map(|left| image::imageops::crop_imm(&picture, left, 0, 120, 240).to_image())
    };
    for frame in [25, 125, 225, 325] {
        let [own, object, pixel] = ["", "--sort object", "--sort pixel"]
            .map(|sort| halves(desk.render(&format!("--scene glass --frame {frame} {sort}"))));
        assert!(own[0] == object[0] && own[0] != pixel[0], "frame {frame}");
        assert!(own[1] == pixel[1] && own[1] != object[1], "frame {frame}");
    }
}
