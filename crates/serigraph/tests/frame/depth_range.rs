//! Unity's default camera on a 16-bit depth buffer.

use std::sync::LazyLock;

use proptest::collection::vec;
use proptest::prelude::*;
use serigraph::asset::Model;
use serigraph::prelude::*;
use serigraph::{Background, DepthRange, Extrusion, Facet, Light, Lines, Ruler};

use crate::support::*;

/// Moves every vertex along +z, as far as it may.
struct Lifted(Fx);

impl Shader for Lifted {
    type Uniforms = ();
    type Varying = ();
    type Output = Rgba;

    fn uniforms(&self, _: &DrawInfo<'_>) {}

    fn vertex(&self, (): &(), _: Vertex<'_>) {}

    fn fragment(&self, (): (), _: Fragment) -> Rgba {
        Rgba::GREEN
    }

    fn reach(&self) -> Fx {
        self.0
    }

    fn displace(&self, (): &(), vertex: Vertex<'_>) -> Vec3 {
        vertex.position() + Vec3::Z * self.0
    }
}

/// White before a distance and red beyond it. It is green where the fragment's depth and the eye
/// distance disagree about that by over 1%.
struct Measure {
    range: DepthRange,
    cut: Fx,
}

impl Shader for Measure {
    type Uniforms = Ruler;
    type Varying = Fx;
    type Output = Rgba;

    fn uniforms(&self, draw: &DrawInfo<'_>) -> Ruler {
        let camera = draw.camera();
        assert_eq!(
            [camera.near(), camera.far()],
            [self.range.near(), self.range.far()]
        );
        draw.eye_distance()
    }

    fn vertex(&self, ruler: &Ruler, vertex: Vertex<'_>) -> Fx {
        ruler.at(vertex)
    }

    fn fragment(&self, eye_distance: Fx, at: Fragment) -> Rgba {
        match self.range.distance(at.depth()) {
            distance if distance.abs_diff(eye_distance) > distance.unsigned_abs() / 100 => {
                Rgba::GREEN
            }
            distance if distance < self.cut => Rgba::WHITE,
            _ => Rgba::RED,
        }
    }
}

/// `shape::QUAD` in 256 tiles, and so in many clusters.
static TILES: LazyLock<&Model> = LazyLock::new(|| {
    let tiles = Vec::from_iter((0..256).map(|tile| Quad {
        center: [
            f64::from(tile % 16) / 8.0 - 0.9375,
            f64::from(tile / 16) / 8.0 - 0.9375,
            0.0,
        ],
        sides: [[0.0625, 0.0, 0.0], [0.0, 0.0625, 0.0]],
    }));
    bake([&tiles[..]])
});

fn floor_under(eye: &Eye, drop: f64, half: f64) -> Quad {
    Quad {
        center: add(eye.at, [0.0, -drop, 0.0]),
        sides: [[half, 0.0, 0.0], [0.0, 0.0, -half]],
    }
}

/// A wall, and a sign a three-hundredth of the distance before it.
fn wall_and_sign(eye: &Eye, distance: f64, slant: f64) -> [Quad; 2] {
    [
        eye.square(distance, distance / 3.0, slant),
        eye.square(distance * 0.997, distance / 6.0, slant),
    ]
}

/// The camera's own depth at a distance, from 0 to 1.
fn depth_at(eye: &Eye, distance: f64) -> f64 {
    let linear = (distance - Eye::NEAR) / (Eye::FAR - Eye::NEAR);
    linear
        * if eye.height.is_some() {
            1.0
        } else {
            Eye::FAR / distance
        }
}

fn either_lens() -> impl Strategy<Value = Eye> {
    (Eye::any(), prop::option::of(3.0..12.0)).prop_map(|(eye, height)| Eye { height, ..eye })
}

const COLORS: [Rgba; 3] = [Rgba::WHITE, Rgba::RED, Rgba::GREEN];

proptest! {
    #![proptest_config(seeded(30))]

    #[test]
    fn a_sign_before_a_far_wall_is_whole_over_any_floor(
        eye in Eye::any(),
        (distance, slant) in (30.0..110.0, -0.3..0.3),
        (drop, half, kind) in (1.5..3.0, 150.0..1000.0, 0..6),
    ) {
        let [wall, sign] = wall_and_sign(&eye, distance, slant);
        let floor = floor_under(&eye, drop, if kind == 4 { 150.0 } else { half });
        let (lifted, level) = (Lifted(fx(0.25)), mesh_of(&[wall, floor]));
        let lifted = Pass::new(&lifted);
        let upright = mesh_of(&[Quad { center: [0.0; 3], sides: [[half, 0.0, 0.0], [0.0, half, 0.0]] }]);
        let below = |units| Vec3::from_f32(0.0, units, 0.0);
        let picture = Picture::of(&eye.camera(), |frame| {
            // The sign comes first, so that the wall would win a tie.
            frame.add(sign.object(&RED).queue(Queue::BACKGROUND))?;
            if kind == 4 {
                return frame.add(Object::new(&level).materials(&[&WHITE, &GREEN]));
            }
            frame.add(wall.object(&WHITE))?;
            match kind {
                0 => frame.add(floor.object(&GREEN)),
                1 => frame.add(Object::new(&shape::CUBE).material(&GREEN).at(floor.transform()).translate(below(-1.0))),
                2 => frame.add(Object::new(*TILES).material(&GREEN).at(floor.transform())),
                3 => frame.add(Object::new(&upright).material(&lifted).rotate_x(deg(-90.0)).translate(fixed(floor.center) + below(-0.25))),
                _ => Ok(()),
            }
        })?;
        let quads = &[wall, sign, floor][..if kind == 5 { 2 } else { 3 }];
        prop_assert!(picture.assert_shows(&eye, quads, &COLORS)[1] > 40);
    }

    #[test]
    fn layers_stay_apart_without_perspective(
        eye in Eye::any(),
        (distance, slant) in (5.0..300.0, -0.01..0.01),
    ) {
        let eye = Eye { height: Some(10.0), ..eye };
        let (wall, sign) = (eye.square(distance, 4.0, slant), eye.square(distance - 0.002, 2.0, slant));
        let picture = Picture::of(&eye.camera(), |frame| {
            frame.add(sign.object(&RED).queue(Queue::BACKGROUND))?;
            frame.add(wall.object(&WHITE))
        })?;
        prop_assert!(picture.assert_shows(&eye, &[wall, sign], &COLORS)[1] > 400);
    }

    /// Whatever is in sight is drawn, however near it comes, and its stored depth is its distance.
    #[test]
    fn nothing_in_sight_is_clipped(
        eye in either_lens(),
        others in vec((vector(12.0), vector(1.0), 0.2..30.0f64, 0..3), 1..4),
    ) {
        let mut quads = vec![eye.square(200.0, 150.0, 0.0)];
        quads.extend(others.iter().map(|&(center, tilt, half, _)| {
            let [u, v, _] = Eye::new([0.0; 3], tilt, [0.1, 1.0, 0.2]).axes;
            Quad { center: eye.point(center), sides: [times(u, half), times(v, half)] }
        }));
        let lifted = Lifted(fx(0.5));
        let lifted = Pass::new(&lifted).cull(Cull::Off);
        let picture = Picture::of(&eye.camera(), |frame| {
            frame.add(quads[0].object(&WHITE))?;
            quads[1..].iter().zip(&others).try_for_each(|(quad, other)| frame.add(match other.3 {
                0 => quad.object(&GREEN),
                1 => Object::new(*TILES).material(&GREEN).at(quad.transform()),
                _ => Object::new(*TILES).material(&lifted).translate(Vec3::Z * fx(-0.5)).at(quad.transform()),
            }))
        })?;
        for (pixel, hits) in eye.cast(&quads) {
            let corners = [0.4, 0.6].map(|x| [0.4, 0.6].map(|y| [(pixel % SIDE) as f64 + x, (pixel / SIDE) as f64 + y]));
            let nearby = Vec::from_iter(corners.as_flattened().iter().map(|&at| eye.hits(at, &quads)[0].1));
            let slack = 0.01 + hits[0].1 * hits[0].1 / 15_000.0;
            let stored = f64::from(picture.range.distance_f32(picture.depths[pixel]));
            prop_assert!(
                nearby.iter().any(|&exact| exact <= stored + slack) && nearby.iter().any(|&exact| exact >= stored - slack),
                "pixel {pixel}: {stored} for {hits:?}",
            );
        }
    }

    #[test]
    fn an_offset_parts_a_decal_from_its_wall_and_leaves_it_behind_a_sign(
        eye in Eye::any(),
        (distance, slant) in (10.0..110.0, -0.02..0.02),
    ) {
        let [wall, sign] = wall_and_sign(&eye, distance, slant);
        let decal = eye.square(distance, distance / 4.0, slant);
        let pulled = GREEN.offset(Offset::from_ints(-1, -1));
        let picture = Picture::of(&eye.camera(), |frame| {
            frame.add(sign.object(&RED).queue(Queue::new(1)))?;
            frame.add(decal.object(&pulled).queue(Queue::new(2)))?;
            frame.add(wall.object(&WHITE))
        })?;
        let before = eye.square(distance * 0.9999, distance / 4.0, slant);
        prop_assert!(picture.assert_shows(&eye, &[wall, sign, before], &COLORS)[2] > 200);
    }

    #[test]
    fn a_shader_reads_depth_and_planes_as_the_camera_has_them(eye in either_lens(), distance in 20.0..60.0) {
        let (camera, cut) = (eye.camera(), Fx::from_num(distance));
        let range = match eye.height {
            Some(_) => DepthRange::orthographic(camera.near(), camera.far()),
            None => DepthRange::perspective(camera.near(), camera.far()),
        };
        let (wall, measure) = (eye.square(distance, distance, 0.5), Measure { range: range?, cut });
        let pass = Pass::new(&measure);
        let picture = Picture::of(&camera, |frame| frame.add(wall.object(&pass)))?;
        prop_assert!(picture.range.near() > 1, "the range is fitted");
        for (pixel, hits) in eye.cast(&[wall]) {
            if let [(_, exact)] = hits[..] && (exact / distance - 1.0).abs() > 0.001 {
                let expected = if exact < distance { Rgba::WHITE } else { Rgba::RED };
                prop_assert_eq!(picture.colors[pixel], expected.to_rgb565(), "at {}", exact);
            }
        }
    }

    /// Clearing to a depth, and a clip-space quad at that depth, both cut the world at its distance.
    #[test]
    fn clear_depths_and_clip_space_depths_are_the_cameras(
        eye in either_lens(),
        (distance, cut, is_cleared) in (20.0..100.0, 0.95..1.05, any::<bool>()),
    ) {
        let wall = eye.square(distance, distance / 3.0, 0.9);
        let cut = eye.height.map_or(distance * cut, |height| distance + (cut - 1.0) * 8.0 * height);
        let depth = depth_at(&eye, cut);
        // A large w leaves z enough bits.
        let corner = |x: f64, y: f64| ClipVertex::new([x, y, 2.0 * depth - 1.0, 1.0].map(|along| Fx::from_num(along * 4096.0)));
        let screen = [corner(-1.0, -1.0), corner(3.0, -1.0), corner(-1.0, 3.0)];
        let sky = Background::color(Rgba::RED);
        let picture = Picture::of(&eye.camera(), |frame| {
            if is_cleared {
                let depth = Depth32::from_bits((depth * f64::from(u32::MAX)) as u32);
                frame.set_clear(Clear::default().depth(depth));
                frame.submit_background(&sky)?;
            } else {
                frame.add(Object::clip_space(&screen, &[[0, 1, 2]]).material(&RED))?;
            }
            frame.add(wall.object(&WHITE))
        })?;
        prop_assert!(picture.range.near() > 1, "the range is fitted");
        let counts = picture.assert_shows(&eye, &[wall, eye.square(cut, 900.0, 0.0)], &COLORS);
        prop_assert!(counts.iter().all(|&count| count > 100), "{counts:?}");
    }
}

const AHEAD: [V; 2] = [[0.0, 0.0, -1.0], [0.0, 1.0, 0.0]];

fn flat_quad(half: f32, z: f32) -> [ClipVertex; 4] {
    [[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]]
        .map(|[x, y]| ClipVertex::new([x * half, y * half, z, 1.0].map(fx)))
}

#[test]
fn clip_space_layers_in_front_keep_their_order_and_cost_no_precision() {
    const HALVES: &[[u16; 3]] = &[[0, 1, 2], [0, 2, 3]];
    let eye = Eye::new([0.0; 3], AHEAD[0], AHEAD[1]);
    let [wall, sign] = wall_and_sign(&eye, 100.0, 0.17);
    let (front, back) = (flat_quad(0.0625, 0.0), flat_quad(0.125, 0.01));
    let picture = Picture::of(&eye.camera(), |frame| {
        frame.add(Object::clip_space(&front, HALVES).material(&GREEN))?;
        frame.add(Object::clip_space(&back, HALVES).material(&WHITE))?;
        frame.add(sign.object(&RED))?;
        frame.add(wall.object(&WHITE))
    });
    let layer = |distance: f64, half: f64| eye.square(distance, half * distance / 3f64.sqrt(), 0.0);
    let quads = [wall, sign, layer(0.6, 0.0625), layer(0.61, 0.125)];
    let colors = [Rgba::WHITE, Rgba::RED, Rgba::GREEN, Rgba::WHITE];
    let counts = picture.unwrap().assert_shows(&eye, &quads, &colors);
    assert!(counts.iter().all(|&count| count > 0));
}

#[test]
fn lines_and_shadow_volumes_leave_the_range_fitted() {
    const GRID: Pass<Screen> = Pass::lines(&Lines::list(Unlit::new(Rgba::GREEN)));
    let eye = Eye::new([0.0; 3], AHEAD[0], AHEAD[1]);
    let ends = [Vec3::from_ints(0, -2, 50), Vec3::from_ints(0, -2, -50)];
    let line = Mesh::new(&ends, &[]).unwrap();
    let facets: [Facet; 12] = Facet::find(&shape::CUBE).unwrap();
    let volume = Extrusion::new(&facets, Light::directional(-Vec3::Z, Rgba::WHITE), fx(90.0));
    let no_color = Blend::OFF.color_mask(ColorMask::NONE);
    let volume = Pass::extrusion(&volume)
        .z_clip(false)
        .z_write(false)
        .blend(no_color);
    let draw = |camera| {
        let picture = Picture::of(&camera, |frame| {
            frame.add(Object::new(&line).material(&GRID))?;
            frame.add(
                Object::new(&shape::CUBE)
                    .material(&volume)
                    .translate(-Vec3::Z * fx(60.0)),
            )?;
            frame.add(eye.square(100.0, 30.0, 0.0).object(&WHITE))
        });
        picture.unwrap()
    };
    let (fitted, pinned) = (draw(eye.camera()), draw(eye.camera().pin_depth_range()));
    assert!(fitted.range.near() > 0.6);
    assert!(fitted.colors.contains(&Rgba::GREEN.to_rgb565()));
    assert_eq!(fitted.colors, pinned.colors);
}

#[test]
fn a_pinned_or_short_range_is_the_cameras_own() {
    let eye = Eye::new([0.0; 3], AHEAD[0], AHEAD[1]);
    let short = Camera::perspective(deg(60.0), fx(10.0), fx(150.0));
    for camera in [eye.camera().pin_depth_range(), short] {
        let picture = Picture::of(&camera, |frame| {
            frame.add(eye.square(100.0, 90.0, 0.0).object(&WHITE))
        })
        .unwrap();
        let range = DepthRange::perspective(camera.near(), camera.far()).unwrap();
        assert_eq!(
            (picture.range, picture.depths[0]),
            (range, range.depth(fx(100.0)))
        );
    }
}
