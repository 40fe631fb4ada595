//! A baked mesh, with its clusters and their culling, looks like the slices that it came from.

use proptest::prelude::*;
use proptest::sample::select;
use serigraph::prelude::*;

use crate::support::picture::{Picture, Pixel};
use crate::support::random::{between, rotation, vector};
use crate::support::shapes::{BAKED_SPHERE, BAKED_TORUS, SPHERE, TORUS};
use crate::support::{Screen, seeded};

/// The benchmarks' measure of a wrong pixel, and a like one for depth. The two meshes may round a
/// vertex to different sub-pixels, so depth is also allowed a sixteenth of its slope.
fn is_wrong(expected: &Picture, x: u32, y: u32, drawn: Pixel) -> bool {
    let pixel = expected.at(x, y);
    let slope = [(x ^ 1, y), (x, y ^ 1)]
        .map(|(x, y)| expected.at(x, y).depth16().abs_diff(pixel.depth16()) / 16);
    let mut channels = <[u8; 4]>::from(pixel.color)
        .into_iter()
        .zip(<[u8; 4]>::from(drawn.color));
    channels.any(|(a, b)| a.abs_diff(b) > 24)
        || pixel.depth16().abs_diff(drawn.depth16()) > 256 + slope[0].max(slope[1])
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
            let wrong = baked.iter().filter(|&(x, y, pixel)| is_wrong(&plain, x, y, pixel)).count();
            assert!(wrong <= 4 + covered / 200, "{wrong} of {covered} pixels differ");
        }
    }
}
