//! The order of queues, objects and passes.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use serigraph::prelude::*;

use crate::support::picture::Picture;
use crate::support::shapes::{BAKED_TORUS, Shape, TORUS};
use crate::support::{Screen, WHITE, seeded};

const SIZE: Size = Size::new(16, 30);
const CAMERA: Camera = Camera::perspective(Angle::from_degrees(5.0), fx(0.5), fx(20.0));

fn at(distance: i16) -> Transform {
    Transform::translation(Vec3::from_ints(0, 0, -distance))
}

/// Counts turns in the stencil buffer, and paints its colour in the column of its own turn.
#[derive(Clone, Copy)]
struct Stamp {
    number: u8,
    queue: Queue,
}

impl Stamp {
    const COLORS: [Rgba; 7] = [
        Rgba::RED,
        Rgba::GREEN,
        Rgba::BLUE,
        Rgba::YELLOW,
        Rgba::CYAN,
        Rgba::MAGENTA,
        Rgba::WHITE,
    ];
}

/// Paints one column.
struct Column(u8, Rgba);

impl Shader for Column {
    type Uniforms = ();
    type Varying = ();
    type Output = Option<Rgba>;

    fn uniforms(&self, _: &DrawInfo<'_>) {}

    fn vertex(&self, (): &(), _: Vertex<'_>) {}

    fn fragment(&self, (): (), at: Fragment) -> Option<Rgba> {
        (at.x() == i32::from(self.0)).then_some(self.1)
    }
}

impl Material<Screen> for Stamp {
    fn queue(&self) -> Queue {
        self.queue
    }

    fn passes(&self, run: &mut dyn FnMut(Pass<'_, Screen>)) {
        for turn in 0..Self::COLORS.len() as u8 {
            let column = Column(turn, Self::COLORS[usize::from(self.number)]);
            run(Pass::new(&column)
                .z_test(Compare::Always)
                .stencil(Stencil::reference(turn).compare(Compare::Equal)));
        }
        let no_color = Blend::OFF.color_mask(ColorMask::NONE);
        run(WHITE
            .z_test(Compare::Always)
            .blend(no_color)
            .stencil(Stencil::DEFAULT.pass(StencilOp::IncrSat)));
    }
}

proptest! {
    #![proptest_config(seeded(128))]

    /// It holds only if each object's passes run in order, and before the next object's.
    #[test]
    fn objects_draw_by_queue_then_distance_then_submission(
        objects in vec((select(vec![1000, 1999, 2000, 2500, 2501, 3000, 4000]), 1..4i16), 1..=Stamp::COLORS.len()),
    ) {
        let stamps: Vec<_> = (0..).zip(&objects)
            .map(|(number, &(queue, _))| Stamp { number, queue: Queue::GEOMETRY.offset(queue - 2000) })
            .collect();
        let square = Shape::square();
        let mesh = square.mesh();
        let picture = Picture::of(SIZE, &CAMERA, |frame| {
            (stamps.iter().zip(&objects)).try_for_each(|(stamp, &(_, distance))| frame.submit(&mesh, stamp, at(distance)))
        });

        let mut expected: Vec<_> = objects.iter().zip(Stamp::COLORS).collect();
        expected.sort_by_key(|&(&(queue, distance), _)| (queue, if queue <= 2500 { distance } else { -distance }));
        for (x, y, pixel) in picture.iter() {
            let color = expected.get(x as usize).map_or(Rgba::BLACK, |&(_, color)| color);
            assert_eq!(pixel.color, color, "at ({x}, {y})");
        }
    }
}

#[test]
fn a_later_pass_meets_the_depths_of_an_earlier_one_whatever_its_shader() {
    const PASSES: Passes<Screen> = Passes::new(&[
        Pass::new(&Unlit::new(Rgba::RED)),
        Pass::new(&Lambert::new(VertexColor))
            .z_test(Compare::Equal)
            .stencil(Stencil::reference(1).pass(StencilOp::Replace)),
    ]);
    let camera = Camera::perspective(Angle::from_degrees(60.0), fx(0.5), fx(20.0));
    for mesh in [TORUS.mesh(), *BAKED_TORUS] {
        // The nearer one crosses the near plane.
        for distance in [1, 3] {
            let transform = at(distance) * Transform::rotation_x(Angle::from_degrees(50.0));
            let picture = Picture::of(Size::new(160, 120), &camera, |frame| {
                frame.submit(&mesh, &PASSES, transform)
            });
            assert!(picture.count(|pixel| pixel.stencil == 1) > 1000);
            assert_eq!(
                picture.count(|pixel| (pixel.stencil == 1) != (pixel.depth16() < u16::MAX)),
                0
            );
        }
    }
}

#[test]
fn each_part_has_its_own_material_and_queue() {
    const GLASS: Passes<Screen> =
        Passes::new(&[Pass::new(&Unlit::new(Rgba::RED)).blend(Blend::ADDITIVE)])
            .in_queue(Queue::TRANSPARENT);
    const WALL: Pass<Screen> = Pass::new(&Unlit::new(Rgba::BLUE));
    // The square twice. Were the glass drawn first, the wall would cover it.
    let mut square = Shape::square();
    square.triangles = square.triangles.repeat(2);
    let mesh = square.mesh().parts(&[2, 4]).unwrap();
    let picture = Picture::of(SIZE, &CAMERA, |frame| {
        frame.submit_parts(&mesh, &[&GLASS, &WALL], at(2))
    });
    assert_eq!(picture.count(|pixel| pixel.color != Rgba::MAGENTA), 0);
}
