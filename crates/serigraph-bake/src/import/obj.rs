//! Wavefront OBJ.

use std::collections::{HashMap, HashSet};
use std::path::Path;

use glam::{DVec2, DVec3};

use super::mtl::Library;
use super::polygon::triangulate;
use super::statements::{Screened, check_numbers, each_statement};
use crate::error::{Error, Result};
use crate::limits;
use crate::scene::{Scene, Smoothing, Surface, SurfaceKey, Triangle, Vertex, WHITE, unit_to_byte};
use crate::sources::{Sources, text};

pub(super) fn import(path: &Path, sources: &mut Sources) -> Result<Scene> {
    let bytes = sources.read(path)?;
    let mut file = ObjFile::default();
    each_statement(&text(&bytes), |keyword, arguments| {
        file.statement(keyword, arguments, sources)
    })?;
    let options = tobj::LoadOptions {
        single_index: true,
        ..Default::default()
    };
    let no_library = |_: &Path| Ok(Default::default());
    let (models, _) = tobj::load_obj_buf(&mut file.screened.bytes(), &options, no_library)
        .map_err(Error::malformed)?;

    let mut library = Library::default();
    for names in &file.libraries {
        library.load(path, names, sources)?;
    }
    // Colours are written from 0 to 1 or from 0 to 255, and nothing says which.
    let channels = models.iter().flat_map(|model| &model.mesh.vertex_color);
    let full_color = if channels.copied().any(|channel| channel > 2.0) {
        255.0
    } else {
        1.0
    };

    let mut scene = Scene::default();
    let mut materials = HashMap::new();
    for (model, run) in models.iter().zip(&file.runs) {
        let unused = materials.len();
        let material = *materials.entry(&run.material).or_insert(unused);
        if material == unused {
            let described = library.material(run.material.as_deref(), &mut scene, sources)?;
            scene.materials.push(described);
        }
        let surface = scene
            .surfaces
            .entry(SurfaceKey {
                material,
                joint: None,
            })
            .or_default();
        let first = surface.triangles.len();
        add_faces(surface, &model.mesh, run.smoothing, full_color);
        let map = library.uv_transform(run.material.as_deref());
        for vertex in surface.triangles[first..]
            .iter_mut()
            .flat_map(|face| &mut face.corners)
        {
            vertex.uv = map.transform_point2(vertex.uv);
        }
    }
    Ok(scene)
}

fn add_faces(surface: &mut Surface, mesh: &tobj::Mesh, smoothing: Smoothing, full_color: f64) {
    let triple = |values: &[f64], i: usize| values.as_chunks().0.get(i).copied();
    let vertex = |&index: &u32| {
        let i = index as usize;
        let normal = triple(&mesh.normals, i).map_or(DVec3::ZERO, DVec3::from_array);
        let uv = mesh.texcoords.as_chunks().0.get(i).copied();
        // A negative channel marks a vertex with no colour of its own.
        let color = triple(&mesh.vertex_color, i).filter(|color| color[0] >= 0.0);
        let color = color.map(|color| color.map(|channel| unit_to_byte(channel / full_color)));
        Vertex {
            position: triple(&mesh.positions, i).map_or(DVec3::NAN, DVec3::from_array),
            normal: normal.normalize_or_zero().as_vec3(),
            uv: uv.map_or(DVec2::ZERO, DVec2::from_array).as_vec2(),
            color: color.map_or(WHITE, |[r, g, b]| [r, g, b, 255]),
        }
    };
    surface.has_uvs |= !mesh.texcoords.is_empty();
    surface.has_colors |= mesh.vertex_color.iter().any(|&channel| channel >= 0.0);

    let mut arities = mesh.face_arities.iter().map(|&arity| arity as usize);
    let mut indices = &mesh.indices[..];
    while let Some((face, rest)) = indices.split_at_checked(arities.next().unwrap_or(3)) {
        indices = rest;
        let corners: Vec<Vertex> = face.iter().map(vertex).collect();
        let positions: Vec<DVec3> = corners.iter().map(|corner| corner.position).collect();
        let triangles = triangulate(&positions).into_iter();
        let triangle = |picks: [usize; 3]| Triangle {
            corners: picks.map(|i| corners[i]),
            smoothing,
        };
        surface.triangles.extend(triangles.map(triangle));
    }
}

/// Consecutive faces that are alike. Each run is one `tobj` group, since `tobj` drops smoothing
/// groups and misaligns attributes that only some faces of a group have.
#[derive(Clone, PartialEq)]
struct Run {
    material: Option<String>,
    smoothing: Smoothing,
    /// Whether corners give a position, a texture coordinate and a normal.
    gives: [bool; 3],
}

impl Default for Run {
    fn default() -> Self {
        Self {
            material: None,
            smoothing: Smoothing::Creased,
            gives: [false; 3],
        }
    }
}

#[derive(Default)]
struct ObjFile {
    screened: Screened,
    libraries: Vec<String>,
    runs: Vec<Run>,
    current: Run,
    /// Those that some face has.
    materials: HashSet<Option<String>>,
    /// Positions, texture coordinates and normals so far.
    counts: [usize; 3],
    triangles: usize,
}

impl ObjFile {
    fn statement(&mut self, keyword: &str, arguments: &str, sources: &mut Sources) -> Result<()> {
        let words: Vec<&str> = arguments.split_whitespace().collect();
        if matches!(keyword, "v" | "vt" | "vn") {
            check_numbers(&words)?;
        }
        match (keyword, &words[..]) {
            // A fourth number weights curves only.
            ("v", [x, y, z] | [x, y, z, _]) => {
                self.element(0, format_args!("v {x} {y} {z} -1 -1 -1"))
            }
            ("v", [x, y, z, r, g, b, ..]) => {
                self.element(0, format_args!("v {x} {y} {z} {r} {g} {b}"))
            }
            ("vt", [u]) => self.element(1, format_args!("vt {u} 0")),
            ("vt", [u, v, ..]) => self.element(1, format_args!("vt {u} {v}")),
            ("vn", [x, y, z, ..]) => self.element(2, format_args!("vn {x} {y} {z}")),
            ("v" | "vt" | "vn", _) => {
                let wanted = if keyword == "vt" { 2 } else { 3 };
                let cause = format!(
                    "`{keyword}` needs {wanted} numbers, but has {}",
                    words.len()
                );
                return Err(Error::malformed(cause));
            }
            ("f" | "fo", corners) => self.face(corners)?,
            ("s", [group, ..]) => {
                self.current.smoothing = match group.parse() {
                    Ok(0) => Smoothing::Flat,
                    Ok(group) => Smoothing::Group(group),
                    Err(_) if group.eq_ignore_ascii_case("off") => Smoothing::Flat,
                    Err(_) => Smoothing::Creased,
                }
            }
            ("usemtl", _) => self.current.material = Some(arguments.to_owned()),
            ("mtllib", [_, ..]) => self.libraries.push(arguments.to_owned()),
            ("l" | "p", _) => sources.ignore("points and lines"),
            ("curv" | "curv2" | "surf", _) => sources.ignore("free-form curves and surfaces"),
            ("o" | "g" | "s" | "mtllib" | "vp" | "cstype" | "deg" | "parm" | "end", _) => {}
            _ if keyword.chars().all(|c| c.is_ascii_alphabetic() || c == '_') => {
                sources.ignore(format!("`{keyword:.20}` statements"));
            }
            // Skipping a mangled vertex would shift the index of every later one.
            _ => {
                return Err(Error::malformed(format!(
                    "`{keyword:.20}` is not an OBJ statement"
                )));
            }
        }
        Ok(())
    }

    fn element(&mut self, list: usize, statement: std::fmt::Arguments<'_>) {
        self.counts[list] += 1;
        self.screened.push(statement);
    }

    fn face(&mut self, corners: &[&str]) -> Result<()> {
        if corners.len() < 3 {
            return Err(Error::malformed(format!(
                "a face needs 3 corners, but has {}",
                corners.len()
            )));
        }
        self.triangles += corners.len() - 2;
        Error::check_limit(
            corners.len(),
            limits::POLYGON_CORNERS,
            "corners in one face",
        )?;
        Error::check_limit(self.triangles, limits::TRIANGLES, "triangles")?;

        self.current.gives = self.check_corner(corners[0])?;
        for corner in &corners[1..] {
            if self.check_corner(corner)? != self.current.gives {
                let cause = format!(
                    "the corners `{:.30}` and `{corner:.30}` differ in form",
                    corners[0]
                );
                return Err(Error::malformed(cause));
            }
        }
        if self.runs.last() != Some(&self.current) {
            self.materials.insert(self.current.material.clone());
            Error::check_limit(self.materials.len(), limits::PARTS, "materials")?;
            self.runs.push(self.current.clone());
            self.screened.push("g run");
        }
        self.screened.push(format_args!("f {}", corners.join(" ")));
        Ok(())
    }

    /// Checks the indices of `v/vt/vn`, and tells which of the three it gives.
    fn check_corner(&self, corner: &str) -> Result<[bool; 3]> {
        let mut gives = [false; 3];
        let lists = ["vertex", "texture coordinate", "normal"]
            .into_iter()
            .zip(self.counts);
        for ((index, given), (list, count)) in corner.splitn(3, '/').zip(&mut gives).zip(lists) {
            if index.is_empty() && list != "vertex" {
                continue;
            }
            let Ok(index) = index.parse::<isize>() else {
                return Err(Error::malformed(format!(
                    "`{corner:.30}` is not a corner such as 1/2/3"
                )));
            };
            if !(1..=count).contains(&index.unsigned_abs()) {
                let cause = format!(
                    "a face uses {list} {index}, but {count} come before it, counted from 1"
                );
                return Err(Error::malformed(cause));
            }
            *given = true;
        }
        Ok(gives)
    }
}
