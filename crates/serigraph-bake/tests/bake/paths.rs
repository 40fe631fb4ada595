//! Which files a model may read, and which a bake may write.

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::json;
use serigraph_bake::{Baked, Baker, Outputs};

use crate::decode::Decoded;
use crate::files::{CUBE, Folder, Gltf, TRIANGLE};

fn has_texture(baked: &Baked) -> bool {
    !Decoded::new(baked).textures().is_empty()
}

/// Bakes `home/m.obj`, which calls its texture `named`, with an image at `stored`.
fn bake_with(baker: impl Fn(&Path) -> Baker, stored: &str, named: &str) -> Baked {
    let folder = Folder::new();
    folder.png(stored, 2, 2, |_, _| [255, 0, 0, 255]);
    let named = named.replace("ROOT", folder.0.path().to_str().unwrap());
    baker(folder.0.path())
        .bake(folder.textured("home/m.obj", &named))
        .unwrap()
}

/// A model `name` whose positions are in the file `uri`, and the bytes that this should hold.
fn with_buffer(folder: &Folder, name: &str, uri: &str) -> (PathBuf, Vec<u8>) {
    let mut gltf = Gltf::triangle();
    gltf.json["buffers"] = json!([{"uri": uri, "byteLength": 36}]);
    (folder.put(name, gltf.json.to_string()), gltf.buffer)
}

#[test]
fn a_texture_is_found_in_the_models_own_places() {
    for (stored, named) in [
        ("home/a/b/t.png", "a/b/t.png"),
        ("home/t.png", "ROOT/home/t.png"),
        ("home/t.png", "../elsewhere/t.png"),
        ("home/t.png", r"\\server\share\t.png"),
        ("home/skins/red/t.png", r"C:\Users\me\ship\Skins\Red\t.png"),
        ("home/textures/t.png", "/Users/me/Desktop/t.png"),
        ("home/ship.fbm/t.png", r"D:\t.png"),
        ("Textures/t.png", r"..\textures\t.png"),
        ("Textures/wood/t.png", "file:///C:/ship/Textures/wood/t.png"),
        ("textures/t.png", "t.png"),
    ] {
        assert!(
            has_texture(&bake_with(|_| Baker::new(), stored, named)),
            "{named}"
        );
    }
}

#[test]
fn a_texture_elsewhere_is_missing_until_its_folder_is_allowed() {
    for (stored, named) in [
        ("t.png", "../t.png"),
        ("private/t.png", "ROOT/private/t.png"),
        ("home2/t.png", "../home2/t.png"),
        ("private/t.png", "../home/../private/t.png"),
        ("private/textures/t.png", "../private/textures/t.png"),
    ] {
        let baked = bake_with(|_| Baker::new(), stored, named);
        let [notice] = baked.notices() else {
            panic!("{:?}", baked.notices())
        };
        assert!(!has_texture(&baked), "{named}");
        assert!(
            notice.contains(named.trim_start_matches("ROOT")) && notice.contains("--allow-folder")
        );
        assert!(has_texture(&bake_with(
            |root| Baker::new().allow_folder(root),
            stored,
            named
        )));
    }
}

#[test]
fn only_images_come_from_a_texture_folder_beside_the_model() {
    let folder = Folder::new();
    let (model, buffer) = with_buffer(&folder, "home/m.gltf", "../textures/m.bin");
    folder.put("textures/m.bin", buffer);
    let refusal = Baker::new().bake(&model).unwrap_err().to_string();
    assert!(refusal.contains("`../textures/m.bin`") && refusal.contains("allow_folder"));
    let allowing = Baker::new().allow_folder(folder.0.path().join("textures"));
    assert_eq!(allowing.bake(&model).unwrap().triangles(), 1);

    folder.put("textures/m.mtl", "newmtl a\nKd 1 0 0");
    let baked = folder.bake(
        "home/m.obj",
        format!("mtllib ../textures/m.mtl\nusemtl a\n{CUBE}"),
    );
    assert_eq!(Decoded::new(&baked).materials()[0].0, [255; 4]);
}

#[cfg(unix)]
#[test]
fn a_link_does_not_lead_out_of_the_folder() {
    for (link, target, named, is_read) in [
        ("home/t.png", "../private/t.png", "t.png", false),
        ("home/textures", "../private", "textures/t.png", false),
        ("textures", "private", "../textures/t.png", false),
        ("home/t.png", "own.png", "t.png", true),
    ] {
        let folder = Folder::new();
        for image in ["private/t.png", "home/own.png"] {
            folder.png(image, 2, 2, |_, _| [255; 4]);
        }
        std::os::unix::fs::symlink(target, folder.0.path().join(link)).unwrap();
        let baked = Baker::new()
            .bake(folder.textured("home/m.obj", named))
            .unwrap();
        assert_eq!(has_texture(&baked), is_read, "{link}");
    }

    let folder = Folder::new();
    let home = folder
        .put("home/a.obj", format!("{TRIANGLE}f 1 2 3"))
        .with_file_name("");
    std::os::unix::fs::symlink(folder.put("private/b.obj", CUBE), home.join("b.obj")).unwrap();
    assert_eq!(Baker::new().bake(home).unwrap().triangles(), 1);
}

#[test]
fn a_buffer_under_many_names_is_one_file() {
    let (folder, mut gltf) = (Folder::new(), Gltf::triangle());
    folder.put("data/m.bin", &gltf.buffer);
    let uris = [
        "data/m.bin",
        "data/../data/m.bin",
        "DATA/M.BIN",
        "C:/data/m.bin",
    ];
    gltf.json["buffers"] = uris
        .iter()
        .map(|uri| json!({"uri": uri, "byteLength": 36}))
        .collect();
    gltf.json["bufferViews"] = (0..4)
        .map(|index| json!({"buffer": index, "byteLength": 36}))
        .collect();
    assert_eq!(
        folder.bake("m.gltf", gltf.json.to_string()).files().count(),
        2
    );
}

#[test]
fn one_bad_model_does_not_spoil_its_folder() {
    let folder = Folder::new();
    folder.put("a.glb", "glTF");
    folder.put("c.obj", format!("v 0 0 0\n{}", "f 1 1 1\n".repeat(20)));
    assert!(
        Baker::new()
            .bake(folder.0.path())
            .unwrap_err()
            .path()
            .ends_with("a.glb")
    );

    folder.put("b.obj", CUBE);
    let baked = Baker::new().bake(folder.0.path()).unwrap();
    assert_eq!((baked.triangles(), baked.files().count()), (12, 3));
    for (notice, name) in baked.notices().iter().zip(["a.glb", "c.obj", "b.obj"]) {
        assert!(notice.contains(name), "{notice}");
    }
    assert_eq!(baked.notices().len(), 3);
}

#[test]
fn a_blob_takes_another_name_than_the_models_buffer() {
    let folder = Folder::new();
    let (model, buffer) = with_buffer(&folder, "m.gltf", "m.bin");
    let own = folder.put("m.bin", &buffer);
    // Another model's bake does not read the buffer, and still spares it.
    for source in [model.clone(), model, folder.put("cube.obj", CUBE)] {
        let baked = Baker::new().bake(source).unwrap();
        baked.write(folder.0.path(), "m").unwrap();
        let read = |name| fs::read(own.with_file_name(name)).unwrap();
        assert_eq!(read("m.bin"), buffer);
        assert_eq!(read("m.rs.bin").len(), 4 * baked.words().len());
        assert!(
            String::from_utf8(read("m.rs"))
                .unwrap()
                .contains("\"m.rs.bin\"")
        );
    }
}

#[test]
fn only_generated_rust_is_replaced() {
    let folder = Folder::new();
    let baked = folder.bake("m.obj", CUBE);
    let first_release = include_str!("../fixtures/v1.rs");
    for (code, is_replaced) in [
        ("fn main() {}".to_owned(), false),
        (format!("fn main() {{}}\n{first_release}"), false),
        (first_release.to_owned(), true),
        (
            format!("\u{feff}{}", first_release.replace('\n', "\r\n")),
            true,
        ),
    ] {
        for place in ["", "absent/.."] {
            let module = folder.put("v1.rs", &code);
            let old_blob = include_bytes!("../fixtures/v1.bin");
            let blob = folder.put("v1.bin", old_blob);
            assert_eq!(
                baked.write(folder.0.path().join(place), "v1").is_ok(),
                is_replaced
            );
            assert_eq!(fs::read_to_string(module).unwrap() != code, is_replaced);
            assert_eq!(fs::read(blob).unwrap() != old_blob, is_replaced);
            assert_eq!(fs::read_dir(folder.0.path()).unwrap().count(), 3);
        }
    }
}

#[test]
fn a_failed_commit_is_undone() {
    let folder = Folder::new();
    let (old, mut outputs) = (folder.put("old", "old"), Outputs::default());
    for name in ["old", "new", "a/b/new", "blocked"] {
        outputs.add(old.with_file_name(name), "new").unwrap();
    }
    // Nothing can be renamed over a folder, so this fails last of all.
    folder.put("blocked/file", "");
    assert!(outputs.commit().unwrap_err().path().ends_with("blocked"));
    assert_eq!(fs::read(old).unwrap(), b"old");
    assert_eq!(fs::read_dir(folder.0.path()).unwrap().count(), 2);
}
