//! The builder of objects.

use serigraph::Error;
use serigraph::prelude::*;

use crate::support::*;

#[test]
fn moves_apply_in_the_order_given() {
    let eye = Eye::new([0.0, 0.0, 12.0], [0.0, 0.0, -1.0], [0.0, 1.0, 0.0]);
    let object = (Object::new(&shape::QUAD).material(&RED))
        .scale_axes(Vec3::from_ints(2, 1, 1))
        .translate(Vec3::X)
        .rotate_z(deg(90.0))
        .scale(fx(1.5))
        .rotate_y(deg(30.0))
        .rotate_x(deg(180.0))
        .at(Transform::translation(Vec3::X));
    let quad = Quad {
        center: [1.0, -1.5, 0.0],
        sides: [[0.0, 3.0, 0.0], [0.75 * 3f64.sqrt(), 0.0, 0.75]],
    };
    let picture = Picture::of(&eye.camera(), |frame| frame.add(object)).unwrap();
    assert!(picture.assert_shows(&eye, &[quad], &[Rgba::RED])[0] > 250);
}

#[test]
fn a_model_takes_one_material_or_one_for_each_part() {
    let eye = Eye::new([0.0; 3], [0.0, 0.0, -1.0], [0.0, 1.0, 0.0]);
    let quads = [eye.square(9.0, 4.0, 0.2), eye.square(6.0, 1.0, 0.0)];
    let model = Object::new(bake(quads.chunks(1)));
    let draw = |object| Picture::of(&eye.camera(), |frame| frame.add(object));
    draw(model.material(&RED))
        .unwrap()
        .assert_shows(&eye, &quads, &[Rgba::RED; 2]);
    let each: [&dyn Material<Screen>; 3] = [&RED, &GREEN, &WHITE];
    let picture = draw(model.materials(&each[..2])).unwrap();
    picture.assert_shows(&eye, &quads, &[Rgba::RED, Rgba::GREEN]);
    for object in [
        model,
        Object::new(&shape::QUAD),
        Object::clip_space(&[], &[]),
    ] {
        for materials in [&each[..0], &each] {
            assert_eq!(
                draw(object.materials(materials)).err(),
                Some(Error::MaterialCount)
            );
        }
    }
}
