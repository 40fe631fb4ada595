//! Image files: their formats and orientation, and what a damaged one does.

use std::io::Cursor;

use image::{ImageFormat, Rgb, RgbImage};
use serde_json::json;
use serigraph_bake::{Baked, Baker, ErrorKind, TextureFormat};

use crate::decode::Decoded;
use crate::files::{Folder, Gltf};

const FORMATS: [&str; 7] = ["png", "jpg", "tga", "bmp", "webp", "gif", "tiff"];
const QUARTERS: [[u8; 3]; 4] = [[255, 0, 0], [0, 255, 0], [0, 0, 255], [255, 255, 255]];

/// 32 pixels square, with [`QUARTERS`] in reading order.
fn quarters(extension: &str) -> Vec<u8> {
    let image = RgbImage::from_fn(32, 32, |x, y| Rgb(QUARTERS[(y / 16 * 2 + x / 16) as usize]));
    let mut bytes = Cursor::new(Vec::new());
    image
        .write_to(&mut bytes, ImageFormat::from_extension(extension).unwrap())
        .unwrap();
    bytes.into_inner()
}

fn baker() -> Baker {
    Baker::new().texture_format(TextureFormat::Rgba)
}

/// The texel in the middle of each quarter, rounded to none or all of each channel.
fn seen(baked: &Baked) -> [[u8; 3]; 4] {
    let texels = Decoded::new(baked).bytes(b"TEXD");
    [(8, 8), (24, 8), (8, 24), (24, 24)]
        .map(|(x, y)| [0, 1, 2].map(|channel| texels[4 * (32 * y + x) + channel] / 128 * 255))
}

#[test]
fn every_format_gives_the_same_texture() {
    for extension in FORMATS {
        let (folder, name) = (Folder::new(), format!("t.{}", extension.to_uppercase()));
        let alone = baker()
            .bake(folder.put(&name, quarters(extension)))
            .unwrap();
        let on_model = baker().bake(folder.textured("m.obj", &name)).unwrap();
        assert_eq!(
            [seen(&alone), seen(&on_model)],
            [QUARTERS; 2],
            "{extension}"
        );
    }
}

#[test]
fn contents_count_for_more_than_a_name() {
    let folder = Folder::new();
    assert_eq!(
        seen(&baker().bake(folder.put("t.tga", quarters("png"))).unwrap()),
        QUARTERS
    );
}

#[test]
fn exif_orientation_turns_an_image_upright() {
    let [red, green, blue, white] = QUARTERS;
    // 2 is a mirror image, 3 is upside down, and 6 and 8 need a quarter turn right and left.
    for (orientation, expected) in [
        (2, [green, red, white, blue]),
        (3, [white, blue, green, red]),
        (6, [blue, red, white, green]),
        (8, [green, white, red, blue]),
    ] {
        let exif = b"\xff\xe1\0\x22Exif\0\0MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0";
        let jpeg = quarters("jpg");
        let jpeg = [&jpeg[..2], exif, &[orientation], &[0; 6], &jpeg[2..]].concat();
        assert_eq!(
            seen(&baker().bake(Folder::new().put("t.jpg", jpeg)).unwrap()),
            expected
        );
    }
}

#[test]
fn stray_bytes_around_a_jpeg_are_harmless() {
    let jpeg = quarters("jpg");
    // The JFIF header ends at byte 20.
    let jpeg = [&jpeg[..20], &[1; 9], &jpeg[20..], b"trailer"].concat();
    assert_eq!(
        seen(&baker().bake(Folder::new().put("t.jpg", jpeg)).unwrap()),
        QUARTERS
    );
}

#[test]
fn a_damaged_texture_is_left_out_as_a_missing_one_is() {
    let mut damaged = vec![("dds", b"DDS and no more".to_vec()), ("png", Vec::new())];
    for extension in FORMATS {
        let whole = quarters(extension);
        // Every encoder's last 30 bytes hold some pixels, or what is needed to find them.
        let lengths = [20, whole.len() / 2, whole.len() - 30];
        damaged.extend(lengths.map(|length| (extension, whole[..length].to_vec())));
    }
    let jpeg = quarters("jpg");
    damaged.push(("jpg", [&jpeg[..jpeg.len() - 30], b"\xff\xd9"].concat()));

    for (extension, bytes) in damaged {
        let (folder, name) = (Folder::new(), format!("t.{extension}"));
        let model = folder.textured("m.obj", &name);
        let missing = baker().bake(&model).unwrap();
        let image = folder.put(&name, &bytes);
        let baked = baker().bake(&model).unwrap();
        assert!(
            baked.words() == missing.words(),
            "{name} of {} bytes",
            bytes.len()
        );
        assert!(
            matches!(baked.notices(), [notice] if notice.contains(&name)),
            "{:?}",
            baked.notices()
        );
        // The user who names it wants nothing else.
        assert_eq!(
            baker().texture(&image).bake(&model).unwrap_err().path(),
            image
        );
    }
}

#[test]
fn a_texture_past_the_limit_stops_the_bake() {
    let folder = Folder::new();
    let mut tga = quarters("tga");
    tga[12..16].fill(255);
    folder.put("t.tga", tga);
    let error = baker().bake(folder.textured("m.obj", "t.tga")).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::TooLarge);
}

fn with_texture_from(extension: &str, image: &[u8]) -> Baked {
    let mut gltf = Gltf::triangle();
    gltf.attribute("TEXCOORD_0", &[[0.0, 0.0], [1.0, 0.0], [0.0, 1.0]]);
    gltf.json["images"] = json!([{"bufferView": gltf.view(image)}]);
    gltf.json["textures"] = json!([{"extensions": {extension: {"source": 0}}}]);
    gltf.json["materials"] = json!([{"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}]);
    gltf.json["extensionsRequired"] = json!([extension]);
    gltf.primitive()["material"] = 0.into();
    baker()
        .bake(Folder::new().put("m.glb", gltf.glb()))
        .unwrap()
}

#[test]
fn an_extension_may_give_a_texture_its_image() {
    assert_eq!(
        seen(&with_texture_from("EXT_texture_webp", &quarters("webp"))),
        QUARTERS
    );
    let basis = with_texture_from("KHR_texture_basisu", b"\xabKTX 20\xbb\r\n\x1a\n");
    assert!(Decoded::new(&basis).textures().is_empty());
    assert!(
        basis.notices()[0].contains("`image 0` is not a PNG"),
        "{:?}",
        basis.notices()
    );
}
