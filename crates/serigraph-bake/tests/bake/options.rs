//! Options, limits, images and output, whatever the model's format.

use glam::Vec3;
use image::{DynamicImage, ImageBuffer, Luma, LumaA, Rgb};
use serigraph_bake::{Attribute, Baker, ErrorKind, TextureFormat, limits};

use crate::decode::{Decoded, area};
use crate::files::{CUBE, Folder, TRIANGLE, torus};

fn decode_with(baker: Baker, obj: &str) -> Decoded {
    Decoded::new(&baker.bake(Folder::new().put("m.obj", obj)).unwrap())
}

#[test]
fn any_unit_and_offset_gives_the_same_shape_in_the_unit_sphere() {
    let placed = |unit: f64, offset: f64| {
        let corners = [[0.0, 0.0, 0.0], [8.0, 0.0, 0.0], [0.0, 6.0, 0.0]]
            .map(|corner| corner.map(|x| x * unit + offset));
        corners.map(|[x, y, z]| format!("v {x} {y} {z}\n")).concat() + "f 1 2 3"
    };
    for (unit, offset) in [(1.0, 0.0), (1e-6, 0.0), (1e6, -3e7), (1e-3, 6.4e6)] {
        let corners = decode_with(Baker::new().unit_sphere(), &placed(unit, offset)).triangles()[0];
        for (corner, [x, y]) in corners.iter().zip([[-0.8, -0.6], [0.8, -0.6], [-0.8, 0.6]]) {
            assert!(
                corner.position.abs_diff_eq(Vec3::new(x, y, 0.0), 4e-5),
                "{unit} {offset}: {corner:?}"
            );
        }
    }
    let far = Folder::new();
    let error = Baker::new()
        .bake(far.put("m.obj", placed(1.0, 6.4e6)))
        .unwrap_err();
    assert_eq!(error.kind(), ErrorKind::TooLarge);
    let millimetres = decode_with(Baker::new().centered().scale(0.001), &placed(1000.0, 6.4e6));
    assert_eq!(millimetres.positions()[0][0], [-4.0, -3.0, 0.0]);
}

#[test]
fn dropping_an_attribute_welds_the_vertices_that_it_kept_apart() {
    assert_eq!(
        decode_with(Baker::new().without(Attribute::Normal), CUBE)
            .vertices()
            .len(),
        8
    );
    assert_eq!(
        decode_with(Baker::new().crease_angle(180.0), &torus(4, 4))
            .vertices()
            .len(),
        25
    );
    assert_eq!(
        decode_with(
            Baker::new().crease_angle(180.0).without_unused(),
            &torus(4, 4)
        )
        .vertices()
        .len(),
        16
    );
}

#[test]
fn outline_normals_have_no_hard_edges() {
    for vertex in decode_with(Baker::new().outline_normals(), CUBE).vertices() {
        assert!(
            vertex
                .outline_normal
                .abs_diff_eq(vertex.position.normalize(), 0.005)
        );
        assert_eq!(vertex.normal.abs().element_sum(), 1.0);
    }
}

#[test]
fn file_order_is_kept_on_request_and_for_blending() {
    let first_corners =
        |baked: &Decoded| Vec::from_iter(baked.triangles().iter().map(|t| (t[0].uv.x, -t[0].uv.y)));
    assert!(first_corners(&decode_with(Baker::new().keep_order(), &torus(16, 16))).is_sorted());
    assert!(!first_corners(&decode_with(Baker::new(), &torus(16, 16))).is_sorted());
    let folder = Folder::new();
    folder.put("m.mtl", "newmtl glass\nd 0.5");
    let glass = folder.bake(
        "m.obj",
        format!("mtllib m.mtl\nusemtl glass\n{}", torus(16, 16)),
    );
    assert!(first_corners(&Decoded::new(&glass)).is_sorted());
}

#[test]
fn simplifying_meets_the_budget_and_keeps_the_shape() {
    let model = torus(64, 32);
    let triangles = decode_with(Baker::new().max_triangles(600), &model).triangles();
    assert!(
        (550..=600).contains(&triangles.len()),
        "{}",
        triangles.len()
    );
    let volume: f32 = triangles
        .iter()
        .map(|t| area(t).dot(t[0].position) / 3.0)
        .sum();
    let exact = 4.0 * std::f32::consts::PI.powi(2);
    assert!((volume / exact - 1.0).abs() < 0.06, "{volume}");
    assert!(
        triangles.iter().all(|t| t[0].uv.distance(t[1].uv) < 0.5),
        "no triangle crosses a seam"
    );
    for budget in [12, 40, 100] {
        assert!(
            (1..=budget).contains(
                &decode_with(Baker::new().max_triangles(budget), &model)
                    .triangles()
                    .len()
            )
        );
    }
}

#[test]
fn the_same_input_gives_the_same_files() {
    let [first, second] = [(); 2].map(|()| {
        let folder = Folder::new();
        let baker = Baker::new()
            .max_triangles(900)
            .texture(folder.png("t.png", 40, 40, |x, y| [x as u8, y as u8, 0, 99]));
        let baked = baker
            .texture_format(TextureFormat::Palette4)
            .bake(folder.put("m.obj", torus(40, 20)))
            .unwrap();
        baked.write(folder.0.path(), "out").unwrap();
        ["out.bin", "out.rs"].map(|name| std::fs::read(folder.0.path().join(name)).unwrap())
    });
    assert_eq!(first, second);
}

#[test]
fn a_folder_gives_its_largest_model() {
    let folder = Folder::new();
    folder.put("a.obj", format!("{TRIANGLE}f 1 2 3"));
    folder.put("b.obj", CUBE);
    folder.put("._b.obj", [0, 5, 22, 7]);
    let baked = Baker::new().bake(folder.0.path()).unwrap();
    assert_eq!(baked.triangles(), 12);
    assert!(baked.notices()[0].contains("b.obj, which has the most triangles"));
}

#[test]
fn images_of_any_type_and_size_become_textures() {
    let folder = Folder::new();
    let images: [(&str, DynamicImage, [u32; 3]); 4] = [
        (
            "grey16.png",
            ImageBuffer::from_pixel(100, 30, Luma([0x8080u16])).into(),
            [0, 128, 32],
        ),
        (
            "alpha.png",
            ImageBuffer::from_fn(256, 1, |x, _| LumaA([255, x as u8])).into(),
            [3, 256, 1],
        ),
        (
            "wide.JPG",
            ImageBuffer::from_pixel(2000, 3, Rgb([200u8, 30, 30])).into(),
            [0, 256, 1],
        ),
        (
            "holes.png",
            ImageBuffer::from_fn(3, 3, |x, _| LumaA([90, 255 * (x % 2) as u8])).into(),
            [5, 4, 4],
        ),
    ];
    for (name, image, expected) in images {
        let path = folder.put(name, []);
        image.save(&path).unwrap();
        assert_eq!(
            Decoded::new(&Baker::new().bake(path).unwrap()).textures()[0][..3],
            expected,
            "{name}"
        );
    }
    let small = Baker::new()
        .max_texture(50)
        .texture_format(TextureFormat::Gray8)
        .mipmaps()
        .bake(folder.0.path().join("grey16.png"))
        .unwrap();
    assert_eq!(Decoded::new(&small).textures()[0][..4], [2, 32, 8, 6]);
    assert_eq!(
        Decoded::new(&small).bytes(b"TEXD")[..343],
        [128; 256 + 64 + 16 + 4 + 2 + 1]
    );
}

#[test]
fn input_past_a_limit_is_refused() {
    let folder = Folder::new();
    let huge = folder.put("huge.obj", []);
    std::fs::File::create(&huge)
        .unwrap()
        .set_len(limits::FILE_BYTES + 1)
        .unwrap();
    let wide = folder.png("wide.png", limits::IMAGE_SIDE + 1, 1, |_, _| [0; 4]);
    let faces = (0..=limits::PARTS).map(|material| format!("usemtl m{material}\nf 1 1 1\n"));
    let motley = folder.put(
        "motley.obj",
        format!("v 0 0 0\n{}", String::from_iter(faces)),
    );
    for path in [huge, wide, motley] {
        let error = Baker::new().bake(&path).unwrap_err();
        assert_eq!((error.kind(), error.path()), (ErrorKind::TooLarge, &*path));
    }
}

#[test]
fn text_from_a_file_stays_text() {
    let mut gltf = crate::files::Gltf::triangle();
    let name = "x\ncargo::rustc-cfg=y\n*/ fn injected() {}";
    gltf.json["materials"] = serde_json::json!([{"name": name}]);
    gltf.json["extensionsUsed"] = serde_json::json!([name]);
    gltf.primitive()["material"] = 0.into();
    let folder = Folder::new();
    let baked = folder.bake("m.glb", gltf.glb());
    baked.write(folder.0.path(), "out").unwrap();
    let code = std::fs::read_to_string(folder.0.path().join("out.rs")).unwrap();
    assert!(
        code.contains("pub static X_CARGO_RUSTC_CFG_Y_FN_INJECTED:") && !code.contains("injected")
    );
    assert_eq!(baked.notices()[0].lines().count(), 1);
}
