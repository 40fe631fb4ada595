//! A baked mesh, with its clusters and their culling, looks like the slices that it came from.

use proptest::prelude::*;
use proptest::sample::select;
use serigraph::prelude::*;

use crate::support::picture::{Picture, Pixel};
use crate::support::random::{between, rotation, vector};
use crate::support::shapes::{BAKED_SPHERE, BAKED_TORUS, SPHERE, TORUS};
use crate::support::{Screen, seeded};

/// The benchmarks' measure of a wrong pixel, and a like one for depth.
fn differ(a: Pixel, b: Pixel) -> bool {
    let mut channels = <[u8; 4]>::from(a.color)
        .into_iter()
        .zip(<[u8; 4]>::from(b.color));
    channels.any(|(a, b)| a.abs_diff(b) > 24) || a.depth16().abs_diff(b.depth16()) > 256
}

proptest! {
    #![proptest_config(seeded(128))]

    /// Scales may stretch and mirror, and the camera may be inside the shape.
    #[test]
    fn baked_and_run_time_meshes_give_nearly_the_same_picture(
        turn in rotation(),
        scale in vector(prop_oneof![4 => between(0.5, 2.0), 1 => between(-2.0, -0.5)].boxed()),
        place in vector(between(-1.5, 1.5)),
        cull in select(vec![Cull::Back, Cull::Front, Cull::Off]),
        camera in select(vec![
            Camera::perspective(Angle::from_degrees(60.0), fx(0.5), fx(10.0)),
            Camera::orthographic(fx(4.0), fx(0.5), fx(10.0)),
        ]),
    ) {
        let texels = [0xffff, 0xfc10, 0x87f0, 0x841f];
        let shader = Lambert::new((Texture::<Rgb565>::new(2, 2, &texels).unwrap(), VertexColor));
        let pass = Pass::<Screen>::new(&shader).cull(cull);
        let camera = camera.look_at(Vec3::from_ints(0, 0, 3), Vec3::ZERO, Vec3::Y);
        let transform = Transform::translation(place) * turn * Transform::scale_axes(scale);

        for meshes in [[TORUS.mesh(), *BAKED_TORUS], [SPHERE.mesh(), *BAKED_SPHERE]] {
            let [plain, baked] = meshes.each_ref().map(|mesh| {
                Picture::of(Size::new(160, 120), &camera, |frame| frame.submit(mesh, &pass, transform))
            });
            let covered = plain.count(|pixel| pixel.depth16() < u16::MAX);
            let wrong = plain.iter().filter(|&(x, y, pixel)| differ(pixel, baked.at(x, y))).count();
            assert!(wrong <= 4 + covered / 200, "{wrong} of {covered} pixels differ");
        }
    }
}
