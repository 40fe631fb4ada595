//! Silhouettes and outlines.

use serigraph::prelude::*;
use serigraph_effects::{HiddenOutline, OnePass, Opaque, Outline, Queued, Silhouette};

use crate::stage::*;

const BODY: Lambert<Rgba> = Lambert::new(Rgba::WHITE);
const LINE: Rgba = Rgba::GREEN;
const WALL: Rgba = Rgba::BLUE;
const TINT: Rgba = Rgba::RED.with_alpha(128);

fn plain(shape: Shape<'_>) -> Picture {
    Picture::of(&[(shape, &Opaque::new(BODY))])
}

/// With a wall in front of the left half.
fn half_hidden(shape: Shape<'_>, material: &dyn Material<Screen>) -> Picture {
    Picture::of(&[(shape, material), (left_half(40), &flat(WALL))])
}

#[test]
fn a_silhouette_is_normal_where_seen_and_an_even_tint_where_hidden() {
    let (body, picture) = (
        plain(ring()),
        half_hidden(ring(), &Silhouette::new(BODY, TINT)),
    );
    for (x, y) in pixels() {
        match (x < 0, body.at(x, y)) {
            (false, color) => assert_eq!(picture.at(x, y), color),
            (true, BACKGROUND) => assert_eq!(picture.at(x, y), WALL),
            (true, _) => assert_near(picture.at(x, y), [128, 0, 127], 1),
        }
    }
}

#[test]
fn hidden_parts_that_overlap_are_tinted_twice_if_layered() {
    let (body, picture) = (
        plain(ring()),
        half_hidden(ring(), &Silhouette::new(BODY, TINT).layered()),
    );
    assert!(
        pixels()
            .filter(|&(x, y)| x < 0 && picture.at(x, y).r() > 180)
            .count()
            > 25
    );
    assert!(pixels().all(|(x, y)| x < 0 || picture.at(x, y) == body.at(x, y)));
}

#[test]
fn only_earlier_occluders_are_tinted() {
    let late = Queued::new(flat(WALL), Queue::new(2002));
    let picture = Picture::of(&[(ring(), &Silhouette::new(BODY, TINT)), (sheet(40), &late)]);
    assert_eq!(picture.count(WALL), SIDE * SIDE);
}

#[test]
fn an_outline_is_as_wide_as_asked() {
    for outline in [Outline::outer, Outline::full] {
        let picture = Picture::of(&[(ball([0; 3], 20), &outline(BODY, LINE, fx(0.25)))]);
        for (x, y) in pixels() {
            match radius(x, y) {
                20.1..24.5 => assert_eq!(picture.at(x, y), LINE),
                ..19.5 | 25.2.. => assert_ne!(picture.at(x, y), LINE),
                _ => {}
            }
        }
    }
}

#[test]
fn only_the_full_outline_lies_over_its_object() {
    let body = plain(ring());
    let changed = |outline| {
        let picture = Picture::of(&[(ring(), &outline)]);
        let on_body = pixels().filter(|&(x, y)| body.at(x, y) != BACKGROUND);
        on_body
            .filter(|&(x, y)| picture.at(x, y) != body.at(x, y))
            .count()
    };
    assert_eq!(changed(Outline::outer(BODY, LINE, fx(0.08))), 0);
    assert!(changed(Outline::full(BODY, LINE, fx(0.08))) > 20);
}

#[test]
fn nearer_objects_hide_an_outline_and_farther_ones_do_not() {
    for outline in [Outline::outer, Outline::full] {
        let picture = Picture::of(&[
            (ball([0; 3], 20), &outline(BODY, LINE, fx(0.25))),
            (left_half(40), &flat(WALL)),
            (sheet(-40), &flat(Rgba::RED)),
        ]);
        assert_eq!([picture.at(-23, 0), picture.at(22, 0)], [WALL, LINE]);
    }
}

#[test]
fn an_outer_line_drawn_early_is_erased_from_behind() {
    let early = Queued::new(Outline::outer(BODY, LINE, fx(0.25)), Queue::new(1999));
    let picture = Picture::of(&[(ball([0; 3], 20), &early), (sheet(-40), &flat(WALL))]);
    assert_eq!(picture.count(LINE), 0);
}

#[test]
fn a_hidden_outline_is_a_hollow_line_on_the_occluder_alone() {
    let material = HiddenOutline::new(BODY, LINE, fx(0.125));
    for shape in [ball([0; 3], 24), ring()] {
        let (body, picture) = (plain(shape), half_hidden(shape, &material));
        for (x, y) in pixels() {
            if x >= 0 {
                assert_eq!(picture.at(x, y), body.at(x, y));
            } else if body.at(x, y) != BACKGROUND {
                assert_eq!(picture.at(x, y), WALL);
            }
        }
        let seen = [-29, -26, -23].map(|x| picture.at(x, 0));
        assert_eq!(seen, [WALL, LINE, WALL]);
    }
}

#[test]
fn passes_submitted_one_by_one_give_the_same_picture() {
    for outline in [Outline::outer, Outline::full].map(|outline| outline(BODY, LINE, fx(0.1))) {
        let [line, body, none] = [0, 1, 2].map(|index| OnePass::new(outline, index));
        let apart = Picture::of(&[(ring(), &line), (ring(), &body), (sheet(45), &none)]);
        assert_eq!(apart, Picture::of(&[(ring(), &outline)]));
        assert_eq!(Picture::of(&[(ring(), &body)]), plain(ring()));
    }
}

/// Moves every vertex half a unit to the right.
struct Shifted;

impl Shader for Shifted {
    type Uniforms = Vec3;
    type Varying = ();
    type Output = Rgba;

    fn uniforms(&self, _: &DrawInfo<'_>) -> Vec3 {
        Vec3::X * self.reach()
    }

    fn vertex(&self, _: &Vec3, _: Vertex<'_>) {}

    fn fragment(&self, (): (), _: Fragment) -> Rgba {
        Rgba::WHITE
    }

    fn reach(&self) -> Fx {
        fx(0.5)
    }

    fn displace(&self, &shift: &Vec3, vertex: Vertex<'_>) -> Vec3 {
        vertex.position() + shift
    }
}

#[test]
fn an_outline_follows_a_surface_that_moves_its_vertices() {
    let picture = Picture::of(&[(ball([0; 3], 16), &Outline::outer(Shifted, LINE, fx(0.25)))]);
    let seen = [-14, -10, -6, 22, 26, 30].map(|x| picture.at(x, 0));
    assert_eq!(
        seen,
        [BACKGROUND, LINE, Rgba::WHITE, Rgba::WHITE, LINE, BACKGROUND]
    );
}
