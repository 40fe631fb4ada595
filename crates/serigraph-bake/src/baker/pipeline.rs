//! The steps of a bake, in order.

use glam::{DAffine3, DVec3};

use super::{Attribute, Attributes, Baker, Scale, Step};
use crate::baked::{Asset, BakedMaterial};
use crate::cluster::Order;
use crate::error::{Error, ErrorKind, Result};
use crate::geometry::adjacency;
use crate::geometry::grid::Grid;
use crate::geometry::packed::PackedMesh;
use crate::geometry::{bounding_sphere, normals, simplify};
use crate::limits;
use crate::scene::{Alpha, Material, Scene, Surface, SurfaceKey, TextureUse, Vertex, WHITE};
use crate::sources::Sources;
use crate::texture::Textures;

/// Below this radius, 16.16 transforms place a model no better than to a hundredth of its size.
const SMALLEST_RADIUS: f64 = 1.0 / 512.0;

impl Baker {
    pub(super) fn check(&self) -> Result<()> {
        let cause = if matches!(self.scale, Scale::By(factor) if !(factor.is_finite() && factor > 0.0))
        {
            "the scale must be a positive number".to_owned()
        } else if !(1..=limits::TEXTURE_SIDE).contains(&self.textures.largest_side) {
            format!(
                "the largest texture side must be from 1 to {}",
                limits::TEXTURE_SIDE
            )
        } else if self
            .crease_degrees
            .is_some_and(|degrees| !(0.0..=180.0).contains(&degrees))
        {
            "the crease angle must be from 0 to 180 degrees".to_owned()
        } else if self.max_triangles == 0 {
            "the triangle budget must be at least 1".to_owned()
        } else {
            return Ok(());
        };
        Err(Error::new(ErrorKind::Options, cause))
    }

    pub(super) fn process(
        &self,
        mut scene: Scene,
        sources: &mut Sources,
        progress: &mut dyn FnMut(Step),
    ) -> Result<Asset> {
        Error::check_limit(scene.surfaces.len(), limits::PARTS, "parts")?;
        self.replace_texture(&mut scene, sources)?;
        let radius = self.place(&mut scene, sources);
        if scene.triangle_count() > self.max_triangles {
            progress(Step::Simplifying);
            self.simplify(&mut scene, sources)?;
        }
        let (materials, textures) = self.materials(&scene, sources, progress)?;
        let mesh = self.mesh(&mut scene, &materials, progress)?;
        Ok(Asset {
            facets: match self.adjacency {
                true => adjacency::facets(&mesh)?,
                false => Vec::new(),
            },
            mesh,
            has_outline_normals: self.outline_normals,
            materials,
            textures,
            filter: self.textures.filter,
            rig: scene.rig,
            radius,
        })
    }

    fn replace_texture(&self, scene: &mut Scene, sources: &mut Sources) -> Result<()> {
        let Some(path) = &self.texture else {
            return Ok(());
        };
        if !scene.surfaces.values().any(|surface| surface.has_uvs) {
            let cause = format!(
                "has no texture coordinates, so it cannot take the texture {}",
                path.display()
            );
            return Err(Error::new(ErrorKind::Options, cause));
        }
        let whole = TextureUse::whole(scene.image_at(path, sources)?);
        for material in &mut scene.materials {
            let wrap = material.texture.map_or(whole.wrap, |own| own.wrap);
            material.texture = Some(TextureUse { wrap, ..whole });
            material.color[..3].fill(255);
            if material.alpha == Alpha::Opaque {
                material.alpha = Alpha::FromTexture;
            }
        }
        Ok(())
    }

    /// Centres and scales the scene, and returns its radius.
    fn place(&self, scene: &mut Scene, sources: &mut Sources) -> f64 {
        let (center, radius) = bounding_sphere(scene.vertices().map(|vertex| vertex.position));
        let origin = if self.centered { center } else { DVec3::ZERO };
        let factor = match self.scale {
            Scale::By(factor) => factor,
            Scale::ToUnitSphere => radius.max(f64::MIN_POSITIVE).recip(),
        };
        scene
            .vertices_mut()
            .for_each(|vertex| vertex.position = (vertex.position - origin) * factor);
        let placement =
            DAffine3::from_scale(DVec3::splat(factor)) * DAffine3::from_translation(-origin);
        scene
            .rig
            .joints
            .iter_mut()
            .for_each(|joint| joint.above = placement * joint.above);

        let radius = radius * factor;
        if radius > 0.0 && radius < SMALLEST_RADIUS {
            sources.notice(format!(
                "the model's radius is only {radius:.1e} units, which fixed point places coarsely; \
                 scale it, or fit it to the unit sphere"
            ));
        }
        radius
    }

    fn simplify(&self, scene: &mut Scene, sources: &mut Sources) -> Result<()> {
        // An attribute that will be dropped must not hold seams in place.
        for (key, surface) in &mut scene.surfaces {
            let keep = self.attributes_of(surface, &scene.materials[key.material]);
            for Vertex { uv, color, .. } in
                surface.triangles.iter_mut().flat_map(|t| &mut t.corners)
            {
                *uv = if keep.has(Attribute::Uv) {
                    *uv
                } else {
                    Default::default()
                };
                *color = if keep.has(Attribute::Color) {
                    *color
                } else {
                    WHITE
                };
            }
        }
        let before = scene.triangle_count();
        let seams = simplify::reduce(scene, self.max_triangles);
        let after = scene.triangle_count();
        if after == 0 {
            let cause = format!(
                "nothing is left of it at {} triangles; allow more",
                self.max_triangles
            );
            return Err(Error::new(ErrorKind::Options, cause));
        }
        sources.notice(format!("simplified from {before} to {after} triangles"));
        if seams == simplify::Seams::Crossed {
            sources.notice("that took merging across seams, which may smear colours and textures");
        }
        Ok(())
    }

    fn materials(
        &self,
        scene: &Scene,
        sources: &mut Sources,
        progress: &mut dyn FnMut(Step),
    ) -> Result<(Vec<BakedMaterial>, Textures)> {
        let mut textures = Textures::default();
        let mut materials = Vec::new();
        for source in &scene.materials {
            let mut texture = None;
            if let Some(wanted) = source
                .texture
                .filter(|_| self.attributes.has(Attribute::Uv))
            {
                progress(Step::Texture {
                    material: materials.len() + 1,
                    of: scene.materials.len(),
                });
                texture = Some(textures.add(wanted, &scene.images, self.textures, sources)?);
            }
            let texels = texture.map(|texture| &textures.texels[textures.textures[texture].texels]);
            let texel_count = texels.map_or(0, |texels| texels.width * texels.height);
            let texel_density =
                (uv_area_ratio(scene, materials.len()) * f64::from(texel_count)).sqrt();
            let alpha = match (source.alpha, texels) {
                (Alpha::FromTexture, Some(texels)) => texels.alpha,
                (Alpha::FromTexture, None) => Alpha::Opaque,
                (stated, _) => stated,
            };
            let lit = source.lit && self.attributes.has(Attribute::Normal);
            materials.push(BakedMaterial {
                look: Material {
                    alpha,
                    lit,
                    ..source.clone()
                },
                texture,
                vertex_colors: false,
                texel_density,
            });
        }
        for (key, surface) in &scene.surfaces {
            let material = &mut materials[key.material];
            let attributes = self.attributes_of(surface, &material.look);
            material.vertex_colors |= attributes.has(Attribute::Color);
            if self.tangents
                && !(attributes.has(Attribute::Uv) && attributes.has(Attribute::Normal))
            {
                sources.notice(format!(
                    "`{}` gets no tangents, which need normals and texture coordinates",
                    material.look.name
                ));
            }
            if material.texture.is_some() && !surface.has_uvs {
                sources.notice(format!(
                    "`{}` has a texture but no texture coordinates",
                    material.look.name
                ));
            }
        }
        Ok((materials, textures))
    }

    fn mesh(
        &self,
        scene: &mut Scene,
        materials: &[BakedMaterial],
        progress: &mut dyn FnMut(Step),
    ) -> Result<PackedMesh> {
        progress(Step::Normals);
        if self.attributes.has(Attribute::Normal) {
            normals::fill_in(scene, self.crease_degrees);
        }
        let smooth = if self.outline_normals {
            normals::smooth(scene)
        } else {
            Vec::new()
        };
        let mut smooth = &smooth[..];

        let mut mesh = PackedMesh::new(Grid::around(
            scene.vertices().map(|vertex| vertex.position),
        )?);
        mesh.has_tangents = self.tangents;
        for (part, (&key, surface)) in (1..).zip(&scene.surfaces) {
            progress(Step::Clustering {
                part,
                of: scene.surfaces.len(),
            });
            let material = &materials[key.material].look;
            let order = if material.alpha == Alpha::Blend {
                Order::File
            } else {
                self.order
            };
            let own = smooth
                .split_off(..3 * surface.triangles.len())
                .unwrap_or_default();
            mesh.add_part(
                key,
                surface,
                own,
                self.attributes_of(surface, material),
                order,
            )?;
        }
        if mesh.parts.is_empty() && !scene.surfaces.is_empty() {
            return Err(Error::malformed(
                "has no triangle with three distinct corners",
            ));
        }
        Ok(mesh)
    }

    fn attributes_of(&self, surface: &Surface, material: &Material) -> Attributes {
        let tinted = || {
            surface
                .triangles
                .iter()
                .flat_map(|t| &t.corners)
                .any(|vertex| vertex.color != WHITE)
        };
        self.attributes
            .only_if(
                Attribute::Normal,
                !self.drop_unused || self.tangents || material.lit || self.textures.mipmaps,
            )
            .only_if(
                Attribute::Uv,
                surface.has_uvs
                    && (!self.drop_unused || self.tangents || material.texture.is_some()),
            )
            .only_if(
                Attribute::Color,
                surface.has_colors && (!self.drop_unused || tinted()),
            )
    }
}

/// The area that a material's triangles take in texture coordinates, over their area in space.
fn uv_area_ratio(scene: &Scene, material: usize) -> f64 {
    let first_of = |material| SurfaceKey {
        material,
        joint: None,
    };
    let surfaces = scene
        .surfaces
        .range(first_of(material)..first_of(material + 1));
    let (mut in_texture, mut in_space) = (0.0, f64::MIN_POSITIVE);
    for [a, b, c] in surfaces
        .flat_map(|(_, surface)| &surface.triangles)
        .map(|triangle| triangle.corners)
    {
        in_texture += f64::from((b.uv - a.uv).perp_dot(c.uv - a.uv).abs());
        in_space += (b.position - a.position)
            .cross(c.position - a.position)
            .length();
    }
    in_texture / in_space
}
