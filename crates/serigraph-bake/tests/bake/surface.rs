//! Tangents and adjacency, as the renderer reads them.

use serigraph::Facet;
use serigraph::asset::Model;
use serigraph::prelude::*;
use serigraph_bake::Baker;

use crate::files::{CUBE, Folder};

#[test]
fn adjacency_is_what_the_renderer_finds_for_itself() {
    let bake = |baker: Baker| baker.bake(Folder::new().put("m.obj", CUBE)).unwrap();
    let (plain, joined) = (bake(Baker::new()), bake(Baker::new().adjacency()));
    assert_eq!(Model::open(plain.words()).unwrap().facets(), None);
    let model = Model::open(joined.words()).unwrap();
    assert_eq!(
        model.facets().unwrap(),
        Facet::find::<12>(&model.mesh()).unwrap()
    );
}

/// Asserts that every vertex has this tangent and bitangent.
struct Expecting([Vec3; 2]);

impl Shader for Expecting {
    type Uniforms = ();
    type Varying = ();
    type Output = Rgba;

    fn uniforms(&self, _: &DrawInfo<'_>) {}

    fn vertex(&self, (): &(), vertex: Vertex<'_>) {
        let found = [vertex.normal().tangent(), vertex.normal().bitangent()];
        for (found, expected) in found.into_iter().zip(self.0) {
            assert!(
                found.dot(Normal::new(expected)) > 0.985,
                "{found:?} {expected:?}"
            );
        }
    }

    fn fragment(&self, (): (), _: Fragment) -> Rgba {
        Rgba::WHITE
    }
}

#[test]
fn tangents_follow_the_texture_however_it_is_turned_or_mirrored() {
    let axes = [[2, 3, 6], [3, -6, 2], [6, 2, -3]];
    for (right, up, sign) in [
        (0, 1, 1),
        (1, 0, 1),
        (1, 2, -1),
        (2, 1, 1),
        (2, 0, -1),
        (0, 2, -1),
    ] {
        for uvs in [
            "vt 1 0\nvt 0 1\nf 1/1 2/2 3/3",
            "vt 1 0\nvt 0 1\nf 1/1 3/3 2/2",
        ] {
            let ([x, y, z], [i, j, k]) = (axes[right].map(|along| along * sign), axes[up]);
            // OBJ's v runs up the picture.
            let obj = format!("v 0 0 0\nv {x} {y} {z}\nv {i} {j} {k}\nvt 0 0\n{uvs}");
            // No material reads the coordinates, but the tangents do.
            let baked = Baker::new()
                .without_unused()
                .tangents()
                .bake(Folder::new().put("m.obj", &obj))
                .unwrap();
            let mesh = Model::open(baked.words()).unwrap().mesh();
            let shader = Expecting([Vec3::from_ints(x, y, z), Vec3::from_ints(i, j, k)]);
            let pass = Pass::<Format<Rgba, NoDepth, NoStencil>>::new(&shader).cull(Cull::Off);

            let camera = Camera::orthographic(fx(16.0), fx(-9.0), fx(9.0));
            let (mut slots, mut colors) = ([DrawSlot::EMPTY], [Rgba::BLACK; 256]);
            let mut frame = Frame::new(Size::new_equal(16), &camera, &mut slots).unwrap();
            frame.submit(&mesh, &pass, Transform::IDENTITY).unwrap();
            frame
                .prepare()
                .painter(Scratch::new())
                .draw(0, &mut colors)
                .unwrap();
            assert!(colors.contains(&Rgba::WHITE));
        }
    }
}

#[test]
fn tangents_without_texture_coordinates_are_reported() {
    let obj = "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3";
    let baked = Baker::new()
        .tangents()
        .bake(Folder::new().put("m.obj", obj))
        .unwrap();
    assert!(baked.notices()[0].contains("gets no tangents"));
}
